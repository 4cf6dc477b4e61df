package archetype_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestBatchTellsOfExactlyItsOwnEntities(t *testing.T) {
	w := newWorld(t)
	old := w.Spawn()
	fresh := w.Spawn()
	w.Spawn(Health{}, Target{Entity: fresh}, Frozen{})
	w.Spawn(Health{}, Target{Entity: fresh}, Frozen{})
	movers := []entity{w.Spawn(Health{}, Target{Entity: old}), w.Spawn(Health{}, Target{Entity: old}), w.Spawn(Health{}, Target{Entity: old})}
	targets := archetype.RelationOf[Target](w)
	thawed := archetype.NewQuery1[Health](w, archetype.Without[Frozen]())

	var retargeted, frozen []entity
	archetype.OnSet(w, func(e entity, before, after Target) {
		now, _ := targets.Target(e)
		same(t, "targets", []entity{before.Entity, after.Entity, now}, old, fresh, fresh)
		retargeted = append(retargeted, e)
	})
	archetype.OnAdd(w, func(e entity, _ Frozen) { frozen = append(frozen, e) })
	archetype.Of[Target](w).SetAll(thawed, Target{Entity: fresh})
	archetype.Of[Frozen](w).SetAll(thawed, Frozen{}) // into the table that holds the other two
	same(t, "retargeted", retargeted, movers...)
	same(t, "frozen", frozen, movers...)
}

func TestIndexFromObserversFollowsIndirectChanges(t *testing.T) {
	w := newWorld(t)
	index := map[entity]entity{}
	archetype.OnAdd(w, func(e entity, link Target) { index[e] = link.Entity })
	archetype.OnSet(w, func(e entity, _, link Target) { index[e] = link.Entity })
	archetype.OnRemove(w, func(e entity, _ Target) { delete(index, e) })
	check := func(step string, size int) {
		t.Helper()
		scan := map[entity]entity{}
		for row := range archetype.NewQuery1[Target](w, archetype.Read[Target]()).Rows() {
			scan[row.Entity()] = row.Get().Entity
		}
		if !maps.Equal(index, scan) || len(scan) != size {
			t.Fatalf("after %s the index is %v, and the world %v", step, index, scan)
		}
	}
	prey := w.Spawn()
	hunter := w.Spawn(Target{Entity: prey})
	w.Spawn(Parent{hunter}, Target{Entity: hunter})
	check("spawning", 2)
	clone := w.Clone(hunter)
	check("cloning", 4)
	w.Despawn(prey)
	check("the target's death", 2)
	w.Despawn(clone)
	check("a cascade", 1)
}

func TestRemovalObserversRunOnceForRepeatedDespawns(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	calls := 0
	archetype.OnRemove(w, func(e entity, _ Health) { calls++; w.Despawn(e) })
	first := archetype.NewStage(w, "first", "first")
	second := archetype.NewStage(w, "second", "second")
	w.Defer(func() {
		first.Despawn(e)
		archetype.Of[Health](second).Remove(e)
		second.Despawn(e)
	})
	equal(t, "calls", calls, 1)
}

func TestTheDyingCanAllStillBeRead(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn(Health{1})
	child := w.Spawn(Health{2}, Parent{parent})
	health := archetype.ReadOf[Health](w)
	var log []string
	hear := func(event string) func(entity, Health) {
		return func(_ entity, h Health) {
			log = append(log, fmt.Sprint(event, h.Points, health.Has(parent) && health.Has(child)))
		}
	}
	archetype.OnRemove(w, hear("remove"))
	archetype.OnDespawn(w, hear("despawn"))
	w.Despawn(parent)
	equal(t, "calls", strings.Join(log, ","), "despawn1 true,despawn2 true,remove1 true,remove2 true")
}

func TestObserversChangesComeBeforeTheNextCall(t *testing.T) {
	for _, queued := range []bool{false, true} {
		w := newWorld(t)
		health := archetype.Of[Health](w)
		frozen := archetype.Of[Frozen](w)
		// A chain of reactions: health counts down to zero, which freezes.
		countDown := func(e entity, h Health) {
			if h.Points > 0 {
				health.Set(e, Health{h.Points - 1})
			} else {
				frozen.Set(e, Frozen{})
			}
		}
		archetype.OnAdd(w, countDown)
		archetype.OnSet(w, func(e entity, _, h Health) { countDown(e, h) })
		kept := w.Spawn()
		thawed := w.Spawn()
		calls := func() {
			health.Set(kept, Health{100_000})
			health.Set(thawed, Health{3})
			frozen.Remove(thawed)
		}
		if queued {
			w.Defer(calls)
		} else {
			calls()
		}
		same(t, "frozen", entitiesOf(archetype.NewQuery1[Frozen](w)), kept)
	}
}

func TestObserverMayReachAnEntityWhoseSpawnIsStillQueued(t *testing.T) {
	w := newWorld(t)
	root := w.Spawn(Health{})
	archetype.Of[Target](w).Set(root, Target{Entity: w.Spawn(Parent{root})})
	archetype.OnAdd(w, func(_ entity, link Target) { archetype.Of[Frozen](w).Set(link.Entity, Frozen{}) })
	child, _ := archetype.RelationOf[Target](w).Target(w.Clone(root))
	same(t, "frozen", entitiesOf(archetype.NewQuery1[Frozen](w)), child)
}

func TestStoppedObserverIsNotCalledAgain(t *testing.T) {
	w := newWorld(t)
	var stop func()
	var first, second int
	stop = archetype.OnAdd(w, func(entity, Health) { first++; stop() })
	archetype.OnAdd(w, func(entity, Health) { second++ })
	archetype.NewSpawner1[Health](w).SpawnMany(5, nil)
	equal(t, "calls", [2]int{first, second}, [2]int{1, 5})
}

func TestPanicInAnObserverWaitsUntilTheChangeIsWhole(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 2*storage.ChunkRows)
	query := archetype.NewQuery1[Health](w)
	cause := errors.New("the cause")
	calls := 0
	archetype.OnRemove(w, func(entity, Health) {
		calls++
		for range query.Chunks() {
			panic(cause)
		}
	})
	err, _ := panicOf(func() { w.DespawnAll(query) }).(error)
	if !errors.Is(err, cause) || calls != 2*storage.ChunkRows || w.Len() != 0 {
		t.Fatalf("after %d calls and the panic %v, %d entities are left", calls, err, w.Len())
	}
	mentions(t, err, "in an observer", "observer_test.go")
}

func TestRestoreCallsNoObserver(t *testing.T) {
	w := newWorld(t)
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	var heard []entity
	archetype.OnAdd(w, func(e entity, _ Health) { heard = append(heard, e) })
	archetype.OnRemove(w, func(e entity, _ Health) { heard = append(heard, e) })
	e := w.Spawn(Health{})
	must(t, snapshot.Restore(w))
	equal(t, "only the spawn was heard", slices.Equal(heard, []entity{e}), true)
}

func TestStoppedObserverNoLongerBarsParallelSets(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	e := w.Spawn(Health{})
	archetype.OnSet(w, func(entity, Health, Health) {})()
	archetype.NewQuery1[Health](w).Parallel(func(archetype.Chunk1[Health]) { health.Set(e, Health{1}) })
	equal(t, "health", *health.Get(e), Health{1})
}
