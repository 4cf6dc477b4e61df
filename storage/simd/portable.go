package simd

import "math"

// Each product is converted, because the language forbids fusing across an explicit conversion.

func addScaledPortable(dst, src []float32, k float32) {
	src = src[:len(dst)]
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
			dst[i] = lo.X
			x -= float32(turns * w)
			if x >= lo.X && x < hi.X {
				dst[i] = x
			}
		}
		lo, hi = XY{lo.Y, lo.X}, XY{hi.Y, hi.X}
	}
}

func lerpPortable(dst, from, to []float32, t float32) {
	from, to = from[:len(dst)], to[:len(dst)]
	for i := range dst {
		dst[i] = from[i] + float32((to[i]-from[i])*t)
	}
}
