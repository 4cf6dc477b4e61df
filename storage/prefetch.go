//go:build (amd64 || arm64) && !purego

package storage

import "unsafe"

// prefetch asks the processor to bring the memory at each address into the cache, and does not wait for it. An address
// may be nil.
//
//go:noescape
func prefetch(addresses []unsafe.Pointer)
