package main

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

const scriptTicks = 900

// script runs the next tick of a session that uses every action, request and cheat.
// It only taps, since a snapshot does not hold what was down before it.
func script(g *rig) {
	tick := g.Ticks()
	g.Feed(0, engine.Input{Pressed: engine.Actions(tick / 13 % 8), Commands: map[uint64][]any{
		20:  {PauseGame{}},
		25:  {ResumeGame{}},
		230: {ShiftControl{1}},
		260: {ShiftControl{-1}, ShiftControl{-1}},
		280: {ReleaseControl{}},
		300: {KillBounties{}},
		301: {PauseGame{}},
		305: {TakeControl{}},
		310: {ResumeGame{}},
		350: {KillCollectors{}},
		600: {PauseGame{}},
		605: {RestartGame{}},
		890: {PauseGame{}},
		899: {QuitGame{}},
	}[tick]})
	g.Step(1)
}

func TestEveryTickOfAScriptedSessionCanBeRolledBack(t *testing.T) {
	t.Parallel()
	plain := start(t, newApp(engine.Options{Seed: 1}))
	rolled := start(t, newApp(engine.Options{Seed: 1, SyncTest: true}))
	for range scriptTicks {
		script(plain)
		script(rolled)
	}
	equal(t, "the state", rolled.state.Current(), Terminated)
	equal(t, "the hash", rolled.Hash(), plain.Hash())
}

func TestASnapshotGoesOnTheSameInAFreshApp(t *testing.T) {
	t.Parallel()
	for _, tick := range []int{10, 301, 351, 606, 850} {
		original := start(t, newApp(engine.Options{Seed: 1}))
		for range tick {
			script(original)
		}
		var snapshot engine.Snapshot
		app := newApp(engine.Options{Seed: 2}, func(r *Rules) {
			r.Players = 3
			r.Collector.Speed = 10
		})
		if err := snapshot.Take(original.App); err != nil {
			t.Fatal(err)
		}
		if err := snapshot.Restore(app); err != nil {
			t.Fatal(err)
		}
		restored := start(t, app)
		for original.Ticks() < scriptTicks {
			script(original)
			script(restored)
			if got, want := restored.Hash(), original.Hash(); got != want {
				t.Fatalf("restored at tick %d, the hash at tick %d is %v, want %v", tick, original.Ticks(), got, want)
			}
		}
	}
}

func TestRestoringAtRandomTicksChangesNothing(t *testing.T) {
	t.Parallel()
	const ticks = 1800
	plain := start(t, newApp(engine.Options{Seed: 1}, watched))
	rewound := start(t, newApp(engine.Options{Seed: 1}, watched))
	plain.Step(ticks)
	var snapshot engine.Snapshot
	for random := rand.New(rand.NewPCG(1, 2)); rewound.Ticks() < ticks; {
		if err := snapshot.Take(rewound.App); err != nil {
			t.Fatal(err)
		}
		rewound.send(KillCollectors{}) // a future that must leave no trace
		rewound.Step(random.IntN(60))
		if err := snapshot.Restore(rewound.App); err != nil {
			t.Fatal(err)
		}
		rewound.Step(min(1+random.IntN(100), ticks-int(rewound.Ticks())))
	}
	equal(t, "the hash", rewound.Hash(), plain.Hash())
}

// BenchmarkTick times ticks of play, from five to fifteen seconds into a match.
func BenchmarkTick(b *testing.B) {
	for _, players := range []int{8, 16} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			g := start(b, newApp(engine.Options{Seed: 1}, watched, func(r *Rules) { r.Players = players }))
			g.Step(8 * second)
			var snapshot engine.Snapshot
			err := snapshot.Take(g.App)
			b.ReportAllocs()
			for b.Loop() {
				if err != nil {
					b.Fatal(err)
				}
				err = g.Tick()
				if err == nil && g.Ticks() == 18*second {
					b.StopTimer()
					equal(b, "the state", g.state.Current(), Running)
					err = snapshot.Restore(g.App)
					b.StartTimer()
				}
			}
		})
	}
}

// BenchmarkWorkers plays the same ten seconds with one worker and with two, in turns, and
// reports the ratio of their times. Below 1, two are faster.
func BenchmarkWorkers(b *testing.B) {
	const ticks = 10 * second
	for _, players := range []int{8, 64} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			var games [2]*rig
			for i := range games {
				games[i] = start(b, newApp(engine.Options{Seed: 1, Workers: i + 1}, watched, func(r *Rules) { r.Players = players }))
				games[i].Step(8 * second)
			}
			var snapshot engine.Snapshot
			err := snapshot.Take(games[0].App)
			var took [2]time.Duration
			for round := 0; b.Loop(); round++ {
				for turn := range games {
					i := (round + turn) % 2 // each goes first as often
					if err == nil {
						err = snapshot.Restore(games[i].App)
					}
					began := time.Now()
					for n := 0; n < ticks && err == nil; n++ {
						err = games[i].Tick()
					}
					took[i] += time.Since(began)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			equal(b, "the state", games[1].state.Current(), Running)
			equal(b, "the hash", games[1].Hash(), games[0].Hash())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(took[0])/float64(b.N*ticks), "one-ns/tick")
			b.ReportMetric(float64(took[1])/float64(b.N*ticks), "two-ns/tick")
			b.ReportMetric(float64(took[1])/float64(took[0]), "two/one")
		})
	}
}
