package path

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func randomGoals(g *Grid, random *rand.Rand) (cells []image.Point, positions []engine.Vec2) {
	for range 1 + random.IntN(3) {
		cell := randomOpenCell(g, random)
		cells = append(cells, cell)
		positions = append(positions, randomPosition(g, cell, random))
	}
	return cells, positions
}

// A field's distance is never more than that of four-way steps, and a diagonal saves at most a factor of √2.
func TestFieldIsBoundedByDijkstra(t *testing.T) {
	var field Field
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		cells, goals := randomGoals(g, random)
		field.Update(g, goals...)
		costs := dijkstra(g, true, cells...)
		for c := range cellsOf(g.Bounds().Inset(-2)) {
			got, reached := field.Distance(g.Center(c.X, c.Y))
			want, reachable := costs[c]
			if reached != reachable || float64(got) > want || float64(got) < want*0.707 {
				t.Fatalf("cell %v: got %v, %v; four-way steps give %v, %v", c, got, reached, want, reachable)
			}
		}
	})
}

// follow walks along a field in steps of a given part of a cell until it is in a goal's cell, and returns its trail.
func follow(t *testing.T, g *Grid, field *Field, position engine.Vec2, step float64) (trail []engine.Vec2) {
	t.Helper()
	for range 20 * len(g.costs) {
		distance, reached := field.Distance(position)
		if !reached {
			t.Fatalf("the field led off its ground, by %v", trail[max(len(trail)-3, 0):])
		}
		if distance == 0 {
			return trail
		}
		direction := field.Direction(position)
		if math.Abs(float64(direction.Len())-1) > 1e-6 {
			t.Fatalf("the direction at %v is %v", position, direction)
		}
		cells := math.Sqrt(widen(direction).along(g.place.perX, g.place.perY).lengthSq())
		position = position.Add(direction.Mul(float32(step / cells)))
		trail = append(trail, position)
	}
	t.Fatalf("the field leads in circles, at %v", position)
	return nil
}

func TestFieldLeadsToAGoalAroundWalls(t *testing.T) {
	var field Field
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		_, goals := randomGoals(g, random)
		field.Update(g, goals...)
		for range 100 {
			position := randomPosition(g, randomOpenCell(g, random), random)
			if _, reached := field.Distance(position); reached {
				follow(t, g, &field, position, 0.1+0.39*random.Float64())
			} else if field.Direction(position) != (engine.Vec2{}) {
				t.Fatalf("%v is cut off, but has a direction", position)
			}
		}
	})
}

func TestFieldWalksCostLittleMoreThanTheBest(t *testing.T) {
	for _, terrain := range terrains {
		g := terrain.grid(48, 1)
		random := rand.New(rand.NewPCG(1, 2))
		cells, goals := randomGoals(g, random)
		var field Field
		field.Update(g, goals...)
		// A diagonal step pays nothing for the two cells beside it, but a body must cross one. That matters in noise.
		costs := dijkstra(g, terrain.name == "noise", cells...)
		var walked, best float64
		for range 100 {
			c := randomOpenCell(g, random)
			if costs[c] > 0 {
				trail := follow(t, g, &field, g.Center(c.X, c.Y), 0.2)
				trail = append(trail, g.Center(g.CellAt(trail[len(trail)-1])))
				walked += lineCost(g, g.Center(c.X, c.Y), trail)
				best += costs[c]
			}
		}
		if walked > 1.02*best {
			t.Errorf("%s: the walks cost %v, and the best routes %v", terrain.name, walked, best)
		}
	}
}

// The goals are placed so that, from many cells, the one with fewer four-way steps is the further one.
func TestFieldPointsStraightAtTheNearestGoal(t *testing.T) {
	g := terrains[0].grid(200, 1)
	goals := []engine.Vec2{g.Center(-40, -20), g.Center(10, 25)}
	var field Field
	field.Update(g, goals...)
	var worstAngle, worstExcess float64
	for c := range cellsOf(g.Bounds()) {
		position := g.Center(c.X, c.Y)
		near, far := goals[0].Sub(position), goals[1].Sub(position)
		if far.Len() < near.Len() {
			near, far = far, near
		}
		distance, _ := field.Distance(position)
		worstExcess = max(worstExcess, math.Abs(float64(distance-near.Len())))
		if near.Len() > 10 && far.Len() > near.Len()+3 {
			cosine := field.Direction(position).Dot(near.Normalized())
			worstAngle = max(worstAngle, math.Acos(min(float64(cosine), 1))*180/math.Pi)
		}
	}
	if worstAngle > 6 || worstExcess > 2 {
		t.Errorf("directions are up to %v° off, and distances %v cells", worstAngle, worstExcess)
	}
}

func TestFieldDependsOnlyOnTheLatestUpdate(t *testing.T) {
	var used Field
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		_, goals := randomGoals(g, random)
		for range 20 {
			switch c := randomCell(g, random); random.IntN(4) {
			case 0:
				g.SetCost(c.X, c.Y, Cost(random.IntN(3)))
			case 1:
				goals[0] = randomPosition(g, c, random)
			case 2:
				used.Range = []float32{0, 0.5, 2, 3.7, 9}[random.IntN(5)]
			case 3:
				g.Place(vec(float32(c.X), 0), vec(1, 0), vec(0, -1))
			}
			used.Update(g, goals...)
			fresh := Field{Range: used.Range}
			fresh.Update(g, goals...)
			if !slices.Equal(used.flood.levels, fresh.flood.levels) {
				t.Fatalf("with range %v, a used field differs from a new one", used.Range)
			}
			for _, position := range append(goals, g.Center(0, 0)) {
				position.X += 0.01
				if used.Direction(position) != fresh.Direction(position) {
					t.Fatalf("the directions at %v differ", position)
				}
			}
		}
	})
}

