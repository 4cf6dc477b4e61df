package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Most of the time nothing moves, so the chunks' poses are not recorded again.
func TestEntitiesAtRestAreInterpolatedWhenTheyMove(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1})
	w := app.Sim()
	positions := archetype.Of[engine.Position](w)
	var all []archetype.Entity
	for i := range 200 {
		all = append(all, w.Spawn(engine.Position{X: float32(i)}))
	}
	random := rand.New(rand.NewPCG(1, 1))
	past := map[archetype.Entity]engine.Position{} // where each entity is to be drawn from
	app.Add(engine.Update, func(s *engine.System) func() {
		placed := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
		positions := archetype.Of[engine.Position](s)
		teleported := engine.NewWriter[engine.Teleported](s)
		return func() {
			clear(past)
			for row := range placed.Rows() {
				past[row.Entity()] = *row.Get()
			}
			e := all[random.IntN(3)]
			switch random.IntN(16) {
			case 0, 1:
				positions.Set(e, engine.Position{Y: float32(s.Ticks())})
			case 2, 3:
				teleported.Send(engine.Teleported{Entity: e})
				delete(past, e)
			case 4:
				positions.Remove(e)
			}
		}
	})
	var motion engine.Interpolator
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion = engine.NewInterpolator(s)
		return func() {}
	})

	var snap engine.Snapshot
	must(t, app.Frame(app.Period()/2))
	must(t, snap.Take(app))
	for frame := range 400 {
		must(t, app.Frame(app.Period()))
		switch random.IntN(30) {
		case 0:
			must(t, snap.Take(app))
		case 1:
			must(t, snap.Restore(app))
			clear(past)
		}
		for _, e := range all[:4] {
			now, placed := positions.Value(e)
			want := now.Vec()
			if from, ok := past[e]; ok {
				want = from.Vec().Lerp(want, 0.5)
			}
			if got, _ := motion.Value(e); placed && got.Position != want {
				t.Fatalf("frame %d: %v is drawn at %v, want %v", frame, e, got.Position, want)
			}
		}
	}
}
