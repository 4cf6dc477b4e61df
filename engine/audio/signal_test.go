package audio_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

func TestAClipAtTheOutputsRateComesOutExactly(t *testing.T) {
	r := newRig(t)
	clip := sine(rate, 0.02, 1000, 300)
	v := r.Play(r.add(clip))
	got := r.listen(0.03)
	for i, sample := range clip.Samples {
		if got[i] != float32(sample)/32768 {
			t.Fatalf("sample %d is %v, want %d/32768", i, got[i], sample)
		}
	}
	if got[len(clip.Samples):].peak() != 0 || v.Playing() {
		t.Error("it did not end")
	}
}

// The loops are short, so each recording also crosses their joins ten times.
func TestResampledLoopsArePure(t *testing.T) {
	const floor = 0.25 / 1000 // 60 dB down
	for _, clipRate := range []int{8000, 11025, 22050, 32000, 44100, 48000, 88200, 96000, 192000, 384000} {
		for _, pitch := range []float64{0.5, 1, 1.25} {
			hertz := float64(min(clipRate, rate) * 3 / 10 / 200 * 200)
			r := newRig(t)
			r.Play(r.add(sine(clipRate, 0.04, hertz, 200)), audio.Loop(true), audio.Pitch(float32(pitch)))
			r.listen(0.01)
			got := r.listen(0.4)
			for channel, f := range []float64{hertz, 200} {
				if amplitude, rest := got.tone(channel, f*pitch); math.Abs(amplitude-0.25) > 0.002 || rest > floor {
					t.Errorf("%v Hz from %d at pitch %v: amplitude %.4f, and %.5f of noise", f, clipRate, pitch, amplitude, rest)
				}
			}
		}
	}
}

func TestWhatTheOutputCannotCarryDoesNotFoldBack(t *testing.T) {
	r := newRig(t)
	r.Play(r.add(sine(96000, 0.01, 30000)), audio.Loop(true))
	r.listen(0.01)
	if peak := r.listen(0.1).peak(); peak > 0.25/1000 {
		t.Errorf("30 kHz came out at %v", peak)
	}
}

func TestVolumesMultiplyAndPanTurnsOneSideDown(t *testing.T) {
	r := newRig(t)
	r.SetVolume(audio.Master, 0.5)
	r.SetVolume(audio.Effects, 0.8)
	r.SetVolume(audio.Music, 0.4)
	r.Play(r.add(sine(rate, 1, 400)), audio.Volume(2), audio.Pan(-1))
	r.Play(r.add(sine(rate, 1, 700)), audio.Pan(0.5))
	r.PlayMusic(r.add(sine(rate, 1, 100, 200)), audio.Volume(0.5))
	got := r.listen(0.1)
	for hertz, want := range map[float64][2]float64{400: {0.2, 0}, 700: {0.1 / math.Sqrt2, 0.1}, 100: {0.025, 0}, 200: {0, 0.025}} {
		r.wantTone(got, left, hertz, want[left])
		r.wantTone(got, right, hertz, want[right])
	}
}

func TestNoChangeClicks(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rig, audio.Voice)
		ends   float32
	}{
		"stop":       {func(_ *rig, v audio.Voice) { v.Stop() }, 0},
		"fade in 0":  {func(_ *rig, v audio.Voice) { v.FadeOut(0) }, 0},
		"volume":     {func(_ *rig, v audio.Voice) { v.SetVolume(2) }, 0.5},
		"pan":        {func(_ *rig, v audio.Voice) { v.SetPan(-1) }, 0},
		"pitch":      {func(_ *rig, v audio.Voice) { v.SetPitch(1.3) }, 0.25},
		"bus volume": {func(r *rig, _ audio.Voice) { r.SetVolume(audio.Master, 0) }, 0},
		"bus stop":   {func(r *rig, _ audio.Voice) { r.Stop(audio.Effects) }, 0},
		"other bus":  {func(r *rig, _ audio.Voice) { r.Stop(audio.Music) }, 0.25},
		"pause":      {func(r *rig, _ audio.Voice) { r.Pause(audio.Master, true) }, 0},
		"fade in":    {func(r *rig, _ audio.Voice) { r.Play(r.steady(), audio.Loop(true), audio.FadeIn(0.02)) }, 0.5},
		"slot reuse": {func(r *rig, v audio.Voice) { v.Stop(); r.Play(r.steady(), audio.Volume(0)) }, 0},
	} {
		r := newRig(t)
		v := r.Play(r.steady(), audio.Loop(true))
		got := r.listen(0.01)
		c.change(r, v)
		got = append(got, r.listen(0.03)...)
		for i := 2; i < len(got); i++ {
			if math.Abs(float64(got[i]-got[i-2])) > 0.001 {
				t.Fatalf("%s: sample %d jumps from %v to %v", name, i, got[i-2], got[i])
			}
		}
		if last := got[len(got)-1]; math.Abs(float64(last-c.ends)) > 0.001 {
			t.Errorf("%s: it ends at %v, want %v", name, last, c.ends)
		}
	}
}

