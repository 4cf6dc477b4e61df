package crowd

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

const seconds = 1.0 / 64

var testLimits = Limits{MinRadius: 0.005, MaxRadius: 1e4, MinWeight: 1e-6, MaxWeight: 1e9, MaxVector: 1e9}

// A layout makes body i of n. Its products are converted, so that every processor makes the same bodies.
type layout struct {
	name   string
	sparse bool // no cell is so full that it is sampled
	body   func(r *rand.Rand, i, n int) (engine.Position, Member)
}

func within(r *rand.Rand, side float32) engine.Position {
	return engine.Position{X: float32((r.Float32() - 0.5) * side), Y: float32((r.Float32() - 0.5) * side)}
}

func side(n int) float32 { return root(float32(n)) }

var layouts = []layout{
	{"even", true, func(r *rand.Rand, _, n int) (engine.Position, Member) {
		return within(r, side(n)), Member{Radius: 0.5}
	}},
	{"dense, of every kind", true, func(r *rand.Rand, _, n int) (engine.Position, Member) {
		return within(r, side(n)/2), Member{
			Radius: 0.25 + r.Float32()/4, Weight: float32(r.IntN(4)), Sensor: r.IntN(9) == 0,
			Category: uint16(r.IntN(4)) << 14, Mask: uint16(r.IntN(4))<<14 | uint16(r.IntN(2)),
		}
	}},
	{"every size", true, func(r *rand.Rand, _, n int) (engine.Position, Member) {
		return within(r, side(n)), Member{Radius: float32(math.Ldexp(1+r.Float64(), -r.IntN(7)))}
	}},
	{"a few giants", true, func(r *rand.Rand, i, n int) (engine.Position, Member) {
		if i%(n/3+1) == 0 {
			return within(r, side(n)), Member{Radius: []float32{3, 20, 1e4}[i%3], Weight: 1e9}
		}
		return within(r, side(n)), Member{Radius: 0.5, Weight: 1e-6}
	}},
	{"distant camps and outliers", true, func(r *rand.Rand, i, n int) (engine.Position, Member) {
		if i%50 == 0 {
			return within(r, 2e9), Member{Radius: 0.005}
		}
		p := within(r, side(n)/2)
		return engine.Position{X: p.X + float32(i%2*10_000), Y: p.Y - float32(i%3*777)}, Member{Radius: 0.5}
	}},
	{"tiny among large", true, func(r *rand.Rand, i, n int) (engine.Position, Member) {
		return within(r, side(n)), Member{Radius: []float32{0.5, 0.5, 0.005, 0.05}[i%4], Sensor: i%4 == 3}
	}},
	{"a line", true, func(_ *rand.Rand, i, _ int) (engine.Position, Member) {
		return engine.Position{Y: float32(i) * 0.75}, Member{Radius: 0.5}
	}},
	{"piles", false, func(r *rand.Rand, i, _ int) (engine.Position, Member) {
		return within(r, float32(i%3)), Member{Radius: []float32{0.5, 0.5, 0.5, 0.05}[i%4]}
	}},
}

type noWalls struct{ Walls }

func (noWalls) Count() int { return 0 }

// crowd is bodies in spans of uneven lengths, with their solver.
type crowd struct {
	*Solver
	members    []Member
	positions  []engine.Position
	velocities []engine.Velocity
}

func (l layout) crowd(n, workers int) *crowd {
	w := archetype.NewWorld()
	w.SetWorkers(workers)
	c := &crowd{Solver: NewSolver(archetype.WorkersOf(w), noWalls{})}
	r := rand.New(rand.NewPCG(1, uint64(n)))
	for i := range n {
		p, m := l.body(r, i, n)
		c.positions = append(c.positions, p)
		c.members = append(c.members, m)
		c.velocities = append(c.velocities, engine.Velocity(within(r, float32(i%2*4))))
	}
	for begin := 0; begin < n; {
		end := min(n, begin+1+r.IntN(1024))
		c.Add(Span{Members: c.members[begin:end], Positions: c.positions[begin:end], Velocities: c.velocities[begin:end]})
		begin = end
	}
	return c
}

func (c *crowd) push(t *testing.T, passes int) {
	t.Helper()
	for pass := range passes {
		if !c.Push(Pass{Limits: testLimits, Seconds: seconds, Seed: uint32(pass * c.count), FindContacts: true}) {
			t.Fatalf("pass %d refused a body", pass)
		}
	}
}

// starts returns where the bodies were before their strides.
func (c *crowd) starts() (all []engine.Position) {
	for i, p := range c.positions {
		all = append(all, engine.Position(p.Vec().Sub(times(c.velocities[i].Vec(), seconds))))
	}
	return all
}

func (c *crowd) digest() uint64 {
	var h deep.Hasher
	for i, p := range c.positions {
		for _, v := range []float32{p.X, p.Y, c.members[i].Drift.X, c.members[i].Drift.Y} {
			h.Uint64(uint64(math.Float32bits(v)))
		}
	}
	return h.Sum()
}

