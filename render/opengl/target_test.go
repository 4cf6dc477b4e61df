//go:build cgo

package opengl

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// faraway is a place that the default camera does not see.
var faraway = vec(1000, 0)

// film spawns the four quarters far away, and a camera that draws them, twice as large, into a target of 40×20.
func (st *stage) film() (render.Target, archetype.Entity) {
	st.t.Helper()
	target := render.Target{Name: "film", Size: image.Pt(40, 20)}
	st.Sim().Spawn(engine.Position(faraway), render.Sprite{Image: st.quarters()})
	return target, st.View().Spawn(render.Camera{Center: faraway, Zoom: 2}, target)
}

// showsQuarters checks that a rectangle holds exactly the four quarters, upright.
func (p picture) showsQuarters(what string, r image.Rectangle) {
	p.t.Helper()
	half := r.Size().Div(2)
	for i, want := range []render.Color{red, green, blue, white} {
		p.fills(what, want, image.Rectangle{Max: half}.Add(r.Min).Add(image.Pt(i%2*half.X, i/2*half.Y)))
	}
}

func TestASpriteShowsWhatACameraDrewInTheSameFrame(t *testing.T) {
	st := offscreen(t)
	target, camera := st.film()
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: target.Image()})
	st.Sim().Spawn(engine.Position{Y: -50}, render.Sprite{Image: st.quarters()})
	st.draw = func(c *render.Canvas) {
		c.Screen(0).Sprite(render.Sprite{Image: target.Image(), Region: render.Region{X: 20, H: 10}}, vec(10, 5), 0)
	}
	p := st.shoot(0)
	p.showsQuarters("the target", image.Rect(80, 90, 120, 110))
	p.fills("a region of it, on the screen", green, image.Rect(0, 0, 20, 10))
	if at := st.screen.ToWorld(vec(100, 100)); at != vec(0, 0) {
		t.Errorf("the middle of the screen is at %v, so the target's camera is the main one", at)
	}
	if n := st.drawCalls(); n != 4 {
		t.Errorf("%d draw calls, want one into the target, one to copy it, one for the world and one for the screen", n)
	}

	archetype.Of[render.Target](st.View()).Get(camera).Size = image.Pt(80, 40)
	archetype.Of[render.Camera](st.View()).Get(camera).Zoom = 4
	st.shoot(0).showsQuarters("resized", image.Rect(60, 80, 140, 120))
}

func TestATargetKeepsItsPictureUntilItIsReleased(t *testing.T) {
	st := offscreen(t)
	target, camera := st.film()
	st.window.status.SetMinimized(true)
	st.must(st.Frame(0))
	st.must(st.window.Present())
	st.window.status.SetMinimized(false)
	st.View().Despawn(camera)

	st.View().Spawn(engine.Position{}, render.Sprite{Image: target.Image()})
	st.shoot(0).showsQuarters("without its camera", image.Rect(80, 90, 120, 110))
	st.View().Spawn(engine.Position{}, render.Sprite{Image: st.solid(black, 2100, 2)}, render.Layer(-1))
	st.shoot(0).showsQuarters("after the atlas has grown", image.Rect(80, 90, 120, 110))

	st.assets.Release(target.Image())
	st.shoot(0).want("released", magenta, 95, 95, 105, 105)
}

func TestATargetMayBeLargerThanAPageOfTheAtlas(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "wide", Size: image.Pt(2200, 10)}
	st.Sim().Spawn(engine.Position{X: 1000 + 948}, render.Sprite{Image: st.quarters()}) // across the cut, at 2,048
	st.View().Spawn(render.Camera{Center: faraway, Layers: render.Layers(0, 0)}, target)
	st.View().Spawn(engine.Position{X: -948}, render.Sprite{Image: target.Image()}, render.Layer(1))
	st.shoot(0).showsQuarters("across the cut", image.Rect(90, 95, 110, 105))
}

func TestATargetIsTransparentWhereNothingIsDrawn(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "portrait", Size: image.Pt(100, 20)}
	st.View().Spawn(render.Camera{Center: faraway}, target)
	st.View().Spawn(render.Camera{Center: faraway, Order: 1, Viewport: render.RectAt(0.8, 0, 0.2, 1), Layers: render.Layers(5, 5), Background: green}, target)
	st.View().Spawn(render.Camera{Background: blue})
	st.draw = func(c *render.Canvas) {
		c.World(0).Shape(render.Box(20, 20), vec(980, 0), 0, render.Material{Fill: red.Alpha(0.5)})
		c.World(0).Blended(render.BlendAdd).Shape(render.Box(20, 20), vec(1000, 0), 0, render.Material{Fill: red})
		c.Screen(0).Sprite(render.Sprite{Image: target.Image()}, vec(100, 100), 0)
	}
	p := st.shoot(0)
	p.want("where it is empty", blue, 60, 100)
	p.want("half red", rgb(128, 0, 127), 80, 100)
	p.want("added red", magenta, 100, 100)
	p.want("a second camera's background", green, 140, 100)
}

