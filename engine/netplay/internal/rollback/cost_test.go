package rollback

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// countRuns makes the peers that are made next count how often they run each tick. The counts are in the order of w.peers.
func (w *world) countRuns() *[]map[uint64]int {
	var all []map[uint64]int
	w.extra = func(s *engine.System) func() {
		runs := map[uint64]int{}
		all = append(all, runs)
		return func() { runs[s.Ticks()]++ }
	}
	return &all
}

// dearSnapshots gives the peers a clock by which a snapshot costs as much as a tick, and both are slow.
func (w *world) dearSnapshots() {
	var now time.Duration
	w.config.Clock = func() time.Duration {
		now += time.Millisecond
		return now
	}
}

// checkReplay plays a recording through, which checks its hashes, and compares the end with the host's state.
func (w *world) checkReplay(file []byte) {
	w.t.Helper()
	recording, err := replay.Open(bytes.NewReader(file), int64(len(file)))
	must(w.t, err)
	app := engine.New(engine.Options{})
	app.Add(engine.Update, fold)
	if w.extra != nil {
		app.Add(engine.PostUpdate, w.extra, engine.Named("extra"))
	}
	player, err := recording.Play(app)
	must(w.t, err)
	for !player.Done() {
		must(w.t, app.Tick())
	}
	equal(w.t, "the replay's hash", hashOf(w.t, app), hashOf(w.t, w.host.app))
}

func hashOf(t testing.TB, app *engine.App) engine.Hash {
	t.Helper()
	hash, err := app.Hash()
	must(t, err)
	return hash
}

// Only the first tick is guessed wrong, in which the players take their seats.
func TestRightGuessesAreNotRunAgain(t *testing.T) {
	const ticks = 300
	for _, sky := range []weather{
		calm,
		{roundTrip: 80 * time.Millisecond, jitter: 40 * time.Millisecond},
		foul,
		{roundTrip: 300 * time.Millisecond, jitter: 60 * time.Millisecond, loss: 0.2},
	} {
		for _, kind := range []string{"observed", "recorded", "recorded with dear snapshots"} {
			t.Run(fmt.Sprint(sky, kind), func(t *testing.T) {
				w := newWorld(t, 1, sky)
				w.config.LastTick = ticks
				w.config.Delay = 0
				w.config.Source = fickle(0)
				w.unobserved = kind != "observed"
				if kind == "recorded with dear snapshots" {
					w.dearSnapshots()
				}
				runs := w.countRuns()
				w.match(3)
				files := make([]bytes.Buffer, len(w.peers))
				var recorders []*replay.Recorder
				for i, p := range w.peers {
					recorder, err := replay.Record(p.app, &files[i], replay.Header{}, replay.Options{})
					must(t, err)
					recorders = append(recorders, recorder)
				}
				w.agree(w.peers...)

				for i, p := range w.peers {
					total := 0
					for _, n := range (*runs)[i] {
						total += n
					}
					equal(t, "the repeats that are reported", p.Repeated, total-ticks)
					if ratio := float64(total) / ticks; ratio > 1.15 {
						t.Errorf("peer %d ran each tick %.2f times", i, ratio)
					}
					must(t, recorders[i].Close())
				}
				w.checkReplay(files[1].Bytes())
			})
		}
	}
}

func TestARollbackBeginsAtTheFirstWrongTick(t *testing.T) {
	for wrong := uint64(100); wrong < 104; wrong++ {
		w := newWorld(t, wrong, foul)
		w.config.LastTick = 130
		w.config.Source = func(seat int, tick uint64) engine.Input {
			if seat == 1 && tick >= wrong {
				return engine.Input{Held: 1}
			}
			return engine.Input{}
		}
		runs := w.countRuns()
		w.match(3)
		w.agree(w.peers...)
		for seat, counts := range *runs {
			for tick := uint64(60); tick < wrong; tick++ {
				equal(t, fmt.Sprint("the runs of tick ", tick), counts[tick], 1)
			}
			equal(t, "the runs of the wrong tick", counts[wrong], map[bool]int{true: 1, false: 2}[seat == 1])
		}
	}
}

func TestObserversSeeTheConfirmedStateAtAnySpacing(t *testing.T) {
	var want history
	for _, c := range []struct {
		sky    weather
		window int
		dear   bool
	}{
		{calm, 16, false},
		{foul, 16, false},
		{foul, 16, true},
		{weather{roundTrip: time.Second}, 120, false}, // more guesses than the timeline has checkpoints
	} {
		w := newWorld(t, 1, c.sky)
		w.config.LastTick = 150
		w.config.Window = c.window
		w.config.Source = fickle(3)
		if c.dear {
			w.dearSnapshots()
		}
		host := recordHistory(t, w.open(1, true).app)
		guest := recordHistory(t, w.join(false).app)
		w.agree(w.peers...)
		if want == nil {
			want = host
		}
		equal(t, "the host's history", host, want)
		equal(t, "the guest's history", guest, want)
	}
}

func TestPeersAgreeWhenTheSpacingKeepsChanging(t *testing.T) {
	for seed := range uint64(3) {
		w := newWorld(t, seed, foul)
		w.config.LastTick = 200
		w.config.Source = fickle(5)
		var now time.Duration
		w.config.Clock = func() time.Duration {
			now += time.Microsecond << w.random.IntN(14)
			return now
		}
		w.match(3)
		w.pass(time.Second)
		w.join(true)
		w.agree(w.peers...)
	}
}

func TestCheckpointsAreSpacedByTheirCost(t *testing.T) {
	const µs = time.Microsecond
	for _, c := range []struct {
		tick, snapshot, nextSnapshot time.Duration
		want                         uint64
	}{
		{0, 0, 0, 1},
		{1 * µs, 80 * µs, 80 * µs, 1},
		{1 * µs, 10 * µs, time.Second, 1},
		{4000 * µs, 1000 * µs, 1000 * µs, 1},
		{1500 * µs, 1000 * µs, 1000 * µs, 4},
		{1 * µs, time.Second, time.Second, maxSpacing},
	} {
		s := spacing{tickCost: c.tick}
		s.addSnapshot(c.snapshot)
		s.addSnapshot(c.nextSnapshot)
		equal(t, fmt.Sprint("the spacing of ", c), s.ticks(time.Second/60), c.want)
	}
}
