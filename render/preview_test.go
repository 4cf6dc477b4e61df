//go:build !js

package render

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
)

// onlooker asks for pictures as a page does. render/opengl's tests have the real page.
type onlooker struct {
	tb testing.TB
	*previewer
	request  pictureRequest
	pageView *pageView // the one that drew its latest picture

	turn  time.Duration   // how long each may take
	turns []time.Duration // how long those of the latest picture took
}

func newOnlooker(tb testing.TB, p *previewer) *onlooker {
	request := pictureRequest{Zoom: 1, Size: engine.Vec2{X: 1000, Y: 1000}, Pixels: image.Pt(1000, 1000), MaxSide: 4096}
	return &onlooker{tb: tb, previewer: p, request: request, turn: time.Hour}
}

func (o *onlooker) try() (picture []byte, err error) {
	request, err := json.Marshal(o.request)
	if err != nil {
		return nil, err
	}
	o.turns = o.turns[:0]
	for step := o.begin(request); picture == nil && err == nil; {
		start := time.Now()
		picture, err = step(start.Add(o.turn))
		o.turns = append(o.turns, time.Since(start))
	}
	return picture, err
}

func (o *onlooker) look() []byte {
	o.tb.Helper()
	picture, err := o.try()
	if err != nil {
		o.tb.Fatal(err)
	}
	o.pageView = o.idle[len(o.idle)-1]
	o.request.After = o.pageView.serial
	return picture
}

// shown looks, and returns the numbers of the entities in the picture.
func (o *onlooker) shown() []int64 {
	o.look()
	return slices.Clone(o.pageView.owners.entities)
}

// lattice spawns side×side sprites around the origin, within 1,000 units.
func lattice(tb testing.TB, app *engine.App, side int) (last archetype.Entity) {
	sprite := Sprite{Image: addImages(tb, app, 1)[0], Size: engine.Vec2{X: 1}}
	spawner := archetype.NewSpawner2[engine.Position, Sprite](app.Sim())
	for n := range side * side {
		last = spawner.Spawn(latticePoint(n, side), sprite)
	}
	return last
}

func latticePoint(n, side int) engine.Position {
	return engine.Position{X: float32(n%side*990)/float32(side) - 495, Y: float32(n/side*990)/float32(side) - 495}
}

// dotted has a pen draw side×side dots around the origin, within 1,000 units.
func dotted(app *engine.App, side int) {
	points := make([]engine.Position, side*side)
	for n := range points {
		points[n] = latticePoint(n, side)
	}
	app.Add(engine.Draw, func(s *engine.System) func() {
		pen := NewCanvas(s).World(0)
		return func() { Dots(pen, points, 1, Hex(0xffffff)) }
	})
}

func TestAPreviewOfACrowdIsAStableSampleThatIsBuiltInTurns(t *testing.T) {
	app, _ := newApp()
	last := lattice(t, app, 300)
	o := newOnlooker(t, newPreviewer(app))
	o.request.Selected = []int64{last.Number()}
	sample := o.shown()
	if n := len(sample); n > maxPreviewed || n < maxPreviewed/3 || !slices.Contains(sample, last.Number()) {
		t.Errorf("the sample has %d entities, and must have the selected one", n)
	}

	o.turn = 0
	if again := o.shown(); !slices.Equal(again, sample) || len(o.turns) < 300*300/maxChunkRows {
		t.Errorf("%d turns gave %d entities, and one gave %d", len(o.turns), len(again), len(sample))
	}

	o.turn = time.Hour
	o.request.Zoom = 10
	o.look() // finds that there is room
	if n := len(o.shown()); n < 30*30 || n > 33*33 {
		t.Errorf("a hundredth of the crowd has %d entities", n)
	}
}

func TestAPreviewThinsOutDotsOnlyIfTooManyAreInView(t *testing.T) {
	app, _ := newApp()
	dotted(app, 400)
	frame(t, app)
	o := newOnlooker(t, newPreviewer(app))
	for zoom, want := range map[float32]int{1: 400 * 400 / 2, 2: 400 * 400 / 4} {
		o.request.Zoom = zoom
		o.look()
		if n := len(o.pageView.list.Points); n < want || n > want*11/10 {
			t.Errorf("at the zoom %v there are %d dots, want about %d", zoom, n, want)
		}
	}
}

