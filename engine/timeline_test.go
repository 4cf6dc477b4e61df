package engine_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

type bang struct {
	Seat int
	At   float32
}

// sharedRig is an app that turns bang commands into events, and whose ticks do what the test says.
type sharedRig struct {
	*engine.Timeline
	t        *testing.T
	app      *engine.App
	heard    func() []bang
	gathered []engine.Input
	work     func()
}

func newSharedRig(t *testing.T, build ...func(*engine.App)) *sharedRig {
	r := &sharedRig{t: t, app: engine.New(engine.Options{})}
	r.app.Add(engine.Update, func(s *engine.System) func() {
		commands := engine.CommandsOf[bang](s)
		events := engine.NewWriter[bang](s)
		return func() {
			for _, b := range commands.All() {
				events.Send(b)
			}
		}
	})
	r.heard = enginetest.Record[bang](r.app.Sim())
	for _, add := range build {
		add(r.app)
	}
	var err error
	r.Timeline, err = engine.NewTimeline(r.app, func(gathered []engine.Input) error {
		r.gathered = gathered
		r.work()
		return nil
	})
	must(t, err)
	return r
}

func banging(bangs ...bang) []engine.Input {
	in := make([]engine.Input, 1)
	for _, b := range bangs {
		in[0].Commands = append(in[0].Commands, b)
	}
	return in
}

// guess rewinds, and predicts some ticks in one of the app's.
func (r *sharedRig) guess(ticks int, bangs map[int][]bang) {
	r.work = func() {
		must(r.t, r.Rewind())
		for tick := 1; tick <= ticks; tick++ {
			must(r.t, r.Predict(banging(bangs[tick]...)))
		}
	}
	must(r.t, r.app.Tick())
}

func TestARollbackRepeatsNoEventAndLosesNoNewOne(t *testing.T) {
	mine := bang{0, 1}
	moved := bang{0, 1.5}
	theirs := bang{1, 7}
	for name, c := range map[string]struct {
		corrected map[int][]bang
		news      []bang
	}{
		"the same":             {map[int][]bang{3: {mine}}, nil},
		"never":                {nil, nil},
		"elsewhere":            {map[int][]bang{3: {moved}}, nil},
		"elsewhere, and later": {map[int][]bang{7: {moved}}, nil},
		"much later":           {map[int][]bang{19: {mine}}, []bang{mine}},
		"twice":                {map[int][]bang{3: {mine, mine}}, []bang{mine}},
		"with another":         {map[int][]bang{3: {theirs, mine}}, []bang{theirs}},
		"moved, after another": {map[int][]bang{2: {theirs}, 3: {moved}}, []bang{theirs}},
	} {
		r := newSharedRig(t)
		r.guess(4, map[int][]bang{3: {mine}})
		r.guess(5, c.corrected)
		r.guess(20, c.corrected)
		r.guess(20, c.corrected)
		equal(t, name, r.heard(), append([]bang{mine}, c.news...))
	}
}

func TestATickThatIsTakenBackAtOnceIsNotHeard(t *testing.T) {
	r := newSharedRig(t)
	r.work = func() {
		must(t, r.Confirm(banging(bang{Seat: 1})))
		must(t, r.Predict(banging(bang{Seat: 2})))
		must(t, r.Rewind())
	}
	must(t, r.app.Tick())
	equal(t, "heard", r.heard(), []bang{{Seat: 1}})
}

func TestTickObserversSeeOnlyConfirmedTicks(t *testing.T) {
	r := newSharedRig(t)
	var seen []uint64
	r.app.Witness(func(in []engine.Input, step func([]engine.Input) error) error {
		seen = append(seen, r.app.Ticks()+1)
		return step(in)
	})
	r.guess(5, nil)
	mentions(t, panicOf(func() { _ = r.Confirm(nil) }), "only predicted", "Rewind")
	must(t, r.Rewind())
	must(t, r.Confirm(nil))
	must(t, r.Confirm(nil))
	r.guess(5, nil)
	equal(t, "the tick", r.app.Ticks(), 7)
	must(t, r.Close())
	equal(t, "the tick at the end", r.app.Ticks(), 2)
	equal(t, "witnessed", seen, []uint64{1, 2})
}

