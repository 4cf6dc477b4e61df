package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/physics/testdata/plaingrid"
)

// warm lets a horde close in on its hero, and its lists grow.
func warm(b *testing.B, step func() error) {
	for range 5 * second {
		check(b, step())
	}
}

// median sorts the times, and returns the middle one in nanoseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// timeBaseline returns the median time of one pass of the plain grid over n circles.
func timeBaseline(n int) float64 {
	places, width := plaingrid.Scattered(n)
	grid := plaingrid.New(n, width)
	positions := slices.Clone(places)
	times := make([]time.Duration, 51)
	for i := range times {
		copy(positions, places)
		began := time.Now()
		grid.PushApart(positions)
		times[i] = time.Since(began)
	}
	return median(times)
}

// eachStep times step, and reports the median and the mean for each of n enemies.
func eachStep(b *testing.B, n int, step func() error) {
	b.ReportAllocs()
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		check(b, step())
		times = append(times, time.Since(began))
	}
	b.ReportMetric(median(times)/float64(n), "ns/enemy")
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "mean-ns/enemy")
}

// BenchmarkTick times a whole tick of the computer's game. The horde packs tighter as it goes on, so compare runs of one
// length, such as -benchtime 600x.
func BenchmarkTick(b *testing.B) {
	for _, n := range []int{10_000, 100_000, maxEnemies} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("enemies=%d/workers=%d", n, workers), func(b *testing.B) {
				app := newApp(b, workers, Party{Players: 1, Enemies: n, Watch: true})
				warm(b, app.Tick)
				eachStep(b, n, app.Tick)
				b.ReportMetric(timeBaseline(n)/float64(n), "baseline-ns/enemy")
			})
		}
	}
}

// BenchmarkFrame times all that comes before GL: a tick, and the Draw phase that makes the list of things to draw.
// With draw-only, it leaves out the tick.
func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		for _, part := range []string{"whole", "draw-only"} {
			b.Run(fmt.Sprintf("enemies=%d/%s", n, part), func(b *testing.B) {
				app := newPresentedApp(b, 2, func(s *Settings) {
					s.Enemies = n
					s.Watch = true
				})
				elapsed := app.Period()
				frame := func() error { return app.Frame(elapsed) }
				warm(b, frame)
				if part == "draw-only" {
					elapsed = 0
				}
				eachStep(b, n, frame)
			})
		}
	}
}
