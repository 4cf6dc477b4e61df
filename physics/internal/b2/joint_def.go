package b2

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ByteArena/box2d"
)

// JointKind is a kind of joint. Its values are box2d's own.
type JointKind uint8

// The kinds of joint.
const (
	Revolute JointKind = iota + 2 // box2d's numbers for real joints start at 2
	Prismatic
	Distance
	Pulley
	Mouse
	Gear
	Wheel
	Weld
	Friction
	Rope
	Motor
)

// CanBeGeared reports whether a gear can drive a joint of this kind.
func (k JointKind) CanBeGeared() bool { return k == Revolute || k == Prismatic }

// JointDef holds the settings of a joint of any kind, in metres. The settings that its kind does not use are zero.
// Save files store it, so its names must not change.
type JointDef struct {
	Kind    JointKind
	Collide bool // the two bodies, A and B, still collide with each other

	AnchorA, AnchorB box2d.B2Vec2 // where the joint is attached, in each body's own frame
	Axis             box2d.B2Vec2 // of length 1, in A's frame
	PivotA, PivotB   box2d.B2Vec2 // the points in the world over which a pulley's rope runs
	Target           box2d.B2Vec2 // in the world for a mouse joint, and in A's frame for a motor joint

	Angle, Length, Ratio float64 // B's resting angle relative to A; a rod's or rope's length; a pulley's or gear's ratio
	Lower, Upper         float64 // the limits of the angle or the travel; both zero for no limit
	Speed, MaxMotor      float64 // the motor's speed, and its greatest force or torque, which is zero for no motor
	MaxForce, MaxTorque  float64 // the strength of a mouse, friction or motor joint
	Frequency, Damping   float64 // of a spring: in hertz, and as a damping ratio
	Correction           float64 // the share of its error that a motor joint corrects in a step
}

func (d *JointDef) hasLimit() bool { return d.Lower != 0 || d.Upper != 0 }

// hasSlowMotor reports whether the joint's motor is so slow that box2d would take its bodies to be at rest, and
// put them to sleep.
func (d *JointDef) hasSlowMotor() bool {
	still := box2d.B2_angularSleepTolerance
	if d.Kind == Prismatic {
		still = box2d.B2_linearSleepTolerance
	}
	return d.MaxMotor > 0 && d.Speed != 0 && math.Abs(d.Speed) <= 2*still // twice, because each body may do half of the moving
}

// canBecome reports whether a joint can be edited from d to next in place. The joint then keeps its impulses, and stays
// coupled to any gear joints.
func (d *JointDef) canBecome(next *JointDef) bool {
	return d.Kind == next.Kind && d.Collide == next.Collide && d.Axis == next.Axis &&
		d.AnchorA == next.AnchorA && d.AnchorB == next.AnchorB && d.PivotA == next.PivotA && d.PivotB == next.PivotB
}

// Check returns an error for a setting that would trip an assertion in box2d, or fill it with NaNs. The error uses
// the field names of the joint components.
func (d *JointDef) Check() error {
	const (
		reach = 1e4 // the limit for anchors
		ratio = 1e3 // for ratios and their inverses
		most  = 1e9 // for most other numbers
	)

	// First the checks that depend on the kind.
	var specific error
	switch d.Kind {
	case Prismatic, Wheel:
		if checkUnitVector("", d.Axis) != nil {
			specific = errors.New("its Axis has no direction; give it one, such as (1, 0)")
		}
	case Distance, Rope:
		specific = checkRange("Length", box2d.B2_linearSlop, most, d.Length)
	case Pulley:
		specific = checkRange("Ratio", 1/ratio, ratio, d.Ratio)
	case Gear:
		specific = checkRange("the size of Ratio", 1/ratio, ratio, math.Abs(d.Ratio))
	case Revolute, Mouse, Weld, Friction, Motor:
	default:
		return fmt.Errorf("its kind is %d", d.Kind)
	}
	if specific == nil && (d.Frequency != 0 || d.Kind == Mouse) {
		specific = checkRange("Spring.Frequency", 1e-3, 1e3, d.Frequency)
	}
	if specific == nil && d.Lower > d.Upper {
		specific = fmt.Errorf("its Limit runs from %v to %v; Lower must not be above Upper", float32(d.Lower), float32(d.Upper))
	}

	return cmp.Or(specific,
		checkVectors("an anchor", reach, d.AnchorA, d.AnchorB),
		checkVectors("Axis", 2, d.Axis), // a loose bound, since Axis is a unit vector or zero
		checkVectors("a pivot", most, d.PivotA, d.PivotB),
		checkVectors("Target", most, d.Target),
		checkSigned("Angle", most, d.Angle),
		checkRange("Length", 0, most, d.Length),
		checkSigned("Ratio", ratio, d.Ratio),
		checkSigned("Limit", most, d.Lower, d.Upper),
		checkSigned("Motor.Speed", most, d.Speed),
		checkRange("Motor.MaxForce", 0, most, d.MaxMotor),
		checkRange("MaxForce", 0, most, d.MaxForce),
		checkRange("MaxTorque", 0, most, d.MaxTorque),
		checkRange("Spring.Damping", 0, 1e3, d.Damping),
		checkRange("Correction", 0, 1, d.Correction),
	)
}
