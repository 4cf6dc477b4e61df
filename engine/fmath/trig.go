package fmath

import (
	"math"
	"math/bits"
)

// The Taylor series of (sin x − x)/x³ and of (cos x − 1 + x²/2)/x⁴, in x².
var (
	sinSeries = [...]float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000,
		1.0 / 355687428096000,
	}
	cosSeries = [...]float64{
		1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
		-1.0 / 6402373705728000,
	}
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch {
	case x == 0: // keeps the sign
		return x
	case !isFinite(x):
		return math.NaN()
	}
	return sinOf(reduceAngle(x))
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	rest, quarters := reduceAngle(x)
	return sinOf(rest, quarters+1)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	switch {
	case x == 0:
		return x, 1
	case !isFinite(x):
		return math.NaN(), math.NaN()
	}
	rest, quarters := reduceAngle(x)
	return sinOf(rest, quarters), sinOf(rest, quarters+1)
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	sin, cos := Sincos(x)
	return sin / cos
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// sinOf returns the sine of a number of quarter turns plus x, which is within π/4 of zero.
func sinOf(x wide, quarters int) (sin float64) {
	square := mul(x.high, x.high)
	if quarters&1 == 0 {
		sin = x.high + (x.low + mul(mul(x.high, square), polynomial(square, sinSeries[:])))
	} else {
		tail := mul(mul(square, square), polynomial(square, cosSeries[:])) - mul(x.high, x.low)
		sin = 1 - (mul(0.5, square) - tail)
	}
	if quarters&2 != 0 {
		return -sin
	}
	return sin
}

// π/2 in three parts. The first two have 33 bits each, so that their products with up to 2²⁰ quarter turns are exact.
const (
	quarterHigh   = 0x1.921fb544p0
	quarterMiddle = 0x1.0b4611a6p-34
	quarterLow    = math.Pi/2 - quarterHigh - quarterMiddle
)

// reduceAngle writes a finite x as a number of quarter turns plus a rest within π/4 of zero, by Cody and Waite's method.
// Only the last two bits of quarters count.
func reduceAngle(x float64) (rest wide, quarters int) {
	switch {
	case x > 1<<20:
		return reduceLargeAngle(x)
	case x < -1<<20:
		rest, quarters = reduceLargeAngle(-x)
		return rest.negated(), -quarters
	}
	whole := math.RoundToEven(mul(x, 2/math.Pi))
	rest = exactSum(x-mul(whole, quarterHigh), -mul(whole, quarterMiddle))
	return exactSum(rest.high, rest.low-mul(whole, quarterLow)), int(whole)
}

// turnsPerRadian is 1/2π in binary. The point follows the first word.
var turnsPerRadian = [...]uint64{
	0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158,
	0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90,
	0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e, 0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d,
	0xd3d18fd9a797fa8b, 0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea,
}

var quarterTurn = wide{0x1.921fb54442d18p0, math.Pi/2 - 0x1.921fb54442d18p0}

// reduceLargeAngle is reduceAngle for x over 2²⁰, by Payne and Hanek's method. With x as mantissa×2ᵉ, the first e binary
// places of 1/2π add only whole turns. So the next 192, times the mantissa, give the fraction of a turn.
func reduceLargeAngle(x float64) (rest wide, quarters int) {
	fraction, exponent := math.Frexp(x)
	mantissa := uint64(mul(fraction, 1<<53))
	skipped := 64 + exponent - 53
	word := func(i int) uint64 {
		pair := turnsPerRadian[skipped/64+i:]
		return pair[0]<<(skipped%64) | pair[1]>>(64-skipped%64)
	}

	high, low := bits.Mul64(mantissa, word(1))
	lowest, _ := bits.Mul64(mantissa, word(2))
	low, carry := bits.Add64(low, lowest, 0)
	high += mantissa*word(0) + carry

	// The top two bits of high, once it is rounded, count quarter turns. What is left of it is a signed number.
	nearest := (high + 1<<61) >> 62
	left := int64(high - nearest<<62)
	const half = 1<<32 - 1
	rest = exactSum(mul(float64(left>>32), 0x1p-30), mul(float64(left&half), 0x1p-62))
	rest = rest.plus(exactSum(mul(float64(low>>32), 0x1p-94), mul(float64(low&half), 0x1p-126)))
	return rest.times(quarterTurn), int(nearest)
}
