package archetype_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// The fast paths keep copies and skip checks. These tests try to catch them out.

func TestNoHandleButALivingOneFindsAnything(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	neverAlive := []entity{{}, storage.Stranger(0), storage.Numbered(math.MaxInt32 + 1), storage.Numbered(math.MaxUint32), storage.Numbered(math.MaxInt64)}
	check := func(when string, dead []entity) {
		t.Helper()
		for _, e := range slices.Concat(neverAlive, dead) {
			if _, found := health.Value(e); found || health.Get(e) != nil || health.Has(e) || health.Set(e, Health{}) || health.Remove(e) || w.Despawn(e) {
				t.Fatalf("%s, %v is found", when, e)
			}
		}
	}
	foreign := spawnHealthy(newWorld(t), 5*storage.ChunkRows)
	check("in a new world", foreign)

	var empty, small archetype.Snapshot
	must(t, empty.Take(w))
	spawnHealthy(w, 3)
	must(t, small.Take(w))
	check("past the last slot", foreign[3:])

	// A free slot holds the index of the next, which as a place would be past the last chunk.
	later := spawnHealthy(w, 4*storage.ChunkRows)
	for _, e := range later {
		w.Despawn(e)
	}
	w.Compact()
	check("after Compact", later)
	w.Defer(func() { check("in a loop", later) })

	spawnHealthy(w, 5*storage.ChunkRows)
	must(t, small.Restore(w))
	check("after a restore", foreign[3:])
	must(t, empty.Restore(w))
	check("with no slots", foreign)
}

func TestKeptSpawnersAndHandlesOutliveTheirTables(t *testing.T) {
	for _, rows := range []int{0, 3, storage.ChunkRows, 2*storage.ChunkRows + 1} {
		w := newWorld(t)
		spawner := archetype.NewSpawner1[Health](w)
		frozen := archetype.Of[Frozen](w)
		all := archetype.NewQuery1[Health](w)
		var start archetype.Snapshot
		spawner.SpawnMany(rows, nil)
		must(t, start.Take(w))
		restore := func() { must(t, start.Restore(w)) }
		for _, upset := range []func(){
			w.Compact, restore,
			func() { w.DespawnAll(all); w.Compact(); restore() },
			func() { frozen.SetAll(all, Frozen{}); w.Compact() },
			func() { frozen.RemoveAll(all) },
			func() { restore(); w.Compact(); w.Compact() },
		} {
			upset()
			before := w.Len()
			a, b := spawner.Spawn(Health{1}), spawner.Spawn(Health{2})
			frozen.Set(a, Frozen{})
			frozen.Set(b, Frozen{})
			frozen.Remove(b)
			points := int32(0)
			for row := range all.Rows() {
				if row.Entity() == a || row.Entity() == b {
					points += row.Get().Points
				}
			}
			equal(t, "the newcomers' points", points, 3)
			equal(t, "matches", len(entitiesOf(all)), before+2)
			must(t, w.Validate())
		}
	}
}

// Whether a component has ever been disabled is history that a snapshot lacks, and it decides
// whether spawns can be applied together.
func TestAnObserversCallFollowsTheSpawnThatItWaitsFor(t *testing.T) {
	for _, everDisabled := range []bool{false, true} {
		w := newWorld(t)
		if everDisabled {
			e := w.Spawn(Health{})
			archetype.Of[Health](w).Disable(e)
			w.Despawn(e)
		}
		var spawned []entity
		archetype.OnAdd(w, func(entity, Frozen) { w.Despawn(spawned[0]) })
		w.Defer(func() {
			w.Spawn(Frozen{})
			spawned = spawnHealthy(w, 4)
		})
		same(t, "the rows", entitiesOf(archetype.NewQuery1[Health](w)), spawned[1:]...)
	}
}

func TestALoopThatOutlivesItsDeferStaysWithinTheTable(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, storage.ChunkRows+1)
	next, stop := iter.Pull(archetype.NewQuery1[Health](w).Chunks())
	defer stop()
	w.Defer(func() { next() })
	for _, e := range entities[1:] {
		w.Despawn(e)
	}
	if chunk, more := next(); more {
		t.Errorf("a further chunk has %d rows", chunk.Len())
	}
}
