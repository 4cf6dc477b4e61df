package physics

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/physics/testdata/plaingrid"
)

// A contender is one way to do the work. reset puts the circles back, and is not timed.
type contender struct {
	name       string
	reset, run func()
}

// race runs the contenders in turns, so that a noisy machine slows them alike, and reports the median time of each for one
// of n entities.
func race(b *testing.B, n int, contenders ...contender) {
	times := make([][]time.Duration, len(contenders))
	for b.Loop() {
		for i, c := range contenders {
			for range 2 { // the first run warms the cache, as the last tick would have
				c.reset()
				start := time.Now()
				c.run()
				times[i] = append(times[i], time.Since(start))
			}
			times[i] = slices.Delete(times[i], len(times[i])-2, len(times[i])-1)
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, c := range contenders {
		slices.Sort(times[i])
		b.ReportMetric(float64(times[i][len(times[i])/2])/float64(n), "ns/"+c.name)
	}
}

func baseline(places []engine.Vec2, width float32) contender {
	grid := plaingrid.New(len(places), width)
	positions := make([]engine.Vec2, len(places))
	return contender{"baseline", func() { copy(positions, places) }, func() { grid.PushApart(positions) }}
}

// crowdTick is a whole tick of an app with a crowd body at each place. extra gives each its other components.
func crowdTick(b *testing.B, name string, app *engine.App, places []engine.Vec2, body func(i int) CrowdBody, extra ...any) contender {
	for i, p := range places {
		app.Sim().Spawn(append([]any{engine.Position(p), body(i)}, extra...)...)
	}
	bodies := archetype.NewQuery2[engine.Position, CrowdBody](app.Sim())
	reset := func() {
		i := 0
		for position, body := range bodies.All() {
			*position = engine.Position(places[i])
			body.drift = engine.Vec2{}
			i++
		}
	}
	return contender{name, reset, func() {
		if err := app.Tick(); err != nil {
			b.Fatal(err)
		}
	}}
}

func unitCircle(int) CrowdBody { return CrowdBody{Radius: 0.5} }

func crowdApp(workers int) *engine.App {
	app := engine.New(engine.Options{Workers: workers})
	Install(app, Settings{})
	return app
}

func eachCrowdSize(b *testing.B, run func(b *testing.B, places []engine.Vec2, width float32)) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			places, width := plaingrid.Scattered(n)
			run(b, places, width)
		})
	}
}

// BenchmarkCrowdPush pushes apart circles of diameter 1, one to a unit of area.
func BenchmarkCrowdPush(b *testing.B) {
	eachCrowdSize(b, func(b *testing.B, places []engine.Vec2, width float32) {
		race(b, len(places), baseline(places, width),
			crowdTick(b, "one-worker", crowdApp(1), places, unitCircle),
			crowdTick(b, "two-workers", crowdApp(2), places, unitCircle))
	})
}

// BenchmarkCrowdGame adds what games have to the circles of BenchmarkCrowdPush, one thing at a time, on one worker.
func BenchmarkCrowdGame(b *testing.B) {
	places, width := plaingrid.Scattered(100_000)
	r := rand.New(rand.NewPCG(3, 4))
	varied := func(int) CrowdBody { return CrowdBody{Radius: 0.3 + 0.3*r.Float32(), Weight: 1 + r.Float32()} }
	with := func(usual, rare CrowdBody, every int) func(int) CrowdBody {
		return func(i int) CrowdBody {
			if i%every == 0 {
				return rare
			}
			return usual
		}
	}
	amongTiles := func(count int) *engine.App {
		app := crowdApp(1)
		for range count {
			at := engine.Position{X: float32(r.IntN(int(width))), Y: float32(r.IntN(int(width)))}
			app.Sim().Spawn(at, Body{Type: Static}, Collider{Shape: Box(1, 1)})
		}
		return app
	}
	rooms := crowdApp(1) // 32 wide, with walls of tiles
	for along := range int(width) {
		for across := 0; across < int(width); across += 32 {
			rooms.Sim().Spawn(engine.Position{X: float32(along), Y: float32(across)}, Body{Type: Static}, Collider{Shape: Box(1, 1)})
			rooms.Sim().Spawn(engine.Position{X: float32(across), Y: float32(along)}, Body{Type: Static}, Collider{Shape: Box(1, 1)})
		}
	}
	arena := crowdApp(1)
	arena.Sim().Spawn(engine.Position{}, Body{Type: Static},
		Collider{Shape: Loop(engine.Vec2{}, engine.Vec2{X: width}, engine.Vec2{X: width, Y: width}, engine.Vec2{Y: width})})
	giant := CrowdBody{Radius: 5}
	hero := CrowdBody{Radius: 0.5, Category: 2}
	race(b, len(places), baseline(places, width),
		crowdTick(b, "walking", crowdApp(1), places, unitCircle, engine.Velocity{X: 3}),
		crowdTick(b, "varied", crowdApp(1), places, varied),
		crowdTick(b, "giants", crowdApp(1), places, with(unitCircle(0), giant, 1000)),
		crowdTick(b, "reporting", crowdApp(1), places, with(CrowdBody{Radius: 0.5, Report: 2}, hero, 25_000)),
		crowdTick(b, "arena", arena, places, unitCircle),
		crowdTick(b, "100-tiles", amongTiles(100), places, unitCircle),
		crowdTick(b, "rooms", rooms, places, unitCircle, engine.Velocity{X: 3}),
		crowdTick(b, "10000-tiles", amongTiles(10_000), places, unitCircle))
}

// BenchmarkCrowdPile is the dearest kind of tick: a pile that has only just begun to spread.
func BenchmarkCrowdPile(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			places, width := plaingrid.Scattered(n)
			for i := range places {
				places[i] = places[i].Mul(3 / width)
			}
			race(b, n, crowdTick(b, "body", crowdApp(1), places, unitCircle))
		})
	}
}

// BenchmarkCrowdPairs rebuilds a grid or an index of the same circles, and lists their pairs.
func BenchmarkCrowdPairs(b *testing.B) {
	eachCrowdSize(b, func(b *testing.B, places []engine.Vec2, width float32) {
		w := archetype.NewWorld()
		for _, p := range places {
			w.Spawn(engine.Position(p), spatial.Extent{Radius: 0.5})
		}
		grid := spatial.NewGrid(w, 1)
		index := spatial.NewIndex(w)
		pairs := 0
		listGrid := func() {
			grid.Rebuild()
			for range grid.Pairs() {
				pairs++
			}
		}
		listIndex := func() {
			index.Rebuild()
			for range index.Pairs() {
				pairs++
			}
		}
		// The way that games often write it: a search around each entity.
		around := func() {
			grid.Rebuild()
			for _, p := range places {
				for range grid.InCircle(p, 0.5) {
					pairs++
				}
			}
		}
		aroundInIndex := func() {
			index.Rebuild()
			for _, p := range places {
				for range index.InCircle(p, 0.5) {
					pairs++
				}
			}
		}
		race(b, len(places), baseline(places, width),
			contender{"grid-around", func() { w.SetWorkers(1) }, around},
			contender{"index-around", func() { w.SetWorkers(1) }, aroundInIndex},
			contender{"grid", func() { w.SetWorkers(1) }, listGrid},
			contender{"grid-on-two", func() { w.SetWorkers(2) }, listGrid},
			contender{"index", func() { w.SetWorkers(1) }, listIndex})
	})
}
