// Package simd holds vector kernels for columns of float32.
//
// Go does not vectorise loops, so each kernel has two versions: assembly,
// chosen at run time when the processor has AVX2, and portable Go, used
// everywhere else and under the purego build tag.
//
// Both round after every multiplication and every addition, never fusing them,
// so a simulation gives the same bits whichever one runs. The one thing left
// open, as in IEEE 754, is which payload survives when two different NaNs meet.
//
// Kernels take slices of any length and alignment, touch nothing outside them,
// and do not allocate.
package simd

import (
	"fmt"
	"unsafe"
)

// AddScaled adds src[i]*k to dst[i] for every i.
//
// The slices must have the same length. They may be the very same slice, but
// must not overlap in any other way, because the result would then depend on
// the vector width. AddScaled panics on either mistake, before it writes.
func AddScaled(dst, src []float32, k float32) {
	if len(dst) != len(src) || overlapInPart(dst, src) {
		refuse("AddScaled", dst, src)
	}
	addScaled(dst, src, k)
}

// Floats views a column of vectors as its floats: X, Y, X, Y and so on. The
// result shares the column's memory, and is valid for as long as the column is.
func Floats[V ~struct{ X, Y float32 }](column []V) []float32 {
	// The constraint makes V exactly two float32, without padding or pointers.
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(column))), 2*len(column))
}

// overlapInPart reports whether two slices of one length share some of their
// elements, but not all.
func overlapInPart(a, b []float32) bool {
	// The addresses are only compared, never turned back into pointers.
	p := uintptr(unsafe.Pointer(unsafe.SliceData(a)))
	q := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return p != q && max(p, q)-min(p, q) < uintptr(len(a))*unsafe.Sizeof(float32(0))
}

//go:noinline
func refuse(kernel string, dst, src []float32) {
	if len(dst) != len(src) {
		panic(fmt.Sprintf("simd: %s: dst has %d floats but src has %d; pass slices of the same length",
			kernel, len(dst), len(src)))
	}
	panic("simd: " + kernel + ": dst and src overlap in part; pass the same slice twice, or separate slices")
}
