package spatial_test

import (
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
)

type (
	Ball struct{}
	Cube struct{}
)

func Hit(s *engine.System) func() {
	balls := spatial.NewIndex(s, archetype.With[Ball]())
	cubes := spatial.NewIndex(s, archetype.With[Cube]())
	return func() {
		balls.Rebuild()
		cubes.Rebuild()
		for ball, cube := range balls.PairsWith(cubes) {
			if s.Despawn(ball) { // false the second time, so a ball hits one cube
				s.Despawn(cube)
				fmt.Println("hit in tick", s.Ticks())
			}
		}
	}
}

func Example() {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, Hit)

	box := spatial.Extent{Width: 32, Height: 32}
	app.Sim().Spawn(Ball{}, box, engine.Position{}, engine.Velocity{Y: 600})
	app.Sim().Spawn(Cube{}, box, engine.Position{X: -20, Y: 100})
	app.Sim().Spawn(Cube{}, box, engine.Position{X: 20, Y: 100})
	for range 10 {
		if err := app.Tick(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(app.Sim().Len(), "left")
	// Output:
	// hit in tick 7
	// 1 left
}

func ExampleIndex_InCircle() {
	w := archetype.NewWorld()
	w.Spawn(engine.Position{X: 3, Y: 4}, spatial.Extent{})
	w.Spawn(engine.Position{X: 9}, spatial.Extent{Radius: 1})

	index := spatial.NewIndex(w)
	index.Rebuild()
	for _, at := range index.InCircle(engine.Vec2{}, 5) {
		fmt.Println(at)
	}
	// Output: {3 4}
}
