package input_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

const (
	forward engine.Action = iota
	fire
)

var (
	none     engine.Actions
	forwards = none.With(forward)
	firing   = none.With(fire)
)

// edges is what a seat got in a tick.
type edges struct{ held, pressed, released engine.Actions }

// rig is an app that records, for each tick, what seats 0 and 1 got.
type rig struct {
	*input.Devices
	t     *testing.T
	app   *engine.App
	state *input.State
	seats [2][]edges
	aims  []engine.Vec2 // of seat 0
	stick engine.Vec2   // its latest
}

func newRig(t *testing.T) *rig {
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	input.Install(app)
	input.Bind(app, 0, input.Map{forward: {input.KeyW, input.KeyArrowUp}, fire: {input.KeySpace, input.MouseLeft}})
	r := &rig{Devices: input.DevicesOf(app), t: t, app: app, state: engine.ReadResource[input.State](app.View())}
	app.Add(engine.Update, func(s *engine.System) func() {
		return func() {
			r.aims, r.stick = append(r.aims, s.Input(0).Pointer), s.Input(0).Stick
			for seat := range r.seats {
				in := s.Input(seat)
				r.seats[seat] = append(r.seats[seat], edges{in.Held, in.Pressed, in.Released})
			}
		}
	})
	return r
}

func (r *rig) tick() {
	r.t.Helper()
	if err := r.app.Tick(); err != nil {
		r.t.Fatal(err)
	}
}

// listen returns a function that gives the events of type T since its last call.
func listen[T any](r *rig) func() []T {
	reader := engine.NewReader[T](r.app.View())
	return func() []T { return slices.Collect(reader.All()) }
}

func expect[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %T %+v, want %+v", got, got, want)
	}
}

func (r *rig) expectState(key input.Key, held, pressed, released bool) {
	r.t.Helper()
	expect(r.t, []bool{r.state.Held(key), r.state.Pressed(key), r.state.Released(key)}, held, pressed, released)
}

func TestHoldingAKey(t *testing.T) {
	r := newRig(t)
	downs := listen[input.KeyDown](r)
	holds := listen[input.KeyPressed](r)
	ups := listen[input.KeyUp](r)

	r.Press(input.KeyW)
	r.expectState(input.KeyW, false, false, false)
	r.tick()
	r.expectState(input.KeyW, true, true, false)
	r.Press(input.KeyW) // as auto-repeat would
	r.tick()
	r.expectState(input.KeyW, true, false, false)
	r.Release(input.KeyW)
	r.tick()
	r.expectState(input.KeyW, false, false, true)
	r.Release(input.KeyW)
	r.tick()
	r.expectState(input.KeyW, false, false, false)

	expect(t, downs(), input.KeyDown{Key: input.KeyW})
	expect(t, holds(), input.KeyPressed{Key: input.KeyW}, input.KeyPressed{Key: input.KeyW})
	expect(t, ups(), input.KeyUp{Key: input.KeyW})
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{held: forwards}, edges{released: forwards}, edges{})
	expect(t, r.seats[1], make([]edges, 4)...)
}

func TestTapInAFrameWithoutTicksReachesOnlyTheNextTick(t *testing.T) {
	r := newRig(t)
	downs := listen[input.KeyDown](r)
	holds := listen[input.KeyPressed](r)
	ups := listen[input.KeyUp](r)

	r.Tap(input.KeySpace)
	if err := r.app.Frame(r.app.Period() / 4); err != nil {
		t.Fatal(err)
	}
	if err := r.app.Frame(3 * r.app.Period()); err != nil {
		t.Fatal(err)
	}
	expect(t, r.seats[0], edges{none, firing, firing}, edges{}, edges{})
	expect(t, []int{len(downs()), len(holds()), len(ups())}, 1, 1, 1)
}

func TestSecondTapWaitsForTheNextTickWithWhatFollowedIt(t *testing.T) {
	r := newRig(t)
	r.Tap(input.KeySpace)
	r.Tap(input.KeySpace)
	r.Press(input.KeyW)
	r.tick()
	r.expectState(input.KeySpace, false, true, true)
	r.tick()
	r.expectState(input.KeySpace, false, true, true)
	expect(t, r.seats[0], edges{none, firing, firing}, edges{forwards, firing | forwards, firing})
}

