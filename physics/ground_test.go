package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func tickRates() []int {
	if testing.Short() {
		return []int{60, 240}
	}
	return []int{30, 60, 120, 240, 1000}
}

// footings are things to stand on. Each has its top at the origin.
var footings = map[string]func(r *rig){
	"floor": func(r *rig) { r.ground() },
	"chain": func(r *rig) {
		r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Chain(points(-9, 0, 0, 0, 9, 0)...)})
	},
	"two tiles": func(r *rig) {
		r.spawn(-1, -1, Body{Type: Static}, Collider{Shape: Box(2, 2)})
		r.spawn(1, -1, Body{Type: Static}, Collider{Shape: Box(2, 2)})
	},
	"slope": func(r *rig) {
		r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Edge(xy(-9, 0), xy(9, 0)), Angle: math.Pi / 6, Friction: 1})
	},
	"one-way platform": func(r *rig) {
		r.spawn(0, -0.1, Body{Type: Static}, Collider{Shape: Box(9, 0.2), OneWay: true})
	},
	"rising lift":  func(r *rig) { r.lift(xy(0, 2)) },
	"sinking lift": func(r *rig) { r.lift(xy(0, -2)) },
	"ferry":        func(r *rig) { r.lift(xy(2, 0)) },
	"heavy crate": func(r *rig) {
		r.spawn(0, -2, Body{Type: Static}, Collider{Shape: Box(9, 2)})
		r.spawn(0, -0.5, Body{}, Collider{Shape: Box(4, 1), Density: 5})
	},
	"floor by a wall": func(r *rig) {
		r.ground()
		r.spawn(0.9, 3, Body{Type: Static}, Collider{Shape: Box(1, 6)})
	},
}

func (r *rig) lift(velocity engine.Vec2) {
	set(r, r.spawn(0, -0.5, Body{Type: Kinematic}, Collider{Shape: Box(20, 1), Friction: 1}), engine.Velocity(velocity))
}

// jumper is 0.8 m wide and as tall.
func (r *rig) jumper(feet float32, shape Shape) archetype.Entity {
	return r.spawn(0, feet+0.4, Body{FixedRotation: true}, Collider{Shape: shape, Friction: 1})
}

// holdJump plays a game whose jump key is held, and counts the jumps.
func (r *rig) holdJump(hero archetype.Entity, speed float32, ticks int) (jumps int) {
	for range ticks {
		if r.ask().OnGround(hero) {
			jumps++
			ForcesOf(r.world).ApplyImpulse(hero, xy(0, speed*r.ask().Mass(hero)))
		}
		r.run(1)
	}
	return jumps
}

func TestAHeldJumpActsOnceAtAnyTickRate(t *testing.T) {
	for name, build := range footings {
		for _, shape := range []Shape{Box(0.8, 0.8), Circle(0.4)} {
			for _, rate := range tickRates() {
				t.Run(fmt.Sprint(name, "/", shape, "/", rate), func(t *testing.T) {
					r := newRigWith(t, engine.Options{TickRate: rate}, earth)
					build(r)
					hero := r.jumper(0.25, shape)
					r.run(rate / 2)
					if jumps := r.holdJump(hero, 2, rate/5); jumps != 1 {
						t.Errorf("it jumped %d times", jumps)
					}
				})
			}
		}
	}
}

// A body that lands on a dynamic one sinks into it, and takes several steps to come out.
func TestAJumpOutOfAHardLandingActsOnce(t *testing.T) {
	for _, rate := range tickRates() {
		for _, height := range []float32{3, 3.05, 3.1} {
			r := newRigWith(t, engine.Options{TickRate: rate}, earth)
			footings["heavy crate"](r)
			hero := r.jumper(height, Box(0.8, 0.8))
			if jumps := r.holdJump(hero, 2, rate); jumps != 1 {
				t.Errorf("from %v m at %d ticks a second, it jumped %d times", height, rate, jumps)
			}
		}
	}
}

func TestACeilingIsNoGroundAndSendsAJumperBack(t *testing.T) {
	for _, rate := range tickRates() {
		r := newRigWith(t, engine.Options{TickRate: rate}, earth)
		r.ground()
		r.spawn(0, 1.6, Body{Type: Static}, Collider{Shape: Box(9, 1)})
		hero := r.jumper(0.02, Box(0.8, 0.8))
		r.run(rate / 2)
		// It meets the ceiling after 0.06 s, and falls for 0.24 s.
		if jumps := r.holdJump(hero, 5, rate/5); jumps != 1 {
			t.Errorf("at %d ticks a second, it jumped %d times", rate, jumps)
		}
		r.run(rate / 5)
		if !r.ask().OnGround(hero) {
			t.Errorf("at %d ticks a second, it has not landed", rate)
		}
	}
}

func TestWhatARisingBodyBrushesIsNoGround(t *testing.T) {
	for name, ledge := range map[string]Collider{
		"the top of a wall":  {Shape: Box(2, 2), Offset: xy(1.41, 0)},
		"a one-way platform": {Shape: Box(9, 0.2), Offset: xy(0, 0.9), OneWay: true},
	} {
		for _, rate := range tickRates() {
			r := newRigWith(t, engine.Options{TickRate: rate}, earth)
			r.spawn(0, 0, Body{Type: Static}, ledge)
			hero := r.spawn(0, 0, Body{FixedRotation: true}, Collider{Shape: Box(0.8, 0.8)})
			set(r, hero, engine.Velocity{Y: 7})
			for get[engine.Velocity](r, hero).Y > 1 {
				get[engine.Velocity](r, hero).X = 0.5
				r.run(1)
				if r.ask().OnGround(hero) {
					t.Fatalf("at %d ticks a second, it stands on %s at %v", rate, name, r.at(hero))
				}
			}
		}
	}
}

func TestARiderAndAWalkerKeepTheirGround(t *testing.T) {
	for name, build := range footings {
		for _, rate := range tickRates() {
			r := newRigWith(t, engine.Options{TickRate: rate}, earth)
			build(r)
			hero := r.jumper(0.25, Circle(0.4))
			r.run(rate / 2)
			for tick := range rate / 4 {
				ground, ok := r.ask().Ground(hero)
				if !ok {
					t.Fatalf("%s, at %d ticks a second: the ground is lost after %d", name, rate, tick)
				}
				along := xy(-ground.Normal.Y, ground.Normal.X)
				set(r, hero, engine.Velocity(ground.Velocity.Add(along.Mul(3))))
				r.run(1)
			}
		}
	}
}

func TestABallIsOnTheGroundInTheStepOfItsBounce(t *testing.T) {
	r := newRigWith(t, engine.Options{TickRate: 240}, Settings{NoContinuous: true})
	r.ground()
	ball := r.spawn(0, 0.5, Body{}, Collider{Shape: Circle(0.5), Restitution: 0.5})
	set(r, ball, engine.Velocity{Y: -3})
	r.run(1)
	near(t, "the speed", get[engine.Velocity](r, ball).Y, 1.5, 1e-3)
	if !r.ask().OnGround(ball) {
		t.Error("the bounce was no landing")
	}
	r.run(1)
	if r.ask().OnGround(ball) {
		t.Error("it is still on the ground as it rises")
	}
}
