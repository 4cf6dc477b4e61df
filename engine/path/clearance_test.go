package path

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestClearanceThickensWalls(t *testing.T) {
	var clearance Clearance
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		for _, clearance.Margin = range []int{0, 1, 1, 2, 2} {
			if random.IntN(2) == 0 {
				edited := randomCell(g, random)
				g.SetCost(edited.X, edited.Y, Cost(random.IntN(3)))
			}
			want := NewGrid(g.Bounds())
			want.place = g.place
			for c := range cellsOf(g.Bounds()) {
				want.SetCost(c.X, c.Y, g.Cost(c.X, c.Y))
				for near := range cellsOf(around(c, clearance.Margin)) {
					if !g.open(near) {
						want.SetCost(c.X, c.Y, Blocked)
					}
				}
			}
			if got := clearance.Apply(g); !reflect.DeepEqual(got, want) {
				t.Fatalf("margin %d: got %v, want %v", clearance.Margin, got, want)
			}
		}
	})
}

func TestClearanceAtItsLimits(t *testing.T) {
	g := terrains[0].grid(9, 1)
	clearance := Clearance{Margin: math.MaxInt}
	if clearance.Apply(g).Cost(0, 0) != Blocked || !clearance.Apply(&Grid{}).Bounds().Empty() {
		t.Error("a cell is left open")
	}
	clearance.Apply(g)
	n := allocs.PerRun(4, func() {
		g.SetCost(0, 0, g.Cost(0, 0)+1)
		clearance.Apply(g)
	})
	if n != 0 {
		t.Errorf("%v allocations", n)
	}
	wantPanic(t, "Margin is -1", func() { (&Clearance{Margin: -1}).Apply(g) })
}

func BenchmarkClearance(b *testing.B) {
	g := terrains[1].grid(256, 1)
	clearance := Clearance{Margin: 1}
	for b.Loop() {
		g.SetCost(0, 0, g.Cost(0, 0)+1)
		clearance.Apply(g)
	}
}
