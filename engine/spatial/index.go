package spatial

import (
	"fmt"
	"iter"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Index answers questions about where a set of entities, its crowd, was at the last [Index.Rebuild]. It has nothing
// to tune, and suits entities of very different sizes. For many of about one size, a [Grid] is faster.
// Make one with [NewIndex].
type Index struct {
	source    *source
	tree      tree      // the copy of the crowd, as a hierarchy of bounding boxes
	freshness freshness // panics if the copy is used when out of date
}

// NewIndex returns an index to keep, of the entities that have an
// [engine.Position] and an [Extent], and are not disabled. It only reads them.
//
// The terms [archetype.With] and [archetype.Without] narrow the crowd. With
// archetype.Optional[Extent](), entities that have no extent count as points.
// [archetype.Changed] and [archetype.Added] are not allowed: the first Rebuild that matches an entity panics.
func NewIndex(in archetype.Scope, terms ...archetype.Term) *Index {
	ix := &Index{source: newSource(in, "index", terms)}
	ix.tree.useWorkers(in)
	ix.freshness.init(in, "index")
	return ix
}

// Rebuild replaces the index with the crowd as it is now. It allocates only when
// the crowd is larger than ever before.
//
// It panics, naming the entity, if a position or an extent is NaN or infinite, or
// an extent is negative. The index then refuses questions until a Rebuild succeeds.
func (ix *Index) Rebuild() {
	ix.freshness.expire()
	ix.source.copyTo(ix.tree.reset(ix.source.list()))
	ix.tree.build()
	ix.freshness.renew()
}

// InBox yields each entity that touches the box with these two opposite corners,
// and its position at the Rebuild. A corner may be infinite, but not NaN.
func (ix *Index) InBox(corner, opposite engine.Vec2) iter.Seq2[archetype.Entity, engine.Vec2] {
	return func(yield func(archetype.Entity, engine.Vec2) bool) { ix.inBox(corner, opposite, yield) }
}

func (ix *Index) inBox(a, b engine.Vec2, yield func(archetype.Entity, engine.Vec2) bool) {
	var r region
	r.setBox(a, b)
	ix.find("InBox", &r, yield)
}

// InCircle yields each entity whose extent comes within radius of centre, and its
// position at the Rebuild. The centre must be finite, and the radius 0 or more.
func (ix *Index) InCircle(centre engine.Vec2, radius float32) iter.Seq2[archetype.Entity, engine.Vec2] {
	return func(yield func(archetype.Entity, engine.Vec2) bool) { ix.inCircle(centre, radius, yield) }
}

func (ix *Index) inCircle(centre engine.Vec2, radius float32, yield func(archetype.Entity, engine.Vec2) bool) {
	var r region
	r.setCircle("InCircle", centre, radius)
	ix.find("InCircle", &r, yield)
}

// find yields the entities that touch r, which is a box grown by a radius. It searches from node 0, the tree's root.
// operation names the caller in panics.
func (ix *Index) find(operation string, r *region, yield func(archetype.Entity, engine.Vec2) bool) {
	build := ix.freshness.check(operation)
	if len(ix.tree.nodes) > 0 {
		ix.tree.search(0, r, func(it *item) bool {
			return yield(it.entity, it.position()) && ix.freshness.checkNotRebuilt(operation, build)
		})
	}
}

// Pairs yields every two entities that touch, once, in either order.
func (ix *Index) Pairs() iter.Seq2[archetype.Entity, archetype.Entity] {
	return func(yield func(a, b archetype.Entity) bool) { ix.pairs(yield) }
}

func (ix *Index) pairs(yield func(a, b archetype.Entity) bool) {
	build := ix.freshness.check("Pairs")
	ix.tree.pairs(func(a, b *item) bool {
		return yield(a.entity, b.entity) && ix.freshness.checkNotRebuilt("Pairs", build)
	})
}

// PairsWith yields each entity of this index together with each entity of other that it touches, in that
// order. An entity that is in both indexes is not paired with itself. Two entities that are each in both come
// twice, once in each order.
func (ix *Index) PairsWith(other *Index) iter.Seq2[archetype.Entity, archetype.Entity] {
	return func(yield func(ours, theirs archetype.Entity) bool) { ix.pairsWith(other, yield) }
}

func (ix *Index) pairsWith(other *Index, yield func(ours, theirs archetype.Entity) bool) {
	const operation = "PairsWith"
	ours := ix.freshness.check(operation)
	theirs := other.freshness.check(operation)
	if ix.freshness.world != other.freshness.world {
		misuse(operation, "the indexes are of different worlds", "make both in scopes of one world")
	}
	if len(ix.tree.nodes) > 0 && len(other.tree.nodes) > 0 {
		// join visits the touching pairs beneath the two roots, until the function returns false.
		join(&ix.tree, 0, &other.tree, 0, func(a, b *item) bool {
			return a.entity == b.entity ||
				yield(a.entity, b.entity) && ix.freshness.checkNotRebuilt(operation, ours) && other.freshness.checkNotRebuilt(operation, theirs)
		})
	}
}

//go:noinline
func misuse(operation, reason, remedy string) {
	panic(fmt.Sprintf("spatial: %s: %s; %s", operation, reason, remedy))
}
