package physics

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestEventsDescribeBothSides(t *testing.T) {
	const hull, prize, radar Category = 2, 4, 8
	r := newRig(t, Settings{})
	target := r.spawn(0, 10, Body{}, Collider{Shape: Box(1, 1), Category: prize})
	ship := r.spawn(0, 0, Body{}, Collider{Shape: Circle(1), Category: hull})
	r.expect(0, 0)

	set(r, ship, ExtraColliders{
		{Shape: Circle(2), Sensor: true},
		{Shape: Polygon(points(0, 0, 5, 20, -5, 20)...), Sensor: true, Category: radar, Mask: prize},
	})
	r.expect(1, 0)
	c := r.begun[0]
	wantMine := Side{Entity: ship, Collider: 2, Category: radar, Mask: prize, Sensor: true}
	wantOther := Side{Entity: target, Category: prize, Mask: 0xFFFF}
	if mine, other, ok := c.Of(ship); !ok || mine != wantMine || other != wantOther {
		t.Errorf("Of(ship) is %v, %v, %v", mine, other, ok)
	}
	if mine, _, ok := c.Of(target); !ok || mine != wantOther {
		t.Errorf("Of(target) is %v, %v", mine, ok)
	}
	if _, _, ok := c.Of(archetype.Entity{}); ok {
		t.Error("Of accepts a stranger")
	}
	for _, q := range []struct {
		mine, other Category
		want        []Side
	}{
		{radar, prize, []Side{wantMine, wantOther}},
		{prize, radar | hull, []Side{wantOther, wantMine}},
		{prize | radar, prize | radar, []Side{wantOther, wantMine, wantMine, wantOther}},
		{hull, prize, nil},
	} {
		var got []Side
		for mine, other := range c.Between(q.mine, q.other) {
			got = append(got, mine, other)
		}
		if fmt.Sprint(got) != fmt.Sprint(q.want) {
			t.Errorf("Between(%d, %d) yields %v", q.mine, q.other, got)
		}
	}

	remove[ExtraColliders](r, ship)
	r.expect(0, 1)
}

func TestEditsBalanceTheEvents(t *testing.T) {
	type E = archetype.Entity
	for name, c := range map[string]struct {
		edit         func(*rig, E)
		begun, ended int
	}{
		"despawn":         {func(r *rig, e E) { r.world.Despawn(e) }, 0, 1},
		"remove Body":     {remove[Body], 0, 1},
		"remove Collider": {remove[Collider], 0, 1},
		"disable":         {func(r *rig, e E) { r.world.Disable(e) }, 0, 1},
		"teleport":        {func(r *rig, e E) { get[engine.Position](r, e).Y = 50 }, 0, 1},
		"shrink":          {func(r *rig, e E) { get[Collider](r, e).Shape = Box(0.1, 0.1) }, 0, 1},
		"mask":            {func(r *rig, e E) { get[Collider](r, e).Mask = 2 }, 0, 1},
		"make static":     {func(r *rig, e E) { get[Body](r, e).Type = Static }, 0, 1},
		"category":        {func(r *rig, e E) { get[Collider](r, e).Category = 2 }, 1, 1},
		"toggle sensor":   {func(r *rig, e E) { c := get[Collider](r, e); c.Sensor = !c.Sensor }, 1, 1},
		"add a collider":  {func(r *rig, e E) { set(r, e, ExtraColliders{{Shape: Circle(1)}}) }, 1, 0},
		"grow":            {func(r *rig, e E) { get[Collider](r, e).Shape = Box(2, 2) }, 0, 0},
		"make round":      {func(r *rig, e E) { get[Collider](r, e).Shape = Circle(0.6) }, 0, 0},
		"group":           {func(r *rig, e E) { get[Collider](r, e).Group = 2 }, 0, 0},
		"density":         {func(r *rig, e E) { get[Collider](r, e).Density = 3 }, 0, 0},
		"reuse the slot": {func(r *rig, e E) {
			r.world.Despawn(e)
			if next := r.crate(0, 0.4); next.Index() != e.Index() {
				r.t.Fatalf("%v does not reuse the slot of %v", next, e)
			}
		}, 1, 1},
	} {
		for _, sensor := range []bool{false, true} {
			t.Run(fmt.Sprint(name, "/sensor=", sensor), func(t *testing.T) {
				r := newRig(t, Settings{})
				ground := r.ground()
				e := r.spawn(0, 0.49, Body{}, Collider{Shape: Box(1, 1), Sensor: sensor})
				r.expect(1, 0)
				first := r.begun[0]
				c.edit(r, e)
				r.expect(c.begun, c.ended)
				if c.ended > 0 && (r.ended[0] != first || first.A.Entity != ground || first.B.Entity != e) {
					t.Errorf("%v began and %v ended", first, r.ended[0])
				}
				if n := len(r.touches(ground)); n != 1+c.begun-c.ended {
					t.Errorf("the ground has %d contacts", n)
				}
				r.world.Despawn(ground)
				r.expect(0, 1+c.begun-c.ended)
			})
		}
	}
}

