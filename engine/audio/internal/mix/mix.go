// Package mix is the signal processing behind package audio: it resamples voices, adds them up
// with smoothly changing gains, and limits the sum.
//
// Samples are stereo, left before right, and a frame is one such pair. Only New allocates, and nothing is safe
// for concurrent use.
package mix

import "github.com/colonnade-engine/colonnade/engine/asset"

// Smoothing is how long a change of gain takes, in seconds.
const Smoothing = 0.01

// Mix holds what voices share.
type Mix struct {
	rate      int // frames a second
	resampler     // converts a clip's frames to that rate
	limiter       // gives Mix its Limit method
}

// New returns a mix at a rate in frames a second.
func New(rate int) *Mix {
	m := &Mix{rate: rate, limiter: newLimiter(rate)}
	m.computeKernel()
	return m
}

// Voice is the playback state of one clip, which is a decoded sound.
type Voice struct {
	cursor           // the clip, and the place and speed in it
	left, right ramp // the gain of each side
	envelope    ramp // fades in and out
	started     bool // some of it has been mixed
	paused      bool
	fadingOut   bool
}

// Start returns a new voice, which fades in over fadeIn seconds. Call [Mix.Steer] on it before [Mix.Add].
// The clip must have samples.
func (m *Mix) Start(clip *asset.Clip, loop bool, fadeIn float32) Voice {
	v := Voice{cursor: cursor{Clip: clip, loop: loop}}
	v.envelope.moveTo(1, m.frames(fadeIn))
	return v
}

// Steer sets a voice's gains and speed. A playing voice moves to the gains smoothly. A new voice gets the gains
// at once, so that the start of its sound is not softened. pitch is a factor on the speed. A paused voice
// moves to zero gain, and then keeps its place in the clip.
func (m *Mix) Steer(v *Voice, left, right, pitch float32, paused bool) {
	v.paused = paused
	if paused {
		left, right = 0, 0
	}
	frames := 0
	if v.started {
		frames = m.frames(Smoothing)
	}
	if left != v.left.target || right != v.right.target {
		v.left.moveTo(left, frames)
		v.right.moveTo(right, frames)
	}
	// The step is the clip's frames for each frame of the mix, in fixed point: the constant one is a whole frame.
	v.step = int64(float64(v.Clip.Rate) * float64(pitch) / float64(m.rate) * one)
}

// FadeOut fades a voice to silence over the given time, which ends the voice.
func (m *Mix) FadeOut(v *Voice, seconds float32) {
	v.fadingOut = true
	v.envelope.moveTo(0, m.frames(seconds))
}

// Ended reports whether the voice has no more to add.
func (v *Voice) Ended() bool {
	return v.finished() || v.fadingOut && (v.envelope.framesLeft == 0 || v.silenced())
}

// silenced reports whether the voice is paused, and its gains have reached zero.
func (v *Voice) silenced() bool { return v.paused && v.left.framesLeft == 0 }

// Add adds a voice's next frames to samples.
func (m *Mix) Add(samples []float32, v *Voice) {
	for len(samples) > 0 && !v.Ended() && !v.silenced() {
		frames := len(samples) / 2
		if v.paused {
			frames = min(frames, v.left.framesLeft) // play only until the gains reach zero; both ramps end together
		}
		left, right := m.resample(&v.cursor, frames) // may give fewer frames than asked for
		for i := range left {
			level := v.envelope.next()
			samples[2*i] += left[i] * level * v.left.next()
			samples[2*i+1] += right[i] * level * v.right.next()
		}
		samples = samples[2*len(left):]
		v.started = true
	}
}

// frames converts seconds to frames of the mix.
func (m *Mix) frames(seconds float32) int { return int(float64(seconds)*float64(m.rate) + 0.5) }

// ramp is a gain that moves in a straight line. Its value is computed back from the target, so rounding errors
// do not add up over a long ramp.
type ramp struct {
	target, slope float32
	framesLeft    int // until it reaches the target
}

func (r *ramp) value() float32 { return r.target - r.slope*float32(r.framesLeft) }

// moveTo starts the ramp from its present value towards target.
func (r *ramp) moveTo(target float32, frames int) {
	slope := (target - r.value()) / float32(max(frames, 1))
	*r = ramp{target: target, slope: slope, framesLeft: frames}
}

// next advances the ramp by a frame, and returns its value.
func (r *ramp) next() float32 {
	r.framesLeft = max(r.framesLeft-1, 0)
	return r.value()
}
