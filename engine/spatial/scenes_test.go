package spatial

import (
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// A scene places entity i of n. In each, an entity touches only a few others on
// average.
type scene struct {
	name  string
	place func(r *rand.Rand, i, n int) (engine.Position, Extent)
}

// field is the side of a square that gives each of n entities 64 by 64 units.
func field(n int) float32 { return 64 * float32(math.Sqrt(float64(n))) }

func scatter(r *rand.Rand, side float32) engine.Position {
	return engine.Position{X: r.Float32() * side, Y: r.Float32() * side}
}

var cube = Extent{Width: 32, Height: 32}

var even = scene{"even", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
	return scatter(r, field(n)), cube
}}

var scenes = []scene{
	even,
	{"lattice", func(_ *rand.Rand, i, n int) (engine.Position, Extent) {
		side := int(math.Sqrt(float64(n)))
		return engine.Position{X: float32(i % side * 32), Y: float32(i / side * 32)}, cube
	}},
	{"line", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		return engine.Position{Y: r.Float32() * float32(n)}, Extent{Radius: 0.5}
	}},
	{"uneven sizes", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		size := 4 / float32(math.Sqrt(1-r.Float64()))
		if r.IntN(2) == 0 {
			return scatter(r, field(n)), Extent{Radius: size}
		}
		return scatter(r, field(n)), Extent{Width: size, Height: size}
	}},
	{"a few huge", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		if i%(n/4) == 0 {
			return scatter(r, field(n)), Extent{Radius: 1e30}
		}
		return scatter(r, field(n)), cube
	}},
	{"far outliers", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		if i%50 == 0 {
			return scatter(r, float32(math.Pow(10, 6+32*r.Float64()))), cube
		}
		return scatter(r, field(n)), cube
	}},
	{"every magnitude", func(r *rand.Rand, _, _ int) (engine.Position, Extent) {
		return scatter(r, float32(math.Pow(10, 70*r.Float64()-32))), Extent{}
	}},
	{"long bars", func(r *rand.Rand, _, _ int) (engine.Position, Extent) {
		return engine.Position{X: r.Float32() * 1e6, Y: r.Float32()}, Extent{Width: 2e6}
	}},
	{"bars among points", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		if i%2 == 0 {
			return scatter(r, field(n)), Extent{Height: field(n)}
		}
		return scatter(r, field(n)), Extent{}
	}},
}

func (s scene) world(n int) *archetype.World {
	w := archetype.NewWorld()
	spawner := archetype.NewSpawner2[engine.Position, Extent](w)
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		spawner.Spawn(s.place(r, i, n))
	}
	return w
}

func built(in archetype.Scope, terms ...archetype.Term) *Index {
	ix := NewIndex(in, terms...)
	ix.Rebuild()
	return ix
}

func (it *item) region() region {
	var r region
	r.set(it)
	return r
}
