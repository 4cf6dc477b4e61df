package render

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestAnEmitterKeepsItsRateAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float32{0, 0.6, 7, 60, 1234} {
		for _, frames := range []int{1, 13, 300} {
			r := newParticleRig(t)
			e := r.View().Spawn(Emitter{})
			for range frames {
				archetype.Of[Emitter](r.View()).Set(e, Emitter{Kind: &r.state.zeroKind, Rate: rate}) // which loses nothing
				r.state.zeroKind.Life = exactly(9)
				r.run(5 / float64(frames))
			}
			r.wantCount(fmt.Sprintf("%v a second, in %d frames", rate, frames), int(5*rate+0.5))
		}
	}
}

func TestAStreamIsTheSameAtAnyFrameRate(t *testing.T) {
	kind := &ParticleKind{Life: Range{0.5, 3}, Area: Circle(9), Speed: Range{20, 90}, Gravity: xy(0, -50), Drag: 1.5}
	stream := func(frames int) *particleRig {
		r := newParticleRig(t)
		r.View().Spawn(Emitter{Kind: kind, Rate: 400})
		r.play(2, frames)
		return r
	}
	want := stream(1).drawn()
	if len(want) < 560 || len(want) > 680 { // 400 × (2 − 1.5²/(2 × 2.5))
		t.Fatalf("%d particles are alive, want about 620", len(want))
	}
	stream(9).wantDrawn("in 9 frames", want...)
	stream(250).wantDrawn("in 250 frames", want...)
}

func TestBirthsAreSpreadOverTheFrameAndAlongThePath(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Life: exactly(9), Speed: exactly(80), Direction: xy(0, 1)}
	e := r.View().Spawn(engine.Position{}, Emitter{Kind: kind, Rate: 40})
	positions := archetype.Of[engine.Position](r.View())
	r.run(0)
	positions.Get(e).X = 80
	r.run(0.1) // births at 1/8, 3/8, 5/8 and 7/8 of the frame
	r.wantDrawn("moved", xy(10, 7), xy(30, 5), xy(50, 3), xy(70, 1))

	r.Clear()
	r.run(0)
	positions.Get(e).X = 200
	engine.NewWriter[engine.Teleported](r.View()).Send(engine.Teleported{Entity: e})
	r.run(0.05)
	r.wantDrawn("teleported", xy(200, 3), xy(200, 1))

	r.Clear()
	archetype.Of[Emitter](r.View()).Get(e).Inherit = 0.5
	r.run(0)
	positions.Get(e).X = 240
	r.run(0.05) // at 800 units a second, of which the particles get 400
	r.wantDrawn("inheriting", xy(210+15, 3), xy(230+5, 1))
}

func TestAnEmitterTurnsAndFlipsWithItsEntity(t *testing.T) {
	kind := &ParticleKind{Life: exactly(9), Speed: exactly(20), Direction: xy(1, 0)}
	emitter := Emitter{Kind: kind, Rate: 1, Offset: xy(3, 0)}
	r := newParticleRig(t)
	r.View().Spawn(engine.Position{X: 100}, engine.Rotation{Angle: math.Pi / 2}, emitter)
	r.View().Spawn(engine.Position{X: 200}, engine.Scale{X: -2, Y: 2}, emitter)
	r.View().Spawn(emitter)
	r.View().Spawn(emitter, Hidden{})
	r.run(1)
	r.wantDrawn("half a second after the births", xy(100, 13), xy(200-6-10, 0), xy(13, 0))

	r = newParticleRig(t)
	e := r.View().Spawn(engine.Position{}, engine.Rotation{Angle: 3}, Emitter{Kind: kind, Rate: 1})
	r.run(0)
	archetype.Of[engine.Rotation](r.View()).Get(e).Angle = -3
	r.run(1)
	r.wantDrawn("half way through a short turn", xy(-10, 0))

	r = newParticleRig(t)
	line := &ParticleKind{Shape: Box(1, 1), Area: Box(100, 0)}
	r.View().Spawn(engine.Position{}, engine.Rotation{Angle: math.Pi / 2}, Emitter{Kind: line, Rate: 50, Prewarm: true})
	r.run(0)
	if drawn := r.drawn(); len(drawn) != 50 || slices.ContainsFunc(drawn, func(p engine.Vec2) bool { return abs(p.X) > 1e-3 }) {
		t.Errorf("a turned area gives %v", drawn)
	}
}

