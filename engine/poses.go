package engine

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// poseHistory is every simulated entity's pose before the latest tick. It belongs
// to the presentation, so interpolating adds nothing to the simulated state.
type poseHistory struct {
	hierarchy *hierarchy
	placed    *archetype.Query2[Position, Rotation]
	turned    *archetype.Query1[Rotation] // with no Position, which only a parent or a child has use for
	teleports Reader[Teleported]
	poses     []pastPose // by entity index
	serial    uint32     // poses with another serial are out of date
	before    uint64     // the tick that they precede
	links     byEntity[pastLink]

	nested bool                 // there has been a child
	drawn  byEntity[drawnFrame] // of every parent
	phase  uint64               // of the presentation, that drawn is for
	path   []archetype.Entity   // scratch
}

// pastLink is the parent that a pose was relative to.
type pastLink struct {
	parent archetype.Entity
	serial uint32
}

type drawnFrame struct {
	frame
	phase uint64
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
			if int(e.Index()) >= len(h.poses) {
				h.grow(e)
			}
			pose := &h.poses[e.Index()]
			pose.entity, pose.position, pose.angle, pose.serial = e, positions[i].Vec(), 0, h.serial
			if rotations != nil {
				pose.angle = rotations[i].Angle
			}
		}
	}
	for row := range h.turned.Rows() {
		e := row.Entity()
		h.grow(e)
		h.poses[e.Index()] = pastPose{entity: e, angle: row.Get().Angle, serial: h.serial}
	}
	for row := range h.hierarchy.children.Rows() {
		*h.links.make(row.Entity()) = pastLink{row.Get().Parent, h.serial}
	}
}

func (h *poseHistory) grow(e archetype.Entity) {
	h.poses = slices.Grow(h.poses, max(0, int(e.Index())+1-len(h.poses)))
	h.poses = h.poses[:cap(h.poses)]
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
