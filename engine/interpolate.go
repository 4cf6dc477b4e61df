package engine

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// Frames fall between ticks, so an entity is drawn between its pose (position and angle) before the latest tick and
// its present one. app.poses holds the past poses and parents; an entry is valid only if its serial is at least that of
// app.poses. app.alpha is the fraction of a tick that has passed since the latest one.

// Teleported is the event that a simulation system sends when it has put an
// entity somewhere else, so that the entity is not drawn on the way there.
// Its children jump with it. Physics sends it for bodies.
type Teleported struct{ Entity archetype.Entity }

// Interpolator places simulated entities between the last two ticks, so that
// motion is smooth at any frame rate. Make one with [NewInterpolator].
//
// Each entity is interpolated relative to its parent, and then placed where its parent
// is drawn. A child therefore stays attached, through a turn and through a teleport.
type Interpolator struct{ app *App }

// NewInterpolator returns an interpolator for a presentation system to keep.
func NewInterpolator(s *System) Interpolator {
	if s.simulated() {
		misuse("NewInterpolator in", s.name, "a tick must not depend on frames", "use it in Draw")
	}
	if s.app.poses == nil {
		s.app.poses = &poseHistory{
			hierarchy:  s.app.sim.hierarchy.(*hierarchy),
			placed:     archetype.NewQuery2[Position, Rotation](s.Sim(), archetype.Read[Position](), archetype.ReadOptional[Rotation]()),
			turned:     archetype.NewQuery1[Rotation](s.Sim(), archetype.Read[Rotation](), archetype.Without[Position]()),
			chunks:     map[archetype.Version][]archetype.Entity{},
			lastChunks: map[archetype.Version][]archetype.Entity{},
			teleports:  NewReader[Teleported](s.Sim()),
		}
	}
	newHierarchy(s.Sim()) // declares that the system reads the transform components
	m := Interpolator{s.app}
	s.preRunHooks = append(s.preRunHooks, m.placeParents)
	return m
}

// Value returns the world transform at which to draw a simulated entity, and reports false
// when [Transforms.Value] would. It turns the shorter way, and leaves scale as it is. An
// entity that has just appeared, teleported or changed parent is drawn at its present pose.
func (m Interpolator) Value(e archetype.Entity) (Transform, bool) {
	hierarchy := posesOf(m.app).hierarchy
	local, found := hierarchy.local(e)
	if !found {
		_, found = hierarchy.links.Target(e) // having a parent is enough
	}
	return m.Place(e, local), found
}

// Place is like Value, for a caller that already has e's transform relative to its parent.
func (m Interpolator) Place(e archetype.Entity, local Transform) Transform {
	history := posesOf(m.app)
	if history.nested { // the world has had a child
		return history.nudged(e, m.placeLinked(e, local))
	}
	local.Position, local.Angle = m.between(e, local.Position, local.Angle)
	return history.nudged(e, local)
}

// placeLinked is Place in a world that has had children.
func (m Interpolator) placeLinked(e archetype.Entity, local Transform) Transform {
	history := posesOf(m.app)
	var pastParent archetype.Entity
	if link := history.pastParents.find(e); link != nil && link.serial == history.serial {
		pastParent = link.parent
	}
	parent, hasParent := history.hierarchy.links.Target(e)
	if parent == pastParent { // a past pose that was relative to another parent is of no use
		local.Position, local.Angle = m.between(e, local.Position, local.Angle)
	}
	if !hasParent {
		return local
	}
	m.placeParents()                               // in case the caller is not the system that made the interpolator
	return history.drawn.find(parent).place(local) // drawn holds where each parent is drawn in this frame
}

// between interpolates from e's pose before the latest tick to the given one. Both are relative to its parent.
func (m Interpolator) between(e archetype.Entity, position Vec2, angle float32) (Vec2, float32) {
	a := m.app
	if !m.hasPast() {
		return position, angle
	}
	history := posesOf(a)
	moving := &history.moving
	if row, found := moving.find(e); found {
		return moving.positions[row].Vec().Lerp(position, a.alpha), lerpAngle(moving.angle(row), angle, a.alpha)
	}
	if past := history.find(e); past != nil {
		return past.position.Lerp(position, a.alpha), lerpAngle(past.angle, angle, a.alpha)
	}
	return position, angle
}

// lerpAngle interpolates between two angles, the shorter way round.
func lerpAngle(past, angle, alpha float32) float32 {
	turn := angle - past
	if turn > math.Pi || turn < -math.Pi {
		turn = float32(math.Remainder(float64(turn), 2*math.Pi))
	}
	return angle - turn*(1-alpha)
}

