package b2

import "github.com/ByteArena/box2d"

// Leaves returns how many leaves the broad phase's tree has.
func (w *World) Leaves() int { return (w.M_contactManager.M_broadPhase.M_tree.M_nodeCount + 1) / 2 }

// Near visits each leaf whose bounds in the broad phase touch a box, with the corners of a tighter box. That holds the leaf
// where it is, and where its last step began.
func (w *World) Near(box box2d.B2AABB, visit func(leaf *Leaf, lower, upper box2d.B2Vec2)) {
	pad := box2d.B2Vec2{X: padding, Y: padding}
	w.walk(func(node *box2d.B2AABB) bool { return boundsOverlap(node, &box, padding) }, func(leaf *Leaf) bool {
		visit(leaf, box2d.B2Vec2Sub(leaf.Aabb.LowerBound, pad), box2d.B2Vec2Add(leaf.Aabb.UpperBound, pad))
		return true
	})
}

// Motion returns a fixture's body's centre of mass, its velocity and its spin, and whether the body is able to move.
func Motion(f *box2d.B2Fixture) (centre, velocity box2d.B2Vec2, spin float64, movable bool) {
	b := f.M_body
	return b.M_sweep.C, b.M_linearVelocity, b.M_angularVelocity, b.M_type != box2d.B2BodyType.B2_staticBody
}
