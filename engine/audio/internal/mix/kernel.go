package mix

import (
	"math"
	"sync"
)

// This file holds the filters that find a sound's value between its frames. Each is a sinc under a Kaiser window. A
// kernel is the table of a filter's weights, and a window is a run of one channel's input. Positions are in 32.32
// fixed point.

const one = 1 << 32 // one frame, in fixed point

const (
	// The long filter passes tones up to 45% of the rate, and stops those from 55%.
	longTaps   = 48
	longPhases = 4096

	// The short filter does as well for a sound that has nothing above a quarter of its rate.
	shortTaps   = 8
	shortPhases = 2048

	// To lower the rate, the long filter is stretched, which lowers its cut-off and raises its cost. A band is one
	// of the stretches on offer, which are a quarter of an octave apart. Band 0 is not stretched.
	bandsPerOctave = 4
	bands          = 3*bandsPerOctave + 1

	maxReach = longTaps / 2 << 3 // the most frames that a kernel covers on each side of a position
)

// kernel has a row of weights for each of some positions between two frames. A row's first weight is for the frame
// that lies reach-1 before the frame of the position.
type kernel struct {
	reach   int // half of a row's length, which is a multiple of 8
	phases  int // there is one more row, for the position of the next frame
	weights []float32
}

// bandFor returns the band whose cut-off is nearest to what a step, in frames for each frame of output, can carry.
func bandFor(step float64) int {
	return min(max(int(math.Round(bandsPerOctave*math.Log2(step))), 0), bands-1)
}

func stretchOf(band int) float64 { return math.Exp2(float64(band) / bandsPerOctave) }

// longKernels has the long filter's kernel for each band. Each takes 800 KB, so it is made when it is first needed.
var longKernels = func() (all [bands]func() *kernel) {
	shape := sync.OnceValue(func() []float64 { return filterShape(longTaps, 6.6) })
	for band := range all {
		all[band] = sync.OnceValue(func() *kernel { return newKernel(shape(), stretchOf(band), longPhases) })
	}
	return all
}()

var shortKernel = sync.OnceValue(func() *kernel { return newKernel(filterShape(shortTaps, 6.8), 1, shortPhases) })

// shapePoints is how many points of a filter's shape lie between two frames.
const shapePoints = 256

// filterShape returns half of a filter, from its centre out. beta trades a narrow transition for a deep stop band.
func filterShape(taps int, beta float64) []float64 {
	shape := make([]float64, taps/2*shapePoints+1)
	peak := bessel(beta)
	shape[0] = 1
	for i := 1; i < len(shape); i++ {
		x := math.Pi * float64(i) / shapePoints
		edge := float64(i) / float64(len(shape)-1) // 1 at the end of the Kaiser window
		shape[i] = math.Sin(x) / x * bessel(beta*math.Sqrt(1-edge*edge)) / peak
	}
	return shape
}

// bessel is the modified Bessel function I₀.
func bessel(x float64) float64 {
	sum := 1.0
	term := 1.0
	for k := 1.0; term > 1e-9; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// newKernel tabulates a stretched filter. A stretched filter changes more slowly, so it needs fewer phases.
func newKernel(shape []float64, stretch float64, phases int) *kernel {
	halfWidth := float64(len(shape)-1) / shapePoints * stretch
	k := &kernel{reach: 4 * int(math.Ceil(halfWidth/4)), phases: int(float64(phases) / stretch)}
	k.weights = make([]float32, 0, (k.phases+1)*2*k.reach)
	for phase := range k.phases + 1 {
		for tap := range 2 * k.reach {
			distance := math.Abs(float64(tap-(k.reach-1)) - float64(phase)/float64(k.phases))
			point := distance / stretch * shapePoints
			weight := 0.0
			if i := int(point); i+1 < len(shape) {
				weight = shape[i] + (shape[i+1]-shape[i])*(point-float64(i))
			}
			k.weights = append(k.weights, float32(weight/stretch)) // a stretched filter sums more frames
		}
	}
	return k
}

// filter fills block from window. at>>32 is the first frame of window that is weighted, and the fraction of at
// chooses the kernel's row.
func (k *kernel) filter(block, window []float32, at, step int64) {
	taps := 2 * k.reach
	phases := uint64(k.phases)
	weights := k.weights
	for i := range block {
		row := int((uint64(uint32(at))*phases+one/2)>>32) * taps
		frame := int(at >> 32)
		var even, odd float32 // two sums, so that the processor can overlap the additions
		for t := 0; t < taps; t += 8 {
			w := (*[8]float32)(weights[row+t : row+t+8])
			x := (*[8]float32)(window[frame+t : frame+t+8])
			even += w[0]*x[0] + w[2]*x[2] + (w[4]*x[4] + w[6]*x[6])
			odd += w[1]*x[1] + w[3]*x[3] + (w[5]*x[5] + w[7]*x[7])
		}
		block[i] = even + odd
		at += step
	}
}
