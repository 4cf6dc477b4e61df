package b2

import (
	"cmp"

	"github.com/ByteArena/box2d"
)

// This file copies between a Joint and its native object, which is box2d's struct for that kind of joint. The Joint's Def
// holds its settings. Its memory holds what carries over between steps: the impulses, the limit state, and Base, a constant
// taken from the bodies' poses (whole turns, a pulley's length or a gear's constant).

// overwrite replaces the joint's box2d object with value. It reuses the old object's memory if that has the same
// type.
func overwrite[T any, P interface {
	*T
	box2d.B2JointInterface
}](j *Joint, value T) {
	object, ok := j.native.(P)
	if !ok {
		object = new(T)
		j.native = object
	}
	*object = value
}

// writeNative builds box2d's object from the definition and the memory. It leaves the solver's scratch fields
// zero. That matters, because a wheel joint without a spring reads some of them without setting them.
func (j *Joint) writeNative() {
	d := &j.Def
	m := &j.memory
	base := &j.base // the part that every kind of box2d joint has; unrelated to m.Base
	linear := box2d.B2Vec2{X: m.Impulse.X, Y: m.Impulse.Y}
	angle := d.Angle + m.Base
	across := box2d.B2Vec2CrossScalarVector(1, d.Axis) // the axis, turned by a right angle
	limitState := cmp.Or(m.LimitState, box2d.B2LimitState.E_inactiveLimit)
	switch d.Kind {
	case Revolute:
		overwrite(j, box2d.B2RevoluteJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_referenceAngle: angle,
			M_enableLimit: d.hasLimit(), M_lowerAngle: d.Lower, M_upperAngle: d.Upper, M_limitState: limitState,
			M_enableMotor: d.MaxMotor > 0, M_motorSpeed: d.Speed, M_maxMotorTorque: d.MaxMotor,
			M_impulse: m.Impulse, M_motorImpulse: m.MotorImpulse,
		})
	case Prismatic:
		overwrite(j, box2d.B2PrismaticJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_referenceAngle: angle,
			M_localXAxisA: d.Axis, M_localYAxisA: across,
			M_enableLimit: d.hasLimit(), M_lowerTranslation: d.Lower, M_upperTranslation: d.Upper, M_limitState: limitState,
			M_enableMotor: d.MaxMotor > 0, M_motorSpeed: d.Speed, M_maxMotorForce: d.MaxMotor,
			M_impulse: m.Impulse, M_motorImpulse: m.MotorImpulse,
		})
	case Distance:
		overwrite(j, box2d.B2DistanceJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_length: d.Length,
			M_frequencyHz: d.Frequency, M_dampingRatio: d.Damping, M_impulse: m.Impulse.X,
		})
	case Pulley:
		overwrite(j, box2d.B2PulleyJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB,
			M_groundAnchorA: d.PivotA, M_groundAnchorB: d.PivotB, M_ratio: d.Ratio, M_constant: m.Base, M_impulse: m.Impulse.X,
		})
	case Mouse:
		overwrite(j, box2d.B2MouseJoint{
			B2Joint: base, M_localAnchorB: d.AnchorB, M_targetA: d.Target, M_maxForce: d.MaxForce,
			M_frequencyHz: d.Frequency, M_dampingRatio: d.Damping, M_impulse: linear,
		})
	case Gear: // p and q are the joints that it couples; box2d calls their A bodies C and D
		p := j.Ends.Geared[0]
		q := j.Ends.Geared[1]
		overwrite(j, box2d.B2GearJoint{
			B2Joint: base, M_joint1: p.native, M_joint2: q.native, M_typeA: uint8(p.Def.Kind), M_typeB: uint8(q.Def.Kind),
			M_bodyC: p.Ends.A, M_localAnchorC: p.Def.AnchorA, M_localAnchorA: p.Def.AnchorB, M_localAxisC: p.Def.Axis,
			M_bodyD: q.Ends.A, M_localAnchorD: q.Def.AnchorA, M_localAnchorB: q.Def.AnchorB, M_localAxisD: q.Def.Axis,
			M_ratio: d.Ratio, M_constant: m.Base, M_impulse: m.Impulse.X,
		})
	case Wheel:
		overwrite(j, box2d.B2WheelJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_localXAxisA: d.Axis, M_localYAxisA: across,
			M_frequencyHz: d.Frequency, M_dampingRatio: d.Damping,
			M_enableMotor: d.MaxMotor > 0, M_motorSpeed: d.Speed, M_maxMotorTorque: d.MaxMotor,
			M_impulse: m.Impulse.X, M_springImpulse: m.Impulse.Y, M_motorImpulse: m.MotorImpulse,
		})
	case Weld:
		overwrite(j, box2d.B2WeldJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_referenceAngle: angle,
			M_frequencyHz: d.Frequency, M_dampingRatio: d.Damping, M_impulse: m.Impulse,
		})
	case Friction:
		overwrite(j, box2d.B2FrictionJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_maxForce: d.MaxForce, M_maxTorque: d.MaxTorque,
			M_linearImpulse: linear, M_angularImpulse: m.Impulse.Z,
		})
	case Rope:
		overwrite(j, box2d.B2RopeJoint{
			B2Joint: base, M_localAnchorA: d.AnchorA, M_localAnchorB: d.AnchorB, M_maxLength: d.Length, M_impulse: m.Impulse.X,
		})
	case Motor:
		overwrite(j, box2d.B2MotorJoint{
			B2Joint: base, M_linearOffset: d.Target, M_angularOffset: angle, M_correctionFactor: d.Correction,
			M_maxForce: d.MaxForce, M_maxTorque: d.MaxTorque, M_linearImpulse: linear, M_angularImpulse: m.Impulse.Z,
		})
	}
}

