//go:build js

package webgl_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/webgl"
)

func (p *page) screenshot() *image.NRGBA {
	p.t.Helper()
	picture, err := p.window.Screenshot()
	p.must(err)
	return picture
}

func (p *page) loseContext() {
	script("globalThis.loser = game.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()")
}

// restoreContext waits for the event of the loss, before which the extension refuses.
func (p *page) restoreContext() {
	p.t.Helper()
	p.waitFor("the event of the loss", func() bool { return script("globalThis.lost").Truthy() })
	script("lost = false; setTimeout(() => loser.restoreContext())")
	p.expect(render.WindowRestored{})
}

// crowdedPage shows something from every kind of texture and program. The target at 20,60 was drawn only once.
func crowdedPage(t *testing.T) *page {
	p := openPage(t, "")
	script("game.addEventListener('webglcontextlost', () => { globalThis.lost = true })")
	p.assets.Mount(fstest.MapFS{"show.glsl": {Data: []byte("uniform sampler2D shown; vec4 shade(vec2 uv, vec4 c) { return texture(shown, uv); }")}})
	sheet := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.NRGBA(blue)), image.Point{}, draw.Src)
	p.must(p.assets.AddImage(asset.ImageAt("sheet"), sheet))

	once := render.Target{Name: "once", Size: image.Pt(20, 20)}
	live := render.Target{Name: "live", Size: image.Pt(20, 20)}
	p.Sim().Spawn(engine.Position{X: 1000, Y: 5}, render.Box(20, 10))
	camera := p.View().Spawn(render.Camera{Center: vec(1000, 0), Background: green}, once)
	p.View().Spawn(render.Camera{Center: vec(1000, 0), Background: red}, live)
	p.View().Spawn(render.Camera{})
	p.Sim().Spawn(engine.Position{}, render.Circle(30), render.Light{Radius: 60})

	show := render.Shader{Source: asset.ShaderAt("show.glsl")}
	p.draw = func(c *render.Canvas) {
		for i, shown := range []asset.Image{asset.ImageAt("sheet"), once.Image(), live.Image()} {
			y := float32(20 + 40*i)
			c.Screen(0).Sprite(render.Sprite{Image: shown}, vec(20, y), 0)
			sampling := show.WithImage("shown", shown)
			c.Screen(0).Shaded(&sampling).Rect(render.RectAt(50, y-10, 20, 20), 0, render.Material{Fill: white})
		}
		c.Screen(0).Text("Still here", vec(100, 10), render.TextStyle{})
	}
	p.frame()
	p.View().Despawn(camera)
	p.frame()
	return p
}

func TestALostContextComesBackWithAllItHeld(t *testing.T) {
	p := crowdedPage(t)
	p.shows("the target that was drawn once", green, 20, 65, 60, 65)
	before := p.screenshot()
	for range 2 {
		p.loseContext()
		p.must(p.window.Present()) // before the window has heard of it
		p.expect(render.WindowMinimized{})
		_, err := p.window.Screenshot()
		wantError(t, err, "context has been lost")

		p.restoreContext()
		p.shows("the target that was drawn once", green, 20, 65, 60, 65)
		if !bytes.Equal(p.screenshot().Pix, before.Pix) {
			t.Error("the picture differs from the one before the loss")
		}
	}
}

func TestALossInTheMiddleOfAFrameIsNoError(t *testing.T) {
	p := crowdedPage(t)
	before := p.screenshot()
	for _, method := range []string{"createShader", "getActiveUniform", "checkFramebufferStatus"} {
		p.loseContext()
		p.expect(render.WindowMinimized{})
		// The frame that makes everything again loses the context at its first call of the method.
		script(`(gl => gl[%q] = (...args) => (delete gl[%[1]q], loser.loseContext(), gl[%[1]q](...args)))(game.getContext('webgl2'))`, method)
		p.restoreContext()
		p.expect(render.WindowMinimized{})
		p.restoreContext()
		if !bytes.Equal(p.screenshot().Pix, before.Pix) {
			t.Errorf("the picture differs after a loss at %s", method)
		}
	}
}

func TestAContextThatStaysAwayIsAnErrorInTheEnd(t *testing.T) {
	p := openPage(t, "")
	p.loseContext()
	script("globalThis.skipped = 0; (now => performance.now = () => now() + skipped)(performance.now.bind(performance))") // Go's clock
	for _, milliseconds := range append([]int{0, 60_000}, slices.Repeat([]int{1000}, 10)...) {
		script("skipped += %d", milliseconds)
		p.frame()
	}
	var err error
	for range 20 {
		script("skipped += 1000")
		err = p.window.Present()
	}
	wantError(t, err, "has not restored it; reload the page")
}

func TestATargetThatIsDrawnNowAndThenIsSeldomRead(t *testing.T) {
	p := newPage(t, embedded)
	take := countCalls()
	p.open(webgl.Options{})
	for frame := range 100 {
		if frame%5 != 0 {
			p.frame()
			continue
		}
		camera := p.View().Spawn(render.Camera{}, render.Target{Name: "map", Size: image.Pt(8, 8)})
		p.frame()
		p.View().Despawn(camera)
	}
	want(t, "the reads of 20 pictures", take().Get("readPixels").Int(), 3)
}
