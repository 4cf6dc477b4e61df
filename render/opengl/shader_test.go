//go:build cgo

package opengl

import (
	"image"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// shader writes a file, and returns the material that uses it.
func (st *stage) shader(path, text string) render.Shader {
	st.files[path] = &fstest.MapFile{Data: []byte(text)}
	return render.Shader{Source: asset.ShaderAt(path)}
}

func TestShadersColourSpritesShapesAndText(t *testing.T) {
	st := offscreen(t)
	// Its names are ones that the renderer's own code might have had.
	mix := st.shader("mix.glsl", "\ufeffuniform vec3 fill;\r\nuniform float edge;\r\nuniform int kind;\r\nuniform bool at;\r\n"+
		"vec4 shade(vec2 uv, vec4 color) {\r\n"+
		"  if (kind == 1) return image(vec2(1.0 - uv.x, uv.y));\r\n"+
		"  if (at) return vec4(step(0.5, uv), time, color.a);\r\n"+
		"  return vec4(mix(color.rgb, fill, edge), color.a);\r\n} // no newline")
	sprite := render.Sprite{Image: st.quarters()}
	flashing := st.Sim().Spawn(engine.Position{Y: 80}, sprite, mix.With("fill", 0, 0, 1).With("edge", 0.5))
	st.Sim().Spawn(engine.Position{Y: 60}, sprite, mix)
	st.Sim().Spawn(engine.Position{Y: 40}, sprite, mix.With("kind", 1))
	st.Sim().Spawn(engine.Position{Y: 20}, sprite, render.Shader{})
	st.Sim().Spawn(engine.Position{}, render.Circle(10), mix.With("at", 1))
	st.draw = func(c *render.Canvas) {
		greened := mix.With("fill", 0, 1, 0).With("edge", 1)
		c.Screen(0).Shaded(&greened).Text("█", vec(0, 0), render.TextStyle{Size: 30})
	}
	p := st.shoot(100 * time.Millisecond)
	p.want("mixed", render.Hex(0x800080), 92, 17)
	p.want("with no uniform set, after one that had some", red, 92, 37)
	p.want("mirrored by image", green, 92, 57)
	p.want("with no source", red, 92, 77)
	p.want("a shape's upper right", render.RGB(1, 0, 0.1), 104, 96)
	p.want("its lower left", render.RGB(0, 1, 0.1), 96, 104)
	p.want("outside it", black, 91, 91)
	p.want("text", green, 8, 15)

	archetype.Of[render.Shader](st.Sim()).Get(flashing).Set("edge", 1)
	st.shoot(0).want("after Set", blue, 92, 17)
}

func TestEqualMaterialsShareADrawCall(t *testing.T) {
	st := offscreen(t)
	dim := st.shader("dim.glsl", "uniform float k;\nvec4 shade(vec2 uv, vec4 c) { return c * k; }")
	for i := range 100 {
		st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.quarters()}, render.Layer(i%2), dim.With("k", float32(i%2)))
	}
	if n := st.drawCalls(); n != 2 {
		t.Errorf("%d draw calls for two materials on a layer each", n)
	}
}

func TestAFaultyShaderIsExplainedOnceShowsAndMends(t *testing.T) {
	st := offscreen(t)
	water := render.Shader{Source: asset.ShaderAt("fx/water.glsl")}
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.solid(red, 20, 20)}, water)
	st.Sim().Spawn(engine.Position{X: 50}, render.Box(20, 20), water)
	broken := func(words string) {
		t.Helper()
		st.shoot(0)
		st.shoot(0).want(words, magenta, 92, 92, 108, 108, 142, 92)
		st.reported(words)
	}
	rewrite := func(text string) {
		t.Helper()
		st.shader("fx/water.glsl", text)
		st.must(st.assets.Reload(water.Source))
	}
	broken(`"fx/water.glsl"`)
	const good = "vec4 shade(vec2 uv, vec4 color) {\n  return vec4(0.0, 1.0, 0.0, color.a);\n}\n"
	for text, words := range map[string]string{
		"// water\n\nvec4 shade(vec2 uv, vec4 color) {\n  return colour;\n}\n": "fx/water.glsl:4: " + undeclared("colour"),
		"#version 330 core\n" + good:                                                "fx/water.glsl:1: ",
		"vec4 tint() { return vec4(1.0); }":                                         "fx/water.glsl: it must define vec4 shade",
		"uniform mat2 m;\nvec4 shade(vec2 uv, vec4 c) { return vec4(m * uv, uv); }": "fx/water.glsl: the uniform m cannot be set",
	} {
		rewrite(text)
		broken(words)
		rewrite(good)
		st.shoot(0).fills("mended", green, image.Rect(90, 90, 110, 110))
	}

	st.Sim().Spawn(engine.Position{}, render.Box(9, 9), water.With("shad", 1))
	st.shoot(0)
	st.shoot(0).want("with a misspelt uniform", green, 100, 100)
	st.reported(`fx/water.glsl: it has no uniform "shad"`)
}
