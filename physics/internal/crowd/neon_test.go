//go:build arm64 && !purego

package crowd

import "testing"

// Otherwise the other tests would compare the portable kernel with itself, and pass.
func TestNEONIsChosen(t *testing.T) {
	if bestKernel() != vector {
		t.Error("the portable kernel runs on arm64")
	}
}
