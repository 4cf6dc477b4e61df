// Package simd holds vector kernels for columns of float32.
//
// Go does not vectorise loops, so each kernel has three versions: AVX2, chosen at
// run time on amd64; NEON on arm64; and portable Go, used everywhere else and under
// the purego build tag.
//
// All round after every operation, never fusing two, and treat denormals, infinities
// and -0 as IEEE 754 says, so a simulation gives the same bits whichever one runs. The
// one exception is which NaN comes out of [AddScaled], [Scale] and [Lerp]. Every version
// gives NaN in the same elements, but its sign and payload may differ between
// architectures, and on one architecture when two different NaNs meet in an operation.
//
// Kernels take slices of any length and alignment, touch nothing outside them, and do not
// allocate. The slices of one call must have the same length. A source may be the very same
// slice as dst, but must not overlap it in any other way, because the result would then depend
// on the vector width. A kernel panics on such mistakes, and on bad bounds, before it writes.
package simd

import (
	"fmt"
	"math"
	"unsafe"
)

// XY has a value for the even elements of a slice, and one for the odd: the Xs and the Ys of
// a column from [Floats]. A vector such as engine.Vec2 can be passed as it is.
type XY = struct{ X, Y float32 }

// AddScaled adds src[i]*k to dst[i] for every i.
func AddScaled(dst, src []float32, k float32) {
	switch {
	case !fits(dst, src):
		refuse("AddScaled", "src", dst, src)
	case hasVectors():
		addScaledVector(dst, src, k)
	default:
		addScaledPortable(dst, src, k)
	}
}

// Scale multiplies every element by k.
func Scale(dst []float32, k XY) {
	if hasVectors() {
		scaleVector(dst, k)
	} else {
		scalePortable(dst, k)
	}
}

// Clamp sets the elements below lo to lo, and those above hi to hi. The others keep their
// bits, NaN and either zero included. The bounds may be infinite, but not NaN or in the wrong order.
func Clamp(dst []float32, lo, hi XY) {
	switch {
	case !(lo.X <= hi.X && lo.Y <= hi.Y):
		refuseBounds("Clamp", lo, hi, "lo <= hi")
	case hasVectors():
		clampVector(dst, lo, hi)
	default:
		clampPortable(dst, lo, hi)
	}
}

// Wrap brings every element into [lo, hi), as in a world whose opposite edges are joined. One
// that is inside already, or NaN, keeps its bits. Any other x becomes x - floor((x-lo)/w)*w,
// where w is hi-lo, or lo if rounding or an infinity leaves that outside. The width w must be positive and finite.
func Wrap(dst []float32, lo, hi XY) {
	switch w := (XY{hi.X - lo.X, hi.Y - lo.Y}); {
	case !(w.X > 0 && w.Y > 0 && w.X <= math.MaxFloat32 && w.Y <= math.MaxFloat32):
		refuseBounds("Wrap", lo, hi, "lo < hi, a finite distance apart")
	case hasVectors():
		wrapVector(dst, lo, hi)
	default:
		wrapPortable(dst, lo, hi)
	}
}

// Lerp interpolates: it sets dst[i] to from[i] + (to[i]-from[i])*t for every i. It does not clamp t.
// Where from[i] equals to[i], the result is exactly that value. Elsewhere, rounding may just miss to[i] when t is 1.
func Lerp(dst, from, to []float32, t float32) {
	switch {
	case !fits(dst, from):
		refuse("Lerp", "from", dst, from)
	case !fits(dst, to):
		refuse("Lerp", "to", dst, to)
	case hasVectors():
		lerpVector(dst, from, to, t)
	default:
		lerpPortable(dst, from, to, t)
	}
}

// Floats views a column of vectors as its floats: X, Y, X, Y and so on. The
// result shares the column's memory, and is valid for as long as the column is.
func Floats[V ~struct{ X, Y float32 }](column []V) []float32 {
	// The constraint makes V exactly two float32, without padding or pointers.
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(column))), 2*len(column))
}

// Scalars is Floats for a column of single numbers, such as a type Fuel float32.
func Scalars[S ~float32](column []S) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}

// fits reports whether two slices have one length, and share all of their elements or none.
func fits(a, b []float32) bool {
	// The addresses are only compared, never turned back into pointers.
	p := uintptr(unsafe.Pointer(unsafe.SliceData(a)))
	q := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	size := uintptr(len(a)) * unsafe.Sizeof(float32(0))
	// The differences are unsigned, so the negative one wraps around and passes.
	return len(a) == len(b) && (p-q >= size && q-p >= size || p == q)
}

// refuse panics for slices that do not fit. It is a call so that the kernels stay small.
//
//go:noinline
func refuse(kernel, name string, dst, src []float32) {
	if len(dst) != len(src) {
		panic(fmt.Sprintf("simd: %s: dst has %d floats but %s has %d; pass slices of the same length",
			kernel, len(dst), name, len(src)))
	}
	panic("simd: " + kernel + ": dst and " + name + " overlap in part; pass the same slice twice, or separate slices")
}

// refuseBounds panics for bounds that break a rule.
//
//go:noinline
func refuseBounds(kernel string, lo, hi XY, rule string) {
	panic(fmt.Sprintf("simd: %s: lo is %v and hi is %v; pass bounds with %s, in both X and Y", kernel, lo, hi, rule))
}
