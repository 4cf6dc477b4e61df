package render

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/tiles"
)

// This file reads the components that say how a map is drawn, or an entity that shows one of its tiles.

// mapReader reads them for one system.
type mapReader struct {
	fail    func(error)
	assets  *assetCache
	motion  placer
	looks   *lookTable
	parents archetype.Relation[engine.ChildOf]

	// objects matches the entities of objects that have no picture of their own.
	objects *archetype.Query4[tilemap.Object, engine.Position, engine.Rotation, engine.Scale]

	hidden  optional[Hidden]
	layers  optional[Layer]
	byY     optional[ByY]
	shaders optional[Shader]
	blends  optional[Blend]
	flashes optional[Flash]
}

// placer gives the transform in the world at which an entity is drawn.
type placer interface {
	Place(archetype.Entity, engine.Transform) engine.Transform
}

// optional reads a component that counts only while it is enabled.
type optional[T any] struct {
	values archetype.ReadHandle[T]
	flags  archetype.Handle[T] // only to ask whether the component is enabled, which a ReadHandle cannot tell
}

func optionalOf[T any](sim archetype.Scope, world *engine.World) optional[T] {
	return optional[T]{archetype.ReadOf[T](sim), archetype.Of[T](world)}
}

func (o optional[T]) of(e archetype.Entity) (value T, found bool) {
	if !o.flags.Enabled(e) {
		return value, false
	}
	return o.values.Value(e)
}

func newMapReader(s *engine.System) *mapReader {
	r := mapReaderIn(s.Sim(), engine.Resource[shared](s).sim)
	r.fail = s.Fail
	r.assets = assetCacheOf(s)
	r.motion = engine.NewInterpolator(s)
	r.looks = lookTableOf(s)
	return r
}

// mapReaderIn returns a reader that has only its accessors. sim is a scope of world.
func mapReaderIn(sim archetype.Scope, world *engine.World) *mapReader {
	return &mapReader{
		parents: archetype.RelationOf[engine.ChildOf](sim),
		objects: archetype.NewQuery4[tilemap.Object, engine.Position, engine.Rotation, engine.Scale](sim,
			archetype.Read[tilemap.Object](), archetype.Read[engine.Position](),
			archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[engine.Scale](),
			archetype.Without[Sprite](), archetype.Without[Shape](), archetype.Without[Hidden]()),
		hidden:  optionalOf[Hidden](sim, world),
		layers:  optionalOf[Layer](sim, world),
		byY:     optionalOf[ByY](sim, world),
		shaders: optionalOf[Shader](sim, world),
		blends:  optionalOf[Blend](sim, world),
		flashes: optionalOf[Flash](sim, world),
	}
}

// read returns the maps that are to be drawn, in the memory of the last frame's.
func (r *mapReader) read(drawn []tiles.Map, maps tilemap.Maps) []tiles.Map {
	drawn = drawn[:0]
	for in := range maps.All() {
		if _, hidden := r.hidden.of(in.Entity()); hidden {
			continue
		}
		drawn = slices.Grow(drawn, 1)[:len(drawn)+1]
		m := &drawn[len(drawn)-1]
		*m = tiles.Map{Instance: in, Objects: m.Objects[:0]}
		m.At = in.Origin()
		if _, child := r.parents.Target(in.Entity()); !child { // a map ignores its parent, but the interpolator would not
			m.At = r.motion.Place(in.Entity(), engine.Transform{Position: m.At, Scale: unscaled()}).Position
		}
		if look := r.looks.find(in.Entity()); look != nil {
			m.At = m.At.Add(look.Offset)
		}
	}
	clear(drawn[len(drawn):cap(drawn)]) // they would keep their files in memory
	r.readObjects(drawn)
	return drawn
}

// readObjects gives each map the entities that show its tiles.
func (r *mapReader) readObjects(drawn []tiles.Map) {
	for chunk := range r.objects.Chunks() {
		objects, positions, rotations, scales := chunk.Columns()
		for row, e := range chunk.Entities() {
			object := &objects[row]
			if object.Cell.Tile() == 0 {
				continue
			}
			i, found := slices.BinarySearchFunc(drawn, object.Map, func(m tiles.Map, e archetype.Entity) int { return m.Entity().Compare(e) })
			if !found {
				continue
			}
			at := r.motion.Place(e, localTransform(row, positions, rotations, scales))
			if look := r.looks.find(e); look != nil {
				at.Position = at.Position.Add(look.Offset)
				at.Scale = times(at.Scale, look.scale())
			}
			drawn[i].Objects = append(drawn[i].Objects, tiles.Object{Object: *object, Entity: e, At: at})
		}
	}
}

// Appearance reads an entity's components and its look. y is where the entity is drawn.
func (r *mapReader) Appearance(e archetype.Entity, y float32) tiles.Appearance {
	layer, hasLayer := r.layers.of(e)
	byY, isByY := r.byY.of(e)
	a := tiles.Appearance{Layer: int32(layer), HasLayer: hasLayer, ByY: isByY, Y: y + byY.Offset}

	blend, _ := r.blends.of(e)
	if blend > BlendScreen {
		r.fail(fmt.Errorf("render: draw %v with Blend %d: there is no such mode; %s", e, blend, blendRemedy))
	}
	a.State.Blend = batch.Blend(blend)
	if flash, found := r.flashes.of(e); found && flash.Amount > 0 {
		a.State.Flash = flash.rgba()
	}
	if shader, found := r.shaders.of(e); found {
		a.State.Shader = r.assets.shader(&shader)
	}

	var tint Color
	if look := r.looks.find(e); look != nil {
		tint = look.Tint
		a.Y -= look.Offset.Y // a look does not change the order
		if flash := look.Flash.packed(); a.State.Flash.A != 0 {
			store(&a.State.Flash, flashOver(flash, a.State.Flash))
		} else if look.Flash.Amount > 0 {
			store(&a.State.Flash, flash)
		}
	}
	a.Tint = color.NRGBA(tint.orWhite())
	return a
}
