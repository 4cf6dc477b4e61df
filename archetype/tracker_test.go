package archetype_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// watch returns a reading query over changes of health that has run once.
func watch(in archetype.Scope) *archetype.Query1[Health] {
	q := archetype.NewQuery1[Health](in, archetype.Read[Health](), archetype.Changed[Health]())
	entitiesOf(q)
	return q
}

func TestOnlyWritesAreChanges(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3*storage.ChunkRows)
	health := archetype.Of[Health](w)
	frozen := archetype.Of[Frozen](w)
	changed := watch(w)

	health.Value(entities[1])
	health.Has(entities[1])
	health.Disable(entities[2])
	health.Enable(entities[2])
	entitiesOf(archetype.NewQuery1[Health](w, archetype.Read[Health]()))
	entitiesOf(archetype.NewQuery1[Health](archetype.NewReadOnlyStage(w, "Draw")))
	frozen.SetAll(archetype.NewQuery1[Health](w), Frozen{})
	frozen.Remove(entities[3])
	same(t, "after reads and moves", entitiesOf(changed))

	health.Get(entities[3])
	health.Set(entities[2000], Health{})
	frozen.RemoveAll(archetype.NewQuery1[Frozen](w))
	equal(t, "Count", changed.Count(), 2)
	same(t, "after writes and moves", slices.SortedFunc(slices.Values(entitiesOf(changed)), entity.Compare), entities[3], entities[2000])
	same(t, "a second time", entitiesOf(changed))
}

func TestEveryWritableLoopCountsTheRowsThatItVisited(t *testing.T) {
	w := newWorld(t)
	w.SetWorkers(2)
	entities := spawnHealthy(w, 2*storage.ChunkRows)
	one := w.Spawn(Health{}, Odd{}) // its table comes last
	narrow := archetype.NewQuery1[Health](w)
	changed := watch(w)
	wide := archetype.NewQuery4[Bag, Odd, Frozen, Health](w, archetype.Optional[Bag](), archetype.Optional[Odd](), archetype.Optional[Frozen]())

	for h := range narrow.All() {
		if h.Points == 2 {
			break
		}
	}
	same(t, "All", entitiesOf(changed), entities[:3]...)
	for row := range wide.Rows() {
		if row.Entity() == entities[storage.ChunkRows] {
			break
		}
	}
	same(t, "Rows", entitiesOf(changed), entities[:storage.ChunkRows+1]...)
	for range narrow.Chunks() {
		break
	}
	same(t, "Chunks", entitiesOf(changed), entities[:storage.ChunkRows]...)
	narrow.Parallel(func(archetype.Chunk1[Health]) {})
	same(t, "Parallel", entitiesOf(changed), append(entities, one)...)
	archetype.NewQuery2[Health, Odd](w).Single()
	same(t, "Single", entitiesOf(changed), one)
}

func TestParallelBodiesMayGetTrackedComponents(t *testing.T) {
	w := newWorld(t)
	w.SetWorkers(4)
	entities := spawnHealthy(w, 8*storage.ChunkRows)
	health := archetype.Of[Health](w)
	changed := watch(w)
	archetype.NewQuery1[Health](w, archetype.Read[Health]()).Parallel(func(chunk archetype.Chunk1[Health]) {
		health.Get(entities[0])
		health.Get(chunk.Entities()[0])
	})
	visited := 0
	w.SetWorkers(1)
	changed.Parallel(func(chunk archetype.Chunk1[Health]) { visited += chunk.Len() })
	equal(t, "changed entities", visited, 8)
}

func TestAQuerysOwnVisitsAreNewsOnlyToOthers(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3)
	health := archetype.Of[Health](w)
	other := watch(w)
	clamp := archetype.NewQuery1[Health](w, archetype.Changed[Health]())
	same(t, "the first run", entitiesOf(clamp), entities...)
	same(t, "the second", entitiesOf(clamp))
	same(t, "another query", entitiesOf(other), entities...)

	health.Get(entities[2])
	for range clamp.All() {
		health.Get(entities[0]) // behind the loop
	}
	same(t, "a write from its own body", entitiesOf(clamp), entities[0])
}