func TestPrewarmStartsAnEmitterInItsSteadyState(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Life: exactly(2), Speed: exactly(100), Direction: xy(0, -1)}
	r.View().Spawn(Emitter{Kind: kind, Rate: 2, Prewarm: true})
	r.run(0)
	steady := []engine.Vec2{xy(0, -175), xy(0, -125), xy(0, -75), xy(0, -25)}
	r.wantDrawn("in the first frame", steady...)
	r.play(1, 30)
	r.wantDrawn("a second later", steady...)
	r.run(1000)
	r.wantDrawn("after a very long frame", steady...)
}

type exhaust struct{ Rate float32 }

// followers are the two ways to put an emitter on a simulated entity.
func followers(t *testing.T, test func(t *testing.T, r *particleRig, ship archetype.Entity)) {
	t.Helper()
	kind := stillKind(9)
	spawnShip := func(r *particleRig) archetype.Entity {
		return r.Sim().Spawn(engine.Position{}, engine.Velocity{X: 600}, exhaust{Rate: 120}) // 10 units and 2 births in a tick
	}
	t.Run("Target", func(t *testing.T) {
		r := newParticleRig(t, func(app *engine.App) { archetype.Of[exhaust](app.Sim()) })
		ship := spawnShip(r)
		r.View().Spawn(Emitter{Kind: kind, Rate: 120, Target: ship, Offset: xy(0, 4)})
		test(t, r, ship)
	})
	t.Run("EmitFrom", func(t *testing.T) {
		r := newParticleRig(t, func(app *engine.App) {
			EmitFrom(app, func(e exhaust) Emitter { return Emitter{Kind: kind, Rate: e.Rate, Offset: xy(0, 4)} })
		})
		test(t, r, spawnShip(r))
	})
}

func TestAnEmitterFollowsASimulatedEntityWhereItIsDrawnUntilItDies(t *testing.T) {
	followers(t, func(t *testing.T, r *particleRig, ship archetype.Entity) {
		tick := r.Period().Seconds()
		r.run(1.5 * tick) // the ship is drawn half way through its first tick
		r.Clear()
		r.run(0)
		r.run(tick)
		trail := []engine.Vec2{xy(7.5, 4), xy(12.5, 4)}
		r.wantDrawn("from 5 to 15", trail...)

		r.Sim().Disable(ship)
		r.run(tick)
		r.wantDrawn("disabled", trail...)
		r.Sim().Enable(ship)
		r.run(tick)
		r.wantCount("enabled again", 4)

		r.Sim().Despawn(ship)
		r.Sim().Spawn(engine.Position{}) // which takes the ship's index
		r.play(1, 10)
		r.wantCount("dead", 4)
	})
}

func TestATeleportLeavesNoTrail(t *testing.T) {
	followers(t, func(t *testing.T, r *particleRig, ship archetype.Entity) {
		tick := r.Period().Seconds()
		r.run(1.5 * tick)
		r.Clear()
		r.run(0)
		archetype.Of[engine.Position](r.Sim()).Get(ship).X = 300
		engine.NewWriter[engine.Teleported](r.Sim()).Send(engine.Teleported{Entity: ship})
		r.run(tick)
		if drawn := r.drawn(); len(drawn) != 2 || drawn[0] != drawn[1] || drawn[0].X < 300 {
			t.Errorf("the particles are at %v", drawn)
		}
	})
}

func TestAHiddenSimulatedEntityGivesOffNothing(t *testing.T) {
	followers(t, func(t *testing.T, r *particleRig, ship archetype.Entity) {
		hidden := archetype.Of[Hidden](r.Sim())
		hidden.Set(ship, Hidden{})
		r.play(0.1, 6)
		r.wantCount("hidden", 0)
		hidden.Disable(ship)
		r.play(0.1, 6)
		r.wantCount("shown again", 12)
	})
}
