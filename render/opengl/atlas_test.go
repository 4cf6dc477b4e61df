//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

func TestTilesHaveNoSeamsAndNoBleed(t *testing.T) {
	st := offscreen(t)
	st.solid(red, 64, 64) // neighbours in the atlas
	alone := render.Sprite{Image: st.solid(green, 16, 16)}
	framed := render.Sprite{Region: render.Region{W: 16, H: 16}, Frame: 4}
	framed.Image = st.paint("tiles", 48, 48, func(x, y int) render.Color {
		if x/16 == 1 && y/16 == 1 {
			return green
		}
		return red
	})
	st.draw = func(c *render.Canvas) {
		for _, image := range []asset.Image{st.solid(red, 64, 64), alone.Image, st.solid(red, 16, 16), st.solid(red, 16, 48)} {
			c.World(-1).Sprite(render.Sprite{Image: image}, vec(0, 0), 0)
		}
	}
	st.shoot(0)
	cameras := archetype.Of[render.Camera](st.View())
	camera := st.View().Spawn(render.Camera{})
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 120 {
		side := [...]float32{16, 0.1, 1, 7.3}[i%4]
		view := render.Camera{Center: vec(random.Float32(), random.Float32()).Mul(side), Zoom: (12 + 20*random.Float32()) / side, Background: magenta}
		var turn float32 // of each tile, as when their parent turns
		switch i / 4 % 5 {
		case 0:
			view.Center, view.Zoom = vec(side/32, side/32), 16/side // edges through pixels' centres
		case 1:
			view.Angle = 7 * random.Float32()
		case 2:
			turn = 7 * random.Float32()
		}
		far := vec(20, -13).Mul([...]float32{0, 10, 1000}[i%3]) // in tiles; coordinates round more coarsely there
		view.Center = view.Center.Add(far.Mul(side).Rotated(turn))
		cameras.Set(camera, view)
		tile := [...]render.Sprite{alone, framed}[i/20%2]
		want := green
		tile.Size = vec(side, side)
		tile.Smooth = i/40 == 1
		if i/40 == 2 && turn == 0 && (side == 16 || side == 1) { // where tiles do not overlap either
			tile.Tint, want = white.Alpha(0.4), render.Hex(0x996699)
		}
		st.sketch(func(c *render.Canvas) {
			for n := range 30 * 30 {
				tile.FlipX = n%3 == 0
				c.World(0).Sprite(tile, vec(float32(n%30-15), float32(n/30-15)).Add(far).Mul(side).Rotated(turn), turn)
			}
		}).fills(fmt.Sprintf("tiles of %v, turned by %v, through %+v", side, turn, view), want, image.Rect(0, 0, 200, 200))
	}
}

// limitTextures gives the stage a new painter, on a device that refuses textures of more than side texels.
func (st *stage) limitTextures(side int) {
	st.t.Helper()
	st.device = watchDevice(st.t, st.window)
	st.device.maxSide = int32(side)
	painter, err := gpu.NewPainter(st.device)
	st.must(err)
	st.window.painter = painter
}

func TestAnImageLargerThanAPageIsWhole(t *testing.T) {
	st := offscreen(t)
	texel := func(x, y int) render.Color {
		return render.Color{R: uint8(x * 4), G: uint8(y * 4), B: uint8(x>>6 + y>>6<<4), A: 255}
	}
	small := render.Sprite{Image: st.quarters()}
	st.sketch(func(c *render.Canvas) { c.Screen(0).Sprite(small, vec(10, 5), 0) })
	const width, height = 2*atlas.Side + 30, atlas.Side + 40
	big := render.Sprite{Image: st.paint("big", width, height, texel), Anchor: vec(-0.5, 0.5)}
	for _, corner := range []image.Point{{}, {X: 1950, Y: 1880}, {X: width - 200, Y: height - 200}} {
		for _, big.Smooth = range []bool{false, true} {
			p := st.sketch(func(c *render.Canvas) {
				c.Screen(0).Sprite(big, vec(float32(-corner.X), float32(-corner.Y)), 0)
				c.Screen(0).Sprite(small, vec(10, 5), 0)
			})
			p.fills("an image from before the texture grew", red, image.Rect(0, 0, 10, 5))
			for i := 200 * 10; i < 200*200 && !t.Failed(); i++ {
				p.want(fmt.Sprint("from ", corner), texel(corner.X+i%200, corner.Y+i/200), i%200, i/200)
			}
		}
	}
	// Half a texel along, every pixel near a cut is the mean of two.
	p := st.sketch(func(c *render.Canvas) { c.Screen(0).Sprite(big, vec(-2040.5, 0), 0) })
	for x := 5; x < 10; x++ {
		p.want("across a cut", texel(2040+x, 0).Lerp(texel(2041+x, 0), 0.5), x, 0)
	}
}

