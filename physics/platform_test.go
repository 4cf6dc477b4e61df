package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestContactsGivePointNormalAndImpulse(t *testing.T) {
	r := newRig(t, earth)
	ground := r.ground()
	crate := r.crate(3, 0.5)
	water := r.spawn(3, 0, Body{Type: Static}, Collider{Shape: Circle(2), Sensor: true})
	r.run(60)
	touches := r.touches(crate)
	if len(touches) != 2 {
		t.Fatalf("the crate touches %+v", touches)
	}
	for _, touch := range touches {
		if touch.Mine.Entity != crate {
			t.Errorf("mine is %v", touch.Mine)
		}
		if touch.Other.Entity == water {
			if touch != (Touch{Mine: touch.Mine, Other: touch.Other}) {
				t.Errorf("the sensor's touch is %+v", touch)
			}
			continue
		}
		nearPoint(t, "the point", touch.Point, xy(3, 0), 0.02)
		nearPoint(t, "the normal", touch.Normal, xy(0, 1), 1e-3)
		near(t, "the impulse", touch.Impulse, 10.0/60, 1e-3)
	}
	nearPoint(t, "the ground's normal", r.touches(ground)[0].Normal, xy(0, -1), 1e-3)
	if under, ok := r.ask().Ground(crate); !ok || under.Other.Entity != ground || r.ask().OnGround(ground) {
		t.Errorf("the crate stands on %+v", under)
	}
}

func TestATouchGivesTheOthersVelocityAtThePoint(t *testing.T) {
	r := newRig(t, Settings{UnitsPerMetre: 10, Gravity: xy(0, -100)})
	lift := r.spawn(0, 0, Body{Type: Kinematic}, Collider{Shape: Box(100, 10)})
	rider := r.spawn(20, 10, Body{}, Collider{Shape: Circle(5)})
	set(r, lift, engine.Velocity{X: 7})
	set(r, lift, engine.Spin{Rate: 0.1})
	r.run(2)
	ground, _ := r.ask().Ground(rider)
	nearPoint(t, "the lift's velocity under the rider", ground.Velocity, xy(7-0.5, 2), 0.05)
	near(t, "the rider's, which has no friction", r.touches(lift)[0].Velocity.X, 0, 0.1)
}

func TestALandingReportsItsImpulse(t *testing.T) {
	for _, off := range []bool{false, true} {
		r := newRig(t, Settings{NoContinuous: off})
		r.ground()
		ball := r.spawn(0, 1.05, Body{}, Collider{Shape: Circle(0.5), Restitution: 0.5})
		set(r, ball, engine.Velocity{Y: -10})
		for len(r.begun) == 0 && r.app.Ticks() < 10 {
			r.run(1)
		}
		near(t, "the impulse", r.touches(ball)[0].Impulse, 15*r.ask().Mass(ball), 0.01)
	}
}

func TestWhatCountsAsGround(t *testing.T) {
	for _, c := range []struct {
		degrees, gravity float32
		want             bool
	}{{0, 1, true}, {45, 1, true}, {60, 1, false}, {90, 1, false}, {180, 1, false}, {180, -1, true}} {
		r := newRig(t, earth)
		angle := c.degrees * math.Pi / 180
		r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Box(20, 2), Angle: angle})
		at := xy(0, 1.48).Rotated(angle)
		ball := r.spawn(at.X, at.Y, Body{GravityScale: c.gravity}, Collider{Shape: Circle(0.5)})
		r.expect(1, 0)
		if r.ask().OnGround(ball) != c.want {
			t.Errorf("%+v: OnGround is %v", c, !c.want)
		}
	}
}

func TestGroundIsLostInTheStepOfAJump(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	ForcesOf(r.world).ApplyImpulse(crate, xy(0, 3))
	r.run(1)
	if r.ask().OnGround(crate) {
		t.Error("a held key would jump twice")
	}
	r.run(45)
	if !r.ask().OnGround(crate) {
		t.Error("it has not landed")
	}
}

