package storage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRunsDoWhatSingleCallsWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var runs, singles Slots
	var living []Entity
	for range 500 {
		taken := make([]Entity, random.IntN(40))
		runs.TakeRun(ChunkRows, taken)
		for i, e := range taken {
			if want := singles.take(ChunkRows + Place(i)); e != want {
				t.Fatalf("TakeRun gave %v, want %v", e, want)
			}
			if random.IntN(50) == 0 {
				taken[i].generation = math.MaxUint32
				runs.slots[e.index].generation, singles.slots[e.index].generation = math.MaxUint32, math.MaxUint32
			}
		}
		living = append(living, taken...)
		switch random.IntN(4) {
		case 0:
			slices.SortFunc(living, Entity.Compare)
		case 1:
			slices.Reverse(living)
		case 2:
			random.Shuffle(len(living), func(i, j int) { living[i], living[j] = living[j], living[i] })
		}
		kept := random.IntN(len(living) + 1)
		runs.ReleaseRun(living[kept:])
		for _, e := range living[kept:] {
			singles.Release(e)
		}
		living = living[:kept]
		if !slices.Equal(runs.slots, singles.slots) || runs.free != singles.free || runs.unreserved != singles.unreserved {
			t.Fatal("the slots differ")
		}
		if slices.ContainsFunc(runs.slots[len(runs.slots):cap(runs.slots)], func(s slot) bool { return s != slot{} }) {
			t.Fatal("a slot past the end is not zero, and look-ups can see it")
		}
	}
	if err := runs.Validate(len(living)); err != nil {
		t.Fatal(err)
	}
}
