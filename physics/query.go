package physics

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// Space answers questions about the bodies as they were after the latest step. It does not yet see what has been
// spawned, moved or despawned since. Rays and overlaps see tile maps as they are now. Make one with [SpaceOf].
//
// A Space only reads, and allocates only when it first looks at a part of a map. Systems that hold one can run at the same time, and the body of a
// parallel loop may use it. A NaN or a bad shape panics.
type Space struct {
	sp      *space
	maps    tilemap.Maps
	outside bool // it was made from a world, and not in a system
}

// SpaceOf returns a Space. Call it once, in a system's set-up, and keep the result. A presentation system passes s.Sim().
func SpaceOf(in engine.Scope) Space {
	s := Space{sp: spaceOf(in, "SpaceOf")}
	_, s.outside = in.(*engine.World)
	if s.outside {
		s.sp.mapsOutside = tilemap.ReadOf(in)
	} else {
		s.maps = tilemap.ReadOf(in)
	}
	return s
}

func (s Space) allMaps() tilemap.Maps {
	if s.outside {
		return s.sp.mapsOutside
	}
	return s.maps
}

// Installed reports whether the app has physics, for a tool that works with any game.
func Installed(app *engine.App) bool { return engine.ReadResource[access](app.Sim()).space != nil }

// access is the resource that stands for the space, which is the box2d world with its ties to entities. The step writes the
// resource and every Space reads it, so the scheduler never runs them at the same time. Its name is stored in save files.
type access struct {
	space *space `colonnade:"transient"`
}

// spaceOf declares that the scope reads the space, and returns it. It panics if physics is not installed.
func spaceOf(in engine.Scope, operation string) *space {
	sp := engine.ReadResource[access](in).space
	if sp == nil {
		panic("physics: " + operation + ": the scope's world has no physics; call Install first, and in the presentation pass s.Sim()")
	}
	return sp
}

// Filter says which colliders a query sees. The zero Filter sees all but sensors.
type Filter struct {
	Mask    Category         // the categories to see; zero stands for all
	Sensors bool             // see sensors too
	Except  archetype.Entity // leave this body out
}

// accepts reports whether a query with this filter sees the fixture.
func (f *Filter) accepts(fixture *box2d.B2Fixture) bool {
	if f.Mask != 0 && f.Mask&Category(fixture.M_filter.CategoryBits) == 0 || fixture.M_isSensor && !f.Sensors {
		return false
	}
	rec := recordOf(fixture.M_body)
	return rec.Entity != f.Except && !rec.isPatch() // a query reads a map's outline, and not the part that box2d has
}

// Hit is where a ray enters a collider.
type Hit struct {
	Side     // the entity, and which of its colliders
	Point    engine.Vec2
	Normal   engine.Vec2 // of length 1, out of the collider
	Fraction float32     // how far along the ray the hit is, from 0 to 1
}

// RayCast returns the first thing that is hit on the way from one point to another.
// A ray misses a shape that it starts in, and one of no length misses everything.
func (s Space) RayCast(from, to engine.Vec2, filter Filter) (first Hit, ok bool) {
	s.cast("RayCast", from, to, &filter, true, func(hit Hit) {
		first = hit
		ok = true
	})
	return first, ok
}

// AppendRayCast appends all that a ray hits, nearest first, and returns the list. A
// chain is hit each time that it is crossed.
func (s Space) AppendRayCast(hits []Hit, from, to engine.Vec2, filter Filter) []Hit {
	had := len(hits)
	s.cast("AppendRayCast", from, to, &filter, false, func(hit Hit) { hits = append(hits, hit) })
	slices.SortFunc(hits[had:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), a.Entity.Compare(b.Entity), a.Collider-b.Collider)
	})
	return hits
}

// cast calls report for each hit of a ray, in no particular order. If shorten is set, each hit cuts the ray short,
// so that the last one reported is the nearest.
func (s Space) cast(operation string, from, to engine.Vec2, filter *Filter, shorten bool, report func(Hit)) {
	u := s.sp.units // converts between the game's units and box2d's metres
	s.panicIf(operation, cmp.Or(vectorWithin("the start", from, u.length(maxValue)), vectorWithin("the end", to, u.length(maxValue))))
	start, end := u.toBox2D(from), u.toBox2D(to)
	limit := 1.0 // the fraction of the ray that is still to be searched
	s.sp.world.Cast(start, end, filter.accepts, func(f *box2d.B2Fixture, out box2d.B2RayCastOutput) float64 {
		point := box2d.B2Vec2Add(start, box2d.B2Vec2MulScalar(out.Fraction, box2d.B2Vec2Sub(end, start)))
		report(Hit{Side: sideOf(f), Point: u.toGame(point), Normal: narrow(out.Normal), Fraction: float32(out.Fraction)})
		if shorten {
			limit = out.Fraction
		}
		return limit
	})
	s.castAtMaps(from, to, filter, shorten, limit, report)
}

