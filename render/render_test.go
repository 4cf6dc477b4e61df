package render

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func newApp() (*engine.App, *batch.List) {
	app := engine.New(engine.Options{Workers: 1})
	Install(app)
	return app, engine.Resource[batch.List](app.View())
}

func frame(tb testing.TB, app *engine.App) {
	tb.Helper()
	if err := app.Frame(0); err != nil {
		tb.Fatal(err)
	}
}

// crowd spawns n moving shapes over two tables and the given number of layers.
func crowd(app *engine.App, n, layers int) {
	for i := range n {
		parts := []any{
			engine.Position{X: float32(i % 400), Y: float32(i / 400)}, engine.Velocity{X: 1},
			Circle(2), Material{Fill: Hex(uint32(i))}, Layer(i % layers),
		}
		if i%2 == 0 {
			parts = append(parts, engine.Rotation{Angle: 1}, engine.Scale{X: 2, Y: 2})
		}
		app.Sim().Spawn(parts...)
	}
}

func TestABusyFrameTakesTwoDrawCallsAndNoAllocations(t *testing.T) {
	app, list := newApp()
	crowd(app, 3000, 5)
	app.View().Spawn(Camera{})
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			var digits [20]byte
			score := string(strconv.AppendUint(digits[:0], s.Ticks()%10, 10))
			canvas.Screen(9).Text(score, canvas.Screen(9).Measure(score, TextStyle{}), TextStyle{})
			canvas.World(2).Arrow(engine.Vec2{}, engine.Vec2{X: 40}, 0, Hex(0xff0000))
		}
	})
	step := func() {
		if err := app.Frame(app.Period()); err != nil {
			t.Fatal(err)
		}
		list.Finish()
		if len(list.Order) != 3003 || len(list.Runs) != 2 {
			t.Fatalf("%d quads in %d runs", len(list.Order), len(list.Runs))
		}
	}
	for range 10 {
		step()
	}
	if n := allocs.PerRun(20, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestInstallingTwiceDrawsOnce(t *testing.T) {
	app, list := newApp()
	Install(app)
	crowd(app, 3, 1)
	frame(t, app)
	list.Finish()
	if len(list.Order) != 3 {
		t.Errorf("%d quads", len(list.Order))
	}
}

func TestACanvasOutsideDrawIsRefused(t *testing.T) {
	for _, tc := range []struct {
		phase   engine.Phase
		install bool
	}{{engine.Update, true}, {engine.Sample, true}, {engine.Draw, false}} {
		app := engine.New(engine.Options{})
		if tc.install {
			Install(app)
		}
		app.Add(tc.phase, func(s *engine.System) func() {
			NewCanvas(s)
			return func() {}
		})
		if err := app.Start(); err == nil || !strings.Contains(err.Error(), "call render.Install, and add the system to engine.Draw") {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
}

func TestWhatDrawSpawnsIsInTheSameFrame(t *testing.T) {
	app, list := newApp()
	app.Add(engine.Draw, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		return func() { spawner.Spawn(engine.Position{}, Shape{}, Camera{Background: Hex(0x0000ff)}) }
	})
	frame(t, app)
	list.Finish()
	if len(list.Order) != 1 || list.Background.B != 255 {
		t.Errorf("%d quads on %v", len(list.Order), list.Background)
	}
}

func TestDrawingLeavesTheSimulationAlone(t *testing.T) {
	drawn, _ := newApp()
	var hashes []engine.Hash
	for _, app := range []*engine.App{drawn, engine.New(engine.Options{})} {
		crowd(app, 10, 2)
		if err := app.Frame(3 * app.Period()); err != nil {
			t.Fatal(err)
		}
		hash, err := app.Hash()
		if err != nil {
			t.Fatal(err)
		}
		hashes = append(hashes, hash)
	}
	if hashes[0] != hashes[1] {
		t.Errorf("%v with the renderer, %v without", hashes[0], hashes[1])
	}
}

func TestCameraEventsAndChoice(t *testing.T) {
	app, _ := newApp()
	view := app.View()
	screen := engine.Resource[Screen](view)
	created := engine.NewReader[CameraCreated](view)
	destroyed := engine.NewReader[CameraDestroyed](view)
	check := func(centerX float32, came []CameraCreated, went []CameraDestroyed) {
		t.Helper()
		frame(t, app)
		if got := slices.Collect(created.All()); !slices.Equal(got, came) {
			t.Errorf("created %v, want %v", got, came)
		}
		if got := slices.Collect(destroyed.All()); !slices.Equal(got, went) {
			t.Errorf("destroyed %v, want %v", got, went)
		}
		if got := screen.ToWorld(screen.Size.Mul(0.5)); got.X != centerX {
			t.Errorf("the view is centred on %v, want x=%v", got, centerX)
		}
	}
	at := func(x float32) Camera { return Camera{Center: engine.Vec2{X: x}} }

	check(0, nil, nil)
	first := view.Spawn(at(1))
	second := view.Spawn(at(2))
	check(1, []CameraCreated{{first}, {second}}, nil)
	archetype.Of[Layer](view).Set(first, 1) // a move between tables is no news
	check(1, nil, nil)
	view.Despawn(first)
	third := view.Spawn(at(3)) // in the same slot
	check(3, []CameraCreated{{third}}, []CameraDestroyed{{first}})
	archetype.Of[Camera](view).Remove(third)
	check(2, nil, []CameraDestroyed{{third}})
}

func TestACameraMovedInDrawCountsAtOnce(t *testing.T) {
	app, _ := newApp()
	camera := app.View().Spawn(Camera{})
	target := engine.Vec2{X: 70, Y: -5}
	var seen engine.Vec2
	app.Add(engine.Draw, func(s *engine.System) func() {
		cameras := archetype.Of[Camera](s)
		canvas := NewCanvas(s)
		return func() {
			cameras.Get(camera).Center = target
			seen = canvas.ToScreen(target)
		}
	})
	frame(t, app)
	screen := engine.Resource[Screen](app.View())
	if want := screen.Size.Mul(0.5); seen != want || screen.ToScreen(target) != want {
		t.Errorf("the canvas says %v and the screen %v, want %v", seen, screen.ToScreen(target), want)
	}
}

func TestScreenAndWorldRoundTrip(t *testing.T) {
	for _, extent := range []engine.Vec2{{}, {X: 30}, {Y: 0.01}, {X: 1e9, Y: 1e9}} {
		s := Screen{Size: engine.Vec2{X: 800, Y: 300}, camera: Camera{Angle: 0.7, Extent: extent, Margin: Margin{Left: 90, Bottom: 7}}}
		p := engine.Vec2{X: 123, Y: 250}
		if got := s.ToScreen(s.ToWorld(p)); !(got.Sub(p).Len() < 0.01) {
			t.Errorf("extent %v: %v came back as %v", extent, p, got)
		}
	}
}

func TestColors(t *testing.T) {
	for _, tc := range [][2]Color{
		{Hex(0x102030), {0x10, 0x20, 0x30, 255}},
		{RGB(2, 0.5, float32(math.NaN())), {255, 128, 0, 255}},
		{Hex(0xff0000).Alpha(0.5).Alpha(0.5), {255, 0, 0, 64}},
		{Hex(0xff0000).Lerp(Hex(0x0000ff), 0.2), {204, 0, 51, 255}},
		{Hex(0xff0000).Lerp(Hex(0x0000ff), 7), Hex(0x0000ff)},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %v, want %v", tc[0], tc[1])
		}
	}
	for _, faded := range []Color{Hex(0).Alpha(0), Hex(0).Lerp(Color{}, 1)} {
		if faded.orWhite().A != 0 {
			t.Errorf("faded black %v is visible", faded)
		}
	}
}
