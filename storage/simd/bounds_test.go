//go:build unix

package simd

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fencedPage returns a page of floats between two pages that fault when touched.
func fencedPage(t *testing.T) []float32 {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(pages); err != nil {
			t.Error(err)
		}
	})
	if err := unix.Mprotect(pages[size:2*size], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	// The page is aligned, outside the Go heap, and mapped until the test ends.
	return unsafe.Slice((*float32)(unsafe.Pointer(&pages[size])), size/4)
}

// Margins show stray writes; only a fault shows a stray read.
func TestNothingOutsideTheSlicesIsRead(t *testing.T) {
	const longest = 3 * 64
	dst, src := fencedPage(t), fencedPage(t)
	for i := range src {
		src[i] = 1
	}
	end := len(dst)
	for n := range longest + 1 {
		AddScaled(dst[:n], src[:n], 1)
		AddScaled(dst[end-n:], src[end-n:], 1)
	}
	if dst[0] != longest || dst[end-1] != longest {
		t.Errorf("the page's ends are %g and %g, want %d", dst[0], dst[end-1], longest)
	}
}
