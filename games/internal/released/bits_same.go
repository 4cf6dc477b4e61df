//go:build amd64 && !amd64.v3

package released

// sameBits is true because this build rounds floating-point results exactly as the one that wrote the samples in
// testdata did, so their hashes can be checked.
const sameBits = true
