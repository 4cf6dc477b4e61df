package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// BenchmarkKernels times each kernel and its portable version in alternation, and reports
// their best rounds. A round starts with a few elements out of bounds, so Clamp and Wrap mostly
// find nothing to do, as in a game.
func BenchmarkKernels(b *testing.B) {
	for _, k := range kernels() {
		for _, entities := range []int{16, 1024} {
			b.Run(fmt.Sprintf("%s/%d", k.name, entities), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(5, 6))
				calls := 1 << 16 / entities
				start := randomFloats(rng, 2*entities)
				from := randomFloats(rng, 2*entities)
				to := randomFloats(rng, 2*entities)
				dst := make([]float32, len(start))
				best := [2]float64{math.Inf(1), math.Inf(1)}
				for b.Loop() {
					for i, run := range []version{k.chosen, k.portable} {
						copy(dst, start)
						began := time.Now()
						for range calls {
							run(dst, from, to, k.p, k.q)
						}
						best[i] = min(best[i], float64(time.Since(began))/float64(calls))
					}
				}
				b.ReportMetric(best[0], "ns/op")
				b.ReportMetric(best[1], "portable-ns/op")
				b.ReportMetric(best[1]/best[0], "times-faster")
			})
		}
	}
}
