package spatial

import (
	"fmt"
	"iter"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Grid answers questions about where a set of entities, its crowd, was at the last [Grid.Rebuild]. It sorts them into
// square cells, which is the fastest way for many entities of about one size. Make one with [NewGrid], or share
// one among systems with [BuildGrid] and [GridOf].
type Grid struct {
	crowd   *sortedCrowd
	rebuild bool // the holder may call Rebuild
	batch   pairBatch
}

// Entry is a grid's copy of one entity, as it was at the Rebuild.
type Entry struct {
	Entity   archetype.Entity
	Position engine.Vec2 // in the world, a child's too
	Extent   Extent
}

func (it *item) entry() Entry {
	size := Extent{Width: 2 * it.keys[keyHalfWidth], Height: 2 * it.keys[keyHalfHeight], Radius: it.keys[keyRadius]}
	return Entry{Entity: it.entity, Position: it.position(), Extent: size}
}

// NewGrid returns a grid to keep, of the entities that have an [engine.Position] and an [Extent], and are not
// disabled. It only reads them. The terms are those of [NewIndex].
//
// cell is the width of a cell, which affects speed and the order of answers, and nothing else. Use the diameter of the
// usual entity, or the radius of the usual search if that is much larger. The grid widens its cells by itself if
// many entities do not fit, or if they are far apart.
func NewGrid(in archetype.Scope, cell float32, terms ...archetype.Term) *Grid {
	crowd := new(sortedCrowd)
	crowd.init(in, "NewGrid", cell, terms)
	return newGrid(in, crowd, true)
}

func newGrid(in archetype.Scope, crowd *sortedCrowd, rebuild bool) *Grid {
	g := &Grid{crowd: crowd, rebuild: rebuild}
	g.batch.init(in, crowd)
	return g
}

// Rebuild replaces the grid with the crowd as it is now, on all workers. It allocates only when
// the crowd, or the part of it that fits no cell, is larger than ever before.
//
// It panics, naming the entity, if a position or an extent is NaN or infinite, or
// an extent is negative. The grid then refuses questions until a Rebuild succeeds.
func (g *Grid) Rebuild() {
	if !g.rebuild {
		misuse("Rebuild", "the grid is shared, and other systems may be reading it", "leave that to the system from BuildGrid")
	}
	g.crowd.rebuild()
}

// InBox yields each entity that touches the box with these two opposite corners. A corner may be infinite, but not NaN.
func (g *Grid) InBox(corner, opposite engine.Vec2) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var r region
		r.setBox(corner, opposite)
		g.find("InBox", &r, yield)
	}
}

// InCircle yields each entity whose extent comes within radius of centre. The centre must be finite, and the radius 0
// or more.
func (g *Grid) InCircle(centre engine.Vec2, radius float32) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var r region
		r.setCircle("InCircle", centre, radius)
		g.find("InCircle", &r, yield)
	}
}

// find yields the entities that touch r. operation names the caller in panics.
func (g *Grid) find(operation string, r *region, yield func(Entry) bool) {
	c := g.crowd
	build := c.freshness.check(operation)
	c.search(r, func(it *item) bool {
		return yield(it.entry()) && c.freshness.checkNotRebuilt(operation, build)
	})
}

// PairsWith yields each entity of this grid together with each entity of other that it touches, in that
// order. An entity that is in both grids is not paired with itself. Two entities that are each in both come
// twice, once in each order. The time it takes follows the smaller crowd.
func (g *Grid) PairsWith(other *Grid) iter.Seq2[Entry, Entry] {
	return func(yield func(ours, theirs Entry) bool) { g.crowd.pairsWith(other.crowd, yield) }
}

func (c *sortedCrowd) pairsWith(other *sortedCrowd, yield func(ours, theirs Entry) bool) {
	const operation = "PairsWith"
	ours := c.freshness.check(operation)
	theirs := other.freshness.check(operation)
	if c.freshness.world != other.freshness.world {
		misuse(operation, "the grids are of different worlds", "make both in scopes of one world")
	}
	visit := func(a, b *item) bool {
		return a.entity == b.entity ||
			yield(a.entry(), b.entry()) && c.freshness.checkNotRebuilt(operation, ours) && other.freshness.checkNotRebuilt(operation, theirs)
	}
	if len(c.items) <= len(other.items) {
		other.probe(c.items, visit)
	} else {
		c.probe(other.items, func(b, a *item) bool { return visit(a, b) })
	}
}

// probe visits each of the items together with each of the crowd's that it touches.
func (c *sortedCrowd) probe(items []item, visit func(own, found *item) bool) {
	for i := range items {
		own := &items[i]
		var r region
		r.set(own)
		if !c.search(&r, func(found *item) bool { return visit(own, found) }) {
			return
		}
	}
}

func checkCell(operation string, cell float32) {
	if !(cell > 0) || !finite(cell) {
		misuse(fmt.Sprint(operation, " with cells of ", cell), "that is no width", "pass the diameter of the usual entity")
	}
}
