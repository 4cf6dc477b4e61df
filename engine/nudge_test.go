package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestANudgeMovesAnEntityAndItsDescendantsForOneFrame(t *testing.T) {
	app := engine.New(engine.Options{})
	app.SetChecked(true)
	w := app.Sim()
	cart := w.Spawn(engine.Position{X: 100}, engine.Scale{X: 2, Y: 2})
	hero := w.Spawn(engine.Position{X: 5}, under(cart))
	arm := w.Spawn(engine.Position{X: 1}, under(hero))
	sword := w.Spawn(engine.Position{X: 1}, under(arm))

	var nudged archetype.Entity
	var drawn []float32
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		return func() {
			motion.Nudge(nudged, engine.Vec2{X: 0.25})
			inChunk := motion.AppendPositions(nil, []archetype.Entity{cart}, []engine.Position{{X: 100}})
			drawn = []float32{inChunk[0].X}
			for _, e := range []archetype.Entity{cart, hero, arm, sword} {
				at, _ := motion.Value(e)
				drawn = append(drawn, at.Position.X)
			}
		}
	})
	for _, c := range []struct {
		nudged archetype.Entity
		want   []float32
	}{
		{cart, []float32{100.25, 100.25, 110.25, 112.25, 114.25}},
		{hero, []float32{100, 100, 110.25, 112.25, 114.25}},
		{archetype.Entity{}, []float32{100, 100, 110, 112, 114}},
	} {
		nudged = c.nudged
		if err := app.Frame(app.Period()); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(drawn, c.want) {
			t.Errorf("with %v nudged, they are drawn at %v, want %v", nudged, drawn, c.want)
		}
	}
}
