package audio

import (
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// This file lets the game change a playing sound. The mixer has a fixed number of slots, each with one control.
// A [Voice] refers to a slot, and carries a serial number so that it can tell when the slot has been freed or
// reused. A clip is a decoded sound.

// control holds the settings that the game wants for one voice. The [Output] reads them each time that it mixes.
type control struct {
	serial uint64 // 0 if the slot is free; higher for later voices
	asset  *asset.Asset[*asset.Clip]
	clip   *asset.Clip // nil until it has loaded

	volume, pan, pitch float32
	loop               bool
	fadeIn, fadeOut    float32 // in seconds; fadeOut is 0 until Voice.FadeOut is called
	elapsed            float32 // seconds of the clip, counted only while there is no output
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

// audible reports whether c has a clip with samples.
func (c *control) audible() bool { return c.clip != nil && len(c.clip.Samples) > 0 }

// syncClip sets c.clip once the asset has loaded, and ends the voice if it will never have a clip to play.
// After a reload, only a looping voice that is not fading out switches to the new clip.
func (c *control) syncClip() {
	state := c.asset.State()
	if state == asset.Ready && (c.clip == nil || c.loop && c.fadeOut == 0) {
		c.clip = c.asset.Value()
	}
	// A looping voice keeps waiting if its file is broken, since the file may be mended and reloaded.
	hopeless := state == asset.Unloaded || state != asset.Loading && !c.loop
	if !c.audible() && hopeless {
		*c = control{}
	}
}

// advanceSilently lets time pass for a voice while there is no output, and ends it when it would have ended.
func (c *control) advanceSilently(seconds float32) {
	if !c.audible() {
		return
	}
	c.elapsed += seconds * c.pitch
	over := !c.loop && float64(c.elapsed) >= c.clip.Duration().Seconds()
	if c.fadeOut > 0 {
		c.fadeOut -= seconds
		over = over || c.fadeOut <= 0
	}
	if over {
		*c = control{}
	}
}
