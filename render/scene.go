package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file walks the drawable entities of one world, the simulation or the presentation. A chunk is a block of
// entities with the same component types: each type is a column (a slice), and each entity is a row. For each
// view (what one camera sees), every visible row gets a record, which describes its quad and is written in
// records.go, and an item, which is a reference to the record with the keys that sort it into drawing order.

// scene adds one world's entities to the draw list. It works a chunk at a time, in short loops that each read
// a column or two, so that a column which a chunk lacks costs nothing.
type scene struct {
	list           *batch.List
	assets         *assetCache
	motion         *engine.Interpolator // nil in the presentation
	worldTransform func(archetype.Entity, engine.Transform) engine.Transform

	shapes   *drawables[Shape, Material]
	sprites  *drawables[Sprite, Animation]
	overlaid *drawables[Overlays, Animation] // the Animation column is not used
	children archetype.ReadHandle[engine.ChildOf]

	chunk             // the current chunk
	poseBuffers poses // scratch space for its poses
	cullBuffers
}

// poses is a chunk's transforms. rotations and scales may be nil, which means no rotation and no scaling.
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

// drawables is the query for entities that have a Look, such as a Sprite, and perhaps an Extra, such as an
// Animation.
type drawables[Look, Extra any] = archetype.Query8[Look, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader]

func newDrawables[Look, Extra any](in archetype.Scope) *drawables[Look, Extra] {
	return archetype.NewQuery8[Look, Extra, engine.Position, engine.Rotation, engine.Scale, Layer, ByY, Shader](in,
		archetype.Read[Look](), archetype.Read[engine.Position](), archetype.Without[Hidden](),
		archetype.ReadOptional[Extra](), archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[engine.Scale](),
		archetype.ReadOptional[Layer](), archetype.ReadOptional[ByY](), archetype.ReadOptional[Shader]())
}

func newScene(in archetype.Scope, list *batch.List, assets *assetCache, worldTransform func(archetype.Entity, engine.Transform) engine.Transform) *scene {
	return &scene{
		list:           list,
		assets:         assets,
		worldTransform: worldTransform,
		children:       archetype.ReadOf[engine.ChildOf](in),
		shapes:         newDrawables[Shape, Material](in),
		sprites:        newDrawables[Sprite, Animation](in),
		overlaid:       newDrawables[Overlays, Animation](in),
	}
}

// drawScene is the system that adds the entities in each view to the draw list. It runs last, so that what the game
// does in Draw counts in the same frame.
func drawScene(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	assets := assetCacheOf(s)
	motion := engine.NewInterpolator(s) // blends the simulation's last two ticks
	// A scene gathers one world's entities. Place gives a child's transform in the world.
	simulated := newScene(s.Sim(), list, assets, motion.Place)
	simulated.motion = &motion
	presented := newScene(s, list, assets, engine.TransformsOf(s).Place)
	var bounds []viewBounds
	return func() {
		bounds = bounds[:0]
		for i := range list.Views {
			bounds = append(bounds, viewBounds{center: list.Views[i].Center, halfExtent: list.Views[i].HalfExtent})
		}
		simulated.gather(bounds)
		presented.gather(bounds)
	}
}

// gather adds to each view the entities inside its bounds. The sort is stable, so the order here is the order
// in which one entity's parts are drawn: shape, sprite, overlays.
func (s *scene) gather(bounds []viewBounds) {
	gatherKind(s, s.shapes, bounds, (*scene).addShapes)
	gatherKind(s, s.sprites, bounds, (*scene).addSprites)
	gatherKind(s, s.overlaid, bounds, (*scene).addOverlays)
}

