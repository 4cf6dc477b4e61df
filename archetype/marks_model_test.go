package archetype_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file changes large tables a little at a time, in every way that there is, and checks all that skips unchanged
// blocks against what reads everything.

var forestSeeds = flag.Int("forest.seeds", 12, "how many seeds TestSkippedBlocksAreUnchanged tries")

type (
	height  struct{ N int }
	weight  struct{ N int32 }
	planted struct{}
	sapling struct{ Age int16 }
	nextTo  struct {
		Tree entity `colonnade:"link"`
	}
	branches struct {
		N       int
		Lengths []int
		Cache   int `colonnade:"transient"`
	}
)

// forest is a world with the accessors that the changes use.
type forest struct {
	*archetype.World
	rng   *rand.Rand
	trees []entity // dead ones too
	kept  []*int   // pointers for writing, from since the last structural change

	heights  archetype.Handle[height]
	weights  archetype.Handle[weight]
	branches archetype.Handle[branches]
	saplings archetype.Handle[sapling]
	links    archetype.Handle[nextTo]
	both     *archetype.Bundle2[height, weight]
	reading  *archetype.Query3[height, weight, branches]
	writing  *archetype.Query1[height]
	young    *archetype.Query1[sapling]
	heavy    *archetype.Query1[weight]
	grown    *archetype.Query1[weight] // has a Changed term; nil until first used
}

func newForest(rng *rand.Rand) *forest {
	w := archetype.NewWorld()
	return &forest{
		World: w, rng: rng, trees: []entity{{}},
		heights:  archetype.Of[height](w),
		weights:  archetype.Of[weight](w),
		branches: archetype.Of[branches](w),
		saplings: archetype.Of[sapling](w),
		links:    archetype.Of[nextTo](w),
		both:     archetype.NewBundle2[height, weight](w),
		reading: archetype.NewQuery3[height, weight, branches](w,
			archetype.Read[height](), archetype.ReadOptional[weight](), archetype.ReadOptional[branches]()),
		writing: archetype.NewQuery1[height](w),
		heavy:   archetype.NewQuery1[weight](w, archetype.Read[weight](), archetype.With[sapling]()),
		young:   archetype.NewQuery1[sapling](w, archetype.Read[sapling]()),
	}
}

func (f *forest) tree() entity { return f.trees[f.rng.IntN(len(f.trees))] }

func (f *forest) plant() {
	n := []int{1, 100, 300, storage.ChunkRows + 200}[f.rng.IntN(4)]
	if f.Len() > 3*storage.ChunkRows {
		n = 1
	}
	if f.rng.IntN(2) == 0 {
		archetype.NewSpawner2[height, sapling](f).SpawnMany(n, func(_ int, entities []entity, _ []height, _ []sapling) {
			f.trees = append(f.trees, entities...)
		})
		return
	}
	spawner := archetype.NewSpawner4[height, weight, branches, planted](f)
	for i := range n {
		f.trees = append(f.trees, spawner.Spawn(height{i}, weight{}, branches{}, planted{}))
	}
}

// changeStructure makes one structural change, which ends the life of the kept pointers.
func (f *forest) changeStructure() {
	f.kept = nil
	e := f.tree()
	switch f.rng.IntN(16) {
	case 0, 1:
		f.plant()
	case 2:
		f.Despawn(e)
	case 3: // the table ends with as many rows as it had
		f.trees = append(f.trees, f.Clone(e))
		f.Despawn(e)
	case 4:
		f.Defer(func() {
			for range 10 {
				f.Despawn(f.tree())
			}
		})
		f.plant()
	case 5:
		if !f.weights.Remove(e) {
			f.weights.Set(e, weight{1})
		}
	case 6:
		f.weights.SetAll(f.young, weight{f.rng.Int32()})
	case 7:
		f.weights.RemoveAll(f.young)
	case 8:
		if f.rng.IntN(4) == 0 {
			f.DespawnAll(f.young)
		}
	case 9:
		f.writing.SortBy(func(h *height) float64 { return float64(h.N) })
	case 10:
		if f.weights.Enabled(e) {
			f.weights.Disable(e)
		} else {
			f.weights.Enable(e)
		}
	case 11:
		f.Disable(e)
		f.Enable(f.tree())
	case 12:
		f.links.Set(e, nextTo{f.tree()})
	case 13:
		f.both.Set(e, height{f.rng.Int()}, weight{f.rng.Int32()})
	case 14:
		f.Defer(func() {
			for range 10 {
				f.both.Set(f.tree(), height{f.rng.Int()}, weight{f.rng.Int32()})
			}
		})
	default:
		if f.rng.IntN(4) == 0 {
			f.Compact()
		}
	}
}

