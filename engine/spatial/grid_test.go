package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var nobody archetype.Entity

// manyForWorkers is a crowd that is large enough to be shared among workers.
const manyForWorkers = 9000

func TestAnEntryHasTheWorldPositionAndTheExtent(t *testing.T) {
	w := archetype.NewWorld()
	size := Extent{Width: 3, Height: 5, Radius: 0.25}
	parent := w.Spawn(engine.Position{X: -100}, size)
	child := w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{Y: 2})
	grid := builtGrid(w, 8, archetype.Optional[Extent]())
	var got []Entry
	for a, b := range grid.Pairs() {
		got = append(got, a, b)
	}
	slices.SortFunc(got, func(a, b Entry) int { return a.Entity.Compare(b.Entity) })
	if want := []Entry{{parent, engine.Vec2{X: -100}, size}, {child, engine.Vec2{X: -100, Y: 2}, Extent{}}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnEmptyGridFindsNothing(t *testing.T) {
	grid := builtGrid(archetype.NewWorld(), 1)
	_, near := grid.Nearest(engine.Vec2{}, endless, nobody)
	_, hit := grid.RayCast(engine.Vec2{}, engine.Vec2{X: 1}, nobody)
	if near || hit || len(sortedEntities(grid.InCircle(engine.Vec2{}, endless)))+len(entityPairs(grid.Pairs())) > 0 {
		t.Error("something was found")
	}
}

func TestAGridsOrderOwesNothingToWorkersOrHistory(t *testing.T) {
	for _, s := range gridScenes[:7] {
		w := s.world(manyForWorkers)
		used := builtGrid(w, 32)
		w.Despawn(used.crowd.items[0].entity)
		var want []pair
		for _, workers := range []int{1, 2, 8} {
			w.SetWorkers(workers)
			grid := used
			if workers == 1 {
				grid = NewGrid(w, 32)
			}
			grid.Rebuild()
			got := entityPairs(grid.Pairs())
			for entry := range grid.InCircle(engine.Vec2{}, 1000) {
				got = append(got, pair{entry.Entity})
			}
			if want == nil {
				want = got
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: %d workers give another order", s.name, workers)
			}
		}
	}
}

func TestAGridsLoopsStopNestAndRefuseARebuild(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := even.world(manyForWorkers)
		w.SetWorkers(workers)
		grid := builtGrid(w, 32)
		want := entityPairs(grid.Pairs())
		var outer []pair
		for a, b := range grid.Pairs() {
			outer = append(outer, pair{a.Entity, b.Entity})
			if len(outer) == 5 && !slices.Equal(entityPairs(grid.Pairs()), want) {
				t.Error("the inner loop has other pairs")
			}
			if len(outer) == 2000 {
				break
			}
		}
		if !slices.Equal(outer, want[:2000]) {
			t.Error("the outer loop has other pairs")
		}

		for _, loop := range []func(){
			func() { grid.Pairs()(func(_, _ Entry) bool { grid.Rebuild(); return true }) },
			func() { grid.PairsWith(grid)(func(_, _ Entry) bool { grid.Rebuild(); return true }) },
			func() { grid.InCircle(engine.Vec2{}, endless)(func(Entry) bool { grid.Rebuild(); return true }) },
		} {
			panics(t, loop, "the grid was rebuilt inside this loop")
		}
		if !slices.Equal(entityPairs(grid.Pairs()), want) {
			t.Error("a panic has damaged the grid")
		}
	}
}

