package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// shortJump is the longest jump that a camera follows with its lag, as a fraction of its view.
// Physics announces a teleport whenever a game sets a body's pose, as it may in every tick to
// aim the body. A camera that cut for each of those would never lag.
const shortJump = 1.0 / 20

// cutter decides when cameras skip their lag, because their targets in one world have not moved continuously.
type cutter struct {
	restores  engine.Reader[engine.Restored]
	teleports engine.Reader[engine.Teleported]
	parents   archetype.Relation[engine.ChildOf]
	enabled   func(archetype.Entity) bool

	restoredFrames    int                // left, in which every camera cuts
	teleported        []archetype.Entity // since the last frame
	previous, current []sighting         // of the last frame, and of this one so far
}

// sighting is a camera's target, as it was in one frame.
type sighting struct {
	camera, target, parent archetype.Entity
	position               engine.Vec2
	enabled                bool
}

func newCutter(s *engine.System, world engine.Scope, enabled func(archetype.Entity) bool) *cutter {
	return &cutter{
		restores:  engine.NewReader[engine.Restored](s),
		teleports: engine.NewReader[engine.Teleported](world),
		parents:   archetype.RelationOf[engine.ChildOf](world),
		enabled:   enabled,
	}
}

func (c *cutter) beginFrame() {
	c.previous, c.current = c.current, c.previous[:0]
	c.restoredFrames = max(c.restoredFrames-1, 0)
	for range c.restores.All() {
		c.restoredFrames = 2 // the second is for a game that answers the event, as with new bounds
	}
	c.teleported = c.teleported[:0]
	for event := range c.teleports.All() {
		if len(c.previous) > 0 { // or else every camera cuts anyway
			c.teleported = append(c.teleported, event.Entity)
		}
	}
}

// due notes where a camera's target is in this frame, and reports whether the camera is to cut to it.
// reach is how far the camera sees from its centre.
func (c *cutter) due(camera, target archetype.Entity, position, reach engine.Vec2) bool {
	now := sighting{camera: camera, target: target, position: position, enabled: c.enabled(target)}
	now.parent, _ = c.parents.Target(target)
	c.current = append(c.current, now)

	i := slices.IndexFunc(c.previous, func(s sighting) bool { return s.camera == camera && s.target == target })
	if i < 0 || c.restoredFrames > 0 {
		return true
	}
	before := c.previous[i]
	if now.enabled && !before.enabled { // a respawn, which may have been moved into place while it was hidden
		return true
	}
	moved := now.position.Sub(before.position)
	short := reach.Mul(2 * shortJump)
	if abs(moved.X) <= short.X && abs(moved.Y) <= short.Y {
		return false
	}
	return now.parent != before.parent || c.hasTeleported(target)
}

// hasTeleported reports whether e, or anything that carries it, has jumped since the last frame.
func (c *cutter) hasTeleported(e archetype.Entity) bool {
	for ; !e.IsZero(); e, _ = c.parents.Target(e) {
		if slices.Contains(c.teleported, e) {
			return true
		}
	}
	return false
}
