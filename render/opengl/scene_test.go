//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func square(w *engine.World, color render.Color, more ...any) archetype.Entity {
	return w.Spawn(append(more, engine.Position{}, render.Box(50, 50), render.Material{Fill: color})...)
}

func TestLayersComeBeforeEverySource(t *testing.T) {
	st := offscreen(t)
	yellow := render.Hex(0xffff00)
	var layer render.Layer
	st.draw = func(c *render.Canvas) {
		c.Screen(layer).Shape(render.Box(10, 10), vec(100, 100), 0, render.Material{Fill: white})
		c.World(layer).Shape(render.Box(20, 20), vec(0, 0), 0, render.Material{Fill: blue})
		c.World(layer).Shape(render.Box(20, 4), vec(0, 0), 0, render.Material{Fill: yellow})
	}
	square(st.View(), green, engine.Scale{X: 0.6, Y: 0.6})
	simulated := square(st.Sim(), red)

	p := st.shoot(0)
	p.want("the screen over the world", white, 100, 100)
	p.want("a later call over an earlier one", yellow, 107, 100)
	p.want("the canvas over entities", blue, 107, 107)
	p.want("the presentation over the simulation", green, 112, 100)
	p.want("the simulation", red, 120, 100)

	layer = -1
	st.shoot(0).want("the canvas on a lower layer", green, 100, 100, 107, 107)
	archetype.Of[render.Layer](st.Sim()).Set(simulated, 1)
	st.shoot(0).want("an entity on a higher layer", red, 100, 100)
	archetype.Of[render.Hidden](st.Sim()).Set(simulated, render.Hidden{})
	st.shoot(0).want("a hidden entity", black, 120, 100)
}

func TestOrderAmongEqualsSurvivesChangesToTablesAndRows(t *testing.T) {
	type first struct{}
	type Zlast struct{}
	st := offscreen(t)
	for _, w := range []*engine.World{st.Sim(), st.View()} {
		third := square(w, blue)
		fourth := square(w, blue)
		under := square(w, red)
		over := square(w, green)
		for i, change := range []func(){
			func() {},
			func() { w.Despawn(third) }, // swaps the last row into the first
			func() { archetype.Of[first](w).Set(under, first{}) },
			func() { archetype.Of[render.Layer](w).Set(fourth, -3) },
			func() { archetype.Of[Zlast](w).Set(over, Zlast{}) },
			func() { archetype.Of[Zlast](w).Remove(over) },
			func() { archetype.Of[first](w).Remove(under) },
		} {
			change()
			st.shoot(st.Period()).want(fmt.Sprint("after change ", i), green, 100, 100)
		}
	}
}

func TestEveryChunkIsDrawn(t *testing.T) {
	st := offscreen(t)
	for i := range 2500 {
		at := engine.Position{X: float32(i%50*4 - 98), Y: float32(i/50*4 - 98)}
		st.Sim().Spawn(at, render.Box(2, 2), render.Layer(i%7))
	}
	within(t, "area", st.shoot(0).ink().area, 2500*4, 1)
}

