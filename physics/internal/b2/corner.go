package b2

import (
	"math"

	"github.com/ByteArena/box2d"
)

// This file mends box2d's contacts at the ends of a map's edges. Those are chains of two points with ghost vertices; see
// [SetGhosts]. No other chain has both, so other contacts stay as box2d makes them.

// cornerReach is how near two corners must be to touch, in metres. Continuous collision stops shapes one slop apart, and
// a resting body lies three slops from its ground. So a body that slides past a corner does not catch on it.
const cornerReach = 1.5 * box2d.B2_linearSlop

// chainPolygonContact takes the place of box2d's type of contact for a chain and a polygon.
//
// box2d clips a polygon's side to an edge's length. So where a polygon's corner meets that of a wall, it finds no contact
// with either edge, and continuous collision lets the polygon go on into the wall.
type chainPolygonContact struct{ box2d.B2ChainAndPolygonContact }

func newChainPolygonContact(a *box2d.B2Fixture, childA int, b *box2d.B2Fixture, childB int) box2d.B2ContactInterface {
	c := new(chainPolygonContact)
	c.B2Contact = box2d.MakeB2Contact(a, childA, b, childB)
	return c
}

// Evaluate is called by box2d to find the contact's points.
func (c *chainPolygonContact) Evaluate(m *box2d.B2Manifold, chainFrame, polygonFrame box2d.B2Transform) {
	c.B2ChainAndPolygonContact.Evaluate(m, chainFrame, polygonFrame)
	chain := c.M_fixtureA.M_shape.(*box2d.B2ChainShape)
	if m.PointCount > 0 || chain.M_count != 2 {
		return
	}

	// The bias gives a tie to one edge, so that the polygon slides off along it. Twice the bias covers rounding errors.
	const bias = box2d.B2_linearSlop / 100
	from := chain.M_vertices[0]
	to := chain.M_vertices[1]
	toChain := box2d.B2TransformMulT(chainFrame, polygonFrame)
	polygon := c.M_fixtureB.M_shape.(*box2d.B2PolygonShape)
	for _, vertex := range polygon.M_vertices[:polygon.M_count] {
		at := box2d.B2TransformVec2Mul(toChain, vertex)
		switch {
		case chain.M_hasNextVertex && facesCorner(at, from, to, chain.M_nextVertex, 2*bias):
		case chain.M_hasPrevVertex && facesCorner(at, to, from, chain.M_prevVertex, -bias):
		default:
			continue
		}
		m.PointCount = 1
		m.Points[0] = box2d.B2ManifoldPoint{LocalPoint: vertex}
		setFace(m, from, to, at)
		return
	}
}

// facesCorner reports whether a point touches the corner between two edges, beyond the ends of both, and is further in
// front of the first. The edges run from start to the corner, and from there to next. A bias favours the first.
func facesCorner(point, start, corner, next box2d.B2Vec2, bias float64) bool {
	offset := box2d.B2Vec2Sub(point, corner)
	if offset.LengthSquared() > cornerReach*cornerReach {
		return false
	}
	first := direction(start, corner)
	second := direction(corner, next)
	if box2d.B2Vec2Dot(offset, first) < 0 || box2d.B2Vec2Dot(offset, second) > 0 {
		return false
	}
	return math.Abs(box2d.B2Vec2Cross(offset, first))+bias > math.Abs(box2d.B2Vec2Cross(offset, second))
}

// FlattenEnd gives a circle that is squarely in front of the end of a map's edge a contact with the edge's face. box2d has
// one with the end point, whose normal turns and whose gap opens as the circle moves on over level ground.
func FlattenEnd(c *box2d.B2Contact) {
	const squarely = 1e-6 // in metres
	m := c.M_manifold
	ends := c.M_fixtureA.M_shape.(*box2d.B2ChainShape).M_vertices
	centre := c.M_fixtureA.M_body.GetLocalPoint(c.M_fixtureB.M_body.GetWorldPoint(m.Points[0].LocalPoint))
	aside := box2d.B2Vec2Dot(box2d.B2Vec2Sub(centre, m.LocalPoint), direction(ends[0], ends[1]))
	if math.Abs(aside) < squarely {
		setFace(m, ends[0], ends[1], centre)
	}
}

// setFace makes a manifold that of an edge's face, on the side where a point is.
func setFace(m *box2d.B2Manifold, from, to, point box2d.B2Vec2) {
	normal := direction(from, to).Skew()
	if box2d.B2Vec2Dot(normal, box2d.B2Vec2Sub(point, from)) < 0 {
		normal = normal.OperatorNegate()
	}
	m.Type = box2d.B2Manifold_Type.E_faceA
	m.LocalNormal = normal
	m.LocalPoint = from
}

func direction(from, to box2d.B2Vec2) box2d.B2Vec2 {
	along := box2d.B2Vec2Sub(to, from)
	along.Normalize()
	return along
}
