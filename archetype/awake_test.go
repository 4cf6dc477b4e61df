package archetype_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func matchesOf(q *archetype.Query1[Position]) (entities []entity) {
	for row := range q.Rows() {
		entities = append(entities, row.Entity())
	}
	return entities
}

func TestEmptyTablesBecomeDormant(t *testing.T) {
	for name, use := range map[string]func(w *tableWorld){
		"loops":          func(w *tableWorld) { sumAll(w.queries[0]) },
		"deferred loops": func(w *tableWorld) { w.Defer(func() { sumAll(w.queries[0]) }) },
		"counts":         func(w *tableWorld) { w.queries[0].Count() },
		"batches":        func(w *tableWorld) { archetype.Of[Health](w).RemoveAll(w.queries[0]) },
		"hashes":         func(w *tableWorld) { _, _ = archetype.Hashes(w.World) },
		"snapshots":      func(w *tableWorld) { _ = new(archetype.Snapshot).Take(w.World) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTableWorld()
			w.spawn(500)
			w.keep(3)
			use(w)
			before := w.Stats()
			for range 40 {
				use(w)
			}
			awake, _ := archetype.AwakeTables(w.World)
			equal(t, "awake tables", awake, 3)
			equal(t, "the statistics", w.Stats(), before)
			equal(t, "tables for tools", len(archetype.DynamicOf(w).Tables()), 500)
			must(t, w.Validate())
		})
	}
}

func TestRefilledTablesAreSeldomSweptAndAllocateNothing(t *testing.T) {
	w := newTableWorld()
	w.spawn(200)
	odd := archetype.Of[Odd](w)
	frame := func() {
		odd.SetAll(w.queries[0], Odd{})
		w.frame()
		odd.RemoveAll(w.queries[0])
		w.frame()
	}
	const frames = 200
	for range frames {
		frame()
	}
	if _, sweeps := archetype.AwakeTables(w.World); sweeps == 0 || sweeps > frames/8 {
		t.Fatalf("%d sweeps in %d frames", sweeps, frames)
	}
	equal(t, "allocations", allocs.PerRun(50, frame), 0)
}

// One world is swept after every call, and must agree with one that is left to itself.
func TestSweepsChangeNoResult(t *testing.T) {
	for seed := range uint64(8) {
		plain, plainStep := churningWorld(t, seed)
		swept, sweptStep := churningWorld(t, seed)
		for range 300 {
			archetype.Sweep(swept)
			same(t, "matches", sweptStep(), plainStep()...)
		}
		want, err := archetype.Hashes(plain)
		must(t, err)
		got, err := archetype.Hashes(swept)
		must(t, err)
		equal(t, "equal hashes", slices.Equal(got, want), true)
	}
}

// churningWorld returns a world, and a function that makes one random change to it and lists a query's matches.
func churningWorld(t *testing.T, seed uint64) (*archetype.World, func() []entity) {
	w := newWorld(t)
	random := rand.New(rand.NewPCG(seed, 1))
	values := distinctValues(7)
	all := archetype.NewQuery1[Position](w)
	thawed := archetype.NewQuery1[Position](w, archetype.Without[Frozen]())
	spawner := archetype.NewSpawner1[Position](w)
	bags := archetype.Of[Bag](w)
	frozen := archetype.Of[Frozen](w)
	bundle := archetype.NewBundle2[Health, Odd](w)
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	var e entity
	calls := []func(){
		func() { e = spawner.Spawn(Position{}) },
		func() { e = w.Spawn(Position{}, values[random.IntN(3)], values[3+random.IntN(4)]) },
		func() { spawner.SpawnMany(random.IntN(2500), nil) },
		func() { w.Despawn(e) },
		func() { w.DespawnAll(thawed) },
		func() { w.DespawnAll(all) },
		func() { bags.Set(e, newBag(1)) },
		func() { bags.Disable(e) },
		func() { bundle.Set(e, Health{}, Odd{}) },
		func() { frozen.SetAll(all, Frozen{}) },
		func() { frozen.RemoveAll(all) },
		func() { archetype.NewQuery1[Position](w, archetype.Added[Position]()) },
	}
	return w, func() []entity {
		switch call := calls[random.IntN(len(calls))]; random.IntN(40) {
		case 0:
			w.Compact()
		case 1, 2:
			must(t, snapshot.Take(w))
		case 3, 4:
			must(t, snapshot.Restore(w))
		case 5, 6, 7, 8, 9, 10:
			w.Defer(call)
		default:
			call()
		}
		matches := matchesOf(all)
		same(t, "an old query's matches", matches, slices.Collect(archetype.DynamicOf(w).Entities())...)
		equal(t, "matches", len(matches), w.Len())
		return matches
	}
}

func TestAFewNewTablesAreMergedInOrder(t *testing.T) {
	w := newTableWorld()
	for _, n := range []int{1000, 1, 7, 20, 300, 2} {
		w.spawn(n)
		same(t, "matches", matchesOf(w.queries[0]), matchesOf(archetype.NewQuery1[Position](w))...)
	}
	must(t, w.Validate())
}

func TestSystemsRefreshTheirQueriesAtOnce(t *testing.T) {
	w := newTableWorld()
	dynamic := archetype.DynamicOf(archetype.NewReadOnlyStage(w.World, "tool"))
	for round := range 20 {
		w.spawn(100)
		w.keep(len(w.entities) - 60)
		if round%3 == 0 {
			archetype.Sweep(w.World)
		}
		w.Defer(func() {
			var systems sync.WaitGroup
			for i := range 6 {
				systems.Go(func() {
					q := w.queries[i/2*4] // two goroutines share each query, as the bodies of a parallel loop may
					if got := len(matchesOf(q)); got != w.Len() || len(dynamic.Tables()) < got {
						t.Errorf("%d matches of %d entities", got, w.Len())
					}
				})
			}
			systems.Wait()
		})
	}
	must(t, w.Validate())
}

// A Spawner adds a type to the world's components when it first meets it, while other systems may be running.
func TestAQueryRefreshesWhileAnotherSystemMeetsANewType(t *testing.T) {
	type Novel struct{ N int }
	w := newWorld(t)
	w.Spawn(Frozen{})
	spawner := archetype.NewSpawner(archetype.NewStage(w, "spawn", "spawn"))
	frozen := archetype.NewQuery1[Frozen](archetype.NewStage(w, "count", "count"))
	count := 0
	w.Defer(func() {
		var systems sync.WaitGroup
		systems.Go(func() { spawner.Spawn(Novel{}) })
		systems.Go(func() { count = frozen.Count() })
		systems.Wait()
	})
	equal(t, "the count", count, 1)
}

// A table's mask has 64 bits, so the first component and the sixty-fifth share one.
func TestComponentsThatShareAMaskBitAreToldApart(t *testing.T) {
	type Late struct{ N int }
	w := newWorld(t)
	early := archetype.NewQuery1[Position](w)
	w.Spawn(Position{})
	for n := range 63 {
		w.Spawn(reflect.Zero(reflect.ArrayOf(n, reflect.TypeFor[byte]())).Interface())
	}
	late := archetype.NewQuery1[Late](w)
	equal(t, "the matches of the late component", late.Count(), 0)
	w.Spawn(Late{})
	equal(t, "the matches of the early component", early.Count(), 1)
}
