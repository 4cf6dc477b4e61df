//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/internal/windowing"
)

func TestSeveralCamerasShareTheScreen(t *testing.T) {
	st := offscreen(t)
	st.Sim().Spawn(engine.Position{X: -500}, render.Sprite{Image: st.solid(red, 300, 20)})
	st.Sim().Spawn(engine.Position{X: 500}, render.Sprite{Image: st.solid(green, 10, 10)})
	st.Sim().Spawn(engine.Position{}, render.Box(100, 100), render.Layer(9)) // for the map alone
	right := render.Camera{Center: vec(500, 0), Zoom: 2, Viewport: render.RectAt(0.5, 0, 0.5, 1), Layers: render.Layers(0, 8)}
	st.View().Spawn(render.Camera{Order: 1, Extent: vec(400, 0), Viewport: render.RectAt(0.4, 0.4, 0.2, 0.2), Layers: render.Layers(9, 9), Background: blue})
	st.View().Spawn(render.Camera{Center: vec(-500, 0), Viewport: render.RectAt(0, 0, 0.5, 1), Layers: render.Layers(0, 8)})
	st.View().Spawn(right)
	p := st.sketch(func(c *render.Canvas) {
		for _, x := range []float32{-500, 500} {
			c.World(1).Text("█", vec(x, 40), render.TextStyle{Size: 20, Align: render.Center, VAlign: render.Middle})
		}
		c.World(1).Rect(render.RectAt(100, 100, 99, 99), 0, render.Material{})
		c.Screen(-1).Rect(render.RectAt(0, 95, 200, 10), 0, render.Material{Fill: magenta})
		c.Screen(0).Rect(render.RectAt(0, 82, 200, 4), 0, render.Material{Fill: green})
		if seen := c.Visible(); seen != (render.Rect{Min: vec(-550, -200), Max: vec(525, 200)}) {
			t.Errorf("the cameras see %v", seen)
		}
	})
	p.fills("the left view", red, image.Rect(0, 90, 80, 110))
	p.fills("the right one, zoomed", green, image.Rect(140, 90, 160, 110))
	p.want("the left view's edge", black, 125, 92)
	p.want("text in each", white, 50, 60, 150, 20, 159, 20)
	p.fills("the map's own layer", white, image.Rect(95, 95, 105, 105))
	p.want("the map's background", blue, 80, 100, 119, 119, 114, 88, 114, 80)
	p.want("the screen under every camera", magenta, 130, 100)
	p.want("the screen over the map's background", green, 90, 83)
	nearby(t, "a click through the main camera", st.screen.ToWorld(vec(50, 60)), vec(-500, 40), 0.01)
	nearby(t, "a click through the right one", right.ToWorld(st.screen.Size, vec(150, 20)), vec(500, 40), 0.01)
}

func TestEveryCamerasDebugLinesAreOverTheScreensLayers(t *testing.T) {
	st := offscreen(t)
	st.screen.Debug = true
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0, 0, 0.5, 1)})
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0.5, 0, 0.5, 1)})
	st.View().Spawn(render.Camera{Order: 1, Center: vec(0, 10), Viewport: render.RectAt(0.4, 0.4, 0.2, 0.2), Background: blue})
	p := st.sketch(func(c *render.Canvas) {
		c.Debug().Line(vec(-500, 0), vec(500, 0), 4, green)
		c.Debug().Line(vec(-40, -500), vec(-40, 500), 4, green)
		c.Screen(99).Rect(render.RectAt(0, 0, 200, 200), 0, render.Material{Fill: red})
	})
	p.want("the lines of each camera", green, 30, 100, 79, 100, 120, 100, 170, 100, 100, 110, 110, 79, 110, 120)
	p.want("where the map hides the others", red, 80, 100, 119, 100, 110, 80, 110, 119)
}

