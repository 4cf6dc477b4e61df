//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// litStage returns a stage of 200×200 pixels with a lit camera and a floor of one colour. The world point x, y is the
// centre of the pixel 100+x, 100−y.
func litStage(t *testing.T, floor render.Color, lighting render.Lighting) (*stage, archetype.Entity) {
	t.Helper()
	st := offscreen(t)
	return st, st.View().Spawn(render.Camera{Center: vec(-0.5, 0.5), Background: floor}, lighting)
}

func shade(level uint8) render.Color { return rgb(level, level, level) }

// lightsOnly returns the picture of a frame that has these lights at the origin.
func (st *stage) lightsOnly(angle float32, lights ...render.Light) picture {
	st.t.Helper()
	return st.sketch(func(c *render.Canvas) {
		for _, light := range lights {
			c.Light(light, engine.Vec2{}, angle)
		}
	})
}

func TestLightsAddUpAsWorkedOut(t *testing.T) {
	st, camera := litStage(t, rgb(200, 100, 40), render.Lighting{Ambient: rgb(51, 102, 153)})
	ambient := rgb(40, 40, 24)
	st.shoot(0).fills("ambient light alone", ambient, image.Rect(0, 0, 200, 200))

	// At half its radius a light has (1 − 1/4)² = 0.5625 of its strength.
	for _, tc := range []struct {
		what         string
		lights       []render.Light
		center, half render.Color
	}{
		{"white", []render.Light{{}}, rgb(240, 140, 64), rgb(153, 96, 47)},
		{"green", []render.Light{{Color: green}}, rgb(40, 140, 24), rgb(40, 96, 24)},
		{"faded", []render.Light{{Color: white.Alpha(0.4)}}, rgb(120, 80, 40), rgb(85, 63, 33)},
		{"weak", []render.Light{{Intensity: 0.4}}, rgb(120, 80, 40), rgb(85, 63, 33)},
		{"two", []render.Light{{Color: red}, {Color: blue}}, rgb(240, 40, 64), rgb(153, 40, 47)},
		{"more than double", []render.Light{{Intensity: 9}}, rgb(255, 200, 80), rgb(255, 200, 80)},
		{"gathered", []render.Light{{Falloff: 4}}, rgb(240, 140, 64), rgb(96, 68, 35)},
	} {
		for i := range tc.lights {
			tc.lights[i].Radius = 80
		}
		p := st.lightsOnly(0, tc.lights...)
		p.want(tc.what, tc.center, 100, 100)
		p.want(tc.what, tc.half, 140, 100, 60, 100, 100, 60, 124, 132)
		p.want(tc.what, ambient, 181, 100, 160, 160, 0, 0)
	}

	archetype.Of[render.Lighting](st.View()).Get(camera).Off = true
	st.shoot(0).fills("with the lighting off", rgb(200, 100, 40), image.Rect(0, 0, 200, 200))
	archetype.Of[render.Lighting](st.View()).Remove(camera)
	p := st.lightsOnly(0, render.Light{Radius: 80, Intensity: 0.25})
	p.want("a light with no lit camera", rgb(250, 125, 50), 100, 100)
	p.fills("beyond that light", rgb(200, 100, 40), image.Rect(0, 0, 200, 18))
}

func TestAFaintLightSkipsNoShade(t *testing.T) {
	st, _ := litStage(t, white, render.Lighting{})
	p := st.lightsOnly(0, render.Light{Radius: 95, Intensity: 0.1})
	for x := 100; x < 199; x++ {
		if step := int(p.color(x, 100).R) - int(p.color(x+1, 100).R); step < 0 || step > 1 {
			t.Errorf("the shade falls by %d after x=%d", step, x)
		}
	}
	p.want("the centre", shade(26), 100, 100)
}

func TestAConeHasASoftEdge(t *testing.T) {
	st, _ := litStage(t, shade(200), render.Lighting{Downscale: 1})
	// At 50 of 100 the light is 0.5625. The cone fades from a cosine of 1 to one of 0.6, so at 0.8 half is left.
	half := float32(math.Acos(0.6))
	p := st.lightsOnly(math.Pi/2, render.Light{Radius: 100, Cone: 2 * half, ConeEdge: half})
	p.want("the axis", shade(113), 100, 50)
	p.want("the edge", shade(56), 130, 60, 70, 60)
	p.want("outside", black, 140, 70, 60, 70, 150, 100, 100, 150)

	p = st.lightsOnly(0, render.Light{Radius: 100, Cone: 5, ConeEdge: 0.1})
	p.want("a wide cone", shade(113), 150, 100, 100, 50, 100, 150, 70, 60, 70, 140)
	p.want("behind it", black, 50, 100, 52, 86)
}

