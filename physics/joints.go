package physics

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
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
// B turn. In this and the other joints, A and B are the two bodies, and each anchor is a point in its body's own
// frame. The bodies pass through each other unless Collide is set.
type RevoluteJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	Angle            float32 // the value of B's angle less A's from which Limit is measured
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
	Limit            Limit       // bounds the distance of B's anchor from A's, along the axis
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
	Spring           Spring      // zero stands for a Frequency of 5 and a Damping of 0.7
	Motor            Motor       // turns the wheel
	Collide          bool
}

// PulleyJoint is the component that hangs two anchors from two pivots in the world. The length of A's rope, plus
// Ratio times that of B's, stays equal to Length.
type PulleyJoint struct {
	A, B             archetype.Entity
	AnchorA, AnchorB engine.Vec2
	PivotA, PivotB   engine.Vec2
	Ratio            float32 // zero stands for 1
	Length           float32 // zero stands for that sum at the time when the joint is made
	Collide          bool
}

// GearJoint is the component that couples two joints, each revolute or prismatic. Joint A's angle or travel, plus
// Ratio times joint B's, stays as it was when the gear was made. The gear moves the B body of each joint, which
// must not be static.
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
	Correction          float32 // the fraction of the error that is corrected in a step, up to 1; zero stands for 0.3
	Collide             bool
}

// MouseJoint is the component that pulls a body's anchor to a point in the world. It
// does nothing while the body is not dynamic.
type MouseJoint struct {
	Body     archetype.Entity
	Anchor   engine.Vec2
	Target   engine.Vec2
	MaxForce float32
	Spring   Spring // zero stands for a Frequency of 5 and a Damping of 0.7
}