// currentMemory returns the joint's memory, with the impulses and the limit state that the solver has left in
// box2d's object.
func (j *Joint) currentMemory() JointMemory {
	m := j.memory
	both := func(linear box2d.B2Vec2, angular float64) box2d.B2Vec3 {
		return box2d.B2Vec3{X: linear.X, Y: linear.Y, Z: angular}
	}
	switch n := j.native.(type) {
	case *box2d.B2RevoluteJoint:
		m.Impulse = n.M_impulse
		m.MotorImpulse = n.M_motorImpulse
		m.LimitState = n.M_limitState
	case *box2d.B2PrismaticJoint:
		m.Impulse = n.M_impulse
		m.MotorImpulse = n.M_motorImpulse
		m.LimitState = n.M_limitState
	case *box2d.B2DistanceJoint:
		m.Impulse.X = n.M_impulse
	case *box2d.B2PulleyJoint:
		m.Impulse.X = n.M_impulse
	case *box2d.B2MouseJoint:
		m.Impulse = both(n.M_impulse, 0)
	case *box2d.B2GearJoint:
		m.Impulse.X = n.M_impulse
	case *box2d.B2WheelJoint:
		m.Impulse.X = n.M_impulse
		m.Impulse.Y = n.M_springImpulse
		m.MotorImpulse = n.M_motorImpulse
	case *box2d.B2WeldJoint:
		m.Impulse = n.M_impulse
	case *box2d.B2FrictionJoint:
		m.Impulse = both(n.M_linearImpulse, n.M_angularImpulse)
	case *box2d.B2RopeJoint:
		m.Impulse.X = n.M_impulse
	case *box2d.B2MotorJoint:
		m.Impulse = both(n.M_linearImpulse, n.M_angularImpulse)
	}
	return m
}

// measure records the reaction of a joint that has just been solved, while the solver's scratch fields still give
// its direction. rate is 1 over the step's length.
func (j *Joint) measure(rate float64) {
	m := &j.memory
	switch n := j.native.(type) {
	case *box2d.B2RevoluteJoint: // box2d's reaction leaves out the motor
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate) + n.GetMotorTorque(rate)
	case *box2d.B2PulleyJoint: // box2d's reaction points the other way, and leaves out the ratio
		m.Force = n.GetReactionForce(-rate * n.M_ratio)
	case *box2d.B2GearJoint: // box2d gives the reaction on A
		m.Force = box2d.B2Vec2MulScalar(rate*n.M_impulse, n.M_JvBD)
		m.Torque = rate * n.M_impulse * n.M_JwB
	case *box2d.B2PrismaticJoint:
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate)
	case *box2d.B2DistanceJoint:
		m.Force = n.GetReactionForce(rate)
	case *box2d.B2MouseJoint:
		m.Force = n.GetReactionForce(rate)
	case *box2d.B2WheelJoint:
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate)
	case *box2d.B2WeldJoint:
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate)
	case *box2d.B2FrictionJoint:
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate)
	case *box2d.B2RopeJoint:
		m.Force = n.GetReactionForce(rate)
	case *box2d.B2MotorJoint:
		m.Force = n.GetReactionForce(rate)
		m.Torque = n.GetReactionTorque(rate)
	}
}
