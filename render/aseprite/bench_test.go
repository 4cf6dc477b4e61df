package aseprite

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// BenchmarkPlay compares Animation with render.Animation, which also leaves some of its work to each drawn frame. The
// entities play a random mixture of two tags from each of eight sheets, from random times.
func BenchmarkPlay(b *testing.B) {
	const picture = "art/hero.png"
	for _, n := range []int{100_000, 1_000_000} {
		for _, work := range []string{"tick", "drawn", "snapshot"} {
			for _, kind := range []string{"render", "aseprite"} {
				b.Run(fmt.Sprintf("%d/%s/%s", n, work, kind), func(b *testing.B) {
					g := newGame(b, engine.Options{Workers: 1}, hero)
					render.Animate(g.App)
					if work == "drawn" {
						render.Install(g.App)
						g.must(asset.Of(g.App).AddImage(asset.ImageAt(picture), image.NewNRGBA(image.Rect(0, 0, 96, 8))))
					}
					var paths []string
					for i := range 8 {
						paths = append(paths, fmt.Sprintf("art/enemy%d.json", i))
						g.files[paths[i]] = g.files[heroPath]
					}
					random := rand.New(rand.NewPCG(1, 2))
					for range n {
						var a any = render.Animation{Frames: 3, FPS: 10, Progress: 3 * random.Float64()}
						if kind == "aseprite" {
							a = Animation{Sheet: paths[random.IntN(8)], Name: []string{"run", ""}[random.IntN(2)], elapsed: flicks(random.Int64N(int64(second)))}
						}
						at := engine.Position{X: 200 * random.Float32(), Y: 200 * random.Float32()}
						g.Sim().Spawn(at, render.Sprite{Image: asset.ImageAt(picture), Region: render.Region{W: 8, H: 8}}, a)
					}
					var snapshot engine.Snapshot
					step := func() {
						g.must(g.Frame(g.Period()))
						if work == "snapshot" {
							g.must(snapshot.Take(g.App))
						}
					}
					step()
					for b.Loop() {
						step()
					}
				})
			}
		}
	}
}
