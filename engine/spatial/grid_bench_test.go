package spatial

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// BenchmarkGridScenes is BenchmarkScenes for a grid on one worker, with cells that suit most of the scenes.
func BenchmarkGridScenes(b *testing.B) {
	for _, s := range gridScenes {
		if s.name == "piles" { // millions of pairs
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			w := s.world(100_000)
			w.SetWorkers(1)
			grid := NewGrid(w, 32)
			benchmarkCount(b, func() (found int) {
				grid.Rebuild()
				for range grid.Pairs() {
					found++
				}
				return found
			})
		})
	}
}

// BenchmarkGridSearch searches around random points. Each entity has four cells to itself.
func BenchmarkGridSearch(b *testing.B) {
	for _, n := range []int{10_000, 1_000_000} {
		grid := builtGrid(even.world(n), 32)
		var neighbours []Neighbor
		step := engine.Vec2{X: 170, Y: 170}
		for _, search := range []struct {
			name string
			from func(engine.Vec2) int
		}{
			{"InCircle", func(p engine.Vec2) (found int) {
				for range grid.InCircle(p, 100) {
					found++
				}
				return found
			}},
			{"Nearest", func(p engine.Vec2) int {
				_, ok := grid.Nearest(p, endless, nobody)
				return int(bit(ok))
			}},
			{"Nearest8", func(p engine.Vec2) int {
				neighbours = grid.AppendNearest(neighbours[:0], 8, p, endless, nobody)
				return len(neighbours)
			}},
			{"NearestFromAfar", func(p engine.Vec2) int {
				_, ok := grid.Nearest(engine.Vec2{X: -5000, Y: p.Y}, endless, nobody)
				return int(bit(ok))
			}},
			{"CircleCast", func(p engine.Vec2) int {
				_, ok := grid.CircleCast(p, p.Add(step), 4, nobody)
				return int(bit(ok))
			}},
		} {
			b.Run(fmt.Sprint(search.name, "/", n), func(b *testing.B) {
				r := rand.New(rand.NewPCG(3, 4))
				benchmarkCount(b, func() int { return search.from(scatter(r, field(n)).Vec()) })
			})
		}
	}
}
