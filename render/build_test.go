package render

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// quad is what the draw list says about one thing. It has either a sprite or a shape.
type quad struct {
	sprite *batch.Sprite
	shape  *batch.Shape
	style  batch.Style
}

// quadsOf finishes a list, and returns its quads in drawing order.
func quadsOf(list *batch.List) (quads []quad) {
	list.Finish()
	for _, run := range list.Runs {
		for _, ref := range list.Order[run.First:][:run.Count] {
			var q quad
			if ref&batch.IsSprite != 0 {
				q.sprite = batch.RecordsAt[batch.Sprite](list, ref, 1, 0).At(0)
			} else {
				q.shape = batch.RecordsAt[batch.Shape](list, ref, 1, 0).At(0)
			}
			if ref&batch.IsStyled != 0 {
				q.style = *batch.RecordsAt[batch.Style](list, ref-1, 1, 0).At(0)
			}
			if run.Blend != batch.Alpha {
				q.style.Blend = run.Blend
			}
			quads = append(quads, q)
		}
	}
	return quads
}

// drawing is one quad of a model scene. Its colour tells it from all others.
type drawing struct {
	color  Color
	style  batch.Style
	at     engine.Position
	layer  Layer
	band   batch.Band
	height float32
	source int // the simulation, the presentation or a pen
	index  uint32
}

// compareDrawings is the order that the manual gives, but for its last rule, which a stable sort keeps.
func compareDrawings(a, b drawing) int {
	return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.band, b.band), cmp.Compare(b.height, a.height),
		cmp.Compare(a.source, b.source), cmp.Compare(a.index, b.index))
}

// modelScene fills an app with random things, and lists what should be drawn.
type modelScene struct {
	random   *rand.Rand
	images   []asset.Image
	odds     [6]float32 // of a Layer, ByY, a shape, overlays, a style, and something disabled
	drawings []drawing
	colors   uint32
}

func (m *modelScene) has(feature int) bool { return m.random.Float32() < m.odds[feature] }

// start returns a drawing that is either well inside the default view or well outside it.
func (m *modelScene) start(source int) drawing {
	d := drawing{source: source, at: engine.Position{X: float32(m.random.IntN(4)/3) * 5000, Y: float32(m.random.IntN(2400))/4 - 300}}
	if m.has(0) {
		d.layer = [...]Layer{-32768, -1, 0, 0, 1, 2, 32767}[m.random.IntN(7)]
	}
	if m.has(1) {
		d.band = batch.ByY
		d.height = d.at.Y + float32(m.random.IntN(3))
	}
	return d
}

func (m *modelScene) add(d drawing) Color {
	m.colors++
	d.color = Hex(m.colors)
	m.drawings = append(m.drawings, d)
	return d.color
}

func (m *modelScene) spawn(w *engine.World, source int) {
	d := m.start(source)
	parts := []any{d.at}
	if d.layer != 0 {
		parts = append(parts, d.layer)
	}
	if d.band == batch.ByY {
		parts = append(parts, ByY{Offset: d.height - d.at.Y})
	}
	if m.has(4) {
		flash := Flash{Color: Hex(m.random.Uint32()), Amount: 1}
		d.style = batch.Style{Blend: batch.Blend(m.random.IntN(4)), Flash: batch.RGBA(flash.Color)}
		parts = append(parts, Blend(d.style.Blend), flash)
	}

	first := len(m.drawings)
	sprite := func() Sprite { return Sprite{Image: m.images[m.random.IntN(len(m.images))], Tint: m.add(d)} }
	if m.has(2) {
		parts = append(parts, Circle(1), Material{Fill: m.add(d)})
	}
	parts = append(parts, sprite())
	if m.has(3) {
		parts = append(parts, Overlays{1: {Sprite: sprite()}, 3: {Sprite: sprite()}})
	}
	e := w.Spawn(parts...)

	noFlash := m.has(5) && archetype.Of[Flash](w).Disable(e)
	noBlend := m.has(5) && archetype.Of[Blend](w).Disable(e)
	noLayer := m.has(5) && archetype.Of[Layer](w).Disable(e)
	for i := first; i < len(m.drawings); i++ {
		d := &m.drawings[i]
		d.index = e.Index()
		if noFlash {
			d.style.Flash = batch.RGBA{}
		}
		if noBlend {
			d.style.Blend = batch.Alpha
		}
		if noLayer {
			d.layer = 0
		}
	}
	if m.has(5) && w.Disable(e) {
		m.drawings = m.drawings[:first]
	}
}

