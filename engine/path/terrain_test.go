package path

import (
	"image"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/engine"
)

// terrain is a kind of ground for tests and benchmarks.
type terrain struct {
	name string
	fill func(g *Grid, random *rand.Rand)
}

var terrains = []terrain{
	{"open", func(*Grid, *rand.Rand) {}},
	{"rooms", eachCell(rooms)},
	{"maze", digMaze},
	{"rubble", eachCell(func(_, _ int, random *rand.Rand) Cost { return Cost(min(random.IntN(5), 1)) })},
	{"swamps", addSwamps},
	{"noise", eachCell(func(_, _ int, random *rand.Rand) Cost { return Cost(random.IntN(10)) })},
}

// grid returns a square of the terrain, with cell (0, 0) open and in the middle.
func (t terrain) grid(side int, seed uint64) *Grid {
	g := NewGrid(image.Rect(-side/2, -side/2, side-side/2, side-side/2))
	t.fill(g, rand.New(rand.NewPCG(seed, 1)))
	g.SetCost(0, 0, Open)
	return g
}

func eachCell(cost func(x, y int, random *rand.Rand) Cost) func(*Grid, *rand.Rand) {
	return func(g *Grid, random *rand.Rand) {
		for c := range cellsOf(g.Bounds()) {
			g.SetCost(c.X, c.Y, cost(c.X, c.Y, random))
		}
	}
}

// rooms are 16 cells apart, with a door of three cells in each wall.
func rooms(x, y int, _ *rand.Rand) Cost {
	inDoor := func(v int) bool { return v&15 < 3 }
	if x&15 == 8 && !inDoor(y) || y&15 == 8 && !inDoor(x) {
		return Blocked
	}
	return Open
}

// digMaze leaves corridors one cell wide, with one way between any two cells.
func digMaze(g *Grid, random *rand.Rand) {
	eachCell(func(int, int, *rand.Rand) Cost { return Blocked })(g, random)
	var dig func(from image.Point)
	dig = func(from image.Point) {
		g.SetCost(from.X, from.Y, Open)
		for _, n := range random.Perm(4) {
			door := from.Add(steps[n])
			to := door.Add(steps[n])
			if to.In(g.Bounds()) && g.Cost(to.X, to.Y) == Blocked {
				g.SetCost(door.X, door.Y, Open)
				dig(to)
			}
		}
	}
	dig(image.Point{})
}

// addSwamps covers about a fifth of the ground with squares that cost from 2 to 5.
func addSwamps(g *Grid, random *rand.Rand) {
	for range g.Bounds().Dx() * g.Bounds().Dy() / 800 {
		cost := Cost(2 + random.IntN(4))
		for c := range cellsOf(around(randomCell(g, random), 3+random.IntN(7)).Intersect(g.Bounds())) {
			g.SetCost(c.X, c.Y, cost)
		}
	}
}

func randomCell(g *Grid, random *rand.Rand) image.Point {
	bounds := g.Bounds()
	return bounds.Min.Add(image.Pt(random.IntN(bounds.Dx()), random.IntN(bounds.Dy())))
}

func randomOpenCell(g *Grid, random *rand.Rand) image.Point {
	for {
		c := randomCell(g, random)
		if g.Cost(c.X, c.Y) != Blocked {
			return c
		}
	}
}

// randomPosition returns a world position anywhere in a cell.
func randomPosition(g *Grid, cell image.Point, random *rand.Rand) engine.Vec2 {
	within := func(v int) float64 { return float64(v) + float64(1+random.IntN(255))/256 }
	return g.place.toWorld(point{within(cell.X), within(cell.Y)})
}
