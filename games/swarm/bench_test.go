package main

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

//go:noinline
func movePlainly(places []Place, velocities []Velocity) {
	velocities = velocities[:len(places)]
	for i := range places {
		places[i].X += velocities[i].X * dt
		places[i].Y += velocities[i].Y * dt
	}
}

// againstPlain times step and a movement pass over n plain entities in alternation, and reports medians.
// Each side gets a few runs in a row, so that neither is timed on a cache that the other has emptied.
func againstPlain(b *testing.B, n int, step func()) {
	const untimed, timed = 3, 5
	places, velocities := slices.Repeat([]Place{{1, 1}}, n), slices.Repeat([]Velocity{{1, 2}}, n)
	var times [2][]time.Duration
	for b.Loop() {
		for side, run := range [...]func(){step, func() { movePlainly(places, velocities) }} {
			for i := range untimed + timed {
				began := time.Now()
				if run(); i >= untimed {
					times[side] = append(times[side], time.Since(began))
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
