package batch

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/render/internal/team"
)

// spreads are ways for heights to lie, among them those that a sample describes badly.
var spreads = []func(*rand.Rand) float32{
	func(r *rand.Rand) float32 { return r.Float32()*700 - 350 },
	func(r *rand.Rand) float32 { return float32(r.IntN(40)) },
	func(r *rand.Rand) float32 { return 7 },
	func(r *rand.Rand) float32 { return 1e6 + r.Float32() },
	func(r *rand.Rand) float32 { return r.Float32() * 1e-40 },
	func(r *rand.Rand) float32 { return (r.Float32() - 0.5) * 2 * math.MaxFloat32 },
	func(r *rand.Rand) float32 { return float32(math.Pow(r.NormFloat64(), 9)) },
	func(r *rand.Rand) float32 { return float32(r.IntN(5)) + r.Float32()/1000 },
	func(r *rand.Rand) float32 { return math.Float32frombits(r.Uint32()) }, // with NaNs of both signs
	func(r *rand.Rand) float32 {
		return [...]float32{r.Float32(), float32(math.Inf(r.IntN(2) - 1))}[r.IntN(50)/49]
	},
}

func TestBinsAgreeWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	world := archetype.NewWorld()
	var l List
	l.SetTeam(team.New(archetype.WorkersOf(world)))
	for round := range 4 * len(spreads) {
		world.SetWorkers(1 + round%3)
		layers := [...]int32{1, 3, 600, 1 << 16}[round/len(spreads)]
		indices := uint64(1) << (1 + random.IntN(32))
		deepShare := [...]float32{1, 0.5, 0.999, 0.001}[random.IntN(4)]
		items := make([]Item, minBinned+random.IntN(8000))
		for i := range items {
			layer := random.Int32N(layers) - layers/2
			items[i] = Item{[3]uint32{Group(layer, Entities), 0, uint32(random.Uint64N(indices))}, Ref(i)}
			if random.Float32() < deepShare {
				items[i].Keys[GroupKey] = Group(layer, ByY)
				items[i].Keys[DepthKey] = Depth(spreads[round%len(spreads)](random))
			}
		}

		got := make([]Ref, len(items))
		l.bins.sort(got, items)
		want := slices.Clone(items)
		slices.SortStableFunc(want, func(a, b Item) int { return slices.Compare(a.Keys[:], b.Keys[:]) })
		if !slices.Equal(got, l.itemRefs(want)) {
			t.Fatalf("round %d: %d items are out of order", round, len(items))
		}
		for _, layer := range []int32{math.MinInt16, 0, 1, random.Int32N(layers) - layers/2, math.MaxInt16 + 1} {
			group := Group(layer, Entities)
			below, _ := slices.BinarySearchFunc(want, group, func(it Item, g uint32) int { return int(it.Keys[GroupKey]) - int(g) })
			if got := l.bins.countBelow(group); got != below {
				t.Fatalf("round %d: %d items are under layer %d, want %d", round, got, layer, below)
			}
		}
	}
}
