package audio

import (
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// This file lets the game change a playing sound. The mixer has a fixed number of slots, each with one control.
// A [Voice] refers to a slot, and carries a serial number so that it can tell when the slot has been freed or
// reused. A track is a loaded sound.

// control holds the settings that the game wants for one voice. The [Output] reads them each time that it mixes.
type control struct {
	serial uint64 // 0 if the slot is free; higher for later voices
	bus    Bus
	sound  asset.Sound
	track  *asset.Track // nil until it has loaded
	source mix.Source   // how the output reads the track

	streamErr error // set by the output when the track turns out to be damaged, until the mixer has seen that
	damaged   bool  // the mixer has seen it

	volume, pan, pitch float32
	loop               bool
	points             loopPoints
	fadeIn, fadeOut    float32 // in seconds; fadeOut is 0 until Voice.FadeOut is called
	elapsed            float32 // seconds of the track, counted only while there is no output
}

// Voice is one playing of a sound. Once the sound has ended, the Voice's methods do nothing, like those of the
// zero Voice.
type Voice struct {
	mixer  *Mixer
	slot   int
	serial uint64
}

// withControl calls change on the voice's control, under the mixer's lock. If the voice has ended, it only
// returns false.
func (v Voice) withControl(change func(*control)) (playing bool) {
	if v.mixer == nil {
		return false
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	c := &v.mixer.controls[v.slot]
	if c.serial != v.serial {
		return false
	}
	change(c)
	return true
}

// Playing reports whether the voice has yet to end. It may be paused, or waiting for its sound.
func (v Voice) Playing() bool { return v.withControl(func(*control) {}) }

// SetVolume changes the voice's [Volume].
func (v Voice) SetVolume(volume float32) { v.withControl(func(c *control) { c.apply(Volume(volume)) }) }

// SetPan changes the voice's [Pan].
func (v Voice) SetPan(pan float32) { v.withControl(func(c *control) { c.apply(Pan(pan)) }) }

// SetPitch changes the voice's [Pitch].
func (v Voice) SetPitch(ratio float32) { v.withControl(func(c *control) { c.apply(Pitch(ratio)) }) }

// Stop ends the voice.
func (v Voice) Stop() { v.withControl(func(c *control) { *c = control{} }) }

// FadeOut lowers the voice to silence, and ends it.
func (v Voice) FadeOut(seconds float32) {
	v.withControl(func(c *control) {
		c.fadeOut = max(clampFade(seconds), mix.Smoothing) // the shortest fade that avoids a click
		if !c.audible() {
			*c = control{}
		}
	})
}

// audible reports whether c has a track with samples to play.
func (c *control) audible() bool {
	return c.track != nil && c.track.Frames() > 0 && c.streamErr == nil && !c.damaged
}

// advanceSilently lets time pass for a voice while there is no output, and ends it when it would have ended.
func (c *control) advanceSilently(seconds float32) {
	if !c.audible() {
		return
	}
	c.elapsed += seconds * c.pitch
	over := !c.loop && float64(c.elapsed) >= c.track.Duration().Seconds()
	if c.fadeOut > 0 {
		c.fadeOut -= seconds
		over = over || c.fadeOut <= 0
	}
	if over {
		*c = control{}
	}
}