// addCalls has a pen draw some shapes in every frame.
func (m *modelScene) addCalls(app *engine.App, n int) {
	first := len(m.drawings)
	for range n {
		d := m.start(2)
		d.at.X = 0 // a pen does not cull
		if d.band != batch.ByY {
			d.band = batch.WorldCalls
		}
		m.add(d)
	}
	calls := slices.Clone(m.drawings[first:])
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			for _, d := range calls {
				pen := canvas.World(d.layer)
				if d.band == batch.ByY {
					pen = pen.ByY(d.height)
				}
				pen.Shape(Circle(1), d.at.Vec(), 0, Material{Fill: d.color})
			}
		}
	})
}

// seen returns the drawings that a camera sees, in order.
func (m *modelScene) seen(from, to Layer) []drawing {
	seen := slices.DeleteFunc(slices.Clone(m.drawings), func(d drawing) bool { return d.at.X != 0 || d.layer < from || d.layer > to })
	slices.SortStableFunc(seen, compareDrawings)
	return seen
}

func TestAnyNumberOfWorkersDrawsInTheOrderOfTheManual(t *testing.T) {
	for round, odds := range [][6]float32{
		{}, {1}, {0, 1}, {0, 0, 0, 0, 1, 0.2}, {0.5, 0.5, 0.3, 0.3}, {0.001, 0.999, 0.1, 0.1, 0.5, 0.01}, {0.5, 0.5, 0.5, 0.5, 0.5, 0.1},
	} {
		for _, workers := range []int{1, 2 + round%3} {
			app, list := newAppOn(workers)
			m := modelScene{random: rand.New(rand.NewPCG(5, uint64(round))), images: addImages(t, app, 200), odds: odds}
			for range 12_000 {
				m.spawn(app.Sim(), 0)
			}
			for range 300 {
				m.spawn(app.View(), 1)
			}
			m.addCalls(app, 100)
			app.View().Spawn(Camera{})
			app.View().Spawn(Camera{Order: 1, Layers: Layers(1, 2)})
			want := append(m.seen(-32768, 32767), m.seen(1, 2)...)

			for range 2 { // first with new images, and then with known ones and the rows in another order
				frame(t, app)
				checkQuads(t, fmt.Sprintf("round %d on %d workers", round, workers), quadsOf(list), want)
				archetype.NewQuery1[engine.Position](app.Sim()).SortBy(func(p *engine.Position) float64 { return float64(int(p.Y*4) % 97) })
			}
		}
	}
}

func checkQuads(t *testing.T, what string, got []quad, want []drawing) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d quads, want %d", what, len(got), len(want))
	}
	for i, q := range got {
		var color batch.RGBA
		var y float32
		if q.sprite != nil {
			color, y = q.sprite.Tint, q.sprite.Y
		} else {
			color, y = q.shape.Fill, q.shape.Y
		}
		if Color(color) != want[i].color || y != want[i].at.Y || q.style != want[i].style {
			t.Fatalf("%s: quad %d is %v at %v in %v, want %+v", what, i, color, y, q.style, want[i])
		}
	}
}

