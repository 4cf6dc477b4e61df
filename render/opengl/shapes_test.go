//go:build cgo

package opengl

import (
	"image"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestShapesCoverTheirExactArea(t *testing.T) {
	const pi = math.Pi
	a := vec(0, 60)
	b := vec(-40, -30)
	c := vec(40, -30)
	one := engine.Scale{X: 1, Y: 1}
	st := offscreen(t)
	for _, tc := range []struct {
		name    string
		shape   render.Shape
		scale   engine.Scale
		angle   float32
		area    float64
		in, out []int
	}{
		{"zero value", render.Shape{}, engine.Scale{X: 60, Y: 60}, 0, pi * 900, []int{128, 100}, []int{131, 100}},
		{"circle", render.Circle(50), one, 0, pi * 2500, []int{100, 100, 148, 100, 65, 66}, []int{151, 100, 137, 137}},
		{"ellipse", render.Circle(20), engine.Scale{X: 4, Y: 1}, 0, pi * 1600, []int{177, 100}, []int{100, 121}},
		{"box", render.Box(80, 40), one, 0, 3200, []int{60, 80, 139, 119}, []int{59, 80, 60, 79, 140, 119, 139, 120}},
		{"turned box", render.Box(120, 10), one, pi / 4, 1200, []int{135, 64}, []int{135, 135}},
		{"box after many turns", render.Box(120, 10), one, 2000*pi + pi/4, 1200, []int{135, 64}, []int{135, 135}},
		{"rounded box", render.Box(80, 60).Rounded(20), one, 0, 4800 - (4-pi)*400, []int{60, 100}, []int{62, 72}},
		{"scaled capsule", render.Box(40, 20).Rounded(99), engine.Scale{X: 2, Y: 2}, 0, 1600 + pi*400, []int{138, 100}, []int{138, 82}},
		{"triangle", render.Triangle(a, b, c), one, 0, 3600, []int{100, 45, 63, 128}, []int{70, 60, 100, 131}},
		{"clockwise triangle", render.Triangle(c, b, a), one, 0, 3600, []int{100, 45}, []int{70, 60}},
		{"mirrored triangle", render.Triangle(a, b, c), engine.Scale{X: 1, Y: -1}, 0, 3600, []int{100, 155}, []int{100, 45}},
		// Its inradius is 20, so the corners cut away a copy at half size, less that copy's incircle.
		{"rounded triangle", render.Triangle(vec(0, 0), vec(80, 0), vec(0, 60)).Rounded(10), one, 0, 1800 + pi*100, []int{120, 99}, []int{100, 99}},
		{"sector", render.Sector(60, 0, pi/2), one, 0, pi * 900, []int{101, 98, 140, 60}, []int{98, 70, 130, 101}},
		{"backward sector", render.Sector(60, 0, -pi/2), one, 0, pi * 900, []int{140, 140}, []int{140, 60}},
		{"mirrored sector", render.Sector(60, 0, pi/2), engine.Scale{X: -1, Y: 1}, 0, pi * 900, []int{60, 60}, []int{140, 60}},
		{"wide sector", render.Sector(60, pi/2, 1.5*pi), one, 0, pi * 2700, []int{60, 60, 140, 140}, []int{130, 70}},
		{"arc", render.Arc(60, 20, 0, pi), one, 0, pi * 1000, []int{100, 50, 50, 98}, []int{100, 70, 100, 150}},
		{"rounded arc", render.Arc(60, 20, 0, pi).Rounded(10), one, 0, pi*1100 - 400, []int{100, 50}, []int{158, 98}},
		{"ring", render.Ring(60, 10), one, 0, pi * 1100, []int{155, 100, 45, 100, 100, 155}, []int{100, 100, 148, 100}},
		{"hair", render.Box(150, 0.25), one, 0.3, 37.5, nil, nil},
		{"hair ring", render.Ring(60, 0.25), one, 0, pi * 29.9, nil, nil},
	} {
		e := st.View().Spawn(engine.Position{}, tc.shape, tc.scale, engine.Rotation{Angle: tc.angle})
		p := st.shoot(0)
		within(t, tc.name+": area", p.ink().area, tc.area, 2+tc.area/200)
		p.want(tc.name, white, tc.in...)
		p.want(tc.name, black, tc.out...)
		st.View().Despawn(e)
	}
}

func TestShapesWithoutAreaOrPlaceDrawNothing(t *testing.T) {
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	p := offscreen(t).sketch(func(c *render.Canvas) {
		pen := c.World(0)
		glowing := render.Material{Fill: white, Outline: white, Glow: white, GlowRadius: 9}
		for _, shape := range []render.Shape{
			render.Circle(0), render.Circle(-9), render.Circle(nan), render.Box(0, 50), render.Box(-50, 50), render.Box(nan, 5),
			render.Sector(50, 1, 0), render.Ring(50, 0), render.Ring(0, 0),
			render.Triangle(vec(0, 0), vec(10, 10), vec(20, 20)), render.Triangle(vec(0, 0), vec(0, 0), vec(0, 0)),
		} {
			pen.Shape(shape, vec(0, 0), 0, glowing)
		}
		pen.Shape(render.Circle(9), vec(nan, 0), 0, glowing)
		pen.Shape(render.Circle(9), vec(0, inf), 0, glowing)
		pen.Arrow(vec(3, 3), vec(3, 3), 2, white)
	})
	within(t, "area", p.ink().area, 0, 0)
}

func TestEdgesAreOnePixelSoftAtAnyZoom(t *testing.T) {
	st := offscreen(t)
	for _, radius := range []float32{0.01, 50, 9000} {
		camera := st.View().Spawn(render.Camera{Extent: vec(4*radius, 4*radius)})
		p := st.sketch(func(c *render.Canvas) { c.World(0).Shape(render.Circle(radius), vec(0, 0), 0, render.Material{}) })
		within(t, "pixels on the rim", float64(p.ink().partial), 0.8*2*math.Pi*50, 40)
		st.View().Despawn(camera)
	}
}

func TestMaterials(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: blue})
	box := func(m render.Material) picture { // from pixel 50 up to 150
		return st.sketch(func(c *render.Canvas) { c.World(0).Shape(render.Box(100, 100), vec(0, 0), 0, m) })
	}
	half := render.RGB(0.5, 0, 0.5)

	box(render.Material{}).want("zero value", white, 100, 100)
	box(render.Material{Fill: red.Alpha(0.5)}).want("alpha", half, 100, 100)
	box(render.Material{Fill: black.Alpha(0)}).want("faded black", blue, 100, 100)

	p := box(render.Material{Fill: red, Outline: green, OutlineWidth: 5})
	p.want("outline", green, 50, 100, 54, 100, 149, 149)
	p.want("within the outline", red, 55, 100)
	p.want("beyond the outline", blue, 49, 100)

	p = box(render.Material{Outline: green})
	p.want("hairline", green, 50, 100)
	p.want("no fill", blue, 51, 100, 100, 100)

	box(render.Material{Fill: green, Outline: red, OutlineWidth: 5, Fade: 0.5}).want("faded outline, hiding the fill", half, 52, 100)
	box(render.Material{Fill: red, Glow: red, GlowRadius: 20, Fade: 1}).want("fully faded", blue, 48, 100, 100, 100)

	p = box(render.Material{Fill: green, Glow: red, GlowRadius: 20})
	p.want("fill over the glow", green, 50, 100)
	p.want("beyond the glow", blue, 170, 100, 165, 165)
	for x := 150; x < 165; x++ {
		if p.color(x, 100).R <= p.color(x+1, 100).R {
			t.Errorf("the glow does not fall from x=%d", x)
		}
	}
}

