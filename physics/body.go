package physics

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/ByteArena/box2d"
)

// Body is the component that makes physics move an entity. The zero Body is dynamic, undamped and under
// full gravity.
//
// The entity needs an [engine.Position]. With an [engine.Rotation] the body can turn; without one it stays
// upright. [engine.Velocity] and [engine.Spin] are there to read and set its motion, and may be left out. The
// entity may have children, but no parent.
//
// Disabling the entity, or only its Body, takes the body out of the world, and enabling brings it back. A disabled
// Body or [Collider] component counts as removed.
type Body struct {
	Type BodyType

	// FixedRotation stops collisions from turning the body. A Spin that the
	// game sets still turns it.
	FixedRotation bool
	// Bullet keeps a fast body from passing through other dynamic bodies.
	Bullet bool
	// NoGravity makes the body weightless, whatever its GravityScale.
	NoGravity bool
	// DropThrough lets the body fall through [Collider.OneWay] platforms.
	DropThrough bool

	// GravityScale multiplies gravity for this body. Zero stands for 1.
	GravityScale float32
	// LinearDamping and AngularDamping slow the body by about that fraction of
	// its speed a second.
	LinearDamping, AngularDamping float32
}

// BodyType says what moves a body.
type BodyType uint8

const (
	// Dynamic bodies are moved by gravity and collisions.
	Dynamic BodyType = iota
	// Kinematic bodies move by their Velocity and Spin alone, and push dynamic
	// bodies aside.
	Kinematic
	// Static bodies stay where they are put.
	Static
)

func (t BodyType) String() string {
	switch t {
	case Dynamic:
		return "dynamic"
	case Kinematic:
		return "kinematic"
	case Static:
		return "static"
	}
	return "BodyType(" + strconv.Itoa(int(t)) + ")"
}

// native returns box2d's number for the type.
func (t BodyType) native() uint8 {
	switch t {
	case Kinematic:
		return box2d.B2BodyType.B2_kinematicBody
	case Static:
		return box2d.B2BodyType.B2_staticBody
	}
	return box2d.B2BodyType.B2_dynamicBody
}

func (b *Body) gravityScale() float64 {
	if b.NoGravity {
		return 0
	}
	return float64(cmp.Or(b.GravityScale, 1))
}

// check returns an error for a value that box2d must not be given.
func (b *Body) check() error {
	if b.Type > Static {
		return fmt.Errorf("its Type is %d; use Dynamic, Kinematic or Static", uint8(b.Type))
	}
	return cmp.Or(
		within("GravityScale", b.GravityScale, -maxValue, maxValue),
		within("LinearDamping", b.LinearDamping, 0, maxValue),
		within("AngularDamping", b.AngularDamping, 0, maxValue),
	)
}