func TestEventsKeepTheOrderOfPresses(t *testing.T) {
	r := newRig(t)
	downs := listen[input.KeyDown](r)
	holds := listen[input.KeyPressed](r)
	r.Press(input.KeyD)
	r.Tap(input.KeyZ)
	r.Press(input.KeyA)
	r.tick()
	expect(t, downs(), []input.KeyDown{{Key: input.KeyD}, {Key: input.KeyZ}, {Key: input.KeyA}}...)
	expect(t, holds(), []input.KeyPressed{{Key: input.KeyD}, {Key: input.KeyZ}, {Key: input.KeyA}}...)

	r.Release(input.KeyD)
	r.Press(input.KeyD)
	r.tick()
	r.expectState(input.KeyD, true, true, true)
	expect(t, holds(), []input.KeyPressed{{Key: input.KeyA}, {Key: input.KeyD}}...)
}

func TestMouse(t *testing.T) {
	r := newRig(t)
	keys := listen[input.KeyDown](r)
	leftDowns := listen[input.LeftButtonDown](r)
	leftHolds := listen[input.LeftButtonPressed](r)
	leftUps := listen[input.LeftButtonUp](r)
	rightDowns := listen[input.RightButtonDown](r)
	rightHolds := listen[input.RightButtonPressed](r)
	rightUps := listen[input.RightButtonUp](r)
	a := engine.Vec2{X: 1, Y: 2}
	b := engine.Vec2{X: 3, Y: 4}
	c := engine.Vec2{X: 5, Y: 6}

	r.MovePointer(a)
	r.Press(input.MouseLeft)
	r.Press(input.MouseMiddle)
	r.MovePointer(b)
	r.tick()
	r.expectState(input.MouseMiddle, true, true, false)
	expect(t, []engine.Vec2{r.state.Pointer()}, b)
	r.Tap(input.MouseRight)
	r.MovePointer(c)
	r.tick()
	r.Release(input.MouseLeft)
	r.tick()

	expect(t, leftDowns(), input.LeftButtonDown{Position: a})
	expect(t, leftHolds(), input.LeftButtonPressed{Position: b}, input.LeftButtonPressed{Position: c})
	expect(t, leftUps(), input.LeftButtonUp{Position: c})
	expect(t, rightDowns(), input.RightButtonDown{Position: b})
	expect(t, rightHolds(), input.RightButtonPressed{Position: c})
	expect(t, rightUps(), input.RightButtonUp{Position: b})
	expect(t, keys())
	expect(t, r.seats[0], edges{firing, firing, none}, edges{held: firing}, edges{released: firing})
}

func TestReleaseAllLeavesNothingStuck(t *testing.T) {
	r := newRig(t)
	r.Press(input.KeyW)
	r.tick()
	r.Press(input.MouseLeft) // still queued
	r.ReleaseAll()
	r.tick()
	r.expectState(input.KeyW, false, false, true)
	r.expectState(input.MouseLeft, false, true, true)
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{none, firing, forwards | firing})
}

func TestActionIsHeldWhileAnyOfItsKeysIs(t *testing.T) {
	r := newRig(t)
	r.Press(input.KeyW)
	r.tick()
	r.Press(input.KeyArrowUp)
	r.Release(input.KeyW)
	r.tick()
	r.Release(input.KeyArrowUp)
	r.tick()
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{held: forwards}, edges{released: forwards})
}

func TestRebindingWhileAKeyIsHeld(t *testing.T) {
	r := newRig(t)
	r.Press(input.KeyW)
	r.tick()
	input.Bind(r.app, 0, nil)
	input.Bind(r.app, 1, input.Map{forward: {input.KeyW}, fire: {input.KeyW}})
	r.tick()
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{released: forwards})
	expect(t, r.seats[1], edges{}, edges{forwards | firing, forwards | firing, none})
}

