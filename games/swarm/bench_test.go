package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/storage/simd"
)

//go:noinline
func movePlainly(places []Place, velocities []Velocity) {
	velocities = velocities[:len(places)]
	for i := range places {
		places[i].X += velocities[i].X * dt
		places[i].Y += velocities[i].Y * dt
	}
}

// againstPlain times step in alternation with two movement passes over n plain entities, both on one
// core: a loop, and the kernel that the swarm moves by. Each side gets a few runs in a row, so that none
// is timed on a cache that another has emptied. Medians shed the machine's noise, and the mean shows
// any cost that only some steps pay.
func againstPlain(b *testing.B, n int, step func()) {
	const untimed, timed = 3, 5
	places := slices.Repeat([]Place{{1, 1}}, n)
	velocities := slices.Repeat([]Velocity{{1, 2}}, n)
	sides := [...]func(){
		step,
		func() { movePlainly(places, velocities) },
		func() { simd.AddScaled(simd.Floats(places), simd.Floats(velocities), dt) },
	}
	var times [len(sides)][]time.Duration
	var totals [len(sides)]time.Duration
	for b.Loop() {
		for side, run := range sides {
			for i := range untimed + timed {
				began := time.Now()
				run()
				if i >= untimed {
					took := time.Since(began)
					times[side], totals[side] = append(times[side], took), totals[side]+took
				}
			}
		}
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "ms/step")
	b.ReportMetric(median(times[1]), "ms/plain")
	b.ReportMetric(median(times[0])/median(times[1]), "×plain")
	b.ReportMetric(totals[0].Seconds()/totals[1].Seconds(), "×plain-mean")
	b.ReportMetric(median(times[0])/median(times[2]), "×kernel")
}

// BenchmarkTick times a whole tick of a million motes, two lifetimes in.
func BenchmarkTick(b *testing.B) {
	const n = 1_000_000
	for _, storage := range []Storage{Archetype, Sparse} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%v/workers=%d", storage, workers), func(b *testing.B) {
				app := newApp(b, options(workers), n, storage)
				tick(b, app, 2*lifetime)
				againstPlain(b, n, func() { tick(b, app, 1) })
			})
		}
	}
}

// BenchmarkFrame times a tick and its Draw phase, with no rasterising.
func BenchmarkFrame(b *testing.B) {
	const n = 1_000_000
	app := newPresentedApp(b, options(1), n, Archetype)
	againstPlain(b, n, func() { must(b, app.Frame(app.Period())) })
}
