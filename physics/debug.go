package physics

import (
	"iter"
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file draws box2d's world as line segments, for debugging. A bodyRecord ties an entity to its box2d body, and each of
// its colliderSlots holds one collider with its fixture. s.sp holds that world and those records. Package b2 wraps box2d.

// Line is one stroke of a debug drawing, in the world.
type Line struct {
	From, To engine.Vec2
	Kind     LineKind
	Entity   archetype.Entity // the body or the joint; for a contact, one of its bodies
}

// LineKind says what a [Line] shows, so that each can have its colour.
type LineKind uint8

// The kinds of line. The first six outline colliders. A later version may add more.
const (
	StaticLine LineKind = iota
	KinematicLine
	DynamicLine
	AsleepLine // a dynamic body that is asleep
	SensorLine
	OneWayLine
	JointLine   // between the anchors, and for most joints to them from the bodies that are not static
	ContactLine // from a contact's point, along its normal
)

const (
	circleSides  = 24
	normalLength = 0.25 // the drawn length of a contact's normal, in metres
	crossSize    = 0.08 // half the width of the cross on a joint's anchor, in metres
)

// DebugLines yields box2d's world as lines: every collider, then the joints, then
// the solid contacts. A circle has a spoke, to show its turning. Of a tile map, it has the parts that bodies are near.
func (s Space) DebugLines() iter.Seq[Line] {
	return func(yield func(Line) bool) { s.debugLines(yield) }
}

// stroke draws a line of the current kind, and reports whether to go on.
type stroke func(from, to box2d.B2Vec2) bool

// stroke returns a stroke that yields lines with the kind and the entity that line has at the time.
func (u units) stroke(line *Line, yield func(Line) bool) stroke {
	return func(from, to box2d.B2Vec2) bool {
		line.From, line.To = u.toGame(from), u.toGame(to)
		return line.From == line.To || yield(*line) // a line of no length is skipped
	}
}

func (s Space) debugLines(yield func(Line) bool) {
	var line Line
	draw := s.sp.units.stroke(&line, yield)
	for rec := range s.sp.allRecords {
		for i := range rec.colliders {
			slot := &rec.colliders[i]
			line.Entity = rec.Entity
			line.Kind = rec.lineKind(slot)
			if slot.fixture != nil && !drawFixture(slot.fixture, draw) {
				return
			}
		}
	}

	for j := range s.sp.world.Joints {
		line.Entity = j.Owner
		line.Kind = JointLine
		if !drawJoint(j, draw) {
			return
		}
	}

	for c := range s.sp.world.Contacts {
		if !drawContact(c, &line, draw) {
			return
		}
	}
}

// drawContact draws a contact's normal. line is the one that draw yields.
func drawContact(c *box2d.B2Contact, line *Line, draw stroke) bool {
	// Skip a contact for which the game has had no CollisionBegin, and a sensor's, which has no points.
	if !isReported(c) || c.M_manifold.PointCount == 0 {
		return true
	}
	point, normal, _ := b2.Locate(c)
	line.Entity = recordOf(c.M_fixtureB.M_body).Entity
	line.Kind = ContactLine
	return draw(point, box2d.B2Vec2Add(point, box2d.B2Vec2MulScalar(normalLength, normal)))
}

// lineKind returns the kind of line that outlines one of the body's colliders.
func (rec *bodyRecord) lineKind(slot *colliderSlot) LineKind {
	return lineKindOf(&slot.Collider, rec.Body.Type, !rec.body.IsAwake())
}

func lineKindOf(c *Collider, body BodyType, asleep bool) LineKind {
	switch {
	case c.Sensor:
		return SensorLine
	case c.OneWay:
		return OneWayLine
	case body == Static || body == patchBody:
		return StaticLine
	case body == Kinematic:
		return KinematicLine
	case asleep:
		return AsleepLine
	}
	return DynamicLine
}

// drawFixture outlines a fixture. Like the other draw functions, it reports whether to go on.
func drawFixture(f *box2d.B2Fixture, draw stroke) bool {
	for child := range f.M_proxyCount { // a chain has a child for each segment, and any other shape has one
		h := b2.HullOf(f, child) // its N corners, in the world
		switch h.N {
		case 1: // a circle
			return drawCircle(h.Points[0], h.Radius, f.M_body.M_sweep.A, draw) // M_sweep.A is the body's angle
		case 2: // one segment of a line
			if !draw(h.Side(0)) {
				return false
			}
		default: // a polygon
			return drawPath(draw, h.Points[:h.N]...) && draw(h.Side(h.N-1))
		}
	}
	return true
}

// drawCircle draws a spoke at the given angle, and then the rim.
func drawCircle(centre box2d.B2Vec2, radius, angle float64, draw stroke) bool {
	path := [circleSides + 2]box2d.B2Vec2{centre}
	for i := range circleSides + 1 {
		sin, cos := math.Sincos(angle + 2*math.Pi*float64(i%circleSides)/circleSides)
		path[1+i] = box2d.B2Vec2{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	return drawPath(draw, path[:]...)
}

// drawJoint draws a line between a joint's anchors, which for a pulley runs through its two pivots. Most kinds also get
// an arm from each body's origin to its anchor, and a cross on B's anchor.
func drawJoint(j *b2.Joint, draw stroke) bool {
	a, b := j.Anchors()
	switch j.Def.Kind {
	case b2.Pulley:
		return drawPath(draw, a, j.Def.PivotA, j.Def.PivotB, b)
	case b2.Mouse, b2.Distance, b2.Rope, b2.Gear:
		return draw(a, b)
	}

	// A static body gets no arm, because its origin can be anywhere, such as the middle of the level.
	arm := func(body *box2d.B2Body, anchor box2d.B2Vec2) bool {
		return body.M_type == Static.native() || draw(body.M_xf.P, anchor) // M_xf.P is the origin
	}
	cross := func(x, y float64) bool {
		return draw(box2d.B2Vec2{X: b.X - x, Y: b.Y - y}, box2d.B2Vec2{X: b.X + x, Y: b.Y + y})
	}
	return arm(j.Ends.A, a) && draw(a, b) && arm(j.Ends.B, b) && cross(crossSize, crossSize) && cross(crossSize, -crossSize)
}

func drawPath(draw stroke, path ...box2d.B2Vec2) bool {
	for i := 1; i < len(path); i++ {
		if !draw(path[i-1], path[i]) {
			return false
		}
	}
	return true
}
