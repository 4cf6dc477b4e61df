package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// The swarm keeps state in every place that the engine offers.
type (
	Trail  struct{ Points []engine.Vec2 }
	Expiry struct{ Entity archetype.Entity }
	Deaths map[uint32]int
)

func Populate(s *engine.System) func() {
	spawner := archetype.NewSpawner2[engine.Position, engine.Velocity](s)
	random := s.Rand()
	return func() {
		for range 2500 {
			spawner.Spawn(engine.Position{}, engine.Velocity{X: random.Float32()})
		}
	}
}

func Breed(s *engine.System) func() {
	spawner := archetype.NewSpawner(s)
	random := s.Rand()
	born := engine.Local[int](s)
	expiries := engine.NewWriter[Expiry](s)
	return func() {
		*born++
		e := spawner.Spawn(engine.Position{Y: float32(*born)}, engine.Velocity{X: random.Float32()}, Trail{})
		if random.IntN(2) == 0 {
			expiries.Send(Expiry{e})
		}
	}
}

func Cull(s *engine.System) func() {
	expiries := engine.NewReader[Expiry](s)
	deaths := engine.Resource[Deaths](s)
	trails := archetype.NewQuery2[Trail, engine.Position](s)
	*deaths = Deaths{}
	return func() {
		for trail, p := range trails.All() {
			trail.Points = append(trail.Points, p.Vec())
		}
		if s.Ticks()%7 == 0 {
			for expiry := range expiries.All() {
				s.Despawn(expiry.Entity)
				(*deaths)[expiry.Entity.Index()]++
			}
		}
	}
}

func newSwarm(o engine.Options) *engine.App {
	app := engine.New(o)
	app.Add(engine.Startup, Populate)
	app.Add(engine.Update, Breed)
	app.Add(engine.Update, Cull)

	var outside []int
	engine.Attach(app, "outside",
		func(saved *[]int) { *saved = append((*saved)[:0], outside...) },
		func(saved *[]int) { outside = slices.Clone(*saved) })
	app.Add(engine.PostUpdate, func(s *engine.System) func() {
		random := s.Rand()
		return func() { outside = append(outside, random.Int()) }
	})
	return app
}

func hashes(t *testing.T, app *engine.App, ticks int) (all []engine.Hash) {
	t.Helper()
	g := enginetest.New(t, app)
	for range ticks {
		g.Step(1)
		all = append(all, g.Hash())
	}
	return all
}

func TestHashDependsOnTheSeedAlone(t *testing.T) {
	want := hashes(t, newSwarm(engine.Options{Seed: 1, Workers: 1}), 30)
	equal(t, "distinct hashes", len(slices.Compact(slices.Clone(want))), 30)
	equal(t, "with eight workers", hashes(t, newSwarm(engine.Options{Seed: 1, Workers: 8}), 30), want)
	equal(t, "in a sync test", hashes(t, newSwarm(engine.Options{Seed: 1, SyncTest: true}), 30), want)

	watched := newSwarm(engine.Options{Seed: 1})
	watched.Add(engine.Draw, func(s *engine.System) func() {
		engine.NewInterpolator(s)
		engine.NewReader[Expiry](s.Sim()) // and never reads
		engine.ReadResource[Log](s.Sim())
		random := s.Rand()
		return func() { random.Int() }
	})
	equal(t, "with a presentation", hashes(t, watched, 30), want)
}

func TestRandomStreamsDifferBySeedAndSystem(t *testing.T) {
	draws := map[uint64]bool{}
	for seed := range uint64(3) {
		app := engine.New(engine.Options{Seed: seed})
		for range 2 {
			app.Add(engine.Update, func(s *engine.System) func() {
				random := s.Rand()
				return func() { draws[random.Uint64()] = true }
			})
		}
		must(t, app.Tick())
	}
	equal(t, "distinct draws", len(draws), 6)
}

