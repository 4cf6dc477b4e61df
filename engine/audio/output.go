package audio

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// The range of an output's rate, in frames a second.
const (
	MinRate = 8000
	MaxRate = 384_000
)

// Output is the end of a mixer that samples come out of, for a sound card, a file or a test.
type Output struct {
	mixer   *Mixer
	mix     *mix.Mix
	desk    desk
	players [slots]player
	leaving []mix.Voice // stopped or replaced, and fading out
}

// player is the output's side of a slot.
type player struct {
	mix.Voice
	serial  uint64  // 0 if it is idle
	fadeOut float32 // the latest that was asked for
}

// Connect returns the mixer's one output, at a rate from [MinRate] to [MaxRate].
// From then on voices advance only as it is read. Those that are playing start again.
func (m *Mixer) Connect(rate int) *Output {
	if rate < MinRate || rate > MaxRate {
		panic(fmt.Sprintf("audio: Connect at %d Hz: it is out of range; use %d to %d", rate, MinRate, MaxRate))
	}
	o := &Output{mixer: m, mix: mix.New(rate), leaving: make([]mix.Voice, 0, 2*slots)}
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
// Any one goroutine at a time may call it.
func (o *Output) Mix(samples []float32) {
	if len(samples)%2 != 0 {
		panic(fmt.Sprintf("audio: Mix %d samples: a frame has two; pass an even number", len(samples)))
	}
	clear(samples)
	if !o.copyDesk() {
		return
	}
	for i := range o.players {
		if p := o.steer(i); p.serial != 0 {
			o.mix.Add(samples, &p.Voice)
		}
	}
	staying := o.leaving[:0]
	for i := range o.leaving {
		o.mix.Add(samples, &o.leaving[i])
		if !o.leaving[i].Ended() {
			staying = append(staying, o.leaving[i])
		}
	}
	clear(o.leaving[len(staying):]) // lets go of their clips
	o.leaving = staying
	o.mix.Limit(samples)
	o.freeEnded()
}

func (o *Output) copyDesk() (connected bool) {
	o.mixer.mu.Lock()
	defer o.mixer.mu.Unlock()
	o.desk = o.mixer.desk
	return o.mixer.output == o
}

// steer brings a player into line with its control.
func (o *Output) steer(slot int) *player {
	p := &o.players[slot]
	c := &o.desk.controls[slot]
	if p.serial != 0 && (p.serial != c.serial || p.Clip != c.clip) {
		if len(o.leaving) < cap(o.leaving) {
			o.mix.FadeOut(&p.Voice, mix.Smoothing)
			o.leaving = append(o.leaving, p.Voice)
		}
		*p = player{}
	}
	if !c.audible() {
		return p
	}
	if p.serial == 0 {
		*p = player{Voice: o.mix.Start(c.clip, c.loop, c.fadeIn), serial: c.serial}
	}
	if p.fadeOut != c.fadeOut {
		p.fadeOut = c.fadeOut
		o.mix.FadeOut(&p.Voice, c.fadeOut)
	}
	gain := c.volume * o.desk.volumes[busOf(slot)] * o.desk.volumes[Master]
	o.mix.Steer(&p.Voice, gain*side(-c.pan), gain*side(c.pan), c.pitch, o.desk.pausing(slot))
	return p
}

// side returns the gain of the side that a positive pan favours.
func side(pan float32) float32 {
	return float32(math.Sin(float64(min(1+pan, 1)) * math.Pi / 2))
}

func (o *Output) freeEnded() {
	o.mixer.mu.Lock()
	defer o.mixer.mu.Unlock()
	for i := range o.players {
		if p, c := &o.players[i], &o.mixer.controls[i]; p.serial != 0 && p.Ended() {
			if c.serial == p.serial {
				*c = control{}
			}
			*p = player{}
		}
	}
}
