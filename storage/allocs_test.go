package storage_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var garbage []byte

func TestAllocationCountsDropStraysAndNothingElse(t *testing.T) {
	const strayCall = 2 // the first call that is counted, after the warm-up
	for _, runs := range []int{1, 5} {
		for _, own := range []int{0, 1} {
			calls := 0
			got := allocs.PerRun(runs, func() {
				calls++
				count := own
				if calls == strayCall {
					count += 100
				}
				for range count {
					garbage = make([]byte, 64)
				}
			})
			if got != float64(own) {
				t.Errorf("%d runs: counted %v allocations, want %d", runs, got, own)
			}
		}
	}
}
