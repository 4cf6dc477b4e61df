//go:build cgo && linux

package launcher

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func init() {
	variants["scripted"] = scriptedGame
	variants["mapped"] = mappedGame
}

// scriptLog is what the scripted game has noticed.
type scriptLog []string

// scriptedGame stops time while its menu is open, and logs what its players do.
func scriptedGame() Game[tinySettings] {
	game := tinyGame()
	game.Over = nil
	game.Setup = func(tinySettings) Setup { return Setup{Width: 320, Height: 240} }
	game.Result = func(app *engine.App) any { return *engine.Resource[scriptLog](app.View()) }
	game.Present = func(app *engine.App) {
		presentTiny(app)
		input.Bind(app, 1, input.Map{quit: {input.GamepadStart}})
		app.Add(engine.Draw, func(s *engine.System) func() {
			log := engine.Resource[scriptLog](s)
			gui := ui.Of(s)
			events := engine.NewReader[input.Event](s)
			analog := engine.AnalogOf(s)
			open := false
			name := ""
			return func() {
				for e := range events.All() {
					switch {
					case e.Kind == input.Down && e.Key == input.KeyF1:
						open = true
						app.SetTimeScale(0)
					case e.Kind == input.Down && e.Key == input.GamepadB:
						*log = append(*log, fmt.Sprint("B on ", e.Gamepad, analog.Aim(1)))
					case e.Kind == input.Down && e.Key == input.MouseLeft:
						*log = append(*log, fmt.Sprint("click ", e.Pointer))
					case e.Kind == input.Scrolled:
						*log = append(*log, fmt.Sprint("wheel ", e.Wheel))
					}
				}
				if !open {
					return
				}
				gui.Menu("Paused", func() {
					gui.TextField("Name", &name, 20)
					if gui.Button("Greet") {
						*log = append(*log, "hello "+name)
					}
				})
			}
		})
	}
	return game
}

func (o outcome) result() string {
	o.t.Helper()
	var summary struct{ Result []string }
	if err := json.Unmarshal([]byte(o.succeeded().stdout), &summary); err != nil {
		o.t.Fatalf("%v in %q", err, o.stdout)
	}
	return strings.Join(summary.Result, " | ")
}

func TestAScriptWorksAMenuThatStopsTime(t *testing.T) {
	t.Setenv(variant, "scripted")
	const script = `gamepad 1; axis RightX -1; Gamepad B; click 7 9; WheelDown
		F1; Enter; type Bob; LeftCtrl+A; type "Zoë; \"Z\""; Enter; Down; Enter`
	const want = `B on 1 {-1 0} | click {7 9} | wheel {0 -1} | hello Zoë; "Z"`
	for name, c := range map[string]struct {
		display string
		args    []string
	}{
		"headless":        {"", []string{"-headless", "-checked"}},
		"with no display": {"", []string{"-ticks", "1000"}},
		"in a window":     {xvfb.Start(t, 320, 240), nil},
	} {
		path := filepath.Join(t.TempDir(), "shot.png")
		run := start(t, os.Args[0], c.display, append(c.args, "-json", "-screenshot", path, "-input-script", script)...).wait()
		got := run.result()
		if _, err := os.Stat(path); err != nil || got != want {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}

func TestWhenAScriptedRunEnds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	play := func(args ...string) outcome {
		return start(t, os.Args[0], "", append(args, "-json", "-seed", "1", "-screenshot", path)...).wait()
	}
	play("-input-script", "wait 10").succeeded()
	requirePictureOfTick(t, path, 14)
	play("-input-script", "wait 10", "-ticks", "20").succeeded()
	requirePictureOfTick(t, path, 20)
	play("-input-script", "wait 10; Q; wait 5").succeeded()
	requirePictureOfTick(t, path, 12)
	play("-input-script", "wait 4; Q", "-input-script", "Enter").refused(1, `the run ended at tick 6, before step 3, "Enter"`)
	requirePictureOfTick(t, path, 6)
}

// mappedGame has mappings among its assets, and its result is all that the devices were given.
func mappedGame() Game[tinySettings] {
	game := tinyGame()
	game.Assets = fstest.MapFS{"gamecontrollerdb.txt": {Data: []byte("xinput,Asset,a:b0")}}
	game.Result = func(app *engine.App) any { return input.DevicesOf(app).Mappings() }
	return game
}

func TestMappingsComeFromTheAssetsTheFoldersAndTheFlag(t *testing.T) {
	skipIfShort(t)
	t.Setenv(variant, "mapped")
	folder := t.TempDir()
	program := filepath.Join(folder, "tiny")
	binary, err := os.ReadFile(os.Args[0])
	if err == nil {
		err = os.WriteFile(program, binary, 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	own := filepath.Join(folder, "config", "colonnade", "tiny", "gamecontrollerdb.txt")
	for path, text := range map[string]string{filepath.Join(folder, "gamecontrollerdb.txt"): "xinput,Beside,a:b0", own: "\nxinput,Own,a:b0,c:b1"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}

	run := start(t, "/usr/bin/env", "", "XDG_CONFIG_HOME="+filepath.Join(folder, "config"), program,
		"-json", "-input-script", "wait 1", "-gamepad-mappings", writeFile(t, "xinput,Flag,a:b0")).wait()
	want := "xinput,Asset,a:b0, | xinput,Beside,a:b0, | xinput,Own,a:b0, | xinput,Flag,a:b0,"
	if got := run.result(); got != want || !strings.Contains(run.stderr, own+`: line 2: "c:b1"`) {
		t.Errorf("got %q, and the messages %q", got, run.stderr)
	}
}
