package b2

import "github.com/ByteArena/box2d"

// Rebound adds a bounce to a contact that the solver has only stopped, because the impact was below box2d's speed threshold.
// before holds the contact's closing speeds from before the solve, and its arms: the vectors from each body's centre of mass
// to each point. Call Rebound from the contact listener's PostSolve, after [World.NoteImpact] has recorded the solver's
// impulse. Rebound adds its own impulse to that record.
func (w *World) Rebound(c *box2d.B2Contact, before *Approach, solved *box2d.B2ContactImpulse) {
	total := solved.NormalImpulses[0] + solved.NormalImpulses[1]
	if total == 0 {
		return
	}

	// Apply one impulse, at the centre of pressure. An impulse at each point in turn would spin a box that lands
	// flat.
	var centre approachPoint
	for i, p := range before.points[:solved.Count] {
		share := solved.NormalImpulses[i] / total
		centre.armA.OperatorPlusInplace(box2d.B2Vec2MulScalar(share, p.armA))
		centre.armB.OperatorPlusInplace(box2d.B2Vec2MulScalar(share, p.armB))
		centre.speed += share * p.speed
	}

	// shortfall is the parting speed that the restitution asks for, less the speed at which the sides part
	// already. centre.speed is the closing speed before the solve, and closingSpeed is the one now.
	shortfall := c.M_restitution*centre.speed + centre.closingSpeed(c, before.normal)
	if centre.speed <= 0 || shortfall <= 0 {
		return
	}
	a := c.M_fixtureA.M_body
	b := c.M_fixtureB.M_body
	impulse := shortfall / (inverseMassAt(a, centre.armA, before.normal) + inverseMassAt(b, centre.armB, before.normal))
	applyImpulse(a, centre.armA, box2d.B2Vec2MulScalar(-impulse, before.normal))
	applyImpulse(b, centre.armB, box2d.B2Vec2MulScalar(impulse, before.normal))
	w.impacts[c] = w.Impulse(c) + impulse
}

// inverseMassAt returns the speed that a unit impulse along the normal gives the point at the end of the arm.
func inverseMassAt(b *box2d.B2Body, arm, normal box2d.B2Vec2) float64 {
	lever := box2d.B2Vec2Cross(arm, normal)
	return b.M_invMass + b.M_invI*lever*lever
}

// applyImpulse applies an impulse at the end of an arm from b's centre of mass.
func applyImpulse(b *box2d.B2Body, arm, impulse box2d.B2Vec2) {
	b.M_linearVelocity.OperatorPlusInplace(box2d.B2Vec2MulScalar(b.M_invMass, impulse))
	b.M_angularVelocity += b.M_invI * box2d.B2Vec2Cross(arm, impulse)
}
