//go:build cgo && linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
)

// seeCollector waits until the human's collector, the only pure white in the arena, is where it should be.
func (d *desktop) seeCollector(where string, there func(at engine.Vec2) bool) {
	d.t.Helper()
	d.until("the collector to be "+where, func() bool {
		n, at := find(d.picture(), white, engine.Vec2{}, 80)
		return n > 10 && n < 300 && there(at) // a menu's text has more
	})
}

func TestAPersonCanDrivePauseRestartAndQuit(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	path := filepath.Join(t.TempDir(), "last.png")
	finish := d.play("effects = false\nplayers = 1\nbounty.count = 0\nmatch = {countdown = 0.1, time = 3600}\nkeys.forward = ['Space']", "-screenshot", path)
	home := func(at engine.Vec2) bool { return at.Sub(engine.Vec2{X: 75}).Len() < 5 }
	d.seeCollector("at home", home)
	d.xdotool("keydown", "space")
	d.seeCollector("well to the left", func(at engine.Vec2) bool { return at.X < 40 && at.Y > -3 && at.Y < 3 })

	d.xdotool("key", "p")
	d.await(Paused)
	d.until("the menu", func() bool {
		n, _ := find(d.picture(), shade(card, 0.5), engine.Vec2{}, 30)
		return n > 20_000 // a quarter of the square; the buttons cover about half
	})
	d.xdotool("key", "1")
	d.await(Running)
	d.xdotool("keyup", "space", "keydown", "space", "keydown", "a") // a menu lets go of what was held
	d.seeCollector("off its line", func(at engine.Vec2) bool { return at.Y < -6 || at.Y > 6 })
	d.xdotool("key", "p")
	d.await(Paused)
	d.xdotool("keyup", "a", "keyup", "space", "key", "2")
	d.await(Running)
	d.seeCollector("at home again", home)

	d.xdotool("key", "p")
	d.await(Paused)
	d.xdotool("key", "Escape")
	equal(t, "the outcome", finish().Result.Outcome, Outcome{nobody, Undecided})
	n, at := find(readPicture(t, path), white, engine.Vec2{}, 80)
	equal(t, "the last frame shows the collector at home", n > 10 && home(at), true)
}

func TestAPersonCanWinAMatchTwice(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	// Straight ahead lie bounties, the far wall, and so home.
	finish := d.play("players = 1\nbounty.count = 60\ncollector.speed = 100\nmatch = {countdown = 0.1, time = 3600, stash = 5}")
	win := func() {
		d.xdotool("keydown", "w")
		d.await(Over)
		d.xdotool("keyup", "w")
		d.until("the winner's banner", func() bool {
			n, _ := find(d.picture(), seatColor(0), engine.Vec2{}, 30)
			return n > 1000
		})
	}
	win()
	d.xdotool("key", "1")
	d.await(Running)
	win()
	d.xdotool("key", "2")
	result := finish().Result
	equal(t, "the outcome", result.Outcome, Outcome{0, ByStash})
	equal(t, "the stash", result.Players[0].Stash, 5)
}

func TestTheWindowIsCleanInCheckedMode(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	finish := d.play("window = {width = 320, height = 240}\nmatch = {countdown = 0.1, time = 3600, stash = 10000}", "-checked")
	d.xdotool("keydown", "w", "keydown", "a", "key", "F2", "F7", "F8", "F6", "F5", "F9", "F10", "F11", "click", "1", "key", "p")
	d.await(Paused)
	d.xdotool("keyup", "w", "keyup", "a", "key", "2")
	d.await(Running)
	d.xdotool("key", "p")
	d.await(Paused)
	d.xdotool("key", "q")
	equal(t, "the outcome", finish().Result.Outcome, Outcome{nobody, Undecided})
}

func TestAWholeMatchIsDrawnCleanlyInCheckedMode(t *testing.T) {
	t.Parallel()
	checked, _ := screenshot(t, "-checked")
	equal(t, "the hash", checked.Hash, playHeadless(t, withCgo(t)).Hash)
}

