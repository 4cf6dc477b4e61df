package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file decides when a camera with a [Follow] or a [Framing] cuts, that is, jumps straight to its target in
// place of gliding after it. Distances are measured in views: one view is the width or height that the camera
// sees. A restore is the simulation going back to a snapshot.

// shortJump is the longest teleport that a camera follows smoothly, as a fraction of its view. The physics
// package sends engine.Teleported whenever a game sets a body's position or rotation, which a game may do in
// every tick to aim the body. A camera that cut at each of those teleports would lose all its smoothing.
const shortJump = 1.0 / 20

// longJump is the longest jump, in views, that a camera ever glides after. A longer glide would show only a blur.
const longJump = 3

// cutDetector finds the targets that have not moved continuously, so that their cameras cut. One detector
// serves the targets of one world, the simulation or the presentation.
type cutDetector struct {
	restores  engine.Reader[engine.Restored]
	teleports engine.Reader[engine.Teleported]
	parents   archetype.Relation[engine.ChildOf]
	world     *targetWorld

	restoredFrames    int                // how many more frames every camera cuts in, after a restore
	teleported        []archetype.Entity // the entities that have teleported since the last frame
	previous, current []targetState      // the targets of the last frame, and of this one so far

	previousMembers, currentMembers map[membership]targetState // the same for the members of groups
}

// membership identifies a member of a camera's group. The zero entity stands for the middle of the group.
type membership struct{ camera, member archetype.Entity }

// targetState is a camera's target, as it was in one frame.
type targetState struct {
	camera, target, parent archetype.Entity
	position               engine.Vec2
	enabled                bool
}

func newCutDetector(s *engine.System, world *targetWorld) *cutDetector {
	return &cutDetector{
		restores:        engine.NewReader[engine.Restored](s),
		teleports:       engine.NewReader[engine.Teleported](world.scope),
		parents:         archetype.RelationOf[engine.ChildOf](world.scope),
		world:           world,
		previousMembers: map[membership]targetState{},
		currentMembers:  map[membership]targetState{},
	}
}

// beginFrame reads the restores and teleports since the last frame.
func (c *cutDetector) beginFrame() {
	c.previous, c.current = c.current, c.previous[:0]
	c.previousMembers, c.currentMembers = c.currentMembers, c.previousMembers
	clear(c.currentMembers)

	c.restoredFrames = max(c.restoredFrames-1, 0)
	for range c.restores.All() {
		c.restoredFrames = 2 // the second frame is for a game that reacts to the restore, for example with new bounds
	}

	c.teleported = c.teleported[:0]
	for event := range c.teleports.All() {
		if len(c.previous)+len(c.previousMembers) > 0 { // with no earlier targets, every camera cuts anyway
			c.teleported = append(c.teleported, event.Entity)
		}
	}
}

// shouldCut records where a camera's target is in this frame, and reports whether the camera must cut to it.
// halfExtent is how far the camera sees from its centre.
func (c *cutDetector) shouldCut(camera, target archetype.Entity, position, halfExtent engine.Vec2) bool {
	now := c.stateOf(camera, target, position)
	c.current = append(c.current, now)

	i := slices.IndexFunc(c.previous, func(s targetState) bool { return s.camera == camera })
	return i < 0 || c.restoredFrames > 0 || c.jumped(c.previous[i], now, halfExtent)
}

// shouldCutGroup is shouldCut for a group, whose members are all enabled. center is its middle.
func (c *cutDetector) shouldCutGroup(camera archetype.Entity, members []member, center, halfExtent engine.Vec2) bool {
	cut := c.restoredFrames > 0
	continuous := false // some member of the last frame is still to be seen, so the camera can pan from it
	for i := range members {
		key := membership{camera, members[i].entity}
		now := c.stateOf(camera, key.member, members[i].Position)
		c.currentMembers[key] = now
		if before, known := c.previousMembers[key]; known {
			continuous = true
			cut = cut || c.jumped(before, now, halfExtent)
		}
	}

	middle := membership{camera: camera}
	c.currentMembers[middle] = targetState{position: center}
	cut = cut || !withinViews(longJump, center.Sub(c.previousMembers[middle].position), halfExtent)

	for key, before := range c.previousMembers { // look for the members that have left
		if _, stays := c.currentMembers[key]; stays || key.camera != camera {
			continue
		}
		_, alive := c.world.locate(key.member)
		before.enabled = c.world.enabled(key.member)
		continuous = continuous || before.enabled
		if alive && !before.enabled { // keep it, to tell its return from the arrival of a new member
			c.currentMembers[key] = before
		}
	}
	return cut || !continuous
}

func (c *cutDetector) stateOf(camera, target archetype.Entity, position engine.Vec2) targetState {
	state := targetState{camera: camera, target: target, position: position, enabled: c.world.enabled(target)}
	state.parent, _ = c.parents.Target(target)
	return state
}

// jumped reports whether the change in a camera's target from one frame to the next calls for a cut.
func (c *cutDetector) jumped(before, now targetState, halfExtent engine.Vec2) bool {
	moved := now.position.Sub(before.position)
	switch {
	case !withinViews(longJump, moved, halfExtent):
		return true
	case now.target != before.target: // the camera pans from one subject to another, unless the first has gone
		return !c.world.enabled(before.target)
	case now.enabled && !before.enabled: // a respawn, which may have been moved into place while it was hidden
		return true
	case withinViews(shortJump, moved, halfExtent):
		return false
	default:
		return now.parent != before.parent || c.hasTeleported(now.target)
	}
}

// withinViews reports whether a move is no longer than a number of views, along each axis.
func withinViews(views float32, moved, halfExtent engine.Vec2) bool {
	return abs(moved.X) <= 2*views*halfExtent.X && abs(moved.Y) <= 2*views*halfExtent.Y
}

// hasTeleported reports whether e or one of its ancestors has teleported since the last frame.
func (c *cutDetector) hasTeleported(e archetype.Entity) bool {
	for ; !e.IsZero(); e, _ = c.parents.Target(e) {
		if slices.Contains(c.teleported, e) {
			return true
		}
	}
	return false
}
