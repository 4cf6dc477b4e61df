//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var midGrey = render.Hex(0x808080)

func (st *stage) mipmaps() *render.Mipmaps { return engine.Resource[render.Mipmaps](st.View()) }

// checkerboard has checks of one texel.
func (st *stage) checkerboard(width, height int, even, odd render.Color) asset.Image {
	st.t.Helper()
	return st.paint("checkerboard", width, height, func(x, y int) render.Color { return [...]render.Color{even, odd}[(x+y)%2] })
}

// centred draws a sprite in the middle of the picture.
func (st *stage) centred(sprite render.Sprite) picture {
	st.t.Helper()
	return st.sketch(func(c *render.Canvas) { c.World(0).Sprite(sprite, vec(0, 0), 0) })
}

func TestACheckerboardWithMipmapsIsAnEvenGrey(t *testing.T) {
	st := offscreen(t)
	sprite := render.Sprite{Image: st.checkerboard(256, 256, black, white), Size: vec(32, 32)}
	middle := image.Rect(90, 90, 110, 110)
	without := st.centred(sprite)
	if c := without.color(100, 100); c != black && c != white {
		t.Errorf("without mipmaps a pixel is %v, and not one texel", c)
	}

	st.mipmaps().Images = []asset.Image{sprite.Image}
	random := rand.New(rand.NewPCG(1, 8))
	for i := range 24 {
		at := vec(random.Float32(), random.Float32())
		sprite.Smooth = i%2 == 0
		st.sketch(func(c *render.Canvas) { c.World(0).Sprite(sprite, at, float32(i/8)) }).fills(fmt.Sprint("at ", at), midGrey, middle)
	}
	st.sketch(func(c *render.Canvas) { render.Sprites(c.World(0), []engine.Vec2{{}}, sprite) }).fills("in a crowd", midGrey, middle)

	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: sprite.Image})
	st.View().Spawn(render.Camera{Zoom: 0.125})
	st.sketch(nil).fills("an entity, through a camera", midGrey, middle)
	again, err := st.window.Screenshot()
	st.must(err)
	picture{again, t}.fills("the same frame again", midGrey, middle)

	st.mipmaps().Images = nil
	if !bytes.Equal(st.sketch(nil).Pix, without.Pix) {
		t.Error("mipmaps stay after they are turned off")
	}
}

func TestMipmapsNeverBleed(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true
	random := rand.New(rand.NewPCG(2, 8))
	for range 24 {
		sheet := render.Sprite{Frame: 4, Gap: uint8(random.IntN(3))}
		sheet.Region = render.Region{X: uint16(random.IntN(5)), Y: uint16(random.IntN(5)), W: uint16(1 + random.IntN(70)), H: uint16(1 + random.IntN(70))}
		size := image.Pt(int(sheet.Region.W), int(sheet.Region.H))
		pitch := size.Add(image.Pt(int(sheet.Gap), int(sheet.Gap)))
		middle := image.Rectangle{Max: size}.Add(pitch).Add(image.Pt(int(sheet.Region.X), int(sheet.Region.Y)))
		sheet.Image = st.paint("sheet", middle.Max.X+pitch.X, middle.Max.Y+pitch.Y, func(x, y int) render.Color {
			if image.Pt(x, y).In(middle) {
				return red
			}
			return green
		})

		p := st.sketch(func(c *render.Canvas) {
			for i := range 81 {
				sprite := sheet
				sprite.Frame = i % 9 // the green frames have mipmaps too, beside the red one's in the atlas
				sprite.Size = vec(0.5, 0.5)
				c.Screen(0).Sprite(sprite, vec(-50, -50), 0)

				sprite.Frame = sheet.Frame
				sprite.Size = vec(1+random.Float32()*float32(i), 1+random.Float32()*float32(i))
				c.Screen(0).Sprite(sprite, vec(200*random.Float32(), 200*random.Float32()), float32(i%3))
			}
		})
		for i := range 200 * 200 {
			if c := p.color(i%200, i/200); c != red && c != black {
				t.Fatalf("a frame of %+v with a gap of %d shows %v", sheet.Region, sheet.Gap, c)
			}
		}
		if p.ink().area < 1000 {
			t.Fatal("the frames are not drawn")
		}
	}
}

func TestMipmapsKeepThePictureInPlaceAndBlendBetweenLevels(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true

	// At a quarter of its size, pixel x has its centre at texel 4x+2, where this ramp has the value 4x+1.5.
	ramp := st.paint("ramp", 201, 37, func(x, y int) render.Color { return render.Color{R: uint8(x), G: uint8(4 * y), A: 255} })
	p := st.sketch(func(c *render.Canvas) {
		c.Screen(0).Sprite(render.Sprite{Image: ramp, Size: vec(201.0/4, 0), Anchor: vec(-0.5, 0.5)}, vec(0, 0), 0)
	})
	for x := 1; x < 49; x++ {
		p.want("a ramp of odd size", render.Color{R: uint8(4*x + 2), G: 4*4*4 + 6}, x, 4)
	}

	// Stripes of four texels are whole in level 2, and grey in level 3. At 2^2.5 texels to the pixel, each has a half
	// share. Only the height shrinks that far, so that every pixel lies in the middle of a stripe.
	stripes := st.paint("stripes", 64, 64, func(x, _ int) render.Color { return [...]render.Color{white, black}[x/4%2] })
	p = st.centred(render.Sprite{Image: stripes, Size: vec(16, 64/5.657)})
	p.want("a white stripe", render.Hex(0xbfbfbf), 100, 100)
	p.want("a black stripe", render.Hex(0x404040), 101, 100)
}

