package render

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// blast is both a command, and the event that the command causes.
type blast struct{ X float32 }

// burstOnBlasts makes each blast leave one particle.
func burstOnBlasts(app *engine.App) {
	app.Add(engine.Update, func(s *engine.System) func() {
		commands := engine.CommandsOf[blast](s)
		events := engine.NewWriter[blast](s)
		return func() {
			for _, b := range commands.All() {
				events.Send(b)
			}
		}
	})
	BurstOn(app, stillKind(9), func(b blast) Burst { return Burst{At: xy(b.X, 0), Count: 1} })
}

func TestBurstOnHearsEveryEventOfBothWorlds(t *testing.T) {
	r := newParticleRig(t, burstOnBlasts)
	r.Command(0, blast{1})
	r.Command(0, blast{2})
	engine.NewWriter[blast](r.View()).Send(blast{3})
	r.must(r.Tick())
	r.play(0.5, 5)
	r.wantDrawn("three events", xy(1, 0), xy(2, 0), xy(3, 0))
}

func TestBurstOnCanBeCalledInALoop(t *testing.T) {
	r := newParticleRig(t, func(app *engine.App) {
		for _, kind := range []*ParticleKind{stillKind(1), stillKind(2)} {
			BurstOn(app, kind, func(blast) Burst { return Burst{Count: 3} })
		}
	})
	engine.NewWriter[blast](r.View()).Send(blast{})
	r.run(0)
	r.wantCount("two kinds for one event", 6)
}

func TestARollbackRepeatsNoBurstAndLosesNoNewOne(t *testing.T) {
	r := newParticleRig(t, burstOnBlasts)
	var timeline *engine.Timeline
	var guesses [][]any // the commands of each predicted tick
	timeline, err := engine.NewTimeline(r.App, func([]engine.Input) error {
		r.must(timeline.Rewind())
		for _, commands := range guesses {
			r.must(timeline.Predict([]engine.Input{{Commands: commands}}))
		}
		return nil
	})
	r.must(err)
	guess := func(ticks ...[]any) {
		guesses = ticks
		r.must(r.Tick())
		r.run(0)
	}

	guess(nil, []any{blast{1}})
	r.wantDrawn("predicted", xy(1, 0))
	guess(nil, []any{blast{1}}, nil)
	r.wantDrawn("run again", xy(1, 0))
	guess(nil, nil, []any{blast{1.5}}, nil)
	r.wantDrawn("run again, a little later and elsewhere", xy(1, 0))
	guess([]any{blast{7}}, nil, []any{blast{1.5}}, nil, nil)
	r.wantDrawn("with an event that was not foreseen", xy(1, 0), xy(7, 0))
	if timeline.Repeated() == 0 {
		t.Error("no tick was run again")
	}
}

func TestARestoreClearsParticlesAndWaitingEventsAndRestartsEmitters(t *testing.T) {
	r := newParticleRig(t, burstOnBlasts)
	var snapshot engine.Snapshot
	r.must(snapshot.Take(r.App))
	r.View().Spawn(engine.Position{X: 50}, Emitter{Kind: stillKind(1), Rate: 2, Prewarm: true})
	r.Command(0, blast{1})
	r.must(r.Tick())
	r.run(0)
	r.wantDrawn("before", xy(1, 0), xy(50, 0), xy(50, 0))

	r.Command(0, blast{2})
	r.must(r.Tick())
	r.must(snapshot.Restore(r.App))
	r.Burst(stillKind(1), Burst{At: xy(3, 0), Count: 1})
	r.run(0)
	r.wantDrawn("after, with the game's own burst of that frame", xy(50, 0), xy(50, 0), xy(3, 0))

	r.Command(0, blast{4})
	r.must(r.Tick())
	r.run(0)
	r.wantCount("a frame later", 4)
}
