package render

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Occluder is the component that makes an entity cast a shadow from each [Light] that has Shadows. It may be in either
// world. The zero Occluder has the form of the entity's own [Shape].
//
// Light falls on an occluder's own face, and stops at its far side. A light that is inside an occluder ignores it, so a
// hero can carry a torch and still cast shadows from other lights.
type Occluder struct {
	// Shape is its form, in place of the entity's own.
	Shape Shape
	// Points are the corners of a polygon around the entity's position, in place of any Shape. They may run either way
	// round, and the polygon may be concave.
	Points []engine.Vec2
	// Chain makes Points a line of thin walls, and not a polygon. A chain has no inside, even if it ends where it begins.
	Chain bool
	// SelfShadow stops light at the near side, which leaves the occluder's own face dark.
	SelfShadow bool
}

// Wall adds a thin wall for this frame, which stops light from both sides.
func (c *Canvas) Wall(from, to engine.Vec2) { c.lights().AddSegment(from, to, batch.TwoSided) }

// OneSidedWall adds a wall for this frame that stops only the light from its left, as seen on the way from from to to. So walls
// that run anticlockwise round a solid leave its face lit, as an [Occluder] does, and clockwise ones leave it dark.
func (c *Canvas) OneSidedWall(from, to engine.Vec2) { c.lights().AddSegment(from, to, batch.OneSided) }

// check returns what is wrong with the Occluder of an entity.
func (o *Occluder) check(e archetype.Entity, hasShape bool) error {
	var fault string
	switch n := len(o.Points); {
	case n == 0 && !o.Chain:
		if hasShape || o.Shape != (Shape{}) {
			return nil
		}
		fault = "has no form; set its Shape or its Points, or give the entity a Shape"
	case o.Shape != (Shape{}):
		fault = "has a Shape, so it can have neither Points nor Chain"
	case o.Chain && n < 2:
		fault = "is a Chain, which needs at least 2 Points"
	case !o.Chain && n < 3:
		fault = "is a polygon, which needs at least 3 Points; set Chain for a thin wall"
	default:
		return nil
	}
	return fmt.Errorf("render: the Occluder of %v %s", e, fault)
}

// reach returns a distance from the position that no part of the occluder exceeds. shape serves if it has no Points.
func (o *Occluder) reach(shape *Shape, scale engine.Vec2) float32 {
	if len(o.Points) == 0 {
		return shape.reach(scale)
	}
	var reach float32
	for _, p := range o.Points {
		reach = max(reach, abs(p.X*scale.X)+abs(p.Y*scale.Y))
	}
	return reach
}
