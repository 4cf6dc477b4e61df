package simd

import "math"

// This file has the plain Go versions of the functions in simd.go, for processors without the vector assembly. An XY
// argument has one value for the even elements of a slice, and one for the odd elements. Each product is wrapped in
// float32(...), because that forbids the compiler to fuse it with the following addition, which would round differently
// from the assembly.

func addScaledPortable(dst, src []float32, k float32) {
	src = src[:len(dst)] // so that the loop needs no bounds check
	for i := range dst {
		dst[i] += float32(src[i] * k)
	}
}

func scalePortable(dst []float32, k XY) {
	for i := 1; i < len(dst); i += 2 {
		dst[i-1] *= k.X
		dst[i] *= k.Y
	}
	if len(dst)%2 == 1 {
		dst[len(dst)-1] *= k.X
	}
}

func clampPortable(dst []float32, lo, hi XY) {
	for i := 1; i < len(dst); i += 2 {
		clampOne(&dst[i-1], lo.X, hi.X)
		clampOne(&dst[i], lo.Y, hi.Y)
	}
	if len(dst)%2 == 1 {
		clampOne(&dst[len(dst)-1], lo.X, hi.X)
	}
}

// clampOne does not use min and max, which would change -0 and NaN.
func clampOne(x *float32, lo, hi float32) {
	if *x < lo {
		*x = lo
	} else if *x > hi {
		*x = hi
	}
}

func wrapPortable(dst []float32, lo, hi XY) {
	for i, x := range dst {
		if x < lo.X || x >= hi.X {
			w := hi.X - lo.X
			turns := float32(math.Floor(float64((x - lo.X) / w)))
			dst[i] = lo.X // in case rounding or an infinity leaves the result outside
			x -= float32(turns * w)
			if x >= lo.X && x < hi.X {
				dst[i] = x
			}
		}
		// Swap the axes, so that X always has the bounds of the current element.
		lo = XY{X: lo.Y, Y: lo.X}
		hi = XY{X: hi.Y, Y: hi.X}
	}
}

func lerpPortable(dst, from, to []float32, t float32) {
	from = from[:len(dst)]
	to = to[:len(dst)]
	for i := range dst {
		dst[i] = from[i] + float32((to[i]-from[i])*t)
	}
}
