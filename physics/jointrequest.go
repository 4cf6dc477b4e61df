package physics

import (
	"cmp"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file converts each joint component to the one definition that package b2, the wrapper of box2d, has for all kinds.
// u is the game's units of length in a metre. u.metres converts a length, a speed or a force, u.toBox2D a vector, and
// u.squared() a torque. cmp.Or fills in the default for a field that is zero.

// jointRequest is the joint that a component asks for, converted to metres. entity has the component, and a and b
// are the entities that it joins.
type jointRequest struct {
	b2.JointDef
	entity, a, b archetype.Entity
}

func newJointRequest(kind b2.JointKind, a, b archetype.Entity, anchorA, anchorB engine.Vec2, collide bool, u units) jointRequest {
	def := b2.JointDef{Kind: kind, AnchorA: u.toBox2D(anchorA), AnchorB: u.toBox2D(anchorB), Collide: collide}
	return jointRequest{JointDef: def, a: a, b: b}
}

func (r *jointRequest) setSpring(s Spring) {
	r.Frequency = float64(s.Frequency)
	r.Damping = float64(s.Damping)
}

// setTurningMotor sets a motor whose speed is an angle a second, and whose force is a torque.
func (r *jointRequest) setTurningMotor(m Motor, u units) {
	r.Speed = float64(m.Speed)
	r.MaxMotor = u.squared().metres(m.MaxForce)
}

// orDefault fills in the default for the joints that cannot do without a spring.
func (s Spring) orDefault() Spring { return cmp.Or(s, Spring{Frequency: 5, Damping: 0.7}) }

// direction returns v scaled to length 1, or zero if v is zero.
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
	r.setTurningMotor(j.Motor, u)
	return r
}

func (j PrismaticJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Prismatic, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Axis = direction(j.Axis)
	r.Angle = float64(j.Angle)
	r.Lower = u.metres(j.Limit.Lower)
	r.Upper = u.metres(j.Limit.Upper)
	r.Speed = u.metres(j.Motor.Speed)
	r.MaxMotor = u.metres(j.Motor.MaxForce)
	return r
}

func (j DistanceJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Distance, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Length = u.metres(j.Length)
	r.setSpring(j.Spring)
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
	r.setSpring(j.Spring)
	return r
}

func (j WheelJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Wheel, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.Axis = direction(cmp.Or(j.Axis, engine.Vec2{Y: 1}))
	r.setSpring(j.Spring.orDefault())
	r.setTurningMotor(j.Motor, u)
	return r
}

func (j PulleyJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Pulley, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.PivotA = u.toBox2D(j.PivotA)
	r.PivotB = u.toBox2D(j.PivotB)
	r.Ratio = float64(cmp.Or(j.Ratio, 1))
	r.Length = u.metres(j.Length)
	return r
}

// request names two joints as the ends, not two bodies. It leaves Ratio in the game's units. checkGear
// converts it, once the kinds of the two joints are known.
func (j GearJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Gear, j.A, j.B, engine.Vec2{}, engine.Vec2{}, j.Collide, u)
	r.Ratio = float64(cmp.Or(j.Ratio, 1))
	return r
}

func (j FrictionJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Friction, j.A, j.B, j.AnchorA, j.AnchorB, j.Collide, u)
	r.MaxForce = u.metres(j.MaxForce)
	r.MaxTorque = u.squared().metres(j.MaxTorque)
	return r
}

func (j MotorJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Motor, j.A, j.B, engine.Vec2{}, engine.Vec2{}, j.Collide, u)
	r.Target = u.toBox2D(j.Target)
	r.Angle = float64(j.Angle)
	r.Correction = float64(cmp.Or(j.Correction, 0.3))
	r.MaxForce = u.metres(j.MaxForce)
	r.MaxTorque = u.squared().metres(j.MaxTorque)
	return r
}

// request names the one body as both ends, since a mouse joint pulls it to a point in the world.
func (j MouseJoint) request(u units) jointRequest {
	r := newJointRequest(b2.Mouse, j.Body, j.Body, engine.Vec2{}, j.Anchor, true, u)
	r.Target = u.toBox2D(j.Target)
	r.MaxForce = u.metres(j.MaxForce)
	r.setSpring(j.Spring.orDefault())
	return r
}