// Calls are not culled, so they show what entities should.
func TestCullingRemovesNothingThatShows(t *testing.T) {
	st := offscreen(t)
	random := rand.New(rand.NewPCG(3, 4))
	around := func(size float32) engine.Vec2 { return vec(random.Float32()-0.5, random.Float32()-0.5).Mul(size) }
	var calls []func(render.Pen)
	picture := st.quarters()
	for i := range 1500 {
		at := around(1200)
		angle := 7 * random.Float32()
		tint := render.Hex(random.Uint32()).Alpha(0.3)
		sprite := render.Sprite{Image: picture, Size: [...]engine.Vec2{{}, {X: 90}, {Y: -50}, around(150)}[i/2%4], Anchor: around(3), Tint: tint}
		shape := [...]render.Shape{render.Box(90, 9), render.Circle(30), render.Triangle(around(200), around(200), around(200))}[i%3]
		material := render.Material{Glow: tint, GlowRadius: 40 * random.Float32()}
		switch {
		case i%16 == 6: // it has both sides of a size, which a scale restores
			small := sprite
			scale := engine.Scale{X: 4, Y: -8}
			small.Size = vec(sprite.Size.X/4, sprite.Size.Y/-8)
			look := [...]any{small, render.Overlays{1: {Sprite: small}}}[i/16%2]
			st.Sim().Spawn(engine.Position(at), engine.Rotation{Angle: angle}, scale, look)
			calls = append(calls, func(p render.Pen) { p.Sprite(sprite, at, angle) })
		case i%2 == 0:
			st.Sim().Spawn(engine.Position(at), engine.Rotation{Angle: angle}, sprite)
			calls = append(calls, func(p render.Pen) { p.Sprite(sprite, at, angle) })
		default:
			st.Sim().Spawn(engine.Position(at), engine.Rotation{Angle: angle}, shape, material)
			calls = append(calls, func(p render.Pen) { p.Shape(shape, at, angle, material) })
		}
	}
	camera := st.View().Spawn(render.Camera{})
	for i := range 4 {
		view := render.Camera{Center: around(500), Angle: float32(i), Zoom: 0.9 + float32(i)/2}
		archetype.Of[render.Camera](st.View()).Set(camera, view)
		got := st.sketch(nil)
		if n := len(st.window.list.Order); n < 20 || n > len(calls)/4 {
			t.Errorf("%d of %d are listed", n, len(calls))
		}
		view.Layers = render.Layers(1, 1)
		archetype.Of[render.Camera](st.View()).Set(camera, view)
		want := st.sketch(func(c *render.Canvas) {
			for _, call := range calls {
				call(c.World(1))
			}
		})
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("through %+v, culling changes the picture", view)
		}
	}
}

func TestNothingIsCroppedAndClicksHitAtAnyDensity(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Extent: vec(40, 60)})
	target := vec(17, -27) // in a corner
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.solid(blue, 40, 60)})
	st.Sim().Spawn(engine.Position(target), render.Sprite{Image: st.solid(red, 6, 6)})
	for _, tc := range []struct {
		resolution    image.Point
		smooth        bool
		width, height int
		density       float32
		field         image.Rectangle // in pixels
	}{
		{image.Point{}, false, 160, 180, 1, image.Rect(20, 0, 140, 180)},
		{image.Point{}, false, 160, 180, 2, image.Rect(40, 0, 280, 360)},
		{image.Point{}, false, 160, 180, 1.5, image.Rect(30, 0, 210, 270)},
		{image.Point{}, false, 80, 160, 1.5, image.Rect(0, 30, 120, 210)},
		{image.Pt(40, 60), false, 160, 170, 1, image.Rect(40, 25, 120, 145)},
		{image.Pt(40, 60), false, 160, 170, 2, image.Rect(60, 20, 260, 320)},
		{image.Pt(40, 60), false, 160, 170, 1.5, image.Rect(40, 7, 200, 247)},
		{image.Pt(40, 60), true, 160, 150, 1, image.Rect(30, 0, 130, 150)},
		{image.Pt(40, 60), false, 100, 30, 1, image.Rect(40, 0, 60, 30)},
		{image.Point{}, false, 100, 30, 1, image.Rect(40, 0, 60, 30)},
	} {
		what := fmt.Sprintf("%+v", tc)
		st.screen.Resolution = tc.resolution
		st.screen.Smooth = tc.smooth
		st.resize(tc.width, tc.height, tc.density)
		p := st.shoot(0)
		p.covers(what, black, tc.field)
		click := p.ink().center.Mul(1 / tc.density)
		x, y := windowing.ToScreen(st.window.list, int32(click.X), int32(click.Y))
		nearby(t, what+": the click", st.screen.ToWorld(vec(float32(x), float32(y))), target, 1.5)
		nearby(t, what+": a caret there", st.caretInWindow(st.screen.ToScreen(target)), click, 0.6)
	}
}

func TestAFixedResolutionKeepsEverythingOnItsGrid(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: blue})
	st.Sim().Spawn(engine.Position{X: 0.3}, engine.Rotation{Angle: 0.4}, render.Sprite{Image: st.quarters(), Size: vec(100, 0)})
	st.draw = func(c *render.Canvas) { c.Screen(0).Text("Score", c.Size().Mul(0.1), render.TextStyle{}) }
	st.resize(320, 480, 1)
	plain := st.shoot(0)
	st.screen.Resolution = image.Pt(320, 480)
	st.resize(700, 1000, 1)
	p := st.shoot(0)
	p.covers("the picture between its bars", black, image.Rect(30, 20, 670, 980))
	for i := 0; i < 320*480 && !t.Failed(); i++ {
		p.fills("a doubled pixel", plain.color(i%320, i/320), image.Rect(30, 20, 32, 22).Add(image.Pt(i%320, i/320).Mul(2)))
	}
	st.screen.Smooth = true
	if sharp, smooth := p.ink().partial, st.shoot(0).ink().partial; smooth <= sharp {
		t.Errorf("%d soft pixels when smooth, and %d when not", smooth, sharp)
	}
	st.screen.Resolution.X = 0
	wantError(t, st.Frame(0), "Resolution cannot be 0×480")
}
