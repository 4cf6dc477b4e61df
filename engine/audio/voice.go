package audio

import (
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// control is what the game wants of one voice. The output follows it.
type control struct {
	serial uint64 // 0 if the slot is free; higher for later voices
	asset  *asset.Asset[*asset.Clip]
	clip   *asset.Clip // nil until it has loaded

	volume, pan, pitch float32
	loop               bool
	fadeIn, fadeOut    float32 // in seconds; fadeOut is 0 until the voice is told to
	elapsed            float32 // of the clip, counted only while there is no output
}

// Voice is one playing of a sound. Once that has ended its methods do nothing, like the zero Voice's.
type Voice struct {
	mixer  *Mixer
	slot   int
	serial uint64
}

func (v Voice) with(change func(*control)) (playing bool) {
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
func (v Voice) Playing() bool { return v.with(func(*control) {}) }

// SetVolume changes the voice's [Volume].
func (v Voice) SetVolume(volume float32) { v.with(func(c *control) { c.apply(Volume(volume)) }) }

// SetPan changes the voice's [Pan].
func (v Voice) SetPan(pan float32) { v.with(func(c *control) { c.apply(Pan(pan)) }) }

// SetPitch changes the voice's [Pitch].
func (v Voice) SetPitch(ratio float32) { v.with(func(c *control) { c.apply(Pitch(ratio)) }) }

// Stop ends the voice.
func (v Voice) Stop() { v.with(func(c *control) { *c = control{} }) }

// FadeOut lowers the voice to silence, and ends it.
func (v Voice) FadeOut(seconds float32) {
	v.with(func(c *control) {
		c.fadeOut = max(clampFade(seconds), mix.Smoothing)
		if !c.audible() {
			*c = control{}
		}
	})
}

func (c *control) audible() bool { return c.clip != nil && len(c.clip.Samples) > 0 }

// follow takes up a sound that has arrived. Only a loop changes over to a reloaded one.
func (c *control) follow() {
	state := c.asset.State()
	if state == asset.Ready && (c.clip == nil || c.loop && c.fadeOut == 0) {
		c.clip = c.asset.Value()
	}
	// A loop outlasts a broken file, which may be mended.
	if !c.audible() && (state == asset.Unloaded || state != asset.Loading && !c.loop) {
		*c = control{}
	}
}

// pass lets time go by without an output.
func (c *control) pass(seconds float32) {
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
