//go:build cgo

package sdlaudio_test

import (
	"encoding/binary"
	"errors"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

const (
	rate        = 48000
	left, right = 0, 1
)

// game plays through SDL's disk driver.
type game struct {
	*engine.App
	t      *testing.T
	device *sdlaudio.Device
	path   string
}

func newGame(t *testing.T) *game {
	g := &game{App: engine.New(engine.Options{SyncTest: true}), t: t, path: filepath.Join(t.TempDir(), "sound.raw")}
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", g.path)
	g.SetChecked(true)
	g.device = sdlaudio.Install(g.App)
	asset.Install(g.App).Mount(os.DirFS("../../engine/asset/internal/decode/testdata"))
	t.Cleanup(func() { g.must(g.Close()) })
	return g
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// heard returns the frames that SDL has written since the first that was not silent.
func (g *game) heard() (frames [][2]float32) {
	data, err := os.ReadFile(g.path)
	g.must(err)
	frames = make([][2]float32, len(data)/8)
	_, err = binary.Decode(data, binary.NativeEndian, frames)
	g.must(err)
	for len(frames) > 0 && frames[0] == [2]float32{} {
		frames = frames[1:]
	}
	return frames
}

// stall runs no frame until so much has been heard.
func (g *game) stall(frames int) [][2]float32 {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if heard := g.heard(); len(heard) >= frames {
			return heard
		}
	}
	g.t.Fatal("SDL wrote too little")
	return nil
}

// tone returns the amplitude at a frequency, and the largest sample of all else.
func tone(frames [][2]float32, channel int, hertz float64) (amplitude, rest float64) {
	turn := func(i int) complex128 { return cmplx.Rect(1, 2*math.Pi*hertz*float64(i)/rate) }
	var sum complex128
	for i, f := range frames {
		sum += complex(float64(f[channel])*2/float64(len(frames)), 0) / turn(i)
	}
	for i, f := range frames {
		rest = max(rest, math.Abs(float64(f[channel])-real(sum*turn(i))))
	}
	return cmplx.Abs(sum), rest
}

type fired struct{}

func fire(s *engine.System) func() {
	events := engine.NewWriter[fired](s)
	return func() { events.Send(fired{}) }
}

// The file is half a second at 44.1 kHz: 1,000 Hz on the left and 500 Hz on the right, at half of full scale.
func TestAnEventIsHeardOnceAtItsVolumeAndPan(t *testing.T) {
	g := newGame(t)
	g.Add(engine.Update, fire)
	audio.PlayOn[fired](g.App, asset.SoundAt("stereo.ogg"), audio.Volume(0.5), audio.Pan(-0.5))
	g.must(g.Frame(g.Period()))
	g.must(g.device.Err())
	heard := g.stall(rate * 6 / 10)
	for _, want := range []struct {
		channel          int
		hertz, amplitude float64
	}{{left, 1000, 0.25}, {left, 500, 0}, {right, 500, 0.25 / math.Sqrt2}, {right, 1000, 0}} {
		if got, _ := tone(heard[:rate/2], want.channel, want.hertz); math.Abs(got-want.amplitude) > 0.01 {
			t.Errorf("the amplitude is %.3f, want %+v", got, want)
		}
	}
	if slices.ContainsFunc(heard[rate*51/100:], func(f [2]float32) bool { return f != [2]float32{} }) {
		t.Error("the sound went on past its end")
	}
}

// The file is 20 ms of the same tones.
func TestMusicLoopsWithoutAGapWhileNoFrameRuns(t *testing.T) {
	g := newGame(t)
	track := asset.SoundAt("s16.wav")
	g.must(asset.Install(g.App).Load(track))
	mixer := audio.Install(g.App)
	mixer.SetVolume(audio.Master, 0.5)
	mixer.SetVolume(audio.Music, 0.8)
	mixer.PlayMusic(track)
	g.must(g.Frame(0))
	heard := g.stall(rate / 2)[rate/10 : rate/2]
	for channel, hertz := range []float64{1000, 500} {
		if amplitude, rest := tone(heard, channel, hertz); math.Abs(amplitude-0.2) > 0.001 || rest > 0.001 {
			t.Errorf("%v Hz has an amplitude of %.4f, and %.4f of noise", hertz, amplitude, rest)
		}
	}
	g.must(g.Close())
	if sdl.WasInit(sdl.INIT_AUDIO) != 0 {
		t.Error("SDL's sound outlived the app")
	}
}

func TestSDLMayEndBeforeTheApp(t *testing.T) {
	g := newGame(t)
	voice := audio.Install(g.App).Play(asset.SoundAt("s16.wav"), audio.Loop(true))
	g.must(g.Frame(0))
	g.stall(1)
	sdl.Quit()
	g.must(g.Frame(0))
	g.must(g.Close())
	if !voice.Playing() {
		t.Error("the loop ended")
	}
}

func TestWithoutASoundCardTheGameRunsSilently(t *testing.T) {
	for name, value := range map[string]string{"SDL_AUDIODRIVER": "none", "SDL_DISKAUDIOFILE": t.TempDir()} {
		g := newGame(t)
		t.Setenv(name, value)
		var reported error
		audio.Install(g.App).OnDeviceError(func(err error) { reported = err })
		voice := audio.Install(g.App).Play(asset.SoundAt("s16.wav"))
		g.must(g.Frame(50 * time.Millisecond))
		if reported == nil || !errors.Is(g.device.Err(), reported) || voice.Playing() || sdl.WasInit(0) != 0 {
			t.Errorf("with a bad %s the device has %v, or the voice or SDL goes on", name, g.device.Err())
		}
	}
}
