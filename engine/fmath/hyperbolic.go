package fmath

import "math"

// Beyond oneSided, e⁻ˣ is lost in rounding beside eˣ. Beyond huge, so is 1 beside x².
const (
	oneSided = 20
	huge     = 1 << 28
)

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case size > oneSided:
		return math.Copysign(halfExp(size), x)
	}
	grown := Expm1(size)
	return math.Copysign(mul(0.5, grown+grown/(grown+1)), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case size > oneSided:
		return halfExp(size)
	}
	power := Exp(size)
	return mul(0.5, power+1/power)
}

// halfExp returns eˣ/2, even if eˣ would overflow.
func halfExp(x float64) float64 { return exp(wide{high: min(x, 1000)}.plus(ln2.negated())) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case size > oneSided:
		return math.Copysign(1, x)
	}
	grown := Expm1(mul(2, size))
	return math.Copysign(grown/(grown+2), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case size > huge:
		return math.Copysign(Log(size)+math.Ln2, x)
	}
	square := mul(size, size)
	return math.Copysign(Log1p(size+square/(1+math.Sqrt(1+square))), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case !(x >= 1):
		return math.NaN()
	case x > huge:
		return Log(x) + math.Ln2
	}
	excess := x - 1
	return Log1p(excess + math.Sqrt(mul(excess, x+1)))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	size := math.Abs(x)
	if !(size <= 1) {
		return math.NaN()
	}
	return math.Copysign(mul(0.5, Log1p(mul(2, size)/(1-size))), x)
}
