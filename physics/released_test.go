//go:build amd64 && !amd64.v3 && !race

package physics

import "testing"

// The digests come from landscape_test.go, run against the first release. Targets that fuse multiplications with additions
// give others.
func TestToursGiveTheReleasedHashes(t *testing.T) {
	for seed, want := range map[uint64]string{2: "21d9545ed59c2007", 3: "774b54cbc02fae29", 4: "70a54e5e4a12092"} {
		got, err := tourDigest(seed, 130, 280, 20)
		if err != nil || got != want {
			t.Errorf("seed %d: the digest is %s, want %s; the error is %v", seed, got, want, err)
		}
	}
}
