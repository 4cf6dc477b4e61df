package simd

func addScaledPortable(dst, src []float32, k float32) {
	src = src[:len(dst)]
	for i := range dst {
		// The language forbids fusing across an explicit conversion.
		dst[i] += float32(src[i] * k)
	}
}
