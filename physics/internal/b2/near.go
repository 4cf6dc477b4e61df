package b2

import "github.com/ByteArena/box2d"

// HasFixtures reports whether any fixture is in the broad phase.
func (w *World) HasFixtures() bool {
	return w.M_contactManager.M_broadPhase.M_tree.M_root != box2d.B2_nullNode
}

// Near visits each leaf whose bounds in the broad phase touch a box. Those of a moving fixture hold its last step too.
func (w *World) Near(box box2d.B2AABB, visit func(*Leaf)) {
	w.walk(func(node *box2d.B2AABB) bool { return boundsOverlap(node, &box, padding) }, func(leaf *Leaf) bool {
		visit(leaf)
		return true
	})
}

// Motion returns a fixture's body's centre of mass, its velocity and its spin, and whether the body is able to move.
func Motion(f *box2d.B2Fixture) (centre, velocity box2d.B2Vec2, spin float64, movable bool) {
	b := f.M_body
	return b.M_sweep.C, b.M_linearVelocity, b.M_angularVelocity, b.M_type != box2d.B2BodyType.B2_staticBody
}
