package storage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The despawns come to outnumber the spawns, so that both ways of finding the free slots are used.
func TestChangedSlotsCopyAndHashLikeAll(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var live, copied Slots
	living := make([]Entity, 1000)
	live.TakeRun(ChunkRows, living)
	sums := map[uint64]bool{}
	for round := range 200 {
		var spawned []Entity
		for range 1 + rng.IntN(4) {
			i := rng.IntN(len(living))
			if round == 20 { // retire the slot
				living[i].generation = math.MaxUint32
				live.slots[living[i].index].generation = math.MaxUint32
			}
			live.Release(living[i])
			living = slices.Delete(living, i, i+1)
		}
		for range rng.IntN(4) {
			spawned = append(spawned, live.take(Place(ChunkRows+round)))
		}
		living = append(living, spawned...)

		copied.CopyChanged(&live, len(living), [][]Entity{spawned})
		if !slices.Equal(copied.slots, live.slots) || copied.free != live.free {
			t.Fatalf("round %d: the copy differs", round)
		}

		sum := live.SumVacant(len(living))
		if want := live.sumVacantByList(len(living)); sum != want {
			t.Fatalf("round %d: the sum is %x, and by the free list %x", round, sum, want)
		}
		sums[sum] = true
	}
	if len(sums) < 100 {
		t.Errorf("only %d of the sums differ", len(sums))
	}
}
