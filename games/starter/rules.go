package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// Lengths are in metres, with y up and the hole at the origin.
const (
	rinkWidth    = 16
	rinkHeight   = 8
	playerRadius = 0.5
	puckRadius   = 0.35
	holeRadius   = 0.9

	thrust       = 30 // metres a second, each second
	pucksAtOnce  = 5
	roundSeconds = 30
)

// simulate adds the systems of the rules. In every tick, physics moves the bodies first, and then these run in order.
// If computer is set, the computer steers, as in a headless run, which has no window and no keys.
func simulate(app *engine.App, computer bool) {
	physics.Install(app, physics.Settings{})
	engine.AddState(app.Sim(), Playing)

	app.Add(engine.Startup, buildRink)
	engine.OnEnter(app, Playing, beginRound)

	playing := engine.In(Playing)
	if computer {
		app.Add(engine.Update, steerByComputer, playing)
	} else {
		app.Add(engine.Update, steerByInput, playing)
	}
	app.Add(engine.Update, sinkPucks, playing)
	app.Add(engine.Update, dealPucks, playing)
	app.Add(engine.Update, runClock, playing)
	app.Add(engine.Update, playAgain, engine.In(Over))
}

// What a player can do. main.go binds the keys.
const (
	Left engine.Action = iota
	Right
	Up
	Down
	Again
)

// Stage is the state of the game.
type Stage uint8

const (
	Playing Stage = iota
	Over
)

// All that the rules depend on is in components and resources, so it is saved, replayed and rewound for you.
type (
	// Player marks the disc that the player steers.
	Player struct{}
	// Puck marks a disc that is to be pushed into the hole.
	Puck struct{}
	// InRound is a component that despawns its entity when the round ends.
	InRound = engine.Scene[Stage]

	// Round is a resource: there is one, and no entity has it.
	Round struct {
		Score int
		Clock engine.Timer
	}

	// Sunk is the event of a puck going down the hole.
	Sunk struct{}
)

// Each function below that takes an *engine.System is a system. It runs once, to take the queries and
// resources that it needs, and returns the work that is done in every tick.

func buildRink(s *engine.System) func() {
	walls := archetype.NewSpawner3[engine.Position, physics.Body, physics.Collider](s)
	return func() {
		const x, y = rinkWidth / 2, rinkHeight / 2
		edge := physics.Loop(engine.Vec2{X: -x, Y: -y}, engine.Vec2{X: x, Y: -y}, engine.Vec2{X: x, Y: y}, engine.Vec2{X: -x, Y: y})
		walls.Spawn(engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: edge})
	}
}

// disc lists the components of a round body. T says what it is: a Player or a Puck.
type disc[T any] struct {
	Marker   T
	InRound  InRound
	Position engine.Position
	Velocity engine.Velocity
	Body     physics.Body
	Collider physics.Collider
	Shape    render.Shape
	Material render.Material
}

// discs returns a function that spawns a round body with the component T.
func discs[T any](s *engine.System, radius, drag float32, color render.Color) func(at engine.Vec2) {
	spawner := archetype.NewStructSpawner[disc[T]](s)
	return func(at engine.Vec2) {
		spawner.Spawn(disc[T]{
			InRound:  InRound{State: Playing},
			Position: engine.Position(at),
			Body:     physics.Body{LinearDamping: drag},
			Collider: physics.Collider{Shape: physics.Circle(radius), Restitution: 0.9},
			Shape:    render.Circle(radius),
			Material: render.Material{Fill: color, Glow: color.Alpha(0.4), GlowRadius: 0.3},
		})
	}
}

func beginRound(s *engine.System) func() {
	round := engine.Resource[Round](s)
	spawnPlayer := discs[Player](s, playerRadius, 4, blue)
	return func() {
		*round = Round{Clock: s.Timer(roundSeconds)}
		spawnPlayer(engine.Vec2{X: -6})
	}
}

func steerByInput(s *engine.System) func() {
	players := archetype.NewQuery1[engine.Velocity](s, archetype.With[Player]())
	directions := [...]engine.Vec2{Left: {X: -1}, Right: {X: 1}, Up: {Y: 1}, Down: {Y: -1}}
	return func() {
		in := s.Input(0) // seat 0, the only player
		heading := in.Stick
		for action, direction := range directions {
			if in.Held.Has(engine.Action(action)) {
				heading = heading.Add(direction)
			}
		}
		for velocity := range players.All() {
			accelerate(velocity, heading, s.Delta())
		}
	}
}

// steerByComputer plays headless runs. It picks the puck nearest to the hole, gets behind it, and pushes.
func steerByComputer(s *engine.System) func() {
	players := archetype.NewQuery2[engine.Position, engine.Velocity](s, archetype.Read[engine.Position](), archetype.With[Player]())
	pucks := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position](), archetype.With[Puck]())
	return func() {
		puck := engine.Vec2{X: rinkWidth} // further from the hole than any real puck
		for at := range pucks.All() {
			if at.Vec().Len() < puck.Len() {
				puck = at.Vec()
			}
		}
		for at, velocity := range players.All() {
			target := puck
			outwards := puck.Normalized()
			behindPuck := at.Vec().Sub(puck).Normalized().Dot(outwards) >= 0.95 // within about 18° of straight behind
			if !behindPuck {
				target = puck.Add(outwards.Mul(1.5))
			}
			accelerate(velocity, target.Sub(at.Vec()), s.Delta())
		}
	}
}

// accelerate pushes towards heading, with no more than full thrust.
func accelerate(velocity *engine.Velocity, heading engine.Vec2, seconds float32) {
	push := heading.Mul(thrust * seconds / max(heading.Len(), 1))
	*velocity = engine.Velocity(velocity.Vec().Add(push))
}

func sinkPucks(s *engine.System) func() {
	pucks := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position](), archetype.With[Puck]())
	round := engine.Resource[Round](s)
	sunk := engine.NewWriter[Sunk](s)
	return func() {
		for row := range pucks.Rows() {
			if row.Get().Vec().Len() < holeRadius {
				s.Despawn(row.Entity())
				round.Score++
				sunk.Send(Sunk{})
			}
		}
	}
}

// dealPucks replaces the pucks that have been sunk, at random points on an oval around the hole.
func dealPucks(s *engine.System) func() {
	pucks := archetype.NewQuery1[Puck](s, archetype.Read[Puck]())
	spawnPuck := discs[Puck](s, puckRadius, 0.6, gold)
	random := s.Rand()
	return func() {
		for range pucksAtOnce - pucks.Count() {
			around := engine.Direction(2 * math.Pi * random.Float32())
			spawnPuck(engine.Vec2{X: around.X * rinkWidth / 4, Y: around.Y * rinkHeight / 4})
		}
	}
}

func runClock(s *engine.System) func() {
	round := engine.Resource[Round](s)
	stage := engine.StateOf[Stage](s)
	return func() {
		if round.Clock.Tick() {
			stage.Go(Over)
		}
	}
}

func playAgain(s *engine.System) func() {
	stage := engine.StateOf[Stage](s)
	return func() {
		if s.Input(0).Pressed.Has(Again) {
			stage.Go(Playing)
		}
	}
}
