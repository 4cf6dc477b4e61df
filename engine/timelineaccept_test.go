package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// parcel is a command that its system changes, as a system may.
type parcel struct{ Weights []int }

// addLedger gives an app a state that depends on all input so far, and adds each run of a tick to *runs.
// Holding 13 fails the tick, and holding 14 quits.
func addLedger(runs *int) func(*engine.App) {
	return func(app *engine.App) {
		app.Add(engine.Update, func(s *engine.System) func() {
			sum := engine.Resource[int](s)
			parcels := engine.CommandsOf[parcel](s)
			spawner := archetype.NewSpawner1[engine.Position](s)
			return func() {
				*runs++
				held := s.Input(0).Held
				*sum = *sum*31 + int(held)
				for _, p := range parcels.All() {
					p.Weights[0]++
					*sum += p.Weights[0]
					spawner.Spawn(engine.Position{X: float32(held)})
				}
				switch held {
				case 13:
					s.Fail(errors.New("unlucky"))
				case 14:
					s.Quit()
				}
			}
		})
	}
}

func holding(held int) []engine.Input {
	in := []engine.Input{{Held: engine.Actions(held)}}
	if held%3 == 1 {
		in[0].Commands = []any{parcel{Weights: []int{held}}}
	}
	return in
}

// stateOf describes all that an observer could find out about a tick.
func stateOf(t *testing.T, app *engine.App) string {
	hash, err := app.Hash()
	must(t, err)
	return fmt.Sprint(app.Ticks(), hash, app.Done(), engine.LatestHeld(app))
}

// logTicks adds an observer that reads the state in every nth tick, and returns what it has seen. With an n of 1, it is
// an ordinary tick observer.
func logTicks(t *testing.T, app *engine.App, n uint64) *[]string {
	var seen []string
	due := func([]engine.Input) bool { return app.Ticks()%n == 0 }
	observer := func(inputs []engine.Input, step func([]engine.Input) error) error {
		look := func() string { return fmt.Sprint(app.Ticks(), app.Done()) }
		if due(inputs) {
			look = func() string { return stateOf(t, app) }
		}
		before := fmt.Sprint(inputs, look())
		err := step(inputs)
		seen = append(seen, before+" to "+look())
		return err
	}
	if n == 1 {
		app.AddTickObserver(observer)
	} else {
		app.AddInputObserver(observer, due)
	}
	return &seen
}

// The model is the list of each tick's latest input, which a local game then plays.
func TestAnyUseOfATimelineEqualsALocalGame(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		every := []uint64{1, 5, 1000}[seed%3]
		checkpointOdds := []int{1, 4, 1000, 1}[seed%4]
		depth := []int{6, 6, 6, 50}[seed%4]

		runs := 0
		r := newSharedRig(t, addLedger(&runs))
		seen := logTicks(t, r.app, every)
		var played []int
		var states []string // after each tick of played
		furthest := 0
		for range 40 {
			confirmed := int(r.Confirmed())
			between := confirmed + random.IntN(len(played)-confirmed+1)
			switch random.IntN(4) {
			case 0:
				must(t, r.RewindTo(uint64(between)))
				played = played[:between]
				states = states[:between]
			case 1:
				must(t, r.Accept(uint64(between)))
				equal(t, "the confirmed tick", r.Confirmed(), uint64(between))
			default:
				for range random.IntN(depth) {
					held := random.IntN(12)
					if r.Confirmed() == r.app.Ticks() && random.IntN(2) == 0 {
						must(t, r.Confirm(holding(held)))
					} else {
						must(t, r.Predict(holding(held)))
					}
					if random.IntN(checkpointOdds) == 0 {
						must(t, r.Checkpoint())
					}
					played = append(played, held)
					states = append(states, stateOf(t, r.app))
				}
			}
			furthest = max(furthest, len(played))
			if len(played) > 0 {
				equal(t, "the latest state", stateOf(t, r.app), states[len(played)-1])
			}
			if engine.SnapshotsOf(r.Timeline) > 32 {
				t.Fatalf("the timeline has %d snapshots", engine.SnapshotsOf(r.Timeline))
			}
		}
		equal(t, "the repeated ticks", r.Repeated(), runs-furthest)
		must(t, r.Close())

		local := newSharedRig(t, addLedger(new(int)))
		must(t, local.Close())
		want := logTicks(t, local.app, every)
		local.app.AddDriver(func(_ []engine.Input, step func([]engine.Input) error) error {
			return step(holding(played[local.app.Ticks()]))
		})
		for range r.Confirmed() {
			must(t, local.app.Tick())
		}
		equal(t, "what the observer saw", *seen, *want)
		equal(t, "the last state", stateOf(t, r.app), stateOf(t, local.app))
	}
}

