package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// Three each of components, resources and events, so that some systems conflict and some do not.
type (
	Red   uint64
	Green uint64
	Blue  uint64

	Note struct {
		From   archetype.Entity
		Number uint64
	}
	Mood int
	Tag  struct{}
)

// An act is part of a random system. It folds all that it sees into the system's digest, and
// makes all that it does depend on that digest, so any difference in order spreads to the hash.
type act func(s *engine.System, digest *uint64, random *rand.Rand) func()

func fold(digest *uint64, n uint64) { *digest = *digest*1099511628211 + n + 1 }

func actsOn[T ~uint64]() []act {
	return []act{
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			q := archetype.NewQuery1[T](s, archetype.Read[T]())
			return func() {
				for row := range q.Rows() {
					fold(digest, uint64(*row.Get())+uint64(row.Entity().Index()))
				}
			}
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			q := archetype.NewQuery1[T](s)
			return func() {
				q.Parallel(func(chunk archetype.Chunk1[T]) {
					for i, values := 0, chunk.Columns(); i < len(values); i++ {
						values[i] = values[i]*3 + T(*digest)
					}
				})
			}
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			q := archetype.NewQuery1[T](s, archetype.Read[T](), archetype.Changed[T]())
			removals := archetype.NewRemovals[T](s)
			return func() {
				for value := range q.All() {
					fold(digest, uint64(*value))
				}
				for e := range removals.All() {
					fold(digest, uint64(e.Index()))
				}
			}
		},
		func(s *engine.System, digest *uint64, random *rand.Rand) func() {
			spawner := archetype.NewSpawner2[T, engine.Position](s)
			notes := engine.NewWriter[Note](s)
			return func() {
				for range random.IntN(4) {
					notes.Send(Note{spawner.Spawn(T(*digest), engine.Position{X: 1}), *digest})
				}
			}
		},
		func(s *engine.System, digest *uint64, random *rand.Rand) func() {
			values := archetype.Of[T](s)
			notes := engine.NewReader[Note](s)
			return func() {
				for note := range notes.All() { // about entities whose spawns may still be queued
					changes := [...]func() bool{
						func() bool { return values.Set(note.From, T(*digest+note.Number)) },
						func() bool { return values.Remove(note.From) },
						func() bool { return values.Disable(note.From) },
						func() bool { return s.Despawn(note.From) },
					}
					if changes[random.IntN(len(changes))]() {
						fold(digest, note.Number)
					}
				}
			}
		},
		func(s *engine.System, digest *uint64, random *rand.Rand) func() {
			q := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position](), archetype.With[T]())
			spawner := archetype.NewSpawner(s)
			return func() {
				for chunk := range q.Chunks() {
					switch e := chunk.Entities()[random.IntN(chunk.Len())]; random.IntN(3) {
					case 0:
						s.Despawn(e)
					case 1:
						spawner.Spawn(engine.ChildOf{Parent: e}, engine.Position{Y: 1}, T(*digest))
					}
				}
			}
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			q := archetype.NewQuery1[Tag](s, archetype.Read[Tag](), archetype.Changed[T]())
			bundle := archetype.NewBundle2[T, engine.Scale](s)
			return func() {
				fold(digest, uint64(q.Count()))
				if *digest%3 == 0 {
					for row := range q.Rows() {
						bundle.Set(row.Entity(), T(*digest), engine.Scale{X: 1, Y: 1})
					}
				}
			}
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			resource := engine.Resource[T](s)
			return func() { fold(digest, uint64(*resource)); *resource = T(*digest) }
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			resource := engine.ReadResource[T](s)
			return func() { fold(digest, uint64(*resource)) }
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			events := engine.NewWriter[T](s)
			return func() { events.Send(T(*digest)) }
		},
		func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
			events := engine.NewReader[T](s)
			return func() {
				for event := range events.All() {
					fold(digest, uint64(event))
				}
			}
		},
	}
}

var otherActs = []act{
	func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
		tagged := archetype.NewQuery1[Tag](s, archetype.Read[Tag]())
		cloner := archetype.NewCloner(s)
		return func() {
			for row := range tagged.Rows() {
				fold(digest, uint64(cloner.Clone(row.Entity()).Index()))
				break
			}
		}
	},
	func(s *engine.System, digest *uint64, random *rand.Rand) func() {
		odd := engine.SwitchOf(s, engine.Set("odd"))
		mood := engine.StateOf[Mood](s)
		pause := engine.PauseOf(s)
		return func() {
			fold(digest, uint64(mood.Current()))
			if odd.On() {
				fold(digest, 1)
			}
			odd.Turn(random.IntN(3) > 0)
			pause.Turn(random.IntN(9) == 0)
			if random.IntN(4) == 0 {
				mood.Go(Mood(*digest % 2))
			}
		}
	},
	func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
		transforms := engine.TransformsOf(s)
		children := archetype.NewQuery1[engine.ChildOf](s, archetype.Read[engine.ChildOf]())
		return func() {
			for row := range children.Rows() {
				at, _ := transforms.Value(row.Entity())
				fold(digest, uint64(at.Position.X+at.Position.Y))
			}
		}
	},
	func(s *engine.System, _ *uint64, _ *rand.Rand) func() {
		positions := archetype.NewQuery1[engine.Position](s)
		return func() {
			for p := range positions.All() {
				p.X++
			}
		}
	},
	func(s *engine.System, digest *uint64, _ *rand.Rand) func() {
		greens := archetype.Of[Green](s)
		score := engine.Resource[Blue](s)
		archetype.OnSet(s, func(e archetype.Entity, old, _ Red) { *score += Blue(old); greens.Set(e, Green(*digest)) })
		return func() {}
	},
}