// gatherKind makes each chunk of query the current one in turn, and calls add for each view that may see it.
func gatherKind[Look, Extra any](s *scene, query *drawables[Look, Extra], bounds []viewBounds, add func(*scene, *batch.View, viewBounds, []Look, []Extra)) {
	for chunk := range query.Chunks() {
		var looks []Look
		var extras []Extra
		s.entities = chunk.Entities()
		looks, extras, s.positions, s.rotations, s.scales, s.layers, s.byY, s.shaders = chunk.Columns()
		s.resolvePoses()
		for i := range bounds {
			view := &s.list.Views[i]
			if s.layers != nil || view.Sees(0) { // entities with no Layer are on layer 0
				add(s, view, bounds[i], looks, extras)
			}
		}
	}
}

// resolvePoses replaces the current chunk's transforms with those that it is drawn at: world transforms for
// children, and interpolated ones in the simulation.
func (s *scene) resolvePoses() {
	n := len(s.entities)
	out := &s.poseBuffers
	if n > len(s.allRows) {
		size := max(n, 2*len(s.allRows))
		*out = poses{
			positions: make([]engine.Position, size),
			rotations: make([]engine.Rotation, size),
			scales:    make([]engine.Scale, size),
		}
		s.cullBuffers = newCullBuffers(size)
	}

	switch {
	case n == 0:
	case s.children.Has(s.entities[0]): // if one entity of a chunk has a parent, all have
		for i, e := range s.entities {
			at := engine.Transform{Position: s.positions[i].Vec(), Scale: s.scale(int32(i))}
			if s.rotations != nil {
				at.Angle = s.rotations[i].Angle
			}
			at = s.worldTransform(e, at)
			out.positions[i] = engine.Position(at.Position)
			out.rotations[i].Angle = at.Angle
			out.scales[i] = engine.Scale(at.Scale)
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

// addItems adds an item to view for each row. The rows' records are consecutive in the draw list: first refers
// to the first one, and words is the size of each, in units of batch.Word.
func (s *scene) addItems(view *batch.View, rows []int32, first, words batch.Ref) {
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
			items[i].Ref = s.list.With(items[i].Ref, batch.State{Shader: s.assets.shader(&s.shaders[row])})
		}
	}

	// If the items are in order among themselves, only the first and the last need checking.
	presented := s.motion == nil
	if ascending && len(items) > 0 {
		view.CheckOrder(items[:1], presented)
		items = items[len(items)-1:]
	}
	view.CheckOrder(items, presented)
}

// writeItems fills in an item for each row, and reports whether the entities' indices ascend. It is never
// inlined, so that its loop has the registers to itself.
//
//go:noinline
func writeItems(items []batch.Item, rows []int32, entities []archetype.Entity, group uint32, ref, words batch.Ref) (ascending bool) {
	items = items[:len(rows)]
	var last int64
	var steps int64 // the differences between indices, ORed together: negative if any difference was
	for i, row := range rows {
		it := &items[i]
		index := entities[row].Index()
		it.Keys[batch.GroupKey] = group
		it.Keys[batch.DepthKey] = 0
		it.Keys[batch.EntityKey] = index
		it.Ref = ref
		ref += words
		steps |= int64(index) - last
		last = int64(index)
	}
	return steps >= 0
}

// writeLayers sets the items' group keys, and reports whether the rows are all on one layer.
//
//go:noinline
func writeLayers(items []batch.Item, rows []int32, layers []Layer, band batch.Band) (alike bool) {
	items = items[:len(rows)]
	some := uint32(0)   // the bits that are set in some key
	every := ^uint32(0) // the bits that are set in every key
	for i, row := range rows {
		group := batch.Group(int32(layers[row]), band)
		items[i].Keys[batch.GroupKey] = group
		some |= group
		every &= group
	}
	return some == every
}

// writeDepths sets the items' depth keys, from the rows' heights.
//
//go:noinline
func writeDepths(items []batch.Item, rows []int32, positions []engine.Position, byY []ByY) {
	items = items[:len(rows)]
	byY = byY[:len(positions)]
	for i, row := range rows {
		items[i].Keys[batch.DepthKey] = batch.Depth(positions[row].Y + byY[row].Offset)
	}
}
