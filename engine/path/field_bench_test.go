package path

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// breadthFirst is the baseline: it counts four-way steps, ignores costs, and gives no directions. It has the grid's
// border, so it too needs no test for the edge.
func breadthFirst(g *Grid, distances, queue []int32, start int) {
	costs := g.costs[:len(distances)]
	stride := g.stride
	clear(distances)
	distances[start] = 1
	queue[0] = int32(start)
	end := 1
	for head := 0; head < end; head++ {
		i := int(queue[head])
		next := distances[i] + 1
		reach := func(n int) {
			if distances[n] == 0 && costs[n] != Blocked {
				distances[n] = next
				queue[end] = int32(n)
				end++
			}
		}
		reach(i - 1)
		reach(i + 1)
		reach(i - stride)
		reach(i + stride)
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// BenchmarkField times a whole update and the baseline in turns, from a goal that moves between two cells.
func BenchmarkField(b *testing.B) {
	for _, side := range []int{256, 1000} {
		for _, terrain := range terrains {
			b.Run(fmt.Sprintf("%d/%s", side, terrain.name), func(b *testing.B) {
				g := terrain.grid(side, 1)
				g.SetCost(1, 0, Open)
				distances := make([]int32, len(g.costs))
				queue := make([]int32, len(g.costs))
				var field Field
				var updates, searches []time.Duration
				for x := 0; b.Loop(); x = 1 - x {
					start := time.Now()
					field.Update(g, g.Center(x, 0))
					updates = append(updates, time.Since(start))
					start = time.Now()
					breadthFirst(g, distances, queue, g.index(x, 0))
					searches = append(searches, time.Since(start))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(updates)/1000, "µs/field")
				b.ReportMetric(median(searches)/1000, "µs/baseline")
				b.ReportMetric(median(updates)/median(searches), "ratio")
				b.ReportMetric(float64(field.visits)/float64(side*side), "visits/cell")
			})
		}
	}
}

func BenchmarkFieldInRange(b *testing.B) {
	for _, side := range []int{256, 4000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			g := terrains[1].grid(side, 1)
			field := Field{Range: 50}
			field.Update(g, g.Center(1, 0))
			for x := 0; b.Loop(); x = 1 - x {
				field.Update(g, g.Center(x, 0))
			}
		})
	}
}

func BenchmarkFieldUnchanged(b *testing.B) {
	g := terrains[1].grid(256, 1)
	var field Field
	for b.Loop() {
		field.Update(g, g.Center(0, 0), g.Center(20, 20))
	}
}

// BenchmarkDirection samples 100,000 positions in random order.
func BenchmarkDirection(b *testing.B) {
	for _, side := range []int{256, 1000} {
		for _, terrain := range terrains[:3] {
			b.Run(fmt.Sprintf("%d/%s", side, terrain.name), func(b *testing.B) {
				g := terrain.grid(side, 1)
				var field Field
				field.Update(g, g.Center(0, 0))
				random := rand.New(rand.NewPCG(1, 2))
				positions := make([]engine.Vec2, 100_000)
				for i := range positions {
					positions[i] = randomPosition(g, randomOpenCell(g, random), random)
				}
				directions := make([]engine.Vec2, len(positions))
				for b.Loop() {
					for i, position := range positions {
						directions[i] = field.Direction(position)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(positions)), "ns/body")
			})
		}
	}
}