// predictAll predicts a tick for each value of held, with a checkpoint after it.
func (r *sharedRig) predictAll(held ...int) {
	for _, actions := range held {
		must(r.t, r.Predict(holding(actions)))
		must(r.t, r.Checkpoint())
	}
}

func TestNoTickIsRepeatedThatHasACheckpoint(t *testing.T) {
	runs := 0
	r := newSharedRig(t, addLedger(&runs))
	seen := logTicks(t, r.app, 1)
	r.predictAll(1, 2, 3, 4, 5, 6)
	must(t, r.Accept(2))
	must(t, r.RewindTo(4))
	must(t, r.Accept(4))
	equal(t, "the runs, the tick and the observed ticks", []int{runs, int(r.app.Ticks()), len(*seen)}, []int{6, 4, 4})
}

func TestATimelineReusesItsSnapshots(t *testing.T) {
	r := newSharedRig(t)
	pass := func(inputs []engine.Input, step func([]engine.Input) error) error { return step(inputs) }
	r.app.AddTickObserver(pass)
	r.predictAll(0, 0, 0)
	in := holding(2)
	round := func() {
		must(t, r.Predict(in))
		must(t, r.Checkpoint())
		must(t, r.Accept(r.Confirmed()+1))
	}
	for range 10 {
		round()
	}
	equal(t, "allocations", allocs.PerRun(20, round), 0)
	equal(t, "snapshots", engine.SnapshotsOf(r.Timeline), 5)
}

func TestARewindStaysShortWithoutCheckpoints(t *testing.T) {
	r := newSharedRig(t)
	for range 500 {
		must(t, r.Predict(nil))
		must(t, r.Accept(r.app.Ticks()-1))
	}
	must(t, r.Rewind())
	if r.Repeated() > 64 {
		t.Errorf("the rewind repeated %d ticks", r.Repeated())
	}
}

func TestAPartialRewindRepeatsNoEvent(t *testing.T) {
	r := newSharedRig(t)
	r.guess(6, map[int][]bang{2: {{Seat: 2}}, 4: {{Seat: 4}}, 6: {{Seat: 6}}})
	for _, from := range []int{5, 3} { // tick 4 is kept by the first rewind, and taken back by the second
		r.work = func() {
			must(t, r.RewindTo(uint64(from)))
			for tick := from + 1; tick <= 6; tick++ {
				must(t, r.Predict(banging(map[int][]bang{4: {{Seat: 4}}, 6: {{Seat: 6}, {Seat: 7}}}[tick]...)))
			}
		}
		must(t, r.app.Tick())
	}
	logTicks(t, r.app, 1)
	r.work = func() { must(t, r.Accept(6)) }
	must(t, r.app.Tick())
	equal(t, "heard", r.heard(), []bang{{Seat: 2}, {Seat: 4}, {Seat: 6}, {Seat: 7}})
}

func TestATapHearsAnAcceptedTickInsideItsObserver(t *testing.T) {
	r := newSharedRig(t)
	observing := false
	var confirmed []string
	r.app.AddEventTap(func(_ string, events reflect.Value) {
		if observing {
			confirmed = append(confirmed, fmt.Sprint(r.app.Ticks(), events))
		}
	})
	r.app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		observing = true
		defer func() { observing = false }()
		return step(inputs)
	})
	r.guess(3, map[int][]bang{2: {{Seat: 2}}, 3: {{Seat: 3}}})
	r.work = func() { must(t, r.Accept(2)) }
	must(t, r.app.Tick())
	equal(t, "tapped", confirmed, []string{"2 [{2 0}]"})
	equal(t, "heard", r.heard(), []bang{{Seat: 2}, {Seat: 3}})
}

