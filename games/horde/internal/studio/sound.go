package main

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"strconv"
)

// This file synthesises the effects, and has the instruments for the music.

const sampleRate = 22050

// track is mono sound, from -1 to 1.
type track []float64

func newTrack(seconds float64) track { return make(track, int(seconds*sampleRate)) }

// A voice gives the level of a sound at each time from its start. It is asked for its samples in order.
type voice func(t float64) float64

// play mixes a voice in. What runs past the end comes round to the start, so that music loops.
func (k track) play(at, seconds, volume float64, v voice) track {
	for i := range int(seconds * sampleRate) {
		t := float64(i) / sampleRate
		edges := min(1, t/0.002, (seconds-t)/0.02) // against clicks
		k[(int(at*sampleRate)+i)%len(k)] += volume * edges * v(t)
	}
	return k
}

// echoed adds the sound of a stone hall: a few repeats, round the loop.
func (k track) echoed() track {
	wet := make(track, len(k))
	for _, repeat := range [][2]float64{{0, 1}, {0.083, 0.2}, {0.191, 0.17}, {0.341, 0.2}, {0.682, 0.09}} {
		for i, level := range k {
			wet[(i+int(repeat[0]*sampleRate))%len(k)] += level * repeat[1]
		}
	}
	return wet
}

func (k track) ogg() ([]byte, error) {
	var raw []byte
	for _, level := range k {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(32000*math.Tanh(level))))
	}
	// A fixed serial number gives the same file each time.
	encoder := exec.Command("oggenc", "-Q", "-q", "0", "-s", "1", "-r", "-C", "1", "-R", strconv.Itoa(sampleRate), "-")
	encoder.Stdin = bytes.NewReader(raw)
	encoder.Stderr = os.Stderr
	return encoder.Output()
}

func sine(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

// hertz gives the frequency of a MIDI note.
func hertz(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// struck is a note by frequency modulation, whose brightness dies sooner than it does. A whole ratio gives a string,
// and any other a bell.
func struck(note int, ratio, brightness, decay float64) voice {
	f := hertz(note)
	return func(t float64) float64 {
		return math.Exp(-decay*t) * sine(f*t+brightness*math.Exp(-2*decay*t)*sine(ratio*f*t))
	}
}

func organ(note int) voice {
	f := hertz(note)
	return func(t float64) float64 {
		return min(1, t/0.06) * (sine(f*t) + 0.5*sine(2.003*f*t) + 0.3*sine(3*f*t) + 0.2*sine(4.005*f*t) + 0.08*sine(6*f*t)) / 2
	}
}

// swoop is a tone that slides from one frequency towards another, and dies away.
func swoop(from, to, decay float64) voice {
	return func(t float64) float64 {
		return math.Exp(-decay*t) * sine(to*t+(from-to)*(1-math.Exp(-2*decay*t))/(2*decay))
	}
}

// rush is noise under a cut-off that slides in the same way.
func rush(from, to, decay float64) voice {
	level := 0.0
	return func(t float64) float64 {
		cutoff := to + (from-to)*math.Exp(-2*decay*t)
		share := 1 - math.Exp(-2*math.Pi*cutoff/sampleRate)
		level += share * (2*chance(int(t*sampleRate), int(from)) - 1 - level)
		return math.Exp(-decay*t) * level / math.Sqrt(share)
	}
}

// peal plays notes one after another on small bells.
func peal(seconds, gap float64, notes ...int) track {
	k := newTrack(seconds)
	for i, note := range notes {
		at := gap * float64(i)
		k.play(at, seconds-at, 0.2, struck(note, 3.01, 0.25, 5/seconds))
	}
	return k
}

func sounds() map[string]track {
	effect := func(seconds, volume float64, voices ...voice) track {
		k := newTrack(seconds)
		for _, v := range voices {
			k.play(0, seconds, volume, v)
		}
		return k
	}
	return map[string]track{
		"bolt":  effect(0.14, 0.13, swoop(900, 200, 28), rush(6000, 1500, 40)),
		"hit":   effect(0.09, 0.13, swoop(320, 110, 40), rush(3000, 600, 50)),
		"death": effect(0.2, 0.17, swoop(200, 60, 18), rush(1400, 200, 20)),
		"blast": effect(0.7, 0.3, swoop(130, 38, 7), rush(2200, 90, 6)),
		"frost": effect(0.8, 0.09, struck(96, 1.41, 0.5, 6), struck(103, 2.76, 0.3, 8), rush(9000, 5000, 7)),
		"storm": effect(0.3, 0.14, struck(45, 17.3, 3, 12), rush(9000, 2500, 14)),
		"dash":  effect(0.25, 0.3, rush(300, 3500, 14)),
		"hurt":  effect(0.3, 0.35, struck(46, 1.5, 0.9, 11), swoop(420, 90, 12)),
		"gem":   effect(0.14, 0.1, struck(88, 2, 0.12, 26)),
		"toll":  effect(3, 0.25, struck(45, 1.4, 0.7, 1.5), struck(57, 2.76, 0.3, 2), struck(60, 1, 0.1, 1.8)),
		"level": peal(0.9, 0.07, 69, 73, 76, 81, 85),
		"dawn":  peal(3, 0.18, 57, 64, 69, 73, 76, 81, 76, 81, 85, 88),
		"music": music(),
	}
}
