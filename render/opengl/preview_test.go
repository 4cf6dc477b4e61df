//go:build cgo && !js

package opengl

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

const stripes = `uniform vec3 ink; // uniform float ignored;
uniform sampler2D pattern;
vec4 shade(vec2 uv, vec4 color) { return vec4(ink * texture(pattern, uv).rgb, uv.x < 0.5 ? 1.0 : 0.0); }`

// gallery has something of every kind that the scene draws, to the left of a tile map.
type gallery struct {
	under, holed, front, back, child, glowing, added, label, shaded, bare archetype.Entity
}

func hang(st *mapStage) (g gallery) {
	render.Animate(st.App)
	sim := st.Sim()
	at := func(x, y float32) engine.Position { return engine.Position{X: x, Y: y} }
	fill := func(c render.Color) render.Material { return render.Material{Fill: c} }
	sheet := render.Sprite{Image: st.quarters(), Size: vec(40, 40)}
	frame := st.paint("frame", 3, 3, func(x, y int) render.Color {
		if x == 1 && y == 1 {
			return render.Color{}
		}
		return green
	})
	st.files["stripes.frag"] = &fstest.MapFile{Data: []byte(stripes)}
	shader := render.Shader{Source: asset.ShaderAt("stripes.frag")}.With("ink", 1, 0.5, 1).WithImage("pattern", sheet.Image)

	g.holed = sim.Spawn(at(-280, 80), render.Sprite{Image: frame, Size: vec(60, 60)}, render.Layer(1))
	g.under = sim.Spawn(at(-260, 80), render.Box(110, 70), fill(blue))
	g.front = sim.Spawn(at(-160, 70), render.Circle(25), fill(red), render.ByY{})
	g.back = sim.Spawn(at(-160, 90), render.Circle(25), fill(white), render.ByY{})
	parent := sim.Spawn(at(-90, 60), engine.Rotation{Angle: 1.2}, engine.Scale{X: 2, Y: 2})
	g.child = sim.Spawn(at(15, 0), engine.ChildOf{Parent: parent}, render.Box(20, 8), fill(magenta))
	g.glowing = sim.Spawn(at(-280, -10), render.Circle(20), render.Material{Fill: white, Glow: red, GlowRadius: 30})
	g.added = sim.Spawn(at(-200, -10), sheet, render.BlendAdd)
	g.shaded = sim.Spawn(at(-130, -10), render.Box(60, 40), shader)
	g.label = sim.Spawn(at(-300, -70), render.Text{Content: "i      i", Number: 7, Style: render.TextStyle{Size: 30}})
	g.bare = sim.Spawn(at(-230, 100))

	sheet.FlipX = true
	sim.Spawn(at(-60, -10), sheet, render.BlendMultiply, render.Flash{Color: white, Amount: 0.5})
	sheet.Region = render.Region{W: 10, H: 5}
	sim.Spawn(at(-60, -70), sheet, render.Animation{Frames: 4, Progress: 2}, render.Overlays{{Sprite: render.Sprite{Image: frame, Size: vec(18, 18)}}})
	sim.Spawn(at(-130, -70), sheet, render.Hidden{})
	st.View().Spawn(at(-215, 60), render.Box(16, 16), fill(magenta))

	st.Add(engine.Draw, func(s *engine.System) func() {
		looks := render.LooksOf(s)
		particles := render.ParticlesOf(s)
		kind := &render.ParticleKind{Sprite: render.Sprite{Image: frame, Size: vec(21, 21)}, Life: only(99), Colors: opaque}
		particles.Burst(kind, render.Burst{At: vec(-170, -150), Count: 1})
		return func() { looks.Get(g.back).Tint = green }
	})
	st.draw = func(c *render.Canvas) {
		pen := c.World(2)
		pen.Rect(render.RectAt(-250, 50, 20, 20), 0, fill(white))
		pen.Flashed(render.Flash{Color: blue, Amount: 0.5}).Sprite(sheet, vec(-280, -150), 0)
		pen.Shaded(&shader).Sprite(sheet, vec(-220, -150), 0)
		pen.Text("pen", vec(-140, -140), render.TextStyle{Size: 24})
		render.Dots(pen, []engine.Vec2{{X: -70, Y: -150}, {X: -50, Y: -150}}, 8, white)
		render.Sprites(pen, []engine.Vec2{{X: -70, Y: -190}}, sheet)
	}
	return g
}