func TestMipmapsLeaveOtherSpritesAloneAndShareTheirDrawCall(t *testing.T) {
	st := offscreen(t)
	board := st.checkerboard(32, 32, black, white)
	other := st.quarters()
	st.draw = func(c *render.Canvas) {
		pen := c.Screen(0)
		pen.Sprite(render.Sprite{Image: board}, vec(20.3, 20), 0)
		pen.Sprite(render.Sprite{Image: board, Size: vec(50, 0), Smooth: true}, vec(80, 30), 1)
		pen.Sprite(render.Sprite{Image: other, Size: vec(7, 0)}, vec(150, 20), 0)
		pen.Sprite(render.Sprite{Image: board, Size: vec(7, 0), Frame: 9}, vec(170, 20), 0)
		pen.Text("label", vec(10, 60), render.TextStyle{})
		pen.Sprite(render.Sprite{Image: board, Size: vec(8, 0), Tint: red}, vec(100, 150), 0)
	}
	before := st.shoot(0)
	st.mipmaps().Images = []asset.Image{board}
	after := st.shoot(0)
	if top := 100 * before.Stride; !bytes.Equal(before.Pix[:top], after.Pix[:top]) {
		t.Error("sprites that are not minified, or have no mipmaps, have changed")
	}
	after.fills("the minified one", render.Hex(0x800000), image.Rect(96, 146, 104, 154))
	if n := st.drawCalls(); n != 1 {
		t.Errorf("%d draw calls", n)
	}
	if n := allocs.PerRun(5, st.frame); n != 0 {
		t.Errorf("a frame makes %v allocations", n)
	}
}

func TestMipmapsIgnoreTheColourOfClearTexels(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true
	st.View().Spawn(render.Camera{Background: blue})
	sprite := render.Sprite{Image: st.checkerboard(64, 64, red, render.Color{G: 255}), Size: vec(8, 8)}
	st.centred(sprite).want("half red over blue", render.Hex(0x80007f), 96, 96, 103, 103)
}

func TestMipmapsFollowReloadsAndReleases(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true
	ship := render.Sprite{Image: asset.ImageAt("ship.png"), Size: vec(4, 4)}
	for _, tc := range []struct {
		color render.Color
		side  int
	}{{red, 32}, {green, 32}, {blue, 50}} {
		st.files["ship.png"] = pngOf(t, tc.color, tc.side)
		st.must(st.assets.Reload(ship.Image))
		st.centred(ship).want("after a reload", tc.color, 100, 100)
	}
	st.files["ship.png"] = pngOf(t, white, 50)
	st.assets.Release(ship.Image)
	st.centred(ship).want("released, and read again", white, 100, 100)
}

func TestMipmapsOfAnImageLargerThanAPage(t *testing.T) {
	st := offscreen(t)
	st.limitTextures(2048)
	st.mipmaps().All = true
	// The first level is wider than a page, and the later ones lie on the chain's further tiles.
	strip := render.Sprite{Image: st.checkerboard(4400, 64, black, white)}
	for _, width := range []float32{2000, 1000, 300} {
		strip.Size = vec(width, 0)
		strip.Anchor = vec(0.5-100/width, 0)
		st.centred(strip).fills(fmt.Sprint("at a width of ", width), midGrey, image.Rect(0, 99, 200, 101))
	}
}

func TestOneCallIsMinifiedOnlyForTheCameraThatShrinksIt(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0, 0, 0.5, 1)})
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0.5, 0, 0.5, 1), Zoom: 0.25, Order: 1})
	p := st.centred(render.Sprite{Image: st.checkerboard(64, 64, red, blue)})
	p.want("at its own size", red, 50, 100, 51, 101)
	p.want("at its own size", blue, 51, 100)
	p.want("at a quarter", render.Hex(0x800080), 150, 100, 151, 100)
}

func TestParticlesHaveTheMipmapsOfTheirOwnFrame(t *testing.T) {
	st := newParticleStage(t)
	st.mipmaps().All = true
	sheet := st.paint("sheet", 128, 64, func(x, y int) render.Color { return [...]render.Color{black, red, black, green}[x/64*2+(x+y)%2] })
	kind := &render.ParticleKind{
		Sprite: render.Sprite{Image: sheet, Region: render.Region{W: 64}},
		Frames: 2,
		Life:   only(2),
		Sizes:  []float32{0.125},
		Colors: opaque,
	}
	st.burst(kind, render.Burst{}, time.Second/2).want("the first frame", render.Hex(0x800000), 97, 97, 102, 102)
	st.after(time.Second).want("the second frame", render.Hex(0x008000), 97, 97, 102, 102)
}

func TestATargetHasNoMipmaps(t *testing.T) {
	st := offscreen(t)
	st.mipmaps().All = true
	target := render.Target{Name: "map", Size: image.Pt(64, 64)}
	st.View().Spawn(render.Camera{Background: green}, target)
	small := render.Sprite{Image: target.Image(), Size: vec(8, 8)}
	st.sketch(func(c *render.Canvas) { c.Screen(0).Sprite(small, vec(100, 100), 0) }).want("its picture", green, 100, 100)

	st.mipmaps().Images = []asset.Image{target.Image()}
	st.shoot(0).want("its picture still", green, 100, 100)
	st.reported("cannot have mipmaps")
}
