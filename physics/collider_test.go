package physics

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestShapesRestOnTheirLowestPoint(t *testing.T) {
	for name, c := range map[string]struct {
		collider Collider
		height   float32
	}{
		"circle":           {Collider{Shape: Circle(0.7)}, 0.7},
		"offset circle":    {Collider{Shape: Circle(0.5), Offset: engine.Vec2{Y: -1}}, 1.5},
		"box":              {Collider{Shape: Box(3, 1)}, 0.5},
		"turned box":       {Collider{Shape: Box(3, 1), Angle: math.Pi / 2, Offset: engine.Vec2{Y: 0.25}}, 1.25},
		"anticlockwise":    {Collider{Shape: Polygon(points(-1, -1, 1, -1, 0, 2)...)}, 1},
		"clockwise":        {Collider{Shape: Polygon(points(0, 2, 1, -1, -1, -1)...)}, 1},
		"turned polygon":   {Collider{Shape: Polygon(points(0, 2, 1, -1, -1, -1)...), Angle: math.Pi}, 2},
		"point on an edge": {Collider{Shape: Polygon(points(-1, -1, 0, -0.99999, 1, -1, 0, 2)...)}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, earth)
			r.ground()
			e := r.spawn(0, 3, Body{FixedRotation: true}, c.collider)
			r.run(90)
			near(t, "the height", get[engine.Position](r, e).Y, c.height, 0.02)
		})
	}
}

func TestMassFollowsTheSolidColliders(t *testing.T) {
	r := newRig(t, Settings{})
	e := r.spawn(0, 0, Body{}, Collider{Shape: Box(2, 3)})
	check := func(want float32) {
		t.Helper()
		r.run(1)
		near(t, "the mass", float32(r.space.find(e).body.M_mass), want, 1e-4)
	}
	check(6)
	set(r, e, ExtraColliders{{Shape: Circle(25), Sensor: true}})
	check(6)
	set(r, e, ExtraColliders{{Shape: Box(1, 1), Density: 4}})
	check(10)
	get[Collider](r, e).Density = 2
	check(16)
	remove[Collider](r, e)
	check(4)
}

func TestEditingCollidersKeepsTheVelocity(t *testing.T) {
	r := newRig(t, Settings{})
	e := r.crate(0, 0)
	set(r, e, engine.Velocity{X: 1})
	set(r, e, engine.Spin{Rate: 3})
	for _, offset := range []float32{2, -2} {
		get[Collider](r, e).Offset.X = offset
		r.run(1)
		if v := *get[engine.Velocity](r, e); v != (engine.Velocity{X: 1}) {
			t.Errorf("Velocity became %v", v)
		}
	}
}

func TestRestitution(t *testing.T) {
	r := newRig(t, Settings{})
	r.ground()
	e := r.spawn(0, 1, Body{}, Collider{Shape: Circle(0.5), Restitution: 0.5})
	set(r, e, engine.Velocity{Y: -10})
	r.run(10)
	near(t, "the rebound", get[engine.Velocity](r, e).Y, 5, 0.01)
}

func TestFrictionChangesOnAStandingContact(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	get[Collider](r, crate).Friction = 0
	set(r, crate, engine.Velocity{X: 2})
	r.run(30)
	near(t, "the speed on ice", get[engine.Velocity](r, crate).X, 2, 0.01)
	get[Collider](r, crate).Friction = 0.6
	r.run(30)
	near(t, "the speed with friction", get[engine.Velocity](r, crate).X, 0, 0.01)
}

func TestCategoriesAndMasks(t *testing.T) {
	for _, c := range []struct {
		a, b Collider
		meet int
	}{
		{Collider{}, Collider{}, 1},
		{Collider{Category: 1 << 15}, Collider{}, 1},
		{Collider{Category: 2, Mask: 4}, Collider{Category: 4, Mask: 2}, 1},
		{Collider{Mask: 1}, Collider{}, 1},
		{Collider{Mask: 2}, Collider{}, 0},
		{Collider{Category: 2}, Collider{Mask: 5}, 0},
	} {
		r := newRig(t, Settings{})
		c.a.Shape, c.b.Shape = Circle(1), Circle(1)
		r.spawn(0, 0, Body{}, c.a)
		r.spawn(1, 0, Body{}, c.b)
		r.expect(c.meet, 0)
	}
}
