package audio_test

import (
	"math"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func (r *rig) nextFrame() { r.must(r.app.Frame(r.app.Period())) }

func TestACooldownThinsOutOneSound(t *testing.T) {
	for _, timeScale := range []float64{1, 0} {
		r := newSilentRig(t, engine.Options{})
		r.app.SetTimeScale(timeScale)
		sound := r.steady()
		var starts []int
		for frame := range 20 {
			for range 3 {
				if r.Play(sound, audio.Cooldown(0.1)).Playing() {
					starts = append(starts, frame)
				}
			}
			r.nextFrame()
		}
		if want := []int{0, 6, 12, 18}; !slices.Equal(starts, want) {
			t.Errorf("at the time scale %v, it starts in the frames %v, want %v", timeScale, starts, want)
		}
	}
}

func TestACooldownCountsEveryStartOfItsSoundAndNoOther(t *testing.T) {
	r := newRig(t)
	sound := r.steady()
	second := audio.Cooldown(1)
	got := []bool{
		r.Play(sound).Playing(),
		r.Play(sound, second).Playing(),
		r.Play(r.steady(), second).Playing(),
		r.Play(sound).Playing(),
		r.Play(sound, second, audio.Cooldown(-1)).Playing(),
		r.Play(sound, audio.Cooldown(float32(math.NaN()))).Playing(),
	}
	if want := []bool{true, false, true, true, true, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMusicThatIsCoolingDownLeavesTheOtherTrackOn(t *testing.T) {
	r := newRig(t)
	first := r.add(sine(rate, 1, 400))
	r.PlayMusic(first)
	r.PlayMusic(r.add(sine(rate, 1, 600)))
	if r.PlayMusic(first, audio.Cooldown(1)).Playing() {
		t.Error("the first track has started again")
	}
	r.listen(0.6)
	r.wantTone(r.listen(0.1), left, 600, 0.25)
}

func TestPlayOnObeysACooldown(t *testing.T) {
	r := newRig(t)
	audio.PlayOn[fired](r.app, r.steady(), audio.Cooldown(0.05))
	events := engine.NewWriter[fired](r.app.Sim())
	var heard []bool
	for range 5 {
		events.Send(fired{})
		r.nextFrame()
		heard = append(heard, r.listen(0.001).peak() > 0)
	}
	if want := []bool{true, false, false, true, false}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

// pitches plays a tone many times, and returns the pitch of each to within 0.02, by counting its waves.
func pitches(t *testing.T, options ...audio.Option) (all []float64) {
	const hertz, seconds = 2000, 0.025
	r := newRig(t)
	sound := r.add(sine(rate, 0.2, hertz))
	for range 40 {
		voice := r.Play(sound, options...)
		heard := r.listen(seconds)
		waves := 0
		for i := 2; i < len(heard); i += 2 {
			if heard[i-2] > 0 && heard[i] <= 0 {
				waves++
			}
		}
		all = append(all, float64(waves)/seconds/hertz)
		voice.Stop()
		r.listen(0.02)
	}
	return all
}

func TestVaryPitchSpreadsAroundTheSoundsOwnPitch(t *testing.T) {
	got := pitches(t, audio.VaryPitch(0.1), audio.Pitch(2))
	lowest := slices.Min(got)
	highest := slices.Max(got)
	if lowest < 1.77 || lowest > 1.87 || highest < 2.13 || highest > 2.23 {
		t.Errorf("the pitches run from %v to %v, want nearly 1.8 to 2.2", lowest, highest)
	}
	if !slices.Equal(got, pitches(t, audio.Pitch(2), audio.VaryPitch(0.1))) {
		t.Error("another mixer, with the options in the other order, has other pitches")
	}
}

func TestVaryPitchKeepsToTheRangeOfPitch(t *testing.T) {
	got := pitches(t, audio.VaryPitch(50))
	if slices.Min(got) < 0.23 || slices.Max(got) > 2.02 {
		t.Errorf("the pitches run from %v to %v, want at most 0.25 to 2", slices.Min(got), slices.Max(got))
	}
}

func TestTheZeroSoundIsSilence(t *testing.T) {
	r := newRig(t) // fails the test if an error is reported
	audio.PlayOn[fired](r.app, asset.Sound{})
	engine.NewWriter[fired](r.app.Sim()).Send(fired{})
	r.nextFrame()
	if r.Play(asset.Sound{}, audio.Loop(true)).Playing() || r.listen(0.01).peak() != 0 {
		t.Error("something plays")
	}
}

func TestRepeatedSoundsAllocateNothing(t *testing.T) {
	r := newRig(t)
	sound := r.add(sine(44100, 0.01, 440))
	buffer := make([]float32, 128)
	frame := func() {
		r.Play(sound, audio.Cooldown(0.03), audio.VaryPitch(0.1))
		r.Play(asset.Sound{})
		r.nextFrame()
		r.output.Mix(buffer)
	}
	for range 100 {
		frame()
	}
	if n := allocs.PerRun(100, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
