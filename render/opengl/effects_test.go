//go:build cgo

package opengl

import (
	"image"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func rgb(r, g, b uint8) render.Color { return render.Color{R: r, G: g, B: b, A: 255} }

// through returns the picture of a camera with a background and some effects.
func (st *stage) through(background render.Color, effects ...render.Effect) picture {
	st.t.Helper()
	camera := st.View().Spawn(render.Camera{Background: background}, render.Effects(effects))
	defer st.View().Despawn(camera)
	return st.shoot(0)
}

func TestEffectsChangeAPlainColourAsWorkedOut(t *testing.T) {
	st := offscreen(t)
	nan := float32(math.NaN())
	orange := rgb(200, 100, 40)
	invert := st.shader("invert.glsl", "vec4 shade(vec2 uv, vec4 c) { return vec4(1.0 - c.rgb, c.a); }")
	for _, c := range []struct {
		name    string
		effects render.Effects
		want    render.Color
	}{
		{"zero values", render.Effects{render.Bloom{}, render.Vignette{}, render.Grade{}, render.Fade{}, render.Shader{}, nil}, orange},
		{"NaN", render.Effects{render.Bloom{Intensity: nan}, render.Grade{Exposure: nan, Contrast: nan, Saturation: nan}, render.Fade{Amount: nan}}, orange},
		{"a quarter to black", render.Effects{render.Fade{Amount: 0.25}}, rgb(150, 75, 30)},
		{"half to blue", render.Effects{&render.Fade{Amount: 0.5, Color: blue}}, rgb(100, 50, 148)},
		{"beyond the end of a fade", render.Effects{render.Fade{Amount: 7, Color: green}}, green},
		{"a stop darker", render.Effects{render.Grade{Exposure: -1}}, rgb(100, 50, 20)},
		{"a tint", render.Effects{render.Grade{Tint: rgb(255, 51, 0)}}, rgb(200, 20, 0)},
		{"half a tint", render.Effects{render.Grade{Tint: red.Alpha(0.5)}}, rgb(200, 50, 20)},
		{"contrast", render.Effects{render.Grade{Contrast: 0.2}}, rgb(215, 95, 23)},     // 127.5 + 1.2 × the distance from it
		{"no colour", render.Effects{render.Grade{Saturation: -1}}, rgb(117, 117, 117)}, // 42.5 + 71.5 + 2.9
		// Red passes the threshold of 102 by 98, so 49% of the colour glows, and half of that is added.
		{"bloom", render.Effects{render.Bloom{Threshold: 0.4, Intensity: 0.5}}, rgb(249, 125, 50)},
		{"bloom of any radius", render.Effects{render.Bloom{Threshold: 0.4, Intensity: 0.5, Radius: 700}}, rgb(249, 125, 50)},
		{"bloom below its threshold", render.Effects{render.Bloom{Threshold: 0.8, Intensity: 3}}, orange},
		{"a shader, then a fade", render.Effects{invert, render.Fade{Amount: 0.5}}, rgb(28, 78, 108)},
		{"a fade, then a shader", render.Effects{render.Fade{Amount: 0.5}, invert}, rgb(155, 205, 235)},
		{"one shader twice", render.Effects{invert, &invert}, orange},
	} {
		st.through(orange, c.effects...).want(c.name, c.want, 0, 0, 100, 100, 199, 199, 199, 0)
	}
}

func TestAVignetteShadesTowardsTheCorners(t *testing.T) {
	p := offscreen(t).through(white, render.Vignette{Strength: 0.8, Start: 0.5})
	p.want("within its start", white, 100, 100, 55, 55)
	p.want("a corner", rgb(51, 51, 51), 0, 0, 199, 0, 0, 199, 199, 199)
	// This pixel is 0.745 of the way to a corner, and so 0.49 through the ramp, where smoothstep gives 0.485.
	p.want("half way", rgb(156, 156, 156), 25, 25, 174, 174)
}

func TestBloomSpreadsTheLightThatItIsGivenEvenlyAndAboutAsFarAsItsRadius(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(engine.Position{}, render.Sprite{Image: st.solid(red, 16, 16)})
	for _, density := range []float32{1, 2} {
		st.resize(256, 256, density)
		at := func(p picture, x, y int) int {
			return int(p.color(int(float32(128+x)*density), int(float32(128+y)*density)).R)
		}
		last := 0
		for _, radius := range []float32{16, 24, 32} {
			p := st.through(black, render.Bloom{Intensity: 1, Radius: radius})
			nearby(t, "the glow's centre", p.ink().center, vec(128, 128).Mul(density), 0.1)
			if near := at(p, 16, 0); near+extraShades <= last {
				t.Errorf("at a radius of %v the glow is %d, and it was %d at a smaller one", radius, near, last)
			}
			last = at(p, 16, 0)
			within(t, "the glow below, against that to the right", float32(at(p, 0, 16)), float32(last), 1)
			if half, far := at(p, 8+int(radius/2), 0), at(p, 8+int(2*radius), 0); half == 0 || far != 0 {
				t.Errorf("with a radius of %v, the glow is %d at half that distance and %d at twice", radius, half, far)
			}
		}
	}

	st.resize(256, 256, 1)
	dim := st.through(black, render.Grade{Exposure: -1}, render.Bloom{Intensity: 1, Radius: 16})
	within(t, "the light of a half-bright square and its glow", dim.ink().area, 16*16, 6)
}

func TestAGradeLooksColoursUpInATable(t *testing.T) {
	st := offscreen(t)
	const n = 4
	rotate := st.paint("rotate", n*n, n, func(x, y int) render.Color { return rgb(uint8(85*y), uint8(85*(x/n)), uint8(85*(x%n))) })
	for from, want := range map[render.Color]render.Color{rgb(200, 100, 40): rgb(100, 40, 200), red: blue, white: white, black: black} {
		st.through(from, render.Grade{Table: rotate}).want("green, blue and red", want, 100, 100)
	}

	square := render.Grade{Table: st.solid(green, 8, 8)}
	st.through(red, square)
	st.through(red, square).want("with a table of the wrong shape", red, 100, 100)
	st.reported("is 8×8; it must be a row of n squares")
	st.through(red, render.Grade{Table: asset.ImageAt("none.png")}).want("with a missing table", red, 100, 100)
	st.reported("none.png")
}

func TestEachCameraHasItsOwnEffectsAndTheGUIHasNone(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(engine.Position{}, render.Box(400, 100), render.Layer(9))
	fade := &render.Fade{Amount: 1, Color: red}
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0, 0, 0.5, 1)}, render.Effects{render.Bloom{Intensity: 2}})
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0.5, 0, 0.5, 1), Layers: render.Layers(0, 0), Order: 1}, render.Effects{render.Bloom{Intensity: 2}, fade})
	st.screen.Debug = true
	st.draw = func(c *render.Canvas) {
		c.Screen(2).Rect(render.RectAt(150, 0, 10, 10), 0, render.Material{Fill: blue})
		c.Screen(0).Rect(render.RectAt(140, 0, 40, 20), 0, render.Material{Fill: green})
		c.Screen(-1).Rect(render.RectAt(140, 180, 40, 20), 0, render.Material{Fill: green})
		c.Debug().Shape(render.Box(10, 10), vec(0, 70), 0, render.Material{Fill: magenta})
	}
	p := st.shoot(0)
	p.want("the left camera", white, 50, 100)
	p.want("the right camera", red, 100, 100, 199, 100)
	p.want("a backdrop on the screen", red, 160, 190)
	p.want("the GUI", green, 145, 5)
	p.want("its higher layer", blue, 155, 5)

	fade.Amount = 0
	st.shoot(0).fills("beside the other camera's glow", black, image.Rect(100, 40, 200, 120))

	*engine.Resource[render.Effects](st.View()) = render.Effects{render.Fade{Amount: 0.5}}
	p = st.shoot(0)
	p.want("the world under the picture's fade", rgb(128, 128, 128), 50, 100)
	p.want("the GUI under it", rgb(0, 128, 0), 145, 5)
	p.want("debug drawing", magenta, 50, 30, 150, 30)
}

