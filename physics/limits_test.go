package physics

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// refused checks that the next tick fails for the given cause, and leaves the
// physics world as it was.
func (r *rig) refused(t *testing.T, want ...string) {
	t.Helper()
	saver := serializer{space: r.space}
	var before, after state
	saver.save(&before)
	err := r.app.Tick()
	for _, part := range want {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("the error is %v; want it to contain %q", err, part)
		}
	}
	if strings.Contains(err.Error(), "goroutine") {
		t.Errorf("the error has a stack trace: %v", err)
	}
	saver.save(&after)
	if fmt.Sprint(before) != fmt.Sprint(after) {
		t.Error("the failed tick changed the bodies")
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	polygon := func(xy ...float32) Collider { return Collider{Shape: Polygon(points(xy...)...)} }
	disc := Circle(1)
	for _, c := range []struct {
		component any
		want      string
	}{
		{Collider{}, "Collider: it has no Shape"},
		{Collider{Shape: Circle(0)}, "the radius is 0"},
		{Collider{Shape: Circle(-1)}, "the radius is -1"},
		{Collider{Shape: Circle(nan)}, "the radius is NaN"},
		{Collider{Shape: Circle(1e5)}, "must be from 0.005 to 10000"},
		{Collider{Shape: Box(0, 1)}, "the width is 0"},
		{Collider{Shape: Box(1, -1)}, "the height is -1"},
		{polygon(0, 0, 1, 0), "corners is 2"},
		{Collider{Shape: Polygon(make([]engine.Vec2, 9)...)}, "corners is 9"},
		{polygon(0, 0, 1, 1, 2, 2), "in a line"},
		{polygon(0, 0, 1, 0, 2, 0, 3, 0), "in a line"},
		{polygon(0, 0, 1, 0, 0.5, 0.002), "thick"},
		{polygon(0, 0, 0.002, 0, 0.002, 1, 0, 1), "corners 0 and 1"},
		{polygon(0, 0, 1, 0, 0, 1, 0, 0), "corners 0 and 3"},
		{polygon(0, 0, 2, 0, 0.5, 0.5, 0, 2), "not convex"},
		{polygon(0, 0, 1, 1, 1, 0, 0, 1), "not convex"},
		{polygon(0, 3, 2, -3, -3, 1, 3, 1, -2, -3), "not convex"},
		{polygon(0, 0, 1, 0, nan, 1), "a corner is (NaN, 1)"},
		{Collider{Shape: Edge(engine.Vec2{}, engine.Vec2{}), Sensor: true}, "points 0 and 1 are under 0.01 apart"},
		{Collider{Shape: Chain(points(0, 0)...), Sensor: true}, "points is 1"},
		{Collider{Shape: Chain(make([]engine.Vec2, MaxChainPoints+1)...), Sensor: true}, "from 2 to 65536"},
		{Collider{Shape: Chain(points(0, 0, 1, 0, 1, 0)...), Sensor: true}, "points 1 and 2"},
		{Collider{Shape: Chain(points(0, 0, nan, 0)...), Sensor: true}, "a point is (NaN, 0)"},
		{Collider{Shape: Loop(points(0, 0, 1, 0)...), Sensor: true}, "from 3 to"},
		{Collider{Shape: Loop(points(0, 0, 1, 0, 0, 1, 0, 0)...), Sensor: true}, "points 3 and 0"},
		{Collider{Shape: Chain(points(0, 0, 1, 0)...)}, "make it Static or Kinematic"},
		{Collider{Shape: disc, Offset: engine.Vec2{X: 1e6}}, "Offset is"},
		{Collider{Shape: disc, Angle: inf}, "Angle is +Inf"},
		{Collider{Shape: disc, Density: -1}, "Density is -1"},
		{Collider{Shape: disc, Friction: inf}, "Friction is +Inf"},
		{Collider{Shape: disc, Friction: -1}, "Friction is -1"},
		{Collider{Shape: disc, Restitution: nan}, "Restitution is NaN"},
		{Collider{Shape: disc, Restitution: 11}, "Restitution is 11"},
		{ExtraColliders{{Shape: disc}, {Shape: Circle(0)}}, "ExtraColliders[1]: the radius"},
		{Body{Type: 3}, "Type is 3"},
		{Body{LinearDamping: -1}, "LinearDamping is -1"},
		{Body{AngularDamping: nan}, "AngularDamping is NaN"},
		{Body{GravityScale: inf}, "GravityScale is +Inf"},
		{engine.Position{Y: nan}, "NaN)"},
		{engine.Position{X: 1e20}, "Position is (1e+20, 0)"},
		{engine.Rotation{Angle: inf}, "Rotation is +Inf"},
		{engine.Velocity{X: nan}, "Velocity is (NaN, 0)"},
		{engine.Spin{Rate: -inf}, "Spin is -Inf"},
	} {
		for _, when := range []string{"at creation", "later"} {
			t.Run(c.want+" "+when, func(t *testing.T) {
				r := newRig(t, earth)
				doomed := r.ground()
				r.run(1)
				e := r.crate(0, 0.5)
				if when == "later" {
					r.run(1)
				}
				switch v := c.component.(type) {
				case Collider:
					set(r, e, v)
				case ExtraColliders:
					set(r, e, v)
				case Body:
					set(r, e, v)
				case engine.Position:
					set(r, e, v)
				case engine.Rotation:
					set(r, e, v)
				case engine.Velocity:
					set(r, e, v)
				case engine.Spin:
					set(r, e, v)
				}
				r.world.Despawn(doomed)
				r.refused(t, e.String(), c.want)
			})
		}
	}
}

