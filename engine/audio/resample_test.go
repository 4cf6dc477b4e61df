package audio_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"weak"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// The manual promises 60 dB for tones up to 45% of the sound's rate that come out at up to 40% of the device's.
func TestHighTonesAreAsPureAsLowOnes(t *testing.T) {
	for _, c := range []struct {
		clipRate     int
		hertz, pitch float64
	}{
		{22050, 10000, 1}, {22050, 10000, 0.5}, {22050, 10000, 1.5}, {8000, 3600, 1}, {44100, 19200, 1}, {44100, 19800, 0.75},
		{48000, 21600, 0.875}, {48000, 17000, 1.125}, {48000, 4800, 4}, {88200, 19200, 1}, {96000, 19200, 1}, {96000, 14600, 1.3125},
		{96000, 43200, 0.25}, {192000, 19200, 1},
	} {
		for way, play := range map[string]func(*rig, asset.Sound, audio.Option){
			"once":     func(r *rig, s asset.Sound, o audio.Option) { r.Play(s, o) },
			"looping":  func(r *rig, s asset.Sound, o audio.Option) { r.Play(s, o, audio.Loop(true)) },
			"as music": func(r *rig, s asset.Sound, o audio.Option) { r.PlayMusic(s, o) },
		} {
			r := newRig(t)
			seconds := 0.02 // 441 frames at 22,050 Hz
			if way == "once" {
				seconds = 0.12 * c.pitch
			}
			play(r, r.add(sine(c.clipRate, seconds, c.hertz)), audio.Pitch(float32(c.pitch)))
			r.listen(0.02)
			if amplitude, rest := r.listen(0.08).tone(left, c.hertz*c.pitch); math.Abs(amplitude-0.25) > 0.005 || rest > 0.25/1000 {
				t.Errorf("%+v, %s: amplitude %.4f, and noise %.1f dB down", c, way, amplitude, 20*math.Log10(0.25/rest))
			}
		}
	}
}

// Effects play from resampled copies, and music does not.
func TestAnEffectSoundsAsTheSameMusicDoes(t *testing.T) {
	clip := sine(44100, 0.2, 3000, 700)
	clip.Samples = clip.Samples[:2*8801] // so that its loop is no whole number of the mix's frames
	for _, loop := range []bool{false, true} {
		effects := newRig(t)
		music := newRig(t)
		voices := [2]audio.Voice{effects.Play(effects.add(clip), audio.Loop(loop)), music.PlayMusic(music.add(clip), audio.Loop(loop))}
		for step, pitch := range []float32{1, 1.1, 1, 0.3, 2, 1, 1} {
			voices[0].SetPitch(pitch)
			voices[1].SetPitch(pitch)
			got := effects.listen(0.04)
			for i, want := range music.listen(0.04) {
				// Only a loop's copy has the loop's end before its start.
				if math.Abs(float64(got[i]-want)) > 0.003 && (!loop || step > 0 || i > 60) {
					t.Fatalf("looping %v, sample %d at pitch %v is %v, want %v", loop, i, pitch, got[i], want)
				}
			}
		}
		if voices[0].Playing() != loop {
			t.Errorf("looping %v, it is playing: %v", loop, !loop)
		}
	}
}

func TestTheMixerLetsGoOfAReleasedEffect(t *testing.T) {
	r := newRig(t)
	sound := r.add(sine(44100, 0.01, 440))
	clip := weak.Make(r.library.Sound(sound).Value())
	r.Play(sound)
	r.listen(0.05)
	r.library.Release(sound)
	r.must(r.app.Frame(0))
	r.listen(0.01)
	runtime.GC()
	if clip.Value() != nil {
		t.Error("the clip is still in memory")
	}
	runtime.KeepAlive(r)
}

// shareOfACore runs a benchmark of mixing, and returns the percentage.
func (r *rig) shareOfACore(b *testing.B) float64 {
	buffer := make([]float32, 2*1024)
	for b.Loop() {
		r.output.Mix(buffer)
	}
	return 100 * b.Elapsed().Seconds() / (float64(b.N) * 1024 / rate)
}

// BenchmarkMix reports the share of a core that all the voices take, once their sound has been heard. Varied pitches
// lie between 0.8 and 1.25.
func BenchmarkMix(b *testing.B) {
	for _, clipRate := range []int{48000, 44100, 96000} {
		for _, varied := range []bool{false, true} {
			b.Run(fmt.Sprintf("%dkHz-varied-%v", clipRate/1000, varied), func(b *testing.B) {
				r := newRig(b)
				sound := r.add(sine(clipRate, 1, 440, 220))
				random := rand.New(rand.NewPCG(1, 2))
				for range audio.MaxVoices {
					pitch := float32(1)
					if varied {
						pitch = 0.8 + 0.45*random.Float32()
					}
					r.Play(sound, audio.Loop(true), audio.Pitch(pitch))
				}
				r.listen(1.25)
				b.ReportMetric(r.shareOfACore(b), "%core")
			})
		}
	}
}

// BenchmarkFirstPlaying reports the share of a core that one voice takes while its sound is heard for the first time.
func BenchmarkFirstPlaying(b *testing.B) {
	for _, pitch := range []float32{1, 1.1} {
		b.Run(fmt.Sprint("96kHz-pitch-", pitch), func(b *testing.B) {
			r := newRig(b)
			clip := sine(96000, 1, 440, 220)
			for b.Loop() {
				sound := r.add(clip)
				r.Play(sound, audio.Pitch(pitch))
				r.listen(1)
				r.library.Release(sound)
				r.must(r.app.Frame(0))
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N), "%core")
		})
	}
}
