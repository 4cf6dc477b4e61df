package main

import (
	"encoding/binary"
	"math"
	"strings"
)

// This file synthesises ShapeWar's sound effects and music, in the manner of an 8-bit sound chip.

const rate = 48000 // samples a second

// clip is mono sound, from -1 to 1.
type clip []float64

func silence(seconds float64) clip { return make(clip, int(math.Round(seconds*rate))) }

// wave gives a level for a phase, which counts cycles.
type wave func(phase float64) float64

// pulse returns a square wave that is high for the fraction duty of each cycle, and averages zero.
func pulse(duty float64) wave {
	return func(phase float64) float64 {
		if phase-math.Floor(phase) < duty {
			return 2 * (1 - duty)
		}
		return -2 * duty
	}
}

func triangle(phase float64) float64 { return 4*math.Abs(phase-math.Floor(phase)-0.5) - 1 }

// hiss holds a random level for each cycle, as the noise channel of a sound chip does.
func hiss(phase float64) float64 { return 2*noise(math.Floor(phase), 0) - 1 }

// tone is a sound that slides from one pitch to another, in hertz, and dies away. A higher decay makes it die
// sooner.
type tone struct {
	wave                             wave
	from, to, seconds, volume, decay float64
}

// add mixes in a tone that starts at a time in seconds. What runs past the end comes round to the start, so a
// tune loops without a gap.
func (c clip) add(at float64, t tone) {
	// Each sample is the mean of several points of the wave, which softens aliasing. attack and release are the
	// samples over which the tone fades in and out, so that it does not click.
	const oversampling, attack, release = 8, 0.002 * rate, 0.008 * rate
	n := int(t.seconds * rate)
	phase := 0.0
	for i := range n {
		along := float64(i) / float64(n)
		level := 0.0
		step := t.from * math.Pow(t.to/t.from, along) / rate / oversampling
		for range oversampling {
			level += t.wave(phase) / oversampling
			phase += step
		}
		envelope := min(float64(i)/attack, float64(n-i)/release, 1)
		c[(int(at*rate)+i)%len(c)] += level * t.volume * math.Pow(1-along, t.decay) * envelope
	}
}

// wav returns the clip as a WAV file.
func (c clip) wav() []byte {
	le := binary.LittleEndian
	data := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*len(c))), "WAVEfmt "...)
	// The format chunk: its size; one channel and PCM; the rate; the bytes a second; 16 bits and 2 bytes a sample.
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} {
		data = le.AppendUint32(data, field)
	}
	data = le.AppendUint32(append(data, "data"...), uint32(2*len(c)))
	for _, level := range c {
		data = le.AppendUint16(data, uint16(int16(math.Round(math.MaxInt16*min(max(level, -1), 1)))))
	}
	return data
}

func fire() clip {
	c := silence(0.14)
	c.add(0, tone{wave: pulse(0.25), from: 1500, to: 260, seconds: 0.14, volume: 0.16, decay: 1.2})
	c.add(0, tone{wave: triangle, from: 420, to: 110, seconds: 0.1, volume: 0.2, decay: 1})
	return c
}

func hit() clip {
	c := silence(0.1)
	c.add(0, tone{wave: hiss, from: 9000, to: 3000, seconds: 0.05, volume: 0.25, decay: 2})
	c.add(0, tone{wave: pulse(0.5), from: 660, to: 440, seconds: 0.1, volume: 0.2, decay: 2})
	return c
}

func explosion() clip {
	c := silence(0.7)
	c.add(0, tone{wave: hiss, from: 3200, to: 260, seconds: 0.7, volume: 0.4, decay: 2.2})
	c.add(0, tone{wave: triangle, from: 150, to: 36, seconds: 0.35, volume: 0.35, decay: 1.2})
	return c
}

func landing() clip {
	c := silence(0.6)
	c.add(0, tone{wave: hiss, from: 900, to: 120, seconds: 0.6, volume: 0.35, decay: 1.5})
	c.add(0, tone{wave: pulse(0.5), from: 196, to: 49, seconds: 0.5, volume: 0.25, decay: 1})
	return c
}

func endJingle() clip {
	c := silence(1.8)
	for i, name := range strings.Fields("A4 F4 E4 C#4 D4") {
		f := pitch(name)
		at := 0.2 * float64(i)
		seconds := 0.19 + 0.8*float64(i/4) // the last note is held
		c.add(at, tone{wave: pulse(0.25), from: f, to: f, seconds: seconds, volume: 0.16, decay: 0.7})
		c.add(at, tone{wave: triangle, from: f / 4, to: f / 4, seconds: seconds, volume: 0.25, decay: 0.5})
	}
	return c
}