func TestAWriteIsNotMissedByAnInnerLoopOrInAPanic(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	inner := watch(w)
	for _, outer := range []*archetype.Query1[Health]{
		archetype.NewQuery1[Health](w), archetype.NewQuery1[Health](w, archetype.Changed[Health]()),
	} {
		for h := range outer.All() {
			entitiesOf(inner)
			h.Points++
		}
		same(t, "after the outer loop", entitiesOf(inner), e)
	}

	crash := func() {
		for h := range archetype.NewQuery1[Health](w).All() {
			h.Points++
			panic("in the body")
		}
	}
	panicOf(crash)
	w.Recover()
	same(t, "after Recover", entitiesOf(inner), e)
	panicOf(func() { w.Defer(crash) })
	same(t, "after Defer", entitiesOf(inner), e)
}

func TestStampsPassTwoToThe32(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3*storage.ChunkRows)
	health := archetype.Of[Health](w)
	slow := watch(w)
	fast := watch(w)
	archetype.SetChangeClock[Health](w, math.MaxUint32-1)
	before := entities[0]
	after := entities[storage.ChunkRows]
	health.Get(before)
	same(t, "before", entitiesOf(fast), before)
	health.Get(after)
	same(t, "after", entitiesOf(fast), after)
	same(t, "both", entitiesOf(slow), before, after)
	same(t, "again", entitiesOf(slow))
}

func TestFiltersCombine(t *testing.T) {
	w := newWorld(t)
	q := archetype.NewQuery1[Odd](w, archetype.Changed[Health](), archetype.Added[Frozen]())
	health := archetype.Of[Health](w)
	frozen := archetype.Of[Frozen](w)
	a := w.Spawn(Odd{}, Health{})
	b := w.Spawn(Odd{}, Health{})
	c := w.Spawn(Odd{}, Health{}, Frozen{})
	same(t, "at first", entitiesOf(q), c)
	for _, e := range []entity{a, b, c} {
		frozen.Set(e, Frozen{})
	}
	health.Get(b)
	health.Get(c)
	same(t, "changed and added", entitiesOf(q), b)
}

func TestBatchOverChangesRunsTheQuery(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 4)
	health := archetype.Of[Health](w)
	frozen := archetype.Of[Frozen](w)
	changed := watch(w)
	health.Get(entities[0])
	health.Get(entities[1])
	frozen.SetAll(changed, Frozen{})
	health.Get(entities[0])
	frozen.RemoveAll(changed)
	health.Get(entities[2])
	w.DespawnAll(changed)
	same(t, "frozen", entitiesOf(archetype.NewQuery1[Frozen](w)), entities[1])
	equal(t, "entities", w.Len(), 3)
}

func TestReadOnlyStagesLeaveNoTrace(t *testing.T) {
	run := func(watched bool) (*archetype.World, *archetype.Query1[Health]) {
		w := newWorld(t)
		entities := spawnHealthy(w, 4)
		own := watch(w)
		outside := (*archetype.Query1[Health])(nil)
		if watched {
			stage := archetype.NewReadOnlyStage(w, "Draw")
			outside = watch(stage)
			archetype.NewRemovals[Health](stage)
			entitiesOf(archetype.NewQuery1[Health](stage, archetype.Added[Health]()))
		}
		for i, e := range entities[:3] {
			archetype.Of[Health](w).Get(e)
			if watched {
				entitiesOf(outside)
			}
			if i == 1 {
				entitiesOf(own)
			}
		}
		w.Despawn(entities[3])
		return w, outside
	}
	plain, _ := run(false)
	w, outside := run(true)
	equal(t, "the same hash", slices.Equal(hashOf(t, w), hashOf(t, plain)), true)

	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	must(t, snapshot.Restore(w))
	equal(t, "changes after a restore", outside.Count(), 3)
}

