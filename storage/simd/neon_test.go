//go:build arm64 && !purego

package simd

import "testing"

// Otherwise the other tests would compare the portable version with itself, and pass.
func TestNEONIsChosen(t *testing.T) {
	if !hasVectors() {
		t.Error("the portable versions run on arm64")
	}
}