func TestLightsThatMeanNothingGiveNothing(t *testing.T) {
	st, _ := litStage(t, white, render.Lighting{Ambient: shade(50)})
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	st.sketch(func(c *render.Canvas) {
		for _, light := range []render.Light{
			{}, {Radius: -50}, {Radius: nan}, {Radius: 50, Intensity: -1}, {Radius: 50, Intensity: nan},
			{Radius: 50, Cone: -1}, {Radius: 50, Cone: nan},
		} {
			c.Light(light, engine.Vec2{}, 0)
		}
		c.Light(render.Light{Radius: inf}, vec(inf, 0), 0)
		c.Light(render.Light{Radius: 50}, vec(0, nan), 0)
		c.Light(render.Light{Radius: 50, Cone: 1}, engine.Vec2{}, nan)
	}).fills("the floor", shade(50), image.Rect(0, 0, 200, 200))

	for _, radius := range []float32{1e5, inf} {
		p := st.sketch(func(c *render.Canvas) {
			c.Light(render.Light{Radius: radius, Intensity: 0.2, Falloff: nan, Shadows: true, Softness: -1}, vec(-300, 0), 0)
			c.Wall(vec(0, -20), vec(0, 20))
			c.Wall(vec(-50, nan), vec(-50, 20))
			c.OneSidedWall(vec(-50, -20), vec(-50, inf))
		})
		p.want(fmt.Sprint("a light of radius ", radius), shade(101), 0, 0, 90, 100, 199, 0, 199, 199, 190, 68)
		p.want(fmt.Sprint("the shadow of a light of radius ", radius), shade(50), 110, 100, 190, 78, 190, 122)
	}
}

func TestHigherLayersAndTheScreenAreUnlit(t *testing.T) {
	st, _ := litStage(t, white, render.Lighting{Ambient: shade(51), Layers: render.LayersUpTo(2)})
	for layer := range 4 {
		st.Sim().Spawn(engine.Position{X: float32(20 * layer)}, render.Box(10, 10), render.Material{Fill: red}, render.Layer(layer))
	}
	p := st.sketch(func(c *render.Canvas) {
		c.Screen(0).Rect(render.RectAt(0, 0, 10, 10), 0, render.Material{Fill: green})
		c.Screen(-1).Rect(render.RectAt(20, 0, 10, 10), 0, render.Material{Fill: green})
	})
	p.want("lit layers", rgb(51, 0, 0), 100, 100, 120, 100, 140, 100)
	p.want("the layer above", red, 160, 100)
	p.want("the screen", green, 5, 5)
	p.want("a backdrop on the screen", rgb(0, 51, 0), 25, 5)
}

func TestLightsFollowTheirEntities(t *testing.T) {
	st, _ := litStage(t, shade(200), render.Lighting{Downscale: 1})
	lamp := render.Light{Radius: 10}
	sim := st.Sim()
	parent := sim.Spawn(engine.Position{X: -80}, engine.Velocity{X: 40 / float32(st.Period().Seconds())}, engine.Rotation{Angle: math.Pi / 2}, lamp)
	sim.Spawn(engine.ChildOf{Parent: parent}, engine.Position{X: 30}, render.Light{Radius: 40, Cone: 1})
	st.View().Spawn(engine.Position{X: 50, Y: 50}, engine.Scale{X: -4, Y: 1}, render.Light{Radius: 10, Cone: 1})
	sim.Spawn(engine.Position{Y: -50}, lamp, render.Hidden{})
	sim.Disable(sim.Spawn(engine.Position{X: 30, Y: -50}, lamp))
	archetype.Of[render.Light](sim).Disable(sim.Spawn(engine.Position{X: 60, Y: -50}, lamp))

	p := st.shoot(st.Period() * 3 / 2)
	p.want("a light half way through its tick", shade(200), 40, 100)
	p.want("its child's beam", shade(113), 40, 50)
	p.want("a mirrored and scaled beam", shade(113), 130, 50)
	p.want("where no light is", black, 20, 100, 60, 100, 60, 70, 170, 50)
	p.fills("hidden and disabled lights", black, image.Rect(80, 130, 200, 170))
}

// wallAndLamp draws a light of radius 40 at 500, 0, with a wall 10 above it.
func wallAndLamp(c *render.Canvas) {
	c.Light(render.Light{Radius: 40, Shadows: true}, vec(500, 0), 0)
	c.Wall(vec(490, 10), vec(510, 10))
}