func TestTexturesOf2048AreEnoughToFilterAcrossCuts(t *testing.T) {
	st := offscreen(t)
	st.limitTextures(2048)
	texel := func(along int) render.Color { return render.Color{R: uint8(along * 16), G: uint8(along >> 5), A: 255} }
	wide := render.Sprite{Image: st.paint("wide", 4200, 1, func(x, _ int) render.Color { return texel(x) }), Anchor: vec(-0.5, 0.5)}
	tall := render.Sprite{Image: st.paint("tall", 1, 4200, func(_, y int) render.Color { return texel(y) }), Anchor: vec(-0.5, 0.5)}
	for _, start := range []int{2000, 4000} { // the cuts are at 2,047 and 4,094
		for _, shift := range []float32{0, 0.5} {
			wide.Smooth = shift != 0
			tall.Smooth = shift != 0
			p := st.sketch(func(c *render.Canvas) {
				c.Screen(0).Sprite(wide, vec(-float32(start)-shift, 0), 0)
				c.Screen(0).Sprite(tall, vec(0, -float32(start)-shift), 0)
			})
			for i := 1; i < 199; i++ {
				p.want(fmt.Sprint("from ", start, " and ", shift), texel(start+i).Lerp(texel(start+i+1), shift), i, 0, 0, i)
			}
		}
	}
}

func TestTexturesOf2048AreEnoughForATargetAsWide(t *testing.T) {
	st := offscreen(t)
	st.limitTextures(2048)
	target := render.Target{Name: "wide", Size: image.Pt(2048, 8)}
	st.View().Spawn(render.Camera{Background: blue}, target)
	p := st.sketch(func(c *render.Canvas) {
		c.Screen(0).Sprite(render.Sprite{Image: target.Image(), Anchor: vec(0.5, 0.5), Smooth: true}, vec(100, 0), 0)
	})
	p.fills("its far end", blue, image.Rect(0, 0, 100, 8))
}

func TestADeviceWithSmallerTexturesIsRefused(t *testing.T) {
	st := offscreen(t)
	st.device.maxSide = 1024
	_, err := gpu.NewPainter(st.device)
	wantError(t, err, "allows textures of 1024 texels a side, and 2048 are needed")
}

func TestImagesSurviveRepackingAndReleasedRoomIsReused(t *testing.T) {
	st := offscreen(t)
	kept := render.Sprite{Image: st.quarters()}
	for i := range 12 {
		color := render.Color{R: uint8(20 * i), G: 99, A: 255}
		passing := render.Sprite{Image: st.solid(color, 1100, 700+i)}
		p := st.sketch(func(c *render.Canvas) {
			c.Screen(0).Sprite(passing, vec(100, 100), 0)
			c.Screen(0).Sprite(kept, vec(10, 5), 0)
		})
		p.fills("the passing image", color, image.Rect(20, 10, 200, 200))
		p.fills("the kept one", white, image.Rect(10, 5, 20, 10))
		st.assets.Release(passing.Image)
	}
	if pages := st.window.list.Images.Pages(); pages != 1 {
		t.Errorf("%d pages", pages)
	}
}

func TestReleasingALargeImageGivesItsPagesBack(t *testing.T) {
	st := offscreen(t)
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.quarters()})
	level := st.solid(blue, 4096, 2048)
	st.sketch(func(c *render.Canvas) { c.Screen(0).Sprite(render.Sprite{Image: level}, vec(0, 0), 0) })
	st.assets.Release(level)
	st.sketch(nil).fills("the image that stays", white, image.Rect(100, 100, 110, 105))
	if pages := st.window.painter.AtlasPages(); pages != 1 {
		t.Errorf("the texture has %d pages", pages)
	}
}

func TestOneDrawCallServesEveryImageAndLayer(t *testing.T) {
	st := offscreen(t)
	var images []asset.Image
	for i := range 40 {
		images = append(images, st.solid(red, 1+i, 3))
	}
	images = append(images, st.solid(blue, atlas.Side+1, 1))
	for i := range 3000 {
		w := [...]*engine.World{st.Sim(), st.View()}[i%2]
		w.Spawn(engine.Position{X: float32(i%200 - 100)}, render.Sprite{Image: images[i%len(images)]}, render.Layer(i%5))
	}
	if n := st.drawCalls(); n != 1 || st.window.list.Images.Pages() < 2 {
		t.Errorf("%d draw calls for %d pages", n, st.window.list.Images.Pages())
	}
	st.draw = func(c *render.Canvas) {
		for layer := range render.Layer(5) {
			for _, pen := range []render.Pen{c.World(layer), c.Screen(10 + layer)} {
				pen.Rect(render.RectAt(0, 0, 30, 9), 2, render.Material{})
				pen.Sprite(render.Sprite{Image: images[layer]}, vec(0, 0), 0)
				pen.Text("label", vec(0, 0), render.TextStyle{})
			}
		}
	}
	if n := st.drawCalls(); n != 2 {
		t.Errorf("%d draw calls with shapes and text, want one for the world and one for the screen", n)
	}
}
