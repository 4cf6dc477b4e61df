package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	nan      = float32(math.NaN())
	inf      = float32(math.Inf(1))
	negZero  = float32(math.Copysign(0, -1))
	specials = []float32{
		0, negZero, 1, -1, 1.0 / 60, inf, -inf, nan,
		math.Float32frombits(0x7fa00001), // a signalling NaN
		math.MaxFloat32, -math.MaxFloat32,
		math.SmallestNonzeroFloat32, -math.SmallestNonzeroFloat32,
		math.Float32frombits(0x007fffff), // the largest denormal
		math.Float32frombits(0x00800000), // the smallest normal
	}
)

// eachVersion runs test on the kernel that this machine chooses and on the portable one.
func eachVersion(t *testing.T, test func(*testing.T, func(dst, src []float32, k float32))) {
	t.Helper()
	t.Run("chosen", func(t *testing.T) { test(t, AddScaled) })
	t.Run("portable", func(t *testing.T) { test(t, addScaledPortable) })
}

// reference works in float64, which is wide enough that rounding each result to
// float32 equals having computed it in float32.
func reference(d, s, k float32) float32 {
	product := float32(float64(s) * float64(k))
	return float32(float64(d) + float64(product))
}

func randomFloats(rng *rand.Rand, n int) []float32 {
	floats := make([]float32, n)
	for i := range floats {
		floats[i] = float32(rng.NormFloat64() * 100)
	}
	return floats
}

func requireSameBits(t *testing.T, what string, got, want []float32) {
	t.Helper()
	for i := range want {
		if g, w := math.Float32bits(got[i]), math.Float32bits(want[i]); g != w {
			t.Fatalf("%s: element %d is %g (%#08x), want %g (%#08x)", what, i, got[i], g, want[i], w)
		}
	}
}

func TestEveryLengthAndAlignment(t *testing.T) {
	const margin, k = 16, 1.0 / 60
	lengths := []int{2047, 2048, 2049}
	for n := range 3*64 + 1 {
		lengths = append(lengths, n)
	}
	eachVersion(t, func(t *testing.T, kernel func(dst, src []float32, k float32)) {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, n := range lengths {
			dstBefore, srcBefore := randomFloats(rng, n+3*margin), randomFloats(rng, n+3*margin)
			for d := margin; d < margin+8; d++ {
				for s := margin; s < margin+8; s++ {
					dst, src, want := slices.Clone(dstBefore), slices.Clone(srcBefore), slices.Clone(dstBefore)
					for i := range n {
						want[d+i] = reference(want[d+i], src[s+i], k)
					}
					kernel(dst[d:d+n], src[s:s+n], k)
					what := fmt.Sprintf("length %d at offsets %d and %d", n, d, s)
					requireSameBits(t, what+", dst and its margins", dst, want)
					requireSameBits(t, what+", src", src, srcBefore)
				}
			}
		}
	})
}

// lanes is a length that passes through the unrolled, the vector and the scalar loop.
const lanes = 64 + 8 + 3

func TestSpecialValues(t *testing.T) {
	isNaN := func(f float32) bool { return math.IsNaN(float64(f)) }
	for _, d := range specials {
		for _, s := range specials {
			for _, k := range specials {
				src := slices.Repeat([]float32{s}, lanes)
				chosen, portable := slices.Repeat([]float32{d}, lanes), slices.Repeat([]float32{d}, lanes)
				AddScaled(chosen, src, k)
				addScaledPortable(portable, src, k)

				what := fmt.Sprintf("%g + %g*%g", d, s, k)
				if want := reference(d, s, k); !isNaN(want) {
					requireSameBits(t, what, chosen, slices.Repeat([]float32{want}, lanes))
				} else if slices.ContainsFunc(chosen, func(f float32) bool { return !isNaN(f) }) {
					t.Fatalf("%s = %v, want NaN", what, chosen)
				}
				twoNaNsMeet := isNaN(s) && isNaN(k) || isNaN(d) && isNaN(s*k)
				if !twoNaNsMeet {
					requireSameBits(t, what+", against the portable version", chosen, portable)
				}
			}
		}
	}
}