func TestWorkersFollowImagesThatAreLoadedAndReleased(t *testing.T) {
	app, list := newAppOn(3)
	library := asset.Install(app)
	sprites := archetype.NewQuery1[Sprite](app.Sim())
	for i := range 20_000 {
		app.Sim().Spawn(engine.Position{X: float32(i%2) * 5000}, Sprite{})
	}
	handles := []asset.Image{asset.ImageAt("a"), asset.ImageAt("b")}
	for width := 1; width < 8; width++ {
		for _, handle := range handles {
			library.Release(handle)
		}
		archetype.Of[Sprite](app.Sim()).SetAll(sprites, Sprite{})
		frame(t, app)

		slices.Reverse(handles) // so that each gets the slot that the other had
		for i, handle := range handles {
			must(t, library.AddImage(handle, image.NewNRGBA(image.Rect(0, 0, width, 1+i))))
		}
		i := 0
		for sprite := range sprites.All() {
			sprite.Image = handles[i/10_000]
			i++
		}
		for range 2 {
			frame(t, app)
			for i, q := range quadsOf(list) {
				if got := list.Images.Table[q.sprite.Image]; int(got.Width) != width || int(got.Height) != 1+i/5000 {
					t.Fatalf("width %d: sprite %d shows %+v", width, i, got)
				}
			}
		}
	}
}

func TestALongRunHasTheFeaturesOfItsOddOneOut(t *testing.T) {
	const sprites, tinted = batch.HasSprites, batch.HasSprites | batch.HasTints
	for name, c := range map[string]struct {
		part any       // an entity's
		look Look      // or that of one of the plain sprites
		pen  func(Pen) // or a call
		want batch.Features
	}{
		"none":     {part: Sprite{FlipX: true, FlipY: true, Gap: 255}, want: sprites},
		"tint":     {part: Sprite{Tint: Hex(1)}, want: tinted},
		"smooth":   {part: Sprite{Smooth: true}, want: tinted | batch.HasSmooth},
		"box":      {part: Box(1, 1), want: tinted | batch.HasBoxes},
		"look":     {look: Look{Tint: Hex(1)}, want: tinted},
		"pen tint": {pen: func(p Pen) { p.Sprite(Sprite{Tint: Hex(1)}, vec(0, 0), 0) }, want: tinted},
		"pen text": {pen: func(p Pen) { p.Text("a", vec(0, 0), TextStyle{}) }, want: tinted | batch.HasGlyphs},
	} {
		app, list := newApp()
		var e archetype.Entity
		for i := range 3000 {
			e = app.Sim().Spawn(engine.Position{}, Sprite{}, Layer(i%3))
		}
		if c.part != nil {
			app.View().Spawn(engine.Position{}, c.part)
		}
		app.Add(engine.Draw, func(s *engine.System) func() {
			looks := LooksOf(s)
			canvas := NewCanvas(s)
			return func() {
				*looks.Get(e) = c.look
				if c.pen != nil {
					c.pen(canvas.World(1))
				}
			}
		})
		frame(t, app)
		list.Finish()
		if got := list.Survey(); got != c.want || len(list.Runs) != 1 {
			t.Errorf("%s: %d runs have the features %b, want one with %b", name, len(list.Runs), got, c.want)
		}
	}
}

func TestAFrameOnWorkersAllocatesNothing(t *testing.T) {
	app, list := newAppOn(2)
	scene := benchScene{shuffled: true, spread: 1.2, extra: func(r *rand.Rand) []any {
		return []any{Layer(r.IntN(3)), ByY{}, Flash{Amount: 1}, engine.Rotation{}}
	}}
	entities := scene.spawn(t, app, 15_000)
	app.Add(engine.Draw, func(s *engine.System) func() {
		looks := LooksOf(s)
		return func() {
			for i := range 20 {
				looks.Flash(entities[(int(s.Ticks())*20+i)*31%len(entities)], Color{}, 0.04)
			}
		}
	})
	step := func() {
		must(t, app.Frame(app.Period()))
		list.Finish()
		list.Survey()
	}
	for range 30 {
		step()
	}
	if n := allocs.PerRun(10, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
