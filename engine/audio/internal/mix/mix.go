// Package mix is the signal processing behind package audio: it resamples voices, adds them up
// with smoothly changing gains, and limits the sum.
//
// Samples are stereo, left before right, and a frame is one such pair. Mixing allocates only for a clip's first
// copy at a rate, for the first use of a filter, and in the libraries that decode streams. Nothing is safe for
// concurrent use.
package mix

// Smoothing is how long a change of gain takes, in seconds.
const Smoothing = 0.01

// Mix holds what voices share.
type Mix struct {
	rate int // frames a second
	scratch
	limiter // gives Mix its Limit method
}

// New returns a mix at a rate in frames a second.
func New(rate int) *Mix {
	// Most games need only these filters. Making them now keeps that work out of the first mix.
	longKernels[0]()
	shortKernel()
	return &Mix{rate: rate, limiter: newLimiter(rate)}
}

// Voice is the playback state of one source.
type Voice struct {
	cursor           // the source, and the place and speed in it
	left, right ramp // the gain of each side
	envelope    ramp // fades in and out
	started     bool // some of it has been mixed
	paused      bool
	fadingOut   bool
}

// Start returns a new voice, which fades in over fadeIn seconds. Call [Mix.Steer] on it before [Mix.Add].
func (m *Mix) Start(source Source, fadeIn float32) Voice {
	v := Voice{cursor: cursor{Source: source}}
	v.envelope.moveTo(1, m.frames(fadeIn))
	return v
}

// Steer sets a voice's gains and speed. A playing voice moves to the gains smoothly. A new voice gets the gains
// at once, so that the start of its sound is not softened. pitch is a factor on the speed. A paused voice
// moves to zero gain, and then keeps its place.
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
	step := float64(v.rate) * float64(pitch) / float64(m.rate) // the source's frames for each frame of the mix
	v.step = int64(step * one)
	v.band = bandFor(step)
	v.pitched = pitch != 1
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
		v.addBlock(samples, left, right)
		samples = samples[2*len(left):]
		v.started = true
	}
}

// addBlock adds a block of each side to samples, at the voice's gains.
func (v *Voice) addBlock(samples, left, right []float32) {
	right = right[:len(left)]
	if v.envelope.framesLeft > 0 || v.left.framesLeft > 0 { // both sides' ramps end together
		for i := range left {
			level := v.envelope.next()
			samples[2*i] += left[i] * level * v.left.next()
			samples[2*i+1] += right[i] * level * v.right.next()
		}
		return
	}
	leftGain := v.envelope.target * v.left.target
	rightGain := v.envelope.target * v.right.target
	for i := range left {
		frame := samples[2*i : 2*i+2]
		frame[0] += left[i] * leftGain
		frame[1] += right[i] * rightGain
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