// A game can use Witness to act only on confirmed ticks, as for an achievement.
func TestAWitnessHasTheSystemsRunInItsStep(t *testing.T) {
	type note struct {
		Held engine.Actions `colonnade:"transient"`
	}
	witnessing := false
	var awarded, noted []engine.Actions
	r := newSharedRig(t, func(app *engine.App) {
		app.Add(engine.Update, func(s *engine.System) func() {
			latest := engine.Resource[note](s)
			return func() {
				latest.Held = s.Input(0).Held
				if witnessing {
					awarded = append(awarded, latest.Held)
				}
			}
		})
	})
	r.app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
		witnessing = true
		err := step(inputs)
		witnessing = false
		noted = append(noted, engine.ReadResource[note](r.app.Sim()).Held)
		return err
	})
	r.predictAll(2, 3, 5, 6)
	must(t, r.Accept(1))
	must(t, r.Accept(3))
	equal(t, "what the system did in confirmed ticks", awarded, []engine.Actions{2, 3, 5})
	equal(t, "the transient field", noted, awarded)
}

func TestAGuessThatCannotBeCopiedDoesNotStopEarlierTicks(t *testing.T) {
	type pocket struct{ Item any }
	r := newSharedRig(t, func(app *engine.App) {
		app.Add(engine.Update, func(s *engine.System) func() {
			p := engine.Resource[pocket](s)
			return func() {
				if s.Input(0).Held == 9 {
					p.Item = make(chan int)
				}
			}
		})
	})
	seen := logTicks(t, r.app, 1)
	r.predictAll(2, 3)
	must(t, r.Predict(holding(9)))
	mentions(t, r.Checkpoint(), "chan")
	must(t, r.Accept(2))
	equal(t, "the latest tick and the observed ticks", []int{int(r.app.Ticks()), len(*seen)}, []int{3, 2})
	must(t, r.Close())
}

func TestAnObserverLearnsOfAQuitInItsTick(t *testing.T) {
	r := newSharedRig(t, addLedger(new(int)))
	var done []bool
	r.app.AddInputObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		err := step(inputs)
		done = append(done, r.app.Done())
		return err
	}, func([]engine.Input) bool { return false })
	r.predictAll(1, 2, 14)
	must(t, r.Accept(3))
	equal(t, "done", done, []bool{false, false, true})
}

func TestAFaultyObserverLeavesTheTimelineWhole(t *testing.T) {
	type step = func([]engine.Input) error
	broke := errors.New("it broke")
	var r *sharedRig
	for _, c := range []struct {
		observer  func(step) error
		want      string
		confirmed uint64
	}{
		{func(step) error { return broke }, "it broke", 1},
		{func(s step) error { return errors.Join(s(nil), broke) }, "it broke", 2},
		{func(step) error { panic(broke) }, "it broke", 1},
		{func(step) error { return nil }, "did not call its step in tick 2", 1},
		{func(s step) error { return errors.Join(s(nil), s(nil)) }, "twice in tick 2", 2},
		{func(step) error { return r.Rewind() }, "a tick observer is running", 1},
		{func(step) error { return r.Close() }, "a tick observer is running", 1},
	} {
		for _, readsState := range []bool{false, true} {
			r = newSharedRig(t, addLedger(new(int)))
			var states []string
			for held := range 4 {
				must(t, r.Predict(holding(held)))
				states = append(states, stateOf(t, r.app))
			}
			must(t, r.Accept(1))
			r.app.AddInputObserver(func(_ []engine.Input, s step) error { return c.observer(s) }, func([]engine.Input) bool { return readsState })

			mentions(t, panicOf(func() { panic(r.Accept(3)) }), c.want)
			equal(t, "the latest state", stateOf(t, r.app), states[3])
			must(t, r.Close())
			equal(t, "the confirmed state", stateOf(t, r.app), states[c.confirmed-1])
		}
	}
}

func TestOnlySoundPredictionsCanBeAccepted(t *testing.T) {
	r := newSharedRig(t, addLedger(new(int)))
	r.predictAll(1, 2)
	mentions(t, r.Predict(holding(13)), "unlucky")
	mentions(t, panicOf(func() { _ = r.Accept(3) }), "Accept tick 3", "tick 3 failed")
	mentions(t, panicOf(func() { _ = r.Accept(4) }), "Accept tick 4", "the latest predicted tick is 3")
	must(t, r.Accept(1))
	for _, tick := range []uint64{0, 4} {
		mentions(t, panicOf(func() { _ = r.RewindTo(tick) }), "use 1, the confirmed tick, to 3")
	}
	must(t, r.RewindTo(2))
	r.predictAll(3)
	must(t, r.Accept(3))
	mentions(t, panicOf(func() { r.app.AddInputObserver(nil, nil) }), "nil readsState")
}
