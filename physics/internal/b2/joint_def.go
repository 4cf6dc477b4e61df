package b2

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ByteArena/box2d"
)

// JointKind has box2d's numbers.
type JointKind uint8

// The kinds of joint.
const (
	Revolute JointKind = iota + 2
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

// Gears reports whether a gear can drive a joint of this kind.
func (k JointKind) Gears() bool { return k == Revolute || k == Prismatic }

// JointDef is the settings of a joint of any kind, in metres. Those that its kind lacks are zero.
type JointDef struct {
	Kind    JointKind
	Collide bool

	AnchorA, AnchorB box2d.B2Vec2
	Axis             box2d.B2Vec2 // of length 1, in A's frame
	PivotA, PivotB   box2d.B2Vec2
	Target           box2d.B2Vec2 // in the world for a mouse joint, and in A's frame for a motor joint

	Angle, Length, Ratio float64
	Lower, Upper         float64 // both zero for no limit
	Speed, MaxMotor      float64 // MaxMotor is zero for no motor
	MaxForce, MaxTorque  float64
	Frequency, Damping   float64
	Correction           float64
}

func (d *JointDef) limited() bool { return d.Lower != 0 || d.Upper != 0 }

// crawls reports whether the motor is so slow that box2d would take its bodies to be at rest.
func (d *JointDef) crawls() bool {
	still := box2d.B2_angularSleepTolerance
	if d.Kind == Prismatic {
		still = box2d.B2_linearSleepTolerance
	}
	return d.MaxMotor > 0 && d.Speed != 0 && math.Abs(d.Speed) <= 2*still // each body may do half
}

// canBecome reports whether a joint keeps its impulses, and its gears, through the edit.
func (d *JointDef) canBecome(next *JointDef) bool {
	return d.Kind == next.Kind && d.Collide == next.Collide && d.Axis == next.Axis &&
		d.AnchorA == next.AnchorA && d.AnchorB == next.AnchorB && d.PivotA == next.PivotA && d.PivotB == next.PivotB
}

// Check reports what box2d would assert against or be poisoned by, under the components' field names.
func (d *JointDef) Check() error {
	const reach, most, ratio = 1e4, 1e9, 1e3
	var own error
	switch d.Kind {
	case Prismatic, Wheel:
		if unit("", d.Axis) != nil {
			own = errors.New("its Axis has no direction; give it one, such as (1, 0)")
		}
	case Distance, Rope:
		own = between("Length", box2d.B2_linearSlop, most, d.Length)
	case Pulley:
		own = between("Ratio", 1/ratio, ratio, d.Ratio)
	case Gear:
		own = between("the size of Ratio", 1/ratio, ratio, math.Abs(d.Ratio))
	case Revolute, Mouse, Weld, Friction, Motor:
	default:
		return fmt.Errorf("its kind is %d", d.Kind)
	}
	if own == nil && (d.Frequency != 0 || d.Kind == Mouse) {
		own = between("Spring.Frequency", 1e-3, 1e3, d.Frequency)
	}
	if own == nil && d.Lower > d.Upper {
		own = fmt.Errorf("its Limit runs from %v to %v; Lower must not be above Upper", float32(d.Lower), float32(d.Upper))
	}
	return cmp.Or(own,
		vectors("an anchor", reach, d.AnchorA, d.AnchorB),
		vectors("Axis", 2, d.Axis),
		vectors("a pivot", most, d.PivotA, d.PivotB),
		vectors("Target", most, d.Target),
		signed("Angle", most, d.Angle),
		between("Length", 0, most, d.Length),
		signed("Ratio", ratio, d.Ratio),
		signed("Limit", most, d.Lower, d.Upper),
		signed("Motor.Speed", most, d.Speed),
		between("Motor.MaxForce", 0, most, d.MaxMotor),
		between("MaxForce", 0, most, d.MaxForce),
		between("MaxTorque", 0, most, d.MaxTorque),
		between("Spring.Damping", 0, 1e3, d.Damping),
		between("Correction", 0, 1, d.Correction),
	)
}
