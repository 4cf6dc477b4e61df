package engine_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestChildrenAreInterpolatedRelativeToTheirParents(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1, SyncTest: true})
	w := app.Sim()
	ship := w.Spawn(engine.Position{}, engine.Velocity{X: 10})
	pivot := w.Spawn(engine.Rotation{}, engine.Spin{Rate: math.Pi / 2}, under(ship))
	arm := w.Spawn(engine.Position{X: 4}, under(pivot))
	dock := w.Spawn(engine.Position{Y: 100})
	app.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		links := archetype.Of[engine.ChildOf](s)
		teleported := engine.NewWriter[engine.Teleported](s)
		return func() {
			switch s.Ticks() {
			case 2:
				positions.Get(ship).X = 500
				teleported.Send(engine.Teleported{Entity: ship})
			case 4:
				links.Set(arm, under(dock))
				positions.Get(arm).X = 20
			case 5:
				links.Remove(arm)
				positions.Get(arm).X = 40
			case 6:
				links.Set(arm, under(dock))
				positions.Get(arm).X = 60
			case 7:
				positions.Get(arm).X = 80
			}
		}
	})
	var drawn engine.Transform
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		return func() { drawn, _ = motion.Value(arm) }
	})
	const reach = 4 / math.Sqrt2
	must(t, app.Frame(app.Period()/2))
	for _, c := range []struct {
		what string
		want engine.Vec2
	}{
		{"on the arc, not its chord", vec(5+reach, reach)},
		{"with a teleported ancestor", vec(500-reach, reach)},
		{"the tick after that", vec(505-reach, -reach)},
		{"with a new parent", vec(20, 100)},
		{"detached", vec(40, 0)},
		{"attached", vec(60, 100)},
		{"sliding", vec(70, 100)},
	} {
		must(t, app.Frame(app.Period()))
		nearVec(t, c.what, drawn.Position, c.want)
	}
}

func TestARunThatNeverDrawsRecordsNoPoses(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1})
	e := app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 10})
	var drawn engine.Transform
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		return func() { drawn, _ = motion.Value(e) }
	})
	must(t, app.Tick())
	equal(t, "poses", engine.RecordedPoses(app), 0)
	must(t, app.Frame(app.Period()/2))
	equal(t, "in the first frame", drawn.Position.X, 10)
	must(t, app.Tick())
	must(t, app.Frame(0))
	equal(t, "after a tick between frames", drawn.Position.X, 15)
}

func TestWholeChunksAreInterpolatedAsSingleEntitiesAre(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1})
	w := app.Sim()
	moving := []any{engine.Position{}, engine.Velocity{X: 10, Y: -3}, engine.Rotation{Angle: 3}, engine.Spin{Rate: 2.5}}
	plain := w.Spawn(moving...)
	jumper := w.Spawn(moving...)
	child := w.Spawn(append(moving, under(plain))...)
	app.Add(engine.Update, func(s *engine.System) func() {
		links := archetype.Of[engine.ChildOf](s)
		spawner := archetype.NewSpawner(s)
		teleported := engine.NewWriter[engine.Teleported](s)
		return func() {
			if s.Ticks() == 2 {
				links.Remove(child)
				spawner.Spawn(moving...)
				teleported.Send(engine.Teleported{Entity: jumper})
			}
		}
	})
	compared := 0
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		roots := archetype.NewQuery2[engine.Position, engine.Rotation](s.Sim(), archetype.Without[engine.ChildOf]())
		return func() {
			for chunk := range roots.Chunks() {
				positions, rotations := chunk.Columns()
				positions = motion.AppendPositions(make([]engine.Position, 1), chunk.Entities(), positions)[1:]
				rotations = motion.AppendRotations(nil, chunk.Entities(), rotations)
				for i, e := range chunk.Entities() {
					want, _ := motion.Value(e)
					nearVec(t, e.String(), positions[i].Vec(), want.Position)
					nearVec(t, e.String(), vec(rotations[i].Angle, 0), vec(want.Angle, 0))
					compared++
				}
			}
		}
	})
	for range 4 {
		must(t, app.Frame(app.Period()*4/5))
	}
	equal(t, "comparisons", compared, 2+2+4+4)
}
