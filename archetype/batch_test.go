package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestBatchesRelinkFullChunks(t *testing.T) {
	const n = 3*storage.ChunkRows + 5
	w := newWorld(t)
	w.Spawn(Health{}, Position{}) // the destination has a small chunk already
	entities := spawnHealthy(w, n)
	health := archetype.Of[Health](w)
	positions := archetype.Of[Position](w)
	all := archetype.NewQuery1[Health](w)
	inFullChunk := entities[2*storage.ChunkRows+7]
	address := health.Get(inFullChunk)

	positions.SetAll(all, Position{X: 3})
	equal(t, "the row stayed put", health.Get(inFullChunk), address)
	for i, e := range entities {
		equal(t, "values", [2]int{int(health.Get(e).Points), int(positions.Get(e).X)}, [2]int{i, 3})
	}
	positions.RemoveAll(all)
	equal(t, "the row stayed put again", health.Get(inFullChunk), address)
	equal(t, "positions", archetype.NewQuery1[Position](w).Count(), 0)
}

func TestBundleMakesOneMove(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{1}, Velocity{}, Frozen{})
	explode := archetype.NewBundle2[Position, Odd](w, archetype.Without[Velocity](), archetype.Without[Frozen]())
	equal(t, "Set", explode.Set(e, Position{X: 1}, Odd{2}), true)
	equal(t, "tables, with none in between", w.Stats().Tables, 2)
	row, _ := archetype.NewQuery3[Health, Position, Odd](w, archetype.Without[Velocity](), archetype.Without[Frozen]()).Single()
	h, p, o := row.Get()
	equal(t, "values", [3]int{int(h.Points), int(p.X), int(o[0])}, [3]int{1, 1, 2})
}

func TestPanicInAFillLeavesWholeEntities(t *testing.T) {
	w := newWorld(t)
	added := 0
	spawner := archetype.NewSpawner1[Health](w)
	archetype.OnAdd(w, func(entity, Health) { added++ })
	spawn := func() { spawner.SpawnMany(2000, storetest.Each1(func(int, entity, *Health) { w.Spawn() })) }
	mentions(t, panicOf(spawn), "Spawn entities: a fill function cannot")
	mentions(t, panicOf(func() { w.Defer(spawn) }), "a fill function cannot")
	equal(t, "entities and calls", [2]int{w.Len(), added}, [2]int{4000, 4000})
}

func TestSwitchesSplitEveryKindOfLoop(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	odd := archetype.Of[Odd](w)
	var entities []entity
	archetype.NewSpawner2[Health, Odd](w).SpawnMany(5, storetest.Each2(func(_ int, e entity, _ *Health, _ *Odd) { entities = append(entities, e) }))
	address := health.Get(entities[1])
	health.Disable(entities[1])
	w.Disable(entities[2])
	odd.Disable(entities[4])
	equal(t, "a disabled component stayed put", health.Get(entities[1]), address)

	query := archetype.NewQuery2[Health, Odd](w, archetype.Optional[Odd]())
	var byAll, byRows, byChunks, inParallel []bool // whether each match shows its Odd
	for _, o := range query.All() {
		byAll = append(byAll, o != nil)
	}
	for row := range query.Rows() {
		_, o := row.Get()
		byRows = append(byRows, o != nil)
	}
	note := func(into *[]bool, chunk archetype.Chunk2[Health, Odd]) {
		for range chunk.Len() {
			_, odds := chunk.Columns()
			*into = append(*into, odds != nil)
		}
	}
	for chunk := range query.Chunks() {
		note(&byChunks, chunk)
	}
	w.SetWorkers(1)
	query.Parallel(func(chunk archetype.Chunk2[Health, Odd]) { note(&inParallel, chunk) })
	for _, got := range [][]bool{byAll, byRows, byChunks, inParallel} {
		equal(t, "matches", len(got) == 3 && got[0] && got[1] && !got[2], true)
	}
	same(t, "Without", entitiesOf(archetype.NewQuery1[Health](w, archetype.Without[Odd]())), entities[4])
	same(t, "IncludeDisabled", entitiesOf(archetype.NewQuery1[Health](w, archetype.IncludeDisabled())), entities...)
}
