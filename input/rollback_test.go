package input_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	minute  = 3600 // in ticks
	latency = 5    // the ticks for which a peer guesses
)

// aimForAMinute returns the input of a player who holds the right stick, and every two seconds swings it to a new
// direction in a quarter of a second. Each axis trembles by up to 0.008 either way. Stick has the unfiltered aim.
func aimForAMinute(t *testing.T, hysteresis float32) (track []engine.Input) {
	r := newRig(t)
	r.Hysteresis = hysteresis
	r.askForAnalog()
	r.app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		track = append(track, inputs[0])
		return step(inputs)
	})

	random := rand.New(rand.NewPCG(1, 1))
	var angle, turn float64
	for tick := range minute {
		if tick%120 == 0 {
			turn = (2*random.Float64() - 1) * math.Pi / 15
		}
		if tick%120 < 15 {
			angle += turn
		}
		sin, cos := math.Sincos(angle)
		x := float32(0.9*cos + 0.016*(random.Float64()-0.5))
		y := float32(0.9*sin + 0.016*(random.Float64()-0.5))
		for axis, value := range [...]float32{input.LeftX: x, input.LeftY: y, input.RightX: x, input.RightY: y} {
			r.SetAxis(0, input.Axis(axis), value)
		}
		r.tick()
	}
	return track
}

// countRollbacks plays a track as a peer would that gets it late, and guesses that the latest input goes on. The game
// reads the aim in every nth tick, or never if n is 0. If naive is set, the game uses the track's Stick instead.
func countRollbacks(t *testing.T, track []engine.Input, n uint64, naive bool) (rollbacks int) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	app := engine.New(engine.Options{Workers: 1})
	app.Add(engine.Update, func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		return func() {
			if n > 0 && s.Ticks()%n == 0 {
				analog.Aim(0)
			}
		}
	})
	timeline, err := engine.NewTimeline(app, func([]engine.Input) error { return nil })
	must(err)

	var guess engine.Input
	for i, arrived := range track {
		tick := uint64(i + 1)
		for app.Ticks() < tick+latency-1 {
			must(timeline.Predict([]engine.Input{guess}))
			must(timeline.Checkpoint())
		}
		stands := !naive || arrived.Stick == guess.Stick
		guess = arrived
		for later := tick; stands && later <= app.Ticks(); later++ {
			stands = timeline.Amend(later, 0, engine.CarriedAnalog(arrived))
			if !stands {
				must(timeline.RewindTo(later - 1))
			}
		}
		if !stands {
			rollbacks++
		}
		if naive && !stands || app.Ticks() < tick {
			must(timeline.Rewind())
			must(timeline.Confirm([]engine.Input{arrived}))
		}
		must(timeline.Accept(tick))
	}
	return rollbacks
}

// Run it with -v for the table in docs/input.md.
func TestRollbacksOfATremblingStick(t *testing.T) {
	if testing.Short() {
		t.Skip("plays five minutes")
	}
	rounded := aimForAMinute(t, math.SmallestNonzeroFloat32)
	steadied := aimForAMinute(t, 0)
	for _, c := range []struct {
		way         string
		track       []engine.Input
		readEvery   uint64
		naive       bool
		least, most int
	}{
		{"as a float, like Stick", rounded, 0, true, minute * 99 / 100, minute},
		{"only rounded, read in every tick", rounded, 1, false, minute / 2, minute},
		{"read in every tick", steadied, 1, false, 1, minute / 7},
		{"read five times a second", steadied, 12, false, 1, minute / 15},
		{"not read", steadied, 0, false, 0, 0},
	} {
		got := countRollbacks(t, c.track, c.readEvery, c.naive)
		t.Logf("%s: %d rollbacks", c.way, got)
		if got < c.least || got > c.most {
			t.Errorf("%s: want %d to %d", c.way, c.least, c.most)
		}
	}
}
