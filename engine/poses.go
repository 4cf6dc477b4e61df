package engine

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A pose is an entity's position and angle, relative to its parent. This file records the poses before a tick, so that
// an [Interpolator] can draw each entity between its past pose and its present one. A chunk in which nothing has changed
// since the last recording is at rest. Its poses are recorded once more, to stay valid until it changes, and it is skipped.
//
// The poses of the other long chunks are kept in the order of their rows. A frame mostly reads them in that order too, which
// is far quicker than going by entities' indices once the rows have been sorted or shuffled.

// atRest is the serial of the poses of a chunk at rest. No recording has so high a serial.
const atRest = math.MaxUint32

// minRestingRows is the length below which a chunk is quicker to record than to look up.
const minRestingRows = 64

// poseRecorder is the app's view of its *poseHistory. The interface hides the history's queries, which every game would
// otherwise compile again.
type poseRecorder interface {
	record(before uint64)
	forget()
	forgetTeleported()
}

// posesOf returns the history of an app that has an [Interpolator].
func posesOf(a *App) *poseHistory { return a.poses.(*poseHistory) }

// poseHistory is every simulated entity's pose before the latest tick. It belongs
// to the presentation, so interpolating adds nothing to the simulated state.
type poseHistory struct {
	hierarchy   *hierarchy                            // reads the simulation's present transforms and parents
	placed      *archetype.Query2[Position, Rotation] // Rotation is optional
	turned      *archetype.Query1[Rotation]           // entities with no Position, such as a pivot in a hierarchy
	teleports   Reader[Teleported]
	moving      pastRows           // the poses of the long chunks that are not at rest
	poses       []pastPose         // all the others, by entity index
	serial      uint32             // counts the recordings; a pose or a link with a lower serial is out of date
	before      uint64             // the tick that the poses precede
	pastParents byEntity[pastLink] // each child's parent before that tick

	// The chunks of the latest recording, with the entities of those at rest. lastChunks is scratch space.
	chunks, lastChunks map[archetype.Version][]archetype.Entity
	spareLists         [][]archetype.Entity
	suspended          []archetype.Entity // entities at rest whose poses forgetTeleported has dropped

	nested bool                 // the world has had a child, so Interpolator.Place must look for parents
	drawn  byEntity[drawnFrame] // where every parent is drawn
	phase  uint64               // the count of presentation phases when drawn was filled
	path   []archetype.Entity   // scratch space for Interpolator.placeParents
	nudges []nudge              // those of the running phase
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
	h.nextSerial()
	h.before = before
	for _, e := range h.suspended {
		h.poses[e.Index()].serial = atRest
	}
	h.suspended = h.suspended[:0]

	h.chunks, h.lastChunks = h.lastChunks, h.chunks
	for chunk := range h.placed.Chunks() {
		if len(chunk.Entities()) < minRestingRows {
			h.recordChunk(chunk, h.serial)
			continue
		}
		version := archetype.VersionOf(chunk)
		resting, unchanged := h.lastChunks[version]
		delete(h.lastChunks, version)
		if !unchanged {
			h.moving.record(chunk)
		} else if resting == nil {
			h.recordChunk(chunk, atRest)
			resting = append(h.spareList(), chunk.Entities()...)
		}
		h.chunks[version] = resting
	}
	h.endRest()

	for row := range h.turned.Rows() {
		e := row.Entity()
		h.grow(e)
		h.poses[e.Index()] = pastPose{entity: e, angle: row.Get().Angle, serial: h.serial}
	}
	for row := range h.hierarchy.children.Rows() {
		*h.pastParents.make(row.Entity()) = pastLink{row.Get().Parent, h.serial}
	}
}

// recordChunk keeps the poses of one chunk.
func (h *poseHistory) recordChunk(chunk archetype.Chunk2[Position, Rotation], serial uint32) {
	positions, rotations := chunk.Columns()
	for i, e := range chunk.Entities() {
		if int(e.Index()) >= len(h.poses) {
			h.grow(e)
		}
		pose := &h.poses[e.Index()]
		pose.entity = e
		pose.position = positions[i].Vec()
		pose.angle = 0
		pose.serial = serial
		if rotations != nil {
			pose.angle = rotations[i].Angle
		}
	}
}

func (h *poseHistory) spareList() []archetype.Entity {
	last := len(h.spareLists) - 1
	if last < 0 {
		return nil
	}
	list := h.spareLists[last]
	h.spareLists = h.spareLists[:last]
	return list[:0]
}

// endRest empties lastChunks, which has the chunks that have changed or gone. Of those that were at rest, it drops the
// poses that have not just been overwritten.
func (h *poseHistory) endRest() {
	for _, resting := range h.lastChunks {
		for _, e := range resting {
			if pose := &h.poses[e.Index()]; pose.serial == atRest {
				pose.serial = 0
			}
		}
		if resting != nil {
			h.spareLists = append(h.spareLists, resting)
		}
	}
	clear(h.lastChunks)
}

// nextSerial puts the links out of date, and the poses that are not at rest.
func (h *poseHistory) nextSerial() {
	h.moving.reset()
	h.serial++
	if h.serial == atRest { // start again, after two years of ticks
		h.serial = 1
		h.suspended = h.suspended[:0]
		clear(h.poses)
		clear(h.chunks)
	}
}

// forget puts every pose and link out of date until the next recording.
func (h *poseHistory) forget() {
	h.nextSerial()
	h.before = math.MaxUint64
}

// grow makes room for e's pose.
func (h *poseHistory) grow(e archetype.Entity) {
	h.poses = slices.Grow(h.poses, max(0, int(e.Index())+1-len(h.poses)))
	h.poses = h.poses[:cap(h.poses)]
}

// find returns e's past pose, or nil if the latest recording has none, or has it in h.moving.
func (h *poseHistory) find(e archetype.Entity) *pastPose {
	if i := int(e.Index()); i < len(h.poses) && h.poses[i].entity == e && h.poses[i].serial >= h.serial {
		return &h.poses[i]
	}
	return nil
}

// forgetTeleported drops the past poses of the entities that have jumped, so that they are not drawn on the way.
func (h *poseHistory) forgetTeleported() {
	for event := range h.teleports.All() {
		h.moving.forget(event.Entity)
		pose := h.find(event.Entity)
		if pose == nil {
			continue
		}
		if pose.serial == atRest { // its chunk may yet be unchanged
			h.suspended = append(h.suspended, event.Entity)
		}
		pose.serial = 0
	}
}
