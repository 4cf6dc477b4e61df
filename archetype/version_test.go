package archetype_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// grove is a table of four chunks, with the Versions that they had when last looked at.
type grove struct {
	*forest
	versions []archetype.Version
}

func newGrove() *grove {
	g := &grove{forest: newForest(nil)}
	g.trees = nil
	for i := range 4 * storage.ChunkRows {
		g.trees = append(g.trees, g.Spawn(height{i}, weight{}, branches{}, sapling{}))
	}
	g.changedChunks()
	return g
}

// changedChunks lists the chunks whose Versions are new since the last call.
func (g *grove) changedChunks() (changed []int) {
	before := g.versions
	g.versions = nil
	for chunk := range g.reading.Chunks() {
		version := archetype.VersionOf(chunk)
		if !slices.Contains(before, version) {
			changed = append(changed, len(g.versions))
		}
		g.versions = append(g.versions, version)
	}
	return changed
}

func (g *grove) expect(t *testing.T, after string, want ...int) {
	t.Helper()
	if got := g.changedChunks(); !slices.Equal(got, want) {
		t.Errorf("after %s, chunks %v have new Versions, want %v", after, got, want)
	}
}

func TestOnlyWrittenChunksGetNewVersions(t *testing.T) {
	g := newGrove()
	g.expect(t, "nothing")
	g.heights.Set(g.trees[storage.ChunkRows], height{-1})
	g.expect(t, "a Set", 1)
	g.saplings.Set(g.trees[0], sapling{1})
	g.expect(t, "a Set of a component that the query lacks")
	g.Spawn(planted{})
	g.expect(t, "a spawn in another table")
	g.Despawn(g.trees[0])
	g.expect(t, "a despawn", 0, 3)
}

func TestVersionsSeeWritesThroughKeptPointers(t *testing.T) {
	g := newGrove()
	kept := g.heights.Get(g.trees[2*storage.ChunkRows])
	g.expect(t, "a Get", 2)
	g.expect(t, "no write")
	kept.N++
	g.Spawn(planted{})
	g.expect(t, "a write just before a structural change", 2)
	g.expect(t, "the end of the pointer's life")
}

func TestLoopThatWritesNothingKeepsVersions(t *testing.T) {
	g := newGrove()
	visit := func(step int) {
		for h := range g.writing.All() {
			h.N += step
		}
	}
	for range 200 {
		visit(1)
		g.expect(t, "a loop that writes", 0, 1, 2, 3)
	}
	for range 64 {
		visit(0)
		g.changedChunks()
	}
	for range 3 {
		visit(0)
		g.Spawn(planted{})
		g.expect(t, "a loop that only reads")
		g.Spawn(planted{})
		g.expect(t, "a spawn")
	}
}

func TestVersionOfRefusesParallelLoops(t *testing.T) {
	g := newGrove()
	g.SetWorkers(1)
	defer func() { mentions(t, recover(), "VersionOf", "call it in a loop over Chunks") }()
	g.writing.Parallel(func(chunk archetype.Chunk1[height]) { archetype.VersionOf(chunk) })
}
