package physics

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// These benchmarks use only what the first release exported, so that they can be run against it too.

// level is 25 balls that bounce for ever on a large floor.
type level struct {
	b      *testing.B
	app    *engine.App
	world  *engine.World
	balls  []archetype.Entity
	tiles  []archetype.Entity
	width  int
	rounds int // counts the calls of churn
}

func newLevel(b *testing.B) *level {
	app := engine.New(engine.Options{})
	Install(app, Settings{Gravity: engine.Vec2{Y: -10}})
	return &level{b: b, app: app, world: app.Sim()}
}

func (l *level) check(err error) {
	if err != nil {
		l.b.Fatal(err)
	}
}

func (l *level) tick() { l.check(l.app.Tick()) }

func (l *level) spawnTile(i int) archetype.Entity {
	at := engine.Position{X: float32(i % l.width), Y: -float32(i / l.width)}
	return l.world.Spawn(at, Body{Type: Static}, Collider{Shape: Box(1, 1)})
}

func (l *level) spawnBall(i int) archetype.Entity {
	at := engine.Position{X: 2 * float32(i), Y: 1.5 + float32(i)/10}
	return l.world.Spawn(at, engine.Velocity{}, Body{}, Collider{Shape: Circle(0.4), Restitution: 1})
}

// start adds the balls, and runs until whatever can sleep does.
func (l *level) start() *level {
	for i := range 25 {
		l.balls = append(l.balls, l.spawnBall(i))
	}
	for range 40 {
		l.tick()
	}
	runtime.GC()
	return l
}

// fill adds a floor of n static tiles, in a block that is about four times as wide as it is deep.
func (l *level) fill(n int) *level {
	l.width = 2 * int(math.Sqrt(float64(n)))
	for i := range n {
		l.tiles = append(l.tiles, l.spawnTile(i))
	}
	return l
}

func tiledLevel(b *testing.B, n int) *level { return newLevel(b).fill(n).start() }

// sleepingLevel has n crates that sleep on shelves, under a floor of tiles.
func sleepingLevel(b *testing.B, n int) *level {
	const toAShelf = 100
	l := newLevel(b)
	l.width = 50
	for i := range l.width {
		l.spawnTile(i)
	}
	for i := range n {
		shelf := i / toAShelf
		at := engine.Position{X: float32(shelf%10) * 2 * toAShelf, Y: -5 - 3*float32(shelf/10)}
		if i%toAShelf == 0 {
			l.world.Spawn(at, Body{Type: Static}, Collider{Shape: Box(2*toAShelf, 1), Offset: engine.Vec2{X: toAShelf - 1}})
		}
		at.X += 2 * float32(i%toAShelf)
		at.Y += 1.015
		l.world.Spawn(at, engine.Rotation{}, Body{}, Collider{Shape: Box(1, 1)})
	}
	return l.start()
}

// churn replaces one ball and one tile.
func (l *level) churn() {
	l.rounds++
	ball := l.rounds % len(l.balls)
	l.world.Despawn(l.balls[ball])
	l.balls[ball] = l.spawnBall(ball)
	tile := l.rounds * 7919 % len(l.tiles)
	l.world.Despawn(l.tiles[tile])
	l.tiles[tile] = l.spawnTile(tile)
}

// measure times a tick, and the snapshots and restores of a game that rolls back four ticks after every eight. edit is
// called before each tick.
func (l *level) measure(edit func()) {
	l.b.Run("tick", func(b *testing.B) {
		for b.Loop() {
			edit()
			l.tick()
		}
	})
	var ring [8]engine.Snapshot
	l.b.Run("rollback", func(b *testing.B) {
		for i := range 2 * len(ring) {
			l.tick()
			l.check(ring[i%len(ring)].Take(l.app))
		}
		var taking, restoring stopwatch
		for b.Loop() {
			for i := range ring {
				edit()
				l.tick()
				taking.time(func() { l.check(ring[i].Take(l.app)) })
			}
			restoring.time(func() { l.check(ring[3].Restore(l.app)) })
			l.check(ring[7].Restore(l.app)) // so that the lists of entities stay true
		}
		b.ReportMetric(taking.mean(), "ns/take")
		b.ReportMetric(restoring.mean(), "ns/restore")
	})
}

