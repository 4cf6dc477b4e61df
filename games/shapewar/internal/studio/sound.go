package main

import (
	"encoding/binary"
	"math"
	"strings"
)

const rate = 48000

// clip is mono sound, from -1 to 1.
type clip []float64

func silence(seconds float64) clip { return make(clip, int(math.Round(seconds*rate))) }

// wave gives a level for a phase, which counts cycles.
type wave func(phase float64) float64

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

// tone slides from one pitch to another, and dies away: the faster, the higher its decay.
type tone struct {
	wave                             wave
	from, to, seconds, volume, decay float64
}

// add mixes a tone in. What runs past the end comes round to the start, so a tune loops without a gap.
func (c clip) add(at float64, t tone) clip {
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
		c[(int(at*rate)+i)%len(c)] += level * t.volume * math.Pow(1-along, t.decay) * min(float64(i)/attack, float64(n-i)/release, 1)
	}
	return c
}

func (c clip) wav() []byte {
	le := binary.LittleEndian
	data := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*len(c))), "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} { // PCM, one channel, 16 bits
		data = le.AppendUint32(data, field)
	}
	data = le.AppendUint32(append(data, "data"...), uint32(2*len(c)))
	for _, level := range c {
		data = le.AppendUint16(data, uint16(int16(math.Round(math.MaxInt16*min(max(level, -1), 1)))))
	}
	return data
}

func fire() clip {
	return silence(0.14).add(0, tone{pulse(0.25), 1500, 260, 0.14, 0.16, 1.2}).add(0, tone{triangle, 420, 110, 0.1, 0.2, 1})
}

func hit() clip {
	return silence(0.1).add(0, tone{hiss, 9000, 3000, 0.05, 0.25, 2}).add(0, tone{pulse(0.5), 660, 440, 0.1, 0.2, 2})
}

func explosion() clip {
	return silence(0.7).add(0, tone{hiss, 3200, 260, 0.7, 0.4, 2.2}).add(0, tone{triangle, 150, 36, 0.35, 0.35, 1.2})
}

func landing() clip {
	return silence(0.6).add(0, tone{hiss, 900, 120, 0.6, 0.35, 1.5}).add(0, tone{pulse(0.5), 196, 49, 0.5, 0.25, 1})
}

func end() clip {
	c := silence(1.8)
	for i, name := range strings.Fields("A4 F4 E4 C#4 D4") {
		f := pitch(name)
		at := 0.2 * float64(i)
		seconds := 0.19 + 0.8*float64(i/4)
		c.add(at, tone{pulse(0.25), f, f, seconds, 0.16, 0.7}).add(at, tone{triangle, f / 4, f / 4, seconds, 0.25, 0.5})
	}
	return c
}

// pitch reads a note such as C#4 or Bb2.
func pitch(name string) float64 {
	semitones := strings.IndexByte("C D EF G A B", name[0]) + strings.Count(name, "#") - strings.Count(name, "b")
	return 440 * math.Exp2(float64(semitones-9)/12+float64(name[len(name)-1])-'4')
}

// tune is sixteen bars in D minor. A bar is a chord, from its root, and eight quavers; a dash holds a note.
func tune() clip {
	const quaver = 60.0 / 144 / 2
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
			if name != "-" && name != "." {
				length := 1
				for i+length < len(melody) && melody[i+length] == "-" {
					length++
				}
				f := pitch(name)
				seconds := float64(length) * quaver * 0.95
				c.add(at, tone{pulse(0.25), f, f, seconds, 0.1, 0.5}).add(at+1.5*quaver, tone{pulse(0.5), f, f, seconds, 0.025, 1})
			}
			for half := range 2 {
				f := pitch(chord[[]int{0, 1, 2, 1}[(2*i+half)%4]])
				c.add(at+float64(half)*quaver/2, tone{pulse(0.125), f, f, quaver / 2, 0.04, 1})
			}
			bass := pitch(chord[0]) / []float64{4, 4, 2, 4, 4, 2, 4, 2}[i]
			c.add(at, tone{triangle, bass, bass, quaver * 0.85, 0.22, 0.3}).add(at, tone{hiss, 16000, 14000, 0.03, 0.04, 2})
			switch i {
			case 0, 4, 5:
				c.add(at, tone{triangle, 170, 45, 0.1, 0.26, 1})
			case 2, 6:
				c.add(at, tone{hiss, 7000, 4000, 0.12, 0.14, 2})
			}
		}
	}
	return c
}
