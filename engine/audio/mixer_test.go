package audio_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type (
	fired   struct{ X float32 }
	clicked struct{} // the presentation's
)

func fire(s *engine.System) func() {
	events := engine.NewWriter[fired](s)
	return func() {
		if s.Ticks() == 2 {
			events.Send(fired{-1})
			events.Send(fired{-1})
		}
	}
}

func TestEventsSoundOnceUnderTheSyncTest(t *testing.T) {
	r := newSilentRig(t, engine.Options{SyncTest: true})
	r.output = r.Connect(rate)
	r.app.SetChecked(true)
	r.app.Add(engine.Update, fire)
	audio.PlayOn[fired](r.app, r.add(sine(rate, 1, 1000)), audio.Volume(0.5))
	audio.PlayOn[clicked](r.app, r.add(sine(rate, 1, 2000)))
	thud := r.add(sine(rate, 1, 300))
	audio.On(r.app, func(m *audio.Mixer, e fired) { m.Play(thud, audio.Pan(e.X)) })
	clicks := engine.NewWriter[clicked](r.app.View())

	r.must(r.app.Frame(r.app.Period()))
	if r.listen(0.01).peak() != 0 {
		t.Fatal("a sound came before its event")
	}
	clicks.Send(clicked{})
	for range 4 {
		r.must(r.app.Frame(r.app.Period()))
	}
	got := r.listen(0.1)
	r.wantTone(got, left, 1000, 0.125)
	r.wantTone(got, left, 2000, 0.25)
	r.wantTone(got, left, 300, 0.5)
	r.wantTone(got, right, 300, 0)

	bare := engine.New(engine.Options{})
	bare.Add(engine.Update, fire)
	for range r.app.Ticks() {
		r.must(bare.Tick())
	}
	with, err := r.app.Hash()
	r.must(err)
	if without, _ := bare.Hash(); with != without {
		t.Errorf("the hash is %v with sound and %v without", with, without)
	}
}

func TestTheOldestEffectGivesWay(t *testing.T) {
	r := newRig(t)
	sound := r.add(sine(rate, 1, 100))
	music := r.PlayMusic(sound)
	hum := r.Play(sound, audio.Loop(true))
	oldest := r.Play(sound)
	next := r.Play(sound)
	for range audio.MaxVoices - 3 {
		r.Play(sound)
	}
	if !oldest.Playing() {
		t.Fatal("a voice gave way within the limit")
	}
	newest := r.Play(sound)
	oldest.Stop() // must not reach the voice that has its place
	if oldest.Playing() || !newest.Playing() || !next.Playing() || !hum.Playing() || !music.Playing() {
		t.Fatal("the wrong voice gave way")
	}
	for range audio.MaxVoices - 1 {
		r.Play(sound, audio.Loop(true))
	}
	if r.Play(sound) != (audio.Voice{}) || !hum.Playing() {
		t.Error("a loop gave way")
	}
}

func TestMusicChangesOver(t *testing.T) {
	r := newRig(t)
	day := r.add(sine(44100, 0.1, 400))
	night := r.add(sine(22050, 0.1, 700))
	first := r.PlayMusic(day)
	r.listen(0.25)
	if r.PlayMusic(day) != first {
		t.Error("the same track started again")
	}
	r.PlayMusic(night, audio.FadeIn(0.5))
	r.listen(0.2)
	got := r.listen(0.1)
	r.wantTone(got, left, 400, 0.125)
	r.wantTone(got, left, 700, 0.125)
	r.listen(0.2)
	r.wantTone(r.listen(0.1), left, 700, 0.25)
	if first.Playing() {
		t.Error("the first track goes on")
	}
	r.PlayMusic(asset.Sound{})
	r.listen(0.5)
	if r.listen(0.01).peak() != 0 {
		t.Error("the music did not stop")
	}
}

