//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// checkStyle draws a colour over a ground in every way that there is, with a blend mode and a flash.
func checkStyle(st *stage, color render.Color, blend render.Blend, flash render.Flash, want render.Color) {
	st.t.Helper()
	ground := render.Color{R: 100, G: 200, B: 50, A: 255}
	camera := st.View().Spawn(render.Camera{Background: ground})
	sprite := render.Sprite{Image: st.solid(color, 10, 10)}
	material := render.Material{Fill: color}
	shader := render.Shader{Source: asset.ShaderAt("same.glsl")}

	var ways []string
	next := func(way string) engine.Vec2 {
		ways = append(ways, way)
		return vec(float32(len(ways))*12-100, 0)
	}
	for i, w := range []*engine.World{st.Sim(), st.View()} {
		for _, parts := range [][]any{{sprite}, {render.Box(10, 10), material}, {render.Overlays{1: {Sprite: sprite}}}, {sprite, shader}} {
			at := engine.Position(next(fmt.Sprintf("a %T with %d more in world %d", parts[0], len(parts)-1, i)))
			defer w.Despawn(w.Spawn(append(parts, at, blend, flash)...))
		}
	}
	p := st.sketch(func(canvas *render.Canvas) {
		pen := canvas.World(0).Blended(blend).Flashed(flash)
		pen.Sprite(sprite, next("a pen's sprite"), 0)
		pen.Shape(render.Box(10, 10), next("a pen's shape"), 0, material)
		pen.Shaded(&shader).Sprite(sprite, next("a shaded pen's sprite"), 0)
		render.Dots(pen, []engine.Vec2{next("a dot")}, 10, color)
		render.Sprites(pen, []engine.Vec2{next("a crowd")}, sprite)
		canvas.Screen(0).Blended(blend).Flashed(flash).Text("█", vec(20, 0), render.TextStyle{Size: 60, Color: color})
	})
	style := fmt.Sprintf("%v in mode %d with %v", color, blend, flash)
	for i, way := range ways {
		p.want(way+", "+style, want, 12*(i+1), 100)
		p.want("beside "+way+", "+style, ground, 12*(i+1), 107)
	}
	p.want("text, "+style, want, 40, 30)
	st.View().Despawn(camera)
}

func TestBlendModesAndFlashesOnAllThatIsDrawn(t *testing.T) {
	st := offscreen(t)
	st.must(st.assets.AddShader(asset.ShaderAt("same.glsl"), "vec4 shade(vec2 uv, vec4 color) { return color; }"))
	rgb := func(r, g, b uint8) render.Color { return render.Color{R: r, G: g, B: b, A: 255} }
	opaque := rgb(51, 102, 204) // 0.2, 0.4, 0.8, over 100, 200, 50
	half := opaque.Alpha(0.5)
	none := render.Flash{}
	halfRed := render.Flash{Color: red, Amount: 0.5} // gives 153, 51, 102

	checkStyle(st, opaque, render.BlendAlpha, none, opaque)
	checkStyle(st, opaque, render.BlendAdd, none, rgb(151, 255, 254))
	checkStyle(st, opaque, render.BlendMultiply, none, rgb(20, 80, 40))
	checkStyle(st, opaque, render.BlendScreen, none, rgb(131, 222, 214)) // the sum, less the product
	checkStyle(st, half, render.BlendAlpha, none, rgb(75, 151, 127))
	checkStyle(st, half, render.BlendAdd, none, rgb(126, 251, 152))
	checkStyle(st, half, render.BlendMultiply, none, rgb(60, 140, 45))
	checkStyle(st, half, render.BlendScreen, none, rgb(116, 211, 132))

	checkStyle(st, opaque, render.BlendAlpha, render.Flash{Amount: 7}, white)
	checkStyle(st, opaque, render.BlendAlpha, render.Flash{Amount: -1}, opaque)
	checkStyle(st, opaque, render.BlendAlpha, halfRed, rgb(153, 51, 102))
	checkStyle(st, opaque, render.BlendAlpha, render.Flash{Color: red.Alpha(0.5), Amount: 1}, rgb(153, 51, 102))
	checkStyle(st, half, render.BlendAlpha, halfRed, rgb(127, 125, 76))
	checkStyle(st, half, render.BlendAdd, halfRed, rgb(177, 226, 101))
	checkStyle(st, opaque, render.BlendMultiply, halfRed, rgb(60, 40, 20))
}

func TestOnlyMultiplyAndScreenSplitADrawCall(t *testing.T) {
	st := offscreen(t)
	sprite := render.Sprite{Image: st.solid(red, 4, 4)}
	var middle archetype.Entity
	for i := range 9 {
		e := st.Sim().Spawn(engine.Position{}, sprite, render.Blend(i%2), render.Flash{Amount: float32(i % 3)})
		st.Sim().Spawn(engine.Position{}, render.Circle(2))
		if i == 4 {
			middle = e
		}
	}
	for blend, want := range []int{1, 1, 3, 3} {
		archetype.Of[render.Blend](st.Sim()).Set(middle, render.Blend(blend))
		if got := st.drawCalls(); got != want {
			t.Errorf("mode %d: %d draw calls, want %d", blend, got, want)
		}
	}
}

func TestALookDressesEveryKindOfEntity(t *testing.T) {
	st := offscreen(t)
	var e archetype.Entity
	var look render.Look
	st.Add(engine.Draw, func(s *engine.System) func() {
		looks := render.LooksOf(s)
		return func() { *looks.Get(e) = look }
	})
	own := render.Color{R: 200, G: 100, B: 40, A: 255}
	for _, parts := range [][]any{
		{render.Sprite{Image: st.solid(own, 20, 10)}},
		{render.Sprite{Image: st.solid(white, 4, 2), Size: vec(10, 0), Tint: own}, engine.Scale{X: 2, Y: 2}},
		{render.Overlays{3: {Sprite: render.Sprite{Image: st.solid(own, 20, 10)}}}},
		{render.Box(10, 10), render.Material{Fill: own}, engine.Scale{X: 2, Y: 1}},
	} {
		what := fmt.Sprintf("a %T with %d more", parts[0], len(parts)-1)
		e = st.Sim().Spawn(append(parts, engine.Position{})...)
		look = render.Look{Tint: render.Hex(0x80ff00), Offset: vec(30, 20), Scale: vec(0, 4)}
		p := st.shoot(0)
		p.covers(what, p.color(0, 0), image.Rect(120, 60, 140, 100))
		p.want(what+", tinted", render.Color{R: 100, G: 100}, 130, 80)

		camera := st.View().Spawn(render.Camera{Background: black})
		look = render.Look{Tint: white.Alpha(0.5)}
		st.shoot(0).want(what+", faded", render.Color{R: 100, G: 50, B: 20}, 100, 100)
		look = render.Look{Flash: render.Flash{Color: blue, Amount: 0.5}}
		st.shoot(0).want(what+", flashed", render.Color{R: 100, G: 50, B: 148}, 100, 100)
		archetype.Of[render.Flash](st.Sim()).Set(e, render.Flash{Color: green, Amount: 0.5}) // gives 100, 178, 20
		st.shoot(0).want(what+", flashed twice", render.Color{R: 50, G: 89, B: 138}, 100, 100)
		st.View().Despawn(camera)
		st.Sim().Despawn(e)
	}
}
