package archetype_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// These measure snapshots and hashes of components that refer to other memory.

// Backpack has a string, a slice and a map.
type Backpack struct {
	Owner  string
	Slots  []int32
	Counts map[string]int
}

func backpackers(n int) *archetype.World {
	w := archetype.NewWorld()
	spawner := archetype.NewSpawner1[Backpack](w)
	for i := range n {
		spawner.Spawn(Backpack{
			Owner:  "owner " + strconv.Itoa(i),
			Slots:  []int32{int32(i), 2, 3, 4},
			Counts: map[string]int{"arrows": i, "coins": 2},
		})
	}
	return w
}

func BenchmarkBackpacks(b *testing.B) {
	hash := func(_ *archetype.Snapshot, w *archetype.World) error {
		_, err := archetype.Hashes(w)
		return err
	}
	for _, n := range []int{100_000, 1_000_000} {
		for _, test := range []struct {
			name string
			work func(*archetype.Snapshot, *archetype.World) error
		}{{"take", (*archetype.Snapshot).Take}, {"restore", (*archetype.Snapshot).Restore}, {"hash", hash}} {
			b.Run(fmt.Sprint(test.name, "/", n), func(b *testing.B) {
				w := backpackers(n)
				var snapshot archetype.Snapshot
				if err := snapshot.Take(w); err != nil {
					b.Fatal(err)
				}
				if err := snapshot.Restore(w); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if err := test.work(&snapshot, w); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
