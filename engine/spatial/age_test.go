package spatial

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func TestAnIndexFromBeforeARestoreIsRefused(t *testing.T) {
	w := even.world(100)
	first := NewIndex(w)
	second := NewIndex(w)
	for name, loop := range loops(first, first) {
		panics(t, func() { loop(nil) }, name, "not been built")
	}
	var snapshot archetype.Snapshot
	for _, fresh := range []*Index{first, first, second} {
		stale := first
		if fresh == first {
			stale = second
		}
		fresh.Rebuild()
		stale.Rebuild()
		check(t, snapshot.Take(w))
		if len(everything(stale)) != 100 {
			t.Error("taking a snapshot spoiled the index")
		}
		check(t, snapshot.Restore(w))
		panics(t, func() { everything(stale) }, "restored")
		fresh.Rebuild() // which must not vouch for the other
		for name, loop := range loops(stale, fresh) {
			panics(t, func() { loop(nil) }, name, "restored")
		}
	}
}

func TestASystemMustRebuildInEveryTickThatAsks(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		ix := NewIndex(s)
		return func() {
			if s.Ticks() == 1 {
				ix.Rebuild()
			}
			everything(ix)
		}
	})
	check(t, app.Tick())
	if err := app.Tick(); err == nil || !strings.Contains(err.Error(), "the index is from tick 1") {
		t.Errorf("got %v", err)
	}
}

func TestOrderOwesNothingToHistory(t *testing.T) {
	var snapshot archetype.Snapshot
	original := even.world(3000)
	check(t, snapshot.Take(original))
	fresh := built(original)

	w := scenes[1].world(5000)
	used := built(w)
	check(t, snapshot.Restore(w))
	used.Rebuild()
	if !slices.Equal(everything(used), everything(fresh)) || !slices.Equal(collect(used.Pairs()), collect(fresh.Pairs())) {
		t.Error("equal worlds gave different orders")
	}
}

func TestAnIndexLeavesTheHashAlone(t *testing.T) {
	w := even.world(100)
	before, err := archetype.Hashes(w)
	check(t, err)
	built(w)
	after, err := archetype.Hashes(w)
	check(t, err)
	if !slices.Equal(before, after) {
		t.Errorf("the hash went from %v to %v", before, after)
	}
}

// jostle depends on the order of results: it sums floats, and the first hit wins.
func jostle(s *engine.System) func() {
	reds := NewIndex(s, archetype.With[red]())
	others := NewIndex(s, archetype.Without[red]())
	movers := archetype.NewQuery2[engine.Position, engine.Velocity](s)
	velocities := archetype.Of[engine.Velocity](s)
	repel := func(chunk archetype.Chunk2[engine.Position, engine.Velocity]) {
		positions, _ := chunk.Columns()
		for i, p := range positions {
			for _, at := range others.InCircle(p.Vec(), 40) {
				positions[i] = engine.Position(positions[i].Vec().Lerp(at, -0.01))
			}
		}
	}
	return func() {
		reds.Rebuild()
		others.Rebuild()
		movers.Parallel(repel)
		for a, b := range others.Pairs() {
			va := velocities.Get(a)
			vb := velocities.Get(b)
			*va, *vb = *vb, *va
		}
		for hunter, prey := range reds.PairsWith(others) {
			if s.Despawn(hunter) {
				s.Despawn(prey)
			}
		}
	}
}

func TestSyncTestWorkersAndDrawingAgree(t *testing.T) {
	const n = 3000
	play := func(options engine.Options, draw bool) engine.Hash {
		app := engine.New(options)
		r := rand.New(rand.NewPCG(1, 2))
		for i := range n {
			e := app.Sim().Spawn(scatter(r, field(n)), cube, engine.Velocity(scatter(r, 600)))
			if i%10 == 0 {
				archetype.Of[red](app.Sim()).Set(e, red{})
			}
		}
		app.Add(engine.Update, jostle)
		seen := 0
		if draw {
			app.Add(engine.Draw, func(s *engine.System) func() {
				ix := NewIndex(s.Sim())
				return func() {
					ix.Rebuild()
					seen = len(everything(ix))
				}
			})
		}
		game := enginetest.New(t, app)
		game.Step(8)
		if left := app.Sim().Len(); left == n || draw && seen != left {
			t.Errorf("%d of %d are left, and %d were drawn", left, n, seen)
		}
		return game.Hash()
	}
	want := play(engine.Options{Workers: 1}, false)
	if got := play(engine.Options{Workers: 4, SyncTest: true}, true); got != want {
		t.Errorf("the hash is %v, want %v", got, want)
	}
}
