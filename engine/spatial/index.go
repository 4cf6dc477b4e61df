package spatial

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Index answers questions about where a crowd was at the last [Index.Rebuild].
// Make one with [NewIndex].
type Index struct {
	crowd      *archetype.Query2[engine.Position, Extent]
	parents    archetype.Relation[engine.ChildOf]
	transforms engine.Transforms
	tree       tree
	age        age
}

// NewIndex returns an index to keep, of the entities that have an
// [engine.Position] and an [Extent], and are not disabled. It only reads them.
//
// The terms [archetype.With] and [archetype.Without] narrow the crowd. With
// archetype.Optional[Extent](), entities that have no extent count as points.
// [archetype.Changed] and [archetype.Added] are refused, by the first Rebuild with a match.
func NewIndex(in archetype.Scope, terms ...archetype.Term) *Index {
	terms = append(slices.Clip(terms), archetype.Read[engine.Position](), archetype.Read[Extent]())
	ix := &Index{
		crowd:   archetype.NewQuery2[engine.Position, Extent](in, terms...),
		parents: archetype.RelationOf[engine.ChildOf](in), transforms: engine.TransformsOf(in),
	}
	ix.age.init(in)
	return ix
}

// Rebuild replaces the index with the crowd as it is now. It allocates only when
// the crowd is larger than ever before.
//
// It panics, naming the entity, if a position or an extent is NaN or infinite, or
// an extent is negative. The index then refuses questions until a Rebuild succeeds.
func (ix *Index) Rebuild() {
	ix.age.expire()
	count := ix.crowd.Count()
	if e, reason := ix.gather(count); reason != "" {
		misuse(fmt.Sprint("Rebuild ", e), reason, "correct it, or leave the entity out of the index")
	}
	// Terms cannot be looked into, but only these two make a loop use up its matches.
	if ix.crowd.Count() != count {
		misuse("Rebuild", "a Changed or Added term would drop whatever stands still", "narrow the crowd by With and Without")
	}
	ix.tree.build()
	ix.age.renew()
}

// gather copies the crowd, and is the only reader of positions. It returns a fault
// rather than panicking, which would leave the world's loop unfinished.
func (ix *Index) gather(count int) (culprit archetype.Entity, reason string) {
	items := ix.tree.reset(count)
	for chunk := range ix.crowd.Chunks() {
		positions, extents := chunk.Columns()
		if positions == nil {
			return chunk.Entities()[0], "it has no engine.Position, which cannot be optional"
		}
		for i, e := range chunk.Entities() {
			p := positions[i]
			size := Extent{}
			if _, child := ix.parents.Target(e); child {
				p = engine.Position(ix.transforms.Place(e, engine.Transform{Position: p.Vec()}).Position)
			}
			if extents != nil {
				size = extents[i]
			}
			if !finite(p.X) || !finite(p.Y) {
				return e, fmt.Sprintf("its engine.Position, %+v in the world, is not finite", p)
			}
			if !length(size.Width) || !length(size.Height) || !length(size.Radius) {
				return e, fmt.Sprintf("its spatial.Extent %+v is negative or not finite", size)
			}
			it := &items[i]
			it.keys[keyX], it.keys[keyY] = p.X, p.Y
			it.keys[keyHalfWidth], it.keys[keyHalfHeight], it.keys[keyRadius] = size.Width/2, size.Height/2, size.Radius
			it.entity = e
		}
		items = items[chunk.Len():]
	}
	return archetype.Entity{}, ""
}

func finite(v float32) bool { return v >= -math.MaxFloat32 && v <= math.MaxFloat32 }
func length(v float32) bool { return v >= 0 && v <= math.MaxFloat32 }

// InBox yields each entity that touches the box with these two opposite corners,
// and its position at the Rebuild. A corner may be infinite, but not NaN.
func (ix *Index) InBox(corner, opposite engine.Vec2) iter.Seq2[archetype.Entity, engine.Vec2] {
	return func(yield func(archetype.Entity, engine.Vec2) bool) { ix.inBox(corner, opposite, yield) }
}

func (ix *Index) inBox(a, b engine.Vec2, yield func(archetype.Entity, engine.Vec2) bool) {
	r := region{
		minX: float64(min(a.X, b.X)), minY: float64(min(a.Y, b.Y)),
		maxX: float64(max(a.X, b.X)), maxY: float64(max(a.Y, b.Y)),
	}
	if math.IsNaN(r.minX) || math.IsNaN(r.minY) {
		misuse(fmt.Sprintf("InBox %v %v", a, b), "a corner is not a number", "check how it was worked out")
	}
	ix.find("InBox", &r, yield)
}

// InCircle yields each entity whose extent comes within radius of centre, and its
// position at the Rebuild. The centre must be finite, and the radius 0 or more.
func (ix *Index) InCircle(centre engine.Vec2, radius float32) iter.Seq2[archetype.Entity, engine.Vec2] {
	return func(yield func(archetype.Entity, engine.Vec2) bool) { ix.inCircle(centre, radius, yield) }
}

func (ix *Index) inCircle(centre engine.Vec2, radius float32, yield func(archetype.Entity, engine.Vec2) bool) {
	if !finite(centre.X) || !finite(centre.Y) || !(radius >= 0) {
		misuse(fmt.Sprintf("InCircle %v %v", centre, radius), "that is no circle", "pass a finite centre and a radius of 0 or more")
	}
	x, y := float64(centre.X), float64(centre.Y)
	ix.find("InCircle", &region{x, y, x, y, float64(radius)}, yield)
}

func (ix *Index) find(operation string, r *region, yield func(archetype.Entity, engine.Vec2) bool) {
	build := ix.age.check(operation)
	if len(ix.tree.nodes) > 0 {
		ix.tree.search(0, r, func(it *item) bool {
			return yield(it.entity, it.position()) && ix.age.still(operation, build)
		})
	}
}

// Pairs yields every two entities that touch, once, in either order.
func (ix *Index) Pairs() iter.Seq2[archetype.Entity, archetype.Entity] {
	return func(yield func(a, b archetype.Entity) bool) { ix.pairs(yield) }
}

func (ix *Index) pairs(yield func(a, b archetype.Entity) bool) {
	build := ix.age.check("Pairs")
	ix.tree.pairs(func(a, b *item) bool {
		return yield(a.entity, b.entity) && ix.age.still("Pairs", build)
	})
}

// PairsWith yields every entity of this index with each of other that it touches,
// in that order. An entity that is in both is not paired with itself; two that are
// both in both come twice, once in each order.
func (ix *Index) PairsWith(other *Index) iter.Seq2[archetype.Entity, archetype.Entity] {
	return func(yield func(ours, theirs archetype.Entity) bool) { ix.pairsWith(other, yield) }
}

func (ix *Index) pairsWith(other *Index, yield func(ours, theirs archetype.Entity) bool) {
	const operation = "PairsWith"
	ours := ix.age.check(operation)
	theirs := other.age.check(operation)
	if ix.age.world != other.age.world {
		misuse(operation, "the indexes are of different worlds", "make both in scopes of one world")
	}
	if len(ix.tree.nodes) > 0 && len(other.tree.nodes) > 0 {
		join(&ix.tree, 0, &other.tree, 0, func(a, b *item) bool {
			return a.entity == b.entity ||
				yield(a.entity, b.entity) && ix.age.still(operation, ours) && other.age.still(operation, theirs)
		})
	}
}

//go:noinline
func misuse(operation, reason, remedy string) {
	panic(fmt.Sprintf("spatial: %s: %s; %s", operation, reason, remedy))
}
