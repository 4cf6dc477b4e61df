package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
)

// warmTicks lets a horde close in on its hero, and its lists grow.
const warmTicks = 5 * second

// eachStep times step, and reports the median and the mean for each of n enemies.
func eachStep(b *testing.B, n int, step func() error) {
	b.ReportAllocs()
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		if err := step(); err != nil {
			b.Fatal(err)
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2])/float64(n), "ns/enemy")
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "mean-ns/enemy")
}

// BenchmarkTick times a whole tick of the computer's game. The horde packs tighter as it goes on, so compare runs of one
// length, such as -benchtime 600x.
func BenchmarkTick(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("enemies=%d/workers=%d", n, workers), func(b *testing.B) {
				app := engine.New(engine.Options{Seed: 1, Workers: workers})
				defer app.Close()
				asset.Install(app).Mount(files)
				simulate(app, Party{Players: 1, Enemies: n, Watch: true})
				for range warmTicks {
					if err := app.Tick(); err != nil {
						b.Fatal(err)
					}
				}
				eachStep(b, n, app.Tick)
			})
		}
	}
}
