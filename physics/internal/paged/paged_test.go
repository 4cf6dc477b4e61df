package paged

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestTablesBehaveAsSeparateArrays(t *testing.T) {
	const size = 3 * blockSize * pageSize
	random := rand.New(rand.NewPCG(1, 1))
	var tables [4]Table[int]
	var arrays [4][size]int
	var sum Sum[int]
	term := func(i int, item *int) uint64 { return uint64((i + 1) * *item) }
	for step := range 3000 {
		a, b := random.IntN(4), random.IntN(4)
		switch random.IntN(20) {
		case 0:
			tables[a].CopyTo(&tables[b])
			arrays[b] = arrays[a]
		case 1:
			tables[a].CopyFrom(&tables[b])
			arrays[a] = arrays[b]
		case 2:
			var differences []int
			var total uint64
			for i := range size {
				total += term(i, &arrays[a][i])
				if *tables[a].At(i) != arrays[a][i] {
					t.Fatalf("step %d: item %d is %d, want %d", step, i, *tables[a].At(i), arrays[a][i])
				}
				if arrays[a][i] != arrays[b][i] {
					differences = append(differences, i)
				}
			}
			if !slices.Equal(tables[a].AppendDifferences(nil, &tables[b]), differences) || sum.Of(&tables[a], term) != total {
				t.Fatalf("step %d: the differences or the sum are wrong", step)
			}
		default:
			i := random.IntN(1 + min(size-1, step))
			item := random.IntN(3)
			if changed := tables[a].Set(i, &item); changed != (arrays[a][i] != item) {
				t.Fatalf("step %d: Set reports %v", step, changed)
			}
			arrays[a][i] = item
		}
	}
}

func TestItemsAreComparedByTheirBits(t *testing.T) {
	var table Table[float64]
	minusZero := math.Copysign(0, -1)
	nan := math.NaN()
	if !table.Set(0, &minusZero) || !table.Set(0, &nan) || table.Set(0, &nan) {
		t.Error("want -0 to differ from 0, and a NaN to equal itself")
	}
}

func TestARingOfCopiesReusesItsPages(t *testing.T) {
	var live Table[int]
	var ring [3]Table[int]
	n := 0
	round := func() {
		for i := range ring {
			n++
			live.Set(5, &n)
			live.Set(500, &n)
			live.CopyTo(&ring[i])
		}
	}
	round()
	if got := allocs.PerRun(10, round); got != 0 {
		t.Errorf("%v allocations", got)
	}
}
