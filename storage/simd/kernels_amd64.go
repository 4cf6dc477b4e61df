//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func addScaled(dst, src []float32, k float32) {
	if cpu.X86.HasAVX2 {
		addScaledAVX2(dst, src, k)
		return
	}
	addScaledPortable(dst, src, k)
}

// addScaledAVX2 needs len(src) >= len(dst).
//
//go:noescape
func addScaledAVX2(dst, src []float32, k float32)