func TestAShaderAsAnEffectSeesTheCamerasAreaUpright(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(engine.Position{}, render.Sprite{Image: st.quarters(), Size: vec(100, 50)})
	mirror := st.shader("mirror.glsl", "uniform float k;\n"+
		"vec4 shade(vec2 uv, vec4 c) { return uv.y < k ? image(vec2(1.0 - uv.x, uv.y)) : c; }")
	camera := st.View().Spawn(render.Camera{Viewport: render.RectAt(0.25, 0.5, 0.5, 0.25)}, render.Effects{mirror.With("k", 0.5)})
	for _, resolution := range []image.Point{{}, {X: 200, Y: 200}} {
		st.screen.Resolution = resolution
		p := st.shoot(0)
		p.covers("the camera's area", black, image.Rect(50, 100, 150, 150))
		p.fills("the upper left, mirrored", green, image.Rect(50, 100, 100, 125))
		p.fills("the lower left, as it was", blue, image.Rect(50, 125, 100, 150))
	}

	st.screen.Resolution = image.Point{}
	beyond := st.shader("beyond.glsl", "vec4 shade(vec2 uv, vec4 c) { return image(uv + 2.0); }")
	archetype.Of[render.Effects](st.View()).Set(camera, render.Effects{beyond})
	archetype.Of[render.Camera](st.View()).Get(camera).Background = magenta
	p := st.shoot(0)
	p.fills("what lies beyond the lower right corner", white, image.Rect(50, 100, 150, 150))
	p.covers("the area, within the background", magenta, image.Rect(50, 100, 150, 150))

	archetype.Of[render.Effects](st.View()).Set(camera, render.Effects{st.shader("bad.glsl", "vec4 shade(vec2 uv, vec4 c) {\n return d; }")})
	st.shoot(0)
	st.shoot(0).want("under a faulty shader", red, 60, 110)
	st.reported("bad.glsl:2: " + undeclared("d"))
}

