package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file walks the drawable entities of one world, the simulation or the presentation. A chunk is a block of
// entities with the same component types: each type is a column (a slice), and each entity is a row. The walk only
// collects the chunks' columns. build.go then turns them into the draw list, on all workers.

// scene is the drawable entities of one world.
type scene struct {
	motion *engine.Interpolator // nil in the presentation
	looks  *lookTable           // nil in the presentation
	frames interface {          // gives the transforms in the world at which entities are drawn
		Value(archetype.Entity) (engine.Transform, bool)
		Place(archetype.Entity, engine.Transform) engine.Transform
	}
	parents archetype.Relation[engine.ChildOf]

	shapes   drawables[Shape, Material]
	sprites  drawables[Sprite, Animation]
	overlaid drawables[Overlays, Animation] // the Animation column is not used
}

// poses is a chunk's transforms. rotations and scales may be nil, which means no rotation and no scaling.
type poses struct {
	positions []engine.Position
	rotations []engine.Rotation
	scales    []engine.Scale
}

// chunk is the columns of some entities, for one kind of drawing: it has either shapes, sprites or overlays.
// Optional columns may be nil.
type chunk struct {
	entities []archetype.Entity
	poses
	layers  []Layer
	byY     []ByY
	shaders []Shader
	styles

	shapes     []Shape
	materials  []Material
	sprites    []Sprite
	animations []Animation
	overlays   []Overlays
}

func (c *chunk) scale(row int32) engine.Vec2 {
	if c.scales == nil {
		return unscaled()
	}
	return c.scales[row].Vec()
}

// drawables finds the entities that have a Form, such as a Sprite, and perhaps an Extra, such as an Animation.
type drawables[Form, Extra any] struct {
	query  *archetype.Query8[Form, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader]
	styles *styleReader // for the columns that query has no room for
}

func newDrawables[Form, Extra any](in archetype.Scope) drawables[Form, Extra] {
	return drawables[Form, Extra]{
		query: archetype.NewQuery8[Form, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader](in,
			archetype.Read[Form](), archetype.Read[engine.Position](), archetype.Without[Hidden](),
			archetype.ReadOptional[Extra](), archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[engine.Scale](),
			archetype.ReadOptional[Layer](), archetype.ReadOptional[ByY](), archetype.ReadOptional[Shader]()),
		styles: newStyleReader(in, archetype.With[Form](), archetype.With[engine.Position](), archetype.Without[Hidden]()),
	}
}

func newScene(in archetype.Scope) *scene {
	return &scene{
		parents:  archetype.RelationOf[engine.ChildOf](in),
		shapes:   newDrawables[Shape, Material](in),
		sprites:  newDrawables[Sprite, Animation](in),
		overlaid: newDrawables[Overlays, Animation](in),
	}
}

// drawScene is the system that adds the entities in each view to the draw list. It runs last, so that what the game
// does in Draw counts in the same frame.
func drawScene(s *engine.System) func() {
	motion := engine.NewInterpolator(s) // blends the simulation's last two ticks
	simulated := newScene(s.Sim())
	simulated.motion = &motion
	simulated.looks = lookTableOf(s)
	simulated.frames = motion
	presented := newScene(s)
	presented.frames = engine.TransformsOf(s)

	list := engine.Resource[batch.List](s)
	workers := archetype.WorkersOf(s)
	list.SetWorkers(workers)
	b := newBuilder(list, assetCacheOf(s), workers, s.Fail)
	return func() {
		after := b.addScene(simulated, 0)
		b.addScene(presented, after)
	}
}

// collect gives the builder all the scene's chunks. The sort is stable, so the order here is the order in which one
// entity's parts are drawn: shape, sprite, overlays.
func (s *scene) collect(b *builder) {
	s.shapes.collect(b, func(c *chunk, shapes []Shape, materials []Material) {
		c.shapes = shapes
		c.materials = materials
	})
	s.sprites.collect(b, func(c *chunk, sprites []Sprite, animations []Animation) {
		c.sprites = sprites
		c.animations = animations
	})
	s.overlaid.collect(b, func(c *chunk, overlays []Overlays, _ []Animation) { c.overlays = overlays })
}

// collect gives the builder the chunks of one kind. keep stores the two columns that are particular to that kind.
func (d *drawables[Form, Extra]) collect(b *builder, keep func(*chunk, []Form, []Extra)) {
	d.styles.rewind()
	for run := range d.query.Chunks() {
		entities := run.Entities()
		forms, extras, positions, rotations, scales, layers, byY, shaders := run.Columns()
		for from := 0; from < len(entities); { // more than once only if some styles are disabled
			styles, n := d.styles.next(entities[from:])
			c := b.addChunk(n)
			c.entities = part(entities, from, n)
			c.positions = part(positions, from, n)
			c.rotations = part(rotations, from, n)
			c.scales = part(scales, from, n)
			c.layers = part(layers, from, n)
			c.byY = part(byY, from, n)
			c.shaders = part(shaders, from, n)
			c.styles = styles
			keep(c, part(forms, from, n), part(extras, from, n))
			from += n
		}
	}
}

// part returns n rows of a column, or nil if the column is absent.
func part[T any](column []T, from, n int) []T {
	if column == nil {
		return nil
	}
	return column[from : from+n]
}
