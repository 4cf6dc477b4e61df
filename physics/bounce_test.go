package physics

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func (r *rig) bounceFrom(speed float32) { engine.Resource[Bounce](r.world).MinSpeed = speed }

func TestMinSpeedDecidesWhatBounces(t *testing.T) {
	for _, c := range []struct{ minSpeed, restitution, in, out float32 }{
		{minSpeed: 0, restitution: 1, in: 0.9, out: 0},
		{minSpeed: 0, restitution: 1, in: 1.1, out: -1.1},
		{minSpeed: 0.1, restitution: 1, in: 0.9, out: -0.9},
		{minSpeed: 0.1, restitution: 0.5, in: 0.9, out: -0.45},
		{minSpeed: 0.1, restitution: 0, in: 0.9, out: 0},
		{minSpeed: 0.1, restitution: 1, in: 5, out: -5},
		{minSpeed: 0.5, restitution: 1, in: 0.4, out: 0},
		{minSpeed: 3, restitution: 1, in: 2.9, out: 0},
		{minSpeed: 3, restitution: 1, in: 3.1, out: -3.1},
	} {
		for _, u := range []float32{1, 32} {
			for _, rate := range tickRates() {
				for _, discrete := range []bool{false, true} {
					for _, wall := range []Shape{Box(99*u, u/50), Edge(xy(-50*u, 0), xy(50*u, 0))} {
						for _, shape := range []Shape{Circle(u / 2), Box(u, u)} {
							r := newRigWith(t, engine.Options{TickRate: rate}, Settings{UnitsPerMetre: u, NoContinuous: discrete})
							r.bounceFrom(c.minSpeed * u)
							r.spawn(0, 0.6*u, Body{Type: Static}, Collider{Shape: wall})
							ball := r.spawn(0, 0, Body{}, Collider{Shape: shape, Restitution: c.restitution})
							set(r, ball, engine.Velocity{X: 8 * u, Y: c.in * u})
							r.run(rate / 3)
							what := fmt.Sprintf("%+v at %d ticks, NoContinuous %v, a %v on a %v: ", c, rate, discrete, shape, wall)
							nearPoint(t, what+"the velocity", get[engine.Velocity](r, ball).Vec(), xy(8*u, c.out*u), 1e-3*u)
							near(t, what+"the spin", get[engine.Spin](r, ball).Rate, 0, 1e-3)
						}
					}
				}
			}
		}
	}
}

func TestSlowBallsExchangeTheirMomentum(t *testing.T) {
	r := newRig(t, Settings{})
	r.bounceFrom(0.01)
	light := r.spawn(0, 0, Body{}, Collider{Shape: Circle(0.5), Restitution: 1})
	heavy := r.spawn(1.1, 0, Body{}, Collider{Shape: Circle(0.5), Density: 3})
	set(r, light, engine.Velocity{X: 0.4})
	for len(r.begun) == 0 && r.app.Ticks() < 60 {
		r.run(1)
	}
	near(t, "the impulse", r.touches(light)[0].Impulse, 0.6*r.ask().Mass(light), 1e-4)
	r.run(20)
	nearPoint(t, "the light ball", get[engine.Velocity](r, light).Vec(), xy(-0.2, 0), 1e-4)
	nearPoint(t, "the heavy ball", get[engine.Velocity](r, heavy).Vec(), xy(0.2, 0), 1e-4)
}

func TestASlowBounceAtASeamOrInACornerKeepsItsSpeed(t *testing.T) {
	for want, walls := range map[engine.Vec2]ExtraColliders{
		xy(0.5, -0.5):  {{Shape: Box(2, 1), Offset: xy(-0.9, 1.1)}, {Shape: Box(2, 1), Offset: xy(1.1, 1.1)}},
		xy(-0.5, -0.5): {{Shape: Box(9, 1), Offset: xy(0, 1.1)}, {Shape: Box(1, 9), Offset: xy(1.1, 0)}},
	} {
		r := newRig(t, Settings{})
		r.bounceFrom(0.01)
		r.world.Spawn(engine.Position{}, Body{Type: Static}, walls)
		ball := r.spawn(0, 0, Body{}, Collider{Shape: Circle(0.5), Restitution: 1})
		set(r, ball, engine.Velocity{X: 0.5, Y: 0.5})
		r.run(40)
		velocity := get[engine.Velocity](r, ball).Vec()
		near(t, "the speed", velocity.Len(), want.Len(), 1e-3)
		nearPoint(t, "the velocity", velocity, want, 0.05) // a tile's corner turns it a little
	}
}

func TestBouncyThingsStillComeToRestWithALowMinSpeed(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	r.bounceFrom(0.01)
	r.ground()
	ball := r.spawn(0, 1, Body{}, Collider{Shape: Circle(0.5), Restitution: 0.6})
	crate := r.spawn(3, 1, Body{}, Collider{Shape: Box(1, 1), Angle: 0.2, Restitution: 0.6, Friction: 0.5})
	r.run(240)
	if r.awake(ball) || r.awake(crate) {
		t.Errorf("the ball is awake: %v; the crate: %v", r.awake(ball), r.awake(crate))
	}
}

func TestAContactBouncesAgainOnceMinSpeedIsCleared(t *testing.T) {
	r := newRig(t, earth)
	r.bounceFrom(50)
	r.ground()
	ball := r.spawn(0, 0.5, Body{}, Collider{Shape: Circle(0.5), Restitution: 1})
	r.run(10)
	r.bounceFrom(0)
	set(r, ball, engine.Velocity{Y: -5})
	r.run(1)
	near(t, "the speed", get[engine.Velocity](r, ball).Y, 5, 0.2)
}

func TestABadMinSpeedIsRefused(t *testing.T) {
	for _, speed := range []float32{-1, nan, inf} {
		r := newRig(t, earth)
		r.bounceFrom(speed)
		r.refused(t, fmt.Sprint("physics: Bounce: MinSpeed is ", speed))
	}
}

func TestBounceIsInTheHashOnlyOnceItIsSet(t *testing.T) {
	r := newRig(t, earth)
	hashed := func() bool {
		slots, err := r.app.Hashes()
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(slots, func(part archetype.Digest) bool { return strings.Contains(part.Name, "Bounce") })
	}
	r.run(1)
	if hashed() {
		t.Error("a game that does not set Bounce has it in its hash")
	}
	r.bounceFrom(0.1)
	if !hashed() {
		t.Error("a game that sets Bounce does not have it in its hash")
	}
}
