package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

// outline is a polygon's corners in box2d's precision.
type outline struct {
	points [MaxPolygonPoints]box2d.B2Vec2
	n      int // how many of points are used
}

// collinearTolerance is how far a point may be from a line, in metres, and still count as lying on it.
const collinearTolerance = minSize / 10

// outline returns a polygon's corners, without the points that lie on a straight side. It returns an error for a
// polygon that box2d would panic on, or would silently replace with its convex hull. The corners are converted to
// metres from the game's units, u. minSize is the smallest distance that box2d can tell apart.
func (s *Shape) outline(u units) (outline, error) {
	o := outline{n: int(s.Count)}
	if o.n < 3 || o.n > MaxPolygonPoints {
		return o, fmt.Errorf("the polygon's number of corners is %d; it must be from 3 to %d", o.n, MaxPolygonPoints)
	}
	for i := range o.n {
		o.points[i] = u.toBox2D(s.Points[i])
		for j := range i {
			if box2d.B2Vec2Distance(o.points[i], o.points[j]) < minSize {
				return o, fmt.Errorf("the polygon's corners %d and %d are under %v apart; leave one out", j, i, u.length(minSize))
			}
		}
	}
	o.dropStraightCorners()

	// A polygon is convex if, for each side, all corners lie to the left of it, or all to the right.
	width := math.Inf(1) // the polygon's least thickness, measured from each side in turn
	for i := range o.n {
		var left, right float64
		for _, p := range o.points[:o.n] {
			d := distanceLeftOf(o.points[i], o.points[(i+1)%o.n], p)
			left, right = max(left, d), max(right, -d)
		}
		if min(left, right) > collinearTolerance {
			return o, errors.New("the polygon is not convex; list its corners in order, or split it into several colliders")
		}
		width = min(width, left+right)
	}
	if width < minSize {
		return o, fmt.Errorf("the polygon is under %v thick; its corners must not lie in a line", u.length(minSize))
	}
	return o, nil
}

// dropStraightCorners removes points that lie between their neighbours, where
// rounding alone would decide whether the polygon is convex.
func (o *outline) dropStraightCorners() {
	for i := 0; i < o.n && o.n > 3; i++ {
		before := o.points[(i+o.n-1)%o.n]
		p := o.points[i]
		after := o.points[(i+1)%o.n]
		between := box2d.B2Vec2Dot(box2d.B2Vec2Sub(p, before), box2d.B2Vec2Sub(after, p)) > 0
		if between && math.Abs(distanceLeftOf(before, after, p)) <= collinearTolerance {
			o.n = len(slices.Delete(o.points[:o.n], i, i+1))
			i = -1 // start again, because the neighbours have changed
		}
	}
}

// distanceLeftOf returns how far p lies to the left of the line from a to b.
func distanceLeftOf(a, b, p box2d.B2Vec2) float64 {
	along := box2d.B2Vec2Sub(b, a)
	return box2d.B2Vec2Cross(along, box2d.B2Vec2Sub(p, a)) / along.Length()
}
