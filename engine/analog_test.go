package engine_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var aimingUp = engine.Analog{Aim: engine.Vec2{Y: 1}, LeftTrigger: 0.2, RightTrigger: 1}

// gunner adds up seat 1's aim in the ticks in which it holds action 0.
func gunner(s *engine.System) func() {
	analog := engine.AnalogOf(s)
	shots := engine.Resource[engine.Vec2](s)
	return func() {
		if s.Input(1).Held.Has(0) {
			*shots = shots.Add(analog.Aim(1))
		}
	}
}

func TestAnalogLastsUntilTheNextFeed(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	var got engine.Analog
	app.Add(engine.Update, func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		return func() {
			got = engine.Analog{Aim: analog.Aim(1), LeftTrigger: analog.LeftTrigger(1), RightTrigger: analog.RightTrigger(1)}
			equal(t, "what System.Input gives", s.Input(1), engine.Input{})
			equal(t, "the aim of a seat that was never fed", analog.Aim(9), engine.Vec2{})
			mentions(t, panicOf(func() { analog.Aim(engine.MaxSeats) }), "Aim seat 64")
			mentions(t, panicOf(func() { engine.AnalogOf(s) }), "set-up function")
		}
	})
	app.Feed(1, engine.Input{}.WithAnalog(aimingUp))
	for range 2 {
		must(t, app.Tick())
		equal(t, "the values", got, aimingUp)
	}
	app.Feed(1, engine.Input{})
	must(t, app.Tick())
	equal(t, "the values at rest", got, engine.Analog{})
}

func TestAnalogIsEncodedWithAndWithoutCommands(t *testing.T) {
	for _, inputs := range [][]engine.Input{{{}, {}}, busyInput()} {
		without := len(encodedInput(t, inputs...))
		inputs[1] = inputs[1].WithAnalog(aimingUp)
		data := encodedInput(t, inputs...)
		equal(t, "the extra bytes", len(data)-without, 1+4*len(inputs))
		got, err := orderedApp().DecodeInputs(data)
		must(t, err)
		equal(t, "the input", got, inputs)
		_, err = orderedApp().DecodeInputs(data[:len(data)-1])
		mentions(t, err, "decode input")
	}
}

func deepHash[T any](t *testing.T, value *T) uint64 {
	plan, err := deep.For(reflect.TypeFor[T]())
	must(t, err)
	var h deep.Hasher
	must(t, h.Values(plan, unsafe.Pointer(value), 1))
	return h.Sum()
}

func TestAnInputInAGamesStateKeepsItsHash(t *testing.T) {
	type releasedInput struct {
		Held, Pressed, Released engine.Actions
		Pointer, Stick          engine.Vec2
		Commands                []any
	}
	old := [2]releasedInput{{Held: 3, Commands: []any{1}}, {Stick: engine.Vec2{X: 1}}}
	now := [2]engine.Input{{Held: 3, Commands: []any{1}}, {Stick: engine.Vec2{X: 1}}}
	equal(t, "the hash", deepHash(t, &now), deepHash(t, &old))
}

func TestOnlyWhatATickHasNotReadCanBeAmended(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, gunner)
	var presented engine.AnalogInput
	app.Add(engine.Draw, func(s *engine.System) func() {
		presented = engine.AnalogOf(s)
		return func() {}
	})
	var observed []engine.Analog
	app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		observed = append(observed, engine.CarriedAnalog(inputs[1]))
		return step(inputs)
	})
	timeline, err := engine.NewTimeline(app, func([]engine.Input) error { return nil })
	must(t, err)
	for _, held := range []engine.Actions{0, 1, 0} {
		must(t, timeline.Predict([]engine.Input{{}, {Held: held}}))
		must(t, timeline.Checkpoint())
		presented.Aim(1)
	}

	triggers := engine.Analog{RightTrigger: 1}
	equal(t, "an aim that was not read", timeline.Amend(1, 1, aimingUp), true)
	equal(t, "an aim that was read", timeline.Amend(2, 1, aimingUp), false)
	equal(t, "another seat's aim", timeline.Amend(2, 0, aimingUp), true)
	equal(t, "a trigger beside an aim that was read", timeline.Amend(2, 1, triggers), true)
	equal(t, "an aim that only the presentation read", timeline.Amend(3, 1, aimingUp), true)
	equal(t, "the presented aim", presented.Aim(1), aimingUp.Aim)
	mentions(t, panicOf(func() { timeline.Amend(4, 1, aimingUp) }), "Amend tick 4")
	mentions(t, panicOf(func() { timeline.Amend(3, 2, aimingUp) }), "Amend seat 2")

	must(t, timeline.Accept(3))
	equal(t, "what the observer saw", observed, []engine.Analog{aimingUp, triggers, aimingUp})
	equal(t, "the presented aim after the restores", presented.Aim(1), aimingUp.Aim)
	mentions(t, panicOf(func() { timeline.Amend(3, 1, aimingUp) }), "Amend tick 3")
}

func TestReadingAnalogDoesNotAllocate(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	app.Add(engine.Update, gunner)
	equal(t, "the allocations", allocs.PerRun(20, func() {
		app.Feed(1, engine.Input{Held: 1}.WithAnalog(aimingUp))
		must(t, app.Tick())
	}), 0)
}

// A game may keep the accessor in one variable, which the set-up of a Draw system is the last to assign.
func TestATicksReadCountsWhicheverSystemMadeTheAccessor(t *testing.T) {
	app := engine.New(engine.Options{})
	var analog engine.AnalogInput
	app.Add(engine.Update, func(s *engine.System) func() {
		shots := engine.Resource[engine.Vec2](s)
		return func() { *shots = shots.Add(analog.Aim(0)) }
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		analog = engine.AnalogOf(s)
		return func() {}
	})
	timeline, err := engine.NewTimeline(app, func([]engine.Input) error { return nil })
	must(t, err)
	must(t, timeline.Predict([]engine.Input{{}}))
	equal(t, "an aim that was read", timeline.Amend(1, 0, aimingUp), false)
}

func TestARunningTickCannotBeAmended(t *testing.T) {
	app := engine.New(engine.Options{})
	var timeline *engine.Timeline
	app.Add(engine.Update, func(*engine.System) func() {
		return func() { timeline.Amend(1, 0, aimingUp) }
	})
	timeline, err := engine.NewTimeline(app, func([]engine.Input) error { return nil })
	must(t, err)
	mentions(t, timeline.Predict([]engine.Input{{}}), "Amend tick 1")
}
