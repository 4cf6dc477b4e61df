package physics

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file keeps a sliding body from catching on the seams between adjacent tiles. A tile's side is buried if a
// neighbouring tile covers it. A skin is the thin margin that box2d adds around a polygon. A reported contact (isReported)
// is one that the game has been told is touching.

const (
	// seamCosine is how nearly two contacts must face the same way to count as one surface.
	seamCosine = 0.9
	// cornerCosine takes its place where a circle touches the end of a map's edge.
	cornerCosine = 1 - 1e-6
	// seamWidth is the longest contact, in metres, that can be with a tile's buried side. A body on the surface
	// touches far less of that side.
	seamWidth = 0.25
)

// atSeam reports whether a touching contact is with the buried corner of a tile. A tile is a polygon on a body
// that is not dynamic, or an edge of a map. A map has buried edges where it meets another map, or changes its category.
//
// Bodies rest a little inside each other's skins, so a body that slides along a row of tiles meets the side of the
// next tile, and would catch on it. But a tile cannot be in the way if it lies wholly behind a surface that the
// body is already on.
func atSeam(c *box2d.B2Contact) bool {
	// Most resting contacts are too long to be at a seam, which saves the search below.
	m := c.M_manifold // the contact's one or two points
	if m.PointCount == 2 && box2d.B2Vec2DistanceSquared(m.Points[0].LocalPoint, m.Points[1].LocalPoint) > seamWidth*seamWidth {
		return false
	}

	tile := c.M_fixtureA
	mover := c.M_fixtureB
	if isDynamic(tile) {
		tile, mover = mover, tile
	}
	if isDynamic(tile) || tile.GetType() != box2d.B2Shape_Type.E_polygon && !isWall(tile) {
		return false
	}

	sameWay := seamCosine
	if m.Type == box2d.B2Manifold_Type.E_circles && isWall(tile) { // a circle meets a buried corner almost from above
		sameWay = cornerCosine
	}

	// Look among the mover's other contacts for a surface that hides the tile.
	for edge := mover.M_body.M_contactList; edge != nil; edge = edge.Next {
		other := b2.Fields(edge.Contact)
		if other == c || !isReported(other) || other.M_manifold.PointCount == 0 {
			continue
		}
		surface := other.M_fixtureA
		child := other.M_indexA // which segment, if the surface is a chain
		if surface == mover {
			surface = other.M_fixtureB
			child = other.M_indexB
		} else if other.M_fixtureB != mover { // the contact is with another of the body's fixtures
			continue
		}
		if isDynamic(surface) || ofOneOutline(tile, surface) {
			continue
		}
		out := normalOf(other, surface)
		// The tile is hidden if it pushes another way than the surface does, and does not stand out beyond the surface by
		// more than box2d's tolerance.
		facesElsewhere := box2d.B2Vec2Dot(out, normalOf(c, tile)) < sameWay
		if facesElsewhere && extentAlong(tile, 0, out) <= extentAlong(surface, child, out)+box2d.B2_linearSlop {
			return true
		}
	}
	return false
}

// ofOneOutline reports whether two fixtures are edges that a map has merged, so that neither is buried under the other.
func ofOneOutline(a, b *box2d.B2Fixture) bool {
	return isWall(a) && isWall(b) && sideOf(a) == sideOf(b) && colliderOf(a).OneWay == colliderOf(b).OneWay
}

func isDynamic(f *box2d.B2Fixture) bool { return f.M_body.M_type == box2d.B2BodyType.B2_dynamicBody }

// normalOf returns the normal of a solid, touching contact, out of one of its fixtures.
func normalOf(c *box2d.B2Contact, from *box2d.B2Fixture) box2d.B2Vec2 {
	_, normal, _ := b2.Locate(c)
	if from == c.M_fixtureB {
		return normal.OperatorNegate()
	}
	return normal
}

// extentAlong returns how far a fixture, or one segment of a chain, extends in a direction.
func extentAlong(f *box2d.B2Fixture, child int, direction box2d.B2Vec2) float64 {
	hull := b2.HullOf(f, child)
	furthest := math.Inf(-1)
	for _, corner := range hull.Points[:hull.N] {
		furthest = max(furthest, box2d.B2Vec2Dot(corner, direction))
	}
	return furthest + hull.Radius
}
