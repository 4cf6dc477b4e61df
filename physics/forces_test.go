package physics

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestForcesActOnceAndOnANewBody(t *testing.T) {
	type E = archetype.Entity
	// The crate is at (5, 0), with a mass of 2 and an inertia of 1/3.
	for name, c := range map[string]struct {
		push     func(Forces, E)
		up, spin float32
	}{
		"force":           {func(f Forces, e E) { f.ApplyForce(e, xy(0, 120)) }, 1, 0},
		"force at":        {func(f Forces, e E) { f.ApplyForceAt(e, xy(0, 120), xy(5.5, 0)) }, 1, 3},
		"torque":          {func(f Forces, e E) { f.ApplyTorque(e, 20) }, 0, 1},
		"impulses":        {func(f Forces, e E) { f.ApplyImpulse(e, xy(0, 2)); f.ApplyImpulse(e, xy(0, 4)) }, 3, 0},
		"impulse at":      {func(f Forces, e E) { f.ApplyImpulseAt(e, xy(0, 2), xy(4.5, 0)) }, 1, -3},
		"angular impulse": {func(f Forces, e E) { f.ApplyAngularImpulse(e, 1) }, 0, 3},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Settings{})
			crate := r.spawn(5, 0, Body{}, Collider{Shape: Box(1, 1), Density: 2})
			dead := r.crate(0, 0)
			lift := r.spawn(9, 0, Body{Type: Kinematic}, Collider{Shape: Box(1, 1)})
			for _, e := range []E{crate, dead, lift} {
				c.push(ForcesOf(r.world), e)
			}
			r.world.Despawn(dead)
			r.run(3)
			nearPoint(t, "the velocity", get[engine.Velocity](r, crate).Vec(), xy(0, c.up), 1e-4)
			near(t, "the spin", get[engine.Spin](r, crate).Rate, c.spin, 1e-4)
			nearPoint(t, "the kinematic body", r.at(lift), xy(9, 0), 0)
		})
	}
}

func TestAForceWaitsOutAPause(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	ForcesOf(r.world).ApplyForce(crate, xy(0, 70))
	engine.PauseOf(r.world).Turn(true)
	r.run(5)
	engine.PauseOf(r.world).Turn(false)
	r.run(1)
	near(t, "the speed", get[engine.Velocity](r, crate).Y, 1, 0.01)
}

func TestAnAbsurdForceIsRefused(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	ForcesOf(r.world).ApplyTorque(crate, 1e30)
	r.refused(t, crate.String(), "the torque or angular impulse is 1e+30")
}

// A power of two scales every float exactly.
func TestOtherUnitsGiveTheSameGame(t *testing.T) {
	const u = 32
	metres := newRig(t, earth)
	pixels := newRig(t, Settings{UnitsPerMetre: u, Gravity: earth.Gravity.Mul(u)})
	shot := metres.fairground(1)
	pixels.fairground(u)
	for range 60 {
		ForcesOf(metres.world).ApplyForceAt(shot, xy(0, 0.1), xy(1, 1))
		ForcesOf(pixels.world).ApplyForceAt(shot, xy(0, 0.1*u), xy(u, u))
		ForcesOf(metres.world).ApplyAngularImpulse(shot, 0.001)
		ForcesOf(pixels.world).ApplyAngularImpulse(shot, 0.001*u*u)
		metres.run(1)
		pixels.run(1)
	}
	for rec := range metres.space.records.all {
		e := rec.Entity
		nearPoint(t, "a position", pixels.at(e), metres.at(e).Mul(u), 0)
		nearPoint(t, "a velocity", get[engine.Velocity](pixels, e).Vec(), rec.Velocity.Linear.Mul(u), 0)
		near(t, "a mass", pixels.ask().Mass(e), metres.ask().Mass(e), 0)
		for i, want := range metres.touches(e) {
			want.Point, want.Velocity, want.Impulse = want.Point.Mul(u), want.Velocity.Mul(u), want.Impulse*u
			if pixels.touches(e)[i] != want {
				t.Errorf("a touch is %+v, want %+v", pixels.touches(e)[i], want)
			}
		}
	}
	for j := range metres.space.world.Joints {
		m := metres.joint(j.Owner)
		if got, want := pixels.joint(j.Owner), (JointState{m.Angle, m.Distance * u, m.Force.Mul(u), m.Torque * u * u}); got != want {
			t.Errorf("%s is %+v, want %+v", jointNames[j.Def.Kind], got, want)
		}
	}
	hit, _ := pixels.ask().RayCast(xy(80*u, 5*u), xy(80*u, -u), Filter{})
	nearPoint(t, "the hit", hit.Point, xy(80*u, 0), 1e-3)

	pixels.refused(t, pixels.spawn(0, 0, Body{}, Collider{Shape: Circle(0.1)}).String(), "from 0.16 to 320000")
}

func TestChangingTheUnitsRebuildsTheBodiesInPlace(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	r.settings().UnitsPerMetre = 0.9
	r.run(30)
	nearPoint(t, "the crate", r.at(crate), xy(0, 0.5), 0.02)
	near(t, "its mass", r.ask().Mass(crate), 1/0.81, 1e-4)
}