func screenshot(t *testing.T, args ...string) (summary, image.Image) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.png")
	s := playHeadless(t, withCgo(t), append(args, "-screenshot", path)...)
	return s, readPicture(t, path)
}

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestAScreenshotNeedsNoDisplayAndChangesNothing(t *testing.T) {
	t.Parallel()
	s, picture := screenshot(t, "-config", settingsFile(t, "effects = false")) // a glow would change the colours
	equal(t, "the hash without a screenshot", playHeadless(t, withCgo(t)).Hash, s.Hash)
	equal(t, "the hash without cgo", playHeadless(t, withoutCgo(t)).Hash, s.Hash)
	equal(t, "the size", picture.Bounds(), image.Rect(0, 0, 1024, 768))
	equal(t, "the floor", colorAt(picture, 1023, 767), night)
	banner, _ := find(picture, seatColor(s.Result.Winner), engine.Vec2{}, 30)
	equal(t, "the winner's banner shows", banner > 1000, true)
	for seat := range s.Result.Players {
		n, _ := find(picture, seatColor(seat), engine.Direction(float32(seat)*45*degree).Mul(75), 5)
		equal(t, fmt.Sprintf("stash %d shows in its colour", seat), n > 0, true)
	}
}

func TestHeadlightsLightTheFloorUnlessTheSettingIsOff(t *testing.T) {
	t.Parallel()
	// The only collector starts at the right, at pixel 742, 384, and faces the centre. Its colour has much blue.
	const alone = "players = 1\nbounty.count = 0\n"
	_, lit := screenshot(t, "-ticks", "1", "-config", settingsFile(t, alone))
	_, plain := screenshot(t, "-ticks", "1", "-config", settingsFile(t, alone+"effects = false"))
	ahead := colorAt(lit, 660, 370)
	aside := colorAt(lit, 660, 215)
	equal(t, fmt.Sprintf("the floor ahead, %v, is far brighter than that aside, %v", ahead, aside), ahead.B > 2*aside.B, true)
	equal(t, "the floor without effects", colorAt(plain, 660, 370), night)
	equal(t, "the board", colorAt(lit, 900, 90), colorAt(plain, 900, 90))
}

func TestTheSettingsChooseTheWindowsSize(t *testing.T) {
	t.Parallel()
	_, picture := screenshot(t, "-ticks", "1", "-config", settingsFile(t, "window = {width = 300, height = 500}"))
	equal(t, "the size", picture.Bounds(), image.Rect(0, 0, 300, 500))
}

func TestACollectorIsAlwaysDrawnOverItsStash(t *testing.T) {
	t.Parallel()
	_, picture := screenshot(t, "-ticks", "10", "-players", "16", "-config", settingsFile(t, "effects = false"))
	for seat := range 16 {
		n, _ := find(picture, seatColor(seat), engine.Direction(float32(seat)*22.5*degree).Mul(75), 0.4)
		equal(t, fmt.Sprintf("collector %d shows", seat), n > 2, true)
	}
}

// tally counts events by the name of their type.
type tally map[string]func() int

func count[T any](events tally, w *engine.World) {
	recorded := enginetest.Record[T](w)
	events[reflect.TypeFor[T]().Name()] = func() int { return len(recorded()) }
}

func countEveryEvent(app *engine.App) tally {
	events := tally{}
	sim := app.Sim()
	view := app.View()
	for _, add := range []func(tally, *engine.World){
		count[GameInitialized], count[GameRestarted], count[GameStarted], count[GamePaused], count[GameResumed],
		count[Gameover], count[PlayerJoined], count[PlayerLeft], count[StashFull],
		count[GameObjectCreated], count[GameObjectDestroyed], count[GameObjectKilled], count[GameObjectSpawned],
		count[physics.CollisionBegin], count[physics.CollisionEnd],
	} {
		add(events, sim)
	}
	for _, add := range []func(tally, *engine.World){
		count[PauseGame], count[ResumeGame], count[RestartGame], count[QuitGame], count[GameQuit],
		count[input.KeyDown], count[input.KeyPressed], count[input.KeyUp],
		count[input.LeftButtonDown], count[input.LeftButtonPressed], count[input.LeftButtonUp],
		count[input.RightButtonDown], count[input.RightButtonPressed], count[input.RightButtonUp],
		count[render.ToggleFullscreen], count[render.ToggleDebugDraw],
		count[render.EnterFullscreenMode], count[render.EnterWindowMode],
		count[render.WindowResized], count[render.WindowMinimized], count[render.WindowRestored],
		count[render.CameraCreated], count[render.CameraDestroyed],
	} {
		add(events, view)
	}
	return events
}

