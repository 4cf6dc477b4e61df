//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestShapesTextAndSpritesOrderAmongOneAnother(t *testing.T) {
	st := offscreen(t)
	sprite := render.Sprite{Image: st.solid(green, 30, 30)}
	colors := [...]render.Color{red, green, blue}
	paint := [...]func(render.Pen){
		func(p render.Pen) { p.Shape(render.Circle(20), vec(0, 0), 0, render.Material{Fill: red}) },
		func(p render.Pen) { p.Sprite(sprite, vec(0, 0), 0) },
		func(p render.Pen) {
			p.Text("█", vec(0, 0), render.TextStyle{Size: 40, Color: blue, Align: render.Center, VAlign: render.Middle})
		},
	}
	for i := range 9 {
		under := i % 3
		over := i / 3
		for how, draw := range map[string]func(*render.Canvas){
			"by call":  func(c *render.Canvas) { paint[under](c.World(0)); paint[over](c.World(0)) },
			"by layer": func(c *render.Canvas) { paint[over](c.World(1)); paint[under](c.World(0)) },
			"by y":     func(c *render.Canvas) { paint[over](c.World(0).ByY(-1)); paint[under](c.World(0).ByY(1)) },
		} {
			st.sketch(draw).want(fmt.Sprint(over, " over ", under, " ", how), colors[over], 100, 100)
		}
	}
	st.draw = nil
	st.Sim().Spawn(engine.Position{}, sprite, render.Box(40, 40), render.Overlays{{Sprite: render.Sprite{Image: st.solid(blue, 20, 20)}}})
	square(st.Sim(), red, engine.Scale{X: 0.2, Y: 0.2})
	p := st.shoot(0)
	p.want("an entity's shape", white, 118, 100)
	p.want("its sprite", green, 112, 100)
	p.want("its overlay", blue, 107, 100)
	p.want("a later entity's shape", red, 100, 100)
}

func TestWhatStandsLowerIsInFront(t *testing.T) {
	st := offscreen(t)
	tree := st.Sim().Spawn(engine.Position{Y: 20}, render.Sprite{Image: st.solid(green, 40, 80)}, render.ByY{Offset: -40})
	walker := st.View().Spawn(engine.Position{}, render.Sprite{Image: st.solid(red, 10, 60), Anchor: vec(0, -0.5)}, render.ByY{})
	square(st.View(), blue)
	for y, want := range map[float32]render.Color{-1: green, -19.5: green, -20: red, -21: red} {
		archetype.Of[engine.Position](st.View()).Get(walker).Y = y
		p := st.shoot(0)
		p.want(fmt.Sprint("the walker at ", y), want, 100, 90)
		p.want("the tree over a floor that has no ByY", green, 115, 100)
	}
	archetype.Of[render.Layer](st.Sim()).Set(tree, 1)
	st.shoot(0).want("a layer comes first", green, 100, 90)
}

func TestTheSameSpriteStaysOnTop(t *testing.T) {
	type first struct{}
	type Zlast struct{}
	st := offscreen(t)
	for _, more := range [][]any{nil, {render.ByY{}}} {
		for _, w := range []*engine.World{st.Sim(), st.View()} {
			spawn := func(c render.Color) archetype.Entity {
				return w.Spawn(append(more, engine.Position{}, render.Sprite{Image: st.solid(c, 9, 9)})...)
			}
			third := spawn(blue)
			fourth := spawn(blue)
			under := spawn(red)
			over := spawn(green)
			for i, change := range []func(){
				func() { archetype.Of[render.Layer](w).Set(third, -1); archetype.Of[render.Layer](w).Set(fourth, -1) },
				func() { archetype.Of[first](w).Set(under, first{}) },
				func() { w.Despawn(third) },
				func() { archetype.Of[render.Layer](w).Set(fourth, -3) },
				func() { archetype.Of[Zlast](w).Set(over, Zlast{}) },
				func() { archetype.Of[Zlast](w).Remove(over) },
				func() { archetype.Of[first](w).Remove(under) }, // its row is now the later
				func() { st.solid(red, 9, 9) },                  // as a reload does
			} {
				change()
				st.shoot(st.Period()).want(fmt.Sprint("after change ", i), green, 100, 100)
			}
		}
	}
}

func TestClippingNestsAndFollowsTheDensity(t *testing.T) {
	st := offscreen(t)
	sprite := render.Sprite{Image: st.solid(red, 1, 1), Size: vec(900, 900)}
	st.resize(100, 100, 2)
	for name, draw := range map[string]func(render.Pen){
		"a shape":  func(p render.Pen) { p.Rect(render.RectAt(-99, -99, 300, 300), 8, render.Material{}) },
		"a sprite": func(p render.Pen) { p.Sprite(sprite, vec(0, 0), 0) },
		"dots":     func(p render.Pen) { render.Dots(p, []engine.Vec2{{}}, 500, red) },
		"text": func(p render.Pen) {
			p.Text("█", vec(0, 0), render.TextStyle{Size: 250, Align: render.Center, VAlign: render.Middle})
		},
	} {
		for _, pen := range []func(*render.Canvas, render.Layer) render.Pen{(*render.Canvas).Screen, (*render.Canvas).World} {
			st.sketch(func(c *render.Canvas) {
				outer := pen(c, 0).Clipped(render.RectAt(10, 20, 50, 1e30))
				draw(outer.Clipped(render.RectAt(-5, 0, 45.5, 60)))
				draw(outer.Clipped(render.RectAt(70, 0, 9, 90)))
				draw(pen(c, 0).Clipped(render.Rect{}))
			}).covers(name, black, image.Rect(20, 40, 81, 120))
		}
	}
}
