package mix

// limiter prevents clipping. It lowers the gain of both channels just enough for the latest peak, and leaves a
// mix that is within range untouched. A frame is a left and a right sample.
type limiter struct {
	gain       float32
	recovery   float32 // what the gain is multiplied by in each frame while it recovers
	holdFrames int     // how long the gain stays down after a peak
	holdLeft   int     // frames until the gain starts to recover
}

func newLimiter(rate int) limiter {
	// The hold lasts one cycle of 20 Hz, so that a steady tone is scaled and not distorted. The recovery is
	// 40 dB a second: a factor of 100, whose natural logarithm is 4.6.
	return limiter{gain: 1, recovery: 1 + 4.6/float32(rate), holdFrames: rate / 20}
}

// Limit brings samples within -1 and 1.
func (l *limiter) Limit(samples []float32) {
	const near = 0.98 // a peak this close to the ceiling renews the hold
	for ; len(samples) >= 2; samples = samples[2:] {
		if l.holdLeft > 0 {
			l.holdLeft--
		} else {
			l.gain = min(l.gain*l.recovery, 1)
		}
		left, right := samples[0], samples[1]
		if peak := max(left, -left, right, -right); peak*l.gain > near {
			l.gain = min(l.gain, 1/peak)
			l.holdLeft = l.holdFrames
		}
		// Rounding could overshoot by a bit.
		samples[0] = min(max(left*l.gain, -1), 1)
		samples[1] = min(max(right*l.gain, -1), 1)
	}
}
