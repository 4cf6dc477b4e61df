//go:build cgo

package sdlaudio_test

import (
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// untilFailed runs frames that take no time until the device has an error.
func (g *game) untilFailed() {
	g.t.Helper()
	for deadline := time.Now().Add(time.Minute); g.device.Err() == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			g.t.Fatal("the failure went unnoticed")
		}
		g.must(g.Frame(0))
	}
}

func TestAFailingDeviceIsReportedOnceAndReplaced(t *testing.T) {
	g := newGame(t)
	t.Setenv("SDL_DISKAUDIOFILE", "/dev/full")
	mixer := audio.Install(g.App)
	reports := 0
	mixer.OnDeviceError(func(error) { reports++ })

	// The sound is loud for half a second, and then quiet for the rest of its loop.
	sound := asset.SoundAt("step")
	clip := asset.Clip{Rate: rate, Channels: 1, Samples: make([]int16, 60*rate)}
	for i := range clip.Samples {
		clip.Samples[i] = 8192
		if i < rate/2 {
			clip.Samples[i] = 16384
		}
	}
	g.must(asset.Install(g.App).AddSound(sound, clip))
	mixer.PlayMusic(sound)

	untilOpen := func() {
		for range 20 {
			if g.device.Err() != nil {
				g.must(g.Frame(100 * time.Millisecond))
			}
		}
		g.must(g.device.Err())
	}
	g.untilFailed()
	effect := mixer.Play(asset.SoundAt("s16.wav"))
	untilOpen()
	if effect.Playing() {
		t.Error("an effect did not end while there was no device")
	}

	g.untilFailed()
	t.Setenv("SDL_DISKAUDIOFILE", g.path)
	untilOpen()
	if first := g.stall(1)[0]; first != [2]float32{0.25, 0.25} || reports != 1 {
		t.Errorf("the music went on at %v, after %d reports", first, reports)
	}
}
