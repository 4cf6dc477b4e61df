package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestChunksAreInterpolatedWhateverATickDoesToTheirRows(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1})
	random := rand.New(rand.NewPCG(2, 2))
	var all []archetype.Entity
	for i := range 3000 {
		parts := []any{engine.Position{X: float32(i)}}
		if i%2 == 0 {
			parts = append(parts, engine.Rotation{})
		}
		all = append(all, app.Sim().Spawn(parts...))
	}

	past := map[archetype.Entity]engine.Transform{} // where each entity is to be drawn from
	app.Add(engine.Update, func(s *engine.System) func() {
		placed := archetype.NewQuery2[engine.Position, engine.Rotation](s, archetype.Optional[engine.Rotation]())
		rotations := archetype.Of[engine.Rotation](s)
		spawner := archetype.NewSpawner1[engine.Position](s)
		teleported := engine.NewWriter[engine.Teleported](s)
		return func() {
			clear(past)
			moving := s.Ticks()%8 < 5 // in the other ticks, chunks come to rest
			for row := range placed.Rows() {
				position, rotation := row.Get()
				pose := engine.Transform{Position: position.Vec()}
				if rotation != nil {
					pose.Angle = rotation.Angle
				}
				past[row.Entity()] = pose
				if moving {
					position.Y = float32(random.IntN(64))
				}
				if moving && rotation != nil {
					rotation.Angle = float32(random.IntN(3))
				}
			}

			i := random.IntN(len(all))
			switch random.IntN(8) {
			case 0:
				placed.SortBy(func(p *engine.Position, _ *engine.Rotation) float64 { return float64(p.Y) })
			case 1:
				s.Despawn(all[i])
				all[i] = spawner.Spawn(engine.Position{Y: 8})
			case 2:
				teleported.Send(engine.Teleported{Entity: all[i]})
				delete(past, all[i])
			case 3:
				rotations.Set(all[i], engine.Rotation{Angle: 2})
			}
		}
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		placed := archetype.NewQuery2[engine.Position, engine.Rotation](s.Sim(), archetype.Optional[engine.Rotation]())
		return func() {
			for chunk := range placed.Chunks() {
				positions, rotations := chunk.Columns()
				if rotations == nil {
					rotations = make([]engine.Rotation, len(positions))
				}
				drawn := motion.AppendPositions(nil, chunk.Entities(), positions)
				turned := motion.AppendRotations(nil, chunk.Entities(), rotations)
				for i, e := range chunk.Entities() {
					want := engine.Transform{Position: positions[i].Vec(), Angle: rotations[i].Angle, Scale: engine.Vec2{X: 1, Y: 1}}
					if from, ok := past[e]; ok {
						want.Position = from.Position.Lerp(want.Position, 0.5)
						want.Angle = (from.Angle + want.Angle) / 2
					}
					if alone, _ := motion.Value(e); alone != want || drawn[i].Vec() != want.Position || turned[i].Angle != want.Angle {
						t.Fatalf("tick %d: %v is drawn at %v and %v, or alone at %v; want %v", s.Ticks(), e, drawn[i], turned[i], alone, want)
					}
				}
			}
		}
	})

	must(t, app.Frame(app.Period()/2))
	for range 120 {
		must(t, app.Frame(app.Period()))
	}
}