func TestLoadsMatchBruteForce(t *testing.T) {
	for _, l := range layouts {
		for _, n := range []int{1, 2, 30, 900} {
			if !l.sparse {
				continue
			}
			c := l.crowd(n, 1)
			positions := c.starts()
			c.push(t, 1)
			for i, p := range positions {
				want := bruteLoad(c.members, positions, i)
				got := c.loads[c.sorter.Slots[i]]
				tolerance := 1e-5 * float64(want.pressure+c.members[i].Radius)
				near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance }
				if got.count != want.count || !near(got.x, want.x) || !near(got.y, want.y) || !near(got.pressure, want.pressure) {
					t.Fatalf("%s, %d bodies: the one at %v has the load %+v, want %+v", l.name, n, p, got, want)
				}
			}
		}
	}
}

func bruteLoad(members []Member, positions []engine.Position, i int) (sum load) {
	a := members[i]
	for j, b := range members {
		offset := positions[i].Vec().Sub(positions[j].Vec())
		distance := root(squared(offset))
		overlap := a.Radius + b.Radius - distance
		if i == j || overlap <= 0 || a.Sensor || b.Sensor ||
			cmp.Or(a.Category, 1)&cmp.Or(b.Mask, 0xffff) == 0 || cmp.Or(b.Category, 1)&cmp.Or(a.Mask, 0xffff) == 0 {
			continue
		}
		push := overlap * cmp.Or(b.Weight, 1) / (cmp.Or(a.Weight, 1) + cmp.Or(b.Weight, 1))
		sum = sum.plus(load{offset.X / distance * push, offset.Y / distance * push, push, 1})
	}
	return sum
}

// The digest is pinned, so the runs on arm64 and with -tags purego show that every target has the same bits.
func TestEveryKernelAndNumberOfWorkersGivesTheSameBits(t *testing.T) {
	var all deep.Hasher
	for _, l := range layouts {
		var want uint64
		for i, workers := range []int{1, 2, 8} {
			c := l.crowd(8300, workers) // enough to be shared
			if i == 1 {
				c.kernel = portable
			}
			c.push(t, 2)
			want = cmp.Or(want, c.digest())
			if got := c.digest(); got != want {
				t.Errorf("%s: %d workers and kernel %d give %x, want %x", l.name, workers, c.kernel, got, want)
			}
		}
		all.Uint64(want)
	}
	if got, want := all.Sum(), uint64(0xb54ad4c46ab488e5); got != want {
		t.Errorf("on %s the digest is %#x, want %#x", runtime.GOARCH, got, want)
	}
}

func TestContactsMatchBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, l := range layouts {
		for _, rarity := range [][2]int{{1, 40}, {40, 1}, {3, 3}} { // of reporters, and of members
			c := l.crowd(500, 1)
			for i := range c.members {
				m := &c.members[i]
				for bit := 1; bit < 4; bit++ {
					if r.IntN(rarity[bit%2]) == 0 {
						m.Report |= 1 << bit
					}
					if r.IntN(rarity[1-bit%2]) == 0 {
						m.Category |= 1 << bit
					}
				}
			}
			var want, got [][2]int
			positions := c.starts()
			for i, a := range c.members {
				for j, b := range c.members {
					reach := a.Radius + b.Radius
					if i != j && a.Report&b.Category != 0 && squared(positions[i].Vec().Sub(positions[j].Vec())) <= reach*reach {
						want = append(want, [2]int{i, j})
					}
				}
			}
			c.push(t, 1)
			for contact := range c.Contacts() {
				got = append(got, [2]int{int(contact.Body), int(contact.Other)})
			}
			slices.SortFunc(got, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
			if l.sparse && !slices.Equal(got, want) {
				t.Errorf("%s, %v: %d contacts, want %d", l.name, rarity, len(got), len(want))
			}
			if len(got) > contactsEach*c.count {
				t.Errorf("%s, %v: %d contacts are past the limit", l.name, rarity, len(got))
			}
		}
	}
}

func TestOneBodyMayHaveManyContactsAmongManyThatSearch(t *testing.T) {
	armies := layout{body: func(_ *rand.Rand, i, _ int) (engine.Position, Member) {
		if i == 0 {
			return engine.Position{}, Member{Radius: 1e4, Category: 1, Report: 2, Sensor: true}
		}
		return engine.Position{X: float32(3 * i)}, Member{Radius: 0.5, Category: 1 << (i % 2), Report: 2 >> (i % 2) & 2}
	}}
	c := armies.crowd(2000, 1)
	c.push(t, 1)
	contacts := 0
	for range c.Contacts() {
		contacts++
	}
	if contacts != 1000 {
		t.Errorf("the aura has %d contacts, want 1,000", contacts)
	}
}

// A body's count of neighbours bounds the work done for it, since in a pile nearly every candidate is a neighbour.
func TestWorkInAPileDoesNotGrowWithIt(t *testing.T) {
	pile := layout{body: func(r *rand.Rand, _, _ int) (engine.Position, Member) { return within(r, 0.01), Member{Radius: 0.5} }}
	c := pile.crowd(10_000, 1)
	c.push(t, 1)
	for _, l := range c.loads {
		if l.count < lanes || l.count > 9*mostInCell {
			t.Fatalf("a body met %v others", l.count)
		}
	}
}
