package fmath

import "math"

// The logarithms write x as m×2ᵉ with m near 1. With s = (m−1)/(m+1), ln m is 2 atanh s, or 2(s + s³/3 + s⁵/5 + …).

var (
	ln2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	log10E = wide{0x1.bcb7b1526e50ep-2, math.Log10E - 0x1.bcb7b1526e50ep-2}
	third  = wide{0x1.5555555555555p-2, 1.0/3 - 0x1.5555555555555p-2}
)

// oddReciprocals is the Taylor series of (atanh s − s)/s³, in s². In −s², it is that of (s − atan s)/s³.
var oddReciprocals = [...]float64{
	1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25,
	1.0 / 27, 1.0 / 29,
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !hasFiniteLog(x) {
		return specialLog(x)
	}
	m, exponent := nearOne(x)
	return mul(exponent, ln2High) + (logNearOne(m) + mul(exponent, ln2Low))
}

// Log2 returns the binary logarithm of x. It is exact for a power of two.
func Log2(x float64) float64 {
	if !hasFiniteLog(x) {
		return specialLog(x)
	}
	m, exponent := nearOne(x)
	return exponent + mul(logNearOne(m), math.Log2E)
}

// Log10 returns the decimal logarithm of x. It is exact for a power of ten.
func Log10(x float64) float64 {
	if !hasFiniteLog(x) {
		return specialLog(x)
	}
	return wideLog(x).times(log10E).high
}

// Log1p returns the natural logarithm of 1+x. It is more accurate than Log(1+x) for x near zero.
func Log1p(x float64) float64 {
	sum := exactSum(1, x)
	switch {
	case sum.high == 1:
		return x
	case !hasFiniteLog(sum.high):
		return specialLog(sum.high)
	}
	return Log(sum.high) + sum.low/sum.high
}

func hasFiniteLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// specialLog returns the logarithm, to any base, of a number that has no finite one.
func specialLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return math.Inf(1)
	}
	return math.NaN()
}

// nearOne writes x as m×2^exponent, with m from √½ to √2.
func nearOne(x float64) (m, exponent float64) {
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		return mul(m, 2), float64(e - 1)
	}
	return m, float64(e)
}

// logNearOne returns ln m. Its first term, 2s, is written as f − sf, because f is exact and s is not.
func logNearOne(m float64) float64 {
	f := m - 1
	s := f / (m + 1)
	square := mul(s, s)
	tail := mul(mul(2, square), polynomial(square, oddReciprocals[:10]))
	return f - mul(s, f-tail)
}

// wideLog returns ln x to about 63 bits. Pow needs those, since it multiplies the error by up to 745.
func wideLog(x float64) wide {
	m, exponent := nearOne(x)
	s := quotient(m-1, exactSum(m, 1))
	square := s.times(s)
	series := third.plus(wide{high: mul(square.high, polynomial(square.high, oddReciprocals[1:13]))})
	atanh := s.plus(s.times(square).times(series))
	return ln2.times(wide{high: exponent}).plus(wide{mul(2, atanh.high), mul(2, atanh.low)})
}
