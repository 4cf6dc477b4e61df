//go:build !amd64 || amd64.v3

package released

const sameBits = false