func TestEachPageIsSentTheAtlasOnce(t *testing.T) {
	app, _ := newApp()
	lattice(t, app, 2)
	p := newPreviewer(app)
	pages := []*onlooker{newOnlooker(t, p), newOnlooker(t, p)}
	first := len(pages[0].look())
	if n := len(pages[1].look()); n != first {
		t.Errorf("the second page got %d bytes, and the first %d", n, first)
	}
	for _, page := range pages {
		if n := len(page.look()); n > 1000 {
			t.Errorf("a later picture has %d bytes", n)
		}
	}

	pages[0].request.After -= 100 // as if the page had missed a reply
	if n := len(pages[0].look()); n != first {
		t.Errorf("a page that is out of step got %d bytes, want %d", n, first)
	}
	for range 2 * maxPageViews {
		newOnlooker(t, p).look()
	}
	if len(p.idle) != maxPageViews {
		t.Errorf("%d viewers are kept", len(p.idle))
	}
}

func TestAPreviewLeavesTheGameAlone(t *testing.T) {
	run := func(looks bool) string {
		app, list := newApp()
		crowd(app, 50, 3)
		target := Target{Name: "map", Size: image.Pt(8, 8)}
		app.View().Spawn(Camera{}, target)
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1}, Sprite{Image: target.Image()}, Text{Content: "a"})
		frame(t, app)
		drawnInto := list.Targets[0]
		for range 3 {
			if looks {
				newOnlooker(t, newPreviewer(app)).look()
			}
			frame(t, app)
		}
		list.Finish()
		hash, err := app.Hash()
		return fmt.Sprint(hash, err, drawnInto.Released, list.Words, list.Order)
	}
	if run(true) != run(false) {
		t.Error("the hash, the target or the draw list differs")
	}
}

func TestAPreviewNeedsNoInstalledRenderer(t *testing.T) {
	app := engine.New(engine.Options{})
	e := app.Sim().Spawn(engine.Position{}, Circle(1))
	before, _ := app.Hash()
	shown := newOnlooker(t, newPreviewer(app)).shown()
	if after, _ := app.Hash(); !slices.Equal(shown, []int64{e.Number()}) || after != before {
		t.Errorf("it shows %v, and the hash went from %v to %v", shown, before, after)
	}
}

func TestTheBoxOfASelectedEntityHoldsWhatItDraws(t *testing.T) {
	app, _ := newApp()
	picture := addImages(t, app, 1)[0] // of 8×8
	at := engine.Position{X: 10, Y: 20}
	quarter := engine.Rotation{Angle: math.Pi / 2}
	parent := app.Sim().Spawn(at, quarter, engine.Scale{X: 2, Y: 2})
	corner := engine.Vec2{X: 0.5, Y: 0.5}
	wanted := map[archetype.Entity]orientedBox{
		app.Sim().Spawn(at, Box(4, 2), engine.Scale{X: -2, Y: 1}):                         {X: 10, Y: 20, Width: 8, Height: 2},
		app.Sim().Spawn(at, Sprite{Image: picture, Anchor: corner, FlipX: true}):          {X: 14, Y: 16, Width: 8, Height: 8},
		app.Sim().Spawn(at, Circle(5), Sprite{Image: picture, Anchor: corner}):            {X: 8.5, Y: 18.5, Width: 13, Height: 13},
		app.Sim().Spawn(engine.Position{X: 3}, engine.ChildOf{Parent: parent}, Box(4, 2)): {X: 10, Y: 26, Angle: quarter.Angle, Width: 8, Height: 4},
	}
	nowhere := app.Sim().Spawn(at, Box(float32(math.Inf(1)), 1))

	o := newOnlooker(t, newPreviewer(app))
	o.request.Selected = []int64{parent.Number(), nowhere.Number()}
	for e := range wanted {
		o.request.Selected = append(o.request.Selected, e.Number())
	}
	o.look()
	boxes := o.pageView.owners.boxes(nil)
	if len(boxes) != len(wanted) {
		t.Errorf("the boxes are %v", boxes)
	}
	for e, want := range wanted {
		if got := boxes[e.String()]; fmt.Sprintf("%.3f", got) != fmt.Sprintf("%.3f", want) {
			t.Errorf("the box of %v is %+v, want %+v", e, got, want)
		}
	}
}

func TestAPreviewWarnsThePageAndNotTheLog(t *testing.T) {
	app, _ := newApp()
	asset.Of(app).OnError(func(err error) { t.Errorf("the log has %v", err) })
	app.Sim().Spawn(engine.Position{}, Text{Content: "漢"})
	o := newOnlooker(t, newPreviewer(app))
	for range 2 {
		if !strings.Contains(string(o.look()), "cannot draw U+6F22") {
			t.Error("the page is not warned")
		}
	}
}

