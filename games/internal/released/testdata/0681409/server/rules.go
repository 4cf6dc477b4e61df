package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/fsm"
	"github.com/colonnade-engine/colonnade/engine/spatial"
)

type Mood uint8

const (
	Grazing Mood = iota
	Fleeing
)

type (
	Dog   struct{ Seat int }
	Sheep struct{ Mood fsm.State[Mood] }

	// Whistle is a command.
	Whistle struct{ Note string }

	// Log is a resource. Order depends on the order in which the index gives its pairs.
	Log struct {
		Scares, Bumps, Whistles int
		Order                   uint32
	}
)

func newApp(seed uint64) *engine.App {
	app := engine.New(engine.Options{Seed: seed})
	app.Add(engine.Startup, populate)
	app.Add(engine.Update, steerDogs)
	app.Add(engine.Update, moveSheep)
	app.Add(engine.Update, countBumps)
	return app
}

func populate(s *engine.System) func() {
	dogs := archetype.NewSpawner4[Dog, engine.Position, engine.Velocity, spatial.Extent](s)
	flock := archetype.NewSpawner4[Sheep, engine.Position, engine.Velocity, spatial.Extent](s)
	random := s.Rand()
	return func() {
		for seat := range 2 {
			dogs.Spawn(Dog{seat}, engine.Position{X: float32(seat)}, engine.Velocity{}, spatial.Extent{Radius: 0.3})
		}
		for range 40 {
			at := engine.Position{X: 10*random.Float32() - 5, Y: 10*random.Float32() - 5}
			flock.Spawn(Sheep{}, at, engine.Velocity{}, spatial.Extent{Radius: 0.4})
		}
	}
}

func steerDogs(s *engine.System) func() {
	dogs := archetype.NewQuery2[Dog, engine.Velocity](s)
	whistles, log := engine.CommandsOf[Whistle](s), engine.Resource[Log](s)
	return func() {
		for dog, velocity := range dogs.All() {
			*velocity = engine.Velocity(s.Input(dog.Seat).Stick.Mul(4))
		}
		for _, whistle := range whistles.All() {
			log.Whistles += len(whistle.Note)
		}
	}
}

// senses is what a sheep's machine works with.
type senses struct {
	threat   engine.Vec2 // from the dogs to the sheep, or zero
	velocity *engine.Velocity
	log      *Log
}

var moods = fsm.Machine[Mood, senses]{
	Grazing: {Update: func(s senses) Mood {
		if s.threat != (engine.Vec2{}) {
			return Fleeing
		}
		return Grazing
	}},
	Fleeing: {
		Enter: func(s senses) { s.log.Scares++ },
		Update: func(s senses) Mood {
			*s.velocity = engine.Velocity(s.threat)
			if s.threat == (engine.Vec2{}) {
				return Grazing
			}
			return Fleeing
		},
	},
}

func moveSheep(s *engine.System) func() {
	flock := archetype.NewQuery3[Sheep, engine.Position, engine.Velocity](s, archetype.Read[engine.Position]())
	dogs, log := spatial.NewIndex(s, archetype.With[Dog]()), engine.Resource[Log](s)
	return func() {
		dogs.Rebuild()
		for row := range flock.Rows() {
			sheep, at, velocity := row.Get()
			var threat engine.Vec2
			for _, dog := range dogs.InCircle(at.Vec(), 2) {
				threat = threat.Add(at.Vec().Sub(dog))
			}
			moods.Step(&sheep.Mood, senses{threat, velocity, log})
		}
	}
}

func countBumps(s *engine.System) func() {
	flock, log := spatial.NewIndex(s, archetype.With[Sheep]()), engine.Resource[Log](s)
	return func() {
		flock.Rebuild()
		for a, b := range flock.Pairs() {
			log.Bumps++
			log.Order = 31*log.Order + 7*a.Index() + b.Index()
		}
	}
}
