package physics

import (
	"cmp"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// Limit bounds a joint's angle or travel. The zero Limit is none.
type Limit struct{ Lower, Upper float32 }

// Motor drives a joint towards a Speed with at most MaxForce, which for turning is
// a torque. The zero Motor is off, and one without a Speed is a brake.
type Motor struct{ Speed, MaxForce float32 }

// Spring softens a joint. Frequency is in hertz, and should stay under half the
// tick rate. Damping is 0 for none, and 1 for just enough not to overshoot.
type Spring struct{ Frequency, Damping float32 }

// RevoluteJoint is the component of a hinge: it pins two anchors together, and lets
// B turn. The package's comment says what all joints have in common.
type RevoluteJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Angle            float32 // B's angle less A's, where the Limit counts from
	Limit            Limit
	Motor            Motor
	Collide          bool
}

// PrismaticJoint is the component of a slider: B moves along an axis, and does not turn on A.
type PrismaticJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Axis             engine.Vec2 // in A's frame
	Angle            float32     // B's angle less A's
	Limit            Limit       // of B's anchor from A's
	Motor            Motor
	Collide          bool
}

// DistanceJoint is the component of a rod between two anchors, or with a Spring, a spring.
type DistanceJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Length           float32
	Spring           Spring
	Collide          bool
}

// RopeJoint is the component that keeps two anchors at most Length apart.
type RopeJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Length           float32
	Collide          bool
}

// WeldJoint is the component that glues two anchors together. With a Spring, it bends.
type WeldJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Angle            float32 // B's angle less A's
	Spring           Spring
	Collide          bool
}

// WheelJoint is the component of a suspension: the wheel B turns, and rides on a spring along an axis.
type WheelJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Axis             engine.Vec2 // in A's frame; zero stands for up
	Spring           Spring      // zero stands for 5 Hz and 0.7
	Motor            Motor       // turns the wheel
	Collide          bool
}

// PulleyJoint is the component that hangs two anchors from two points in the world.
// A's rope plus Ratio times B's stays Length long.
type PulleyJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	PivotA, PivotB   engine.Vec2
	Ratio            float32 // zero stands for 1
	Length           float32 // zero stands for what it is when the joint is made
	Collide          bool
}

// GearJoint is the component that couples two joints, each revolute or prismatic.
// A's angle or travel plus Ratio times B's stays as it was when the gear was made.
// It moves those joints' B bodies, which must not be static.
type GearJoint struct {
	A, B    archetype.Entity // the joints
	Ratio   float32          // zero stands for 1
	Collide bool
}

// FrictionJoint is the component that resists B's motion on A, as a floor does when seen from above.
type FrictionJoint struct {
	A, B                archetype.Entity
	AnchorA, AnchorB    engine.Vec2
	MaxForce, MaxTorque float32
	Collide             bool
}

// MotorJoint is the component that drives B to a pose on A, with limited strength.
type MotorJoint struct {
	A, B                archetype.Entity
	Target              engine.Vec2 // for B's origin, in A's frame
	Angle               float32     // B's angle less A's
	MaxForce, MaxTorque float32
	Correction          float32 // the share of the error to mend in a step, up to 1; zero stands for 0.3
	Collide             bool
}

// MouseJoint is the component that pulls a body's anchor to a point in the world. It
// does nothing while the body is not dynamic.
type MouseJoint struct {
	Body     archetype.Entity
	Anchor   engine.Vec2
	Target   engine.Vec2
	MaxForce float32
	Spring   Spring // zero stands for 5 Hz and 0.7
}

// jointRequest is what a joint's component asks for.
type jointRequest struct {
	b2.JointDef
	entity, a, b archetype.Entity
}

func newJointRequest(kind b2.JointKind, a, b archetype.Entity, anchorA, anchorB engine.Vec2, collide bool, u units) jointRequest {
	return jointRequest{JointDef: b2.JointDef{Kind: kind, AnchorA: u.in(anchorA), AnchorB: u.in(anchorB), Collide: collide}, a: a, b: b}
}

func (r *jointRequest) spring(s Spring) {
	r.Frequency = float64(s.Frequency)
	r.Damping = float64(s.Damping)
}

func (r *jointRequest) turning(m Motor, u units) {
	r.Speed, r.MaxMotor = float64(m.Speed), u.squared().metres(m.MaxForce)
}

func (s Spring) orFirm() Spring { return cmp.Or(s, Spring{Frequency: 5, Damping: 0.7}) }

func direction(v engine.Vec2) box2d.B2Vec2 {
	d := widen(v)
	d.Normalize()
	return d
}

func (j RevoluteJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Revolute, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Angle = float64(j.Angle)
	r.Lower = float64(j.Limit.Lower)
	r.Upper = float64(j.Limit.Upper)
	r.turning(j.Motor, u)
	return r
}

func (j PrismaticJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Prismatic, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Axis, r.Angle, r.Lower, r.Upper = direction(j.Axis), float64(j.Angle), u.metres(j.Limit.Lower), u.metres(j.Limit.Upper)
	r.Speed, r.MaxMotor = u.metres(j.Motor.Speed), u.metres(j.Motor.MaxForce)
	return r
}

func (j DistanceJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Distance, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Length = u.metres(j.Length)
	r.spring(j.Spring)
	return r
}

func (j RopeJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Rope, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Length = u.metres(j.Length)
	return r
}

func (j WeldJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Weld, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Angle = float64(j.Angle)
	r.spring(j.Spring)
	return r
}

func (j WheelJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Wheel, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Axis = direction(cmp.Or(j.Axis, engine.Vec2{Y: 1}))
	r.spring(j.Spring.orFirm())
	r.turning(j.Motor, u)
	return r
}

func (j PulleyJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Pulley, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.PivotA, r.PivotB, r.Ratio, r.Length = u.in(j.PivotA), u.in(j.PivotB), float64(cmp.Or(j.Ratio, 1)), u.metres(j.Length)
	return r
}

// request leaves Ratio in the game's units, until the kinds of the two joints are known.
func (j GearJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Gear, j.A, j.B, engine.Vec2{}, engine.Vec2{}, j.Collide, u)
	r.Ratio = float64(cmp.Or(j.Ratio, 1))
	return r
}

func (j FrictionJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Friction, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.MaxForce, r.MaxTorque = u.metres(j.MaxForce), u.squared().metres(j.MaxTorque)
	return r
}

func (j MotorJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Motor, j.A, j.B, engine.Vec2{}, engine.Vec2{}, j.Collide, u)
	r.Target, r.Angle, r.Correction = u.in(j.Target), float64(j.Angle), float64(cmp.Or(j.Correction, 0.3))
	r.MaxForce, r.MaxTorque = u.metres(j.MaxForce), u.squared().metres(j.MaxTorque)
	return r
}

func (j MouseJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Mouse, j.Body, j.Body, engine.Vec2{}, j.Anchor, true, u)
	r.Target, r.MaxForce = u.in(j.Target), u.metres(j.MaxForce)
	r.spring(j.Spring.orFirm())
	return r
}
