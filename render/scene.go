package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// scene lists one world's entities. It works a chunk at a time, in short loops that each
// read a column or two, so that a column which a table lacks costs nothing.
type scene struct {
	list   *batch.List
	media  *media
	motion *engine.Interpolator // nil in the presentation
	place  func(archetype.Entity, engine.Transform) engine.Transform

	shapes   *drawables[Shape, Material]
	sprites  *drawables[Sprite, Animation]
	overlaid *drawables[Overlays, Animation] // which has no use for the second
	children archetype.ReadHandle[engine.ChildOf]

	chunk       // the one in hand
	posed poses // scratch for its poses
	sieve
}

// poses is a chunk's transforms. The last two are nil where they would change nothing.
type poses struct {
	positions []engine.Position
	rotations []engine.Rotation
	scales    []engine.Scale
}

// chunk is the columns that every kind of drawing has. Optional ones may be nil.
type chunk struct {
	entities []archetype.Entity
	poses    // as they are drawn
	layers   []Layer
	byY      []ByY
	shaders  []Shader
}

// drawables finds the entities that have a Look, and perhaps an Extra.
type drawables[Look, Extra any] = archetype.Query8[Look, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader]

func newDrawables[Look, Extra any](in archetype.Scope) *drawables[Look, Extra] {
	terms := slices.Concat(
		[]archetype.Term{archetype.Read[Look](), archetype.Read[engine.Position](), archetype.Without[Hidden]()},
		optional[Extra](), optional[engine.Rotation](), optional[engine.Scale](), optional[Layer](), optional[ByY](), optional[Shader]())
	return archetype.NewQuery8[Look, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader](in, terms...)
}

func optional[T any]() []archetype.Term {
	return []archetype.Term{archetype.Read[T](), archetype.Optional[T]()}
}

func newScene(in archetype.Scope, list *batch.List, media *media, place func(archetype.Entity, engine.Transform) engine.Transform) *scene {
	return &scene{
		list: list, media: media, place: place, children: archetype.ReadOf[engine.ChildOf](in),
		shapes: newDrawables[Shape, Material](in), sprites: newDrawables[Sprite, Animation](in), overlaid: newDrawables[Overlays, Animation](in),
	}
}

// gather adds what each view sees to it. Sorting keeps the order of equals, so the order
// here is that of one entity's parts.
func (s *scene) gather(sights []sight) {
	gatherKind(s, s.shapes, sights, (*scene).addShapes)
	gatherKind(s, s.sprites, sights, (*scene).addSprites)
	gatherKind(s, s.overlaid, sights, (*scene).addOverlays)
}

func gatherKind[Look, Extra any](s *scene, query *drawables[Look, Extra], sights []sight, add func(*scene, *batch.View, sight, []Look, []Extra)) {
	for chunk := range query.Chunks() {
		var looks []Look
		var extras []Extra
		s.entities = chunk.Entities()
		looks, extras, s.positions, s.rotations, s.scales, s.layers, s.byY, s.shaders = chunk.Columns()
		s.pose()
		for i, sight := range sights {
			if view := &s.list.Views[i]; s.layers != nil || view.Sees(0) {
				add(s, view, sight, looks, extras)
			}
		}
	}
}

// pose replaces the chunk's own transforms with those that it is drawn at.
func (s *scene) pose() {
	n := len(s.entities)
	out := &s.posed
	if n > len(s.all) {
		n := max(n, 2*len(s.all))
		*out, s.sieve = poses{make([]engine.Position, n), make([]engine.Rotation, n), make([]engine.Scale, n)}, newSieve(n)
	}
	switch {
	case n == 0:
	case s.children.Has(s.entities[0]): // then so has the whole table
		for i, e := range s.entities {
			at := engine.Transform{Position: s.positions[i].Vec(), Scale: s.scale(int32(i))}
			if s.rotations != nil {
				at.Angle = s.rotations[i].Angle
			}
			at = s.place(e, at)
			out.positions[i], out.rotations[i].Angle, out.scales[i] = engine.Position(at.Position), at.Angle, engine.Scale(at.Scale)
		}
		s.poses = poses{out.positions[:n], out.rotations[:n], out.scales[:n]}
	case s.motion != nil:
		s.positions = s.motion.AppendPositions(out.positions[:0], s.entities, s.positions)
		if s.rotations != nil {
			s.rotations = s.motion.AppendRotations(out.rotations[:0], s.entities, s.rotations)
		}
	}
}

func (c *chunk) scale(row int32) engine.Vec2 {
	if c.scales == nil {
		return unscaled()
	}
	return c.scales[row].Vec()
}

// enlist gives a view the items of some rows, whose records lie side by side from first on.
func (s *scene) enlist(view *batch.View, rows []int32, first, words batch.Ref) {
	band := batch.Entities
	if s.byY != nil {
		band = batch.ByY
		view.Deep = true
	}
	items := view.Add(len(rows))
	ascending := writeItems(items, rows, s.entities, batch.Group(0, band), first, words)
	if s.layers != nil {
		ascending = writeLayers(items, rows, s.layers, band) && ascending
	}
	if s.byY != nil {
		writeDepths(items, rows, s.positions, s.byY)
	}
	if s.shaders != nil {
		for i, row := range rows {
			items[i].Ref = s.list.With(items[i].Ref, batch.State{Shader: s.media.shader(&s.shaders[row])})
		}
	}
	if ascending && len(items) > 0 { // then the ends speak for the rest
		view.Check(items[:1], s.motion == nil)
		items = items[len(items)-1:]
	}
	view.Check(items, s.motion == nil)
}

// writeItems reports whether the entities came in order. It is never inlined, so that its
// loop has the registers to itself.
//
//go:noinline
func writeItems(items []batch.Item, rows []int32, entities []archetype.Entity, group uint32, ref, words batch.Ref) (ascending bool) {
	items = items[:len(rows)]
	var last, steps int64
	for i, row := range rows {
		it := &items[i]
		index := entities[row].Index()
		it.Keys[batch.GroupKey], it.Keys[batch.DepthKey], it.Keys[batch.EntityKey], it.Ref = group, 0, index, ref
		ref, last, steps = ref+words, int64(index), steps|(int64(index)-last)
	}
	return steps >= 0
}

// writeLayers reports whether the rows are all on one layer.
//
//go:noinline
func writeLayers(items []batch.Item, rows []int32, layers []Layer, band batch.Band) (alike bool) {
	items = items[:len(rows)]
	some, every := uint32(0), ^uint32(0) // the bits that their keys have
	for i, row := range rows {
		group := batch.Group(int32(layers[row]), band)
		items[i].Keys[batch.GroupKey] = group
		some |= group
		every &= group
	}
	return some == every
}

//go:noinline
func writeDepths(items []batch.Item, rows []int32, positions []engine.Position, byY []ByY) {
	items = items[:len(rows)]
	byY = byY[:len(positions)]
	for i, row := range rows {
		items[i].Keys[batch.DepthKey] = batch.Depth(positions[row].Y + byY[row].Offset)
	}
}