func TestMusicLoadsInTheBackgroundAndIsReleased(t *testing.T) {
	r := newRig(t)
	track := asset.SoundAt("stereo.ogg")
	r.library.Mount(os.DirFS("../asset/internal/decode/testdata"))
	v := r.PlayMusic(track)
	if r.library.State(track) != asset.Loading || r.listen(0.01).peak() != 0 || !v.Playing() {
		t.Fatal("the music did not wait for its track")
	}
	for r.library.State(track) == asset.Loading {
		time.Sleep(time.Millisecond)
		r.must(r.app.Frame(0))
	}
	if amplitude, _ := r.listen(1.5).tone(right, 500); amplitude < 0.48 || amplitude > 0.52 {
		t.Errorf("three laps have an amplitude of %v", amplitude)
	}
	v.Stop()
	r.must(r.app.Frame(0))
	if r.library.State(track) != asset.Unloaded {
		t.Errorf("the track is still %v", r.library.State(track))
	}
}

func TestAnEffectDoesNotWaitForAPreload(t *testing.T) {
	r := newRig(t)
	sound := asset.SoundAt("s16.wav")
	r.library.Mount(os.DirFS("../asset/internal/decode/testdata"))
	r.library.Preload(sound)
	r.Play(sound)
	r.wantTone(r.listen(0.02), left, 1000, 0.5)
}

func TestLoopsFollowTheirSoundsAndOutlastThem(t *testing.T) {
	r := newRig(t)
	reports := 0
	r.library.OnError(func(error) { reports++ })
	sound := asset.SoundAt("missing.wav")
	hum := r.Play(sound, audio.Loop(true))
	if r.Play(sound).Playing() || r.listen(0.01).peak() != 0 || reports != 1 {
		t.Fatalf("a missing sound played, or was reported %d times", reports)
	}
	for _, hertz := range []float64{300, 800} {
		r.must(r.library.AddSound(sound, sine(rate, 0.1, hertz)))
		r.must(r.app.Frame(0))
		r.listen(0.01)
		r.wantTone(r.listen(0.1), left, hertz, 0.25)
	}
	r.library.Release(sound)
	r.must(r.app.Frame(0))
	r.wantTone(r.listen(0.1), left, 800, 0.25)
	if !hum.Playing() {
		t.Error("a release cut a voice off")
	}
}

func TestVoicesRunTheirTimeWithoutAnOutput(t *testing.T) {
	r := newSilentRig(t, engine.Options{})
	r.Connect(rate).Close()
	sound := r.add(sine(rate, 0.25, 100))
	once := r.Play(sound)
	fast := r.Play(sound, audio.Pitch(2))
	hum := r.Play(sound, audio.Loop(true))
	music := r.PlayMusic(sound)
	music.FadeOut(0.35)
	for _, want := range []string{"true true true", "true false true", "false false true", "false false false"} {
		r.must(r.app.Frame(100 * time.Millisecond))
		if got := fmt.Sprint(once.Playing(), fast.Playing(), music.Playing()); got != want || !hum.Playing() {
			t.Fatalf("playing: %s, want %s", got, want)
		}
	}
}

func TestPlayingAndMixingAllocateNothing(t *testing.T) {
	r := newRig(t)
	sound := r.add(sine(44100, 1, 440))
	buffer := make([]float32, 128)
	audio.PlayOn[fired](r.app, sound)
	events := engine.NewWriter[fired](r.app.Sim())
	frame := func() {
		events.Send(fired{})
		r.PlayMusic(sound)
		r.Play(sound, audio.Pan(0.5), audio.Pitch(2)).SetVolume(0.5)
		r.must(r.app.Frame(r.app.Period()))
		r.output.Mix(buffer)
	}
	if n := allocs.PerRun(100, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestTicksCannotReachTheMixer(t *testing.T) {
	r := newRig(t)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		audio.MixerOf(s)
		return func() {}
	})
	if err := r.app.Start(); !strings.Contains(fmt.Sprint(err), "Sample or Draw") {
		t.Errorf("Start returned %v", err)
	}
}