func TestPointerReachesASeatOnlyWhileBound(t *testing.T) {
	r := newRig(t)
	r.MovePointer(engine.Vec2{X: 1, Y: 2})
	r.Press(input.KeyW)
	r.tick()
	zoom := float32(2)
	input.BindPointer(r.app, 0, func(p engine.Vec2) engine.Vec2 { return p.Mul(zoom) })
	r.tick()
	zoom = 3
	r.tick()
	input.BindPointer(r.app, 0, nil)
	r.tick()
	expect(t, r.aims, []engine.Vec2{{}, {X: 2, Y: 4}, {X: 3, Y: 6}, {}}...)
	expect(t, r.seats[0][1:], edges{held: forwards}, edges{held: forwards}, edges{held: forwards})
}

func TestIdleDevicesLeaveScriptedInputAlone(t *testing.T) {
	r := newRig(t)
	r.app.Feed(0, engine.Input{Held: firing})
	r.tick()
	r.tick()
	expect(t, r.seats[0], edges{firing, firing, none}, edges{held: firing})
}

func TestRandomTypingIsNeitherLostNorDoubled(t *testing.T) {
	keys := []input.Key{input.KeyA, input.KeyB, input.KeySpace}
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t)
		downs := listen[input.KeyDown](r)
		var typed, heard []input.KeyDown
		tick := func() {
			r.tick()
			heard = append(heard, downs()...)
		}
		down := map[input.Key]bool{}
		spaces := 0
		const steps = 200
		for range steps {
			key := keys[rng.IntN(len(keys))]
			down[key] = !down[key]
			if !down[key] {
				r.Release(key)
			} else {
				r.Press(key)
				typed = append(typed, input.KeyDown{Key: key})
				if key == input.KeySpace {
					spaces++
				}
			}
			for rng.IntN(5) == 0 {
				tick()
			}
		}
		r.ReleaseAll()
		for range steps {
			tick()
		}

		presses := 0
		releases := 0
		for _, e := range r.seats[0] {
			if e.pressed.Has(fire) {
				presses++
			}
			if e.released.Has(fire) {
				releases++
			}
		}
		expect(t, heard, typed...)
		expect(t, []int{presses, releases}, spaces, spaces)
	}
}

func TestDevicesDoNotTouchTheHash(t *testing.T) {
	hash := func(install bool) string {
		app := engine.New(engine.Options{Workers: 1})
		if install {
			input.Install(app)
			input.Bind(app, 0, input.Map{fire: {input.KeySpace}})
			input.DevicesOf(app).MovePointer(engine.Vec2{X: 9})
			input.DevicesOf(app).Press(input.KeyZ)
		}
		if err := app.Tick(); err != nil {
			t.Fatal(err)
		}
		h, err := app.Hash()
		if err != nil {
			t.Fatal(err)
		}
		return h.String()
	}
	expect(t, []string{hash(true)}, hash(false))
}

func TestTicksDoNotAllocate(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	input.Bind(app, 0, input.Map{fire: {input.KeySpace}})
	devices := input.DevicesOf(app)
	devices.Press(input.KeyW)
	allocations := allocs.PerRun(200, func() {
		devices.Tap(input.KeySpace)
		devices.Tap(input.MouseLeft)
		devices.Tap(input.GamepadA)
		devices.Scroll(engine.Vec2{Y: 1})
		devices.Type("a")
		if err := app.Frame(app.Period()); err != nil {
			t.Fatal(err)
		}
	})
	expect(t, []float64{allocations}, 0)
}

func TestMisuse(t *testing.T) {
	r := newRig(t)
	for want, misuse := range map[string]func(){
		"input: Press Key(0): there is no such key;":  func() { r.Press(0) },
		"input: Bind Key(130): there is no such key;": func() { input.Bind(r.app, 0, input.Map{fire: {130}}) },
		"input: Bind seat 64: there is no such seat;": func() { input.Bind(r.app, engine.MaxSeats, nil) },
		"input: SetAxis gamepad 16: there is no such": func() { r.SetAxis(input.MaxGamepads, input.LeftX, 1) },
		"input: SetButton W: it is not on a gamepad;": func() { r.SetButton(0, input.KeyW, true) },
		"input: Bind seat -1: there is no such seat;": func() { input.Bind(r.app, -1, nil) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, want) {
					t.Errorf("panic is %q, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
	r.Press(input.KeyW)
	r.tick()
	expect(t, r.seats[0], edges{forwards, forwards, none})
}
