package render

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// addImages makes n blank images of 8×8 texels.
func addImages(tb testing.TB, app *engine.App, n int) (images []asset.Image) {
	tb.Helper()
	for i := range n {
		images = append(images, asset.ImageAt(fmt.Sprint("made/", i)))
		if err := asset.Install(app).AddImage(images[i], image.NewNRGBA(image.Rect(0, 0, 8, 8))); err != nil {
			tb.Fatal(err)
		}
	}
	return images
}

// race times a frame and a copy in turns, and reports their medians for each of n things.
func race(b *testing.B, n int, app *engine.App, list *batch.List, copying func()) {
	b.Helper()
	build := func() {
		frame(b, app)
		list.Finish()
		list.Survey()
	}
	for range 4 { // until every buffer has grown
		build()
		copying()
	}
	times := [2][]time.Duration{make([]time.Duration, 0, 1<<16), make([]time.Duration, 0, 1<<16)}
	b.ReportAllocs()
	for b.Loop() {
		for i, side := range [...]func(){build, copying} {
			side() // so that neither side starts with the other's data in the cache
			start := time.Now()
			side()
			times[i] = append(times[i], time.Since(start))
		}
	}
	var each [2]float64
	for i := range times {
		slices.Sort(times[i])
		each[i] = float64(times[i][len(times[i])/2]) / float64(n)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(each[0], "ns/each")
	b.ReportMetric(each[1], "ns/copy")
	b.ReportMetric(each[0]/each[1], "×copy")
}

// benchScene is a kind of world for BenchmarkBatch.
type benchScene struct {
	name             string
	shapes, shuffled bool
	spread           float32 // how many screens wide and high
	extra            func(*rand.Rand) []any
	sorted           bool // the latest tick has put the rows in the order of a grid's cells
	dressEvery       int  // one entity in so many has a look
}

func onEightLayers(r *rand.Rand) []any { return []any{Layer(r.IntN(8))} }

var benchScenes = []benchScene{
	{name: "sprites"},
	{name: "shuffled", shuffled: true},
	{name: "just-sorted", sorted: true},
	{name: "quarter-visible", spread: 2},
	{name: "8-layers", extra: onEightLayers},
	{name: "by-y", extra: func(*rand.Rand) []any { return []any{ByY{}} }},
	{name: "shuffled-8-layers-by-y", shuffled: true, extra: func(r *rand.Rand) []any { return append(onEightLayers(r), ByY{}) }},
	{name: "turned-scaled-animated", extra: func(*rand.Rand) []any {
		return []any{engine.Rotation{}, engine.Spin{Rate: 1}, engine.Scale{X: 2, Y: 2}, Animation{Frames: 4, FPS: 8}}
	}},
	{name: "shapes", shapes: true},
	{name: "additive", extra: func(*rand.Rand) []any { return []any{BlendAdd} }},
	{name: "flashing", extra: func(r *rand.Rand) []any { return []any{Flash{Amount: r.Float32()}} }},
	{name: "few-dressed", dressEvery: 997},
	{name: "all-dressed", dressEvery: 1},
}

// BenchmarkBatch times all that a frame of moving entities costs before GL: the Draw phase, with its interpolating and
// culling, the sorting, and the choice of shaders. The copy is of as many plain records, on one goroutine.
func BenchmarkBatch(b *testing.B) {
	for _, n := range []int{100, 1000, 100_000, 1_000_000} {
		for _, scene := range benchScenes {
			for _, workers := range []int{1, 2} {
				b.Run(fmt.Sprintf("n=%d/%s/workers=%d", n, scene.name, workers), func(b *testing.B) { scene.run(b, n, workers) })
			}
		}
	}
}

func (scene benchScene) run(b *testing.B, n, workers int) {
	b.Helper()
	app, list := newAppOn(workers)
	Animate(app)
	entities := scene.spawn(b, app, n)
	if scene.sorted {
		app.Add(engine.PostUpdate, sortByCell)
	}
	if scene.dressEvery > 0 {
		dressOnce(app, entities, scene.dressEvery)
	}
	if err := app.Frame(app.Period() * 5 / 2); err != nil {
		b.Fatal(err)
	}

	words := batch.SpriteWords
	if scene.shapes {
		words = batch.ShapeWords
	}
	from := slices.Repeat([]batch.Word{{1}}, n*words)
	to := make([]batch.Word, n*words)
	race(b, n, app, list, func() { copy(to, from) })
	spread := float64(max(scene.spread, 1))
	if want := float64(n) / (spread * spread); math.Abs(float64(len(list.Order))-want) > want*0.07+10 || len(list.Runs) != 1 {
		b.Errorf("%d quads in %d runs, want about %v in one", len(list.Order), len(list.Runs), want)
	}
}

func (scene benchScene) spawn(tb testing.TB, app *engine.App, n int) []archetype.Entity {
	tb.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	images := addImages(tb, app, 16)
	entities := make([]archetype.Entity, n)
	if scene.shuffled { // as after a long game, or a SortBy: rows are in no order of index
		for i := range entities {
			entities[i] = app.Sim().Spawn(engine.Position{})
		}
		for _, i := range random.Perm(n) {
			app.Sim().Despawn(entities[i])
		}
	}
	spread := max(scene.spread, 1)
	for i := range entities {
		at := engine.Position{X: (random.Float32() - 0.5) * 1270 * spread, Y: (random.Float32() - 0.5) * 710 * spread}
		parts := []any{at, engine.Velocity{X: 1}, Sprite{Image: images[random.IntN(len(images))]}}
		if scene.shapes {
			parts = append(parts[:2], Circle(2), Material{Fill: Hex(random.Uint32())})
		}
		if scene.extra != nil {
			parts = append(parts, scene.extra(random)...)
		}
		entities[i] = app.Sim().Spawn(parts...)
	}
	return entities
}

// sortByCell is the system that jostles entities and sorts their rows, as a crowd game does every few ticks.
func sortByCell(s *engine.System) func() {
	const cell = 4
	all := archetype.NewQuery1[engine.Position](s)
	random := s.Rand()
	key := func(p *engine.Position) float64 {
		return math.Floor(float64(p.Y/cell))*1024 + math.Floor(float64(p.X/cell))
	}
	return func() {
		for p := range all.All() {
			p.X += (random.Float32() - 0.5) * cell / 2
			p.Y += (random.Float32() - 0.5) * cell / 2
		}
		all.SortBy(key)
	}
}

// dressOnce gives one entity in every few a tint, an offset, a scale and a fading flash, in the first frame.
func dressOnce(app *engine.App, entities []archetype.Entity, every int) {
	app.Add(engine.Draw, func(s *engine.System) func() {
		looks := LooksOf(s)
		return func() {
			for i := 0; i < len(entities); i += every {
				*looks.Get(entities[i]) = Look{Tint: Hex(0xff8080), Offset: engine.Vec2{Y: 1}, Scale: engine.Vec2{X: 1.5, Y: 0.5}}
				looks.Flash(entities[i], Hex(0xffffff), 1)
			}
			entities = nil
		}
	})
}

// newAppOn is newApp with a number of workers.
func newAppOn(workers int) (*engine.App, *batch.List) {
	app := engine.New(engine.Options{Workers: workers})
	Install(app)
	return app, engine.Resource[batch.List](app.View())
}

// BenchmarkDots draws a million positions straight from their chunks.
func BenchmarkDots(b *testing.B) {
	const n = 1_000_000
	app, list := newApp()
	spawner := archetype.NewSpawner1[engine.Position](app.Sim())
	for i := range n {
		spawner.Spawn(engine.Position{X: float32(i)})
	}
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		all := archetype.NewQuery1[engine.Position](s.Sim())
		return func() {
			for chunk := range all.Chunks() {
				Dots(canvas.World(0), chunk.Columns(), 0, Hex(0xffffff))
			}
		}
	})
	from := slices.Repeat([]engine.Vec2{{X: 1}}, n)
	to := make([]engine.Vec2, n)
	race(b, n, app, list, func() { copy(to, from) })
	if len(list.Points) != n || len(list.Runs) != 1 {
		b.Errorf("%d points in %d runs", len(list.Points), len(list.Runs))
	}
}