// pitch returns the frequency of a note such as C#4 or Bb2.
func pitch(name string) float64 {
	// A letter's place in the string is its semitones above C. A4, which is 9 above C4, is 440 Hz.
	semitones := strings.IndexByte("C D EF G A B", name[0]) + strings.Count(name, "#") - strings.Count(name, "b")
	return 440 * math.Exp2(float64(semitones-9)/12+float64(name[len(name)-1])-'4')
}

// tune returns sixteen bars in D minor. Each bar is written as a chord, from its root up, and eight quavers of
// melody. A dash holds a note, and a dot is a rest.
func tune() clip {
	const quaver = 60.0 / 144 / 2 // the seconds in an eighth note, at 144 beats a minute
	bars := [][2]string{
		{"D4 F4 A4", "D5 - - A4 D5 E5 F5 -"}, {"D4 F4 A4", "A5 - G5 F5 E5 - F5 D5"},
		{"Bb3 D4 F4", "F5 - - D5 Bb4 - D5 F5"}, {"C4 E4 G4", "G5 - - F5 E5 - C5 -"},
		{"D4 F4 A4", "D5 - - A4 D5 E5 F5 -"}, {"F4 A4 C5", "C6 - A5 F5 G5 - A5 -"},
		{"G3 Bb3 D4", "Bb5 - A5 G5 D5 - G5 F5"}, {"A3 C#4 E4", "E5 - - - . A4 C#5 E5"},
		{"Bb3 D4 F4", "F5 F5 . F5 G5 - F5 D5"}, {"C4 E4 G4", "G5 G5 . G5 A5 - G5 E5"},
		{"A3 C4 E4", "A5 - C6 - E5 - G5 -"}, {"D4 F4 A4", "F5 - E5 D5 A5 - - -"},
		{"G3 Bb3 D4", "Bb5 - - G5 D5 - Bb5 -"}, {"Bb3 D4 F4", "A5 - - F5 D5 - F5 -"},
		{"A3 D4 E4", "E5 - D5 E5 A5 - G5 -"}, {"A3 C#4 E4", "E5 - C#5 - A4 - . ."},
	}
	c := silence(float64(len(bars)) * 8 * quaver)
	for b, bar := range bars {
		chord := strings.Fields(bar[0])
		melody := strings.Fields(bar[1])
		for i, name := range melody {
			at := float64(8*b+i) * quaver

			// The melody, and its echo.
			if name != "-" && name != "." {
				length := 1
				for i+length < len(melody) && melody[i+length] == "-" {
					length++
				}
				f := pitch(name)
				seconds := float64(length) * quaver * 0.95
				c.add(at, tone{wave: pulse(0.25), from: f, to: f, seconds: seconds, volume: 0.1, decay: 0.5})
				c.add(at+1.5*quaver, tone{wave: pulse(0.5), from: f, to: f, seconds: seconds, volume: 0.025, decay: 1})
			}

			// The chord, as an arpeggio.
			for half := range 2 {
				f := pitch(chord[[]int{0, 1, 2, 1}[(2*i+half)%4]])
				c.add(at+float64(half)*quaver/2, tone{wave: pulse(0.125), from: f, to: f, seconds: quaver / 2, volume: 0.04, decay: 1})
			}

			// The bass, which is the root one or two octaves down, and then the drums: a hi-hat on every quaver.
			bass := pitch(chord[0]) / []float64{4, 4, 2, 4, 4, 2, 4, 2}[i]
			c.add(at, tone{wave: triangle, from: bass, to: bass, seconds: quaver * 0.85, volume: 0.22, decay: 0.3})
			c.add(at, tone{wave: hiss, from: 16000, to: 14000, seconds: 0.03, volume: 0.04, decay: 2})
			switch i {
			case 0, 4, 5: // the bass drum
				c.add(at, tone{wave: triangle, from: 170, to: 45, seconds: 0.1, volume: 0.26, decay: 1})
			case 2, 6: // the snare
				c.add(at, tone{wave: hiss, from: 7000, to: 4000, seconds: 0.12, volume: 0.14, decay: 2})
			}
		}
	}
	return c
}
