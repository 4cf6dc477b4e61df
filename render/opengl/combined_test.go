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

// These tests combine targets, effects, shaders and lights.

func TestALightOrAnEffectThatComesAndGoesMakesNoTexture(t *testing.T) {
	st := offscreen(t)
	bloom := &render.Bloom{}
	st.View().Spawn(render.Camera{}, render.Lighting{}, render.Effects{bloom})
	var flash float32
	st.draw = func(c *render.Canvas) { c.Light(render.Light{Radius: 50 * flash}, vec(0, 0), 0) }
	blink := func() {
		for _, flash = range [...]float32{1, 0, 0} {
			bloom.Intensity = flash
			st.frame()
		}
	}
	blink()
	blink()
	if n := allocs.PerRun(5, blink); n != 0 {
		t.Errorf("%v allocations for each flash", n)
	}
}

func TestAnAreaThatKeepsChangingHoldsFewTextures(t *testing.T) {
	st := offscreen(t)
	camera := st.View().Spawn(render.Camera{}, render.Effects{render.Bloom{Intensity: 1}})
	most := 0
	for margin := range 60 {
		archetype.Of[render.Camera](st.View()).Get(camera).Margin.Left = float32(margin)
		st.frame()
		most = max(most, len(st.device.textures))
	}
	if most > 48 { // 32 idle ones, and those in use
		t.Errorf("there were %d textures at once", most)
	}
}

func TestEveryCameraThatSharesATargetSeesTheFrameBefore(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "hall", Size: image.Pt(200, 200)}
	st.View().Spawn(render.Camera{Layers: render.Layers(0, 0)}, target)
	st.View().Spawn(render.Camera{Layers: render.Layers(1, 1), Order: 1}, target)
	st.View().Spawn(engine.Position{X: -80}, render.Sprite{Image: st.solid(red, 10, 10)})
	st.View().Spawn(engine.Position{X: 20}, render.Sprite{Image: target.Image()}, render.Layer(1))
	for frame := range 4 {
		st.shoot(0).covers("the square and its echoes", black, image.Rect(15, 95, 45+20*frame, 105))
	}
}

func TestAShaderThatBeginsToSampleItsOwnTargetSeesTheFrameBefore(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "trail", Size: image.Pt(200, 200)}
	camera := st.View().Spawn(render.Camera{Center: faraway, Background: red}, target)
	st.View().Spawn(engine.Position{}, render.Sprite{Image: target.Image()})
	st.shoot(0).want("the first frame", red, 100, 100)

	trail := st.shader("trail.glsl", "uniform sampler2D past;\nvec4 shade(vec2 uv, vec4 c) { return c + texture(past, uv); }")
	archetype.Of[render.Camera](st.View()).Get(camera).Background = blue
	archetype.Of[render.Effects](st.View()).Set(camera, render.Effects{trail.WithImage("past", target.Image())})
	st.shoot(0).want("both frames", magenta, 100, 100)
}

func TestAPixelThatAnEffectDiscardsStaysAsItWas(t *testing.T) {
	st := offscreen(t)
	half := st.shader("half.glsl", "vec4 shade(vec2 uv, vec4 c) { if (uv.x < 0.5) discard; return c.bgra; }")
	for what, effects := range map[string]render.Effects{"alone": {half}, "before another": {half, render.Grade{Tint: white}}} {
		p := st.through(red, effects...)
		p.want(what, red, 50, 100)
		p.want(what, blue, 150, 100)
	}
}

func TestEffectsAndShadersKeepTheLightThatWasAddedToAClearTarget(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "spark", Size: image.Pt(100, 20)}
	camera := st.View().Spawn(render.Camera{Center: faraway}, target)
	st.View().Spawn(render.Camera{Background: rgb(0, 0, 100)})
	var shown render.Shader
	st.draw = func(c *render.Canvas) {
		c.World(0).Blended(render.BlendAdd).Shape(render.Box(20, 20), faraway, 0, render.Material{Fill: rgb(200, 0, 0)})
		c.World(0).Shape(render.Box(20, 20), vec(970, 0), 0, render.Material{Fill: rgb(200, 0, 0).Alpha(0.5)})
		c.Screen(0).Shaded(&shown).Sprite(render.Sprite{Image: target.Image()}, vec(100, 100), 0)
	}
	halve := st.shader("halve.glsl", "vec4 shade(vec2 uv, vec4 c) { return vec4(c.rgb / 2.0, c.a); }")
	resample := st.shader("resample.glsl", "vec4 shade(vec2 uv, vec4 c) { c = image(uv); return vec4(c.rgb / 2.0, c.a); }")
	check := func(what string, added render.Color) {
		t.Helper()
		p := st.shoot(0)
		p.want(what+", where light was added", added, 100, 100)
		p.want(what+", where half is covered", rgb(50, 0, 50), 70, 100)
		p.want(what+", where nothing was drawn", rgb(0, 0, 100), 130, 100)
	}
	effects := archetype.Of[render.Effects](st.View())
	effects.Set(camera, render.Effects{render.Grade{Exposure: -1}})
	check("a grade", rgb(100, 0, 100))

	// A shader gets that light as red with an alpha of 200, which leaves 55/255 of the background.
	translucent := rgb(100, 0, 22)
	effects.Set(camera, render.Effects{halve})
	check("an effect's shader", translucent)
	effects.Set(camera, render.Effects{resample})
	check("one that samples", translucent)
	effects.Set(camera, nil)
	shown = halve
	check("a sprite's shader", translucent)
}

func TestAGradeCanLookUpInATargetThatCameLater(t *testing.T) {
	st := offscreen(t)
	table := render.Target{Name: "table", Size: image.Pt(4, 2)}
	st.View().Spawn(render.Camera{Background: red}, render.Effects{render.Grade{Table: table.Image()}})
	st.shoot(0).want("before its camera", red, 100, 100)
	st.View().Spawn(render.Camera{Background: green}, table)
	st.shoot(0).want("with it", green, 100, 100)
}

func TestALightOfAnyRadiusFillsTheView(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: white, Zoom: 2, Angle: math.Pi / 2}, render.Lighting{})
	st.View().Spawn(render.Camera{Background: white, Zoom: 2, Viewport: render.RectAt(0, 0.5, 1, 0.5), Order: 1}, render.Lighting{})
	for _, radius := range []float32{1e5, 1e9, float32(math.Inf(1))} {
		light := render.Light{Radius: radius, Intensity: 0.4}
		draw := func(c *render.Canvas) { c.Light(light, vec(-20, 0), 0) }
		st.sketch(draw).want("all round", rgb(102, 102, 102), 0, 0, 199, 0, 0, 199, 199, 199)

		light.Cone = 1
		p := st.sketch(draw) // the lower camera shows the light at pixel 60, 150
		p.want("in the beam", rgb(102, 102, 102), 80, 150, 199, 150, 199, 180)
		p.want("beside and behind it", black, 80, 190, 40, 150)
	}
}

func TestAGradesTableMayLoadInTheMiddleOfAFrame(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: red}, render.Effects{render.Grade{Table: asset.ImageAt("table")}})
	st.shoot(0)
	st.reported("table")
	p := st.sketch(func(*render.Canvas) { st.paint("table", 4, 2, func(int, int) render.Color { return green }) })
	p.want("the table's colour", green, 100, 100)
}
