package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// outline is as large as a physics collider, and like one, has a slice that most entities leave nil.
type outline struct {
	Sizes [14]float32
	Path  []Position
}

// tiledWorld has n tiles and 25 balls.
type tiledWorld struct {
	*archetype.World
	balls     *archetype.Query2[Position, Velocity]
	positions *archetype.Query1[Position]
	all       *archetype.Query3[Position, Health, outline]
}

func newTiledWorld(n int) *tiledWorld {
	w := archetype.NewWorld()
	tiles := archetype.NewSpawner3[Position, Health, outline](w)
	for i := range n {
		tiles.Spawn(Position{X: float64(i)}, Health{1}, outline{})
	}
	for range 25 {
		w.Spawn(Position{}, Velocity{X: 1})
	}
	return &tiledWorld{
		World:     w,
		balls:     archetype.NewQuery2[Position, Velocity](w),
		positions: archetype.NewQuery1[Position](w),
		all:       archetype.NewQuery3[Position, Health, outline](w),
	}
}

func (w *tiledWorld) writeBalls() {
	for p, v := range w.balls.All() {
		p.X += v.X
	}
}

// visitTiles hands out pointers to every tile's position, and writes none of them.
func (w *tiledWorld) visitTiles() {
	w.writeBalls()
	for range w.positions.Chunks() {
	}
}

// writeAll writes one row of each block, so that the time is that of the snapshot.
func (w *tiledWorld) writeAll() {
	w.writeBalls()
	for chunk := range w.all.Chunks() {
		positions, healths, outlines := chunk.Columns()
		row := chunk.Len() / 2
		positions[row].Y++
		healths[row].Points++
		outlines[row].Sizes[0]++
	}
}

// BenchmarkTiles times a snapshot into a ring of four, a restore and the hashes, each after a tick's writes.
func BenchmarkTiles(b *testing.B) {
	type operation func(*archetype.World, *archetype.Snapshot) error
	operations := []struct {
		name string
		run  operation
	}{
		{"take", func(w *archetype.World, s *archetype.Snapshot) error { return s.Take(w) }},
		{"restore", func(w *archetype.World, s *archetype.Snapshot) error { return s.Restore(w) }},
		{"hash", func(w *archetype.World, _ *archetype.Snapshot) error { return errorOf(archetype.Hashes(w)) }},
		{"quick-hash", func(w *archetype.World, _ *archetype.Snapshot) error { return errorOf(archetype.QuickHashes(w)) }},
	}
	ticks := []struct {
		name string
		run  func(*tiledWorld)
	}{{"balls-written", (*tiledWorld).writeBalls}, {"tiles-visited", (*tiledWorld).visitTiles}, {"all-written", (*tiledWorld).writeAll}}

	for _, size := range []struct {
		name  string
		tiles int
	}{{"100k", 100_000}, {"1M", 1_000_000}} {
		for _, tick := range ticks {
			b.Run(size.name+"/"+tick.name, func(b *testing.B) {
				w := newTiledWorld(size.tiles)
				var ring [4]archetype.Snapshot
				step := func(b *testing.B, i int, run operation) {
					tick.run(w)
					if err := run(w.World, &ring[i%len(ring)]); err != nil {
						b.Fatal(err)
					}
				}
				for i := range 2 * len(ring) {
					step(b, i, operations[0].run)
				}
				for _, operation := range operations {
					b.Run(operation.name, func(b *testing.B) {
						b.ReportAllocs()
						step(b, 0, operation.run)
						for i := 0; b.Loop(); i++ {
							step(b, i, operation.run)
						}
					})
				}
			})
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
