package audio

// Option says how a sound starts.
type Option struct {
	setting setting
	// The loop's points lie between the older fields, and need no alignment, so a component that holds an Option keeps its hash.
	start, end packedSeconds `colonnade:"added"`
	value      float32
}

// setting says which of a voice's settings an Option sets.
type setting uint8

const (
	volume setting = iota + 1
	pan
	pitch
	loop
	fadeIn
	loopFrom
	loopBetween
	loopAsTagged
	cooldown
	varyPitch
)

// Volume scales a sound's amplitude, from 0 to 4. The default is 1.
func Volume(v float32) Option { return Option{setting: volume, value: clampVolume(v)} }

// Pan places a sound from left (-1) to right (1), by turning down the opposite side. The default is 0.
func Pan(p float32) Option { return Option{setting: pan, value: clamp(p, -1, 1, 0)} }

// Pitch changes a sound's speed and pitch together, from 0.25 to 4. The default is 1.
func Pitch(ratio float32) Option { return Option{setting: pitch, value: clamp(ratio, 0.25, 4, 1)} }

// Loop says whether a sound repeats, without a gap, until it is stopped. By default only music does.
func Loop(on bool) Option {
	if on {
		return Option{setting: loop, value: 1}
	}
	return Option{setting: loop, value: 0}
}

// FadeIn raises a sound from silence.
func FadeIn(seconds float32) Option { return Option{setting: fadeIn, value: clampFade(seconds)} }

func clampVolume(v float32) float32     { return clamp(v, 0, 4, 0) }
func clampFade(seconds float32) float32 { return clamp(seconds, 0, 3600, 0) }

// clamp limits v to least..most, and returns forNaN if v is NaN.
func clamp(v, least, most, forNaN float32) float32 {
	if v != v {
		return forNaN
	}
	return min(max(v, least), most)
}

// apply stores options in c, which holds the settings of one voice.
func (c *control) apply(options ...Option) {
	for _, o := range options {
		switch o.setting {
		case volume:
			c.volume = o.value
		case pan:
			c.pan = o.value
		case pitch:
			c.pitch = o.value
		case loop:
			c.loop = o.value != 0
		case fadeIn:
			c.fadeIn = o.value
		case loopFrom, loopBetween, loopAsTagged:
			c.loop = true
			c.points = o.loopPoints()
		case cooldown, varyPitch: // the mixer acts on these as the voice starts
		}
	}
}