// changeValue writes a value, and moves no row.
func (f *forest) changeValue(t *testing.T) {
	e := f.tree()
	n := f.rng.Int()
	switch f.rng.IntN(13) {
	case 0:
		if f.heights.Has(e) {
			f.heights.Set(e, height{n})
		}
	case 1:
		if h := f.heights.Get(e); h != nil {
			f.kept = append(f.kept, &h.N)
		}
	case 2, 3:
		if len(f.kept) > 0 {
			*f.kept[f.rng.IntN(len(f.kept))] = n
		}
	case 4:
		left := f.rng.IntN(f.Len() + 1)
		for h := range f.writing.All() {
			if left == 0 {
				f.kept = append(f.kept, &h.N)
				break
			}
			left--
		}
	case 5:
		f.writing.Parallel(func(chunk archetype.Chunk1[height]) {
			row := n % chunk.Len()
			chunk.Columns()[row].N++
			if w := f.weights.Get(chunk.Entities()[row]); w != nil {
				w.N++
			}
		})
	case 6:
		if f.branches.Has(e) {
			f.branches.Set(e, branches{N: n, Lengths: make([]int, n%3), Cache: n % 2})
		}
	case 7: // a copy that was taken for reading shares its slice
		for _, b := range f.branches.Values(f.trees) {
			if len(b.Lengths) > 0 {
				b.Lengths[0]++
			}
		}
	case 8:
		if f.weights.Has(e) {
			dynamic := archetype.DynamicOf(f)
			for _, c := range dynamic.ComponentsOf(e) {
				if _, isWeight := valueOf(dynamic, e, c.ID).(weight); isWeight {
					must(t, dynamic.Set(e, c.ID, weight{int32(n)}))
				}
			}
		}
	case 9:
		if f.grown == nil && n%8 == 0 {
			f.grown = archetype.NewQuery1[weight](f, archetype.Changed[weight](), archetype.Read[weight]())
		}
		if f.grown != nil {
			for range f.grown.Chunks() {
			}
		}
	case 10: // so many look-ups that the last ones take the fast path
		for _, h := range f.heights.GetMany(f.trees) {
			if f.rng.IntN(storage.ChunkRows) == 0 {
				f.kept = append(f.kept, &h.N)
				h.N++
			}
		}
	case 11:
		f.weights.SetAll(f.heavy, weight{int32(n)})
	default:
		f.weights.Get(e) // writes no value, but is a change to a tracker
	}
}

func valueOf(dynamic archetype.Dynamic, e entity, id archetype.ComponentID) any {
	value, _ := dynamic.Value(e, id)
	return value
}

// versionLog holds a checksum of the content that each Version has named.
type versionLog struct {
	sums    map[archetype.Version]uint64
	repeats int
}

func (l *versionLog) check(t *testing.T, f *forest) {
	for chunk := range f.reading.Chunks() {
		var sum uint64
		add := func(n int) { sum = sum*1099511628211 + uint64(n) + 1 }
		heights, weights, branches := chunk.Columns()
		for i, e := range chunk.Entities() {
			add(int(e.Index()))
			add(heights[i].N)
		}
		for _, w := range weights {
			add(int(w.N))
		}
		for _, b := range branches {
			add(b.N + len(b.Lengths))
		}

		version := archetype.VersionOf(chunk)
		if before, seen := l.sums[version]; seen && before != sum {
			t.Fatalf("%v names two contents", version)
		} else if seen {
			l.repeats++
		}
		l.sums[version] = sum
	}
}