// eachPlatform runs a test with every kind of one-way platform, whose top is at y = 2,
// and a hero 1 m tall on the ground under it.
func eachPlatform(t *testing.T, test func(t *testing.T, r *rig, hero, platform archetype.Entity)) {
	platforms := []Collider{
		{Shape: Box(6, 0.5), Offset: xy(0, -0.25)},
		{Shape: Edge(xy(3, 0), xy(-3, 0))},
		{Shape: Chain(points(-3, 0, -1, 0, 0, 0, 1, 0, 3, 0)...)},
	}
	if testing.Short() {
		platforms = platforms[:1]
	}
	for _, platform := range platforms {
		for _, shape := range []Shape{Box(0.6, 1), Circle(0.5)} {
			for _, off := range []bool{false, true} {
				t.Run(fmt.Sprint(platform.Shape, "/", shape, "/NoContinuous=", off), func(t *testing.T) {
					r := newRigWith(t, engine.Options{SyncTest: off}, Settings{Gravity: earth.Gravity, NoContinuous: off})
					r.ground()
					platform.OneWay = true
					hero := r.spawn(0, 0.5, Body{FixedRotation: true}, Collider{Shape: shape})
					above := r.spawn(0, 2, Body{Type: Static}, platform)
					r.run(5)
					test(t, r, hero, above)
				})
			}
		}
	}
}

func TestJumpingThroughAPlatformAndDroppingBack(t *testing.T) {
	eachPlatform(t, func(t *testing.T, r *rig, hero, platform archetype.Entity) {
		set(r, hero, engine.Velocity{Y: 8})
		for get[engine.Velocity](r, hero).Y > 0 {
			r.run(1)
			if len(r.begun) > 0 || r.ask().OnGround(hero) {
				t.Fatalf("it met the platform on the way up, at %v", r.at(hero))
			}
		}
		near(t, "the top of the jump", r.at(hero).Y, 3.64, 0.05)
		r.run(100)
		if under, _ := r.ask().Ground(hero); under.Other.Entity != platform || len(r.begun) != 1 || len(r.ended) != 0 {
			t.Fatalf("it stands on %+v, after %d begins and %d ends", under, len(r.begun), len(r.ended))
		}
		near(t, "the height", r.at(hero).Y, 2.5, 0.02)

		get[Body](r, hero).DropThrough = true
		r.expect(0, 1)
		r.run(8)
		get[Body](r, hero).DropThrough = false
		r.run(60)
		near(t, "the height after dropping", r.at(hero).Y, 0.5, 0.02)
	})
}

func TestAJumpThatFallsShortIsNotCaught(t *testing.T) {
	eachPlatform(t, func(t *testing.T, r *rig, hero, _ archetype.Entity) {
		set(r, hero, engine.Velocity{Y: 6.1}) // its feet reach 1.8
		r.run(100)
		near(t, "the height", r.at(hero).Y, 0.5, 0.02)
	})
}

func TestAPlatformCatchesAFastFallAndIsWalkedOff(t *testing.T) {
	eachPlatform(t, func(t *testing.T, r *rig, hero, _ archetype.Entity) {
		set(r, hero, engine.Position{X: -2, Y: 6})
		set(r, hero, engine.Velocity{Y: -15})
		r.run(40)
		set(r, hero, engine.Velocity{X: 4})
		for range 60 {
			r.expect(0, 0)
			if !r.ask().OnGround(hero) {
				t.Fatalf("it lost its footing at %v", r.at(hero))
			}
		}
		nearPoint(t, "the hero", r.at(hero), xy(2, 2.5), 0.02)
		r.run(90)
		near(t, "the height", r.at(hero).Y, 0.5, 0.02)
	})
}

func TestAPlatformHasNoSides(t *testing.T) {
	eachPlatform(t, func(t *testing.T, r *rig, hero, _ archetype.Entity) {
		set(r, hero, Body{NoGravity: true})
		set(r, hero, engine.Position{X: -5, Y: 1.9})
		set(r, hero, engine.Velocity{X: 10})
		r.run(60)
		nearPoint(t, "the hero", r.at(hero), xy(5, 1.9), 1e-3)
	})
}

func TestARisingPlatformPicksABodyUp(t *testing.T) {
	eachPlatform(t, func(t *testing.T, r *rig, hero, platform archetype.Entity) {
		set(r, platform, Body{Type: Kinematic})
		set(r, platform, engine.Position{Y: -1})
		set(r, platform, engine.Velocity{Y: 2})
		r.run(120)
		near(t, "the height", r.at(hero).Y, 3.5, 0.03)
	})
}