func Anchor(*engine.System) func() { return func() {} }

// drawGame returns a way to build one random game, as often as is wanted.
func drawGame(t *rapid.T) func(engine.Options) *engine.App {
	acts := append(append(append(actsOn[Red](), actsOn[Green]()...), actsOn[Blue]()...), otherActs...)
	options := []engine.Option{
		engine.After(Anchor), engine.Before(Anchor), engine.Priority(1), engine.Priority(-1), engine.InSet("odd"),
		engine.Every(0.05), engine.In(Mood(1)), engine.WhilePaused(),
		engine.When(func(s *engine.System) func() bool {
			red := engine.ReadResource[Red](s)
			return func() bool { return *red%3 != 1 }
		}),
	}
	var additions []func(*engine.App)
	for range rapid.IntRange(4, 24).Draw(t, "systems") {
		phase := rapid.SampledFrom([]engine.Phase{engine.Update, engine.Update, engine.PreUpdate, engine.PostUpdate}).Draw(t, "phase")
		var parts []act
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 1<<16), 1, 3).Draw(t, "acts") {
			parts = append(parts, acts[n*7%len(acts)])
		}
		var chosen []engine.Option
		if n := rapid.IntRange(0, 1<<16).Draw(t, "option") % (2 * len(options)); n < len(options) {
			chosen = options[n : n+1]
		}
		additions = append(additions, func(app *engine.App) {
			app.Add(phase, func(s *engine.System) func() {
				var steps []func()
				for _, part := range parts {
					steps = append(steps, part(s, engine.Local[uint64](s), s.Rand()))
				}
				return func() {
					for _, step := range steps {
						runtime.Gosched() // shuffles the workers
						step()
					}
				}
			}, chosen...)
		})
	}
	crowd := rapid.SampledFrom([]int{5, 5, 2100}).Draw(t, "crowd")
	return func(o engine.Options) *engine.App {
		app := engine.New(o)
		engine.AlwaysShare(app)
		engine.AddState(app.Sim(), Mood(0))
		for _, phase := range []engine.Phase{engine.PreUpdate, engine.Update, engine.PostUpdate} {
			app.Add(phase, Anchor, engine.InSet("odd"))
		}
		archetype.NewSpawner5[Red, Green, Blue, Tag, engine.Position](app.Sim()).SpawnMany(crowd, nil)
		for _, add := range additions {
			add(app)
		}
		return app
	}
}

func TestRandomSchedulesGiveOneResultAtAnyWorkerCount(t *testing.T) {
	shared := 0
	rapid.Check(t, func(t *rapid.T) {
		build := drawGame(t)
		serial := build(engine.Options{Workers: 1})
		checked := build(engine.Options{Workers: 2})
		checked.SetChecked(true)
		apps := []*engine.App{serial, checked, build(engine.Options{Workers: 2}), build(engine.Options{Workers: 8}), build(engine.Options{Workers: 3, SyncTest: true})}
		for tick := range 8 {
			var want engine.Hash
			for i, app := range apps {
				err := app.Tick()
				hash, hashErr := app.Hash()
				if err = errors.Join(err, hashErr); err != nil {
					t.Fatalf("app %d: %v", i, err)
				}
				if i == 0 {
					want = hash
				} else if hash != want {
					t.Fatalf("app %d differs after %d ticks", i, tick+1)
				}
			}
		}
		if err := apps[3].Sim().Validate(); err != nil {
			t.Fatal(err)
		}
		if engine.RanWaves(apps[3]) {
			shared++
		}
	})
	if shared == 0 {
		t.Error("no schedule ever ran in waves")
	}
}

// meeting lets systems wait for each other, which only those that run at once can do.
type meeting struct {
	arrived atomic.Int32
	all     chan struct{}
}

func (m *meeting) attend(of int32) bool {
	if m.arrived.Add(1) == of {
		close(m.all)
	}
	select {
	case <-m.all:
		return true
	case <-time.After(time.Minute):
		return false
	}
}

