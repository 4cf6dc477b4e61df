//go:build !amd64 || amd64.v3

package released

// sameBits is false because this build may round floating-point results differently from the one that wrote the
// samples in testdata, as by fused multiply-add. Their hashes then cannot be checked.
const sameBits = false
