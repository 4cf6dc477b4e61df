//go:build (amd64 || arm64) && !purego

package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// hasVectors reports whether the assembly may be called. Go requires NEON on arm64.
func hasVectors() bool { return runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 }

// These are the assembly versions of AddScaled, Scale, Clamp, Wrap and Lerp: AVX2 on amd64, and NEON on arm64. They
// trust their callers to have checked lengths, overlap and bounds.

//go:noescape
func addScaledVector(dst, src []float32, k float32)

//go:noescape
func scaleVector(dst []float32, k XY)

//go:noescape
func clampVector(dst []float32, lo, hi XY)

//go:noescape
func wrapVector(dst []float32, lo, hi XY)

//go:noescape
func lerpVector(dst, from, to []float32, t float32)
