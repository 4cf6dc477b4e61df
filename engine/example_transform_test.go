package engine_test

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func ExampleChildOf() {
	app := engine.New(engine.Options{TickRate: 1})
	w := app.Sim()
	tank := w.Spawn(engine.Position{X: 10}, engine.Velocity{X: 5})
	turret := w.Spawn(engine.ChildOf{Parent: tank}, engine.Position{Y: 1}, engine.Rotation{}, engine.Spin{Rate: math.Pi / 2})

	app.Add(engine.Update, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		return func() {
			at, _ := transforms.Value(turret)
			fmt.Printf("turret %.0f, muzzle %.0f\n", at.Position, at.ToWorld(engine.Vec2{X: 3}))
		}
	})
	for range 2 {
		if err := app.Tick(); err != nil {
			panic(err)
		}
	}

	w.Despawn(tank)
	fmt.Println("turret alive:", w.Alive(turret))
	// Output:
	// turret {15 1}, muzzle {15 4}
	// turret {20 1}, muzzle {17 1}
	// turret alive: false
}

// To pick something up without moving it, give it its place in the parent's coordinates.
func ExampleTransform_ToLocal() {
	w := engine.New(engine.Options{}).Sim()
	transforms := engine.TransformsOf(w)
	giant := w.Spawn(engine.Position{X: 10}, engine.Scale{X: 2, Y: 2})
	coin := w.Spawn(engine.Position{X: 14, Y: 6})

	holder, _ := transforms.Value(giant)
	before, _ := transforms.Value(coin)
	local := holder.ToLocal(before.Position)
	archetype.Of[engine.Position](w).Set(coin, engine.Position(local))
	archetype.Of[engine.ChildOf](w).Set(coin, engine.ChildOf{Parent: giant})

	after, _ := transforms.Value(coin)
	fmt.Println(local, after.Position)
	// Output: {2 3} {14 6}
}