func TestRespawnWithANewPlaceAndSize(t *testing.T) {
	r := newRig(t, Settings{})
	r.spawn(20, 0, Body{Type: Static}, Collider{Shape: Circle(1), Sensor: true})
	e := r.crate(20, 0)
	r.expect(1, 0)
	archetype.Of[Body](r.world).Disable(e)
	r.expect(0, 1)
	r.expect(0, 0)
	archetype.Of[Body](r.world).Enable(e)
	get[engine.Position](r, e).X = 17
	get[Collider](r, e).Shape = Box(5, 5)
	r.expect(1, 0)
}

func TestSensorsSeeAtTheNextStep(t *testing.T) {
	types := []BodyType{Dynamic, Kinematic, Static}
	for _, sensorType := range types {
		for _, moverType := range types {
			want := 1
			if sensorType == Static && moverType == Static {
				want = 0
			}
			t.Run(fmt.Sprint(sensorType, " sensor, ", moverType, " mover"), func(t *testing.T) {
				r := newRig(t, Settings{})
				mover := r.spawn(0, 0, Body{Type: moverType}, Collider{Shape: Box(1, 1)})
				r.run(40) // whatever can sleep does
				sensor := r.spawn(0, 0, Body{Type: sensorType}, Collider{Shape: Circle(1), Sensor: true})
				r.expect(want, 0)
				for _, mover := range []archetype.Entity{mover, sensor} {
					r.run(40)
					get[engine.Position](r, mover).X = 9
					r.expect(0, want)
					r.run(40)
					get[engine.Position](r, mover).X = 0
					r.expect(want, 0)
				}
			})
		}
	}
}

func TestAKinematicBodyCrossesAStaticSensor(t *testing.T) {
	r := newRig(t, Settings{})
	r.spawn(3, 0, Body{Type: Static}, Collider{Shape: Circle(0.5), Sensor: true})
	r.spawn(4, 0, Body{Type: Static}, Collider{Shape: Circle(0.5)})
	e := r.spawn(0, 0, Body{Type: Kinematic}, Collider{Shape: Box(1, 1)})
	set(r, e, engine.Velocity{X: 6})
	r.run(60)
	if len(r.begun) != 1 || len(r.ended) != 1 {
		t.Errorf("began %v and ended %v", r.begun, r.ended)
	}
	near(t, "x", get[engine.Position](r, e).X, 6, 1e-4)
}

func TestChangingTypeLosesNoContact(t *testing.T) {
	r := newRig(t, earth)
	r.spawn(0, 0.5, Body{Type: Static}, Collider{Shape: Circle(0.2), Sensor: true, Mask: 2})
	r.ground()
	crate := r.spawn(0, 0.5, Body{}, Collider{Shape: Box(1, 1), Category: 2})
	r.run(60)
	height := get[engine.Position](r, crate).Y

	get[Body](r, crate).Type = Kinematic
	r.expect(0, 1) // the ground; the sensor still sees it
	get[Body](r, crate).Type = Static
	r.expect(0, 1)
	get[Body](r, crate).Type = Dynamic
	r.expect(2, 0)
	near(t, "the height", get[engine.Position](r, crate).Y, height, 1e-4)
}

func TestHandlersMayChangeTheWorld(t *testing.T) {
	const shot Category = 2
	r := newRig(t, Settings{})
	for _, y := range []float32{-1, 1} {
		r.spawn(0, y, Body{Type: Static}, Collider{Shape: Box(4, 1)})
	}
	bullet := r.spawn(0, 0, Body{Bullet: true}, Collider{Shape: Circle(0.6), Category: shot})
	ball := r.spawn(10, 0, Body{}, Collider{Shape: Circle(0.5)})
	kills := 0
	r.app.Add(engine.Update, func(s *engine.System) func() {
		hits := engine.NewReader[CollisionBegin](s)
		positions := archetype.Of[engine.Position](s)
		return func() {
			for hit := range hits.All() {
				for mine := range hit.Between(shot, 1) {
					if s.Despawn(mine.Entity) {
						kills++
					}
					positions.Get(ball).X = 30
				}
			}
		}
	})
	r.expect(2, 0)
	r.expect(0, 2)
	r.expect(0, 0)
	if n := r.space.world.GetBodyCount(); kills != 1 || r.world.Alive(bullet) || n != 3 {
		t.Errorf("%d kills left %d bodies", kills, n)
	}
	if x := r.space.find(ball).body.M_xf.P.X; x != 30 {
		t.Errorf("the ball is at %v", x)
	}
}
