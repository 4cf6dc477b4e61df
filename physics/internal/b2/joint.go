package b2

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file creates, edits and destroys joints. A joint's owner is the entity with its component. Def is its settings, and
// memory is what the solver carries between steps. A gear is a joint that couples two other joints.

// Joint is a joint of any kind. It wraps box2d's object for that kind. The object is only ever written whole,
// from Def and memory, so an edited joint and a loaded one behave alike.
type Joint struct {
	Owner storage.Entity // the entity that has the joint's component
	Def   JointDef
	Ends  JointEnds
	Seen  uint64 // a mark by which package physics finds the joints whose components have gone; not saved

	memory JointMemory          // its impulses and limit state are out of date after a step; see currentMemory
	native                      // box2d's object; box2d's lists hold the Joint, so that it can override a method
	base   box2d.B2Joint        // the part that every kind has, to which native points; unrelated to JointMemory.Base
	edges  [2]box2d.B2JointEdge // the joint's entries in the joint lists of A and of B
}

// native lets Joint embed box2d's interface under a private name.
type native = box2d.B2JointInterface

// JointEnds is what a joint connects. A mouse joint has the same body as A and as B.
//
// A gear has its two joints in Geared, and its own A and B are the B bodies of those joints. Those two bodies must
// not be static. box2d gathers the bodies to solve by following joints, and does not go on from a static body, so
// it would miss the joints' A bodies.
type JointEnds struct {
	A, B   *box2d.B2Body
	Geared [2]*Joint
}

// JointMemory is what a joint carries from one step to the next.
type JointMemory struct {
	Impulse      box2d.B2Vec3
	MotorImpulse float64
	LimitState   uint8 // a box2d.B2LimitState: which of its limits the joint is at, if any

	// Base is a value that is taken from the bodies' poses when the joint is made: a pulley's length, a gear's
	// constant, or the whole turns by which the bodies' angles differ.
	Base float64

	// Force and Torque are what the joint did to B when it was last solved.
	Force  box2d.B2Vec2
	Torque float64
}

// Joint returns the owner's joint, or nil.
func (w *World) Joint(owner storage.Entity) *Joint { return w.joints[owner] }

// Joints yields the joints, newest first. The loop may destroy the one that it is at.
func (w *World) Joints(yield func(*Joint) bool) {
	// Destroying a joint also destroys its gears. They are newer, so the loop has passed them already.
	for next := w.M_jointList; next != nil; {
		j := jointOf(next)
		next = j.base.M_next
		if !yield(j) {
			return
		}
	}
}

// jointOf returns the Joint behind an entry of one of box2d's lists.
func jointOf(listed box2d.B2JointInterface) *Joint { return listed.(*Joint) }

// SolvePositionConstraints overrides box2d's method. It limits the correction to the distance and the angle that a
// body may move in one step. Without the limit, a joint that is far from satisfied, as after a teleport, can
// overshoot by more each time, and throw its bodies to infinity.
func (j *Joint) SolvePositionConstraints(data box2d.B2SolverData) bool {
	bodies := [4]*box2d.B2Body{j.Ends.A, j.Ends.B}
	n := 2
	if j.Def.Kind == Gear {
		bodies[2] = j.Ends.Geared[0].Ends.A
		bodies[3] = j.Ends.Geared[1].Ends.A
		n = 4
	}

	var from, to [4]box2d.B2Position // before and after box2d's correction; C is the centre of mass, and A the angle
	for i, b := range bodies[:n] {
		from[i] = data.Positions[b.M_islandIndex]
	}
	solved := j.native.SolvePositionConstraints(data)

	// excess is how many times over the limit the largest correction is.
	excess := 1.0
	for i, b := range bodies[:n] {
		to[i] = data.Positions[b.M_islandIndex]
		excess = max(excess, box2d.B2Vec2Distance(from[i].C, to[i].C)/box2d.B2_maxTranslation, math.Abs(to[i].A-from[i].A)/box2d.B2_maxRotation)
	}
	if excess == 1 {
		return solved
	}

	// Scale all the corrections down alike. If one is infinite or a NaN, undo them.
	for i, b := range bodies[:n] {
		p := from[i]
		if excess < math.Inf(1) {
			p.C.OperatorPlusInplace(box2d.B2Vec2MulScalar(1/excess, box2d.B2Vec2Sub(to[i].C, p.C)))
			p.A += (to[i].A - p.A) / excess
		}
		data.Positions[b.M_islandIndex] = p
	}
	return false
}

// SetJoint makes the owner's joint, or brings it in line with a definition that has passed [JointDef.Check]. If anything
// changes, it wakes the two bodies.
func (w *World) SetJoint(owner storage.Entity, def *JointDef, ends JointEnds) *Joint {
	j := w.joints[owner]
	switch {
	case j != nil && j.Ends == ends && j.Def == *def:
		return j
	case j != nil && j.Ends == ends && j.Def.canBecome(def):
		j.edit(def)
	default:
		if j != nil {
			w.DestroyJoint(j)
		}
		j = &Joint{Owner: owner, Def: *def, Ends: ends}
		j.rebase()
		w.insertJoint(j)
		// Make box2d end the contacts between two bodies that no longer collide.
		for edge := ends.B.M_contactList; edge != nil; edge = edge.Next {
			if edge.Other == ends.A && !def.Collide {
				edge.Contact.FlagForFiltering()
			}
		}
	}
	w.Wake(ends.A)
	w.Wake(ends.B)
	return j
}

