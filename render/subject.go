package render

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file keeps the entity that a snapping camera follows from jittering. If the rasteriser rounded the entity while
// the camera rounded itself, the two would step in different frames. So the entity is moved to a whole pixel for the
// time of drawing, along with its children, and the camera steps when it does.

// subject is the entity that a snapping camera follows, in one frame.
type subject struct {
	camera, entity archetype.Entity
	presented      bool
	bounds         Rect   // of the Follow or the Framing
	corner         pixels // where its corner would be drawn if pixelGrid.shown were zero, give or take a whole offset

	// carried says that it is moved to a whole pixel. That begins once it has moved while the camera was between
	// pixels, and not before, so that still things are drawn exactly where they are.
	carried bool
}

// tieBreak moves a carried sprite by a number of pixels that is too small to see. Text that is drawn at the centre of
// a sprite of odd size would otherwise be exactly between two pixels, and be rounded either way.
const tieBreak = 1.0 / 128

func (r *rigState) subjectOf(camera archetype.Entity) subject {
	for _, s := range r.subjects {
		if s.camera == camera {
			return s
		}
	}
	return subject{}
}

// carrier puts the subjects of one world on whole pixels.
type carrier struct {
	world   *targetWorld
	rigs    *rigState
	screen  *Screen
	assets  *assetCache
	sprites archetype.ReadHandle[Sprite]
	shapes  archetype.ReadHandle[Shape]
}

func newCarrier(s *engine.System, world *targetWorld) *carrier {
	return &carrier{
		world:   world,
		rigs:    rigsOf(s),
		screen:  engine.ReadResource[Screen](s),
		assets:  assetCacheOf(s),
		sprites: archetype.ReadOf[Sprite](world.scope),
		shapes:  archetype.ReadOf[Shape](world.scope),
	}
}

// carry makes e, whose transform is at, the subject of a camera that has just moved. It does nothing unless the camera
// snaps.
func (c *carrier) carry(camera *ownedCamera, e archetype.Entity, at engine.Transform, bounds Rect) {
	grid, snaps := c.rigs.gridOf(camera, c.screen)
	if !snaps {
		return
	}

	corner, isSprite := c.corner(e, at.Scale)
	now := subject{camera: camera.owner, entity: e, presented: c.world.presented, bounds: bounds}
	now.corner = grid.project(at.Position).add(grid.project(corner).fraction()).add(grid.phase)
	if last := grid.last; last != nil && last.subject.entity == e {
		now.carried = last.subject.carried || now.corner != last.subject.corner && grid.exact != grid.exact.rounded()
	}

	taken := slices.ContainsFunc(c.rigs.subjects, func(s subject) bool { // by another camera
		return s.carried && s.entity == e && s.presented == now.presented
	})
	if now.carried && !taken {
		shift := now.corner.rasterised().sub(now.corner)
		if isSprite {
			shift = shift.add(pixels{tieBreak, tieBreak})
		}
		c.world.nudge(e, camera.worldOffset(grid.size, grid.points(shift)))
	}
	c.rigs.subjects = append(c.rigs.subjects, now)
}

// corner returns the offset from e's position to a corner of its sprite or its box, or else zero. With that corner on
// a whole pixel, e is drawn sharp, and where the rasteriser would have put it.
func (c *carrier) corner(e archetype.Entity, scale engine.Vec2) (corner engine.Vec2, isSprite bool) {
	sprite, isSprite := c.sprites.Value(e)
	if isSprite {
		size := c.assets.size(&sprite)
		corner = engine.Vec2{X: -size.X * (0.5 + sprite.Anchor.X), Y: size.Y * (0.5 - sprite.Anchor.Y)}
		if sprite.FlipX {
			corner.X = -corner.X
		}
		if sprite.FlipY {
			corner.Y = -corner.Y
		}
	} else if shape, _ := c.shapes.Value(e); shape.kind == box {
		corner = engine.Vec2{X: shape.geometry[0], Y: shape.geometry[1]}
	}

	// The scale is rounded, or a squash and stretch would make the entity tremble.
	corner.X *= float32(math.Round(float64(scale.X)))
	corner.Y *= float32(math.Round(float64(scale.Y)))
	if !finite(corner) {
		return engine.Vec2{}, isSprite
	}
	return corner, isSprite
}

// movedTarget is an entity of the presentation that has been nudged, with the Position that it had.
type movedTarget struct {
	entity   archetype.Entity
	position engine.Position
}

// newPresentedNudge returns a function that moves an entity of the presentation until restoreTargets runs. None of
// the game's systems run in between.
func newPresentedNudge(s *engine.System, transforms engine.Transforms) func(archetype.Entity, engine.Vec2) {
	rigs := rigsOf(s)
	positions := archetype.Of[engine.Position](s)
	parents := archetype.RelationOf[engine.ChildOf](s)
	return func(e archetype.Entity, offset engine.Vec2) {
		position := positions.Get(e)
		if position == nil {
			return
		}
		parent, _ := parents.Target(e)
		if frame, found := transforms.Value(parent); found {
			frame.Position = engine.Vec2{}
			offset = frame.ToLocal(offset)
		}
		rigs.moved = append(rigs.moved, movedTarget{e, *position})
		*position = engine.Position(position.Vec().Add(offset))
	}
}

// restoreTargets is the system that puts the nudged entities of the presentation back, once they have been drawn.
func restoreTargets(s *engine.System) func() {
	rigs := rigsOf(s)
	positions := archetype.Of[engine.Position](s)
	return func() {
		for _, moved := range rigs.moved {
			if position := positions.Get(moved.entity); position != nil {
				*position = moved.position
			}
		}
		rigs.moved = rigs.moved[:0]
	}
}
