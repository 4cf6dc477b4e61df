package rollback

import (
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// Rocket, Watched and Watch are the manual's way to follow an entity through rollbacks.
type Rocket struct{ Seat, Number int }

type Watched struct {
	Rocket Rocket
	At     engine.Vec2
	Found  bool
}

func Watch(s *engine.System) func() {
	rockets := archetype.NewQuery2[Rocket, engine.Position](s.Sim(), archetype.Read[Rocket](), archetype.Read[engine.Position]())
	watched := engine.Resource[Watched](s)
	return func() {
		watched.Found = false
		for rocket, position := range rockets.All() {
			if *rocket == watched.Rocket {
				watched.At = position.Vec()
				watched.Found = true
			}
		}
	}
}

type fired struct {
	Entity archetype.Entity
	Rocket Rocket
}

// fire puts a rocket at x = 10 for seat 0, and at x = 20 for seat 1.
func fire(s *engine.System) func() {
	rockets := archetype.NewSpawner2[Rocket, engine.Position](s)
	counts := engine.Resource[[2]int](s)
	events := engine.NewWriter[fired](s)
	return func() {
		for seat := range counts {
			if s.Input(seat).Pressed == 0 {
				continue
			}
			rocket := Rocket{seat, counts[seat]}
			counts[seat]++
			entity := rockets.Spawn(rocket, engine.Position{X: float32(10 + 10*seat)})
			events.Send(fired{entity, rocket})
		}
	}
}

// The guest fires a tick before the host, which learns of that only after it has fired too.
func TestAKeptHandleComesToNameAnotherEntityAndAKeyDoesNot(t *testing.T) {
	w := newWorld(t, 1, weather{roundTrip: 200 * time.Millisecond})
	w.extra = fire
	w.config.Source = func(seat int, tick uint64) engine.Input {
		if tick == uint64(100-seat) {
			return engine.Input{Held: 1}
		}
		return engine.Input{}
	}
	var heard func() []fired
	w.present = func(app *engine.App) {
		app.Add(engine.Draw, Watch)
		heard = enginetest.Record[fired](app.Sim())
	}
	host := w.open(1, true)
	w.present = nil
	w.join(false)

	w.until("the host's rocket", func() bool { return len(heard()) > 0 })
	kept := heard()[0]
	equal(t, "the rocket that was heard of", kept.Rocket, Rocket{Seat: 0})
	watched := engine.Resource[Watched](host.app.View())
	watched.Rocket = kept.Rocket

	w.until("the rollback", func() bool {
		equal(t, "what is watched", *watched, Watched{Rocket: kept.Rocket, At: engine.Vec2{X: 10}, Found: true})
		return host.Confirmed() > 120
	})
	named, alive := archetype.Of[Rocket](host.app.Sim()).Value(kept.Entity)
	equal(t, "the kept handle is alive", alive, true)
	equal(t, "the seat of the rocket that it names", named.Seat, 1)
}
