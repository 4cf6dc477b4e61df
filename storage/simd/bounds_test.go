//go:build unix

package simd

import (
	"math/rand/v2"
	"os"
	"slices"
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
	eachKernel(t, func(t *testing.T, k kernel) {
		const longest = 3 * 64
		dst := fencedPage(t)
		a := fencedPage(t)
		b := fencedPage(t)
		rng := rand.New(rand.NewPCG(9, 10))
		for _, page := range [][]float32{dst, a, b} {
			copy(page, randomFloats(rng, len(page)))
		}
		want := slices.Clone(dst)
		for n := range longest + 1 {
			for _, i := range []int{0, len(dst) - n} {
				k.chosen(dst[i:i+n], a[i:i+n], b[i:i+n], k.p, k.q)
				k.portable(want[i:i+n], a[i:i+n], b[i:i+n], k.p, k.q)
			}
		}
		requireSameBits(t, "the page", dst, want)
	})
}
