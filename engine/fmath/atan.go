package fmath

import "math"

// Atan returns the arctangent of x, from −π/2 to π/2.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the arcsine of x, from −π/2 to π/2.
func Asin(x float64) float64 { return Atan2(x, otherLeg(x)) }

// Acos returns the arccosine of x, from 0 to π.
func Acos(x float64) float64 { return Atan2(otherLeg(x), x) }

// otherLeg returns the square root of 1−x².
func otherLeg(x float64) float64 { return math.Sqrt(mul(1-x, 1+x)) }

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	across := math.Abs(x)
	up := math.Abs(y)
	var angle float64
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case up == 0:
		angle = 0
	case up == across: // both may be infinite
		angle = math.Pi / 4
	case up < across:
		angle = atanUpToOne(up / across)
	default:
		angle = math.Pi/2 - atanUpToOne(across/up)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUpToOne returns the arctangent of x from 0 to 1. It starts from a nearby c whose arctangent is known:
// atan x = atan c + atan((x−c)/(1+xc)).
func atanUpToOne(x float64) float64 {
	const atanOfHalf = 0.46364760900080611621425623146121440
	switch {
	case x < 0.3:
		return atanNearZero(x)
	case x < 0.72:
		return atanOfHalf + atanNearZero((x-0.5)/(1+mul(x, 0.5)))
	}
	return math.Pi/4 + atanNearZero((x-1)/(1+x))
}

func atanNearZero(x float64) float64 {
	square := mul(x, x)
	return x - mul(mul(x, square), polynomial(-square, oddReciprocals[:]))
}
