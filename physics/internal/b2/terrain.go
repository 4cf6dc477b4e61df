package b2

import "github.com/ByteArena/box2d"

// SetGhosts tells a chain of two points where the line that it is part of comes from, and goes on to. It must be called
// again after the fixture has been loaded or restored.
func SetGhosts(f *box2d.B2Fixture, before, after box2d.B2Vec2, hasBefore, hasAfter bool) {
	chain := f.M_shape.(*box2d.B2ChainShape)
	chain.M_prevVertex = before
	chain.M_nextVertex = after
	chain.M_hasPrevVertex = hasBefore
	chain.M_hasNextVertex = hasAfter
}

// meetsStatic reports whether a fixture can have contacts with static ones that are not sensors.
func meetsStatic(f *box2d.B2Fixture) bool {
	return f.M_body.M_type == box2d.B2BodyType.B2_dynamicBody || f.M_isSensor && !isStatic(f.M_body)
}

// Reach returns a box that holds, however an awake body turns, those of its fixtures that can meet static ones. It reports
// false if there are none, or the body sleeps.
func Reach(b *box2d.B2Body) (box box2d.B2AABB, ok bool) {
	if isStatic(b) || !b.IsAwake() {
		return box, false
	}
	box, ok = boundsOfFixtures(b, meetsStatic)
	if !b.IsFixedRotation() || b.M_angularVelocity != 0 {
		centre := b.M_sweep.C
		x := max(centre.X-box.LowerBound.X, box.UpperBound.X-centre.X)
		y := max(centre.Y-box.LowerBound.Y, box.UpperBound.Y-centre.Y)
		radius := box2d.B2Vec2{X: x, Y: y}.Length()
		box.LowerBound = box2d.B2Vec2{X: centre.X - radius, Y: centre.Y - radius}
		box.UpperBound = box2d.B2Vec2{X: centre.X + radius, Y: centre.Y + radius}
	}
	// A body whose numbers have overflowed is near nothing.
	size := box2d.B2Vec2Sub(box.UpperBound, box.LowerBound)
	return box, ok && size.X-size.X == 0 && size.Y-size.Y == 0
}

func boundsOfFixtures(b *box2d.B2Body, counts func(*box2d.B2Fixture) bool) (box box2d.B2AABB, ok bool) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := 0; i < f.M_proxyCount && counts(f); i++ {
			if !ok {
				box = f.M_proxies[i].Aabb
				ok = true
			}
			box.CombineInPlace(f.M_proxies[i].Aabb)
		}
	}
	return box, ok
}

// HasMoverNear reports whether a fixture that can meet static ones is within some distance of the bounds of b's fixtures.
func (w *World) HasMoverNear(b *box2d.B2Body, distance float64) (found bool) {
	if b.M_contactList != nil {
		return true
	}
	box, ok := boundsOfFixtures(b, func(*box2d.B2Fixture) bool { return true })
	w.walk(func(node *box2d.B2AABB) bool { return ok && boundsOverlap(node, &box, distance) }, func(leaf *Leaf) bool {
		found = meetsStatic(leaf.Fixture)
		return !found
	})
	return found
}

// Bounds returns the box around the hull.
func (h *Hull) Bounds() box2d.B2AABB { return h.bounds() }

// TouchesSegment reports whether the hull touches the segment between two points.
func (h *Hull) TouchesSegment(from, to box2d.B2Vec2) bool {
	segment := Hull{N: 2}
	segment.Points[0] = from
	segment.Points[1] = to
	return h.overlaps(&segment)
}
