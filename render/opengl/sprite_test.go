//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

func TestASpriteIsPlacedFlippedAndTinted(t *testing.T) {
	st := offscreen(t)
	sprites := archetype.Of[render.Sprite](st.Sim())
	whole := st.quarters()
	e := st.Sim().Spawn(engine.Position{})
	for _, tc := range []struct {
		sprite  render.Sprite
		bounds  image.Rectangle
		corners [4]render.Color // in reading order
	}{
		{render.Sprite{}, image.Rect(90, 95, 110, 105), [...]render.Color{red, green, blue, white}},
		{render.Sprite{FlipX: true}, image.Rect(90, 95, 110, 105), [...]render.Color{green, red, white, blue}},
		{render.Sprite{FlipY: true, Smooth: true}, image.Rect(90, 95, 110, 105), [...]render.Color{blue, white, red, green}},
		{render.Sprite{Size: vec(60, 0)}, image.Rect(70, 85, 130, 115), [...]render.Color{red, green, blue, white}},
		{render.Sprite{Size: vec(0, 20)}, image.Rect(80, 90, 120, 110), [...]render.Color{red, green, blue, white}},
		{render.Sprite{Size: vec(8, 40)}, image.Rect(96, 80, 104, 120), [...]render.Color{red, green, blue, white}},
		{render.Sprite{Anchor: vec(-0.5, -0.5)}, image.Rect(100, 90, 120, 100), [...]render.Color{red, green, blue, white}},
		{render.Sprite{Anchor: vec(-0.5, -0.5), FlipX: true}, image.Rect(80, 90, 100, 100), [...]render.Color{green, red, white, blue}},
		{render.Sprite{Region: render.Region{X: 10}}, image.Rect(95, 95, 105, 105), [...]render.Color{green, green, white, white}},
		{
			render.Sprite{Tint: render.Hex(0xff8080).Alpha(0.5)}, image.Rect(90, 95, 110, 105),
			[...]render.Color{render.Hex(0x800000), render.Hex(0x004000), render.Hex(0x000040), render.Hex(0x804040)},
		},
	} {
		what := fmt.Sprintf("%+v", tc.sprite)
		tc.sprite.Image = whole
		sprites.Set(e, tc.sprite)
		p := st.sketch(nil)
		b := tc.bounds
		p.covers(what, black, b)
		for i, want := range tc.corners {
			p.want(what, want, b.Min.X+i%2*(b.Dx()-1), b.Min.Y+i/2*(b.Dy()-1))
		}
		sprites.Set(e, render.Sprite{})
		for name, draw := range map[string]func(*render.Canvas){
			"in the world":  func(c *render.Canvas) { c.World(0).Sprite(tc.sprite, vec(0, 0), 0) },
			"on the screen": func(c *render.Canvas) { c.Screen(0).Sprite(tc.sprite, vec(100, 100), 0) },
			"in bulk":       func(c *render.Canvas) { render.Sprites(c.World(0), []engine.Position{{}}, tc.sprite) },
		} {
			if !bytes.Equal(st.sketch(draw).Pix, p.Pix) {
				t.Errorf("%s: a call %s differs from the entity", what, name)
			}
		}
	}
}

func TestASpriteFollowsItsTransform(t *testing.T) {
	st := offscreen(t)
	e := st.Sim().Spawn(engine.Position{X: -60}, engine.Velocity{X: 1200}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: 2, Y: -1},
		render.Sprite{Image: st.quarters()})
	p := st.shoot(st.Period() * 3 / 2)
	p.covers("turned, scaled and halfway through a tick", black, image.Rect(45, 80, 55, 120))
	p.want("its top left corner", red, 54, 119)
	*archetype.Of[engine.Scale](st.Sim()).Get(e) = engine.Scale{Y: 1}
	st.shoot(0).covers("a scale of zero", black, image.Rectangle{})
}

func TestEveryTexelKeepsItsSizeAtHalfPixels(t *testing.T) {
	st := offscreen(t)
	checks := st.paint("checks", 15, 7, func(x, y int) render.Color { return [...]render.Color{red, blue}[(x+y)%2] })
	for i := range 64 {
		zoom := 1 + i%2*2
		offset := vec(float32(i/2%4)/4, float32(i/8%4)/4)
		sprite := render.Sprite{Image: checks, Size: vec(float32(15*zoom), 0), FlipX: i >= 32, FlipY: i >= 32}
		p := st.sketch(func(c *render.Canvas) { c.World(0).Sprite(sprite, offset, 0) })
		b := p.ink().bounds
		if b.Size() != image.Pt(15, 7).Mul(zoom) {
			t.Fatalf("%d times at %v covers %v", zoom, offset, b)
		}
		for texel := range 15 * 7 {
			corner := b.Min.Add(image.Pt(texel%15, texel/15).Mul(zoom))
			p.fills(fmt.Sprint(zoom, " times at ", offset), [...]render.Color{red, blue}[texel%2], image.Rectangle{corner, corner.Add(image.Pt(zoom, zoom))})
		}
	}
}

