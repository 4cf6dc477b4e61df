//go:build !(amd64 || arm64) || purego

package storage

import "unsafe"

// prefetch brings the memory at each address that is not nil into the cache. This build has no instruction for that, so
// it reads a byte of each. The result, which nobody needs, keeps the compiler from dropping the reads.
//
//go:noinline
//go:norace
func prefetch(addresses []unsafe.Pointer) (sum byte) {
	for _, address := range addresses {
		if address != nil {
			sum += *(*byte)(address)
		}
	}
	return sum
}
