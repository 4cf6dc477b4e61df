package physics_test

import (
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

const (
	ground physics.Category = 1 << iota
	ball
	coin
)

// collect is a system that removes every coin that a ball touches.
func collect(s *engine.System) func() {
	hits := engine.NewReader[physics.CollisionBegin](s)
	return func() {
		for hit := range hits.All() {
			for _, other := range hit.Between(ball, coin) {
				if s.Despawn(other.Entity) {
					fmt.Println("collected a coin")
				}
			}
			for range hit.Between(ball, ground) {
				fmt.Println("landed")
			}
		}
	}
}

// A ball falls through a coin and lands.
func Example() {
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: -10}})
	app.Add(engine.Update, collect)

	w := app.Sim()
	w.Spawn(engine.Position{Y: -0.5}, physics.Body{Type: physics.Static},
		physics.Collider{Shape: physics.Box(20, 1), Category: ground})
	w.Spawn(engine.Position{Y: 3}, physics.Body{Type: physics.Static},
		physics.Collider{Shape: physics.Circle(0.3), Category: coin, Sensor: true})
	w.Spawn(engine.Position{Y: 5}, engine.Rotation{}, physics.Body{},
		physics.Collider{Shape: physics.Circle(0.5), Category: ball})

	for range 120 {
		if err := app.Tick(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// collected a coin
	// landed
}

// A rope snaps when a motor winds it too tight.
func ExampleSpace_Joint() {
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{})

	w := app.Sim()
	post := w.Spawn(engine.Position{}, physics.Body{Type: physics.Static})
	sled := w.Spawn(engine.Position{X: 1}, physics.Body{}, physics.Collider{Shape: physics.Box(1, 1)})
	winch := w.Spawn(physics.PrismaticJoint{A: post, B: sled, Axis: engine.Vec2{X: 1}, Motor: physics.Motor{Speed: 1}})
	rope := w.Spawn(physics.RopeJoint{A: post, B: sled, Length: 1})

	app.Add(engine.Update, func(s *engine.System) func() {
		space := physics.SpaceOf(s)
		sliders := archetype.Of[physics.PrismaticJoint](s)
		return func() {
			sliders.Get(winch).Motor.MaxForce += 10
			if state, ok := space.Joint(rope); ok && state.Force.Len() > 95 {
				s.Despawn(rope)
				fmt.Printf("snapped at %.0f N\n", state.Force.Len())
			}
		}
	})
	for range 60 {
		if err := app.Tick(); err != nil {
			log.Fatal(err)
		}
	}
	// Output: snapped at 100 N
}
