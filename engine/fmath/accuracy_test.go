package fmath_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/fmath"
)

// This file checks the stated accuracy against math/big, also where the functions of math are not accurate enough to tell.

const (
	precision = 200
	maxError  = 4 // in units of the last place
)

func exactly(x float64) *big.Float     { return big.NewFloat(x).SetPrec(precision) }
func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }

var one, two = exactly(1), exactly(2)

// halved returns x/2ⁿ, which is below 2⁻¹⁶, with n more bits to make up for the error of doubling it again.
func halved(x *big.Float) (small *big.Float, n int) {
	n = max(x.MantExp(nil)+16, 0)
	return new(big.Float).SetMantExp(x, -n).SetPrec(uint(precision + n)), n
}

// series returns the sum of xⁿ/n!, in four parts by n modulo 4.
func series(x *big.Float) (parts [4]*big.Float) {
	term := one
	for n := range int(x.Prec()) / 16 {
		if n < len(parts) {
			parts[n] = exactly(0)
		}
		parts[n%4] = plus(parts[n%4], term)
		term = over(times(term, x), exactly(float64(n+1)))
	}
	return parts
}

func exp(x *big.Float) *big.Float {
	small, doublings := halved(x)
	parts := series(small)
	power := plus(plus(parts[0], parts[1]), plus(parts[2], parts[3]))
	for range doublings {
		power = times(power, power)
	}
	return power
}

func sincos(x *big.Float) (sin, cos *big.Float) {
	small, doublings := halved(x)
	parts := series(small)
	sin, cos = minus(parts[1], parts[3]), minus(parts[0], parts[2])
	for range doublings {
		sin, cos = times(two, times(sin, cos)), times(minus(cos, sin), plus(cos, sin))
	}
	return sin, cos
}

// solve improves a guess at the y for which f(y) is x, by a step of the secant method. That doubles its correct digits.
func solve(f func(*big.Float) *big.Float, x, guess float64) *big.Float {
	y := exactly(guess)
	step := exactly(0x1p-90)
	at := f(y)
	return minus(y, over(times(minus(at, exactly(x)), step), minus(f(plus(y, step)), at)))
}

func sin(x *big.Float) *big.Float {
	sin, _ := sincos(x)
	return sin
}

func cos(x *big.Float) *big.Float {
	_, cos := sincos(x)
	return cos
}

func tan(x *big.Float) *big.Float   { return over(sincos(x)) }
func sinh(x *big.Float) *big.Float  { return over(minus(exp(x), over(one, exp(x))), two) }
func cosh(x *big.Float) *big.Float  { return over(plus(exp(x), over(one, exp(x))), two) }
func tanh(x *big.Float) *big.Float  { return over(sinh(x), cosh(x)) }
func expm1(x *big.Float) *big.Float { return minus(exp(x), one) }
func cube(x *big.Float) *big.Float  { return times(x, times(x, x)) }

func powersOf(base float64) func(*big.Float) *big.Float {
	log := solve(exp, base, math.Log(base))
	return func(x *big.Float) *big.Float { return exp(times(x, log)) }
}

func checkAccuracy(t *testing.T, name string, x, got float64, want *big.Float) {
	t.Helper()
	unit := math.Nextafter(math.Abs(got), math.Inf(1)) - math.Abs(got)
	if off, _ := over(minus(exactly(got), want), exactly(unit)).Float64(); math.Abs(off) > maxError {
		t.Errorf("%s(%v) = %v, which is %.1f units from %.20g", name, x, got, off, want)
	}
}

func samples() int {
	if testing.Short() {
		return 20
	}
	return 200
}

func TestResultsAreWithinFourUnitsOfTheLastPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		name      string
		ours      func(float64) float64
		reference func(*big.Float) *big.Float
		inverse   bool // ours undoes the reference
		low, high float64
	}{
		{"Sin", fmath.Sin, sin, false, -3e6, 3e6},
		{"Cos", fmath.Cos, cos, false, -3e6, 3e6},
		{"Tan", fmath.Tan, tan, false, -3e6, 3e6},
		{"Sinh", fmath.Sinh, sinh, false, -710.4, 710.4},
		{"Cosh", fmath.Cosh, cosh, false, -710.4, 710.4},
		{"Tanh", fmath.Tanh, tanh, false, -25, 25},
		{"Exp", fmath.Exp, exp, false, -745, 709.7},
		{"Exp2", fmath.Exp2, powersOf(2), false, -1074, 1023},
		{"Expm1", fmath.Expm1, expm1, false, -45, 45},
		{"Asin", fmath.Asin, sin, true, -1, 1},
		{"Acos", fmath.Acos, cos, true, -1, 1},
		{"Atan", fmath.Atan, tan, true, -9, 9},
		{"Asinh", fmath.Asinh, sinh, true, -1e9, 1e9},
		{"Acosh", fmath.Acosh, cosh, true, 1, 1e9},
		{"Atanh", fmath.Atanh, tanh, true, -1, 1},
		{"Log", fmath.Log, exp, true, 0, 1e9},
		{"Log2", fmath.Log2, powersOf(2), true, 0, 1e9},
		{"Log10", fmath.Log10, powersOf(10), true, 0, 1e9},
		{"Log1p", fmath.Log1p, expm1, true, -1, 1e9},
		{"Cbrt", fmath.Cbrt, cube, true, -1e30, 1e30},
	} {
		for range samples() {
			anywhere := between(random, c.low, c.high)
			small := math.Ldexp(between(random, -1, 1), -random.IntN(30))
			for _, x := range []float64{anywhere, between(random, -3, 3), small, 1 + small} {
				switch got := c.ours(x); {
				case x < c.low || x > c.high:
				case c.inverse:
					checkAccuracy(t, c.name, x, got, solve(c.reference, x, got))
				default:
					checkAccuracy(t, c.name, x, got, c.reference(exactly(x)))
				}
			}
		}
	}
}

func TestVastAnglesAndThoseNearAZeroAreAccurate(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	angles := []float64{math.Pi, math.Pi / 2, math.MaxFloat64, 6381956970095103 * 0x1p797} // none is nearer a zero than the last
	for range samples() / 4 {
		angles = append(angles, math.Ldexp(between(random, -1, 1), random.IntN(1024)), float64(random.IntN(1<<20))*math.Pi/2)
	}
	for _, x := range angles {
		wantSin, wantCos := sincos(exactly(x))
		gotSin, gotCos := fmath.Sincos(x)
		checkAccuracy(t, "Sin", x, gotSin, wantSin)
		checkAccuracy(t, "Cos", x, gotCos, wantCos)
		if gotSin != fmath.Sin(x) || gotCos != fmath.Cos(x) {
			t.Errorf("Sincos(%v) differs from Sin and Cos", x)
		}
	}
}

func TestPowIsAccurateUpToTheEndsOfItsRange(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range samples() {
		x := between(random, 0, 3)
		y := between(random, -700, 700) / math.Log(x)
		checkAccuracy(t, "Pow", x, fmath.Pow(x, y), powersOf(x)(exactly(y)))
	}
}
