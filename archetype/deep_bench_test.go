package archetype_test

import (
	"bytes"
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

// Terrain and TaggedTerrain point at a large value, which many entities share.
type (
	Terrain struct {
		Tick    int
		Heights []byte
	}
	TaggedTerrain struct {
		Tick    int
		Heights []byte `colonnade:"digest"`
	}
)

// sharers returns a world of n entities with one value, and the first entity's component.
func sharers[T any](n int, value T) (*archetype.World, *T) {
	w := archetype.NewWorld()
	spawner := archetype.NewSpawner1[T](w)
	first := spawner.Spawn(value)
	for range n - 1 {
		spawner.Spawn(value)
	}
	return w, archetype.Of[T](w).Get(first)
}

// BenchmarkSharedValue hashes entities that share 1 MB, in alternation with one such entity. In "changed", the first row
// differs each time, so the cost is that of a first hash. "checked" is the hashing around one system in checked mode.
func BenchmarkSharedValue(b *testing.B) {
	heights := bytes.Repeat([]byte{1}, million)
	hash := func(w *archetype.World) {
		if _, err := archetype.Hashes(w); err != nil {
			b.Fatal(err)
		}
	}
	for _, test := range []struct {
		name    string
		prepare func(n int) (work func())
	}{
		{"changed", func(n int) func() {
			w, first := sharers(n, Terrain{Heights: heights})
			return func() {
				first.Tick++
				hash(w)
			}
		}},
		{"repeated", func(n int) func() {
			w, _ := sharers(n, Terrain{Heights: heights})
			hash(w)
			return func() { hash(w) }
		}},
		{"tagged", func(n int) func() {
			w, first := sharers(n, TaggedTerrain{Heights: heights})
			return func() {
				first.Tick++
				hash(w)
			}
		}},
		{"checked", func(n int) func() {
			w, _ := sharers(n, Terrain{Heights: heights})
			stage := archetype.NewStage(w, "reader", "reader")
			return func() {
				if err := checked(w, stage, func() {}); err != nil {
					b.Fatal(err)
				}
			}
		}},
	} {
		for _, n := range []int{500, 5000} {
			b.Run(fmt.Sprint(test.name, "/", n), func(b *testing.B) {
				workOnOne := test.prepare(1)
				workOnMany := test.prepare(n)
				var one, many best
				for b.Loop() {
					one.time(workOnOne)
					many.time(workOnMany)
				}
				b.ReportMetric(many.per(1), "ns/op")
				b.ReportMetric(one.per(1), "one-ns/op")
				b.ReportMetric(many.per(1)/one.per(1), "ratio")
			})
		}
	}
}
