package path

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestFindMatchesDijkstra(t *testing.T) {
	var finder Finder // serves every grid, so that what one search leaves behind would show in another
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		for _, finder.FourWay = range []bool{false, true} {
			start := randomOpenCell(g, random)
			costs := dijkstra(g, finder.FourWay, start)
			for range 20 {
				goal := randomCell(g, random)
				if random.IntN(4) == 0 {
					goal = goal.Mul(2)
				}
				from, to := randomPosition(g, start, random), randomPosition(g, goal, random)
				var route, fresh Route
				found := finder.Find(&route, g, from, to)
				(&Finder{FourWay: finder.FourWay}).Find(&fresh, g, from, to)
				if !slices.Equal(route.Points, fresh.Points) {
					t.Fatalf("a used finder gives %v, and a new one %v", route, fresh)
				}

				want := NoWay
				if _, reachable := costs[goal]; reachable {
					want = Found
				} else if !g.open(goal) {
					want = GoalBlocked
				}
				if route.Outcome != want || found != (want == Found) || found && route.Points[len(route.Points)-1] != to {
					t.Fatalf("from %v to %v: got %v, want %v", start, goal, route, want)
				}
				end, walked := walkCells(g, start, route.Points, finder.FourWay)
				if math.Abs(walked-costs[end]) > 1e-6 || math.Abs(float64(route.Cost)-walked) > 1e-6*walked {
					t.Fatalf("from %v to %v: the steps cost %v and the route says %v, want %v", start, end, walked, route.Cost, costs[end])
				}
				for cell := range costs {
					if distanceSq(cell, goal) < distanceSq(end, goal) {
						t.Fatalf("the route to %v ends at %v, but %v is nearer", goal, end, cell)
					}
				}
			}
		}
	})
}

func walkCells(g *Grid, cell image.Point, points []engine.Vec2, fourWay bool) (end image.Point, cost float64) {
	for _, p := range points {
		next := image.Pt(g.CellAt(p))
		if next != cell {
			cost += stepCost(g, cell, next, fourWay)
		}
		cell = next
	}
	return cell, cost
}

// lineCost sums the cost of the ground along some lines, in short steps.
func lineCost(g *Grid, from engine.Vec2, points []engine.Vec2) (cost float64) {
	for _, to := range points {
		length := math.Sqrt(g.place.toCells(to).sub(g.place.toCells(from)).lengthSq())
		samples := 40 * math.Ceil(length)
		for i := 0.5; i < samples; i++ {
			cost += float64(g.Cost(g.CellAt(from.Lerp(to, float32(i/samples))))) * length / samples
		}
		from = to
	}
	return cost
}

func TestSmoothRoutesAreClearAndNoDearer(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		for i := range 20 {
			start, goal := randomOpenCell(g, random), randomOpenCell(g, random)
			from, to := g.Center(start.X, start.Y), g.Center(goal.X, goal.Y)
			var steps, lines Route
			finder := Finder{FourWay: i%2 == 0}
			finder.Find(&steps, g, from, to)
			finder.Smooth = true
			finder.Find(&lines, g, from, to)
			if before, after := lineCost(g, from, steps.Points), lineCost(g, from, lines.Points); after > before*1.02 {
				t.Fatalf("smoothing raised the cost from %v to %v", before, after)
			}

			position := randomPosition(g, start, random)
			finder.Find(&lines, g, position, randomPosition(g, goal, random))
			for _, p := range lines.Points {
				if !g.LineOfSight(position, p) {
					t.Fatalf("the line from %v to %v hits a wall", position, p)
				}
				position = p
			}
		}
	})
}

