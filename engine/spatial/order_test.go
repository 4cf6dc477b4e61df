package spatial

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Games' hashes depend on the order of an index's answers. These digests of that order are the first release's.
var releasedOrders = map[string]uint64{
	"even":                           0x21e0a3dcfdd9366e,
	"lattice":                        0x8951003d81e29ae7,
	"line":                           0x15f6534ea9de5b34,
	"uneven sizes":                   0x3c6ffb07c407d35e,
	"a few huge":                     0xed2ebf4dd0a3ff16,
	"far outliers":                   0xc8ea2c674dcb7d54,
	"every magnitude":                0xf7aad004d56c21a3,
	"long bars":                      0x0157cce094eab045,
	"bars among points":              0xc7d3532f30d14fb5,
	"small piles":                    0xf6594df6cade57ac,
	"mostly one column":              0x60c6ea7527dd8a82,
	"signed zeros":                   0xe70d084955337d3b,
	"rounded boxes about the origin": 0x5b1ebaf7c9526d37,
}

// tiedScenes have entities that are equal in some keys or in all, which a split must order as it always has.
var tiedScenes = []scene{
	{"small piles", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		return engine.Position{X: float32(r.IntN(n/8+1) * 40), Y: float32(r.IntN(2) * 40)}, cube
	}},
	{"mostly one column", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		p := engine.Position{X: float32(r.IntN(n) * 8), Y: float32(r.IntN(n) * 8)}
		if i%4 != 0 {
			p.X = 0
		}
		return p, Extent{Radius: float32(r.IntN(3) * 4)}
	}},
	{"signed zeros", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		zero := func() float32 { return float32(math.Copysign(0, float64(r.IntN(2)*2-1))) }
		p := engine.Position{X: zero(), Y: zero()}
		if r.IntN(50) > 0 {
			p.X = float32(r.IntN(n) - n/2)
		}
		return p, Extent{Width: zero(), Height: zero(), Radius: zero()}
	}},
	{"rounded boxes about the origin", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		p := scatter(r, field(n))
		p.X -= field(n) / 2
		p.Y -= field(n) / 2
		return p, Extent{Width: r.Float32() * 30, Height: r.Float32() * 30, Radius: r.Float32() * 15}
	}},
}

// orderOf returns a digest of the answers to every kind of question, in order, for crowds of several sizes.
func orderOf(s scene) uint64 {
	var digest uint64
	note := func(e archetype.Entity) {
		digest = (bits.RotateLeft64(digest, 5) ^ uint64(e.Index())) * 0x9E3779B97F4A7C15
	}
	for _, n := range []int{16, 17, 300, 9000} {
		w := s.world(n)
		w.SetWorkers(3) // only the largest crowd is shared
		var entities []archetype.Entity
		everywhere := engine.Vec2{X: float32(math.Inf(1)), Y: float32(math.Inf(1))}
		all := built(w)
		for e, at := range all.InBox(engine.Vec2{}.Sub(everywhere), everywhere) {
			note(e)
			entities = append(entities, e)
			if len(entities)%100 != 1 {
				continue
			}
			for found := range all.InBox(at, at.Add(engine.Vec2{X: 200, Y: -100})) {
				note(found)
			}
			for found := range all.InCircle(at, 100) {
				note(found)
			}
		}
		for a, b := range all.Pairs() {
			note(a)
			note(b)
		}
		for part := range slices.Chunk(entities, 7) {
			archetype.Of[red](w).Set(part[0], red{})
		}
		reds := built(w, archetype.With[red]())
		for _, sides := range [][2]*Index{{all, reds}, {reds, all}} {
			for a, b := range sides[0].PairsWith(sides[1]) {
				note(a)
				note(b)
			}
		}
	}
	return digest
}

func TestAnswersComeInTheReleasedOrder(t *testing.T) {
	for _, s := range slices.Concat(scenes, tiedScenes) {
		if got, want := orderOf(s), releasedOrders[s.name]; got != want {
			t.Errorf("%s: the digest is %#016x, want %#016x", s.name, got, want)
		}
	}
}
