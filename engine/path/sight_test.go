package path

import (
	"image"
	"math/rand/v2"
	"testing"
)

// touches reports whether the line from a to b meets the square around a middle. Its edge counts if closed is set.
func touches(a, b, middle point, half float64, closed bool) bool {
	apart := func(low, high float64) bool { return low > 0 || high < 0 || !closed && (low == 0 || high == 0) }
	a, b = a.sub(middle), b.sub(middle)
	span := b.sub(a)
	reach := half * (max(span.x, -span.x) + max(span.y, -span.y))
	return !apart(min(a.x, b.x)-half, max(a.x, b.x)+half) &&
		!apart(min(a.y, b.y)-half, max(a.y, b.y)+half) &&
		!apart(a.cross(b)-reach, a.cross(b)+reach)
}

func TestLineOfSightMatchesGeometry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(20) {
		g := terrains[3].grid(8, seed)
		// Quarters of cells make many lines that pass exactly through corners.
		end := func() point {
			c := randomCell(g, random)
			return point{float64(c.X) + float64(1+random.IntN(3))/4, float64(c.Y) + float64(1+random.IntN(3))/4}
		}
		for range 1000 {
			a, b := end(), end()
			want := true
			for c := range cellsOf(g.Bounds()) {
				want = want && (g.open(c) || !touches(a, b, center(c.X, c.Y), 0.5, true))
			}
			if got := g.LineOfSight(g.place.toWorld(a), g.place.toWorld(b)); got != want {
				t.Fatalf("seed %d: from %v to %v gives %v", seed, a, b, got)
			}
		}
	}
}

func TestLineOfSightIsSymmetric(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *Grid, random *rand.Rand) {
		for range 1000 {
			c := randomCell(g, random)
			// Thirds put ends on edges and corners, and between the subcells.
			a := g.place.toWorld(point{float64(c.X) + float64(random.IntN(3))/3, float64(c.Y) + float64(random.IntN(3))/3})
			b := g.place.toWorld(point{float64(c.X) + float64(random.IntN(24)-12)/3, float64(c.Y) + float64(random.IntN(24)-12)/3})
			if g.LineOfSight(a, b) != g.LineOfSight(b, a) {
				t.Fatalf("%v and %v disagree", a, b)
			}
		}
	})
}

func TestNoLineCrossesADiagonalWall(t *testing.T) {
	g := drawn("...#", "..#.", ".#..", "#...")
	side := func(c image.Point) int { return c.X/2 + c.Y/2 - 3 }
	for a := range cellsOf(image.Rect(0, 0, 8, 8)) {
		for b := range cellsOf(image.Rect(0, 0, 8, 8)) {
			from, to := vec(float32(a.X), -float32(a.Y)).Mul(0.5), vec(float32(b.X), -float32(b.Y)).Mul(0.5)
			if side(a)*side(b) <= 0 && g.LineOfSight(from, to) {
				t.Errorf("%v sees %v", from, to)
			}
		}
	}
	if g.LineOfSight(vec(0.5, -0.5), vec(nan, 0)) || g.LineOfSight(vec(-1, -0.5), vec(0.5, -0.5)) {
		t.Error("a position outside the grid is seen")
	}
}

func TestSweepMatchesGeometry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		g := NewGrid(image.Rect(-4, -4, 5, 5))
		a, b, obstacle := randomCell(g, random), randomCell(g, random), randomCell(g, random)
		g.SetCost(obstacle.X, obstacle.Y, Cost(3*random.IntN(2)))
		hits := touches(center(a.X, a.Y), center(b.X, b.Y), center(obstacle.X, obstacle.Y), 1, false)
		if g.sweep(a, b, 2) == hits {
			t.Fatalf("the sweep from %v to %v past %v gives %v", a, b, obstacle, hits)
		}
	}
}

// BenchmarkLineOfSight looks 20 cells across and 10 down.
func BenchmarkLineOfSight(b *testing.B) {
	g := terrains[0].grid(256, 1)
	for b.Loop() {
		g.LineOfSight(vec(0.3, -0.4), vec(20.6, -10.1))
	}
}
