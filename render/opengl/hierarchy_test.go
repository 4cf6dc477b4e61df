//go:build cgo

package opengl

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestChildrenAreDrawnInTheWorld(t *testing.T) {
	st := offscreen(t)
	var arms []archetype.Entity
	for i, w := range []*engine.World{st.Sim(), st.View()} {
		body := w.Spawn(engine.Position{X: 100*float32(i) - 50}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: 2, Y: 2},
			render.Box(20, 10), render.Material{Fill: blue})
		arm := w.Spawn(engine.ChildOf{Parent: body}, engine.Position{X: 20}, render.Box(16, 2), render.Material{Fill: green})
		w.Spawn(engine.ChildOf{Parent: arm}, engine.Position{X: 10, Y: 5}, render.Circle(3), render.Material{Fill: red})
		arms = append(arms, arm)
	}
	p := st.shoot(0)
	p.want("the bodies", blue, 50, 82, 150, 82)
	p.want("the arms, turned and doubled", green, 48, 45, 51, 75, 148, 45, 151, 75)
	p.want("beside the arms", black, 60, 60, 160, 60, 120, 100)
	p.want("the hands", red, 36, 40, 43, 40, 136, 40, 143, 40)

	archetype.Of[engine.Position](st.Sim()).Get(arms[0]).X = -20
	archetype.Of[engine.Position](st.View()).Get(arms[1]).X = -20
	st.shoot(0).want("the hands, after a change between ticks", red, 40, 120, 140, 120)
}

func TestAChildOfWhatDrawMovesKeepsUp(t *testing.T) {
	st := offscreen(t)
	cursor := st.View().Spawn(engine.Position{})
	st.View().Spawn(engine.ChildOf{Parent: cursor}, engine.Position{Y: 10}, render.Circle(5))
	st.Add(engine.Draw, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		return func() { positions.Get(cursor).X += 30 }
	})
	nearby(t, "the first frame", st.shoot(0).ink().center, vec(130, 90), 0.1)
	nearby(t, "the second", st.shoot(0).ink().center, vec(160, 90), 0.1)
}

func TestChildrenStayAttachedBetweenTicks(t *testing.T) {
	st := offscreen(t)
	// A tick moves the rod by 20 and turns it a quarter. The ball is on its end.
	rod := st.Sim().Spawn(engine.Position{X: -40}, engine.Velocity{X: 1200}, engine.Rotation{}, engine.Spin{Rate: 30 * math.Pi},
		render.Box(80, 4), render.Material{Fill: blue})
	st.Sim().Spawn(engine.ChildOf{Parent: rod}, engine.Position{X: 40}, render.Circle(5), render.Material{Fill: red}, render.Layer(1))
	st.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		teleports := engine.NewWriter[engine.Teleported](s)
		return func() {
			if s.Ticks() == 2 {
				*positions.Get(rod) = engine.Position{X: 50, Y: -50}
				teleports.Send(engine.Teleported{Entity: rod})
			}
		}
	})
	const reach = 40 / math.Sqrt2
	p := st.shoot(st.Period() * 3 / 2)
	nearby(t, "halfway through a tick", p.ink().center, vec(70+reach, 100-reach), 0.1)
	p.want("the rod, just short of the ball", blue, 92, 77)
	p = st.shoot(st.Period())
	nearby(t, "during the teleport", p.ink().center, vec(110, 150), 0.1)
	p.want("the rod then", blue, 117, 150)
}

func TestDisabledEntitiesAndShapesAreNotDrawn(t *testing.T) {
	st := offscreen(t)
	for _, w := range []*engine.World{st.Sim(), st.View()} {
		shapes := archetype.Of[render.Shape](w)
		parent := w.Spawn(engine.Position{X: -50}, render.Circle(9))
		child := w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{X: 50}, render.Circle(9))
		other := w.Spawn(engine.Position{X: 50}, render.Circle(9))
		w.Disable(parent)
		shapes.Disable(other)
		p := st.shoot(st.Period())
		p.want("the disabled", black, 50, 100, 150, 100)
		p.want("a disabled entity's child", white, 100, 100)

		w.Enable(parent)
		shapes.Enable(other)
		w.Disable(child)
		p = st.shoot(st.Period())
		p.want("the enabled", white, 50, 100, 150, 100)
		p.want("a disabled child", black, 100, 100)
		w.Despawn(parent)
		w.Despawn(other)
	}
}
