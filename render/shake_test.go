package render

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// shownAt returns the pixel at which a view of the last frame draws a point of the world.
func shownAt(list *batch.List, view int, p engine.Vec2) engine.Vec2 {
	v := list.Views[view].Matrix.Mul3x1(mgl32.Vec3{p.X, p.Y, 1})
	return vec(v.X(), v.Y())
}

func sendShakes(app *engine.App, shakes ...Shake) {
	for _, shake := range shakes {
		engine.NewWriter[Shake](app.View()).Send(shake)
	}
}

func wantFrameError(t *testing.T, app *engine.App, words string) {
	t.Helper()
	if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// shakenPath starts shakes, and returns how far the picture is displaced every 1/20 second, for half a second.
func shakenPath(t *testing.T, camera Camera, framesEach time.Duration, shakes ...Shake) (path []engine.Vec2) {
	app, list := newApp()
	app.View().Spawn(camera)
	frame(t, app)
	sendShakes(app, shakes...)
	frame(t, app)
	for range 11 {
		path = append(path, shownAt(list, 0, camera.Center).Sub(vec(640, 360)))
		for range framesEach {
			must(t, app.Frame(time.Second/20/framesEach))
		}
	}
	return path
}

func TestAShakeDiesAwayAlikeAtAnyFrameRateAndZoom(t *testing.T) {
	path := shakenPath(t, Camera{}, 1, Shake{Strength: 20})
	wantNear(t, "the first jolt", path[0], vec(18.596, -14.579)) // 20 × the sines of 0.31 and 0.63 turns
	other := shakenPath(t, Camera{Center: vec(30, 5), Zoom: 8, Angle: 1}, 10, Shake{Strength: 20})
	for i, p := range path {
		left := max(1-float32(i)/8, 0)
		if max(abs(p.X), abs(p.Y)) > 20*left*left+0.001 || left > 0 && p.Len() == 0 {
			t.Errorf("after %d/20 s the picture is off by %v", i, p)
		}
		wantNear(t, fmt.Sprint("step ", i), other[i], p)
	}
}

func TestShakesAddUpToALimit(t *testing.T) {
	one := Shake{Strength: 5, Seconds: 1, Frequency: 3}
	alone := shakenPath(t, Camera{}, 1, one)
	two := shakenPath(t, Camera{}, 1, one, one)
	many := shakenPath(t, Camera{}, 1, one, one, one, one, one, one, one)
	for i := range alone {
		wantNear(t, "two", two[i], alone[i].Mul(2))
		wantNear(t, "seven", many[i], alone[i].Mul(3))
	}
}

func TestAShakeMovesOnlyThePictureOfTheWorld(t *testing.T) {
	app, list := newApp()
	app.SetChecked(true)
	hero := app.Sim().Spawn(engine.Position{X: -1000})
	camera := app.View().Spawn(Camera{}, Follow{Target: hero, Bounds: RectAt(0, 0, 1280, 720)})
	app.Sim().Spawn(engine.Position{X: -60, Y: 360}, Circle(1)) // out of sight until the shake
	var visible Rect
	var pinned engine.Vec2
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			visible = canvas.Visible()
			pinned = canvas.ToScreen(vec(10, 20))
		}
	})
	frame(t, app)
	engine.PauseOf(app.Sim()).Turn(true)
	sendShakes(app, Shake{Strength: 100})
	frame(t, app)
	list.Finish()

	wantNear(t, "the corner that is visible", visible.Min, vec(-92.978, -72.897))
	wantNear(t, "the camera", archetype.Of[Camera](app.View()).Get(camera).Center, vec(640, 360))
	wantNear(t, "a click", engine.Resource[Screen](app.View()).ToWorld(vec(10, 700)), vec(10, 20))
	wantNear(t, "a label", pinned, vec(10, 700))
	if len(list.Order) != 1 || list.Screen.Matrix != mgl32.Ident3() {
		t.Errorf("%d things are drawn, and the screen's matrix is %v", len(list.Order), list.Screen.Matrix)
	}

	for range 5 {
		must(t, app.Frame(100*time.Millisecond))
	}
	if got := shownAt(list, 0, vec(10, 20)); got != vec(10, 700) {
		t.Errorf("after the shake, in a pause, the point is at %v", got)
	}
}

func TestAShakeTurnsAndChoosesItsCamera(t *testing.T) {
	app, list := newApp()
	mirror := app.View().Spawn(Camera{}, Target{Name: "mirror", Size: image.Pt(100, 60)})
	frame(t, app)
	sendShakes(app, Shake{Angle: 0.1}, Shake{Strength: 20, Camera: mirror})
	frame(t, app)
	wantNear(t, "the target's middle", shownAt(list, 0, vec(0, 0)), vec(68.596, 15.421))
	wantNear(t, "its axis", shownAt(list, 0, vec(10, 0)), vec(78.596, 15.421))
	wantNear(t, "the screen's middle", shownAt(list, 1, vec(0, 0)), vec(640, 360))
	wantNear(t, "its axis", shownAt(list, 1, vec(100, 0)), vec(739.766, 366.840)) // turned by 0.1 × the sine of 0.12 turns
}