func TestRoutes(t *testing.T) {
	field := drawn(".....", ".....", ".....")
	for name, c := range map[string]struct {
		finder   Finder
		grid     *Grid
		from, to engine.Vec2
		want     string
	}{
		"tie":           {Finder{}, field, vec(0.5, -0.5), vec(3.2, -1.2), "{[{1.5 -1.5} {2.5 -1.5} {3.2 -1.2}] 3.4142132 found}"},
		"four-way tie":  {Finder{FourWay: true}, field, vec(0.5, -0.5), vec(1.5, -1.5), "{[{1.5 -0.5} {1.5 -1.5}] 2 found}"},
		"smooth":        {Finder{Smooth: true, FourWay: true}, field, vec(0.5, -0.5), vec(4.5, -2.5), "{[{4.5 -2.5}] 6 found}"},
		"same cell":     {Finder{}, field, vec(0.1, -0.1), vec(0.9, -0.9), "{[{0.9 -0.9}] 0 found}"},
		"corner":        {Finder{}, drawn(".#", "#."), vec(0.5, -0.5), vec(1.5, -1.5), "{[] 0 no way}"},
		"limit":         {Finder{MaxVisits: 3}, field, vec(0.5, -0.5), vec(4.5, -0.5), "{[{1.5 -0.5} {2.5 -0.5}] 2 gave up}"},
		"just in limit": {Finder{MaxVisits: 2}, field, vec(0.5, -0.5), vec(1.5, -0.5), "{[{1.5 -0.5}] 1 found}"},
		"in a wall":     {Finder{}, drawn(".#.."), vec(1.6, -0.5), vec(3.5, -0.5), "{[{2.5 -0.5} {3.5 -0.5}] 1 found}"},
		"far outside":   {Finder{}, field, vec(-9, 0), vec(1, -1), "{[] 0 start blocked}"},
		"distant goal":  {Finder{Smooth: true}, field, vec(0.5, -0.5), vec(1e30, -0.5), "{[{4.5 -0.5}] 4 goal blocked}"},
		"NaN start":     {Finder{}, field, vec(nan, 0), vec(1, -1), "{[] 0 start blocked}"},
		"NaN goal":      {Finder{}, field, vec(1, -1), vec(nan, 0), "{[] 0 goal blocked}"},
		"zero grid":     {Finder{}, &Grid{}, vec(0, 0), vec(0, 0), "{[] 0 start blocked}"},
	} {
		route := Route{Points: []engine.Vec2{{X: 9}}, Cost: 9}
		c.finder.Find(&route, c.grid, c.from, c.to)
		if got := fmt.Sprint(route); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestFindVisitsFewCellsInTheOpen(t *testing.T) {
	g := terrains[0].grid(200, 1)
	var finder Finder
	var route Route
	// A route has 81 cells. One to a wall may also try the cells beside it.
	for cost, most := range map[Cost]int{Open: 81, Blocked: 2 * 81} {
		g.SetCost(40, 0, cost)
		finder.Find(&route, g, g.Center(-40, -30), g.Center(40, 0))
		if finder.search.visits > most {
			t.Errorf("a goal that costs %d took %d visits", cost, finder.search.visits)
		}
	}
}

func TestFinderOutlivesItsStamps(t *testing.T) {
	g := drawn("...", "##.", "...")
	var finder Finder
	var route Route
	for range 3 {
		if !finder.Find(&route, g, g.Center(0, 0), g.Center(0, 2)) || route.Cost != 6 {
			t.Fatalf("got %v", route)
		}
		finder.search.stamp = math.MaxUint32
	}
}

func TestFollowingARouteAllocatesNothing(t *testing.T) {
	g := terrains[1].grid(64, 1)
	finder := Finder{Smooth: true}
	var route Route
	goal := g.Center(30, 20)
	walk := func() {
		position := g.Center(-30, -30)
		finder.Find(&route, g, position, goal)
		for {
			next, more := route.Next(position, 0.25)
			if !more {
				break
			}
			position = position.Add(next.Sub(position).Normalized().Mul(0.25))
			if g.Cost(g.CellAt(position)) == Blocked {
				t.Fatalf("walked into a wall at %v", position)
			}
		}
		if position.Sub(goal).Len() > 0.25 {
			t.Fatalf("stopped at %v", position)
		}
	}
	walk()
	if n := allocs.PerRun(5, walk); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestFinderRefusesMisuse(t *testing.T) {
	var route Route
	wantPanic(t, "grid is nil", func() { new(Finder).Find(&route, nil, vec(0, 0), vec(0, 0)) })
	wantPanic(t, "MaxVisits is -1", func() { (&Finder{MaxVisits: -1}).Find(&route, &Grid{}, vec(0, 0), vec(0, 0)) })
	wantPanic(t, "reach is NaN", func() { route.Next(vec(0, 0), nan) })
}

// BenchmarkFind searches between random open cells.
func BenchmarkFind(b *testing.B) {
	for _, side := range []int{256, 1000} {
		for _, terrain := range terrains {
			b.Run(fmt.Sprintf("%d/%s", side, terrain.name), func(b *testing.B) {
				g := terrain.grid(side, 1)
				random := rand.New(rand.NewPCG(1, 2))
				finder := Finder{Smooth: true}
				var route Route
				finder.Find(&route, g, vec(0, 0), vec(0, 0))
				visits := 0
				for b.Loop() {
					from := randomPosition(g, randomOpenCell(g, random), random)
					finder.Find(&route, g, from, randomPosition(g, randomOpenCell(g, random), random))
					visits += finder.search.visits
				}
				b.ReportMetric(float64(visits)/float64(b.N), "visits/op")
			})
		}
	}
}
