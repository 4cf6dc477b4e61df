package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

const (
	// topCosine counts as a platform's top what faces within 60° of its up.
	topCosine = 0.5
	// footing is how deep, in metres, a body may be in a platform's top and still
	// be put on it. One that is placed exactly on top is 0.02 deep in the skins.
	footing = 0.05
	// rising is the speed, in metres a second, above which a body is on its way out.
	rising = 0.1
)

// holds reports whether a touching contact with a one-way collider is solid in this step.
func holds(c *box2d.B2Contact, dt float64) bool {
	point, normal, gap := b2.Locate(c)
	stops := func(platform, visitor *box2d.B2Fixture, outwards box2d.B2Vec2) bool {
		collider := colliderOf(platform)
		if !collider.OneWay {
			return true
		}
		up := box2d.MakeB2RotFromAngle(platform.M_body.M_sweep.A + float64(collider.Angle)).GetYAxis()
		if linkOf(visitor.M_body).Body.DropThrough || box2d.B2Vec2Dot(outwards, up) < topCosine {
			return false
		}
		// To land, it must be on its way down, and have been above the top a step ago.
		relative := box2d.B2Vec2Sub(visitor.M_body.GetLinearVelocityFromWorldPoint(point), platform.M_body.GetLinearVelocityFromWorldPoint(point))
		speed := box2d.B2Vec2Dot(relative, outwards)
		return felt(c) || speed < rising && gap-speed*dt > -footing
	}
	return stops(c.M_fixtureA, c.M_fixtureB, normal) && stops(c.M_fixtureB, c.M_fixtureA, normal.OperatorNegate())
}