type crash struct{}

func TestTheSimulationStartsAShakeOnceDespiteRollbacks(t *testing.T) {
	var hashes []engine.Hash
	for _, drawn := range []bool{false, true} {
		app := engine.New(engine.Options{Seed: 1, SyncTest: true})
		app.Add(engine.Update, func(s *engine.System) func() {
			crashes := engine.NewWriter[crash](s)
			shakes := engine.NewWriter[Shake](s)
			return func() {
				crashes.Send(crash{})
				shakes.Send(Shake{Strength: 5})
			}
		})
		if drawn {
			Install(app)
			ShakeOn[crash](app, Shake{Strength: 14})
			ShakeOn[crash](app, Shake{Strength: 1})
		}
		must(t, app.Frame(app.Period()))
		hash, err := app.Hash()
		must(t, err)
		hashes = append(hashes, hash)
		if drawn {
			wantNear(t, "the origin", shownAt(engine.Resource[batch.List](app.View()), 0, vec(0, 0)), vec(658.596, 345.421))
		}
	}
	if hashes[0] != hashes[1] {
		t.Error("showing the shake changed the simulation")
	}
}

func TestABadShakeIsAnError(t *testing.T) {
	for words, shake := range map[string]Shake{"Strength is NaN": {Strength: float32(math.NaN())}, "Seconds is -1": {Seconds: -1}} {
		app, _ := newApp()
		frame(t, app)
		sendShakes(app, shake)
		wantFrameError(t, app, words)
	}
}

func TestMovingCamerasAllocateNothing(t *testing.T) {
	app, _ := newApp()
	engine.Resource[Screen](app.View()).Resolution = image.Pt(320, 180)
	hero := app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 7}, Sprite{})
	ghost := app.View().Spawn(engine.Position{}, Box(3, 3))
	crowd(app, 50, 1)
	app.View().Spawn(Camera{}, Follow{Target: hero})
	app.View().Spawn(Camera{}, Follow{Target: ghost, Presented: true})
	app.View().Spawn(Camera{}, Framing{Tag: Tagged[engine.Velocity](app), Lag: 0.2})
	shakes := engine.NewWriter[Shake](app.View())
	positions := archetype.Of[engine.Position](app.View())
	step := func() {
		shakes.Send(Shake{Strength: 3, Seconds: 0.1})
		positions.Get(ghost).X += 0.3
		must(t, app.Frame(app.Period()))
	}
	for range 20 {
		step()
	}
	if n := allocs.PerRun(20, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

type thump struct{}

func TestEventsFromBeforeARestoreStartNoShake(t *testing.T) {
	app, list := newApp()
	ShakeOn[thump](app, Shake{Strength: 20})
	thumps := engine.NewWriter[thump](app.Sim())
	shakes := engine.NewWriter[Shake](app.Sim())
	frame(t, app)

	thumps.Send(thump{})
	shakes.Send(Shake{Strength: 20})
	engine.NewWriter[engine.Restored](app.View()).Send(engine.Restored{})
	must(t, app.Frame(0))
	wantNear(t, "the origin", shownAt(list, 0, engine.Vec2{}), vec(640, 360))
}

func TestLikeShakesOfOneFrameCostAsMuchAsOne(t *testing.T) {
	app, _ := newApp()
	frame(t, app)
	for range 1000 {
		sendShakes(app, Shake{Strength: 2})
	}
	frame(t, app)
	if n := len(engine.Resource[rigs](app.View()).shakes.running); n != 1 {
		t.Errorf("%d shakes are running, want 1", n)
	}
}

func TestTheSystemsThatAGameAddsAreNamedAfterItsCalls(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1}) // each call installs the renderer, as BurstOn does
	ShakeOn[thump](app, Shake{Strength: 1})
	Tagged[thump](app)
	schedule, err := app.Schedule()
	must(t, err)
	for _, name := range []string{"render.ShakeOn[render.thump] at shake_test.go:", "render.Tagged[render.thump] at shake_test.go:"} {
		if !strings.Contains(fmt.Sprint(schedule), name) {
			t.Errorf("no system's name starts with %q", name)
		}
	}
}

func TestShakeOnCanBeCalledInALoop(t *testing.T) {
	app, list := newApp()
	for _, seconds := range []float32{1, 2} {
		ShakeOn[thump](app, Shake{Strength: 10, Seconds: seconds})
	}
	frame(t, app)
	engine.NewWriter[thump](app.Sim()).Send(thump{})
	must(t, app.Frame(0))
	wantNear(t, "the first jolt of both", shownAt(list, 0, engine.Vec2{}).Sub(vec(640, 360)), vec(18.596, -14.579))
}
