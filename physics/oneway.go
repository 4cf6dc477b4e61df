package physics

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file decides whether a one-way platform stops a body, the mover, or lets it pass through. A contact is reported
// (isReported) once it has been found solid, and the game is sent its CollisionBegin.

const (
	// topCosine defines a platform's top: any surface that faces within 60° of the platform's up.
	topCosine = 0.5
	// landingDepth is how deep, in metres, a body may be in a platform's top and still land on it. A body that is
	// placed exactly on top is already 0.02 deep, because of box2d's skins around the two shapes.
	landingDepth = 0.05
	// risingSpeed is the speed away from a platform, in metres a second, above which a body is still passing
	// through.
	risingSpeed = 0.1
)

// oneWayIsSolid reports whether a touching contact with a one-way collider is solid in this step of dt seconds.
func oneWayIsSolid(w *b2.World, c *box2d.B2Contact, dt float64) bool {
	point, normal, gap := b2.Locate(c) // the normal points from A to B; gap is below zero in an overlap

	// stops reports whether one side stops the other. outwards is the normal from the platform to the mover.
	stops := func(platform, mover *box2d.B2Fixture, outwards box2d.B2Vec2) bool {
		collider := colliderOf(platform)
		if !collider.OneWay {
			return true // an ordinary collider raises no objection
		}
		up := upOf(platform)
		if recordOf(mover.M_body).Body.DropThrough || box2d.B2Vec2Dot(outwards, up) < topCosine {
			return false
		}
		if isReported(c) {
			return true // the mover has landed already
		}

		// To land, the mover must not be rising, and all of its body must have been above the top a step ago.
		relative := box2d.B2Vec2Sub(
			mover.M_body.GetLinearVelocityFromWorldPoint(point),
			platform.M_body.GetLinearVelocityFromWorldPoint(point),
		)
		speed := box2d.B2Vec2Dot(relative, outwards) // above zero if they are parting
		wasAbove := gap-speed*dt > -landingDepth
		height := box2d.B2Vec2Dot(point, up) + math.Abs(gap) + landingDepth // along up: just above the platform's top
		depth := landingDepth + max(0, -speed*dt)                           // how far below the top a landing body may reach
		return speed < risingSpeed && wasAbove && !reachesUnderPlatform(w, mover, up, height, depth)
	}
	return stops(c.M_fixtureA, c.M_fixtureB, normal) && stops(c.M_fixtureB, c.M_fixtureA, normal.OperatorNegate())
}

// upOf returns a collider's own +y, in the world.
func upOf(f *box2d.B2Fixture) box2d.B2Vec2 {
	return box2d.MakeB2RotFromAngle(f.M_body.M_sweep.A + float64(colliderOf(f).Angle)).GetYAxis() // M_sweep.A is the body's angle
}

// reachesUnderPlatform reports whether another solid collider of the mover's body reaches more than depth below
// the top of a one-way platform. Only platforms below the given height count. Without this test, a hero whose head
// has passed through a platform would land, and hang there by the head.
func reachesUnderPlatform(w *b2.World, mover *box2d.B2Fixture, up box2d.B2Vec2, height, depth float64) (under bool) {
	body := mover.M_body
	platform := func(f *box2d.B2Fixture) bool { return f.M_body != body && !f.M_isSensor && colliderOf(f).OneWay }
	for f := body.M_fixtureList; f != nil && !under; f = f.M_next {
		if f == mover || f.M_isSensor {
			continue
		}
		// Cast a ray down from the given height to just above each corner, and see whether it meets a platform.
		hull := b2.HullOf(f, 0) // the collider's corners in the world, or a circle's centre and radius
		for _, corner := range hull.Points[:hull.N] {
			end := box2d.B2Vec2Add(corner, box2d.B2Vec2MulScalar(depth-hull.Radius, up))
			if length := height - box2d.B2Vec2Dot(end, up); length > 0 {
				start := box2d.B2Vec2Add(end, box2d.B2Vec2MulScalar(length, up))
				w.Cast(start, end, platform, func(*box2d.B2Fixture, box2d.B2RayCastOutput) float64 {
					under = true
					return 0 // ends the cast
				})
			}
		}
	}
	return under
}
