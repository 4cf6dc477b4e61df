//go:build !amd64 || amd64.v3

package released

// sameBits is described in bits_same.go.
const sameBits = false