func TestALoudMixIsTurnedDownAndNotBent(t *testing.T) {
	r := newRig(t)
	for range 20 {
		r.Play(r.add(sine(rate, 0.2, 100)))
	}
	r.PlayMusic(r.add(sine(rate, 0.1, 100)))
	if peak := r.listen(0.1).peak(); peak > 1 {
		t.Errorf("the peak is %v", peak)
	}
	if amplitude, rest := r.listen(0.1).tone(left, 100); amplitude < 0.99 || rest > 1e-3 {
		t.Errorf("the tone is %v, with %v of distortion", amplitude, rest)
	}
	r.listen(0.5)
	r.wantTone(r.listen(0.1), left, 100, 0.25)
}

func TestAPausedVoiceKeepsItsPlace(t *testing.T) {
	r := newRig(t)
	v := r.Play(r.add(sine(rate, 0.1, 1000)))
	r.PlayMusic(r.add(sine(rate, 0.1, 300)))
	r.listen(0.02)
	r.Pause(audio.Effects, true)
	r.listen(0.5)
	got := r.listen(0.1)
	r.wantTone(got, left, 1000, 0)
	r.wantTone(got, left, 300, 0.25)
	r.Pause(audio.Effects, false)
	r.listen(0.01)
	r.wantTone(r.listen(0.06), left, 1000, 0.25)
	if v.Playing() {
		t.Error("it lasted too long")
	}
}

// An output runs on another goroutine, where a panic would end the program.
func TestAnyCallsGiveSamplesInRange(t *testing.T) {
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	for _, outputRate := range []int{audio.MinRate, 44100, audio.MaxRate} {
		r := newSilentRig(t, engine.Options{})
		random := rand.New(rand.NewPCG(1, uint64(outputRate)))
		output := r.Connect(outputRate)
		sounds := []asset.Sound{{}, r.add(asset.Clip{Rate: rate, Channels: 2})}
		for _, clipRate := range []int{1000, 44100, 384000} {
			one := asset.Clip{Rate: clipRate, Channels: 1, Samples: []int16{-32768}}
			sounds = append(sounds, r.add(one), r.add(sine(clipRate, 0.02, 300, 70)))
		}
		number := func() float32 { return []float32{nan, inf, -inf, 0, 1, 1e-30, 4 * random.Float32()}[random.IntN(7)] }
		voices := make([]audio.Voice, 8)
		stop := make(chan bool)
		stopped := make(chan bool)
		mixed := make(chan bool, 4)
		go func() {
			defer close(stopped)
			for buffer, n := make(recording, 600), 0; ; n++ {
				got := buffer[:2*(n*37%300)]
				output.Mix(got)
				if slices.ContainsFunc(got, func(v float32) bool { return !(v >= -1 && v <= 1) }) {
					t.Errorf("at %d Hz a sample is out of range", outputRate)
				}
				select {
				case <-stop:
					return
				case mixed <- true:
				}
			}
		}()
		for range 400 {
			v := &voices[random.IntN(len(voices))]
			sound := sounds[random.IntN(len(sounds))]
			bus := audio.Bus(random.IntN(3))
			options := []audio.Option{audio.Volume(number()), audio.Pan(number()), audio.Pitch(number()), audio.Loop(random.IntN(2) == 0)}
			play := func() { v.Stop(); *v = r.Play(sound, options...) }
			calls := []func(){
				play, play, play, func() { *v = r.PlayMusic(sound, audio.FadeIn(number())) },
				func() { v.SetPitch(number()) }, func() { v.SetVolume(number()) }, func() { v.FadeOut(number()) },
				func() { r.SetVolume(bus, number()) }, func() { r.Pause(bus, random.IntN(4) == 0) }, func() { r.must(r.app.Frame(0)) },
			}
			calls[random.IntN(len(calls))]()
			<-mixed
		}
		close(stop)
		<-stopped
	}
}
