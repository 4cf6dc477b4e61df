package archetype_test

import (
	"sync/atomic"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestACallAfterABatchPredictsOnlyItsOwnEntity(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3*storage.ChunkRows)
	child := w.Spawn(Parent{entities[7]})
	frozen := archetype.Of[Frozen](w)
	healthy := archetype.NewQuery1[Health](w)
	still := archetype.NewQuery1[Frozen](w)
	w.Defer(func() {
		frozen.SetAll(healthy, Frozen{})
		equal(t, "Remove finds the batch's tag", frozen.Remove(entities[0]), true)
		equal(t, "the predicted entities", archetype.PredictedEntities(w), 1)

		w.DespawnAll(still)
		equal(t, "the thawed entity lives", frozen.Set(entities[0], Frozen{}), true)
		equal(t, "a frozen entity lives", frozen.Set(entities[1], Frozen{}), false)
		equal(t, "a frozen entity's child lives", frozen.Set(child, Frozen{}), false)
		equal(t, "the predicted entities", archetype.PredictedEntities(w), 4)
	})
	equal(t, "entities", w.Len(), 1)
}

func TestParallelBodiesMayAskAboutAQueuedBatch(t *testing.T) {
	w := newWorld(t)
	w.SetWorkers(4)
	spawnHealthy(w, 4*storage.ChunkRows)
	archetype.NewSpawner2[Health, Position](w).SpawnMany(4*storage.ChunkRows, nil)
	health := archetype.Of[Health](w)
	healthy := archetype.NewQuery1[Health](w)
	var set atomic.Int64
	w.Defer(func() {
		w.DespawnAll(archetype.NewQuery1[Position](w))
		healthy.Parallel(func(chunk archetype.Chunk1[Health]) {
			for _, e := range chunk.Entities() {
				if health.Set(e, Health{1}) {
					set.Add(1)
				}
			}
		})
	})
	equal(t, "the Sets that acted", int(set.Load()), w.Len())
	equal(t, "entities", w.Len(), 4*storage.ChunkRows)
}

// An observer's batch is predicted once, though the change in progress may yet alter what it matches. A later call then
// reports false, but still acts.
func TestAnObserversBatchIsPredictedOnce(t *testing.T) {
	w := newWorld(t)
	healthy := archetype.NewQuery1[Health](w)
	positions := archetype.Of[Position](w)
	first, e := w.Spawn(Health{}), w.Spawn(Health{})
	archetype.OnRemove(w, func(lost entity, _ Health) {
		if lost == e {
			w.DespawnAll(healthy)
			equal(t, "the other entity lives", positions.Set(first, Position{}), false)
		}
	})
	var lives bool
	archetype.OnAdd(w, func(entity, Frozen) { lives = positions.Set(e, Position{}) })

	archetype.NewBundle1[Frozen](w, archetype.Without[Health]()).Set(e, Frozen{})
	equal(t, "the entity that lost its health lives", w.Alive(e), true)
	equal(t, "its Set's result", lives, false)
	equal(t, "its Set has acted", positions.Has(e), true)
}