func TestARollbackDisturbsNeitherInputNorInterpolation(t *testing.T) {
	var drawn float32
	var mover archetype.Entity
	r := newSharedRig(t, func(app *engine.App) {
		mover = app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 60})
		app.Add(engine.Draw, func(s *engine.System) func() {
			motion := engine.NewInterpolator(s)
			return func() {
				at, _ := motion.Value(mover)
				drawn = at.Position.X
			}
		})
	})
	restores := enginetest.Record[engine.Restored](r.app.View())
	r.app.Feed(0, engine.Input{Held: 1})
	r.guess(3, nil)
	r.work = func() {
		must(t, r.Rewind())
		for range 4 {
			must(t, r.Predict(nil))
		}
	}
	r.app.Feed(0, engine.Input{Held: 3})
	must(t, r.Rewind())
	must(t, r.app.Frame(r.app.Period()*3/2))
	equal(t, "gathered", r.gathered, []engine.Input{{Held: 3, Pressed: 2}})
	equal(t, "restores", len(restores()), 0)
	if drawn < 3.49 || drawn > 3.51 {
		t.Errorf("drawn at %v, want halfway through tick 4", drawn)
	}
}

func TestASharedAppKeepsToItsTimeline(t *testing.T) {
	r := newSharedRig(t)
	var saved engine.Snapshot
	must(t, saved.Take(r.app))
	mentions(t, saved.Restore(r.app), "shared over the network")
	r.work = func() { must(t, r.Confirm(nil)) }
	r.app.SetTimeScale(0)
	r.app.SingleStep()
	r.SetDrift(0.5)
	must(t, r.app.Frame(r.app.Period()*9/2))
	equal(t, "ticks in four and a half periods", r.app.Ticks(), 6)

	must(t, r.Restore(&saved))
	equal(t, "the confirmed tick", r.Confirmed(), 0)
	must(t, r.Close())
	equal(t, "shared", r.app.Shared(), false)
	must(t, saved.Restore(r.app))
}

func TestAGamesOwnDriverStaysAroundItsTimeline(t *testing.T) {
	var after []uint64
	r := newSharedRig(t, func(app *engine.App) {
		app.AddDriver(func(in []engine.Input, step func([]engine.Input) error) error {
			err := step(in)
			after = append(after, app.Ticks())
			return err
		})
	})
	r.guess(3, nil)
	r.guess(4, nil)
	must(t, r.Close())
	must(t, r.app.Tick())
	equal(t, "the ticks after each step", after, []uint64{3, 4, 1})
}

func TestSeatChangesAreEncodedInAnyGame(t *testing.T) {
	app := engine.New(engine.Options{})
	in := []engine.Input{{Commands: []any{engine.Seated{}, engine.Unseated{}}}}
	data, err := app.EncodeInputs(nil, in)
	must(t, err)
	out, err := app.DecodeInputs(data)
	must(t, err)
	equal(t, "decoded", out, in)
}

func TestOnlyItsOpenTimelineMovesASharedApp(t *testing.T) {
	r := newSharedRig(t)
	mentions(t, r.app.Resimulate(nil), "resimulate", "shared")
	mentions(t, r.app.DryRun(func() {}), "dry run", "shared")
	mentions(t, panicOf(r.app.MarkEdited), "MarkEdited", "shared")
	mentions(t, panicOf(func() { _, _ = engine.NewTimeline(r.app, r.Confirm) }), "shared already")

	must(t, r.Close())
	must(t, r.Close())
	for _, err := range []error{r.Confirm(nil), r.Predict(nil), r.Rewind(), r.Restore(new(engine.Snapshot))} {
		mentions(t, err, "the timeline is closed")
	}
	mentions(t, panicOf(func() { r.SetDrift(0) }), "the timeline is closed")
	equal(t, "the ticks", r.app.Ticks(), 0)
}
