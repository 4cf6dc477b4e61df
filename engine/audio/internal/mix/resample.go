package mix

import "math"

// This file converts a source to the mix's rate, by the cheapest way that is open to it. A frame is one sample for
// each channel. Positions are in 32.32 fixed point. A window is a run of one channel's input, and a block is a run of
// its output.

const (
	blockFrames  = 256  // the most frames of the mix that one call of resample gives
	windowFrames = 2048 // the most frames of a source that it reads
)

// cursor is a place on a source's timeline.
type cursor struct {
	Source
	laps int64 // the frames that have been taken from at for whole laps of the loop, so that it cannot overflow
	at   int64 // in frames of the source, in fixed point

	step    int64 // how far it moves for each frame of the mix
	band    int   // the filter's band for that step
	pitched bool  // the pitch is not the normal one
}

// exact reports whether the source's frames can be used as they are, with no resampling.
func (c *cursor) exact() bool { return c.step == one && c.at%one == 0 }

// finished reports whether the cursor is past the end of a source that does not loop.
func (c *cursor) finished() bool {
	end := int64(c.frames)
	if !c.exact() {
		end += int64(longTaps / 2 * stretchOf(c.band)) // lets the filter ring out
	}
	return c.loop.End == 0 && c.at/one >= end
}

// scratch is the space that resampling works in, for each channel.
type scratch struct {
	window [2][windowFrames]float32
	block  [2][blockFrames]float32
}

// resample returns the next frames of c's source at the mix's rate, and advances c. It gives at least one frame,
// and at most the number asked for. The slices are valid until the next call.
func (m *Mix) resample(c *cursor, frames int) (left, right []float32) {
	out := m.nextBlock(c, min(frames, blockFrames))
	if length := int64(c.loop.End - c.loop.Start); length > 0 && c.at/one >= int64(c.loop.End) {
		laps := (c.at/one - int64(c.loop.Start)) / length * length
		c.laps += laps
		c.at -= laps * one
	}
	return out[0], out[c.channels-1] // a mono source's one channel serves both sides
}

func (m *Mix) nextBlock(c *cursor, frames int) (out [2][]float32) {
	if c.exact() {
		for channel := range c.channels {
			out[channel] = m.block[channel][:frames]
			c.readWindow(out[channel], c.laps+c.at/one, channel)
		}
		c.at += int64(frames) * one
		return out
	}

	if !c.pitched {
		if r := m.copyFor(&c.Source, atMixRate); r != nil {
			// A voice whose pitch has come back to normal may lie between two frames of the copy.
			position := float64(c.at) / one * r.ratio
			if frame := math.Round(position); math.Abs(position-frame) < 1e-4 {
				c.at = int64((frame + float64(frames)) / r.ratio * one)
				return m.readCopy(r, &c.Source, int64(frame), frames)
			}
		}
	}

	if r := m.copyFor(&c.Source, c.band); r != nil {
		out = m.filterCopy(r, c, frames)
	} else {
		out = m.filter(&c.Source, longKernels[c.band](), c.laps, c.at, c.step, frames)
	}
	c.at += int64(len(out[0])) * c.step
	return out
}

// readCopy returns a run of a copy's frames, as they are. They lie in the windows.
func (m *Mix) readCopy(r *resampled, s *Source, frame int64, count int) (out [2][]float32) {
	frame += int64(r.lead)
	m.computeCopy(r, s, frame, count)
	for channel := range r.channels {
		out[channel] = m.window[channel][:count]
		r.read(out[channel], r.samples, frame, channel, copyScale)
	}
	return out
}

// filterCopy returns up to so many frames at a cursor, from a copy and the short filter.
func (m *Mix) filterCopy(r *resampled, c *cursor, frames int) (out [2][]float32) {
	k := shortKernel()
	at := int64(float64(c.at) * r.ratio)
	step := int64(float64(c.step) * r.ratio)
	first, span, frames := k.window(at, step, frames)
	first += int64(k.reach * r.loop.End) // a later lap, so that a loop's end comes before its start
	windows := m.readCopy(r, &c.Source, first, span)
	for channel := range c.channels {
		out[channel] = m.block[channel][:frames]
		k.filter(out[channel], windows[channel], at&(one-1), step)
	}
	return out
}

// filter returns up to so many frames from a source itself, starting at a position that follows so many whole frames.
func (m *Mix) filter(s *Source, k *kernel, after, at, step int64, frames int) (out [2][]float32) {
	first, span, frames := k.window(at, step, frames)
	for channel := range s.channels {
		window := m.window[channel][:span]
		s.readWindow(window, after+first, channel)
		out[channel] = m.block[channel][:frames]
		k.filter(out[channel], window, at&(one-1), step)
	}
	return out
}

// window returns the first frame and the length of the input for a block, and how many of the wanted frames the block
// can have.
func (k *kernel) window(at, step int64, wanted int) (first int64, span, frames int) {
	frames = int(min(int64(wanted), 1+int64(windowFrames-2*k.reach-1)*one/step))
	span = int((at&(one-1)+int64(frames-1)*step)/one) + 2*k.reach
	return at>>32 - int64(k.reach) + 1, span, frames
}
