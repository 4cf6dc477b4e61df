//go:build cgo

package opengl

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestAMinimapSeesTheGroundAndItsMarksAndNothingBetween(t *testing.T) {
	const ground, litter, labels, marks render.Layer = -1, 0, 2, 3
	st := newMapStage(t)
	st.lens().Layers = render.LayersUpTo(labels)
	hero := vec(100, -100)
	minimap := render.Target{Name: "minimap", Size: image.Pt(50, 50)}
	st.View().Spawn(render.Camera{Layers: render.Layers(ground, marks), Background: black}, render.LayerGap{From: litter, To: labels},
		minimap, render.Framing{Name: "hero", MaxZoom: 0.125})
	var particles *render.Particles
	st.Add(engine.Draw, func(s *engine.System) func() {
		particles = render.ParticlesOf(s)
		return func() {}
	})

	// Everything in the gap is near the hero, where the minimap must show only the ground and one mark.
	st.Sim().Spawn(engine.Position(hero), render.Box(320, 320), render.Material{Fill: green}, ground)
	st.Sim().Spawn(engine.Position(hero), engine.Name("hero"), render.Box(16, 16))
	st.Sim().Spawn(engine.Position{X: 150, Y: -100}, render.Sprite{Image: st.solid(blue, 16, 16)}, labels)
	st.Sim().Spawn(engine.Position{X: 120, Y: -20}, render.Text{Content: "W", Style: render.TextStyle{Size: 50}}, labels)
	st.show("levels/animated.tmx", litter)
	st.draw = func(c *render.Canvas) {
		particles.Burst(&render.ParticleKind{Shape: render.Box(16, 16), Layer: labels}, render.Burst{At: vec(150, -150), Count: 1, Color: magenta})
		render.Dots(c.World(labels), []engine.Vec2{{X: 100, Y: -150}}, 16, red)
		render.Dots(c.World(marks), []engine.Vec2{hero}, 16, red)
		c.Screen(0).Sprite(render.Sprite{Image: minimap.Image()}, vec(25, 175), 0)
	}

	p := st.shoot(0)
	p.want("the hero, without the mark", white, 100, 100)
	p.want("the sprite", blue, 150, 100)
	p.want("the particle", magenta, 150, 150)
	p.want("the dot", red, 100, 150)
	if p.color(8, 8) == green {
		t.Error("the main camera does not show the tile map")
	}
	p.want("the minimap's background", black, 2, 152, 47, 197)
	p.fills("the mark", red, image.Rect(24, 174, 26, 176))
	for _, around := range []image.Rectangle{
		image.Rect(5, 155, 45, 174), image.Rect(5, 176, 45, 195), image.Rect(5, 174, 24, 176), image.Rect(26, 174, 45, 176),
	} {
		p.fills("the minimap's ground", green, around)
	}
}
