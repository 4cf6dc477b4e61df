// Package fmath has elementary functions that give the same bits on every target, for use in a simulation.
//
// Those of package math do not. Some are written in assembly for some processors, and the rest change when the compiler
// fuses a multiplication with an addition. The functions here use only operations that IEEE 754 defines exactly, and
// round every product, so neither matters to them. Their results will not change in a later release.
//
// Each function has the name and the special cases of its twin in math. A result that is not a number always has the
// bits of [math.NaN]. Results are within 4 units in the last place of the true value. Nothing allocates.
//
// docs/determinism.md lists the functions of math that are safe as they are.
package fmath

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
)

// Fuses reports whether some package of this program may have been compiled to fuse multiplications with additions,
// which is the default on arm64 and with GOAMD64=v3. Its simulation then has other hashes than on other targets.
// To turn fusing off, build with -gcflags=all=-d=fmahash=qn.
func Fuses() bool { return fingerprint.Here().Fuses() }

// Int returns x without its fraction, as int(x) does. Where the result of int(x) depends on the processor, Int gives
// the nearest int for a number that is out of range, and 0 for NaN.
func Int(x float64) int {
	switch {
	case math.IsNaN(x):
		return 0
	case x >= -math.MinInt:
		return math.MaxInt
	case x <= math.MinInt:
		return math.MinInt
	}
	return int(x)
}

// Hypot returns the square root of x²+y², even if the squares would overflow or underflow.
func Hypot(x, y float64) float64 {
	switch {
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Inf(1)
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	}

	scale := 1.0
	if longer := max(math.Abs(x), math.Abs(y)); longer > 0x1p500 {
		scale = 0x1p-600
	} else if longer < 0x1p-400 {
		scale = 0x1p600
	}
	x = mul(x, scale)
	y = mul(y, scale)
	return math.Sqrt(mul(x, x)+mul(y, y)) / scale
}
