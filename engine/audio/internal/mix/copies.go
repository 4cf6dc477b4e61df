package mix

import "math"

// This file resamples an effect once for all its voices. A copy is a clip at another rate. A voice at the normal pitch
// reads a copy at the mix's rate as it is. Any other voice reads a copy that has been filtered for its band, at twice
// the rate that the band needs, so that the short filter is enough. A copy is computed in blocks, each when a voice
// first reaches it, so a sound's first playing costs about what resampling it does, and holds nothing up.

const (
	// maxCopyBytes is the most memory that the copies of one clip may take. Beyond it, voices resample for themselves.
	maxCopyBytes = 16 << 20

	// A copy has 16 bits at half of the level, because a filter overshoots where a loud sound changes quickly.
	copyScale = 2 * fullScale

	atMixRate = bands // in place of a band, it stands for the copy at the mix's rate
)

// Copies holds the copies of one clip. The zero value is ready. Only the goroutine that mixes may use it.
type Copies struct {
	rate  int                      // of the mix that they were made for
	bytes int                      // of them all
	all   [2][bands + 1]*resampled // by whether they loop, and by band
}

// resampled is one copy. The copy of a loop has a whole number of frames, and so loops too.
type resampled struct {
	timeline
	ratio    float64 // its frames for each frame of the clip
	lead     int     // its frames before the clip's start, which have the filter's ringing
	kernel   *kernel
	samples  []int16
	computed []bool // by block
}

// copyFor returns a source's copy for a band, or nil if it cannot have one.
func (m *Mix) copyFor(s *Source, band int) *resampled {
	c := s.copies
	if c == nil || s.loop != (Loop{}) && s.loop != (Loop{End: s.frames}) {
		return nil
	}
	if c.rate != m.rate {
		*c = Copies{rate: m.rate}
	}
	slot := &c.all[min(s.loop.End, 1)][band]
	if *slot != nil {
		return *slot
	}

	r := resampled{timeline: timeline{channels: s.channels}}
	if band == atMixRate {
		if s.loop.End > 0 && int64(s.frames)*int64(m.rate)%int64(s.rate) != 0 {
			return nil // its laps would not be the length of the clip's
		}
		r.ratio = float64(m.rate) / float64(s.rate)
		r.kernel = longKernels[bandFor(1/r.ratio)]()
	} else {
		r.ratio = 2 / stretchOf(band)
		r.kernel = longKernels[band]()
	}
	if s.loop.End > 0 {
		r.frames = max(int(math.Round(float64(s.frames)*r.ratio)), 1)
		r.ratio = float64(r.frames) / float64(s.frames)
		r.loop.End = r.frames
	} else {
		r.lead = shortTaps / 2
		r.frames = r.lead + int(math.Ceil(float64(s.frames+r.kernel.reach)*r.ratio))
	}

	bytes := 2 * r.frames * r.channels
	if c.bytes+bytes > maxCopyBytes {
		return nil
	}
	c.bytes += bytes
	r.samples = make([]int16, r.frames*r.channels)
	r.computed = make([]bool, (r.frames+blockFrames-1)/blockFrames)
	*slot = new(r)
	return *slot
}

// computeCopy makes sure that a run of a copy's timeline has been computed.
func (m *Mix) computeCopy(r *resampled, s *Source, frame int64, count int) {
	for count > 0 {
		index, run := r.locate(frame, count)
		for block := index / blockFrames; index >= 0 && block*blockFrames < index+run; block++ {
			if !r.computed[block] {
				m.computeBlock(r, s, block*blockFrames)
				r.computed[block] = true
			}
		}
		frame += int64(run)
		count -= run
	}
}

// computeBlock computes the block of a copy that starts at a frame.
func (m *Mix) computeBlock(r *resampled, s *Source, start int) {
	var laps int64
	if s.loop.End > 0 { // start in a later lap, so that the loop's end comes before its start
		laps = int64(maxReach/s.frames+1) * int64(s.frames)
	}
	step := int64(one / r.ratio)
	for frame, end := start, min(start+blockFrames, r.frames); frame < end; {
		at := int64(float64(frame-r.lead) / r.ratio * one)
		out := m.filter(s, r.kernel, laps, at, step, end-frame)
		for channel, block := range out[:r.channels] {
			samples := r.samples[frame*r.channels+channel:]
			for i, v := range block {
				samples[i*r.channels] = int16(min(max(math.RoundToEven(float64(v/copyScale)), math.MinInt16), math.MaxInt16))
			}
		}
		frame += len(out[0])
	}
}