func TestAGridRefusesMistakes(t *testing.T) {
	notANumber := float32(math.NaN())
	lost := engine.Vec2{Y: notANumber}
	w := even.world(10)
	for _, cell := range []float32{0, -1, notANumber, endless} {
		panics(t, func() { NewGrid(w, cell) }, "NewGrid", "no width")
	}
	grid := NewGrid(w, 32)
	panics(t, func() { grid.Nearest(engine.Vec2{}, 1, nobody) }, "Nearest", "the grid has not been built")
	panics(t, func() { grid.RayCast(engine.Vec2{}, engine.Vec2{}, nobody) }, "RayCast", "the grid has not been built")
	grid.Rebuild()
	panics(t, func() { grid.Nearest(lost, 1, nobody) }, "Nearest", "no circle")
	panics(t, func() { grid.Nearest(engine.Vec2{}, -1, nobody) }, "Nearest", "no circle")
	panics(t, func() { grid.AppendNearest(nil, -1, engine.Vec2{}, 1, nobody) }, "no count")
	panics(t, func() { grid.AppendRayCast(nil, engine.Vec2{}, lost, nobody) }, "AppendRayCast", "no path")
	panics(t, func() { grid.CircleCast(engine.Vec2{}, engine.Vec2{}, -1, nobody) }, "CircleCast", "no path")
	panics(t, func() { sortedEntities(grid.InBox(lost, lost)) }, "InBox", "not a number")
	panics(t, func() { entityPairs(grid.PairsWith(builtGrid(even.world(1), 1))) }, "different worlds")
	bad := w.Spawn(engine.Position(lost), Extent{})
	panics(t, grid.Rebuild, bad.String(), "not finite", "out of the grid")
	panics(t, func() { entityPairs(grid.Pairs()) }, "has not been built")
}

// A grid is as cheap as its cells are empty, and as its tree is small.
func TestAwkwardCrowdsCostAGridNeitherMemoryNorTime(t *testing.T) {
	const n = 5000
	buckets := len(builtGrid(even.world(n), 32).crowd.sorter.Starts)
	for _, s := range gridScenes {
		suitsCells := !slices.Contains([]string{"piles", "line", "every magnitude", "long bars", "bars among points"}, s.name)
		c := builtGrid(s.world(n), 32).crowd
		candidates := 0
		for _, bucket := range c.sorter.Buckets[:c.fitting] {
			for block := c.table.Around(bucket); block.More(); {
				candidates += len(c.run(block.Next()))
			}
		}
		if len(c.sorter.Starts) != buckets || candidates > 9*mostInCell*n || suitsCells && (candidates > 15*n || len(c.misfits.items) > n/10) {
			t.Errorf("%s: %d buckets, %d candidates each, and %d misfits", s.name, len(c.sorter.Starts), candidates/n, len(c.misfits.items))
		}
	}
}

func TestASparseCrowdGetsWiderCells(t *testing.T) {
	c := builtGrid(even.world(5000), 0.01).crowd
	sparse := builtGrid(gridScenes[2].world(5000), 32).crowd
	if c.width > 64 || sparse.width < 800 {
		t.Errorf("the cells are %v wide for a spacing of 64, and %v for one of 3,200", c.width, sparse.width)
	}
}

func TestAWarmGridAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := even.world(manyForWorkers)
		w.Spawn(engine.Position{}, Extent{Radius: 500})
		w.SetWorkers(workers)
		grid := NewGrid(w, 32)
		few := builtGrid(w, 32, archetype.With[red]())
		here, there := engine.Vec2{X: 900, Y: 900}, engine.Vec2{X: 2000, Y: 50}
		var neighbours []Neighbor
		var hits []Hit
		found := 0
		count := allocs.PerRun(1, func() {
			grid.Rebuild()
			for range grid.Pairs() {
				found++
			}
			for range grid.PairsWith(few) {
				found++
			}
			for range grid.InBox(here, there) {
				found++
			}
			for range grid.InCircle(here, 100) {
				found++
			}
			grid.Nearest(here, endless, nobody)
			grid.CircleCast(here, there, 3, nobody)
			neighbours = grid.AppendNearest(neighbours[:0], 9, here, endless, nobody)
			hits = grid.AppendRayCast(hits[:0], here, there, nobody)
		})
		if count != 0 || found == 0 || len(neighbours) != 9 || len(hits) == 0 {
			t.Errorf("%d workers: %v allocations", workers, count)
		}
	}
}

type (
	crowding int // how many pairs of reds have touched
	shots    int // how many rays have hit a red
)

