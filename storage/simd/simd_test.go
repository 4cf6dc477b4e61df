package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestEveryLengthAndAlignment(t *testing.T) {
	lengths := []int{2047, 2048, 2049}
	for n := range 3*64 + 1 {
		lengths = append(lengths, n)
	}
	eachKernel(t, func(t *testing.T, k kernel) {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, n := range lengths {
			dst := spiced(rng, n+3*margin)
			a := spiced(rng, n+margin)
			b := spiced(rng, n+margin)
			p := k.p
			if k.name == "Scale" {
				p = XY{0.99, -1.7} // the benchmark's would not round
			}
			for d := range 8 {
				for s := range 1 + 7*min(k.sources, 1) {
					k.check(t, dst, margin+d, n, a[s:], b[(s+d+n)%8:], p, k.q)
				}
			}
		}
	})
}

// Every combination of special values passes through an X and a Y, and each step of a kernel meets some.
func TestSpecialValues(t *testing.T) {
	var first, second []float32
	for _, a := range specials {
		for _, b := range specials {
			first = append(first, a, a)
			second = append(second, b, b)
		}
	}
	eachKernel(t, func(t *testing.T, k kernel) {
		for _, p := range specials {
			for _, q := range specials {
				if !k.special(p, q) {
					continue
				}
				for start := 0; start < len(first); start += lanes - 1 {
					n := min(lanes, len(first)-start)
					k.check(t, second, start, n, first[start:], second[start:], XY{p, k.p.Y}, XY{q, k.q.Y})
					k.check(t, second, start, n, first[start:], second[start:], XY{k.p.X, p}, XY{k.q.X, q})
				}
			}
		}
	})
}

func TestMultiplyAndAddAreNotFused(t *testing.T) {
	// x*x is 1 + 2^-11 + 2^-24. Rounding drops the last term, which an FMA would keep.
	const x = 1 + 0x1p-12
	for _, addScaled := range []func(dst, src []float32, k float32){AddScaled, addScaledPortable} {
		dst := slices.Repeat([]float32{-(1 + 0x1p-11)}, lanes)
		addScaled(dst, slices.Repeat([]float32{x}, lanes), x)
		requireSameBits(t, "x*x - round(x*x)", dst, make([]float32, lanes))
	}
}

func TestWrapAndClampByHand(t *testing.T) {
	f := []float32{10, 5, -1, 6, 35, -26, inf, -inf, nan, negZero, -1e-10, 4.5, 9.5}
	Wrap(f, XY{0, -5}, XY{10, 5})
	requireSameBits(t, "Wrap", f, []float32{0, -5, 9, -4, 5, 4, 0, -5, nan, negZero, 0, 4.5, 9.5})

	f = []float32{-1, -1, 11, 11, negZero, nan, inf, -inf, 3}
	Clamp(f, XY{0, -5}, XY{10, inf})
	requireSameBits(t, "Clamp", f, []float32{0, -1, 10, 11, negZero, nan, 10, -5, 3})
}

// Rounding is at its worst beside the multiples of the width.
func TestWrapLandsInsideAndOnTheSameSpot(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	wrap := kernels()[3]
	for range 200 {
		lo := float32(rng.NormFloat64() * 100)
		hi := lo + 1 + rng.Float32()*500
		var before []float32
		for turns := float32(-20); turns <= 20; turns++ {
			x := lo + turns*(hi-lo)
			before = append(before, math.Nextafter32(x, -inf), x, math.Nextafter32(x, inf), x+rng.Float32()*(hi-lo))
		}
		wrap.check(t, before, 0, len(before), before, before, XY{lo, lo}, XY{hi, hi})
		after := slices.Clone(before)
		Wrap(after, XY{lo, lo}, XY{hi, hi})
		for i, x := range after {
			if drift := math.Remainder(float64(x)-float64(before[i]), float64(hi-lo)); x < lo || x >= hi || math.Abs(drift) > 0.002 {
				t.Fatalf("%g wraps into [%g, %g) as %g", before[i], lo, hi, x)
			}
		}
	}
}

func TestASourceMayBeTheDestination(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		rng := rand.New(rand.NewPCG(3, 4))
		before := randomFloats(rng, lanes)
		other := randomFloats(rng, lanes)
		for _, run := range []version{k.chosen, k.portable} {
			for _, same := range [][2]bool{{true, false}, {false, true}, {true, true}} {
				got, want := slices.Clone(before), slices.Clone(before)
				source := func(i int, dst []float32) []float32 { return map[bool][]float32{true: dst, false: other}[same[i]] }
				run(got, source(0, got), source(1, got), k.p, k.q)
				k.portable(want, source(0, before), source(1, before), k.p, k.q)
				requireSameBits(t, fmt.Sprint("in place ", same), got, want)
			}
		}
	})
}

