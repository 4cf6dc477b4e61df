package archetype_test

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// These test snapshots and hashes of components that refer to other memory.

func digestsOf(t *testing.T, w *archetype.World) []archetype.Digest {
	t.Helper()
	digests, err := archetype.Hashes(w)
	must(t, err)
	return digests
}

// checked runs work as the stage would run in checked mode.
func checked(w *archetype.World, stage *archetype.Stage, work func()) (err error) {
	w.Defer(func() {
		stage.BeginCheck(true)
		work()
		err = stage.EndCheck()
	})
	return err
}

// The sums are those of the first release, commit 0681409. Never change them.
func TestWorldsKeepTheirReleasedHashes(t *testing.T) {
	terrain, _ := sharers(1500, Terrain{Heights: bytes.Repeat([]byte{1}, 3000)})
	for want, w := range map[string]*archetype.World{
		"5252d5569116a7cb 02e75962d7a222b3": terrain,
		"5252d5569116a7cb 1499f3bb10598a88": backpackers(1500),
	} {
		for range 3 {
			digests := digestsOf(t, w)
			equal(t, "the sums", fmt.Sprintf("%016x %016x", digests[0].Sum, digests[1].Sum), want)
		}
	}
}

// followsEdits checks that a world's hash is always that of a copy, which remembers nothing.
func followsEdits(t *testing.T, w *archetype.World, edits ...func()) {
	t.Helper()
	before := digestsOf(t, w)
	for i, edit := range edits {
		edit()
		var snapshot archetype.Snapshot
		fresh := archetype.NewWorld()
		must(t, snapshot.Take(w))
		must(t, snapshot.Restore(fresh))
		got := digestsOf(t, w)
		if slices.Equal(got, before) || !slices.Equal(got, digestsOf(t, fresh)) {
			t.Errorf("after edit %d the hash is %v, and that of a copy %v", i, got, digestsOf(t, fresh))
		}
		before = got
	}
}

func TestHashesSeeEditsOfASharedValue(t *testing.T) {
	heights := make([]byte, 3000)
	raise := func() { heights[2999]++ }
	lower := func() { heights[2999]-- }
	w, plain := sharers(1500, Terrain{Heights: heights})
	followsEdits(t, w, raise, lower, func() { plain.Tick++ }, raise)
	w, tagged := sharers(1500, TaggedTerrain{Heights: heights})
	followsEdits(t, w, raise, lower, func() { tagged.Tick++ }, raise)

	shared := digestsOf(t, w)
	tagged.Heights = slices.Clone(heights)
	equal(t, "a private copy has the same hash", slices.Equal(digestsOf(t, w), shared), true)
}

func TestCallsOfHashesMayOverlap(t *testing.T) {
	w, _ := sharers(100, Terrain{Heights: make([]byte, 3000)})
	want := digestsOf(t, w)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 20 {
				if got, err := archetype.Hashes(w); err != nil || !slices.Equal(got, want) {
					t.Errorf("got %v and %v, want %v", got, err, want)
				}
			}
		})
	}
	group.Wait()
}

func TestCheckedModeSeesAWriteToASharedValue(t *testing.T) {
	heights := make([]byte, 3000)
	w, _ := sharers(100, Terrain{Heights: heights})
	stage := archetype.NewStage(w, "reader", "reader")
	must(t, checked(w, stage, func() {}))
	heights[0]++
	must(t, checked(w, stage, func() {}))
	mentions(t, checked(w, stage, func() { heights[0]++ }), "Terrain", "Write:true")
}

func TestBackpacksAllocateLittleButTheirMaps(t *testing.T) {
	const (
		entities = 5000
		perMap   = 2 // the runtime's header, and its one group of entries
		slabs    = entities / 100
	)
	w := backpackers(entities)
	want := digestsOf(t, w)
	var snapshot archetype.Snapshot
	for _, test := range []struct {
		name string
		work func()
		most float64
	}{
		{"take", func() { must(t, snapshot.Take(w)) }, perMap*entities + slabs},
		{"restore", func() { must(t, snapshot.Restore(w)) }, perMap*entities + slabs},
		{"hash", func() { digestsOf(t, w) }, 20},
	} {
		if got := allocs.PerRun(2, test.work); got > test.most {
			t.Errorf("%s: %v allocations, want at most %v", test.name, got, test.most)
		}
	}

	for pack := range archetype.NewQuery1[Backpack](w).All() {
		pack.Slots[0]++
		pack.Counts["gems"] = 1
	}
	must(t, snapshot.Restore(w))
	equal(t, "the restored world has its hash", slices.Equal(digestsOf(t, w), want), true)
}
