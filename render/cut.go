package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// shortJump is the longest teleport that a camera follows smoothly, as a fraction of its view. Physics
// announces a teleport whenever a game sets a body's pose, which a game may do in every tick to aim the body.
// A camera that cut for each of those would never lag.
const shortJump = 1.0 / 20

// cutDetector decides when a camera cuts: it jumps straight to its target, with no lag, because the target has
// not moved continuously. One detector serves the targets of one world.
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

	i := slices.IndexFunc(c.previous, func(s targetState) bool { return s.camera == camera && s.target == target })
	if i < 0 || c.restoredFrames > 0 {
		return true
	}
	before := c.previous[i]
	if now.enabled && !before.enabled { // a respawn, which may have been moved into place while it was hidden
		return true
	}

	moved := now.position.Sub(before.position)
	short := halfExtent.Mul(2 * shortJump)
	if abs(moved.X) <= short.X && abs(moved.Y) <= short.Y {
		return false
	}
	return now.parent != before.parent || c.hasTeleported(target)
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
