package b2

import "github.com/ByteArena/box2d"

// Rebound is for the listener's PostSolve, after NoteImpact. It gives a contact that the solver
// has stopped the bounce that its restitution asks for, given its approach before the solve.
func (w *World) Rebound(c *box2d.B2Contact, before *Approach, solved *box2d.B2ContactImpulse) {
	total := solved.NormalImpulses[0] + solved.NormalImpulses[1]
	if total == 0 {
		return
	}
	// One impulse at the centre of pressure, because one at each point in turn would spin a box that lands flat.
	var centre approachPoint
	for i, p := range before.points[:solved.Count] {
		share := solved.NormalImpulses[i] / total
		centre.armA.OperatorPlusInplace(box2d.B2Vec2MulScalar(share, p.armA))
		centre.armB.OperatorPlusInplace(box2d.B2Vec2MulScalar(share, p.armB))
		centre.speed += share * p.speed
	}
	shortfall := c.M_restitution*centre.speed + centre.closingSpeed(c, before.normal)
	if centre.speed <= 0 || shortfall <= 0 {
		return
	}
	a := c.M_fixtureA.M_body
	b := c.M_fixtureB.M_body
	impulse := shortfall / (mobility(a, centre.armA, before.normal) + mobility(b, centre.armB, before.normal))
	kick(a, centre.armA, box2d.B2Vec2MulScalar(-impulse, before.normal))
	kick(b, centre.armB, box2d.B2Vec2MulScalar(impulse, before.normal))
	w.impacts[c] = w.Impulse(c) + impulse
}

// mobility is the speed that a unit impulse along the normal gives the point at the end of the arm.
func mobility(b *box2d.B2Body, arm, normal box2d.B2Vec2) float64 {
	lever := box2d.B2Vec2Cross(arm, normal)
	return b.M_invMass + b.M_invI*lever*lever
}

func kick(b *box2d.B2Body, arm, impulse box2d.B2Vec2) {
	b.M_linearVelocity.OperatorPlusInplace(box2d.B2Vec2MulScalar(b.M_invMass, impulse))
	b.M_angularVelocity += b.M_invI * box2d.B2Vec2Cross(arm, impulse)
}
