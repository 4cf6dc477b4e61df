package path_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/path"
)

// edits is the state of the game's one system.
type edits struct {
	Count int
	Salt  int // changes which cells are edited
}

// play edits the grid in every other tick, steers a crowd by a field, and finds a route.
func play(s *engine.System) func() {
	grid := engine.Resource[path.Grid](s)
	state := engine.Resource[edits](s)
	bodies := archetype.NewQuery2[engine.Position, engine.Velocity](s, archetype.Read[engine.Position]())
	routes := archetype.NewQuery1[path.Route](s)
	var field path.Field
	finder := path.Finder{Smooth: true}
	clearance := path.Clearance{Margin: 1}
	steer := func(chunk archetype.Chunk2[engine.Position, engine.Velocity]) {
		positions, velocities := chunk.Columns()
		for i, p := range positions {
			velocities[i] = engine.Velocity(field.Direction(p.Vec()).Mul(10))
		}
	}
	return func() {
		state.Count++
		if state.Count%2 == 0 {
			grid.SetCost((state.Count*5+state.Salt)%24, state.Count*7%23, path.Cost(state.Count%3))
		}
		field.Update(grid, grid.Center(state.Count/8, 3), grid.Center(20, 20))
		bodies.Parallel(steer)
		for route := range routes.All() {
			finder.Find(route, clearance.Apply(grid), grid.Center(1, 1), grid.Center(22, 22))
		}
	}
}

func newGame(t *testing.T, options engine.Options) (*engine.App, *enginetest.Game) {
	app := engine.New(options)
	app.Add(engine.Update, play)
	w := app.Sim()
	grid := engine.Resource[path.Grid](w)
	*grid = *path.NewGrid(image.Rect(0, 0, 24, 24))
	w.Spawn(path.Route{})
	for i := range 3000 {
		w.Spawn(engine.Position(grid.Center(i%24, i/24%24)), engine.Velocity{})
	}
	return app, enginetest.New(t, app)
}

func TestClosuresSurviveRollback(t *testing.T) {
	_, plain := newGame(t, engine.Options{Workers: 1})
	plain.Step(40)

	app, rewound := newGame(t, engine.Options{Workers: 4, SyncTest: true})
	app.SetChecked(true)
	rewound.Step(21)
	var snapshot engine.Snapshot
	if err := snapshot.Take(app); err != nil {
		t.Fatal(err)
	}
	// A tick with another edit leaves the caches with a grid that has had as many edits as the true one.
	engine.Resource[edits](app.Sim()).Salt = 3
	rewound.Step(1)
	if err := snapshot.Restore(app); err != nil {
		t.Fatal(err)
	}
	rewound.Step(19)
	if plain.Hash() != rewound.Hash() {
		t.Error("a rollback changed the game")
	}
}

// TestResultsArePinned holds every processor to the same bits. Replays depend on them, so they must not change.
func TestResultsArePinned(t *testing.T) {
	grid := path.NewGrid(image.Rect(-20, -20, 20, 20))
	grid.Place(engine.Vec2{X: 0.1, Y: 7.3}, engine.Vec2{X: 1.7, Y: -0.9}, engine.Vec2{X: -1.7, Y: -0.9})
	sum := fnv.New64a()
	var field path.Field
	var route path.Route
	finder := path.Finder{Smooth: true}
	goal := engine.Vec2{X: 3.3, Y: 1.1}
	for _, kinds := range []int{1, 5} {
		for i := range 400 {
			grid.SetCost(i*i%37-20, i*7%39-20, path.Cost(i%kinds))
		}
		field.Update(grid, goal)
		for i := range 300 {
			position := engine.Vec2{X: float32(i*13%601-300) / 7, Y: float32(i*29%307-150) / 7}
			distance, _ := field.Distance(position)
			finder.Find(&route, grid, position, goal)
			fmt.Fprintln(sum, field.Direction(position), distance, route, grid.LineOfSight(position, goal))
		}
	}
	if got := sum.Sum64(); got != 0x56bae71f8669df0e {
		t.Errorf("the results hash to %#x", got)
	}
}