// stopwatch times some of a benchmark's calls.
type stopwatch struct {
	total time.Duration
	calls int
}

func (s *stopwatch) time(call func()) {
	start := time.Now()
	call()
	s.total += time.Since(start)
	s.calls++
}

func (s *stopwatch) mean() float64 { return float64(s.total) / float64(s.calls) }

func BenchmarkLevel(b *testing.B) {
	for _, n := range []int{1000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("tiles-", n), func(b *testing.B) { tiledLevel(b, n).measure(func() {}) })
		b.Run(fmt.Sprint("churn-", n), func(b *testing.B) {
			l := tiledLevel(b, n)
			l.measure(l.churn)
		})
	}
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("sleepers-", n), func(b *testing.B) { sleepingLevel(b, n).measure(func() {}) })
	}
	b.Run("awake-2000", func(b *testing.B) {
		l := sleepingLevel(b, 2000)
		engine.Resource[Settings](l.world).NoSleep = true
		l.measure(func() {})
	})
}

// BenchmarkLevelStart times the first tick of a level, which makes its bodies, and its first snapshot and hash.
func BenchmarkLevelStart(b *testing.B) {
	var ticks, takes, hashes stopwatch
	for b.Loop() {
		l := newLevel(b).fill(100_000)
		ticks.time(l.tick)
		takes.time(func() { l.check(new(engine.Snapshot).Take(l.app)) })
		hashes.time(func() {
			_, err := l.app.Hash()
			l.check(err)
		})
	}
	b.ReportMetric(ticks.mean(), "ns/tick")
	b.ReportMetric(takes.mean(), "ns/take")
	b.ReportMetric(hashes.mean(), "ns/hash")
}

// BenchmarkLevelFrame times a frame of one tick, in a game that interpolates.
func BenchmarkLevelFrame(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		b.Run(fmt.Sprint("tiles-", n), func(b *testing.B) {
			l := newLevel(b)
			l.app.Add(engine.Draw, func(s *engine.System) func() {
				engine.NewInterpolator(s)
				return func() {}
			})
			l.fill(n).start()
			for b.Loop() {
				l.check(l.app.Frame(time.Second/60 + 1))
			}
		})
	}
}

// BenchmarkManyColliders times a tick in which one of a body's 10,000 colliders changes.
func BenchmarkManyColliders(b *testing.B) {
	const n = 10_000
	brick := func(i int) Collider {
		return Collider{Shape: Box(1, 1), Offset: engine.Vec2{X: float32(i % 100), Y: -float32(i / 100)}}
	}
	for _, c := range []struct {
		name string
		edit func(list ExtraColliders, round int) ExtraColliders
	}{
		{"none", func(list ExtraColliders, _ int) ExtraColliders { return list }},
		{"edit", func(list ExtraColliders, round int) ExtraColliders {
			list[round*7919%n].Shape.Size.X = 0.5 + float32(round%1000)/2000
			return list
		}},
		{"swap-delete", func(list ExtraColliders, round int) ExtraColliders {
			i := round * 7919 % (n - 1)
			list[i], list[n-1] = list[n-1], list[i]
			return list[:n-1]
		}},
		{"shift-delete", func(list ExtraColliders, _ int) ExtraColliders {
			deleted := list[n/2]
			return append(slices.Delete(list, n/2, n/2+1), deleted)[:n-1]
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			l := newLevel(b)
			list := make(ExtraColliders, n)
			for i := range list {
				list[i] = brick(i)
			}
			wall := l.world.Spawn(engine.Position{}, Body{Type: Static}, list)
			l.start()
			extras := archetype.Of[ExtraColliders](l.world)
			var ticks stopwatch
			for b.Loop() {
				extras.Set(wall, c.edit(list, ticks.calls))
				ticks.time(l.tick)
				extras.Set(wall, list) // puts a deleted collider back, at the end
				l.tick()
			}
			b.ReportMetric(ticks.mean(), "ns/op")
		})
	}
}