func TestAPreviewLeavesOutWhatOnlyAMinimapShows(t *testing.T) {
	app, _ := newApp()
	hero := app.Sim().Spawn(engine.Position{}, Circle(5))
	app.Sim().Spawn(engine.Position{}, Circle(50), Layer(9))
	app.View().Spawn(Camera{Layers: LayersUpTo(8)})
	o := newOnlooker(t, newPreviewer(app))
	frame(t, app)
	if shown := o.shown(); len(shown) != 2 {
		t.Errorf("without a minimap, the picture has %v", shown)
	}
	app.View().Spawn(Camera{Order: 1, Layers: Layers(9, 9), Viewport: RectAt(0, 0, 0.2, 0.2)})
	frame(t, app)
	if shown := o.shown(); !slices.Equal(shown, []int64{hero.Number()}) {
		t.Errorf("with a minimap, the picture has %v", shown)
	}
}

func TestAPreviewFindsAMinimapInATarget(t *testing.T) {
	for name, tc := range map[string]struct {
		screen, target []any
		want           int // of the entities on layers 0, 1 and 2
	}{
		"marks on top":            {[]any{Camera{Layers: LayersUpTo(1)}}, []any{Camera{Zoom: 0.1, Layers: Layers(0, 2)}, LayerGap{1, 1}}, 2},
		"marks in a gap":          {[]any{Camera{}, LayerGap{1, 1}}, []any{Camera{Zoom: 0.1, Layers: Layers(0, 1)}}, 2},
		"the world in the target": {[]any{Camera{Layers: Layers(0, 2)}, LayerGap{1, 1}}, []any{Camera{Zoom: 0.1, Layers: Layers(1, 1)}}, 3},
	} {
		app, _ := newApp()
		for layer := range Layer(3) {
			app.Sim().Spawn(engine.Position{}, Circle(5), layer)
		}
		app.View().Spawn(tc.screen...)
		app.View().Spawn(append(tc.target, Target{Name: "map", Size: image.Pt(50, 50)})...)
		frame(t, app)
		if shown := newOnlooker(t, newPreviewer(app)).shown(); len(shown) != tc.want {
			t.Errorf("%s: the picture has %v, want %d entities", name, shown, tc.want)
		}
	}
}

func TestAPreviewNamesWhatIsWrong(t *testing.T) {
	app, _ := newApp()
	app.Sim().Spawn(engine.Position{}, Circle(1), Blend(9))
	o := newOnlooker(t, newPreviewer(app))
	if picture := o.look(); !strings.Contains(string(picture), "with Blend 9") {
		t.Error("the page is not told of the bad blend mode")
	}
	for message, spoil := range map[string]func(*pictureRequest){
		"above zero":      func(r *pictureRequest) { r.Zoom = 0 },
		"cannot be 0×":    func(r *pictureRequest) { r.Pixels.X = 0 },
		"×5000 pixels":    func(r *pictureRequest) { r.Pixels.Y = 5000 },
		"2048 are needed": func(r *pictureRequest) { r.MaxSide = 1024 },
	} {
		bad := newOnlooker(t, o.previewer)
		spoil(&bad.request)
		if _, err := bad.try(); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

// BenchmarkPreview draws a million things in the inspector's turns of 2 ms, with all in view and with a hundredth. It reports the
// time of a picture's longest turn, as a median over the pictures.
func BenchmarkPreview(b *testing.B) {
	for _, kind := range []string{"sprites", "dots"} {
		app, _ := newApp()
		if kind == "dots" {
			dotted(app, 1000)
			frame(b, app)
		} else {
			lattice(b, app, 1000)
		}
		for _, zoom := range []float32{1, 10} {
			b.Run(fmt.Sprintf("%s/zoom=%v", kind, zoom), func(b *testing.B) {
				o := newOnlooker(b, newPreviewer(app))
				o.request.Zoom = zoom
				o.turn = 2 * time.Millisecond
				size := len(o.look())
				var longest []time.Duration
				for b.Loop() {
					size = len(o.look())
					longest = append(longest, slices.Max(o.turns))
				}
				slices.Sort(longest)
				b.ReportMetric(float64(longest[len(longest)/2].Microseconds()), "µs/longest-turn")
				b.ReportMetric(float64(size)/1000, "kB/picture")
			})
		}
	}
}
