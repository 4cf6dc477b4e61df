package engine

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A pose is an entity's position and angle, relative to its parent. This file records the poses before a tick, so that
// an [Interpolator] can draw each entity between its past pose and its present one.

// poseHistory is every simulated entity's pose before the latest tick. It belongs
// to the presentation, so interpolating adds nothing to the simulated state.
type poseHistory struct {
	hierarchy   *hierarchy                            // reads the simulation's present transforms and parents
	placed      *archetype.Query2[Position, Rotation] // Rotation is optional
	turned      *archetype.Query1[Rotation]           // entities with no Position, such as a pivot in a hierarchy
	teleports   Reader[Teleported]
	poses       []pastPose         // by entity index
	serial      uint32             // counts the recordings; a pose or a link with another serial is out of date
	before      uint64             // the tick that the poses precede
	pastParents byEntity[pastLink] // each child's parent before that tick

	nested bool                 // the world has had a child, so Interpolator.Place must look for parents
	drawn  byEntity[drawnFrame] // where every parent is drawn
	phase  uint64               // the count of presentation phases when drawn was filled
	path   []archetype.Entity   // scratch space for Interpolator.placeParents
}

// pastLink is the parent that a pose was relative to.
type pastLink struct {
	parent archetype.Entity
	serial uint32
}

// drawnFrame is where a parent is drawn, in one phase of the presentation.
type drawnFrame struct {
	parentFrame        // the parent's world transform
	phase       uint64 // the count of presentation phases when that was worked out
}

// pastPose is an entity's own position and angle before the latest tick.
type pastPose struct {
	entity   archetype.Entity
	position Vec2
	angle    float32
	serial   uint32
}

// record keeps every pose, just before the given tick runs.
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
			pose.entity = e
			pose.position = positions[i].Vec()
			pose.angle = 0
			pose.serial = h.serial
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
		*h.pastParents.make(row.Entity()) = pastLink{row.Get().Parent, h.serial}
	}
}

// grow makes room for e's pose.
func (h *poseHistory) grow(e archetype.Entity) {
	h.poses = slices.Grow(h.poses, max(0, int(e.Index())+1-len(h.poses)))
	h.poses = h.poses[:cap(h.poses)]
}

// find returns e's past pose, or nil if the latest recording has none.
func (h *poseHistory) find(e archetype.Entity) *pastPose {
	if i := int(e.Index()); i < len(h.poses) && h.poses[i].entity == e && h.poses[i].serial == h.serial {
		return &h.poses[i]
	}
	return nil
}

// forgetTeleported drops the past poses of the entities that have jumped, so that they are not drawn on the way.
func (h *poseHistory) forgetTeleported() {
	for event := range h.teleports.All() {
		if pose := h.find(event.Entity); pose != nil {
			*pose = pastPose{}
		}
	}
}
