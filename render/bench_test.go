package render

import (
	"fmt"
	"image"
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

// BenchmarkBatch times all that a frame of 100,000 moving entities costs before GL: the Draw
// phase, with its interpolating and culling, and the sorting. The copy is of as many records.
func BenchmarkBatch(b *testing.B) {
	const n = 100_000
	for _, scene := range []struct {
		name             string
		shapes, shuffled bool
		spread           float32 // how many screens wide and high
		extra            func(*rand.Rand) []any
	}{
		{name: "sprites"},
		{name: "shuffled", shuffled: true},
		{name: "quarter-visible", spread: 2},
		{name: "8-layers", extra: func(r *rand.Rand) []any { return []any{Layer(r.IntN(8))} }},
		{name: "by-y", extra: func(*rand.Rand) []any { return []any{ByY{}} }},
		{name: "turned-scaled-animated", extra: func(*rand.Rand) []any {
			return []any{engine.Rotation{}, engine.Spin{Rate: 1}, engine.Scale{X: 2, Y: 2}, Animation{Frames: 4, FPS: 8}}
		}},
		{name: "shapes", shapes: true},
	} {
		b.Run(scene.name, func(b *testing.B) {
			app, list := newApp()
			Animate(app)
			random := rand.New(rand.NewPCG(1, 2))
			images := addImages(b, app, 16)
			if scene.shuffled { // as after a long game: rows are in no order of index
				gone := make([]archetype.Entity, n)
				for i := range gone {
					gone[i] = app.Sim().Spawn(engine.Position{})
				}
				for _, i := range random.Perm(n) {
					app.Sim().Despawn(gone[i])
				}
			}
			spread := max(scene.spread, 1)
			words := batch.SpriteWords
			for range n {
				at := engine.Position{X: (random.Float32() - 0.5) * 1270 * spread, Y: (random.Float32() - 0.5) * 710 * spread}
				parts := []any{at, engine.Velocity{X: 1}, Sprite{Image: images[random.IntN(len(images))]}}
				if scene.shapes {
					parts = append(parts[:2], Circle(2), Material{Fill: Hex(random.Uint32())})
					words = batch.ShapeWords
				}
				if scene.extra != nil {
					parts = append(parts, scene.extra(random)...)
				}
				app.Sim().Spawn(parts...)
			}
			if err := app.Frame(app.Period() * 5 / 2); err != nil {
				b.Fatal(err)
			}
			from := slices.Repeat([]batch.Word{{1}}, n*words)
			to := make([]batch.Word, n*words)
			race(b, n, app, list, func() { copy(to, from) })
			if want := n / float64(spread*spread); float64(len(list.Order)) < want*0.95 || float64(len(list.Order)) > want*1.1 {
				b.Errorf("%d quads, want about %v", len(list.Order), want)
			}
		})
	}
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
