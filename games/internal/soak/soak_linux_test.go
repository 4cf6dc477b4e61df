//go:build cgo

package soak

import (
	"syscall"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestALeakOutsideTheHeapIsCaught(t *testing.T) {
	catches(t, "resident memory in KiB", func(*engine.App) {
		block, err := syscall.Mmap(-1, 0, 4<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = syscall.Munmap(block) })
	})
}
