package engine

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// Teleported is the event that a simulation system sends when it has put an
// entity somewhere else, so that the entity is not drawn on the way there.
// Physics sends it for bodies.
type Teleported struct{ Entity archetype.Entity }

// poseHistory is every simulated entity's pose before the latest tick. It belongs
// to the presentation, so interpolating adds nothing to the simulated state.
type poseHistory struct {
	placed    *archetype.Query2[Position, Rotation]
	teleports Reader[Teleported]
	poses     []pastPose // by entity index
	serial    uint32     // poses with another serial are out of date
	before    uint64     // the tick that they precede
}

type pastPose struct {
	entity   archetype.Entity
	position Vec2
	angle    float32
	serial   uint32
}

func (h *poseHistory) record(before uint64) {
	h.serial++
	h.before = before
	for chunk := range h.placed.Chunks() {
		positions, rotations := chunk.Columns()
		for i, e := range chunk.Entities() {
			if need := int(e.Index()) + 1; need > len(h.poses) {
				h.poses = slices.Grow(h.poses, need-len(h.poses))
				h.poses = h.poses[:cap(h.poses)]
			}
			pose := &h.poses[e.Index()]
			pose.entity, pose.position, pose.angle, pose.serial = e, positions[i].Vec(), 0, h.serial
			if rotations != nil {
				pose.angle = rotations[i].Angle
			}
		}
	}
}

func (h *poseHistory) find(e archetype.Entity) *pastPose {
	if i := int(e.Index()); i < len(h.poses) && h.poses[i].entity == e && h.poses[i].serial == h.serial {
		return &h.poses[i]
	}
	return nil
}

func (h *poseHistory) forgetTeleported() {
	for event := range h.teleports.All() {
		if pose := h.find(event.Entity); pose != nil {
			*pose = pastPose{}
		}
	}
}

// Interpolator places simulated entities between the last two ticks, so that
// motion is smooth at any frame rate. Make one with [NewInterpolator].
type Interpolator struct{ app *App }

// NewInterpolator returns an interpolator for a presentation system to keep.
func NewInterpolator(s *System) Interpolator {
	if s.phase.simulated() {
		misuse("NewInterpolator in", s.name, "a tick must not depend on frames", "use it in Draw")
	}
	if s.app.poses == nil {
		s.app.poses = &poseHistory{
			placed:    archetype.NewQuery2[Position, Rotation](s.Sim(), archetype.Optional[Rotation]()),
			teleports: NewReader[Teleported](s.Sim()),
		}
	}
	return Interpolator{s.app}
}

// Pose returns where to draw a simulated entity, given its current pose. It turns
// the shorter way. An entity that has just appeared or teleported is where it is.
func (m Interpolator) Pose(e archetype.Entity, position Vec2, angle float32) (Vec2, float32) {
	a := m.app
	past := a.poses.find(e)
	if past == nil || a.poses.before != a.clock.tick {
		return position, angle
	}
	turn := angle - past.angle
	if turn > math.Pi || turn < -math.Pi {
		turn = float32(math.Remainder(float64(turn), 2*math.Pi))
	}
	return past.position.Lerp(position, a.alpha), angle - turn*(1-a.alpha)
}