// keyframe is a snapshot that is taken again and again, with what its world was like at the time.
type keyframe struct {
	archetype.Snapshot
	hashes []archetype.Digest
	quick  []archetype.Digest
	trees  []entity
}

func (k *keyframe) take(t *testing.T, f *forest) {
	must(t, k.Take(f.World))
	k.hashes = hashOf(t, f.World)
	k.quick = quickHashOf(t, f.World)
	k.trees = slices.Clone(f.trees)
}

// checkCopy makes a world that has no history from the snapshot's lists, and compares its hashes.
func (k *keyframe) checkCopy(t *testing.T) {
	lists, err := archetype.Flatten(&k.Snapshot)
	must(t, err)
	w, _ := assemble(t, lists)
	sameDigests(t, "the hashes of a copy", hashOf(t, w), k.hashes)
	sameDigests(t, "the quick hashes of a copy", quickHashOf(t, w), k.quick)
}

// checkDifferences checks that both kinds of hash find the same differences between two keyframes.
func (k *keyframe) checkDifferences(t *testing.T, other *keyframe) {
	want := archetype.Differences(k.hashes, other.hashes)
	if got := archetype.Differences(k.quick, other.quick); !slices.Equal(got, want) {
		t.Fatalf("the quick hashes differ in %q, and the hashes in %q", got, want)
	}
}

func quickHashOf(t *testing.T, w *archetype.World) []archetype.Digest {
	t.Helper()
	digests, err := archetype.QuickHashes(w)
	must(t, err)
	return digests
}

func sameDigests(t *testing.T, what string, got, want []archetype.Digest) {
	t.Helper()
	if differences := archetype.Differences(got, want); differences != nil {
		t.Fatalf("%s differ in %q", what, differences)
	}
}

func (k *keyframe) restore(t *testing.T, f *forest) {
	must(t, k.Restore(f.World))
	f.trees = slices.Clone(k.trees)
	f.kept = nil
	sameDigests(t, "the hashes after a restore", hashOf(t, f.World), k.hashes)
	if f.rng.IntN(2) == 0 { // not always, because asking for versions could hide a wrong mark
		sameDigests(t, "the quick hashes after a restore", quickHashOf(t, f.World), k.quick)
	}
	for _, b := range f.branches.Values(f.trees) {
		if b.Cache != 0 {
			t.Fatal("a transient field has survived a restore")
		}
	}
	must(t, f.Validate())
}

func TestSkippedBlocksAreUnchanged(t *testing.T) {
	repeats := 0
	for seed := range uint64(*forestSeeds) {
		rng := rand.New(rand.NewPCG(seed, 0))
		forests := [...]*forest{newForest(rng), newForest(rng)}
		versions := versionLog{sums: map[archetype.Version]uint64{}}
		var ring [3]keyframe
		for range 3 {
			forests[0].plant()
		}
		for range 300 {
			f := forests[rng.IntN(5)/4]
			k := &ring[rng.IntN(len(ring))]
			switch n := rng.IntN(20); {
			case n < 3:
				f.changeStructure()
			case n < 10:
				f.changeValue(t)
			case n < 14:
				versions.check(t, f)
			case n < 18 || k.hashes == nil:
				k.take(t, f)
				k.checkDifferences(t, &ring[0])
				if n == 14 {
					k.checkCopy(t)
				}
			default:
				k.restore(t, f)
			}
		}
		repeats += versions.repeats
		if archetype.HasUnreliableMarks(forests[0].World) {
			t.Fatal("only the safety net has noticed a write")
		}
	}
	if repeats == 0 {
		t.Error("no Version was ever seen twice")
	}
}