func TestMultiplyAndAddAreNotFused(t *testing.T) {
	// x*x is 1 + 2^-11 + 2^-24. Rounding drops the last term, which an FMA would keep.
	const x = 1 + 0x1p-12
	eachVersion(t, func(t *testing.T, kernel func(dst, src []float32, k float32)) {
		dst := slices.Repeat([]float32{-(1 + 0x1p-11)}, lanes)
		kernel(dst, slices.Repeat([]float32{x}, lanes), x)
		requireSameBits(t, "x*x - round(x*x)", dst, make([]float32, lanes))
	})
}

func TestSameSliceTwice(t *testing.T) {
	eachVersion(t, func(t *testing.T, kernel func(dst, src []float32, k float32)) {
		floats := randomFloats(rand.New(rand.NewPCG(3, 4)), lanes)
		want := make([]float32, lanes)
		for i, f := range floats {
			want[i] = reference(f, f, 0.3)
		}
		kernel(floats, floats, 0.3)
		requireSameBits(t, "in place", floats, want)
	})
}

func TestNeighbouringSlicesDoNotOverlap(t *testing.T) {
	floats := []float32{1, 2, 3, 4}
	AddScaled(floats[:2], floats[2:], 1)
	AddScaled(floats[2:], floats[:2], 1)
	AddScaled(nil, floats[:0], 1)
	requireSameBits(t, "halves", floats, []float32{4, 6, 7, 10})
}

func TestMisusePanicsBeforeWriting(t *testing.T) {
	before := []float32{1, 2, 3, 4, 5, 6, 7, 8}
	f := slices.Clone(before)
	for name, c := range map[string]struct {
		dst, src []float32
		want     string
	}{
		"short src":  {f[:4], f[5:], "simd: AddScaled: dst has 4 floats but src has 3;"},
		"short dst":  {f[:3], f[4:], "simd: AddScaled: dst has 3 floats but src has 4;"},
		"src ahead":  {f[:4], f[3:7], "simd: AddScaled: dst and src overlap in part;"},
		"src behind": {f[1:5], f[:4], "simd: AddScaled: dst and src overlap in part;"},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, c.want) {
					t.Errorf("panic is %q, want it to start with %q", got, c.want)
				}
				requireSameBits(t, "after the panic", f, before)
			}()
			AddScaled(c.dst, c.src, 2)
		})
	}
}

func TestFloatsSharesTheColumn(t *testing.T) {
	type position struct{ X, Y float32 }
	column := []position{{1, 2}, {3, 4}, {5, 6}}
	floats := Floats(column[:2])
	if !slices.Equal(floats, []float32{1, 2, 3, 4}) || cap(floats) != 4 {
		t.Fatalf("Floats = %v with capacity %d, want [1 2 3 4] and no more", floats, cap(floats))
	}
	floats[3] = 9
	if column[1].Y != 9 {
		t.Errorf("a write through the view left the column as %v", column)
	}
	if got := Floats[position](nil); got != nil {
		t.Errorf("Floats(nil) = %v, want nil", got)
	}
}

func TestNoAllocations(t *testing.T) {
	allocs := testing.AllocsPerRun(10, func() {
		var dst, src [lanes]struct{ X, Y float32 }
		AddScaled(Floats(dst[:]), Floats(src[:]), 2)
	})
	if allocs != 0 {
		t.Errorf("%v allocations, want none", allocs)
	}
}

func BenchmarkAddScaled(b *testing.B) {
	const block = 2048
	rng := rand.New(rand.NewPCG(5, 6))
	dst, src := randomFloats(rng, block), randomFloats(rng, block)
	run := func(name string, kernel func(dst, src []float32, k float32)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(4 * block)
			for b.Loop() {
				kernel(dst, src, 1.0/60)
			}
		})
	}
	run("chosen", AddScaled)
	run("portable", addScaledPortable)
}