// The steps share one page, since a browser is slow to start.
func TestTheInspectorsSceneInChromium(t *testing.T) {
	maps := newMapStage(t)
	g := hang(maps)
	maps.show("levels/animated.tmx")
	for range 20 { // to a later frame of the tiles' animations
		maps.must(maps.Tick())
	}
	st := openScene(t, maps)
	movedByFit := st.script(`const first = camera.x; $('fit').click(); return camera.x - first`)
	if movedByFit != "0" {
		t.Error("the first view has left the tile map out")
	}
	middle := vec(-40, -40)
	st.showsTheGame("the gallery", middle, 1)

	t.Log("a click picks what is drawn there")
	var nothing archetype.Entity
	st.picks("an opaque texel", vec(-300, 80), g.holed)
	st.picks("a transparent texel", vec(-280, 80), g.under)
	st.picks("a shape under a pen's", vec(-240, 60), g.under)
	st.picks("a shape under the presentation's", vec(-215, 60), g.under)
	st.picks("the lower of two that are ordered by y", vec(-160, 88), g.front)
	st.picks("the higher", vec(-160, 108), g.back)
	st.picks("the corner of a circle's quad", vec(-182, 48), nothing)
	st.picks("the end of a turned child", vec(-73, 104), g.child)
	st.picks("a glowing shape", vec(-296, -10), g.glowing)
	st.picks("its glow", vec(-304, -10), nothing)
	st.picks("an added sprite", vec(-215, -25), g.added)
	st.picks("what a shader paints", vec(-155, -10), g.shaded)
	st.picks("what it leaves out", vec(-105, -10), nothing)
	st.picks("a gap in a text", vec(-270, -85), g.label)
	st.picks("a hidden sprite", vec(-145, -85), nothing)
	st.picks("a tile", vec(24, -8), st.level)
	st.script(`$('marks').click()`)
	st.picks("a dot over a shape", vec(-230, 100), g.bare)

	t.Log("a rectangle takes what shows in it")
	st.script(`(await load('game.js')).select(null); $('marks').click()`)
	got := st.script(`return (await load('picture.js')).picturedIn(camera, camera.toScreen(-190, 120), camera.toScreen(-70, 50)).sort()`)
	if want := fmt.Sprintf("%v,%v,%v", g.front, g.back, g.child); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	t.Log("edits show without a tick, at another zoom")
	st.betweenFrames(func() {
		archetype.Of[render.Sprite](st.Sim()).Set(g.holed, render.Sprite{Image: st.solid(red, 50, 30)})
		archetype.Of[engine.Position](st.Sim()).Set(st.level, engine.Position{X: -200, Y: 40})
		st.Sim().Despawn(g.front)
		st.Sim().Spawn(engine.Position{X: -100, Y: 120}, render.Ring(20, 5), render.Material{Fill: white})
		st.MarkEdited()
	})
	st.showsTheGame("the edits", vec(-170, 30), 2)

	t.Log("the picture comes back after the browser has lost its context")
	st.script(`const gl = (await load('picture.js')).stage.getContext('webgl2'), loser = gl.getExtension('WEBGL_lose_context');
		gl.canvas.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext())); loser.loseContext()`)
	st.showsTheGame("the restored context", middle, 1)

	t.Log("a shader that the browser cannot build is named")
	st.betweenFrames(func() {
		st.files["broken.frag"] = &fstest.MapFile{Data: []byte("vec4 shade(vec2 uv, vec4 color) { return nonsense; }")}
		archetype.Of[render.Shader](st.Sim()).Set(g.shaded, render.Shader{Source: asset.ShaderAt("broken.frag")})
	})
	st.untilTrue(`$('scene-note').textContent.includes('nonsense')`)
	st.picks("the shape without its shader", vec(-105, -10), g.shaded)
}
