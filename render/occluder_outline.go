package render

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file turns an occluder into straight edges in the world.

// maxCurveSides is the most sides that a whole circle gets. It is a power of two.
const maxCurveSides = 64

// circleCorners are the corners of the finest polygon that stands for a circle of radius 1.
var circleCorners = func() (corners [maxCurveSides]engine.Vec2) {
	for i := range corners {
		corners[i] = engine.Direction(fullTurn * float32(i) / maxCurveSides)
	}
	return corners
}()

// outliner is the scratch space for one occluder at a time.
type outliner struct {
	points []engine.Vec2 // from the entity's position: scaled, but not yet turned
	hole   int           // if not 0, the points from this one on are the outline of a hole
	pixels float32       // to the unit
}

// add adds an occluder's edges. shape serves if it has no Points. Curves are smooth at so many pixels to the unit.
func (o *outliner) add(to *batch.Occluders, occluder *Occluder, shape *Shape, at engine.Transform, pixels float32) {
	o.points = o.points[:0]
	o.hole = 0
	o.pixels = pixels
	if len(occluder.Points) == 0 {
		o.traceShape(shape, at.Scale)
	}
	for _, p := range occluder.Points {
		o.points = append(o.points, stretched(p, at.Scale))
	}

	outer := o.points
	var inner []engine.Vec2
	if o.hole != 0 {
		outer = o.points[:o.hole]
		inner = o.points[o.hole:]
	}
	if clockwise := signedArea(outer) < 0; clockwise != occluder.SelfShadow {
		slices.Reverse(outer)
		slices.Reverse(inner)
	}
	o.place(at)

	if occluder.Chain { // each link is an occluder of its own, so that a light meets only those near it
		for i := range outer[1:] {
			to.AddSegment(outer[i], outer[i+1], batch.TwoSided)
		}
		return
	}
	to.Edges = appendLoop(appendLoop(to.Edges, outer), inner)
	if occluder.SelfShadow {
		to.EndOccluder(batch.DarkSolid)
	} else {
		to.EndOccluder(batch.LitSolid)
	}
}

func stretched(p, scale engine.Vec2) engine.Vec2 {
	return engine.Vec2{X: p.X * scale.X, Y: p.Y * scale.Y}
}

// signedArea returns twice the area of a polygon, which is negative if it runs clockwise.
func signedArea(points []engine.Vec2) (area float32) {
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
	}
	return area
}

// place moves the points into the world.
func (o *outliner) place(at engine.Transform) {
	axis := engine.Vec2{X: 1}
	if at.Angle != 0 {
		axis = engine.Direction(at.Angle)
	}
	for i, p := range o.points {
		o.points[i] = at.Position.Add(engine.Vec2{X: p.X*axis.X - p.Y*axis.Y, Y: p.X*axis.Y + p.Y*axis.X})
	}
}

func appendLoop(edges []batch.Edge, points []engine.Vec2) []batch.Edge {
	for i, p := range points {
		next := points[0]
		if i+1 < len(points) {
			next = points[i+1]
		}
		edges = append(edges, batch.Edge{From: p, To: next})
	}
	return edges
}

// traceShape sets the points to a shape's outline.
func (o *outliner) traceShape(shape *Shape, scale engine.Vec2) {
	var record batch.Shape
	shape.write(&record, scale)
	g := &record.Geometry
	switch record.Kind { //nolint:exhaustive // a Shape is never a glyph
	case batch.Box:
		o.traceBox(abs(g[0]), abs(g[1]), record.Round)
	case batch.Triangle:
		o.traceTriangle([3]engine.Vec2{{X: g[0], Y: g[1]}, {X: g[2], Y: g[3]}, {X: g[4], Y: g[5]}}, record.Round)
	case batch.Arc:
		o.traceArc(engine.Vec2{X: g[0], Y: g[1]}, g[2], g[3], g[4])
	}
}

func (o *outliner) traceBox(x, y, round float32) {
	if round > 0 {
		round = min(round, x, y)
		x -= round
		y -= round
	}
	corners := [...]engine.Vec2{{X: x, Y: y}, {X: -x, Y: y}, {X: -x, Y: -y}, {X: x, Y: -y}}
	if !(round > 0) {
		o.points = append(o.points, corners[:]...)
		return
	}
	for i, corner := range corners {
		o.traceCurve(corner, engine.Vec2{X: round, Y: round}, float32(i)*fullTurn/4, fullTurn/4)
	}
}

func (o *outliner) traceTriangle(corners [3]engine.Vec2, round float32) {
	area := signedArea(corners[:])
	if !(round > 0) || area == 0 {
		o.points = append(o.points, corners[:]...)
		return
	}
	if area < 0 {
		slices.Reverse(corners[:])
	}

	// Shrinking about the incentre moves all three sides in by the corners' radius.
	var incentre engine.Vec2
	var perimeter float32
	for i, corner := range corners {
		opposite := corners[(i+1)%3].Sub(corners[(i+2)%3]).Len()
		incentre = incentre.Add(corner.Mul(opposite))
		perimeter += opposite
	}
	incentre = incentre.Mul(1 / perimeter)
	inradius := abs(area) / perimeter
	round = min(round, inradius)
	for i, corner := range corners {
		in := corner.Sub(corners[(i+2)%3])
		out := corners[(i+1)%3].Sub(corner)
		turn := heading(engine.Vec2{X: in.Dot(out), Y: in.Cross(out)})
		o.traceCurve(corner.Lerp(incentre, round/inradius), engine.Vec2{X: round, Y: round}, heading(in)-fullTurn/4, turn)
	}
}

// traceArc traces a disc, a sector, a ring or an arc. hole is a fraction of the radii.
func (o *outliner) traceArc(radii engine.Vec2, hole, from, sweep float32) {
	if abs(sweep) >= fullTurn {
		o.traceEllipse(radii)
		if hole > 0 {
			o.hole = len(o.points)
			o.traceEllipse(radii.Mul(hole))
			slices.Reverse(o.points[o.hole:])
		}
		return
	}
	o.traceCurve(engine.Vec2{}, radii, from, sweep)
	if hole > 0 {
		o.traceCurve(engine.Vec2{}, radii.Mul(hole), from+sweep, -sweep)
	} else {
		o.points = append(o.points, engine.Vec2{})
	}
}

func (o *outliner) traceEllipse(radii engine.Vec2) {
	step := maxCurveSides / o.sides(radii)
	for i := 0; i < maxCurveSides; i += step {
		o.points = append(o.points, stretched(circleCorners[i], radii))
	}
}

// traceCurve adds the points of a part of an ellipse, with both its ends.
func (o *outliner) traceCurve(center, radii engine.Vec2, from, sweep float32) {
	steps := 1
	if share := abs(sweep) / fullTurn; share > 0 {
		steps = int(math.Ceil(float64(share) * float64(o.sides(radii))))
	}
	for i := range steps + 1 {
		direction := engine.Direction(from + sweep*float32(i)/float32(steps))
		o.points = append(o.points, center.Add(stretched(direction, radii)))
	}
}

// sides returns how many sides keep a polygon within half a pixel of an ellipse. A polygon of n sides is inside its
// circle by at most the radius times π²/2n².
func (o *outliner) sides(radii engine.Vec2) int {
	needed := math.Pi * math.Pi * max(abs(radii.X), abs(radii.Y)) * o.pixels
	sides := 8
	for sides < maxCurveSides && float32(sides*sides) < needed {
		sides *= 2
	}
	return sides
}
