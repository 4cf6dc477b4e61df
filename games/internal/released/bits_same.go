//go:build amd64 && !amd64.v3

package released

// sameBits says whether this build computes as the one that wrote the samples did.
const sameBits = true
