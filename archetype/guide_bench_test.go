package archetype_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// Missile flies towards an entity.
type Missile struct {
	Target      entity
	At, Heading Position
}

func (m *Missile) steer(to Position) {
	dx, dy := to.X-m.At.X, to.Y-m.At.Y
	length := math.Sqrt(dx*dx+dy*dy) + 1e-9
	m.Heading.X += (dx/length - m.Heading.X) / 8
	m.Heading.Y += (dy/length - m.Heading.Y) / 8
}

// homing is a world of missiles, and as many ships for them to follow.
type homing struct {
	random    *rand.Rand
	ships     []entity
	launched  []entity
	handle    archetype.Handle[Missile]
	missiles  *archetype.Query1[Missile]
	positions archetype.ReadHandle[Position]
	targets   []entity
}

func newHoming(n int) *homing {
	w := archetype.NewWorld()
	h := &homing{
		random: rand.New(rand.NewPCG(1, 2)), ships: make([]entity, n),
		handle: archetype.Of[Missile](w), missiles: archetype.NewQuery1[Missile](w), positions: archetype.ReadOf[Position](w),
	}
	spawnMovers(w, h.ships)
	for range n {
		h.launched = append(h.launched, w.Spawn(Missile{Target: h.ships[h.random.IntN(n)]}))
	}
	return h
}

// retarget gives one missile in a thousand a new target.
func (h *homing) retarget() {
	for range len(h.launched) / 1000 {
		h.handle.Get(h.launched[h.random.IntN(len(h.launched))]).Target = h.ships[h.random.IntN(len(h.ships))]
	}
}

func (h *homing) oneByOne() {
	for m := range h.missiles.All() {
		if to, ok := h.positions.Value(m.Target); ok {
			m.steer(to)
		}
	}
}

func (h *homing) manyAtOnce() {
	for chunk := range h.missiles.Chunks() {
		missiles := chunk.Columns()
		h.targets = h.targets[:0]
		for i := range missiles {
			h.targets = append(h.targets, missiles[i].Target)
		}
		for i, to := range h.positions.Values(h.targets) {
			missiles[i].steer(to)
		}
	}
}

func (h *homing) sort() {
	h.missiles.SortBy(func(m *Missile) float64 { return float64(m.Target.Index()) })
}

// BenchmarkHoming is the worked example of the performance guide. It reports the best round of each way, for a missile.
func BenchmarkHoming(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			scattered, sorted := newHoming(n), newHoming(n)
			sorted.sort()
			var plain, many, afterSort, sort best
			for b.Loop() {
				scattered.retarget()
				plain.time(scattered.oneByOne)
				many.time(scattered.manyAtOnce)
				sorted.retarget()
				sort.time(sorted.sort)
				afterSort.time(sorted.oneByOne)
			}
			b.ReportMetric(plain.per(n), "ns/plain")
			b.ReportMetric(many.per(n), "ns/many")
			b.ReportMetric(afterSort.per(n), "ns/sorted")
			b.ReportMetric(sort.per(n), "ns/sort")
		})
	}
}