func TestFieldDoesOnlyTheWorkItMust(t *testing.T) {
	g := terrains[0].grid(500, 1)
	field := Field{Range: 10}
	field.Update(g, vec(0.2, -0.5), vec(200, 200))
	if field.visits == 0 || field.visits > 2*400 {
		t.Errorf("two goals with a range of 10 took %d visits", field.visits)
	}
	for x, want := range map[int]bool{10: true, 11: false} {
		if _, reached := field.Distance(g.Center(x, 0)); reached != want {
			t.Errorf("column %d is reached: %v", x, reached)
		}
	}

	g.SetCost(1, 1, Blocked)
	g.SetCost(1, 1, Open)
	field.Update(g, vec(200, 200), vec(0.8, -0.5))
	if field.visits != 0 {
		t.Errorf("an update with the same costs and cells took %d visits", field.visits)
	}
	if got := field.Direction(vec(0.5, -0.5)); got != vec(1, 0) {
		t.Errorf("the direction in the goal's cell is %v", got)
	}
}

func TestFieldInAndAroundWalls(t *testing.T) {
	g := drawn(
		"...###.#.",
		".#.###.#.",
		".......#.",
	)
	for name, c := range map[string]struct{ goal, at, want engine.Vec2 }{
		"out by the near side":  {vec(0.5, -0.5), vec(5.6, -0.5), vec(1, 0)},
		"from deep in a wall":   {vec(0.5, -0.5), vec(4.4, -0.5), vec(-1, 0)},
		"not into a dead end":   {vec(0.5, -0.5), vec(7.9, -0.5), vec(-1, 0)},
		"from outside":          {vec(0.5, -0.5), vec(-2, -1.5), vec(1, 0)},
		"from far outside":      {vec(0.5, -0.5), vec(-9, -1.5), vec(0, 0)},
		"from nowhere":          {vec(0.5, -0.5), vec(nan, inf), vec(0, 0)},
		"cut off":               {vec(0.5, -0.5), vec(8.5, -0.5), vec(0, 0)},
		"on the goal":           {vec(0.5, -0.5), vec(0.5, -0.5), vec(0, 0)},
		"towards a walled goal": {vec(1.5, -1.5), vec(4.5, -2.5), vec(-1, 0)},
		"beside a walled goal":  {vec(1.5, -1.5), vec(2.5, -1.5), vec(0, 0)},
		"to a goal outside":     {vec(-3, -2.5), vec(1.5, -2.5), vec(-1, 0)},
		"to nowhere":            {vec(nan, 0), vec(1.5, -2.5), vec(0, 0)},
		"clear of a corner":     {vec(6.5, -0.5), vec(2.5, -2), vec(1, -1).Normalized()},
	} {
		var field Field
		field.Update(g, c.goal)
		if got := field.Direction(c.at); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEmptyFieldsLeadNowhere(t *testing.T) {
	var field Field
	for _, update := range []func(){
		func() {},
		func() { field.Update(drawn("..")) },
		func() { field.Update(&Grid{}, vec(0, 0)) },
	} {
		update()
		_, reached := field.Distance(vec(0.5, -0.5))
		if reached || field.Direction(vec(0.5, -0.5)) != vec(0, 0) {
			t.Error("the field leads somewhere")
		}
	}
	wantPanic(t, "grid is nil", func() { field.Update(nil) })
	wantPanic(t, "Range is -1", func() { (&Field{Range: -1}).Update(&Grid{}) })
	wantPanic(t, "Range is NaN", func() { (&Field{Range: nan}).Update(&Grid{}) })
}

func TestFieldEndsAtMaxRange(t *testing.T) {
	g := NewGrid(image.Rect(0, 0, 9000, 1))
	eachCell(func(int, int, *rand.Rand) Cost { return 250 })(g, nil)
	field := Field{Range: inf}
	field.Update(g, g.Center(0, 0))
	last, _ := field.Distance(g.Center(8000, 0))
	if _, reached := field.Distance(g.Center(8001, 0)); reached || last != MaxRange {
		t.Errorf("the last distance is %v, and the next cell is reached: %v", last, reached)
	}
}

func TestWarmFieldAllocatesNothing(t *testing.T) {
	for _, terrain := range terrains {
		g := terrain.grid(48, 1)
		var field Field
		update := func() {
			for x := range 4 {
				field.Update(g, g.Center(x, 0), g.Center(20, 20), g.Center(25, 0))
				field.Direction(g.Center(8, 8))
			}
		}
		update()
		if n := allocs.PerRun(2, update); n != 0 {
			t.Errorf("%s: %v allocations", terrain.name, n)
		}
	}
}

func TestADamagedGridIsRefusedBeforeItIsFlooded(t *testing.T) {
	for name, damage := range map[string]func(*Grid){
		"short":            func(g *Grid) { g.costs = g.costs[:len(g.costs)-1] },
		"another stride":   func(g *Grid) { g.stride++ },
		"open at the top":  func(g *Grid) { g.costs[2] = Open },
		"open at the foot": func(g *Grid) { g.costs[len(g.costs)-2] = Open },
	} {
		g := NewGrid(image.Rect(0, 0, 4, 4))
		damage(g)
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, "the grid is damaged") {
					t.Errorf("%s: the panic is %q", name, message)
				}
			}()
			new(Field).Update(g, g.Center(1, 1))
		}()
	}
}