func TestACameraThatSeesItsOwnTargetSeesTheFrameBefore(t *testing.T) {
	st := offscreen(t)
	target := render.Target{Name: "hall", Size: image.Pt(200, 200)}
	st.View().Spawn(render.Camera{}, target)
	st.View().Spawn(engine.Position{X: -80}, render.Sprite{Image: st.solid(red, 10, 10)})
	st.View().Spawn(engine.Position{X: 20}, render.Sprite{Image: target.Image()})
	for frame := range 3 {
		st.shoot(0).covers("the square and its echoes", black, image.Rect(15, 95, 45+20*frame, 105))
	}
}

func TestATargetThatNoCameraFillsShowsThePlaceholder(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(engine.Position{}, render.Sprite{Image: render.Target{Name: "film"}.Image()})
	st.shoot(0).want("before its camera", magenta, 95, 95, 105, 105)
	st.film()
	st.shoot(0).showsQuarters("with it", image.Rect(80, 90, 120, 110))
}

func TestABadTargetIsExplained(t *testing.T) {
	size := image.Pt(8, 8)
	for words, targets := range map[string][]render.Target{
		`cannot have the Name ""`:              {{Size: size}},
		`cannot have the Name "../hero.png"`:   {{Name: "../hero.png", Size: size}},
		`"a" cannot be 0×0`:                    {{Name: "a"}},
		"must be from 1 to 8192":               {{Name: "a", Size: image.Pt(1, 9000)}},
		`two cameras draw into the Target "a"`: {{Name: "a", Size: size}, {Name: "a", Size: size.Mul(2)}},
	} {
		app := engine.New(engine.Options{})
		render.Install(app)
		for _, target := range targets {
			app.View().Spawn(render.Camera{}, target)
		}
		wantError(t, app.Frame(0), words)
	}
}

func TestShadersSampleFurtherImages(t *testing.T) {
	st := offscreen(t)
	target, _ := st.film()
	show := st.shader("show.glsl", "uniform sampler2D first, second;\nuniform float shift;\n"+
		"vec4 shade(vec2 uv, vec4 c) { return texture(first, uv + shift) + texture(second, uv); }")
	canvas := render.Sprite{Image: st.solid(white, 40, 20)}
	shaded := st.Sim().Spawn(engine.Position{}, canvas, show)
	with := func(shader render.Shader) picture {
		archetype.Of[render.Shader](st.Sim()).Set(shaded, shader)
		return st.shoot(0)
	}

	with(show).want("with no image", black, 100, 100)
	with(show.WithImage("first", asset.Image{})).want("with the zero handle", black, 100, 100)
	p := with(show.WithImage("first", target.Image()))
	p.want("a target's upper left", red, 80, 90, 98, 98)
	p.want("its lower left", blue, 80, 109, 98, 101)
	with(show.WithImage("first", target.Image()).With("shift", 0.5)).want("a target, beyond its edge", white, 85, 95, 115, 105)
	p = with(show.WithImage("first", st.quarters()).With("shift", 0.5))
	p.want("an image, shifted", white, 90, 95)
	p.want("and repeated", red, 110, 105)
	with(show.WithImage("first", st.solid(red, 1, 1)).WithImage("second", st.solid(green, 3, 3))).want("two", rgb(255, 255, 0), 100, 100)
	with(show.WithImage("first", st.solid(red.Alpha(0.5), 1, 1))).want("straight alpha", rgb(128, 0, 0), 100, 100)

	changing := show.WithImage("first", st.solid(red, 1, 1)).WithImage("first", st.paint("changing", 2, 2, func(int, int) render.Color { return green }))
	with(changing).want("set twice", green, 100, 100)
	st.paint("changing", 5, 3, func(int, int) render.Color { return blue })
	st.shoot(0).want("reloaded", blue, 100, 100)

	with(show.WithImage("first", asset.ImageAt("none.png")))
	st.reported("none.png")
	with(show.WithImage("shift", st.quarters()))
	st.reported(`"shift" is not a sampler2D`)
	with(show.With("second", 1))
	st.reported(`"second" is a sampler2D, so it takes no numbers; use SetImage`)
}
