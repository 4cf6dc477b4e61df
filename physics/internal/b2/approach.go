package b2

import "github.com/ByteArena/box2d"

// Approach is how fast the two sides of a solid, touching contact move towards each other at an instant.
type Approach struct {
	normal box2d.B2Vec2 // from A to B
	count  int          // how many of the points are in use: 1 or 2
	points [box2d.B2_maxManifoldPoints]approachPoint
}

// approachPoint is one point of a contact.
type approachPoint struct {
	armA, armB box2d.B2Vec2 // from each body's centre of mass to the point
	speed      float64      // along the normal; below zero if the sides are parting
}

// ApproachNow measures a contact in the bodies' present poses.
func ApproachNow(c *box2d.B2Contact) Approach { return approachAt(c, 1) }

// ApproachAsSolved measures the bodies' present velocities in the poses that the latest step solved, before the
// bodies moved. In the present poses, a ball that has just rolled past a corner would seem to be parting from it.
func ApproachAsSolved(c *box2d.B2Contact) Approach { return approachAt(c, 0) }

// approachAt measures a contact with the bodies' poses from a fraction of the way through the latest step.
func approachAt(c *box2d.B2Contact, fraction float64) Approach {
	poseA, centreA := poseAt(c.M_fixtureA.M_body, fraction)
	poseB, centreB := poseAt(c.M_fixtureB.M_body, fraction)
	var m box2d.B2WorldManifold
	m.Initialize(c.M_manifold, poseA, c.M_fixtureA.M_shape.GetRadius(), poseB, c.M_fixtureB.M_shape.GetRadius())
	approach := Approach{normal: m.Normal, count: c.M_manifold.PointCount}
	for i := range approach.count {
		p := &approach.points[i]
		p.armA = box2d.B2Vec2Sub(m.Points[i], centreA)
		p.armB = box2d.B2Vec2Sub(m.Points[i], centreB)
		p.speed = p.closingSpeed(c, m.Normal)
	}
	return approach
}

// poseAt returns a body's pose and its centre of mass, a fraction of the way through the latest step.
func poseAt(b *box2d.B2Body, fraction float64) (pose box2d.B2Transform, centre box2d.B2Vec2) {
	b.M_sweep.GetTransform(&pose, fraction)
	return pose, box2d.B2TransformVec2Mul(pose, b.M_sweep.LocalCenter)
}

// Speed returns how fast the sides close at the point where they close fastest. It is below zero if they part at
// every point.
func (a *Approach) Speed() float64 {
	if a.count == 1 {
		return a.points[0].speed
	}
	return max(a.points[0].speed, a.points[1].speed)
}

// closingSpeed returns how fast the two bodies now move towards each other at the point, along the normal.
func (p *approachPoint) closingSpeed(c *box2d.B2Contact, normal box2d.B2Vec2) float64 {
	relative := box2d.B2Vec2Sub(velocityAt(c.M_fixtureA.M_body, p.armA), velocityAt(c.M_fixtureB.M_body, p.armB))
	return box2d.B2Vec2Dot(relative, normal)
}

// velocityAt returns the velocity of the point at the end of an arm from b's centre of mass.
func velocityAt(b *box2d.B2Body, arm box2d.B2Vec2) box2d.B2Vec2 {
	return box2d.B2Vec2Add(b.M_linearVelocity, box2d.B2Vec2CrossScalarVector(b.M_angularVelocity, arm))
}
