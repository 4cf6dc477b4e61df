package physics

import (
	"cmp"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// Collider is the component that gives a [Body] its shape. With only a Shape it
// is solid, frictionless, of density 1, and collides with everything.
type Collider struct {
	Shape Shape
	// The shape is turned by Angle, then moved by Offset, in the body's frame.
	Offset engine.Vec2
	Angle  float32

	// Density is kilograms per square metre, whatever the game's unit of length. Zero stands for 1, or for no mass in a sensor.
	Density float32
	// Friction is usually from 0 to 1. A contact uses the geometric mean of its two colliders' values.
	Friction float32
	// Restitution is bounce, from 0 for none to 1 for all. A contact uses the larger of its two colliders' values.
	// A slow impact does not bounce; see [Bounce].
	Restitution float32

	// Two colliders can touch if each one's Mask shares a bit with the other's
	// Category. A zero Category stands for 1, and a zero Mask for every bit.
	Category, Mask Category
	// Group overrides Category and Mask between two colliders of the same group. If it is above zero, they can
	// always touch. If it is below zero they never can, which suits the limbs of a rag doll.
	Group int16
	// A Sensor reports overlaps, and pushes nothing.
	Sensor bool
	// OneWay makes a platform that is solid only to what lands on its top, which is its own +y. What comes from
	// below or from the side passes through. Sensors and queries see it like any other collider.
	OneWay bool
}

// ExtraColliders is the component that holds a body's further colliders. In
// events the Collider component is number 0, and these follow from 1.
//
// Give each entity its own slice if it will be edited in place: a snapshot does
// not remember that two entities shared one.
type ExtraColliders []Collider

// Category is a set of up to 16 kinds of collider, a bit each, which a game
// names with its own constants.
type Category uint16

// equal reports whether two colliders are the same. It is how an edit is noticed, so it must cover every field.
func (c *Collider) equal(other *Collider) bool {
	return c.Shape.equal(&other.Shape) && c.Offset == other.Offset && c.Angle == other.Angle &&
		c.Density == other.Density && c.Friction == other.Friction && c.Restitution == other.Restitution &&
		c.Category == other.Category && c.Mask == other.Mask && c.Group == other.Group &&
		c.Sensor == other.Sensor && c.OneWay == other.OneWay
}

// assign makes c a copy of from, except that its Shape.Path is a copy of path, in the memory of c's old Path.
func (c *Collider) assign(from *Collider, path []engine.Vec2) {
	buffer := c.Shape.Path
	*c = *from
	buffer = append(buffer[:0], path...)
	c.Shape.Path = buffer
}

// check returns an error for a value that box2d must not be given. Here and below, u converts between the game's units
// and box2d's metres.
func (c *Collider) check(u units) error {
	return cmp.Or(
		c.Shape.check(u),
		vectorWithin("Offset", c.Offset, u.length(maxSize)),
		within("Angle", c.Angle, -maxValue, maxValue),
		within("Density", c.Density, 0, maxValue),
		within("Friction", c.Friction, 0, maxValue),
		within("Restitution", c.Restitution, 0, maxRestitution),
	)
}

// density returns Density with its default filled in.
func (c *Collider) density() float64 {
	if c.Density == 0 && !c.Sensor {
		return 1
	}
	return float64(c.Density)
}

// filter returns Category, Mask and Group for box2d, with their defaults filled in.
func (c *Collider) filter() box2d.B2Filter {
	return box2d.B2Filter{
		CategoryBits: uint16(cmp.Or(c.Category, 1)),
		MaskBits:     uint16(cmp.Or(c.Mask, ^Category(0))),
		GroupIndex:   c.Group,
	}
}

// definition returns what box2d needs to make its form of the collider, a fixture. The fixture's user data is to be the
// collider's number in its body.
func (c *Collider) definition(u units) box2d.B2FixtureDef {
	return box2d.B2FixtureDef{
		Shape:       c.Shape.native(u.frame(c.Offset, c.Angle), u),
		Density:     c.density(),
		Friction:    float64(c.Friction),
		Restitution: float64(c.Restitution),
		IsSensor:    c.Sensor,
		Filter:      c.filter(),
	}
}

// canBecome reports whether a fixture that was made from c can be edited into next, and keep its contacts. The
// kind of shape must stay, because box2d has a type of contact for each pair of kinds. Sensor and the filter must
// stay, because a CollisionEnd event must describe the colliders as its CollisionBegin did.
func (c *Collider) canBecome(next *Collider) bool {
	if c.Shape.isLine() || next.Shape.isLine() { // an edge, a chain or a loop is always made anew
		return false
	}
	sameKind := (c.Shape.Kind == CircleShape) == (next.Shape.Kind == CircleShape) // to box2d, a box is a polygon
	return sameKind && c.Sensor == next.Sensor && c.OneWay == next.OneWay && c.filter() == next.filter()
}

// editFixture makes an existing fixture match c. The caller must tell the world, and update the body's mass.
func (c *Collider) editFixture(f *box2d.B2Fixture, u units) {
	c.Shape.place(f.M_shape, u.frame(c.Offset, c.Angle), u)
	f.M_density = c.density()
	f.M_friction = float64(c.Friction)
	f.M_restitution = float64(c.Restitution)
}