// Overlapping yields the colliders that touch a circle, a box, a polygon or an edge. The shape is turned by angle,
// and then moved to the point at. It tests true shapes, not their bounds. A circle, a box or an edge may have a
// size of zero.
func (s Space) Overlapping(shape Shape, at engine.Vec2, angle float32, filter Filter) iter.Seq[Side] {
	return func(yield func(Side) bool) { s.overlapping("Overlapping", &shape, at, angle, &filter, yield) }
}

// Containing yields the colliders that a point is in.
func (s Space) Containing(point engine.Vec2, filter Filter) iter.Seq[Side] {
	return func(yield func(Side) bool) { s.overlapping("Containing", nil, point, 0, &filter, yield) }
}

// overlapping implements Overlapping, and with a nil shape Containing.
func (s Space) overlapping(operation string, shape *Shape, at engine.Vec2, angle float32, filter *Filter, yield func(Side) bool) {
	u := s.sp.units
	s.panicIf(operation, cmp.Or(vectorWithin("the point", at, u.length(maxValue)), within("the angle", angle, -maxValue, maxValue)))
	hull := b2.Hull{N: 1} // a convex shape of one corner: a point
	if shape != nil {
		s.panicIf(operation, shape.checkArea(u))
		hull = shape.hull(u)
	}
	hull.Move(u.frame(at, angle))
	more := true
	s.sp.world.Overlapping(&hull, filter.accepts, func(f *box2d.B2Fixture) bool {
		more = yield(sideOf(f))
		return more
	})
	if more {
		s.overlappingMaps(&hull, filter, yield)
	}
}

// checkArea checks the shape of a query. box2d never sees that shape, so unlike a collider's, it may have a size of zero.
func (s *Shape) checkArea(u units) error {
	most := u.length(maxSize)
	switch s.Kind {
	case CircleShape, BoxShape:
		return s.checkSize(0, 0, most)
	case EdgeShape:
		return cmp.Or(vectorWithin("an end", s.Points[0], most), vectorWithin("an end", s.Points[1], most))
	}
	return s.check(u)
}

// hull converts the checked shape of a query to metres. It panics on a chain or a loop.
func (s *Shape) hull(u units) (h b2.Hull) {
	switch s.Kind {
	case CircleShape:
		h.N = 1
		h.Radius = u.metres(s.Radius)
	case BoxShape:
		x, y := u.metres(s.Size.X)/2, u.metres(s.Size.Y)/2
		h.N = copy(h.Points[:], []box2d.B2Vec2{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}})
	case PolygonShape:
		o, _ := s.outline(u) // its corners, in metres
		h.Points = o.points
		h.N = o.n
	case EdgeShape:
		h.Points[0] = u.toBox2D(s.Points[0])
		h.Points[1] = u.toBox2D(s.Points[1])
		h.N = 2
	default:
		panic("physics: Overlapping: the shape is a chain or a loop; ask for each Edge, or for a Polygon")
	}
	return h
}

// panicIf panics if a query's arguments have failed their check. If the solver has overflowed, it is the likely source
// of the bad value, and rootCause reports that instead.
func (s Space) panicIf(operation string, err error) {
	if err != nil {
		panic(fmt.Sprintf("physics: %s: %v", operation, s.sp.rootCause(err)))
	}
}

// Mass returns e's mass in kilograms, or 0 unless it is a dynamic body.
func (s Space) Mass(e archetype.Entity) float32 {
	if rec := s.sp.find(e); rec != nil {
		return float32(rec.body.M_mass)
	}
	return 0
}

// JointState is what can be measured of a joint.
type JointState struct {
	// Angle is how far B has turned on A, less the joint's own Angle.
	Angle float32
	// Distance is from A's anchor to B's: along the axis of a joint that has one.
	Distance float32
	// Force and Torque are what the joint did to B in its latest step, motor and limit included.
	Force  engine.Vec2
	Torque float32
}

// Joint measures the joint of entity e. It reports false if e has no joint, or the joint is disabled or waiting
// for a body.
func (s Space) Joint(e archetype.Entity) (JointState, bool) {
	j := s.sp.world.Joint(e)
	u := s.sp.units
	if j == nil {
		return JointState{}, false
	}
	force, torque := j.Reaction()
	return JointState{
		Angle:    float32(j.Angle()),
		Distance: u.length(j.Distance()),
		Force:    u.toGame(force),
		Torque:   u.squared().length(torque),
	}, true
}
