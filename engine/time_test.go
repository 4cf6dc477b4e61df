package engine_test

import (
	"math"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func TestGameSpeedIgnoresTheFrameRate(t *testing.T) {
	for _, fps := range []int{20, 50, 125, 1000} {
		app := engine.New(engine.Options{})
		for range 10 * fps {
			must(t, app.Frame(time.Second/time.Duration(fps)))
		}
		equal(t, "ticks in ten seconds", app.Ticks(), 600)
	}
}

func TestCatchUpIsCapped(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, doing(func(s *engine.System) {
		equal(t, "the step", s.Delta(), 1.0/60)
		if s.Ticks() == 100 {
			s.Quit()
		}
	}))
	must(t, app.Frame(time.Hour))
	equal(t, "ticks after an hour's stall", app.Ticks(), 8)
	must(t, app.Frame(-time.Hour))
	equal(t, "ticks after the clock went back", app.Ticks(), 8)

	for ran := uint64(1); !app.Done(); { // each tick costs two periods
		before := app.Ticks()
		must(t, app.Frame(2*time.Duration(ran)*app.Period()))
		ran = app.Ticks() - before
		if ran > 8 {
			t.Fatalf("%d ticks in one frame", ran)
		}
	}
	equal(t, "ticks at the quit", app.Ticks(), 100)
}

func TestTimers(t *testing.T) {
	app := engine.New(engine.Options{})
	var once, repeating []uint64
	app.Add(engine.Update, func(s *engine.System) func() {
		timers := engine.Local[[2]engine.Timer](s)
		timers[0], timers[1] = s.Timer(3), s.Timer(1.1)
		timers[1].Repeat = true
		return func() {
			if timers[0].Tick() {
				once = append(once, s.Ticks())
			}
			if timers[1].Tick() {
				repeating = append(repeating, s.Ticks())
			}
			equal(t, "ticks left", timers[0].Left(), max(180-int(s.Ticks()), 0))
			equal(t, "fraction", timers[0].Fraction(), min(float32(s.Ticks())/180, 1))
		}
	})
	enginetest.New(t, app).Step(200)
	equal(t, "a timer ran out at", once, []uint64{180})
	equal(t, "a repeating one at", repeating, []uint64{66, 132, 198})
}

func near(t *testing.T, what string, got, want float32) {
	t.Helper()
	if !(math.Abs(float64(got-want)) < 1e-3) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestMovement(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 4})
	engine.MovedBy[Coin](app)
	w := app.Sim()
	mover := w.Spawn(engine.Position{X: 1}, engine.Velocity{X: 2, Y: -4}, engine.Rotation{}, engine.Spin{Rate: 7})
	other := w.Spawn(engine.Position{}, engine.Velocity{X: 2}, engine.Rotation{}, engine.Spin{Rate: 1}, Coin{})
	enginetest.New(t, app).Step(4)

	positions := archetype.Of[engine.Position](w)
	rotations := archetype.Of[engine.Rotation](w)
	equal(t, "position", *positions.Get(mover), engine.Position{X: 3, Y: -4})
	near(t, "angle", rotations.Get(mover).Angle, 7-2*math.Pi)
	equal(t, "a position that another system moves", *positions.Get(other), engine.Position{})
	equal(t, "its rotation", *rotations.Get(other), engine.Rotation{})
}

func TestInterpolation(t *testing.T) {
	type jump struct{}
	app := engine.New(engine.Options{TickRate: 10, SyncTest: true})
	w := app.Sim()
	e := w.Spawn(engine.Position{}, engine.Velocity{X: 100}, engine.Rotation{Angle: 6}, engine.Spin{Rate: 4})
	app.Add(engine.Update, func(s *engine.System) func() {
		jumps := engine.CommandsOf[jump](s)
		positions := archetype.Of[engine.Position](s)
		teleported := engine.NewWriter[engine.Teleported](s)
		return func() {
			for range jumps.All() {
				positions.Get(e).X = 500
				teleported.Send(engine.Teleported{Entity: e})
			}
		}
	})
	var drawn engine.Vec2
	var angle float32
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		placed := archetype.NewQuery2[engine.Position, engine.Rotation](s.Sim())
		return func() {
			for row := range placed.Rows() {
				p, r := row.Get()
				at := motion.Place(row.Entity(), engine.Transform{Position: p.Vec(), Angle: r.Angle})
				drawn = at.Position
				angle = at.Angle
			}
		}
	})
	frame := func(what string, milliseconds int, want float32) {
		t.Helper()
		must(t, app.Frame(time.Duration(milliseconds)*time.Millisecond))
		near(t, what, drawn.X, want)
	}
	frame("before any tick", 50, 0)
	frame("a quarter into the first tick", 75, 2.5)
	near(t, "an angle that wraps", angle, 6.1-2*math.Pi)
	frame("a frame with no tick", 50, 7.5)
	frame("a frame with three", 275, 35)
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))

	app.Command(0, jump{})
	frame("after a teleport", 100, 500)
	frame("the tick after that", 100, 505)
	must(t, snapshot.Restore(app))
	frame("after a restore", 0, 40)
	frame("the tick after that", 100, 45)

	w.Despawn(e)
	w.Spawn(engine.Position{X: -9}, engine.Rotation{})
	frame("a newcomer in the same slot", 0, -9)
}

func TestVec2(t *testing.T) {
	v := engine.Vec2{X: 3, Y: 4}
	equal(t, "arithmetic", v.Add(v).Sub(engine.Vec2{X: 1}).Mul(2), engine.Vec2{X: 10, Y: 16})
	equal(t, "lengths", []float32{v.Len(), v.LenSq(), v.Mul(1e30).Normalized().Len()}, []float32{5, 25, 1})
	equal(t, "zero, normalised", engine.Vec2{}.Normalized(), engine.Vec2{})
	left := v.Rotated(math.Pi / 2)
	near(t, "dot with a quarter turn", v.Dot(left), 0)
	near(t, "cross with a quarter turn", v.Cross(left), 25)
	near(t, "angle", engine.Direction(-2).Angle(), -2)
}