// AppendPositions is Place for a renderer, which has a whole chunk of entities that have no
// [ChildOf]: it appends to dst where to draw each entity, given its present position.
func (m Interpolator) AppendPositions(dst []Position, entities []archetype.Entity, positions []Position) []Position {
	history := posesOf(m.app)
	dst = slices.Grow(dst, len(positions))[:len(dst)+len(positions)]
	drawn := dst[len(dst)-len(positions):]
	whole := len(entities) >= minRestingRows && len(entities) == len(positions)
	if !whole || !m.hasPast() || !history.moving.lerpAll(drawn, entities, positions, m.app.alpha) {
		copy(drawn, positions)
		m.lerpEach(drawn, entities)
	}
	keepDetached(history, drawn, entities, positions)
	history.nudgeAll(drawn, entities)
	return dst
}

// lerpEach interpolates each position in drawn from its entity's past pose, wherever that is kept.
func (m Interpolator) lerpEach(drawn []Position, entities []archetype.Entity) {
	history := posesOf(m.app)
	for i := 0; i < len(entities) && m.hasPast(); {
		done := history.moving.lerpPositions(drawn[i:], entities[i:], m.app.alpha)
		done += lerpPositions(drawn[i+done:], entities[i+done:], history.poses, history.serial, m.app.alpha)
		i += max(done, 1) // an entity with no past pose stays where it is
	}
}

// lerpPositions interpolates the first positions in drawn, as long as their entities have a valid past pose in poses, and
// returns their number. It is never inlined, so that its loop has the registers to itself.
//
//go:noinline
func lerpPositions(drawn []Position, entities []archetype.Entity, poses []pastPose, serial uint32, alpha float32) int {
	drawn = drawn[:len(entities)] // lets the compiler drop the bounds check
	for i, e := range entities {
		index := int(e.Index())
		if index >= len(poses) {
			return i
		}
		past := &poses[index]
		if past.entity != e || past.serial < serial {
			return i
		}
		drawn[i] = Position(past.position.Lerp(drawn[i].Vec(), alpha))
	}
	return len(entities)
}

// AppendRotations is AppendPositions for rotations.
func (m Interpolator) AppendRotations(dst []Rotation, entities []archetype.Entity, rotations []Rotation) []Rotation {
	history := posesOf(m.app)
	alpha := m.app.alpha
	dst = append(dst, rotations...)
	drawn := dst[len(dst)-len(rotations):]
	if !m.hasPast() {
		return dst
	}
	for i, e := range entities {
		if row, found := history.moving.find(e); found {
			drawn[i].Angle = lerpAngle(history.moving.angle(row), drawn[i].Angle, alpha)
		} else if past := history.find(e); past != nil {
			drawn[i].Angle = lerpAngle(past.angle, drawn[i].Angle, alpha)
		}
	}
	keepDetached(history, drawn, entities, rotations)
	return dst
}

// hasPast reports whether the recorded poses are those from just before the latest tick.
func (m Interpolator) hasPast() bool { return posesOf(m.app).before == m.app.clock.tick }

// keepDetached undoes the interpolation of entities that lost their parent in the latest tick, since their past pose
// is relative to that parent. own holds their present values.
func keepDetached[T any](history *poseHistory, drawn []T, entities []archetype.Entity, own []T) {
	if len(history.pastParents) == 0 {
		return
	}
	for i, e := range entities {
		if link := history.pastParents.find(e); link != nil && link.serial == history.serial && !link.parent.IsZero() {
			drawn[i] = own[i]
		}
	}
}

// placeParents works out where every parent is drawn, once in a phase.
func (m Interpolator) placeParents() {
	history := posesOf(m.app)
	phase := m.app.presented // counts the presentation's phases, and so identifies the running one
	if history.phase == phase {
		return
	}
	history.phase = phase
	history.nudges = history.nudges[:0]
	history.nested = history.nested || len(history.pastParents) > 0 || history.hierarchy.children.Count() > 0
	for link := range history.hierarchy.children.All() {
		// Collect the ancestors that have not been placed yet, and then place them from the top down.
		history.path = history.path[:0]
		for e := link.Parent; !e.IsZero(); e, _ = history.hierarchy.links.Target(e) {
			entry := history.drawn.make(e) // adds an entry for e if there is none
			if entry.phase == phase {
				break
			}
			history.path = append(history.path, e)
		}
		for _, e := range slices.Backward(history.path) {
			at, _ := m.Value(e)
			*history.drawn.find(e) = drawnFrame{parentFrameOf(at), phase}
		}
	}
}
