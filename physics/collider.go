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

	// Density is mass per area. Zero stands for 1, or for no mass in a sensor.
	Density float32
	// Friction is usually from 0 to 1. A contact has the geometric mean of its two sides'.
	Friction float32
	// Restitution is bounce, from 0 for none to 1 for all. A contact has the larger of its two sides'.
	Restitution float32

	// Two colliders meet if each one's Mask shares a bit with the other's
	// Category. A zero Category stands for 1, and a zero Mask for every bit.
	Category, Mask Category
	// A Sensor reports overlaps, and pushes nothing.
	Sensor bool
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

func (c *Collider) check() error {
	return cmp.Or(
		c.Shape.check(),
		vectorWithin("Offset", c.Offset, maxSize),
		within("Angle", c.Angle, -maxValue, maxValue),
		within("Density", c.Density, 0, maxValue),
		within("Friction", c.Friction, 0, maxValue),
		within("Restitution", c.Restitution, 0, maxRestitution),
	)
}

func (c *Collider) density() float64 {
	if c.Density == 0 && !c.Sensor {
		return 1
	}
	return float64(c.Density)
}

func (c *Collider) filter() box2d.B2Filter {
	return box2d.B2Filter{
		CategoryBits: uint16(cmp.Or(c.Category, 1)),
		MaskBits:     uint16(cmp.Or(c.Mask, ^Category(0))),
	}
}

// attach creates the collider's fixture, whose user data is its number.
func (c *Collider) attach(b *box2d.B2Body, number int) *box2d.B2Fixture {
	def := c.definition()
	def.UserData = number
	return b.CreateFixtureFromDef(&def)
}

func (c *Collider) definition() box2d.B2FixtureDef {
	shape := c.Shape.blank()
	c.Shape.place(shape, c.Offset, c.Angle)
	return box2d.B2FixtureDef{
		Shape:       shape,
		Density:     c.density(),
		Friction:    float64(c.Friction),
		Restitution: float64(c.Restitution),
		IsSensor:    c.Sensor,
		Filter:      c.filter(),
	}
}

// canBecome reports whether a fixture made from c can be edited into next with
// its contacts kept: they are typed by shape, and their ends must report the
// sides as their beginnings did.
func (c *Collider) canBecome(next *Collider) bool {
	return (c.Shape.Kind == CircleShape) == (next.Shape.Kind == CircleShape) &&
		c.Sensor == next.Sensor && c.filter() == next.filter()
}

// refit edits a fixture in place. The caller updates its bounds and the body's mass.
func (c *Collider) refit(f *box2d.B2Fixture) {
	c.Shape.place(f.M_shape, c.Offset, c.Angle)
	f.M_density, f.M_friction, f.M_restitution = c.density(), float64(c.Friction), float64(c.Restitution)
	for edge := f.M_body.M_contactList; edge != nil; edge = edge.Next {
		edge.Contact.ResetFriction()
		edge.Contact.ResetRestitution()
	}
}
