package b2

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// Joint is a joint of any kind. Its box2d object is only ever written whole, from
// the definition and the memory, so an edited joint and a loaded one are alike.
type Joint struct {
	Owner storage.Entity
	Def   JointDef
	Ends  JointEnds
	Seen  uint64 // for the caller; not saved

	memory JointMemory // its impulses and limit state are stale; see recall
	native             // box2d's lists hold the Joint in its place
	base   box2d.B2Joint
	edges  [2]box2d.B2JointEdge
}

type native = box2d.B2JointInterface

// JointEnds is what a joint connects. A mouse joint has one body, twice. A gear's
// bodies are the B bodies of its two joints, and must not be static: box2d finds
// the A bodies' places in the solver only by walking on from those.
type JointEnds struct {
	A, B   *box2d.B2Body
	Geared [2]*Joint
}

// JointMemory is what a joint carries from one step to the next.
type JointMemory struct {
	Impulse      box2d.B2Vec3
	MotorImpulse float64
	LimitState   uint8

	// Base is taken from the bodies' poses: a pulley's length, a gear's constant,
	// or the whole turns by which the bodies' angles differ.
	Base float64

	// What the joint did to B when it was last solved.
	Force  box2d.B2Vec2
	Torque float64
}

// Joint returns nil if the owner has none.
func (w *World) Joint(owner storage.Entity) *Joint { return w.joints[owner] }

// Joints yields the joints, newest first. The loop may destroy the one that it is at.
func (w *World) Joints(yield func(*Joint) bool) {
	// A joint's gears, which go with it, are newer.
	for next := w.M_jointList; next != nil; {
		j := jointOf(next)
		next = j.base.M_next
		if !yield(j) {
			return
		}
	}
}

func jointOf(listed box2d.B2JointInterface) *Joint { return listed.(*Joint) }

// SolvePositionConstraints holds box2d's correction to the distance and the angle that
// a body may move in a step. Left alone, a joint that is far from satisfied, as after
// a teleport, can overshoot by more each time, and throw its bodies to infinity.
func (j *Joint) SolvePositionConstraints(data box2d.B2SolverData) bool {
	bodies := [4]*box2d.B2Body{j.Ends.A, j.Ends.B}
	n := 2
	if j.Def.Kind == Gear {
		bodies[2], bodies[3], n = j.Ends.Geared[0].Ends.A, j.Ends.Geared[1].Ends.A, 4
	}
	var from, to [4]box2d.B2Position
	for i, b := range bodies[:n] {
		from[i] = data.Positions[b.M_islandIndex]
	}
	solved := j.native.SolvePositionConstraints(data)
	excess := 1.0
	for i, b := range bodies[:n] {
		to[i] = data.Positions[b.M_islandIndex]
		excess = max(excess, box2d.B2Vec2Distance(from[i].C, to[i].C)/box2d.B2_maxTranslation, math.Abs(to[i].A-from[i].A)/box2d.B2_maxRotation)
	}
	if excess == 1 {
		return solved
	}
	for i, b := range bodies[:n] {
		p := from[i]
		if excess < math.Inf(1) { // and no NaN
			p.C.OperatorPlusInplace(box2d.B2Vec2MulScalar(1/excess, box2d.B2Vec2Sub(to[i].C, p.C)))
			p.A += (to[i].A - p.A) / excess
		}
		data.Positions[b.M_islandIndex] = p
	}
	return false
}

// SetJoint makes the owner's joint, or brings it in line with a checked definition.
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
		w.link(j)
		for edge := ends.B.M_contactList; edge != nil; edge = edge.Next {
			if edge.Other == ends.A && !def.Collide {
				edge.Contact.FlagForFiltering()
			}
		}
	}
	ends.A.SetAwake(true)
	ends.B.SetAwake(true)
	return j
}

func (j *Joint) edit(def *JointDef) {
	old := j.Def
	j.Def, j.memory = *def, j.recall()
	if def.Lower != old.Lower || def.Upper != old.Upper {
		j.memory.Impulse.Z = 0
	}
	if def.Ratio != old.Ratio || def.Length != old.Length || def.limited() && !old.limited() {
		j.rebase()
	}
	j.write()
}

// link builds the box2d object and lists the Joint in its place. CreateJoint would list
// the bare object, and allocate in every rollback.
func (w *World) link(j *Joint) {
	a, b := j.Ends.A, j.Ends.B
	j.base = box2d.B2Joint{
		M_type: uint8(j.Def.Kind), M_next: w.M_jointList, M_edgeA: &j.edges[0], M_edgeB: &j.edges[1],
		M_bodyA: a, M_bodyB: b, M_collideConnected: j.Def.Collide,
	}
	j.write()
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
	w.B2World.DestroyJoint(j)
	if !j.Def.Collide {
		w.touch(j.Ends.B) // or the bodies would not meet until one had moved far enough
	}
}

// Rebase accepts the whole turns that a teleport has put between the joint's bodies.
func (j *Joint) Rebase() {
	if j.Def.Kind != Pulley {
		j.memory = j.recall()
		j.rebase()
		j.write()
	}
}

func (j *Joint) rebase() {
	d := &j.Def
	switch d.Kind {
	case Pulley:
		j.memory.Base = d.Length
		if d.Length == 0 {
			a, b := j.Anchors()
			j.memory.Base = box2d.B2Vec2Distance(a, d.PivotA) + d.Ratio*box2d.B2Vec2Distance(b, d.PivotB)
		}
	case Gear:
		j.memory.Base = j.Ends.Geared[0].coordinate() + d.Ratio*j.Ends.Geared[1].coordinate()
	case Revolute, Prismatic, Weld, Motor:
		// Games see angles less whole turns, which box2d would try to unwind.
		excess := j.turned() - d.Angle
		if d.Kind == Revolute {
			excess -= min(max(excess, d.Lower), d.Upper)
		}
		j.memory.Base = 2 * math.Pi * math.Round(excess/(2*math.Pi))
	}
}

func (j *Joint) turned() float64 { return j.Ends.B.M_sweep.A - j.Ends.A.M_sweep.A }

// coordinate is what a gear measures of the joint.
func (j *Joint) coordinate() float64 {
	if j.Def.Kind == Revolute {
		return j.turned()
	}
	return j.Distance()
}

// Angle returns how far B has turned on A, from the definition's Angle.
func (j *Joint) Angle() float64 {
	if j.Def.Kind == Pulley || j.Def.Kind == Gear {
		return j.turned()
	}
	return j.turned() - j.Def.Angle - j.memory.Base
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
