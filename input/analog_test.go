package input_test

import (
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// askForAnalog returns a function that runs a tick, and gives what the simulation read of seat 0.
func (r *rig) askForAnalog() func() engine.Analog {
	var got engine.Analog
	r.app.Add(engine.Update, func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		return func() {
			got = engine.Analog{Aim: analog.Aim(0), LeftTrigger: analog.LeftTrigger(0), RightTrigger: analog.RightTrigger(0)}
		}
	})
	return func() engine.Analog {
		r.tick()
		return got
	}
}

func TestOnlyAGameThatAsksIsFedAnalog(t *testing.T) {
	for _, asks := range []bool{false, true} {
		r := newRig(t)
		if asks {
			r.askForAnalog()
		}
		var fed engine.Analog
		r.app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
			fed = engine.CarriedAnalog(inputs[0])
			return step(inputs)
		})
		r.SetAxis(0, input.RightY, 1)
		r.Press(input.KeyW)
		r.tick()
		expect(t, []bool{fed != engine.Analog{}}, asks)
	}
}

func TestWhichStickAndWhoseTriggersASeatGets(t *testing.T) {
	r := newRig(t)
	tick := r.askForAnalog()
	r.bindings().Assign(2, 1)
	r.SetAxis(0, input.LeftX, -1)
	r.SetAxis(0, input.RightY, 1)
	r.SetAxis(1, input.RightX, 0.5)
	r.SetAxis(1, input.LeftTrigger, 1)
	r.SetAxis(2, input.RightTrigger, 1)
	expect(t, []engine.Analog{tick()}, engine.Analog{Aim: engine.Vec2{Y: 1}, LeftTrigger: 1})
	r.bindings().BindStick(0, input.RightStick)
	expect(t, []engine.Analog{tick()}, engine.Analog{Aim: engine.Vec2{X: -1}, LeftTrigger: 1})
	r.claim().TakeActions()
	expect(t, []engine.Analog{tick()}, engine.Analog{})
}

func TestTremblingChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tremble := func(value float32) float32 { return value + 0.016*(random.Float32()-0.5) }
	for _, lean := range []float32{0.1, 0.2, 0.5, 0.707, 1} {
		r := newRig(t)
		tick := r.askForAnalog()
		seen := map[engine.Analog]bool{}
		for range 200 {
			r.SetAxis(0, input.RightX, tremble(lean))
			r.SetAxis(0, input.RightY, tremble(lean))
			r.SetAxis(0, input.LeftTrigger, tremble(lean))
			seen[tick()] = true
		}
		if len(seen) > 2 { // a value that trembles at its end gets there once
			t.Errorf("at %v, the simulation saw %d values", lean, len(seen))
		}
	}
}

func TestASlowMoveIsFollowedToBothEnds(t *testing.T) {
	r := newRig(t)
	r.Hysteresis = 0.07
	tick := r.askForAnalog()
	sweep := func(from, to float32) (got engine.Analog) {
		for step := range 201 {
			raw := from + (to-from)*float32(step)/200
			r.SetAxis(0, input.RightX, raw)
			r.SetAxis(0, input.RightTrigger, raw)
			got = tick()
			pad := r.state.Gamepad(0)
			lag := engine.Vec2{X: got.Aim.X - pad.RightStick.X, Y: got.RightTrigger - pad.RightTrigger}
			if max(lag.X, -lag.X, lag.Y, -lag.Y) > r.Hysteresis+1.0/127 {
				t.Fatalf("at %v, the stick and the trigger lag by %v", raw, lag)
			}
		}
		return got
	}
	expect(t, []engine.Analog{sweep(0, 1), sweep(1, 0)}, engine.Analog{Aim: engine.Vec2{X: 1}, RightTrigger: 1}, engine.Analog{})
}

func TestFeedingAnalogDoesNotAllocate(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	input.Bind(app, 0, input.Map{})
	app.Add(engine.Update, func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		return func() { analog.Aim(0) }
	})
	r := &rig{Devices: input.DevicesOf(app), t: t, app: app}
	lean := float32(1)
	expect(t, []float64{allocs.PerRun(20, func() {
		lean = -lean
		r.SetAxis(0, input.RightX, lean)
		r.tick()
	})}, 0)
}