func TestUnreadChangesCountInTheHash(t *testing.T) {
	w := newWorld(t)
	archetype.Register[Health](w, "Health")
	e := spawnHealthy(w, 2)[0]
	watch(w)
	before := hashOf(t, w)
	archetype.Of[Health](w).Get(e)
	equal(t, "changed parts", slices.Equal(changedParts(before, hashOf(t, w)), []string{"Health"}), true)
}

func TestEachReaderOfRemovalsKeepsItsPlace(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3)
	first := archetype.NewRemovals[Health](w)
	second := archetype.NewRemovals[Health](w)
	archetype.Of[Health](w).Remove(entities[2])
	w.Despawn(entities[0])
	for range first.All() {
		break
	}
	same(t, "the rest", slices.Collect(first.All()), entities[0])
	same(t, "another reader", slices.Collect(second.All()), entities[2], entities[0])
	same(t, "again", slices.Collect(second.All()))
}

func TestAWriteIsNotMissedWhenAPanicIsRecoveredInsideASystem(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	changed := watch(w)
	crash := func() {
		panicOf(func() {
			for h := range archetype.NewQuery1[Health](w).All() {
				h.Points++
				panic("in the body")
			}
		})
	}
	w.Defer(crash)
	same(t, "after Defer", entitiesOf(changed), e)
	archetype.OnAdd(w, func(entity, Frozen) { crash() })
	w.Spawn(Frozen{})
	same(t, "after an observer", entitiesOf(changed), e)
	w.Defer(func() {
		panicOf(func() {
			archetype.NewQuery1[Health](w).Parallel(func(archetype.Chunk1[Health]) { panic("in the body") })
		})
	})
	same(t, "after Parallel", entitiesOf(changed), e)
	w.Defer(func() { entitiesOf(archetype.NewQuery1[Odd](w)) })
	same(t, "again", entitiesOf(changed))
}

func TestParallelBodiesMayLoopOverTrackedComponents(t *testing.T) {
	w := newWorld(t)
	w.SetWorkers(2)
	archetype.NewSpawner1[Odd](w).SpawnMany(2*storage.ChunkRows, nil)
	entities := spawnHealthy(w, 3)
	inner := archetype.NewQuery1[Health](w)
	changed := watch(w)
	var together sync.WaitGroup
	together.Add(2)
	archetype.NewQuery1[Odd](w).Parallel(func(archetype.Chunk1[Odd]) {
		together.Done()
		together.Wait()
		entitiesOf(inner)
	})
	same(t, "changed", entitiesOf(changed), entities...)
}

func TestRemovalsOfTypesWithOneGoNameStayApart(t *testing.T) {
	w := newWorld(t)
	type Twin struct{}
	archetype.Register[Twin](w, "outer")
	outer := archetype.NewRemovals[Twin](w)
	{
		type Twin struct{}
		inner := archetype.NewRemovals[Twin](w)
		e := w.Spawn(Twin{})
		w.Despawn(e)
		same(t, "the other type's", slices.Collect(outer.All()))
		same(t, "its own", slices.Collect(inner.All()), e)
	}
}

func TestRunsEndWhereEitherChangesOrSwitchesDo(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 2*storage.ChunkRows)
	health := archetype.Of[Health](w)
	changed := watch(w)
	lengths := []int{1, 7, 8, 9, 63, 64, 65, 512}
	row := 0
	for i, n := range lengths {
		for _, e := range entities[row : row+n] {
			health.Get(e)
		}
		row += n + 1
		if i%2 == 0 {
			health.Get(entities[row-1])
			health.Disable(entities[row-1])
		}
	}
	for _, e := range entities[storage.ChunkRows:] {
		health.Get(e)
	}
	var got []int
	for chunk := range changed.Chunks() {
		got = append(got, chunk.Len())
	}
	equal(t, "runs", fmt.Sprint(got), fmt.Sprint(append(lengths, storage.ChunkRows)))
}

func TestChangeFollowsTheRowThatFillsAHole(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 2*storage.ChunkRows)
	changed := watch(w)
	last := entities[len(entities)-1]
	archetype.Of[Health](w).Get(last)
	w.Despawn(entities[0])
	same(t, "changed", entitiesOf(changed), last)
}
