//go:build !race

package physics

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine/fmath"
)

// The digests come from landscape_test.go, run against the first release.
func TestToursGiveTheReleasedHashes(t *testing.T) {
	if fmath.Fuses() {
		t.Skip("this build fuses multiplications with additions; test with make, or with -gcflags=all=-d=fmahash=qn")
	}
	for seed, want := range map[uint64]string{2: "21d9545ed59c2007", 3: "774b54cbc02fae29", 4: "70a54e5e4a12092"} {
		got, err := tourDigest(seed, 130, 280, 20)
		if err != nil || got != want {
			t.Errorf("seed %d: the digest is %s, want %s; the error is %v", seed, got, want, err)
		}
	}
}
