package cells

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestABlockHasTheBucketOfEachOfItsPointsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		table := NewTable(1, r.IntN(3000), uint32(r.IntN(100)))
		x := []float64{0, -500, cellRange / 2, -cellRange / 2}[r.IntN(4)] + 20*r.Float64()
		y := 1000 * r.NormFloat64()
		width := float64(r.IntN(1 << r.IntN(9)))
		height := float64(r.IntN(1 << r.IntN(9)))
		x, y = float64(float32(x)), float64(float32(y))

		times := make([]int, table.First+table.Size)
		for block := table.Cover(x, y, x+width, y+height); block.More(); {
			for bucket, end := block.Next(); bucket < end; bucket++ {
				times[bucket]++
			}
		}
		if slices.Max(times) > 1 {
			t.Fatalf("%v by %v cells have a bucket twice, of %d", width, height, table.Size)
		}
		for range 20 {
			px, py := float32(x+width*r.Float64()), float32(y+height*r.Float64())
			inside := float64(px) >= x && float64(px) <= x+width && float64(py) >= y && float64(py) <= y+height
			if inside && times[table.Bucket(table.Cell(px, py))] == 0 {
				t.Fatalf("%v by %v cells from (%v, %v) lack (%v, %v)", width, height, x, y, px, py)
			}
		}
	}
}

func TestEveryShapeSpreadsItsRows(t *testing.T) {
	for _, s := range shapes {
		if !big.NewInt(int64(s.size)).ProbablyPrime(0) || s.size/4 < 9 {
			t.Errorf("%d is no prime, or has no room for 3 by 3 cells", s.size)
		}
		// Euclid's algorithm visits each number of rows that brings a row's start closer to the first's than any before.
		rows, previousRows := uint64(1), uint64(0)
		for gap, previousGap := uint64(s.stride), uint64(s.size); gap > 0; gap, previousGap = previousGap%gap, gap {
			if 4*rows*gap <= uint64(s.size) {
				t.Errorf("%+v: rows that are %d apart start %d buckets apart", s, rows, gap)
			}
			rows, previousRows = previousRows+previousGap/gap*rows, rows
		}
	}
}

// numbers are items that are their own buckets.
type numbers struct{ unsorted, dealt, sorted []uint32 }

func (n *numbers) Locate(first int, buckets []uint32) { copy(buckets, n.unsorted[first:]) }

func (n *numbers) Deal(first int, slots []uint32) {
	for i, slot := range slots {
		n.dealt[slot] = n.unsorted[first+i]
	}
}

func (n *numbers) Arrange(first int, slots []uint32) {
	for i, slot := range slots {
		n.sorted[first+i] = n.dealt[slot]
	}
}

func TestTheSortIsStableWithAnyNumberOfWorkers(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	w := archetype.NewWorld()
	var items numbers
	s := NewSorter(&items, archetype.WorkersOf(w))
	for i, size := range []struct{ items, buckets int }{{0, 1}, {20_000, 1 << 14}, {5, 1<<14 + 1}, {20_000, 3}, {9000, 1<<22 + 1}} {
		w.SetWorkers(1 << i)
		items = numbers{make([]uint32, size.items), make([]uint32, size.items), make([]uint32, size.items)}
		want := make([]uint32, size.items)
		for index := range want {
			items.unsorted[index] = uint32(size.buckets - 1 - r.IntN(size.buckets))
			want[index] = uint32(index)
		}
		slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(items.unsorted[a], items.unsorted[b]) })

		s.Sort(size.items, uint32(size.buckets))
		for at, index := range want {
			want[at] = s.Slots[index]
		}
		if !slices.Equal(s.Order, want) || !slices.Equal(s.Buckets, items.sorted) {
			t.Fatalf("%+v: the order is wrong", size)
		}
		for range 1000 {
			bucket := r.IntN(size.buckets + 1)
			if start, _ := slices.BinarySearch(items.sorted, uint32(bucket)); int(s.Starts[bucket]) != start {
				t.Fatalf("%+v: bucket %d starts at %d, want %d", size, bucket, s.Starts[bucket], start)
			}
		}
	}
}