func TestEveryEndOfARunRaisesGameQuitOnceAndTakesTheCamera(t *testing.T) {
	for name, end := range map[string]func(*engine.System, context.CancelFunc){
		"the menu": func(s *engine.System, _ context.CancelFunc) {
			s.Command(localSeat, PauseGame{})
			s.Command(localSeat, QuitGame{})
		},
		"the close button": func(s *engine.System, _ context.CancelFunc) { s.Quit() }, // as the window does
		"Ctrl-C":           func(_ *engine.System, interrupt context.CancelFunc) { interrupt() },
		"the last tick":    func(*engine.System, context.CancelFunc) {},
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		g := game()
		events := tally{}
		g.Present = func(app *engine.App) {
			game().Present(app)
			events = countEveryEvent(app)
			app.Add(engine.Sample, func(s *engine.System) func() {
				return func() {
					if s.Ticks() == 3 {
						end(s, interrupt)
					}
				}
			})
		}
		var output strings.Builder
		status := launcher.Run(ctx, g, []string{"-headless", "-ticks", "9", "-screenshot", os.DevNull}, &output, &output)
		interrupt()
		if status != 0 {
			t.Fatalf("%s: %s", name, &output)
		}
		equal(t, name+": it ends early", strings.Contains(output.String(), " 4 ticks"), name != "the last tick")
		equal(t, name+": GameQuit and CameraDestroyed", [2]int{events["GameQuit"](), events["CameraDestroyed"]()}, [2]int{1, 1})
	}
}

// The window is real, and nothing reaches the game but through the X server.
func TestOneSessionRaisesAll38Events(t *testing.T) {
	d := newDesktop(t)
	t.Setenv("DISPLAY", d.display)
	t.Setenv("SDL_VIDEODRIVER", "x11")
	app := newApp(engine.Options{Seed: 1}, watched)
	presentAsLaunched(app, io.Discard)
	events := countEveryEvent(app)
	window, err := opengl.Open(app, opengl.Options{Title: title, Width: 400, Height: 300})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	g := start(t, app)

	// cause runs xdotool, and then frames until one more of an event has come.
	cause := func(event string, args ...string) {
		t.Helper()
		before := events[event]()
		d.xdotool(args...)
		d.until(event, func() bool {
			window.Poll()
			g.Step(1)
			if err := window.Present(); err != nil {
				t.Fatal(err)
			}
			return events[event]() > before
		})
	}
	// The pixels of the debug lines to targets.
	arrows := func() int {
		picture, err := window.Screenshot()
		if err != nil {
			t.Fatal(err)
		}
		n := 0
		for i := 0; i < len(picture.Pix); i += 4 {
			if r, g, b := picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2]; g > 180 && r < 12 && b < 24 {
				n++
			}
		}
		return n
	}

	equal(t, "modes announced at start-up", [2]int{events["EnterWindowMode"](), events["EnterFullscreenMode"]()}, [2]int{1, 0})
	id := d.xdotool("search", "--sync", "--onlyvisible", "--name", title)
	d.xdotool("windowfocus", "--sync", id, "mousemove", "--window", id, "50", "50")
	cause("KeyUp", "key", "x")
	cause("LeftButtonUp", "click", "1")
	cause("RightButtonUp", "click", "3")
	cause("WindowResized", "windowsize", id, "640", "480")

	g.Step(8 * second)
	equal(t, "debug lines at first", arrows(), 0)
	cause("ToggleDebugDraw", "key", "F2")
	g.StepUntil(second, func() bool { return arrows() > 0 })
	cause("GamePaused", "key", "p")
	equal(t, "debug lines in a pause", arrows(), 0)
	cause("GameResumed", "key", "p")

	cause("GamePaused", "windowunmap", id) // as a window manager does to minimise it
	cause("WindowRestored", "windowmap", "--sync", id, "windowfocus", "--sync", id)
	cause("GameStarted", "key", "2")
	g.await(Over)
	cause("EnterFullscreenMode", "key", "F1")
	cause("QuitGame", "windowfocus", "--sync", id, "key", "q")
	g.exit()

	equal(t, "kinds of event", len(events), 38)
	for _, name := range slices.Sorted(maps.Keys(events)) {
		equal(t, name+" was raised", events[name]() > 0, true)
	}
}
