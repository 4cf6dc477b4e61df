//go:build !amd64 || purego

package simd

func addScaled(dst, src []float32, k float32) { addScaledPortable(dst, src, k) }
