package audio

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// This file is the audio thread's side of the mixer. A voice (one playing of a sound) occupies a numbered slot.
// For each slot, the game writes a control, with the settings that it wants, and the output keeps a player,
// with the playback position. A serial number identifies the voice in both, and is 0 if there is none. A frame
// is a left and a right sample.

// The range of an output's rate, in frames a second.
const (
	MinRate = 8000
	MaxRate = 384_000
)

// Output produces a mixer's samples, for a sound card, a file or a test.
type Output struct {
	mixer     *Mixer
	mix       *mix.Mix     // does the arithmetic: resampling, fading and limiting
	state     controlState // a copy of the mixer's, taken at the start of each Mix
	players   [slots]player
	fadingOut []mix.Voice // voices that were stopped or replaced, and fade briefly to avoid a click
}

// player is the output's side of a slot.
type player struct {
	mix.Voice
	serial  uint64 // 0 if it is idle
	track   *asset.Track
	fadeOut float32 // the length in seconds of the latest fade that the control asked for
}

// Connect returns the mixer's one output, at a rate from [MinRate] to [MaxRate].
// From then on voices advance only when [Output.Mix] is called. Voices that are already playing restart from
// their beginning.
func (m *Mixer) Connect(rate int) *Output {
	if rate < MinRate || rate > MaxRate {
		panic(fmt.Sprintf("audio: Connect at %d Hz: it is out of range; use %d to %d", rate, MinRate, MaxRate))
	}
	o := &Output{mixer: m, mix: mix.New(rate), fadingOut: make([]mix.Voice, 0, 2*slots)}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.output != nil {
		panic("audio: Connect a mixer: it has an output already; close that first")
	}
	m.output = o
	return o
}

// Close disconnects the output, which gives silence from then on.
func (o *Output) Close() {
	o.mixer.mu.Lock()
	defer o.mixer.mu.Unlock()
	if o.mixer.output == o {
		o.mixer.output = nil
	}
}

// Mix overwrites samples with the next frames, left before right, between -1 and 1.
// Any one goroutine at a time may call it. It decodes as much of each streamed sound as it needs.
func (o *Output) Mix(samples []float32) {
	if len(samples)%2 != 0 {
		panic(fmt.Sprintf("audio: Mix %d samples: a frame has two; pass an even number", len(samples)))
	}
	clear(samples)
	o.mixer.mixing.Lock()
	defer o.mixer.mixing.Unlock()
	if !o.copyState() {
		return
	}

	for i := range o.players {
		if p := o.syncPlayer(i); p.serial != 0 {
			o.mix.Add(samples, &p.Voice)
		}
	}

	staying := o.fadingOut[:0]
	for i := range o.fadingOut {
		o.mix.Add(samples, &o.fadingOut[i])
		if !o.fadingOut[i].Ended() {
			staying = append(staying, o.fadingOut[i])
		}
	}
	clear(o.fadingOut[len(staying):]) // lets go of their sources
	o.fadingOut = staying

	o.mix.Limit(samples) // turn down what would otherwise exceed -1 to 1
	o.freeEnded()
}

// copyState copies the mixer's controls, and reports whether o is still the mixer's output.
func (o *Output) copyState() (connected bool) {
	o.mixer.mu.Lock()
	defer o.mixer.mu.Unlock()
	o.state = o.mixer.controlState
	return o.mixer.output == o
}

// syncPlayer starts, stops or adjusts a slot's player to match its control, and returns the player.
func (o *Output) syncPlayer(slot int) *player {
	p := &o.players[slot]
	c := &o.state.controls[slot]

	// The voice has been stopped or replaced, or its sound has been reloaded. It fades out apart
	// from the slot. If fadingOut is full, the voice is cut off instead, so that mixing never allocates.
	if p.serial != 0 && (p.serial != c.serial || p.track != c.track) {
		if len(o.fadingOut) < cap(o.fadingOut) {
			o.mix.FadeOut(&p.Voice, mix.Smoothing)
			o.fadingOut = append(o.fadingOut, p.Voice)
		}
		*p = player{}
	}
	if !c.audible() { // the slot is free, or it has no samples to play yet
		return p
	}

	if p.serial == 0 {
		*p = player{Voice: o.mix.Start(c.source, c.fadeIn), serial: c.serial, track: c.track}
	}
	if p.fadeOut != c.fadeOut {
		p.fadeOut = c.fadeOut
		o.mix.FadeOut(&p.Voice, c.fadeOut)
	}
	gain := c.volume * o.state.volumes[busOf(slot)] * o.state.volumes[Master]

	// Set the left gain, the right gain, the speed and the pause.
	o.mix.Steer(&p.Voice, gain*panGain(-c.pan), gain*panGain(c.pan), c.pitch, o.state.isPaused(slot))
	return p
}

// panGain returns the gain of the right side for a pan. The left side's is that of the opposite pan.
func panGain(pan float32) float32 {
	return float32(math.Sin(float64(min(1+pan, 1)) * math.Pi / 2))
}

// freeEnded frees the slots whose voices have played to their ends, and passes on the errors of streams.
func (o *Output) freeEnded() {
	o.mixer.mu.Lock()
	defer o.mixer.mu.Unlock()
	for i := range o.players {
		p := &o.players[i]
		c := &o.mixer.controls[i]
		switch {
		case p.serial == 0:
		case p.Err() != nil:
			if c.serial == p.serial && c.track == p.track {
				c.streamErr = p.Err()
			}
			*p = player{}
		case p.Ended():
			if c.serial == p.serial {
				*c = control{}
			}
			*p = player{}
		}
	}
}
