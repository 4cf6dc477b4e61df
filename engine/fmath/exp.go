package fmath

import "math"

// ln2High has only 32 bits, so that its product with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// expSeries is the Taylor series of (eˣ−1−x)/x².
var expSeries = [...]float64{
	1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
	1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
}

// Exp returns eˣ.
func Exp(x float64) float64 { return exp(wide{high: x}) }

// Exp2 returns 2ˣ. It is exact if x is a whole number.
func Exp2(x float64) float64 {
	if !(math.Abs(x) < 1100) { // NaN, or a result that is out of range
		return Exp(x)
	}
	whole := math.RoundToEven(x)
	return scaled(expNearZero(wide{high: mul(x-whole, math.Ln2)}), int(whole))
}

// Expm1 returns eˣ−1. It is more accurate than Exp(x)-1 for x near zero.
func Expm1(x float64) float64 {
	switch {
	case x == 0: // keeps the sign
		return x
	case math.IsNaN(x):
		return math.NaN()
	case math.Abs(x) > 36: // one term all but hides the other
		return Exp(x) - 1
	}
	rest, exponent := reduceByLn2(wide{high: x})
	power := scaled(1, exponent)
	sum := exactSum(power-1, mul(power, rest.high))
	return sum.high + (sum.low + mul(power, expTail(rest)))
}

func exp(x wide) float64 {
	switch {
	case math.IsNaN(x.high):
		return math.NaN()
	case x.high > 710:
		return math.Inf(1)
	case x.high < -746:
		return 0
	}
	rest, exponent := reduceByLn2(x)
	return scaled(expNearZero(rest), exponent)
}

// reduceByLn2 writes x as rest + exponent×ln 2, with rest as near zero as can be.
func reduceByLn2(x wide) (rest wide, exponent int) {
	whole := math.RoundToEven(mul(x.high, math.Log2E))
	return exactSum(x.high-mul(whole, ln2High), x.low-mul(whole, ln2Low)), int(whole)
}

// expNearZero returns eˣ for x within ½ ln 2 of zero. Only its last addition rounds by much.
func expNearZero(x wide) float64 {
	sum := exactSum(1, x.high)
	return sum.high + (sum.low + expTail(x))
}

// expTail returns eˣ − 1 − x.high, for x within ½ ln 2 of zero.
func expTail(x wide) float64 {
	return mul(mul(x.high, x.high), polynomial(x.high, expSeries[:])) + mul(x.low, 1+x.high)
}

// scaled is math.Ldexp, with a short cut for the exponents of normal numbers.
func scaled(x float64, exponent int) float64 {
	const bias, fractionBits = 1023, 52
	if exponent <= -bias || exponent > bias {
		return math.Ldexp(x, exponent)
	}
	return mul(x, math.Float64frombits(uint64(exponent+bias)<<fractionBits))
}

// Pow returns x to the power of y. It is exact if a float64 can hold the result.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case !math.Signbit(x):
		return powOfPositive(x, y)
	case y != math.Trunc(y) && x != 0 && !math.IsInf(x, 0):
		return math.NaN()
	case isOdd(y):
		return -powOfPositive(-x, y)
	}
	return powOfPositive(-x, y)
}

func isOdd(x float64) bool { return math.Abs(x) < 1<<53 && x == math.Trunc(x) && int64(x)&1 == 1 }

// powOfPositive is Pow for an x without a minus sign, a y that is not zero, and no NaN.
func powOfPositive(x, y float64) float64 {
	const vast = 0x1p64 // to this power, even the neighbours of 1 are out of range
	switch {
	case x == 1:
		return 1
	case x != 0 && !math.IsInf(x, 0) && math.Abs(y) < vast:
		return exp(wideLog(x).times(wide{high: y}))
	case (x > 1) == (y > 0):
		return math.Inf(1)
	}
	return 0
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x == 0 || math.IsInf(x, 0):
		return x
	}
	return math.Copysign(exp(wideLog(math.Abs(x)).times(third)), x)
}
