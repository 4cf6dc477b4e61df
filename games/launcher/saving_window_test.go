//go:build cgo && linux

package launcher

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func init() { variants["telling"] = tellingGame }

// tellingGame says where it is on the key T, and has a menu of saves on S and L.
func tellingGame() Game[tinySettings] {
	game := tinyGame()
	game.Present = func(app *engine.App) {
		presentTiny(app)
		app.Add(engine.Sample, func(s *engine.System) func() {
			keys := engine.ReadResource[input.State](s)
			saves := engine.NewWriter[Save](s)
			loads := engine.NewWriter[Load](s)
			asked := false
			return func() {
				if asked { // a turn later, so that the keys before it have had their effect
					fmt.Fprintf(os.Stderr, "at %d, speed %v\n", s.Ticks(), app.TimeScale())
				}
				asked = keys.Pressed(input.KeyT)
				if keys.Pressed(input.KeyS) {
					saves.Send(Save{Slot: "menu"})
				}
				if keys.Pressed(input.KeyL) {
					loads.Send(Load{Slot: "menu"})
				}
			}
		})
	}
	return game
}

func TestQuickKeysAndMenusSaveInTheUsersFolder(t *testing.T) {
	t.Setenv(variant, "telling")
	display := xvfb.Start(t, 320, 240)
	recording := scratch(t, "replay")
	game := start(t, os.Args[0], display, "-json", "-record", recording)
	path := filepath.Join(game.home, ".config", "colonnade", "tiny", "saves.db")
	for _, keys := range [][3]string{{"F3", "F4", "quick"}, {"s", "l", "menu"}} {
		pressKey(t, display, keys[1])
		game.await(fmt.Sprintf("tiny: nothing has been saved as %q in %s", keys[2], path))
		pressKey(t, display, keys[0])
		var tick int
		if _, err := fmt.Sscanf(game.awaitLine("saved tick"), "tiny: saved tick %d", &tick); err != nil {
			t.Fatal(err)
		}
		pressKey(t, display, keys[1])
		game.await(fmt.Sprintf("tiny: loaded tick %d from %q in %s", tick, keys[2], path))
	}
	pressKey(t, display, "q")
	if played, replayed := game.wait().summary(), tiny(t, "-replay %", recording).summary(); played.Hash != replayed.Hash {
		t.Errorf("played %+v, and replayed %+v", played, replayed)
	}
	if run := tiny(t, "-load % -slot quick", path).succeeded(); !strings.Contains(run.stderr, "made in a window") {
		t.Errorf("got %q", run.stderr)
	}
}

func TestRealKeysControlAReplay(t *testing.T) {
	const length = 20_000 // longer than the test may take
	t.Setenv(variant, "telling")
	recording := scratch(t, "replay")
	ending := tinyWith(func(app *engine.App) {
		app.Add(engine.Sample, func(s *engine.System) func() {
			return func() {
				if s.Ticks() == length-1 {
					s.Feed(0, engine.Input{Pressed: engine.Actions(0).With(quit)})
				}
			}
		})
	})
	want := headless(t, ending, "-ticks 99999 -record %", recording).summary()

	display := xvfb.Start(t, 320, 240)
	game := start(t, os.Args[0], display, "-replay", recording)
	where := func() string {
		pressKey(t, display, "t")
		return strings.TrimSpace(game.awaitLine("speed"))
	}
	pressKey(t, display, "space")
	where()
	for _, step := range [][2]string{
		{"Home", "at 0,"}, {"Right", "at 300,"}, {"Right", "at 600,"}, {"period", "at 601,"}, {"Right", "at 901,"},
		{"comma", "at 900,"}, {"Left", "at 600,"}, {"comma", "at 599, speed 0"}, {"Down", "at 599, speed 0"},
		{"space", "speed 0.5"}, {"Up", "speed 1"}, {"Up", "speed 2"}, {"space", "speed 0"},
	} {
		pressKey(t, display, step[0])
		until(t, func() bool { return strings.Contains(where(), step[1]) })
	}
	pressKey(t, display, "F4")
	game.await("tiny: a save cannot be loaded into a replay")

	// Its last tick quits, which must not close the window, by a seek or by playing.
	last := fmt.Sprintf("at %d,", want.Ticks-1)
	until(t, func() bool {
		for range 12 {
			pressKey(t, display, "Right")
		}
		return strings.Contains(where(), last)
	})
	pressKey(t, display, "comma")
	until(t, func() bool { return !strings.Contains(where(), last) })
	pressKey(t, display, "space")
	until(t, func() bool { return where() == last+" speed 2" })
	pressKey(t, display, "Escape")
	game.wait().succeeded()
}