func TestEffectsThatChangeNothingCostNoDrawCall(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(engine.Position{}, render.Box(9, 9))
	fade := &render.Fade{}
	st.View().Spawn(render.Camera{}, render.Effects{render.Bloom{}, render.Grade{}, fade})
	if n := st.drawCalls(); n != 1 {
		t.Errorf("%d draw calls, want 1", n)
	}
	fade.Amount = 0.5
	if n := st.drawCalls(); n != 2 {
		t.Errorf("%d draw calls with a fade, want 2", n)
	}
}

func TestPassesAllocateNothingAndKeepNoTextureThatTheyHaveDoneWith(t *testing.T) {
	st := offscreen(t)
	st.frame()
	before := len(st.device.textures)

	minimap := render.Target{Name: "minimap", Size: image.Pt(32, 32)}
	sprite := render.Sprite{Image: minimap.Image()}
	noise := st.quarters()
	shader := st.shader("two.glsl", "uniform sampler2D a, b;\nvec4 shade(vec2 uv, vec4 c) { return c + texture(a, uv) * texture(b, uv); }")
	effects := render.Effects{render.Bloom{Intensity: 1}, render.Vignette{Strength: 1}, render.Grade{Contrast: 1}, &render.Fade{Amount: 0.1}, &shader}
	first := st.View().Spawn(render.Camera{}, minimap, effects)
	second := st.View().Spawn(render.Camera{}, effects)
	st.draw = func(c *render.Canvas) {
		shader.SetImage("a", noise)
		shader.SetImage("b", sprite.Image)
		c.Screen(1).Blended(render.BlendAdd).Sprite(sprite, vec(50, 50), 0)
		c.Screen(0).Flashed(render.Flash{Amount: 1}).Text("map", vec(50, 50), render.TextStyle{})
	}
	for range 5 {
		st.frame()
	}
	if n := allocs.PerRun(10, st.frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}

	st.draw = nil
	st.View().Despawn(first)
	st.View().Despawn(second)
	st.assets.Release(sprite.Image)
	st.assets.Release(noise)
	st.resize(1, 1, 1) // which leaves no room for idle textures
	st.shoot(0)
	if after := len(st.device.textures); after != before+1 { // the atlas's pages stay
		t.Errorf("%d textures are left, and there were %d", after, before)
	}
}

func TestWhatIsPutWhereItHasNoEffectIsExplained(t *testing.T) {
	for words, spawn := range map[string]func(*engine.App){
		"has the component Effects but no Camera":   func(app *engine.App) { app.View().Spawn(render.Effects{}) },
		"the simulation has the resource Mipmaps":   func(app *engine.App) { engine.Resource[render.Mipmaps](app.Sim()).All = true },
		"the simulation has the resource Effects":   func(app *engine.App) { *engine.Resource[render.Effects](app.Sim()) = render.Effects{nil} },
		"a camera has the component Bloom":          func(app *engine.App) { app.View().Spawn(render.Camera{}, render.Bloom{Intensity: 1}) },
		"a camera has the component Fade":           func(app *engine.App) { app.View().Spawn(render.Camera{}, render.Fade{}) },
		"has the component Target but no Camera":    func(app *engine.App) { app.View().Spawn(render.Target{}) },
		"the simulation has the component Effects,": func(app *engine.App) { app.Sim().Spawn(render.Camera{}, render.Effects{}) },
	} {
		app := engine.New(engine.Options{})
		render.Install(app)
		spawn(app)
		wantError(t, app.Frame(0), words)
	}
}
