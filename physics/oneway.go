package physics

import (
	"math"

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
func holds(w *b2.World, c *box2d.B2Contact, dt float64) bool {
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
		// To land, all of it must be on its way down, and have been above the top a step ago.
		relative := box2d.B2Vec2Sub(visitor.M_body.GetLinearVelocityFromWorldPoint(point), platform.M_body.GetLinearVelocityFromWorldPoint(point))
		speed := box2d.B2Vec2Dot(relative, outwards)
		above := box2d.B2Vec2Dot(point, up) + math.Abs(gap) + footing
		return felt(c) || speed < rising && gap-speed*dt > -footing && !dangles(w, visitor, up, above, footing+max(0, -speed*dt))
	}
	return stops(c.M_fixtureA, c.M_fixtureB, normal) && stops(c.M_fixtureB, c.M_fixtureA, normal.OperatorNegate())
}

// dangles reports whether another solid collider of the visitor's body reaches further than
// depth under a platform that is below the given height. Landing would hang a hero by the head.
func dangles(w *b2.World, visitor *box2d.B2Fixture, up box2d.B2Vec2, height, depth float64) (under bool) {
	body := visitor.M_body
	platform := func(f *box2d.B2Fixture) bool { return f.M_body != body && !f.M_isSensor && colliderOf(f).OneWay }
	for f := body.M_fixtureList; f != nil && !under; f = f.M_next {
		if f == visitor || f.M_isSensor {
			continue
		}
		hull := b2.HullOf(f, 0)
		for _, corner := range hull.Points[:hull.N] {
			end := box2d.B2Vec2Add(corner, box2d.B2Vec2MulScalar(depth-hull.Radius, up))
			if length := height - box2d.B2Vec2Dot(end, up); length > 0 {
				w.Cast(box2d.B2Vec2Add(end, box2d.B2Vec2MulScalar(length, up)), end, platform, func(*box2d.B2Fixture, box2d.B2RayCastOutput) float64 {
					under = true
					return 0
				})
			}
		}
	}
	return under
}