func TestAReplayWithAProductEndsByItself(t *testing.T) {
	recording := scratch(t, "replay")
	path := scratch(t, "shot.png")
	want := tiny(t, "-ticks 12 -record %", recording).summary()
	shown := start(t, os.Args[0], xvfb.Start(t, 320, 240), "-replay", recording, "-json").wait().summary()
	drawn := start(t, os.Args[0], "", "-replay", recording, "-json", "-screenshot", path).wait().summary()
	requirePictureOfTick(t, path, 12)
	if shown.Hash != want.Hash || drawn.Hash != want.Hash {
		t.Errorf("got %+v and %+v, want %+v", shown, drawn, want)
	}
}

func TestAssetsAreMountedAndTheirErrorsAreTheLaunchers(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 3, 1))); err != nil {
		t.Fatal(err)
	}
	game := tinyGame()
	width := 0
	game.Assets = fstest.MapFS{"ship.png": {Data: file.Bytes()}}
	game.Present = func(app *engine.App) {
		app.Add(engine.Draw, func(s *engine.System) func() {
			library := asset.LibraryOf(s)
			mixer := audio.MixerOf(s)
			return func() {
				width = library.Image(asset.ImageAt("ship.png")).Value().Rect.Dx()
				mixer.Play(asset.SoundAt("horn.wav"))
			}
		})
	}
	run := headless(t, game, "-seed 1 -screenshot %", os.DevNull).succeeded()
	if width != 3 || !strings.HasPrefix(run.stderr, `tiny: asset: sound "horn.wav"`) || strings.Count(run.stderr, "\n") != 1 {
		t.Errorf("the image is %d wide, and the errors are %q", width, run.stderr)
	}
}

func init() { variants["noisy"] = noisyGame }

// noisyGame plays a steady level on SDL's disk driver.
func noisyGame() Game[tinySettings] {
	_ = os.Setenv("SDL_AUDIODRIVER", "disk") // the test waits for the file
	_ = os.Setenv("SDL_DISKAUDIOFILE", filepath.Join(os.Getenv("HOME"), "sound.raw"))
	game := tinyGame()
	game.Present = func(app *engine.App) {
		hum := asset.SoundAt("hum")
		_ = asset.Install(app).AddSound(hum, asset.Clip{Rate: 48000, Channels: 1, Samples: []int16{9000, 9000}})
		audio.Install(app).Play(hum, audio.Loop(true))
	}
	return game
}

func TestOnlyAWindowOpensTheSoundCard(t *testing.T) {
	t.Setenv(variant, "noisy")
	game := start(t, os.Args[0], xvfb.Start(t, 320, 240))
	until(t, func() bool {
		sound, _ := os.ReadFile(filepath.Join(game.home, "sound.raw"))
		return len(bytes.Trim(sound, "\x00")) > 0
	})
	game.interrupt().succeeded()

	game = start(t, os.Args[0], "", "-headless", "-screenshot", os.DevNull)
	game.wait().succeeded()
	if _, err := os.Stat(filepath.Join(game.home, "sound.raw")); err == nil {
		t.Error("a headless run made sound")
	}
}
