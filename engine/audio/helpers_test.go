package audio_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

const (
	rate        = 48000
	left, right = 0, 1
)

type rig struct {
	*audio.Mixer
	t       testing.TB
	app     *engine.App
	library *asset.Library
	output  *audio.Output
	sounds  int
}

func newSilentRig(t testing.TB, o engine.Options) *rig {
	app := engine.New(o)
	r := &rig{Mixer: audio.Install(app), t: t, app: app, library: asset.Install(app)}
	r.library.OnError(func(err error) { t.Error(err) })
	t.Cleanup(func() { r.must(app.Close()) })
	return r
}

func newRig(t testing.TB) *rig {
	r := newSilentRig(t, engine.Options{})
	r.output = r.Connect(rate)
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) add(c asset.Clip) asset.Sound {
	r.sounds++
	sound := asset.SoundAt(fmt.Sprint("sound ", r.sounds))
	r.must(r.library.AddSound(sound, c))
	return sound
}

// sine has an amplitude of a quarter, and a channel for each frequency.
func sine(clipRate int, seconds float64, hertz ...float64) asset.Clip {
	c := asset.Clip{Rate: clipRate, Channels: len(hertz)}
	for i := range int(math.Round(seconds * float64(clipRate))) {
		for _, f := range hertz {
			c.Samples = append(c.Samples, int16(math.Round(8192*math.Sin(2*math.Pi*f*float64(i)/float64(clipRate)))))
		}
	}
	return c
}

// steady stays at a quarter, so that what comes out is the gain, and any click is plain.
func (r *rig) steady() asset.Sound {
	return r.add(asset.Clip{Rate: rate, Channels: 1, Samples: []int16{8192, 8192, 8192}})
}

type recording []float32

// listen mixes in pieces of an awkward size.
func (r *rig) listen(seconds float64) recording {
	all := make(recording, 2*int(math.Round(seconds*rate)))
	for rest := all; len(rest) > 0; rest = rest[min(len(rest), 2*331):] {
		r.output.Mix(rest[:min(len(rest), 2*331)])
	}
	return all
}

// tone returns the amplitude at a frequency, which must fit the recording a whole
// number of times, and the largest sample of all else.
func (s recording) tone(channel int, hertz float64) (amplitude, rest float64) {
	turn := func(frame int) complex128 { return cmplx.Rect(1, 2*math.Pi*hertz*float64(frame)/rate) }
	var sum complex128
	for i := range len(s) / 2 {
		sum += complex(float64(s[2*i+channel])*4/float64(len(s)), 0) / turn(i)
	}
	for i := range len(s) / 2 {
		rest = max(rest, math.Abs(float64(s[2*i+channel])-real(sum*turn(i))))
	}
	return cmplx.Abs(sum), rest
}

func (s recording) peak() (peak float32) {
	for _, v := range s {
		peak = max(peak, v, -v)
	}
	return peak
}

func (r *rig) wantTone(s recording, channel int, hertz, want float64) {
	r.t.Helper()
	if got, _ := s.tone(channel, hertz); math.Abs(got-want) > 0.002 {
		r.t.Errorf("channel %d has %.4f of %v Hz, want %.4f", channel, got, hertz, want)
	}
}