func TestScaleLeavesOutlinesAndGlowsEven(t *testing.T) {
	st := offscreen(t)
	for _, shape := range []render.Shape{render.Box(20, 20), render.Circle(10)} {
		e := st.View().Spawn(engine.Position{Y: -0.5}, shape, engine.Scale{X: 8, Y: 3},
			render.Material{Outline: green, OutlineWidth: 4, Glow: red, GlowRadius: 10})
		p := st.shoot(0)
		p.want("outline at the far side", green, 176, 100, 179, 100)
		p.want("outline at the near side", green, 100, 71, 100, 73)
		if p.color(175, 100).G > 2 || p.color(100, 75).G > 2 {
			t.Error("the outline is too wide")
		}
		if k := p.ink(); !k.bounds.In(image.Rect(14, 64, 186, 137)) {
			t.Errorf("the glow reaches %v", k.bounds)
		}
		st.View().Despawn(e)
	}
}

func TestLinesAndArrows(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Extent: vec(20, 20)})

	k := st.sketch(func(c *render.Canvas) { c.Screen(0).Line(vec(20, 30), vec(140, 120), 10, white) }).ink()
	within(t, "line's area", k.area, 1500+math.Pi*25, 5)
	nearby(t, "line's centre", k.center, vec(80, 75), 0.1)

	k = st.sketch(func(c *render.Canvas) { c.World(0).Line(vec(-5, 0), vec(5, 0), 0, white) }).ink()
	within(t, "hairline's area", k.area, 101, 2)

	p := st.sketch(func(c *render.Canvas) { c.World(0).Arrow(vec(0, -8), vec(0, 8), 0.6, white) })
	for y := 26; y < 180; y++ {
		p.want("arrow's spine", white, 100, y)
	}
	p.want("head", white, 92, 42, 107, 42)
	p.want("beside the shaft and past the tip", black, 92, 50, 100, 18)
}

func TestDebugLinesAreOnTopAndSwitched(t *testing.T) {
	st := offscreen(t)
	toggle := engine.NewWriter[render.ToggleDebugDraw](st.View())
	st.draw = func(c *render.Canvas) {
		c.Debug().Line(vec(-50, 0), vec(50, 0), 4, red)
		c.Debug().Text("█", vec(0, 50), render.TextStyle{Color: red, Align: render.Center})
		c.Screen(math.MaxInt16).Shape(render.Box(200, 200), vec(100, 100), 0, render.Material{Fill: blue})
	}
	for _, want := range []render.Color{blue, red, blue} {
		st.shoot(0).want("debug drawing", want, 100, 100, 100, 58)
		toggle.Send(render.ToggleDebugDraw{})
	}
}