func TestEachCameraHasItsOwnLighting(t *testing.T) {
	st := offscreen(t)
	floor := shade(200)
	st.Sim().Spawn(engine.Position{X: 500}, render.Box(400, 400), render.Material{Fill: floor})
	// The sides are odd, so the lamp is at a pixel's centre, and the light map juts out.
	part := func(x, y, side float32) render.Camera {
		return render.Camera{Center: vec(500, 0), Margin: render.Margin{Left: x, Top: y, Right: 200 - x - side, Bottom: 200 - y - side}}
	}
	turned := part(101, 0, 99)
	turned.Angle = math.Pi / 2
	turned.Zoom = 2
	target := render.Target{Name: "map", Size: image.Pt(99, 99)}
	st.View().Spawn(part(0, 0, 99), render.Lighting{})
	st.View().Spawn(turned, render.Lighting{Ambient: rgb(0, 0, 51)})
	st.View().Spawn(part(0, 101, 99))
	st.View().Spawn(render.Camera{Center: vec(500, 0)}, target, render.Lighting{Ambient: rgb(51, 0, 0)})

	p := st.sketch(func(c *render.Canvas) {
		wallAndLamp(c)
		c.Screen(0).Sprite(render.Sprite{Image: target.Image()}, vec(150.5, 150.5), 0)
	})
	p.want("the plain camera", shade(113), 29, 49, 69, 49, 49, 69)
	p.want("its shadow", black, 49, 29)
	p.want("the turned camera", rgb(113, 113, 153), 110, 49, 150, 9, 150, 89)
	p.want("its shadow", rgb(0, 0, 40), 190, 49)
	p.fills("the unlit camera", floor, image.Rect(0, 101, 99, 200))
	p.want("the target", rgb(153, 113, 113), 130, 150, 170, 150, 150, 170)
	p.want("its shadow", rgb(40, 0, 0), 150, 130)
}

func TestLightingFollowsTheDensityAndTheResolution(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Center: vec(499.75, 0.25), Background: shade(200)}, render.Lighting{})
	st.resize(200, 200, 2)
	p := st.sketch(wallAndLamp)
	p.want("at double density", shade(113), 160, 200, 240, 200, 200, 240)
	p.want("its shadow", black, 200, 160)

	// Each pixel of the resolution is 4×4 of the window. The last one before the wall is 9.75 from the lamp.
	st.screen.Resolution = image.Pt(100, 100)
	p = st.shoot(0)
	p.want("up to the wall", shade(177), 200, 160, 203, 163)
	p.fills("beyond the wall", black, image.Rect(170, 0, 230, 160))
}

func TestTheGUIIsUnlit(t *testing.T) {
	st, camera := litStage(t, black, render.Lighting{Off: true})
	ui.Install(st.App)
	st.Add(engine.Draw, func(s *engine.System) func() {
		gui := ui.Of(s)
		return func() { gui.Menu("Paused", func() { gui.Button("Resume") }) }
	})
	st.View().Spawn(engine.Position{}, render.Light{Color: red, Radius: 60, Intensity: 2})
	st.shoot(time.Second) // lets the menu open
	unlit := st.shoot(time.Second)
	archetype.Of[render.Lighting](st.View()).Get(camera).Off = false
	if lit := st.shoot(0); !slices.Equal(lit.Pix, unlit.Pix) || lit.ink().area < 100 {
		t.Errorf("the menu has %v of ink when lit, and %v when not", lit.ink().area, unlit.ink().area)
	}
}

func TestManyLightsTakeFourDrawCallsAndNoAllocations(t *testing.T) {
	st, _ := litStage(t, shade(100), render.Lighting{Ambient: shade(30)})
	if calls := st.drawCalls(); calls != 1 {
		t.Errorf("ambient light takes %d draw calls", calls)
	}
	lightCrowd{lights: 300, occluders: 300, radius: 12, box: 3, field: vec(250, 250)}.spawn(st)
	st.draw = func(c *render.Canvas) {
		c.Light(render.Light{Radius: 30}, engine.Vec2{}, 0)
		c.Wall(vec(0, 0), vec(50, 50))
	}
	alone := st.shoot(0)
	st.View().SetWorkers(3)
	if shared := st.shoot(0); !slices.Equal(shared.Pix, alone.Pix) {
		t.Error("three workers draw another picture than one")
	}
	n := allocs.PerRun(3, func() {
		st.must(st.Frame(0))
		st.must(st.window.Present())
	})
	if calls := st.window.DrawCalls(); n != 0 || calls != 4 {
		t.Errorf("%v allocations and %d draw calls", n, calls)
	}
}