func TestAPlatformFacesItsOwnUp(t *testing.T) {
	for from, want := range map[float32]float32{-3: -0.5, 3: -7} {
		r := newRig(t, Settings{})
		r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Edge(xy(-3, 0), xy(3, 0)), Angle: math.Pi / 2, OneWay: true})
		ball := r.spawn(from, 0, Body{}, Collider{Shape: Circle(0.5)})
		set(r, ball, engine.Velocity{X: -from / 3 * 10})
		r.run(60)
		near(t, "x", r.at(ball).X, want, 0.02)
	}
}

func TestEditingAChainInPlaceMovesTheGround(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	ground := r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Chain(points(-5, 0, 0, 0, 5, 0)...)})
	crate := r.crate(0, 0.5)
	r.run(60)
	for i := range 3 {
		get[Collider](r, ground).Shape.Path[i].Y = -1
	}
	r.run(60)
	near(t, "the height", r.at(crate).Y, -0.5, 0.02)
}

func TestAHeroOfSeveralCollidersLandsOnlyOnItsFeet(t *testing.T) {
	for name, slots := range map[string]ExtraColliders{
		"capsule":      {{Shape: Box(0.48, 0.5)}, {Shape: Circle(0.25), Offset: xy(0, 0.25)}, {Shape: Circle(0.25), Offset: xy(0, -0.25)}},
		"head on feet": {{Shape: Box(0.4, 0.4), Offset: xy(0, 0.3)}, {Shape: Box(0.4, 0.6), Offset: xy(0, -0.2)}},
		"loose head":   {{Shape: Box(1, 0.2), Offset: xy(0.2, 0.4)}, {Shape: Circle(0.25), Offset: xy(0.3, -0.25)}},
		"two legs":     {{Shape: Box(0.2, 1), Offset: xy(-0.3, 0)}, {Shape: Box(0.2, 1), Offset: xy(0.3, 0)}},
	} {
		t.Run(name, func(t *testing.T) {
			eachPlatform(t, func(t *testing.T, r *rig, hero, _ archetype.Entity) {
				remove[Collider](r, hero)
				set(r, hero, slots)
				for _, jump := range []struct{ speed, rest float32 }{{5.9, 0.5}, {6.2, 0.5}, {6.6, 2.5}} {
					set(r, hero, engine.Velocity{Y: jump.speed})
					r.run(85)
					near(t, fmt.Sprint("the height after a jump at ", jump.speed), r.at(hero).Y, jump.rest, 0.02)
				}
				set(r, hero, engine.Velocity{X: 4})
				for range 30 {
					r.run(1)
					if !r.ask().OnGround(hero) {
						t.Fatalf("it lost its footing at %v", r.at(hero))
					}
				}
			})
		})
	}
}

func TestAMovingPlatformCarriesWhatHasFriction(t *testing.T) {
	r := newRig(t, earth)
	set(r, r.spawn(0, 0, Body{Type: Kinematic}, Collider{Shape: Box(9, 1), Friction: 1, OneWay: true}), engine.Velocity{X: 1})
	rider := r.crate(-1, 1)
	skater := r.spawn(1, 1, Body{}, Collider{Shape: Box(0.5, 1)})
	r.run(60)
	near(t, "the rider's speed", get[engine.Velocity](r, rider).X, 1, 1e-3)
	near(t, "the skater's speed", get[engine.Velocity](r, skater).X, 0, 1e-3)
}

func TestACartCrossesTheCrestOfAOneWayChain(t *testing.T) {
	r := newRig(t, earth)
	r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Chain(points(-9, 0, -3, 0, 0, 1, 3, 0, 19, 0)...), OneWay: true})
	cart := r.spawn(-6, 0.6, Body{}, Collider{Shape: Box(2, 0.2)})
	set(r, cart, ExtraColliders{{Shape: Circle(0.3), Offset: xy(-0.8, -0.3)}, {Shape: Circle(0.3), Offset: xy(0.8, -0.3)}})
	for range 360 {
		get[engine.Velocity](r, cart).X = 2
		r.run(1)
	}
	nearPoint(t, "the cart", r.at(cart), xy(6, 0.6), 0.4)
}
