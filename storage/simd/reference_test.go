package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var (
	nan      = float32(math.NaN())
	inf      = float32(math.Inf(1))
	negZero  = float32(math.Copysign(0, -1))
	specials = []float32{
		0, negZero, 1, -1, 1.0 / 60, inf, -inf, nan,
		math.Float32frombits(0xffa00001), // a signalling NaN
		math.MaxFloat32, -math.MaxFloat32,
		math.SmallestNonzeroFloat32, -math.SmallestNonzeroFloat32,
		math.Float32frombits(0x007fffff), // the largest denormal
		math.Float32frombits(0x00800000), // the smallest normal
	}
)

// lanes is a length that passes through every step of every version.
const lanes = 127

func isNaN(f float32) bool { return math.IsNaN(float64(f)) }

// exact works in float64, which is wide enough that rounding each result to
// float32 equals having computed it in float32.
type exact struct{ nansMet bool }

func (e *exact) round(a, b float32, result float64) float32 {
	e.nansMet = e.nansMet || isNaN(a) && isNaN(b)
	return float32(result)
}

func (e *exact) add(a, b float32) float32 { return e.round(a, b, float64(a)+float64(b)) }
func (e *exact) sub(a, b float32) float32 { return e.round(a, b, float64(a)-float64(b)) }
func (e *exact) mul(a, b float32) float32 { return e.round(a, b, float64(a)*float64(b)) }
func (e *exact) div(a, b float32) float32 { return e.round(a, b, float64(a)/float64(b)) }

// A version takes the arguments of every kernel, and uses its own.
type version func(dst, a, b []float32, p, q XY)

type kernel struct {
	name             string
	sources          int
	chosen, portable version
	element          func(e *exact, d, a, b, p, q float32) float32
	p, q             XY                      // ordinary arguments
	special          func(p, q float32) bool // which special ones to try
	uniform          bool                    // p.X serves every element
	keepsNaN         bool
}

func kernels() []kernel {
	onlyP := func(_, q float32) bool { return q == 1 }
	return []kernel{{
		name: "AddScaled", sources: 1, p: XY{X: 1.0 / 60}, special: onlyP, uniform: true,
		chosen:   func(dst, a, _ []float32, p, _ XY) { AddScaled(dst, a, p.X) },
		portable: func(dst, a, _ []float32, p, _ XY) { addScaledPortable(dst, a, p.X) },
		element:  func(e *exact, d, a, _, k, _ float32) float32 { return e.add(d, e.mul(a, k)) },
	}, {
		name: "Scale", p: XY{-1, 1}, special: onlyP,
		chosen:   func(dst, _, _ []float32, p, _ XY) { Scale(dst, p) },
		portable: func(dst, _, _ []float32, p, _ XY) { scalePortable(dst, p) },
		element:  func(e *exact, d, _, _, k, _ float32) float32 { return e.mul(d, k) },
	}, {
		name: "Clamp", p: XY{-50, 0}, q: XY{20, 70.5}, keepsNaN: true,
		special:  func(lo, hi float32) bool { return lo <= hi },
		chosen:   func(dst, _, _ []float32, p, q XY) { Clamp(dst, p, q) },
		portable: func(dst, _, _ []float32, p, q XY) { clampPortable(dst, p, q) },
		element: func(_ *exact, d, _, _, lo, hi float32) float32 {
			if d < lo || d > hi {
				return map[bool]float32{true: lo, false: hi}[d < lo]
			}
			return d
		},
	}, {
		name: "Wrap", p: XY{-150.3, -170}, q: XY{120.1, 200.7}, keepsNaN: true,
		special:  func(lo, hi float32) bool { return lo < hi && hi-lo < inf },
		chosen:   func(dst, _, _ []float32, p, q XY) { Wrap(dst, p, q) },
		portable: func(dst, _, _ []float32, p, q XY) { wrapPortable(dst, p, q) },
		element: func(e *exact, d, _, _, lo, hi float32) float32 {
			if isNaN(d) || lo <= d && d < hi {
				return d
			}
			w := e.sub(hi, lo)
			d = e.sub(d, e.mul(float32(math.Floor(float64(e.div(e.sub(d, lo), w)))), w))
			if lo <= d && d < hi {
				return d
			}
			return lo
		},
	}, {
		name: "Lerp", sources: 2, p: XY{X: 0.3}, special: onlyP, uniform: true,
		chosen:   func(dst, a, b []float32, p, _ XY) { Lerp(dst, a, b, p.X) },
		portable: func(dst, a, b []float32, p, _ XY) { lerpPortable(dst, a, b, p.X) },
		element:  func(e *exact, _, a, b, t, _ float32) float32 { return e.add(a, e.mul(e.sub(b, a), t)) },
	}}
}

func eachKernel(t *testing.T, test func(*testing.T, kernel)) {
	t.Helper()
	for _, k := range kernels() {
		t.Run(k.name, func(t *testing.T) { test(t, k) })
	}
}

// margin is how many guard values lie before and after a slice under test.
const margin = 16

// check runs both versions on n floats from the given offset in copies of buffer. It holds
// them to the reference and to each other, and all else to what it was.
func (k kernel) check(t *testing.T, buffer []float32, offset, n int, a, b []float32, p, q XY) {
	t.Helper()
	chosen := slices.Clone(buffer)
	portable := slices.Clone(buffer)
	aBefore := slices.Clone(a)
	bBefore := slices.Clone(b)
	k.chosen(chosen[offset:offset+n], a[:n], b[:n], p, q)
	k.portable(portable[offset:offset+n], a[:n], b[:n], p, q)
	requireSameBits(t, "the first source", a, aBefore)
	requireSameBits(t, "the second source", b, bBefore)
	for i, want := range buffer {
		var e exact
		anyNaN := false
		if j := i - offset; j >= 0 && j < n {
			if j%2 == 0 || k.uniform {
				want = k.element(&e, want, a[j], b[j], p.X, q.X)
			} else {
				want = k.element(&e, want, a[j], b[j], p.Y, q.Y)
			}
			anyNaN = isNaN(want) && !k.keepsNaN
		}
		right := func(got float32) bool { return sameBits(got, want) || anyNaN && isNaN(got) }
		if !right(chosen[i]) || !right(portable[i]) || !e.nansMet && !sameBits(chosen[i], portable[i]) {
			t.Fatalf("with %v and %v, element %d of %d at offset %d went from %g to %g (%#08x), and portably to %g (%#08x); want %g",
				p, q, i-offset, n, offset, buffer[i], chosen[i], math.Float32bits(chosen[i]), portable[i], math.Float32bits(portable[i]), want)
		}
	}
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func requireSameBits(t *testing.T, what string, got, want []float32) {
	if !slices.EqualFunc(got, want, sameBits) {
		t.Helper()
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func randomFloats(rng *rand.Rand, n int) []float32 {
	floats := make([]float32, n)
	for i := range floats {
		floats[i] = float32(rng.NormFloat64() * 100)
	}
	return floats
}

// spiced is randomFloats with a special value now and then.
func spiced(rng *rand.Rand, n int) []float32 {
	floats := randomFloats(rng, n)
	for range n / 16 {
		floats[rng.IntN(n)] = specials[rng.IntN(len(specials))]
	}
	return floats
}