func TestSmoothSpritesBlendWithoutDarkFringes(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: white})
	edge := st.paint("edge", 2, 1, func(x, _ int) render.Color { return [...]render.Color{red, {G: 255}}[x] })
	p := st.sketch(func(c *render.Canvas) {
		c.World(0).Sprite(render.Sprite{Image: edge, Size: vec(200, 0), Smooth: true}, vec(0, 0), 0)
	})
	p.want("halfway to a clear texel", render.Hex(0xff8080), 100, 100)

	sharp := render.Sprite{Image: st.quarters()}
	want := st.sketch(func(c *render.Canvas) { c.World(0).Sprite(sharp, vec(0, 0), 0) })
	sharp.Smooth = true
	if !bytes.Equal(st.shoot(0).Pix, want.Pix) {
		t.Error("a smooth sprite is blurred at its own size")
	}
}

func TestSheetsAndSeveralAnimationsAtOnce(t *testing.T) {
	st := offscreen(t)
	render.Animate(st.App)
	shade := func(frame int) render.Color { return render.Color{R: uint8(40 * (frame + 1)), A: 255} }
	// Three columns and two rows of 8×8, one texel apart, after a margin of two.
	sheet := render.Sprite{Region: render.Region{X: 2, Y: 2, W: 8, H: 8}, Gap: 1}
	sheet.Image = st.paint("sheet", 28, 19, func(x, y int) render.Color {
		x, y = x-2, y-2
		if min(x, y) < 0 || x%9 == 8 || y%9 == 8 {
			return green
		}
		return shade(x/9 + y/9*3)
	})
	half := sheet
	quarter := sheet
	half.Size, quarter.Size, quarter.Frame = vec(4, 4), vec(2, 2), 4
	st.Sim().Spawn(engine.Position{}, sheet, render.Animation{Frames: 6, FPS: 60}, render.Overlays{
		{Sprite: half, Animation: render.Animation{First: 3, Frames: 3, FPS: 30, Mode: render.Once}}, {}, {Sprite: quarter},
	})
	for tick := 1; tick <= 8; tick++ {
		p := st.shoot(st.Period())
		p.fills("the sprite", shade(tick%6), image.Rect(96, 96, 104, 98))
		p.want("the first overlay", shade(3+min(tick/2, 2)), 98, 98)
		p.want("the still one", shade(4), 100, 100)
	}
	for _, frame := range []int{6, -1, 1 << 20} {
		sheet.Frame = frame
		st.sketch(func(c *render.Canvas) { c.Screen(0).Sprite(sheet, vec(4, 4), 0) }).want("a frame off the sheet", magenta, 0, 0, 7, 7)
	}
}

func pngOf(t *testing.T, c render.Color, side int) *fstest.MapFile {
	t.Helper()
	var file bytes.Buffer
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.Set(i%side, i/side, c)
	}
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestAnImageFollowsItsFile(t *testing.T) {
	st := offscreen(t)
	ship := asset.ImageAt("art/ship.png")
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: ship, Tint: white})
	st.Sim().Spawn(engine.Position{X: -50}, render.Sprite{Image: ship, Region: render.Region{X: 100, W: 40, H: 40}, Frame: 3, Tint: black})
	p := st.shoot(0)
	p.want("the placeholder", magenta, 92, 92, 107, 107)
	p.want("the placeholder for a dark frame", magenta, 30, 80, 69, 119)
	st.shoot(0)
	st.reported("art/ship.png")

	for _, tc := range []struct {
		color render.Color
		side  int
	}{{red, 10}, {green, 10}, {blue, 30}} {
		st.files["art/ship.png"] = pngOf(t, tc.color, tc.side)
		st.must(st.assets.Reload(ship))
		p = st.shoot(0)
		p.fills("after a reload", tc.color, image.Rect(-tc.side/2, -tc.side/2, tc.side/2, tc.side/2).Add(image.Pt(100, 100)))
		p.want("beside it", black, 100+tc.side/2, 100)
	}
	st.files["art/ship.png"] = pngOf(t, white, 4)
	st.assets.Release(ship)
	st.shoot(0).want("released while in use, and so read again", white, 100, 100)
}

func TestDotsLandOnTheirPixelsInOrder(t *testing.T) {
	type place struct{ X, Y float32 }
	st := offscreen(t)
	square(st.Sim(), blue, render.Layer(1))
	places := []place{{-49.5, 49.5}, {0.5, 0.5}, {float32(math.NaN()), 0}, {60.5, -0.5}}
	for size, bounds := range map[float32]image.Rectangle{0: image.Rect(50, 50, 161, 101), 3: image.Rect(49, 49, 162, 102), 21: image.Rect(40, 40, 171, 111)} {
		p := st.sketch(func(c *render.Canvas) {
			render.Dots(c.World(0), places[:1], size, red)
			render.Dots(c.World(0), places[1:], size, red)
			render.Dots(c.World(0), places[:0], size, red)
			render.Dots(c.World(0), []place{{0.5, 70.5}}, size, green)
		})
		if got := p.ink().bounds; got != bounds {
			t.Errorf("dots of size %v cover %v, want %v", size, got, bounds)
		}
		p.want("under a higher layer", blue, 100, 99)
		p.want("another colour", green, 100, 29)
		if n := st.drawCalls(); n != 3 {
			t.Errorf("%d draw calls, want one for each colour and one for the square", n)
		}
	}
}
