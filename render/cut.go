package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file decides when a camera with a [Follow] component cuts, that is, jumps straight to its target in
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
	enabled   func(archetype.Entity) bool

	restoredFrames    int                // how many more frames every camera cuts in, after a restore
	teleported        []archetype.Entity // the entities that have teleported since the last frame
	previous, current []targetState      // the targets of the last frame, and of this one so far
}

// targetState is a camera's target, as it was in one frame.
type targetState struct {
	camera, target, parent archetype.Entity
	position               engine.Vec2
	enabled                bool
}

func newCutDetector(s *engine.System, world engine.Scope, enabled func(archetype.Entity) bool) *cutDetector {
	return &cutDetector{
		restores:  engine.NewReader[engine.Restored](s),
		teleports: engine.NewReader[engine.Teleported](world),
		parents:   archetype.RelationOf[engine.ChildOf](world),
		enabled:   enabled,
	}
}

// beginFrame reads the restores and teleports since the last frame.
func (c *cutDetector) beginFrame() {
	c.previous, c.current = c.current, c.previous[:0]

	c.restoredFrames = max(c.restoredFrames-1, 0)
	for range c.restores.All() {
		c.restoredFrames = 2 // the second frame is for a game that reacts to the restore, for example with new bounds
	}

	c.teleported = c.teleported[:0]
	for event := range c.teleports.All() {
		if len(c.previous) > 0 { // with no earlier targets, every camera cuts anyway
			c.teleported = append(c.teleported, event.Entity)
		}
	}
}

// shouldCut records where a camera's target is in this frame, and reports whether the camera must cut to it.
// halfExtent is how far the camera sees from its centre.
func (c *cutDetector) shouldCut(camera, target archetype.Entity, position, halfExtent engine.Vec2) bool {
	now := targetState{camera: camera, target: target, position: position, enabled: c.enabled(target)}
	now.parent, _ = c.parents.Target(target)
	c.current = append(c.current, now)

	i := slices.IndexFunc(c.previous, func(s targetState) bool { return s.camera == camera })
	if i < 0 || c.restoredFrames > 0 {
		return true
	}
	before := c.previous[i]
	moved := now.position.Sub(before.position)
	within := func(views float32) bool {
		return abs(moved.X) <= 2*views*halfExtent.X && abs(moved.Y) <= 2*views*halfExtent.Y
	}
	switch {
	case !within(longJump):
		return true
	case now.target != before.target: // the camera pans from one subject to another, unless the first has gone
		return !c.enabled(before.target)
	case now.enabled && !before.enabled: // a respawn, which may have been moved into place while it was hidden
		return true
	case within(shortJump):
		return false
	default:
		return now.parent != before.parent || c.hasTeleported(target)
	}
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