func countCrowding(s *engine.System) func() {
	grid := GridOf[red](s)
	total := engine.Resource[crowding](s)
	return func() { *total += crowding(len(entityPairs(grid.Pairs()))) }
}

func shoot(s *engine.System) func() {
	grid := GridOf[red](s)
	total := engine.Resource[shots](s)
	return func() {
		*total += shots(len(grid.AppendRayCast(nil, engine.Vec2{}, engine.Vec2{X: 5000, Y: 5000}, nobody)))
	}
}

func TestSystemsShareOneGrid(t *testing.T) {
	play := func(options engine.Options) engine.Hash {
		app := engine.New(options)
		r := rand.New(rand.NewPCG(1, 2))
		for range manyForWorkers {
			app.Sim().Spawn(scatter(r, field(manyForWorkers)), cube, engine.Velocity(scatter(r, 600)), red{})
		}
		app.Sim().Spawn(engine.Position{}, Extent{Radius: 1e6}) // no red, so in no pair
		app.Add(engine.Update, countCrowding)
		app.Add(engine.Update, shoot)
		app.Add(engine.Update, BuildGrid[red](32), engine.Priority(1))
		game := enginetest.New(t, app)
		game.Step(3)

		want := len(collect(built(app.Sim(), archetype.With[red]()).Pairs()))
		before := *engine.Resource[crowding](app.Sim())
		if int(before) < 2*want || int(before) > 4*want || *engine.Resource[shots](app.Sim()) == 0 {
			t.Errorf("three ticks found %d pairs, and the last has %d", before, want)
		}
		var snapshot engine.Snapshot
		check(t, snapshot.Take(app))
		_, err := snapshot.Encode()
		check(t, err)
		return game.Hash()
	}
	if got, want := play(engine.Options{Workers: 4, SyncTest: true}), play(engine.Options{Workers: 1}); got != want {
		t.Errorf("the hash is %v, want %v", got, want)
	}
}

func TestTheSchedulerKnowsWhoBuildsASharedGrid(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, BuildGrid[red](32))
	app.Add(engine.Update, countCrowding)
	app.Add(engine.Update, shoot)
	schedule, err := app.Schedule()
	check(t, err)
	var waves []int
	for _, system := range schedule[len(schedule)-3:] {
		waves = append(waves, system.Wave)
	}
	if !slices.Equal(waves, []int{1, 2, 2}) {
		t.Errorf("the users should run together, after the builder:\n%v", schedule)
	}
}

func TestASharedGridIsRefusedUnlessItWasBuiltFirst(t *testing.T) {
	rebuild := func(s *engine.System) func() { return GridOf[red](s).Rebuild }
	for want, systems := range map[string][]func(*engine.System) func(){
		"add spatial.BuildGrid[spatial.red]": {shoot},
		"so that it runs first":              {shoot, BuildGrid[red](1)},
		"the grid is shared":                 {BuildGrid[red](1), rebuild},
		"owns it":                            {BuildGrid[red](1), BuildGrid[red](2)},
		"no width":                           {BuildGrid[red](0)},
	} {
		app := engine.New(engine.Options{})
		for _, system := range systems {
			app.Add(engine.Update, system)
		}
		if err := app.Tick(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheBuilderOfASharedGridIsNamedAfterItsType(t *testing.T) {
	type team[T any] struct{}
	app := engine.New(engine.Options{})
	app.Add(engine.Update, shoot, engine.After(BuildGrid[red](1)))
	app.Add(engine.Update, BuildGrid[red](1), engine.After(engine.ByName("BuildGrid[team]")))
	app.Add(engine.Update, BuildGrid[team[red]](1), engine.After(engine.ByName("own")))
	app.Add(engine.Update, BuildGrid[team[int]](1), engine.Named("own"))
	schedule, err := app.Schedule()
	check(t, err)
	var names []string
	for _, system := range schedule[len(schedule)-4:] {
		names = append(names, system.Name)
	}
	if want := []string{"own", "BuildGrid[team]", "BuildGrid[red]", "spatial.shoot"}; !slices.Equal(names, want) {
		t.Errorf("the systems are %q, want %q", names, want)
	}
}
