// Package allocs counts heap allocations for the tests of every folder.
package allocs

import "testing"

const attempts = 3

// PerRun is [testing.AllocsPerRun] without stray allocations. That function counts the whole process, in which the
// runtime and the testing package allocate at moments of their own. On a busy machine, for example, the goroutine that
// started a test may first block on the test's channel, which allocates, when the count has already begun.
//
// A stray can only raise a count, and does not repeat, so PerRun returns the least of several counts. It stops at a
// count of 0. What f allocates in every run is in every count.
func PerRun(runs int, f func()) float64 {
	least := testing.AllocsPerRun(runs, f)
	for i := 1; i < attempts && least > 0; i++ {
		least = min(least, testing.AllocsPerRun(runs, f))
	}
	return least
}
