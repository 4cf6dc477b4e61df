package archetype_test

import (
	"sync/atomic"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestWorkersDoEachPieceOnce(t *testing.T) {
	for _, count := range []int{1, 2, 8} {
		w := archetype.NewWorld()
		w.SetWorkers(count)
		workers := archetype.WorkersOf(w)
		if few, many := workers.Count(10), workers.Count(1e6); few != 1 || many != count {
			t.Errorf("of %d workers, %d share ten items and %d a million", count, few, many)
		}
		var done [100]atomic.Int32
		workers.Run(len(done), 1e6, func(piece int) { done[piece].Add(1) })
		for piece := range done {
			if n := done[piece].Load(); n != 1 {
				t.Errorf("%d workers did piece %d %d times", count, piece, n)
			}
		}
	}
}