func TestHarmlessOverlapsAreAllowed(t *testing.T) {
	floats := []float32{1, 2, 3, 4}
	AddScaled(floats[:2], floats[2:], 1)
	AddScaled(floats[2:], floats[:2], 1)
	AddScaled(nil, floats[:0], 1)
	requireSameBits(t, "halves", floats, []float32{4, 6, 7, 10})

	midpoints := make([]float32, 3)
	Lerp(midpoints, floats[:3], floats[1:], 0.5)
	requireSameBits(t, "sources that overlap each other", midpoints, []float32{5, 6.5, 8.5})
}

func TestMisusePanicsBeforeWriting(t *testing.T) {
	before := []float32{1, 2, 3, 4, 5, 6, 7, 8}
	f := slices.Clone(before)
	const huge = math.MaxFloat32
	for _, c := range []struct {
		call func()
		want string
	}{
		{func() { AddScaled(f[:4], f[5:], 2) }, "AddScaled: dst has 4 floats but src has 3;"},
		{func() { AddScaled(f[:3], f[4:], 2) }, "AddScaled: dst has 3 floats but src has 4;"},
		{func() { AddScaled(f[:4], f[3:7], 2) }, "AddScaled: dst and src overlap in part;"},
		{func() { AddScaled(f[1:5], f[:4], 2) }, "AddScaled: dst and src overlap in part;"},
		{func() { Lerp(f[:2], f[2:5], f[6:], 2) }, "Lerp: dst has 2 floats but from has 3;"},
		{func() { Lerp(f[:2], f[2:4], f[7:], 2) }, "Lerp: dst has 2 floats but to has 1;"},
		{func() { Lerp(f[:2], f[1:3], f[6:], 2) }, "Lerp: dst and from overlap in part;"},
		{func() { Lerp(f[1:3], f[6:], f[:2], 2) }, "Lerp: dst and to overlap in part;"},
		{func() { Clamp(f, XY{2, 0}, XY{1, 1}) }, "Clamp: lo is {2 0} and hi is {1 1}; pass bounds with lo <= hi"},
		{func() { Clamp(f, XY{0, 2}, XY{1, 1}) }, "Clamp: lo is {0 2}"},
		{func() { Clamp(f, XY{}, XY{1, nan}) }, "Clamp: lo is {0 0} and hi is {1 NaN};"},
		{func() { Wrap(f, XY{}, XY{0, 1}) }, "Wrap: lo is {0 0} and hi is {0 1}; pass bounds with lo < hi"},
		{func() { Wrap(f, XY{}, XY{1, -1}) }, "Wrap: lo is"},
		{func() { Wrap(f, XY{nan, 0}, XY{1, 1}) }, "Wrap: lo is"},
		{func() { Wrap(f, XY{}, XY{inf, 1}) }, "Wrap: lo is"},
		{func() { Wrap(f, XY{0, -huge}, XY{1, huge}) }, "Wrap: lo is"},
	} {
		t.Run(c.want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "simd: "+c.want) {
					t.Errorf("panic is %q, want it to start with %q", got, c.want)
				}
				requireSameBits(t, "after the panic", f, before)
			}()
			c.call()
		})
	}
}

func TestViewsShareTheColumn(t *testing.T) {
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

	type fuel float32
	tanks := []fuel{1, 2, 3, 4}
	Scale(Scalars(tanks[:3]), XY{2, 2})
	if !slices.Equal(tanks, []fuel{2, 4, 6, 4}) {
		t.Errorf("scaling three of the scalars gave %v", tanks)
	}
}

func TestNoAllocations(t *testing.T) {
	allocations := allocs.PerRun(10, func() {
		var dst, src [lanes]XY
		AddScaled(Floats(dst[:]), Floats(src[:]), 2)
		Scale(Floats(dst[:]), XY{1, 2})
		Clamp(Floats(dst[:]), XY{}, XY{1, 2})
		Wrap(Floats(dst[:]), XY{}, XY{1, 2})
		Lerp(Floats(dst[:]), Floats(dst[:]), Floats(src[:]), 0.5)
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}