func TestAnErrorGivesTheEntitysName(t *testing.T) {
	const name engine.Name = "big crate"
	for want, components := range map[string][]any{
		` "big crate" Collider: the radius is 0`: {name, engine.Position{}, Body{}, Collider{Shape: Circle(0)}},
		` "big crate": Position is (NaN, 0)`:     {name, engine.Position{X: nan}, Body{}},
		` "big crate" Body: the entity has no`:   {name, Body{}},
		` "big crate" WeldJoint: it lacks`:       {name, WeldJoint{}},
	} {
		r := newRig(t, earth)
		r.run(1)
		r.refused(t, "physics: sync "+r.world.Spawn(components...).String()+want)
	}

	r := newRig(t, earth)
	crate := r.crate(0, 0)
	set(r, crate, name)
	panics(t, `"big crate": the torque or angular impulse is NaN`, func() { ForcesOf(r.world).ApplyTorque(crate, nan) })
}

func TestABodyNeedsAPosition(t *testing.T) {
	r := newRig(t, earth)
	r.run(1)
	e := r.world.Spawn(Body{})
	r.refused(t, e.String(), "no Position")
}

func TestBadSettingsAreRefused(t *testing.T) {
	for want, settings := range map[string]Settings{
		"UnitsPerMetre is -1":        {UnitsPerMetre: -1},
		"Gravity is (NaN, 0)":        {Gravity: engine.Vec2{X: nan}},
		"VelocityIterations is -1":   {VelocityIterations: -1},
		"PositionIterations is 5000": {PositionIterations: 5000},
	} {
		newRig(t, settings).refused(t, "Settings", want)
	}
}

// Whatever passes the checks, however extreme, box2d neither panics nor
// produces a NaN.
func TestAcceptedValuesAreSafe(t *testing.T) {
	size := rapid.SampledFrom([]float32{minSize, 0.01, 0.3, 1, 50, maxSize})
	signed := rapid.SampledFrom([]float32{0, 0, 1e-30, 0.1, -1, 3, -maxSize, maxSize})
	amount := rapid.SampledFrom([]float32{0, 1e-30, 0.5, 2, maxValue})
	shape := rapid.Custom(func(t *rapid.T) Shape {
		a, b := size.Draw(t, "a"), size.Draw(t, "b")
		corners := make([]engine.Vec2, rapid.IntRange(1, 8).Draw(t, "corners"))
		switch len(corners) {
		case 1:
			return Circle(a)
		case 2:
			return Box(a, b)
		}
		arc := rapid.SampledFrom([]float64{0.01, 1, 2 * math.Pi}).Draw(t, "arc")
		for i := range corners {
			sin, cos := math.Sincos(arc * float64(i) / float64(len(corners)))
			corners[i] = engine.Vec2{X: a * float32(cos), Y: b * float32(sin)}
		}
		if s := Polygon(corners...); s.check(1) == nil {
			return s
		}
		return Box(b, a)
	})
	checkProperty(t, func(t *rapid.T) {
		r := newRig(t, Settings{Gravity: engine.Vec2{Y: -amount.Draw(t, "gravity")}})
		origin := rapid.SampledFrom([]float32{0, maxValue / 2}).Draw(t, "origin")
		var all []archetype.Entity
		for range 4 {
			body := Body{Type: BodyType(rapid.IntRange(0, 2).Draw(t, "type")), Bullet: rapid.Bool().Draw(t, "bullet")}
			e := r.spawn(origin+signed.Draw(t, "x"), signed.Draw(t, "y"), body, Collider{
				Shape:       shape.Draw(t, "shape"),
				Offset:      engine.Vec2{X: signed.Draw(t, "offset")},
				Angle:       signed.Draw(t, "angle"),
				Density:     amount.Draw(t, "density"),
				Friction:    amount.Draw(t, "friction"),
				Restitution: min(amount.Draw(t, "restitution"), maxRestitution),
			})
			set(r, e, engine.Velocity{X: amount.Draw(t, "speed")})
			set(r, e, engine.Spin{Rate: amount.Draw(t, "spin")})
			all = append(all, e)
		}
		r.run(20)
		for _, e := range all {
			if err := (&bodyRequest{values: r.space.find(e).values}).check(1); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// box2d takes the inertia about the body's origin, and subtracts nearly all of it again.
func TestTinyCollidersFarFromTheOriginKeepAnInertia(t *testing.T) {
	// At these corners, rounding on amd64 leaves no inertia.
	for _, corner := range []engine.Vec2{xy(9969, 9900), xy(9947, 9900)} {
		r := newRig(t, earth)
		triangle := Polygon(corner, corner.Add(xy(0.007, 0)), corner.Add(xy(0.003, 0.006)))
		speck := Collider{Shape: triangle, Offset: corner, Density: 0.3}
		e := r.spawn(0, 0, Body{}, speck)
		set(r, e, ExtraColliders(slices.Repeat([]Collider{speck}, 200)))
		for _, body := range []Body{{}, {FixedRotation: true}, {}, {Type: Static}, {}} {
			set(r, e, body)
			r.run(1)
		}
		ForcesOf(r.world).ApplyAngularImpulse(e, 1)
		r.run(1)
		if get[engine.Spin](r, e).Rate <= 0 {
			t.Errorf("with a corner at %v, the body does not turn", corner)
		}
	}
}
