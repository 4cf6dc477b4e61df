package mix

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// This file converts a clip (a decoded sound) to the mix's sample rate with a windowed-sinc filter. A frame is
// one sample for each channel. Positions in a clip are in 32.32 fixed point. The kernel is the table of the
// filter's weights, a window is a run of input frames copied from the clip, and a block is a run of output
// frames.

const (
	one = 1 << 32 // one frame of a clip, in fixed point

	taps   = 24   // how many frames of a clip are weighted to give one frame of the mix
	phases = 1024 // how many positions between two frames the kernel is computed for

	// To lower the sample rate, the kernel is stretched, which lowers its cut-off and raises its cost. maxStretch
	// is the greatest factor that it is stretched by.
	maxStretch = 8

	blockFrames  = 256  // the most frames of the mix that one call of resample gives
	windowFrames = 2048 // the most frames of a clip that it reads
)

// cursor is a place in a clip.
type cursor struct {
	Clip    *asset.Clip
	at      int64 // in frames of the clip, in fixed point
	step    int64 // how far it moves for each frame of the mix
	loop    bool
	wrapped bool // it has passed the end of a loop at least once
}

// reach returns how many frames on each side of the cursor the kernel covers.
func (c *cursor) reach() int {
	// Half the taps, times the stretch (the step, kept from 1 to maxStretch), rounded up.
	return int((taps/2*min(max(c.step, one), maxStretch*one) + one - 1) / one)
}

// exact reports whether the clip's frames can be used as they are, with no resampling.
func (c *cursor) exact() bool { return c.step == one && c.at%one == 0 }

// finished reports whether the cursor is past the end of a clip that does not loop.
func (c *cursor) finished() bool {
	end := c.Clip.Frames()
	if !c.exact() {
		end += c.reach() // lets the kernel ring out
	}
	return !c.loop && c.at/one >= int64(end)
}

// resampler interpolates with a sinc under a Kaiser window.
type resampler struct {
	// kernel[p][t] is the weight of input frame t, when the cursor is p/phases of a frame past input frame
	// taps/2-1.
	kernel [phases][taps]float32
	window [2][windowFrames]float32 // scratch space for each channel's input; unrelated to the Kaiser window
	block  [2][blockFrames]float32  // scratch space for each channel's output
}

// computeKernel fills in r.kernel.
func (r *resampler) computeKernel() {
	const beta = 7.5 // puts the stop band over 70 dB down
	peak := bessel(beta)
	for p := range phases {
		for t := range taps {
			x := float64(t-(taps/2-1)) - float64(p)/phases // from the cursor to frame t, in frames
			sinc := 1.0
			if x != 0 {
				sinc = math.Sin(math.Pi*x) / (math.Pi * x)
			}
			edge := x / (taps / 2) // -1 and 1 at the ends of the Kaiser window
			r.kernel[p][t] = float32(sinc * bessel(beta*math.Sqrt(1-edge*edge)) / peak)
		}
	}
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

// resample returns the next frames of c's clip at the mix's rate, and advances c. It gives at least one frame,
// and at most the number asked for. The slices are valid until the next call.
func (r *resampler) resample(c *cursor, frames int) (left, right []float32) {
	reach := c.reach()
	frames = min(frames, blockFrames, int(int64(windowFrames-2*reach-1)*one/c.step)) // their input must fit in a window
	fraction := c.at % one
	span := int((fraction+int64(frames-1)*c.step)/one) + 2*reach // how many frames of the clip are read

	var out [2][]float32
	for channel := range c.Clip.Channels {
		window := r.window[channel][:span]
		block := r.block[channel][:frames]
		c.readWindow(window, int(c.at/one)-reach+1, channel)
		switch {
		case c.exact():
			block = window[reach-1:][:frames]
		case c.step <= one:
			r.interpolate(block, window, fraction, c.step)
		default:
			r.decimate(block, window, fraction, c.step, reach)
		}
		out[channel] = block
	}

	c.at += int64(frames) * c.step
	if length := int64(c.Clip.Frames()) * one; c.loop && c.at >= length {
		c.at %= length
		c.wrapped = true
	}
	return out[0], out[c.Clip.Channels-1] // a mono clip's one channel serves both sides
}

// readWindow fills window with one channel of the clip, from a frame on. Beyond its ends a clip is silent,
// unless it loops: then it repeats, so that the kernel crosses the join like any other place.
func (c *cursor) readWindow(window []float32, frame, channel int) {
	length := c.Clip.Frames()
	channels := c.Clip.Channels
	for len(window) > 0 {
		if c.loop && (frame >= length || c.wrapped) {
			frame = (frame%length + length) % length
		}
		n := len(window)
		switch {
		case frame >= length:
			clear(window)
		case frame < 0:
			n = min(n, -frame)
			clear(window[:n])
		default:
			n = min(n, length-frame)
			samples := c.Clip.Samples[frame*channels+channel:]
			for i := range window[:n] {
				window[i] = float32(samples[i*channels]) * (1.0 / 32768) // from int16 to the range -1 to 1
			}
		}
		window = window[n:]
		frame += n
	}
}

// interpolate fills block from window when the rate rises or stays the same. at and step are in fixed point:
// at>>32 is the first frame of window that is weighted, and uint32(at) is the fraction that chooses the kernel's row.
func (r *resampler) interpolate(block, window []float32, at, step int64) {
	for i := range block {
		k := &r.kernel[uint32(at)/(one/phases)]
		w := (*[taps]float32)(window[at>>32:])
		var a, b, c, d float32 // four sums, so that the processor can overlap the additions
		for t := 0; t <= taps-4; t += 4 {
			a += k[t] * w[t]
			b += k[t+1] * w[t+1]
			c += k[t+2] * w[t+2]
			d += k[t+3] * w[t+3]
		}
		block[i] = a + b + (c + d)
		at += step
	}
}

// decimate is interpolate for a rate that falls. It stretches the kernel, to filter out what would alias.
func (r *resampler) decimate(block, window []float32, at, step int64, reach int) {
	shrink := float64(one) / float64(min(step, maxStretch*one)) // 1 over the stretch
	stride := int64(shrink * one)                               // one frame of the clip, in the kernel's own frames
	for i := range block {
		// x is how far a frame lies before the kernel's far end, in the kernel's own frames.
		x := int64((float64(reach-1)*one+float64(uint32(at)))*shrink) + taps/2*one
		var sum float32
		for _, v := range window[at>>32:][:2*reach] {
			if t := uint64(x >> 32); t < taps {
				sum += v * r.kernel[uint32(x)/(one/phases)][taps-1-t]
			}
			x -= stride
		}
		block[i] = sum * float32(shrink) // a stretched kernel sums more frames, so scale it back to a gain of 1
		at += step
	}
}
