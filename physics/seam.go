package physics

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

const (
	// seamCosine is how nearly two contacts must face the same way to be one surface.
	seamCosine = 0.9
	// seamWidth, in metres, is far more of a buried side than a body on the surface can touch.
	seamWidth = 0.25
)

// atSeam reports whether a touching contact is with the buried corner of a tile. Bodies rest a
// little inside each other's skins, so one that slides along a row of boxes meets the side of the
// next. A tile cannot be in the way if it lies wholly behind a surface that the body is already on.
func atSeam(c *box2d.B2Contact) bool {
	if m := c.M_manifold; m.PointCount == 2 && box2d.B2Vec2DistanceSquared(m.Points[0].LocalPoint, m.Points[1].LocalPoint) > seamWidth*seamWidth {
		return false // as for most resting contacts, which spares the search
	}
	tile := c.M_fixtureA
	visitor := c.M_fixtureB
	if dynamic(tile) {
		tile, visitor = visitor, tile
	}
	if dynamic(tile) || tile.GetType() != box2d.B2Shape_Type.E_polygon {
		return false
	}
	for edge := visitor.M_body.M_contactList; edge != nil; edge = edge.Next {
		other := b2.Fields(edge.Contact)
		if other == c || !felt(other) || other.M_manifold.PointCount == 0 {
			continue
		}
		surface := other.M_fixtureA
		child := other.M_indexA
		if surface == visitor {
			surface = other.M_fixtureB
			child = other.M_indexB
		} else if other.M_fixtureB != visitor {
			continue
		}
		if dynamic(surface) {
			continue
		}
		out := normalOf(other, surface)
		if box2d.B2Vec2Dot(out, normalOf(c, tile)) < seamCosine && reach(tile, 0, out) <= reach(surface, child, out)+box2d.B2_linearSlop {
			return true
		}
	}
	return false
}

func dynamic(f *box2d.B2Fixture) bool { return f.M_body.M_type == box2d.B2BodyType.B2_dynamicBody }

// normalOf returns the normal of a solid, touching contact, out of one of its fixtures.
func normalOf(c *box2d.B2Contact, from *box2d.B2Fixture) box2d.B2Vec2 {
	_, normal, _ := b2.Locate(c)
	if from == c.M_fixtureB {
		return normal.OperatorNegate()
	}
	return normal
}

// reach returns how far a fixture, or one segment of a chain, extends in a direction.
func reach(f *box2d.B2Fixture, child int, direction box2d.B2Vec2) float64 {
	hull := b2.HullOf(f, child)
	furthest := math.Inf(-1)
	for _, corner := range hull.Points[:hull.N] {
		furthest = max(furthest, box2d.B2Vec2Dot(corner, direction))
	}
	return furthest + hull.Radius
}
