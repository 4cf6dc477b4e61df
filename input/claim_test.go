package input_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func (r *rig) claim() *input.Claim { return engine.Resource[input.Claim](r.app.View()) }

// frame runs a frame of so many periods. Its Draw phase ends any claim.
func (r *rig) frame(periods int) {
	r.t.Helper()
	if err := r.app.Frame(time.Duration(periods) * r.app.Period()); err != nil {
		r.t.Fatal(err)
	}
}

func TestClaimedActionsWaitForAFreshPress(t *testing.T) {
	r := newRig(t)
	r.Press(input.KeyW)
	r.tick()
	r.claim().TakeActions()
	r.Press(input.KeySpace)
	r.frame(1)
	r.expectState(input.KeySpace, true, true, false)
	r.tick()
	r.Release(input.KeySpace)
	r.Press(input.KeySpace)
	r.tick()
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{released: forwards}, edges{}, edges{firing, firing, none})
}

func TestClaimedKeysAreHiddenFromAllButEvent(t *testing.T) {
	r := newRig(t)
	downs := listen[input.KeyDown](r)
	ups := listen[input.KeyUp](r)
	all := listen[input.Event](r)
	r.Press(input.KeyW)
	r.tick()
	all()
	r.claim().TakeKeys(input.KeyW, input.KeySpace)
	r.Press(input.KeySpace)
	r.frame(1)
	r.expectState(input.KeyW, false, false, true)
	r.expectState(input.KeySpace, false, false, false)
	r.Release(input.KeySpace)
	r.tick()
	r.expectState(input.KeySpace, false, false, false)
	expect(t, downs(), input.KeyDown{Key: input.KeyW})
	expect(t, ups(), input.KeyUp{Key: input.KeyW})
	expect(t, all(), input.Event{Kind: input.Down, Key: input.KeySpace, Claimed: true}, input.Event{Kind: input.Up, Key: input.KeySpace})
}

func TestClaimedAreaTakesOnlyWhatBeginsInIt(t *testing.T) {
	r := newRig(t)
	inside := engine.Vec2{X: 5, Y: 5}
	outside := engine.Vec2{X: 10, Y: 5}
	r.claim().TakeArea(engine.Vec2{}, engine.Vec2{X: 10, Y: 10})
	r.MovePointer(inside)
	r.Press(input.MouseLeft)
	r.Scroll(engine.Vec2{Y: 1})
	r.MovePointer(outside)
	r.tick()
	near(t, r.state.Wheel(), engine.Vec2{})
	r.Release(input.MouseLeft)
	r.Press(input.MouseLeft)
	r.tick()
	r.MovePointer(inside)
	r.Release(input.MouseLeft)
	r.tick()
	expect(t, r.seats[0], edges{}, edges{firing, firing, none}, edges{released: firing})
}

func TestKeysReleasedWhileTimeIsStoppedDoNotStick(t *testing.T) {
	r := newRig(t)
	r.Press(input.KeyW)
	r.frame(1)
	r.app.SetTimeScale(0)
	r.Release(input.KeyW)
	r.frame(1)
	r.app.SetTimeScale(1)
	r.frame(2)
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{released: forwards}, edges{})
}

func TestNothingSticksWhateverHappens(t *testing.T) {
	keys := []input.Key{input.KeyW, input.KeySpace, input.MouseLeft, input.GamepadA}
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t)
		key := func() input.Key { return keys[rng.IntN(len(keys))] }
		steps := []func(){
			func() { r.Press(key()) }, func() { r.Press(key()) }, func() { r.Release(key()) }, r.ReleaseAll,
			func() { r.SetAxis(rng.IntN(2), input.LeftY, rng.Float32()) },
			func() { r.Scroll(engine.Vec2{Y: 1}) },
			func() { r.Connect("Pad", "pad") }, func() { r.Disconnect(rng.IntN(2)) },
			func() { r.bindings().Assign(rng.IntN(2), rng.IntN(2)) },
			func() {
				r.bindings().Bind(rng.IntN(2), input.Map{fire: {key(), input.WheelUp}, forward: {key(), input.LeftStickUp}})
			},
			r.claim().TakeActions, r.claim().TakeAll, func() { r.claim().TakeKeys(key()) },
			func() { r.app.SetTimeScale(float64(rng.IntN(2))) },
			func() { r.frame(rng.IntN(3)) }, func() { r.frame(1) }, r.tick,
		}
		for range 200 {
			steps[rng.IntN(len(steps))]()
		}
		for _, key := range keys {
			r.Release(key)
		}
		r.SetAxis(0, input.LeftY, 0)
		r.SetAxis(1, input.LeftY, 0)
		for range 30 {
			r.tick()
		}
		near(t, r.stick, engine.Vec2{})
		for seat, ticks := range r.seats {
			var before engine.Actions
			for _, e := range ticks {
				if e.held&^before&^e.pressed != 0 || before&^e.held&^e.released != 0 {
					t.Fatalf("seed %d: seat %d went from %b to %+v without an edge", seed, seat, before, e)
				}
				before = e.held
			}
			expect(t, ticks[len(ticks)-1:], edges{})
		}
	}
}