func TestRestoreGivesTheSameLaterHashes(t *testing.T) {
	for _, at := range []int{0, 10} { // before Startup; with events unread
		app := newSwarm(engine.Options{Seed: 1})
		for range at {
			must(t, app.Tick())
		}
		var snapshot engine.Snapshot
		must(t, snapshot.Take(app))
		want := hashes(t, app, 20)
		equal(t, "against a run with no snapshot", want, hashes(t, newSwarm(engine.Options{Seed: 1}), at+20)[at:])

		for _, target := range []*engine.App{app, newSwarm(engine.Options{Seed: 2})} {
			must(t, snapshot.Restore(target))
			equal(t, "tick and seed", []uint64{target.Ticks(), target.Seed()}, []uint64{uint64(at), 1})
			equal(t, "after a restore", hashes(t, target, 20), want)
		}
	}
}

func TestRestoreRefusesAnotherGame(t *testing.T) {
	var snapshot engine.Snapshot
	mentions(t, snapshot.Restore(newSwarm(engine.Options{})), "empty")
	must(t, snapshot.Take(newSwarm(engine.Options{})))

	extended := newSwarm(engine.Options{})
	attached := newSwarm(engine.Options{})
	extended.Add(engine.Update, Mint)
	engine.Attach(attached, "more", func(*int) {}, func(*int) {})
	for want, app := range map[string]*engine.App{
		"Mint": extended, "more": attached, "ticks a second": newSwarm(engine.Options{TickRate: 30}),
	} {
		g := enginetest.New(t, app)
		before := g.Hash()
		mentions(t, snapshot.Restore(app), want)
		equal(t, "the state after the error", g.Hash(), before)
	}
}

func TestSyncTestNamesTheComponent(t *testing.T) {
	app := newSwarm(engine.Options{SyncTest: true})
	archetype.Register[engine.Velocity](app.Sim().World, "Velocity")
	app.Add(engine.Update, func(s *engine.System) func() {
		velocities := archetype.NewQuery1[engine.Velocity](s)
		hidden := float32(0)
		return func() {
			if s.Ticks() == 3 {
				hidden++
				for v := range velocities.All() {
					v.Y = hidden
				}
			}
		}
	})
	enginetest.New(t, app).Step(2)
	mentions(t, app.Tick(), "tick 3 came out differently after a rollback, in Velocity;")
}

func TestEdgesAfterARestoreAreMeasuredFromTheSnapshot(t *testing.T) {
	const seat, kept, later, both = 3, 1, 2, 3
	build := func() *engine.App {
		app := engine.New(engine.Options{SyncTest: true})
		app.Add(engine.Update, func(s *engine.System) func() {
			seen := engine.Resource[[]engine.Input](s)
			return func() { *seen = append(*seen, s.Input(seat)) }
		})
		return app
	}
	play := func(app *engine.App, script ...engine.Actions) (all []engine.Hash) {
		for _, held := range script {
			app.Feed(seat, engine.Input{Held: held})
			all = append(all, hashes(t, app, 1)...)
		}
		return all
	}
	app := build()
	play(app, kept)
	var snapshot, again engine.Snapshot
	must(t, snapshot.Take(app))
	want := play(app, both, 0, later)
	app.Feed(seat, engine.Input{Held: 4}) // no tick takes this

	for _, target := range []*engine.App{app, build()} {
		must(t, snapshot.Restore(target))
		must(t, again.Take(target))
		equal(t, "after a restore", play(target, both, 0, later), want)
		must(t, again.Restore(target))
		equal(t, "from a snapshot of the restore", play(target, both, 0, later), want)
	}

	app.Command(seat, "wait")
	must(t, snapshot.Restore(app))
	must(t, app.Tick())
	equal(t, "a seat that is not fed again", (*engine.Resource[[]engine.Input](app.Sim()))[1],
		engine.Input{Held: later, Pressed: later, Released: kept, Commands: []any{"wait"}})
}