func TestCameraKeepsItsExtentInViewAndClicksHit(t *testing.T) {
	st := offscreen(t)
	cameras := archetype.Of[render.Camera](st.View())
	camera := st.View().Spawn(render.Camera{})
	center := vec(300, -40)
	target := vec(306, -37)
	st.Sim().Spawn(engine.Position(center), render.Box(20, 10), render.Material{Fill: blue})
	st.Sim().Spawn(engine.Position(target), render.Circle(1), render.Material{Fill: red})

	for _, tc := range []struct {
		width, height int
		density       float32
		margin        render.Margin
		arena         image.Rectangle // in pixels
	}{
		{200, 100, 1, render.Margin{}, image.Rect(0, 0, 200, 100)},
		{200, 100, 2, render.Margin{}, image.Rect(0, 0, 400, 200)},
		{200, 100, 1.5, render.Margin{}, image.Rect(0, 0, 300, 150)},
		{120, 300, 1, render.Margin{}, image.Rect(0, 120, 120, 180)},
		{400, 80, 1.5, render.Margin{}, image.Rect(180, 0, 420, 120)},
		{300, 200, 2, render.Margin{Right: 100, Top: 20}, image.Rect(0, 120, 400, 320)},
	} {
		what := fmt.Sprintf("%+v", tc)
		cameras.Set(camera, render.Camera{Center: center, Extent: vec(20, 10), Margin: tc.margin, Background: green})
		st.resize(tc.width, tc.height, tc.density)
		p := st.shoot(0)

		var arena image.Rectangle
		for y := range p.Rect.Dy() {
			for x := range p.Rect.Dx() {
				if p.color(x, y).G < 128 {
					arena = arena.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if arena != tc.arena {
			t.Errorf("%s: the arena is at %v", what, arena)
		}
		click := p.ink().center.Mul(1 / tc.density)
		nearby(t, what+": click", st.screen.ToWorld(click), target, 0.02)
		nearby(t, what+": target", st.screen.ToScreen(target), click, 0.1)
	}
}

func TestCameraTurnsAndClipsOnlyTheWorld(t *testing.T) {
	st := offscreen(t)
	camera := st.View().Spawn(render.Camera{Angle: math.Pi / 2, Margin: render.Margin{Left: 40, Bottom: 20}})
	st.Sim().Spawn(engine.Position{}, render.Box(999, 999), render.Material{Fill: blue})
	st.Sim().Spawn(engine.Position{X: 50}, render.Circle(5), render.Material{Fill: red})
	p := st.sketch(func(c *render.Canvas) {
		c.Screen(0).Shape(render.Box(10, 10), vec(10, 10), 0, render.Material{Fill: green})
	})
	p.want("the viewport", blue, 40, 0, 199, 179)
	p.want("the margins", black, 39, 100, 100, 180)
	p.want("the screen, in a margin", green, 10, 10)
	nearby(t, "a point on +x", p.ink().center, vec(120, 140), 0.1)
	nearby(t, "a click on it", st.screen.ToWorld(vec(120, 140)), vec(50, 0), 0.01)

	archetype.Of[render.Camera](st.View()).Get(camera).Margin.Left = 500
	st.shoot(0).want("margins that leave no room", black, 100, 100, 199, 100)
}

func TestMotionIsInterpolatedButTeleportsAreNot(t *testing.T) {
	st := offscreen(t)
	// A tick moves it by 20 and turns it a quarter.
	mover := st.Sim().Spawn(engine.Position{X: -60}, engine.Velocity{X: 1200},
		engine.Rotation{}, engine.Spin{Rate: 30 * math.Pi}, render.Box(30, 4))
	const jumpAt = 3
	st.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		teleports := engine.NewWriter[engine.Teleported](s)
		ticks := engine.Local[int](s)
		return func() {
			*ticks++
			if *ticks == jumpAt {
				*positions.Get(mover) = engine.Position{X: 50, Y: 50}
				teleports.Send(engine.Teleported{Entity: mover})
			}
		}
	})
	period := st.Period()
	st.shoot(period)

	p := st.shoot(period + period/2) // halfway from the first tick to the second
	nearby(t, "halfway", p.ink().center, vec(70, 100), 0.1)
	p.want("three eighths of a turn", white, 61, 91)
	nearby(t, "three quarters of the way", st.shoot(period/4).ink().center, vec(75, 100), 0.1)
	nearby(t, "during the teleport", st.shoot(period/2).ink().center, vec(150, 50), 0.1)
	nearby(t, "later in the teleport", st.shoot(period/2).ink().center, vec(150, 50), 0.1)
	nearby(t, "after the teleport", st.shoot(period/2).ink().center, vec(155, 50), 0.1)
}
