package main

import (
	"fmt"
	"testing"
)

// Choose with a pattern such as '/^spawn$/n=16384/colonnade'; all of them take very long.
func BenchmarkWorkload(b *testing.B) {
	for _, w := range workloads() {
		for _, n := range sizesOf(w, sizes()...) {
			prefix := fmt.Sprintf("%s/n=%d/impl=", w.name, n)
			for _, impl := range implementations() {
				if w.runsOn(impl) {
					b.Run(prefix+impl.name, func(b *testing.B) { benchmark(b, w, impl, n) })
				}
			}
			if w.baseline != nil {
				b.Run(prefix+baselineName, func(b *testing.B) { benchmark(b, *w.baseline, colonnade(), n) })
			}
		}
	}
}

// sizesOf returns the given sizes, or w's own if it has only one.
func sizesOf(w workload, sizes ...int) []int {
	if w.entities != 0 {
		return []int{w.entities}
	}
	return sizes
}

// benchmark keeps its own clock. Stopping the benchmark's for each pass would take longer
// than a small pass does, and a quick step after a slow prepare would run for minutes.
func benchmark(b *testing.B, w workload, impl implementation, n int) {
	t, err := w.checked(impl, n, w.expected(n))
	if err != nil {
		b.Fatal(err)
	}
	_, allocs := t.counted()
	clock := clockCost()
	b.ResetTimer()
	ns := float64(t.time(b.N, clock)) / float64(b.N*t.repeats)
	b.ReportMetric(ns, "ns/op")
	b.ReportMetric(ns/float64(n), "ns/entity")
	b.ReportMetric(float64(allocs), "allocs/pass") // -benchmem would count prepare too
}
