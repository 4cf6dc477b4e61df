//go:build !(amd64 || arm64) || purego

package simd

// This build has no assembly, so AddScaled and the other exported functions always take their portable versions. The
// stand-ins for the assembly below are never called, and exist so that those functions compile.

func hasVectors() bool { return false }

func addScaledVector(dst, src []float32, k float32) { addScaledPortable(dst, src, k) }
func scaleVector(dst []float32, k XY)               { scalePortable(dst, k) }
func clampVector(dst []float32, lo, hi XY)          { clampPortable(dst, lo, hi) }
func wrapVector(dst []float32, lo, hi XY)           { wrapPortable(dst, lo, hi) }
func lerpVector(dst, from, to []float32, t float32) { lerpPortable(dst, from, to, t) }
