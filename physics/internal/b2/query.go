package b2

import (
	"math"

	"github.com/ByteArena/box2d"
)

// The queries in this file only read, and keep no scratch space, so any number can run at once. box2d's own
// queries are not used, because they allocate for every node, and count their calls in package variables.

// padding widens the bounds that a query tests. It makes up for a bug in box2d's bounds of a polygon, which
// subtract the skin (the polygon's thin margin) at the top and the right, where they should add it.
const padding = 2 * box2d.B2_polygonRadius

// Leaf is a leaf of the broad phase's tree of bounding boxes: a fixture, or one segment of a chain.
type Leaf = box2d.B2FixtureProxy

// walk goes through the broad phase's tree, depth first. It skips a node, and all below it, if enter rejects the
// node's bounds. It calls visit for each leaf that is left, until visit returns false. It needs no stack, because
// each node knows its parent.
func (w *World) walk(enter func(*box2d.B2AABB) bool, visit func(*Leaf) bool) {
	tree := &w.M_contactManager.M_broadPhase.M_tree
	nodes := tree.M_nodes
	for at := tree.M_root; at != box2d.B2_nullNode; {
		if n := &nodes[at]; enter(&n.Aabb) {
			if n.Child1 != box2d.B2_nullNode {
				at = n.Child1
				continue
			}
			if !visit(n.UserData.(*Leaf)) {
				return
			}
		}
		// Climb out of the finished subtrees, and go on with the next second child.
		for at != tree.M_root && nodes[nodes[at].Parent].Child2 == at {
			at = nodes[at].Parent
		}
		if at == tree.M_root {
			return
		}
		at = nodes[nodes[at].Parent].Child2
	}
}

// boundsOverlap reports whether two boxes overlap, or are at most slack apart.
func boundsOverlap(a, b *box2d.B2AABB, slack float64) bool {
	return a.LowerBound.X-slack <= b.UpperBound.X && b.LowerBound.X-slack <= a.UpperBound.X &&
		a.LowerBound.Y-slack <= b.UpperBound.Y && b.LowerBound.Y-slack <= a.UpperBound.Y
}

// Cast calls hit for the accepted fixtures that a ray enters, in no particular order. hit returns the fraction of
// the ray that is still of interest.
func (w *World) Cast(from, to box2d.B2Vec2, accept func(*box2d.B2Fixture) bool, hit func(*box2d.B2Fixture, box2d.B2RayCastOutput) float64) {
	if from == to {
		return
	}
	ray := box2d.B2RayCastInput{P1: from, P2: to, MaxFraction: 1}
	along := box2d.B2Vec2Sub(to, from)
	bounds := boundsOf(from, to)
	w.walk(func(node *box2d.B2AABB) bool {
		if !boundsOverlap(node, &bounds, padding) {
			return false
		}
		// The node must also reach the ray's line. Compare its centre's distance from the line with its half-width
		// across the line. Both are multiplied by the ray's length.
		half := node.GetExtents()
		aside := box2d.B2Vec2Cross(along, box2d.B2Vec2Sub(node.GetCenter(), from))
		return math.Abs(aside) <= math.Abs(along.Y)*(half.X+padding)+math.Abs(along.X)*(half.Y+padding)
	}, func(leaf *Leaf) bool {
		if !accept(leaf.Fixture) {
			return true
		}
		if out, ok := castAt(leaf, ray); ok {
			ray.MaxFraction = hit(leaf.Fixture, out)
			bounds = boundsOf(from, box2d.B2Vec2Add(from, box2d.B2Vec2MulScalar(ray.MaxFraction, along)))
		}
		return true
	})
}

// boundsOf returns the bounds of the segment from a to b.
func boundsOf(a, b box2d.B2Vec2) box2d.B2AABB {
	return box2d.B2AABB{
		LowerBound: box2d.B2Vec2{X: min(a.X, b.X), Y: min(a.Y, b.Y)},
		UpperBound: box2d.B2Vec2{X: max(a.X, b.X), Y: max(a.Y, b.Y)},
	}
}

// castAt casts a ray at one leaf. It switches on the shape's type, because a call through the interface would move
// the result, out, to the heap.
func castAt(leaf *Leaf, ray box2d.B2RayCastInput) (out box2d.B2RayCastOutput, ok bool) {
	at := leaf.Fixture.M_body.M_xf
	switch shape := leaf.Fixture.M_shape.(type) {
	case *box2d.B2CircleShape:
		ok = shape.RayCast(&out, ray, at, 0)
	case *box2d.B2PolygonShape:
		ok = shape.RayCast(&out, ray, at, 0)
	case *box2d.B2ChainShape:
		ok = shape.RayCast(&out, ray, at, leaf.ChildIndex)
	}
	return out, ok
}

// Overlapping visits each accepted fixture that overlaps the convex shape h, once, until visit returns false.
func (w *World) Overlapping(h *Hull, accept, visit func(*box2d.B2Fixture) bool) {
	bounds := h.bounds()
	near := func(node *box2d.B2AABB) bool { return boundsOverlap(node, &bounds, padding) }
	overlaps := func(leaf *Leaf) bool {
		other := HullOf(leaf.Fixture, leaf.ChildIndex)
		return h.overlaps(&other)
	}
	w.walk(near, func(leaf *Leaf) bool {
		if !accept(leaf.Fixture) || !overlaps(leaf) {
			return true
		}
		// A chain has a leaf for each segment. To report it once, walk again, and report it only at the first of
		// its segments that overlaps.
		first := leaf
		if leaf.Fixture.M_proxyCount > 1 {
			w.walk(near, func(other *Leaf) bool {
				first = other
				return other.Fixture != leaf.Fixture || !overlaps(other)
			})
		}
		return first != leaf || visit(leaf.Fixture)
	})
}
