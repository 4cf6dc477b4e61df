package footprint_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/footprint"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type (
	Load  struct{ Value any }
	Chain struct {
		Next  *Chain
		Words [3]int
	}
)

func TestASnapshotMeasuresAsItDoesOnTheHeap(t *testing.T) {
	loaded := func(n int, value func(n int) any) func(*engine.World) {
		return func(w *engine.World) {
			for i := range n {
				w.Spawn(Load{value(i)})
			}
		}
	}
	shared := make([]byte, 1<<20)
	for name, fill := range map[string]func(*engine.World){
		"tables": func(w *engine.World) {
			spawner := archetype.NewSpawner2[engine.Position, engine.Velocity](w)
			for range 50_000 {
				spawner.Spawn(engine.Position{}, engine.Velocity{})
			}
		},
		"a resource":     func(w *engine.World) { engine.Resource[[1 << 20]byte](w) },
		"slices":         loaded(300, func(int) any { return make([]byte, 4096) }),
		"a shared slice": loaded(300, func(int) any { return shared }),
		"strings":        loaded(300, func(int) any { return strings.Repeat("a", 4096) }),
		"maps": loaded(10, func(int) any {
			m := map[int][]int{}
			for i := range 600 {
				m[i] = make([]int, 16)
			}
			return m
		}),
		"a ring": loaded(1, func(int) any {
			first := new(Chain)
			last := first
			for range 30_000 {
				last = &Chain{Next: last}
			}
			first.Next = last
			return first
		}),
	} {
		before := allocs.Live()
		snapshot := snapshotOf(t, fill)
		held := allocs.Live() - before
		if got := footprint.Of(snapshot).Bytes(); got < held*85/100 || got > held*115/100 {
			t.Errorf("%s: measured %d bytes, and the heap has %d", name, got, held)
		}
	}
	runtime.KeepAlive(shared)
}

func snapshotOf(t testing.TB, fill func(*engine.World)) *engine.Snapshot {
	app := engine.New(engine.Options{Workers: 1})
	fill(app.Sim())
	snapshot := new(engine.Snapshot)
	if err := snapshot.Take(app); err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestAUnionCountsSharedMemoryOnce(t *testing.T) {
	const size = 1 << 20
	text := strings.Repeat("a", size)
	union := footprint.Of(&Load{[]any{text, make([]byte, size)}})
	union.Add(footprint.Of(&Load{[]any{text[size/2:], make([]byte, size)}}))
	if got := union.Bytes(); got < 3*size || got > 3*size*105/100 {
		t.Errorf("the union has %d bytes, want about %d", got, 3*size)
	}
}

// BenchmarkAMillionNames measures a snapshot with a million references, and takes a new one for comparison.
func BenchmarkAMillionNames(b *testing.B) {
	app := engine.New(engine.Options{Workers: 1})
	spawner := archetype.NewSpawner3[engine.Position, engine.Velocity, engine.Name](app.Sim())
	for n := range 1_000_000 {
		spawner.Spawn(engine.Position{}, engine.Velocity{}, engine.Name("mote "+strconv.Itoa(n)))
	}
	var snapshot *engine.Snapshot
	b.Run("take", func(b *testing.B) {
		for b.Loop() {
			snapshot = new(engine.Snapshot)
			if err := snapshot.Take(app); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("measure", func(b *testing.B) {
		for b.Loop() {
			footprint.Of(snapshot)
		}
	})
}
