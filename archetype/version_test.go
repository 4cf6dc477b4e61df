package archetype_test

import (
	"math/rand/v2"
	"slices"
	"sync"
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
	g := &grove{forest: newForest(rand.New(rand.NewPCG(1, 1)))}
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

func TestRestoreKeepsTheVersionsOfUnwrittenChunks(t *testing.T) {
	g := newGrove()
	var older, newer archetype.Snapshot
	must(t, older.Take(g.World))
	first := g.versions
	g.heights.Set(g.trees[0], height{-1})
	g.Spawn(height{}, branches{}) // in a table that comes first
	g.Despawn(g.trees[len(g.trees)-1])
	must(t, newer.Take(g.World))
	must(t, older.Restore(g.World))
	g.expect(t, "a restore")
	equal(t, "the same Versions", slices.Equal(g.versions, first), true)
}

// sneak writes a row through a query that only reads, which the world cannot know.
func (g *grove) sneak(row, n int) {
	for r := range g.reading.Rows() {
		if h, _, _ := r.Get(); r.Entity() == g.trees[row] {
			h.N = n
		}
	}
}

func (g *grove) heightOf(row int) int {
	h, _ := g.heights.Value(g.trees[row])
	return h.N
}

func TestSnapshotsReadOnlyWrittenChunks(t *testing.T) {
	const unseen, seen = storage.ChunkRows, 2 * storage.ChunkRows
	g := newGrove()
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(g.World))
	quick := quickHashOf(t, g.World)
	g.sneak(unseen, -1)
	sameDigests(t, "the quick hashes", quickHashOf(t, g.World), quick)

	g.heights.Set(g.trees[seen], height{-2})
	must(t, snapshot.Take(g.World))
	g.sneak(unseen, -3)
	g.heights.Set(g.trees[seen], height{-4})
	must(t, snapshot.Restore(g.World))
	equal(t, "the row that Restore skips", g.heightOf(unseen), -3)
	equal(t, "the row that Restore copies", g.heightOf(seen), -2)

	g.Compact() // which forgets all versions
	must(t, snapshot.Restore(g.World))
	equal(t, "the row that Take has skipped", g.heightOf(unseen), unseen)
}

func TestLoopThatWritesWhatItDeclaredReadIsStillRewound(t *testing.T) {
	g := newGrove()
	var k keyframe
	for range 3 {
		k.take(t, g.forest)
		for row := range g.reading.Rows() {
			h, _, _ := row.Get()
			h.N++
		}
		k.restore(t, g.forest)
	}
}

func TestPointerKeptAcrossRestoresIsRewound(t *testing.T) {
	g := newGrove()
	kept := g.heights.Get(g.trees[storage.ChunkRows+100])
	var k keyframe
	for range 20 {
		k.take(t, g.forest)
		k.restore(t, g.forest)
		kept.N++
		k.restore(t, g.forest)
	}
}

func TestTakeAfterAFailedTakeIsWhole(t *testing.T) {
	type holder struct{ Value any }
	g := newGrove()
	var k keyframe
	k.take(t, g.forest)
	g.Despawn(g.trees[0])
	bad := g.Spawn(holder{func() {}}) // its table comes after the trees'
	mentions(t, k.Take(g.World), "holder")
	g.Despawn(bad)
	k.take(t, g.forest)
	k.restore(t, newForest(g.rng))
}

func TestStagesSideBySideAskForVersionsAndWrite(t *testing.T) {
	g := newGrove()
	var work []func()
	for _, name := range []string{"first", "second"} {
		heights := archetype.NewQuery1[height](archetype.NewStage(g.World, name, name), archetype.Read[height]())
		work = append(work, func() {
			for chunk := range heights.Chunks() {
				archetype.VersionOf(chunk)
			}
		})
	}
	writer := archetype.NewStage(g.World, "writer", "writer")
	saplings := archetype.NewQuery1[sapling](writer)
	weights := archetype.Of[weight](writer)
	work = append(work, func() {
		saplings.Parallel(func(chunk archetype.Chunk1[sapling]) {
			for _, e := range chunk.Entities() {
				weights.Set(e, weight{weights.Get(e).N + 1})
			}
		})
	})

	g.SetWorkers(4)
	for range 5 {
		g.Defer(func() {
			var running sync.WaitGroup
			for _, run := range work {
				running.Go(run)
			}
			running.Wait()
		})
		g.expect(t, "a parallel loop", 0, 1, 2, 3)
	}
}

// Each change leaves the chunks as long as they were.
func TestRestoreUndoesChangesThatKeepTheTablesShape(t *testing.T) {
	const row = 500
	writeInLoop := func(g *grove) {
		for r := range g.writing.Rows() {
			if r.Entity() == g.trees[row] {
				r.Get().N++
			}
		}
	}
	changes := map[string]func(*grove){
		"a loop": writeInLoop,
		"a loop that skips a disabled row": func(g *grove) {
			g.Disable(g.trees[1])
			writeInLoop(g)
		},
		"a Get of a tracked component": func(g *grove) {
			archetype.NewQuery1[height](g, archetype.Changed[height]())
			g.heights.Get(g.trees[row]).N++
		},
		"a despawn and a spawn": func(g *grove) {
			g.Despawn(g.trees[row])
			g.Spawn(height{}, weight{}, branches{}, sapling{})
		},
		"a batch and its opposite": func(g *grove) {
			archetype.Of[planted](g).SetAll(g.young, planted{})
			g.branches.RemoveAll(g.young)
			g.branches.SetAll(g.young, branches{N: 1})
			archetype.Of[planted](g).RemoveAll(g.young)
		},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			g := newGrove()
			var k keyframe
			k.take(t, g.forest)
			change(g)
			k.restore(t, g.forest)
			equal(t, "the safety net was needed", archetype.HasUnreliableMarks(g.World), false)
		})
	}
}

func TestRestoreOfUntrackedRowsRenewsTheirStamps(t *testing.T) {
	g := newGrove()
	var untracked, tracked keyframe
	untracked.take(t, g.forest)
	grown := archetype.NewQuery1[weight](g, archetype.Changed[weight](), archetype.Read[weight]())
	for range grown.Chunks() {
	}
	g.weights.Get(g.trees[2*storage.ChunkRows])
	tracked.take(t, g.forest)
	untracked.restore(t, g.forest)
	tracked.restore(t, g.forest)
}

func TestVersionTakenInsideAFillIsNotKept(t *testing.T) {
	g := newGrove()
	spawner := archetype.NewSpawner1[height](g)
	spawner.SpawnMany(100, func(_ int, _ []entity, heights []height) {
		g.changedChunks()
		heights[99].N = 1
	})
	equal(t, "the chunks with new Versions", len(g.changedChunks()), 1)
}

func TestRestoreClearsATransientValueThatIsWrittenAgain(t *testing.T) {
	g := newGrove()
	tree := g.trees[storage.ChunkRows]
	var early, late archetype.Snapshot
	g.branches.Get(tree).Cache = 1
	must(t, early.Take(g.World)) // the world keeps a shadow of the block, with the transient value
	g.Spawn(planted{})           // which ends the pointer's life
	must(t, early.Take(g.World))

	// A snapshot that is taken again lists the rows that have a transient value. After the restore there is none.
	g.branches.Set(tree, branches{N: 1})
	must(t, late.Take(g.World))
	must(t, late.Take(g.World))
	must(t, early.Restore(g.World))
	must(t, early.Take(g.World))

	g.branches.Get(tree).Cache = 1
	must(t, early.Restore(g.World))
	restored, _ := g.branches.Value(tree)
	equal(t, "the transient value", restored.Cache, 0)
}