func TestPanicOnAnyWorkerIsReportedAndExitHooksRun(t *testing.T) {
	for guilty := range 2 {
		app := engine.New(engine.Options{Workers: 2})
		m := meeting{all: make(chan struct{})}
		engine.AlwaysShare(app)
		var exited []int
		for i := range 2 {
			app.Add(engine.Update, func(s *engine.System) func() {
				s.OnExit(func() { exited = append(exited, i) })
				return func() {
					if m.attend(2) && i == guilty {
						panic(fmt.Sprint("trouble in number ", i))
					}
				}
			})
		}
		g := enginetest.New(t, app)
		mentions(t, g.Tick(), "the system at parallel_test.go", fmt.Sprint("panicked in Update of tick 1: trouble in number ", guilty),
			"TestPanicOnAnyWorkerIsReportedAndExitHooksRun")
		must(t, g.Close())
		equal(t, "exit hooks", exited, []int{1, 0})
	}
}

func TestPresentationStaysOnTheCallersGoroutine(t *testing.T) {
	app := engine.New(engine.Options{Workers: 8})
	seen := map[string]bool{}
	engine.AlwaysShare(app)
	for range 8 {
		app.Add(engine.Update, doing(func(*engine.System) { runtime.Gosched() }))
		app.Add(engine.Sample, doing(func(*engine.System) { runtime.Gosched(); seen[goroutine()] = true }))
		app.Add(engine.Draw, doing(func(*engine.System) { runtime.Gosched(); seen[goroutine()] = true }))
	}
	enginetest.New(t, app).Step(50)
	equal(t, "goroutines", seen, map[string]bool{goroutine(): true})
}

func TestIdleWorkersSleep(t *testing.T) {
	app := engine.New(engine.Options{Workers: 4})
	engine.AlwaysShare(app)
	for range 4 {
		app.Add(engine.Update, Anchor)
	}
	enginetest.New(t, app).Step(10)
	for deadline := time.Now().Add(time.Minute); ; runtime.Gosched() {
		dump := make([]byte, 1<<20)
		asleep := 0
		awake := 0
		for stack := range strings.SplitSeq(string(dump[:runtime.Stack(dump, true)]), "\n\n") {
			if strings.Contains(stack, "crew.runWorker") && strings.Contains(stack, "[chan receive") {
				asleep++
			} else if strings.Contains(stack, "crew.runWorker") {
				awake++
			}
		}
		if asleep > 0 && awake == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d workers sleep, and %d do not", asleep, awake)
		}
	}
}

// This one is for the race detector.
func TestASystemMayStopAnObserverWhileOthersRun(t *testing.T) {
	app := engine.New(engine.Options{Workers: 2})
	m := meeting{all: make(chan struct{})}
	calls := 0
	engine.AlwaysShare(app)
	e := app.Sim().Spawn()
	app.Add(engine.Update, func(s *engine.System) func() {
		stop := archetype.OnAdd(s, func(archetype.Entity, Red) { calls++ })
		return func() { m.attend(2); stop() }
	})
	app.Add(engine.Update, func(s *engine.System) func() {
		reds := archetype.Of[Red](s)
		return func() { m.attend(2); reds.Set(e, 1) }
	})
	enginetest.New(t, app).Step(1)
	equal(t, "calls", calls, 0)
}

func Paint(s *engine.System) func() {
	archetype.NewQuery2[Red, Green](s, archetype.Read[Green](), archetype.With[Blue]())
	engine.NewWriter[Note](s)
	s.Rand()
	return func() {}
}

func Admire(s *engine.System) func() {
	archetype.ReadOf[Green](s.Sim())
	engine.ReadResource[Log](s.Sim())
	return func() {}
}

func Review(s *engine.System) func() {
	engine.NewReader[Note](s)
	return func() {}
}

func TestScheduleShowsWavesAccessAndTimes(t *testing.T) {
	app := engine.New(engine.Options{})
	for _, system := range []func(*engine.System) func(){Paint, Review, Admire, Mint} {
		app.Add(engine.Update, system)
	}
	app.Add(engine.Update, A, engine.After(Mint), engine.InSet("ai"), engine.Every(0))
	app.Add(engine.Draw, Admire)
	enginetest.New(t, app).Step(3)
	schedule, err := app.Schedule()
	must(t, err)
	equal(t, "the schedule", schedule[1:].String(), `Update
  1 engine_test.Paint
      reads  engine_test.Green
      writes engine_test.Red, events engine_test.Note
  2 engine_test.Review
      reads  events engine_test.Note
  1 engine_test.Admire
      reads  engine_test.Green, resource engine_test.Log
  1 engine_test.Mint
      writes new entities
  - flush
  3 engine_test.A
      runs   in the set ai, every 0 s
      writes resource engine_test.Log
Draw
  1 engine_test.Admire
      reads  engine_test.Green, resource engine_test.Log
`)
	for _, system := range schedule {
		if system.Runs != 3 || system.Longest > system.Total {
			t.Errorf("after three ticks: %+v", system)
		}
	}

	archetype.OnSet(app.Sim(), func(archetype.Entity, Red, Red) {})
	schedule, _ = app.Schedule()
	mentions(t, schedule, "events engine_test.Note, everything", "2 engine_test.Admire", "2 engine_test.Mint")
}
