package b2

import (
	"fmt"

	"github.com/ByteArena/box2d"
)

// These contact flags are set by the contact listener in package physics. box2d leaves them alone, and Save keeps them.
const (
	// Reported marks a touching contact for which the game gets a CollisionBegin event.
	Reported uint32 = 0x100 << iota
	// OneWay marks a touching contact with a one-way platform. It is solid only while it is Reported.
	OneWay
)

// Fields returns the struct that all of box2d's types of contact embed. It panics for a contact with an edge shape,
// which the engine does not use.
func Fields(c box2d.B2ContactInterface) *box2d.B2Contact {
	switch c := c.(type) {
	case *box2d.B2CircleContact:
		return &c.B2Contact
	case *box2d.B2PolygonAndCircleContact:
		return &c.B2Contact
	case *box2d.B2PolygonContact:
		return &c.B2Contact
	case *box2d.B2ChainAndCircleContact:
		return &c.B2Contact
	case *chainPolygonContact:
		return &c.B2Contact
	}
	panic(fmt.Sprintf("physics: the type %T is not supported", c))
}

// Locate returns where a solid, touching contact is now, and its normal from A to B. It also returns the narrowest
// gap between the shapes, which is negative if they overlap. A polygon includes its skin, box2d's thin margin.
func Locate(c *box2d.B2Contact) (point, normal box2d.B2Vec2, gap float64) {
	var m box2d.B2WorldManifold
	a, b := c.M_fixtureA, c.M_fixtureB
	m.Initialize(c.M_manifold, a.M_body.M_xf, a.M_shape.GetRadius(), b.M_body.M_xf, b.M_shape.GetRadius())
	if c.M_manifold.PointCount == 1 {
		return m.Points[0], m.Normal, m.Separations[0]
	}
	return box2d.B2Vec2MulScalar(0.5, box2d.B2Vec2Add(m.Points[0], m.Points[1])), m.Normal, min(m.Separations[0], m.Separations[1])
}

// NoteImpact adds up a contact's impulses over a step; call it from the listener's PostSolve. It is needed because
// box2d's manifold leaves out the impulses of continuous collision, and every landing on static ground is solved
// that way.
func (w *World) NoteImpact(c *box2d.B2Contact, impulse *box2d.B2ContactImpulse) {
	// The counts differ when the solver has merged two nearly equal points into one. The manifold then keeps a stale
	// impulse for the second.
	if impulse.Count == c.M_manifold.PointCount && skipsContinuous(c.M_fixtureA.M_body) && skipsContinuous(c.M_fixtureB.M_body) {
		return // the manifold has the whole impulse
	}
	w.impacts[c] += impulse.NormalImpulses[0] + impulse.NormalImpulses[1]
}

// skipsContinuous reports whether b is a dynamic body that is not a bullet. box2d does no continuous collision
// between two such bodies.
func skipsContinuous(b *box2d.B2Body) bool {
	return b.M_type == box2d.B2BodyType.B2_dynamicBody && b.M_flags&box2d.B2Body_Flags.E_bulletFlag == 0
}

// Impulse returns how hard a contact pushed along its normal when it was last awake.
func (w *World) Impulse(c *box2d.B2Contact) float64 {
	sum := w.impacts[c]
	if sum == 0 { // NoteImpact recorded nothing in the latest step
		for i := range c.M_manifold.PointCount {
			sum += c.M_manifold.Points[i].NormalImpulse
		}
	}
	return sum
}
