package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/team"
)

// This file walks the drawable entities of one world, the simulation or the presentation. A chunk is a block of
// entities with the same component types: each type is a column (a slice), and each entity is a row. The walk only
// collects the chunks' columns. build.go then turns them into the draw list, on all workers.

// scene is the drawable entities of one world.
type scene struct {
	motion *engine.Interpolator // nil in the presentation
	looks  *lookTable           // in the presentation, the fades of Fleeting entities
	frames interface {          // gives the transforms in the world at which entities are drawn
		Value(archetype.Entity) (engine.Transform, bool)
		Place(archetype.Entity, engine.Transform) engine.Transform
	}
	parents archetype.Relation[engine.ChildOf]

	shapes   drawables[Shape, Material]
	sprites  drawables[Sprite, Animation]
	overlaid drawables[Overlays, Animation] // the Animation column is not used
	texts    drawables[Text, Animation]     // nor is this one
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
		texts:    newDrawables[Text, Animation](in),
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
	presented.looks = fadesOf(s)
	presented.frames = engine.TransformsOf(s)

	list := engine.Resource[batch.List](s)
	workers := team.New(archetype.WorkersOf(s))
	list.SetTeam(workers)
	b := newBuilder(list, assetCacheOf(s), workers, s.Fail)
	return func() { b.addScenes(simulated, presented) }
}

// collect gives the builder all the scene's chunks. The sort is stable, so the order here is the order in which one
// entity's parts are drawn: shape, sprite, overlays, text.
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
	s.texts.collect(b, func(c *chunk, texts []Text, _ []Animation) { c.texts = texts })
}

// collect gives the builder the chunks of one kind. keep stores the two columns that are particular to that kind.
func (d *drawables[Form, Extra]) collect(b *builder, keep func(*chunk, []Form, []Extra)) {
	d.styles.rewind()
	c := &b.incoming
	*c = chunk{}
	for run := range d.query.Chunks() {
		var forms []Form
		var extras []Extra
		c.entities = run.Entities()
		forms, extras, c.positions, c.rotations, c.scales, c.layers, c.byY, c.shaders = run.Columns()
		keep(c, forms, extras)

		var n int
		c.styles, n = d.styles.next(c.entities)
		for n < len(c.entities) { // some styles are disabled
			front := c.part(0, n)
			b.addChunk(&front)
			c.styles = styles{}
			*c = c.part(n, len(c.entities)-n)
			c.styles, n = d.styles.next(c.entities)
		}
		b.addChunk(c)
	}
}
