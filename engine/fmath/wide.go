package fmath

// mul returns a×b. The conversion rounds the product, which stops the compiler from fusing it with an addition. Every
// product in this package goes through mul. So does every halving, which the compiler would turn into a product.
func mul(a, b float64) float64 { return float64(a * b) }

// polynomial evaluates a polynomial at x. The constant coefficient comes first, and their number is even. The even and
// the odd terms each follow Horner's rule, so that a processor can work on both at once.
func polynomial(x float64, coefficients []float64) float64 {
	square := mul(x, x)
	var even, odd float64
	for i := len(coefficients) - 1; i > 0; i -= 2 {
		odd = mul(odd, square) + coefficients[i]
		even = mul(even, square) + coefficients[i-1]
	}
	return even + mul(odd, x)
}

// wide is a double-double number: the unevaluated sum high+low, with about twice the digits of a float64.
// high is that sum, rounded.
type wide struct{ high, low float64 }

// exactSum returns a+b with its rounding error, by Knuth's method.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	fromA := sum - fromB
	return wide{sum, (a - fromA) + (b - fromB)}
}

// exactProduct returns a×b with its rounding error, by Dekker's method. Both must be below 2⁹⁹⁶.
// math.FMA would be shorter, but is slow wherever it has to be emulated.
func exactProduct(a, b float64) wide {
	aHigh, aLow := split(a)
	bHigh, bLow := split(b)
	product := mul(a, b)
	return wide{product, mul(aHigh, bHigh) - product + mul(aHigh, bLow) + mul(aLow, bHigh) + mul(aLow, bLow)}
}

// split divides x into two parts of 26 bits, whose products are exact.
func split(x float64) (high, low float64) {
	spread := mul(x, 1<<27+1)
	high = spread - (spread - x)
	return high, x - high
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+(a.low+b.low))
}

func (a wide) times(b wide) wide {
	product := exactProduct(a.high, b.high)
	return exactSum(product.high, product.low+(mul(a.high, b.low)+mul(a.low, b.high)))
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

// quotient returns a/b.
func quotient(a float64, b wide) wide {
	high := a / b.high
	back := exactProduct(high, b.high)
	remainder := a - back.high - back.low - mul(high, b.low)
	return wide{high, remainder / b.high}
}
