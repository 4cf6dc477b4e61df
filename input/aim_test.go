package input_test

import (
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// aimOnClick adds a Sample system that aims for seat 0 at the pointer, while the left button is held.
func aimOnClick(app *engine.App, options ...engine.Option) {
	app.Add(engine.Sample, func(s *engine.System) func() {
		state := engine.ReadResource[input.State](s)
		bindings := engine.Resource[input.Bindings](s)
		return func() {
			if state.Held(input.MouseLeft) {
				bindings.SetAim(0, state.Pointer())
			}
		}
	}, options...)
}

func TestAClickAndItsAimArriveInOneTick(t *testing.T) {
	r := newRig(t)
	r.app.SetChecked(true)
	tick := r.askForAnalog()
	aimOnClick(r.app)
	r.SetAxis(0, input.RightY, 1)
	r.SetAxis(0, input.RightTrigger, 1)
	byStick := engine.Analog{Aim: engine.Vec2{Y: 1}, RightTrigger: 1}
	byMouse := engine.Analog{Aim: engine.Vec2{X: -1}, RightTrigger: 1}
	r.MovePointer(engine.Vec2{X: -300})
	before := tick()
	r.Press(input.MouseLeft)
	expect(t, []engine.Analog{before, tick(), tick()}, byStick, byMouse, byMouse)
	r.Release(input.MouseLeft)
	expect(t, []engine.Analog{tick(), tick()}, byStick, byStick)
	expect(t, r.seats[0], edges{}, edges{firing, firing, none}, edges{held: firing}, edges{released: firing}, edges{})
}

func TestAnAimHasTheSticksRoundingAndHysteresis(t *testing.T) {
	r := newRig(t)
	tick := r.askForAnalog()
	aimOnClick(r.app)
	r.SetAxis(0, input.RightY, 1) // between two calls, the stick must not disturb the hysteresis
	r.Press(input.MouseLeft)
	var got []engine.Vec2
	for _, pointer := range []engine.Vec2{{X: 1e-30}, {X: 100, Y: 2}, {X: 3e38, Y: -3e38}, {}} {
		r.MovePointer(pointer)
		got = append(got, tick().Aim)
	}
	expect(t, got, engine.Vec2{X: 1}, engine.Vec2{X: 1}, engine.Vec2{X: 89.0 / 127, Y: -89.0 / 127}, engine.Vec2{})
}

func TestAnAimIsNeverLostToTheOrderOfSystems(t *testing.T) {
	for priority, want := range map[int][]float32{engine.First: {1, 0, 0}, engine.Last: {0, 1, 0}} {
		r := newRig(t)
		tick := r.askForAnalog()
		aimOnClick(r.app, engine.Priority(priority))
		r.MovePointer(engine.Vec2{X: 5})
		r.Press(input.MouseLeft)
		first := tick()
		r.Release(input.MouseLeft)
		expect(t, []float32{first.Aim.X, tick().Aim.X, tick().Aim.X}, want...)
	}
}

func TestAClaimTakesTheAim(t *testing.T) {
	r := newRig(t)
	tick := r.askForAnalog()
	aim := func(direction engine.Vec2) engine.Vec2 {
		r.bindings().SetAim(0, direction)
		return tick().Aim
	}
	right := engine.Vec2{X: 1}
	up := engine.Vec2{Y: 1}
	before := aim(right)
	r.claim().TakeSeat(0)
	expect(t, []engine.Vec2{before, aim(right), aim(up)}, right, engine.Vec2{}, engine.Vec2{})
	r.frame(0)
	expect(t, []engine.Vec2{aim(up)}, up)
}

func TestASpareSeatGetsNoAim(t *testing.T) {
	r, b := newPair(t)
	var analog engine.AnalogInput
	r.app.Add(engine.Update, func(s *engine.System) func() {
		analog = engine.AnalogOf(s)
		return func() {}
	})
	for players, want := range []float32{1, 0, 1} {
		b.SetPlayers(players)
		b.SetAim(1, engine.Vec2{X: 1})
		r.tick()
		expect(t, []float32{analog.Aim(0).X, analog.Aim(1).X}, 0, want)
	}
}

func TestBadAimsAreRefused(t *testing.T) {
	r, b := newPair(t)
	infinity := float32(math.Inf(1))
	for _, direction := range []engine.Vec2{{X: float32(math.NaN())}, {Y: -infinity}, {X: infinity, Y: -infinity}} {
		expectRefusal(t, "not finite", func() { b.SetAim(0, direction) })
	}
	expectRefusal(t, "SetAim seat -1", func() { b.SetAim(-1, engine.Vec2{}) })

	b.SetAim(0, engine.Vec2{X: 1})
	if err := r.app.Tick(); err == nil || !strings.Contains(err.Error(), "call engine.AnalogOf") {
		t.Errorf("an aim that nothing can read gives the error %v", err)
	}
}

func TestAimingAllocatesNothing(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	aimOnClick(app)
	app.Add(engine.Update, func(s *engine.System) func() {
		engine.AnalogOf(s)
		return func() {}
	})
	devices := input.DevicesOf(app)
	devices.Press(input.MouseLeft)
	tick := func() {
		devices.MovePointer(engine.Direction(float32(app.Ticks())))
		if err := app.Tick(); err != nil {
			t.Fatal(err)
		}
	}
	tick()
	if n := allocs.PerRun(50, tick); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
