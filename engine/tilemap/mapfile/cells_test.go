package mapfile_test

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

func TestCellsHoldWhatWasSetInAnyOrder(t *testing.T) {
	for _, reach := range []int{40, mapfile.MaxCoordinate} { // with a directory, and without
		random := rand.New(rand.NewPCG(1, uint64(reach)))
		var byRuns, byCells mapfile.CellsBuilder
		want := map[image.Point]mapfile.Cell{}
		for range 100 {
			start := image.Pt(random.IntN(2*reach)-reach, random.IntN(2*reach)-reach)
			run := make([]mapfile.Cell, random.IntN(40))
			for i := range run {
				run[i] = mapfile.Cell(random.IntN(3))
				want[start.Add(image.Pt(i, 0))] = run[i]
			}
			byRuns.Set(start.X, start.Y, run...)
		}
		for at, cell := range want {
			byCells.Set(at.X, at.Y, cell)
		}
		cells := byRuns.Build()
		if !reflect.DeepEqual(cells, byCells.Build()) {
			t.Errorf("within %d, the order of the calls matters", reach)
		}
		for at := range want {
			for _, p := range []image.Point{at, at.Add(image.Pt(0, 16)), at.Sub(image.Pt(17, 1))} {
				if got := cells.At(p.X, p.Y); got != want[p] {
					t.Fatalf("within %d, cell %v is %d, not %d", reach, p, got, want[p])
				}
			}
		}
		if cells.At(math.MinInt, math.MaxInt) != 0 {
			t.Error("a far cell is not empty")
		}
	}
}

func TestEmptyChunksAreNotKept(t *testing.T) {
	var b mapfile.CellsBuilder
	b.Set(-1, -1, 7)
	b.Set(100, 100, 7)
	b.Set(100, 100, 0)
	b.Set(200, 200, 0)
	cells := b.Build()
	if len(cells.Chunks()) != 1 || cells.Bounds() != image.Rect(-16, -16, 0, 0) {
		t.Errorf("there are %d chunks in %v", len(cells.Chunks()), cells.Bounds())
	}
	if again := b.Build(); !reflect.DeepEqual(again, mapfile.Cells{}) {
		t.Error("Build did not empty the builder")
	}
}

func BenchmarkAt(b *testing.B) {
	for name, spacing := range map[string]int{"near": 16, "far": 100_000} {
		var builder mapfile.CellsBuilder
		for i := range 64 * 64 {
			builder.Set(i%64*spacing, i/64*spacing, 1)
		}
		cells := builder.Build()
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i += 37 {
				cells.At(i&63*spacing, i>>6&63*spacing)
			}
		})
	}
}