// edit gives the joint a new definition, and keeps its impulses.
func (j *Joint) edit(def *JointDef) {
	old := j.Def
	j.memory = j.currentMemory()
	j.Def = *def
	if def.Lower != old.Lower || def.Upper != old.Upper {
		j.memory.Impulse.Z = 0 // the limit's impulse
	}
	if def.Ratio != old.Ratio || def.Length != old.Length || def.hasLimit() && !old.hasLimit() {
		j.rebase()
	}
	j.writeNative()
}

// insertJoint builds box2d's object, and puts the Joint at the head of the world's list and of its two bodies'
// lists. box2d's CreateJoint would list the bare object, and would allocate in every rollback.
func (w *World) insertJoint(j *Joint) {
	a, b := j.Ends.A, j.Ends.B
	j.base = box2d.B2Joint{
		M_type: uint8(j.Def.Kind), M_next: w.M_jointList, M_edgeA: &j.edges[0], M_edgeB: &j.edges[1],
		M_bodyA: a, M_bodyB: b, M_collideConnected: j.Def.Collide,
	}
	j.writeNative()
	if w.M_jointList != nil {
		w.M_jointList.SetPrev(j)
	}
	w.M_jointList = j
	w.M_jointCount++
	for i, pair := range [2][2]*box2d.B2Body{{a, b}, {b, a}} {
		edge := &j.edges[i]
		*edge = box2d.B2JointEdge{Other: pair[1], Joint: j, Next: pair[0].M_jointList}
		if edge.Next != nil {
			edge.Next.Prev = edge
		}
		pair[0].M_jointList = edge
	}
	w.joints[j.Owner] = j
}

// DestroyJoint removes a joint and the gears that it drives, and wakes its bodies.
func (w *World) DestroyJoint(j *Joint) {
	if w.joints[j.Owner] != j {
		return
	}
	for edge := j.Ends.B.M_jointList; edge != nil; {
		other := jointOf(edge.Joint)
		edge = edge.Next
		if other.Ends.Geared[0] == j || other.Ends.Geared[1] == j {
			w.DestroyJoint(other)
		}
	}
	delete(w.joints, j.Owner)
	w.Wake(j.Ends.A) // as box2d is about to
	w.Wake(j.Ends.B)
	w.B2World.DestroyJoint(j)
	if !j.Def.Collide {
		w.touchProxies(j.Ends.B) // the bodies may collide again, and box2d would not notice until one had moved far enough
	}
}

// Rebase takes JointMemory.Base from the bodies' poses again. Call it when the game has set a body's angle, so
// that the joint does not try to unwind any whole turns that this has put between its bodies.
func (j *Joint) Rebase() {
	if j.Def.Kind != Pulley {
		j.memory = j.currentMemory()
		j.rebase()
		j.writeNative()
	}
}

// rebase sets memory.Base from the bodies' present poses.
func (j *Joint) rebase() {
	d := &j.Def
	switch d.Kind {
	case Pulley:
		j.memory.Base = d.Length
		if d.Length == 0 { // the rope is as long as it now needs to be
			a, b := j.Anchors()
			j.memory.Base = box2d.B2Vec2Distance(a, d.PivotA) + d.Ratio*box2d.B2Vec2Distance(b, d.PivotB)
		}
	case Gear:
		j.memory.Base = j.Ends.Geared[0].coordinate() + d.Ratio*j.Ends.Geared[1].coordinate()
	case Revolute, Prismatic, Weld, Motor:
		// A game sees angles without whole turns, so box2d's two angles may differ by some. box2d would try to
		// unwind them.
		excess := j.relativeAngle() - d.Angle
		if d.Kind == Revolute {
			excess -= min(max(excess, d.Lower), d.Upper)
		}
		j.memory.Base = 2 * math.Pi * math.Round(excess/(2*math.Pi))
	}
}

// relativeAngle returns B's angle less A's, with any whole turns.
func (j *Joint) relativeAngle() float64 { return j.Ends.B.M_sweep.A - j.Ends.A.M_sweep.A }

// coordinate returns what a gear measures of the joint: its angle if it turns, and its travel if it slides.
func (j *Joint) coordinate() float64 {
	if j.Def.Kind == Revolute {
		return j.relativeAngle()
	}
	return j.Distance()
}

// Angle returns how far B has turned relative to A, counted from the definition's Angle.
func (j *Joint) Angle() float64 {
	if j.Def.Kind == Pulley || j.Def.Kind == Gear {
		return j.relativeAngle()
	}
	return j.relativeAngle() - j.Def.Angle - j.memory.Base
}

// Distance returns how far B's anchor is from A's: along the axis, if there is one.
func (j *Joint) Distance() float64 {
	a, b := j.Anchors()
	if j.Def.Kind == Prismatic || j.Def.Kind == Wheel {
		return box2d.B2Vec2Dot(box2d.B2Vec2Sub(b, a), box2d.B2RotVec2Mul(j.Ends.A.M_xf.Q, j.Def.Axis))
	}
	return box2d.B2Vec2Distance(a, b)
}

// Anchors returns the anchors in the world. For a mouse or a motor joint, the first is its target.
func (j *Joint) Anchors() (a, b box2d.B2Vec2) {
	b = box2d.B2TransformVec2Mul(j.Ends.B.M_xf, j.Def.AnchorB)
	switch j.Def.Kind {
	case Mouse:
		return j.Def.Target, b
	case Motor:
		return box2d.B2TransformVec2Mul(j.Ends.A.M_xf, j.Def.Target), b
	}
	return box2d.B2TransformVec2Mul(j.Ends.A.M_xf, j.Def.AnchorA), b
}

// Reaction returns the force and the torque on B when the joint was last solved.
func (j *Joint) Reaction() (box2d.B2Vec2, float64) { return j.memory.Force, j.memory.Torque }
