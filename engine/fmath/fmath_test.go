package fmath_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/fmath"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// function is one of fmath's, with its twin in math and a range in which the twin is accurate. A function of one
// argument ignores y.
type function struct {
	name       string
	ours, twin func(x, y float64) float64
	low, high  float64
}

func unary(name string, ours, twin func(float64) float64, low, high float64) function {
	return function{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return twin(x) }, low, high}
}

var functions = []function{
	unary("Sin", fmath.Sin, math.Sin, -100, 100),
	unary("Cos", fmath.Cos, math.Cos, -100, 100),
	unary("Tan", fmath.Tan, math.Tan, -1.5, 1.5),
	unary("Asin", fmath.Asin, math.Asin, -0.99, 0.99),
	unary("Acos", fmath.Acos, math.Acos, -0.99, 0.9),
	unary("Atan", fmath.Atan, math.Atan, -5, 5),
	unary("Sinh", fmath.Sinh, math.Sinh, -30, 30),
	unary("Cosh", fmath.Cosh, math.Cosh, -30, 30),
	unary("Tanh", fmath.Tanh, math.Tanh, -30, 30),
	unary("Asinh", fmath.Asinh, math.Asinh, -30, 30),
	unary("Acosh", fmath.Acosh, math.Acosh, 1, 30),
	unary("Atanh", fmath.Atanh, math.Atanh, -1, 1),
	unary("Exp", fmath.Exp, math.Exp, -700, 700),
	unary("Exp2", fmath.Exp2, math.Exp2, -1000, 1000),
	unary("Expm1", fmath.Expm1, math.Expm1, -40, 40),
	unary("Log", fmath.Log, math.Log, 0, 10),
	unary("Log2", fmath.Log2, math.Log2, 2, 1000),
	unary("Log10", fmath.Log10, math.Log10, 2, 1000),
	unary("Log1p", fmath.Log1p, math.Log1p, -1, 5),
	unary("Cbrt", fmath.Cbrt, math.Cbrt, -100, 100),
	{"Atan2", fmath.Atan2, math.Atan2, -5, 5},
	{"Hypot", fmath.Hypot, math.Hypot, -5, 5},
	{"Pow", fmath.Pow, math.Pow, 0, 8},
}

var specials = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e5, -1e5, 1e300, -1e300,
	math.Inf(1), math.Inf(-1), math.NaN(), math.Float64frombits(0xfff8000000000000),
}

func between(random *rand.Rand, low, high float64) float64 {
	return low + float64(random.Float64()*(high-low))
}

func near(got, want float64) bool { return math.Abs(got-want) <= 4e-15*math.Abs(want) }

func TestResultsAreCloseToThoseOfMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range functions {
		for range 5000 {
			x := between(random, f.low, f.high)
			y := between(random, f.low, f.high)
			if got, want := f.ours(x, y), f.twin(x, y); !near(got, want) {
				t.Fatalf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
			}
		}
	}
}

func TestSpecialCasesAreThoseOfMath(t *testing.T) {
	for _, f := range functions {
		for _, x := range specials {
			for _, y := range specials {
				got, want := f.ours(x, y), f.twin(x, y)
				if math.IsNaN(want) {
					want = math.NaN()
				}
				if f.name == "Atan2" && want != 0 && !math.IsNaN(want) {
					want = math.Copysign(want, x) // math loses the sign if the quotient underflows
				}
				if math.Float64bits(got) != math.Float64bits(want) && (want == 0 || math.IsInf(want, 0) || !near(got, want)) {
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestResultsThatFitAreExact(t *testing.T) {
	exact := func(name string, got, want float64) {
		t.Helper()
		if got != want {
			t.Fatalf("%s gives %v, want %v", name, got, want)
		}
	}
	for e := -1074; e <= 1023; e++ {
		power := math.Ldexp(1, e)
		exact("Exp2", fmath.Exp2(float64(e)), power)
		exact("Log2", fmath.Log2(power), float64(e))
		exact("Pow", fmath.Pow(2, float64(e)), power)
		exact("Hypot", fmath.Hypot(3*power, 4*power), 5*power)
	}
	for e := -300; e <= 300; e++ {
		exact("Log10", fmath.Log10(math.Pow10(e)), float64(e))
	}
	for base := 2.0; base < 3000; base++ {
		for n, power := 1.0, -base; math.Abs(power) < 1<<53; n, power = n+1, power*-base {
			exact("Pow", fmath.Pow(-base, n), power)
		}
		exact("Pow", fmath.Pow(base*base, 0.5), base)
		exact("Cbrt", fmath.Cbrt(base*base*base), base)
	}
}

func TestIntSaturates(t *testing.T) {
	for x, want := range map[float64]int{
		2.9: 2, -2.9: -2, 1 << 63: math.MaxInt, -1e300: math.MinInt, math.Inf(1): math.MaxInt, math.NaN(): 0,
	} {
		if got := fmath.Int(x); got != want {
			t.Errorf("Int(%v) = %d, want %d", x, got, want)
		}
	}
}

// Games' hashes depend on these bits, so the digest must never change. make test also runs this under Node, and on arm64
// with fusing on.
func TestResultsArePinned(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var h deep.Hasher
	add := func(f function, x, y float64) { h.Uint64(math.Float64bits(f.ours(x, y))) }
	for _, f := range functions {
		for _, x := range specials {
			for _, y := range specials {
				add(f, x, y)
			}
		}
		for range 2000 {
			add(f, between(random, f.low, f.high), between(random, f.low, f.high))
			add(f, between(random, -760, 760), between(random, -120, 120))
			add(f, math.Float64frombits(random.Uint64()), math.Float64frombits(random.Uint64()))
			add(f, math.Float64frombits(random.Uint64()>>11), math.Float64frombits(random.Uint64()>>11)) // subnormal, or nearly
		}
	}
	const want uint64 = 0xcbd49c31af4aebc3
	if got := h.Sum(); got != want {
		t.Errorf("the digest is %#x, want %#x", got, want)
	}
}

var sink float64

func TestNothingAllocates(t *testing.T) {
	for _, f := range functions {
		if n := allocs.PerRun(10, func() { sink = f.ours(0.7, 1.5) + f.ours(1e30, 2) }); n != 0 {
			t.Errorf("%s allocates %v times", f.name, n)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, f := range functions {
		var arguments [256]float64
		for i := range arguments {
			arguments[i] = between(random, f.low, f.high)
		}
		measure := func(name string, call func(x, y float64) float64) {
			b.Run(f.name+"/"+name, func(b *testing.B) {
				for i := uint8(0); b.Loop(); i++ {
					sink = call(arguments[i], arguments[i+1])
				}
			})
		}
		measure("fmath", f.ours)
		measure("math", f.twin)
	}
}
