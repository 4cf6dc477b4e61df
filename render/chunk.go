package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file defines a chunk, the columns of some entities as the renderer reads them, and cuts and joins chunks.

// poses is a chunk's transforms. rotations and scales may be nil, which means no rotation and no scaling.
type poses struct {
	positions []engine.Position
	rotations []engine.Rotation
	scales    []engine.Scale
}

// chunk is the columns of some entities, for one kind of drawing: it has either shapes, sprites, overlays or texts.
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
	texts      []Text
}

func (c *chunk) scale(row int32) engine.Vec2 {
	if c.scales == nil {
		return unscaled()
	}
	return c.scales[row].Vec()
}

// layout returns a number that is the same for chunks that have the same columns.
func (c *chunk) layout() uint {
	return bit(c.rotations)<<0 | bit(c.scales)<<1 | bit(c.layers)<<2 | bit(c.byY)<<3 |
		bit(c.shaders)<<4 | bit(c.blends)<<5 | bit(c.flashes)<<6 | bit(c.shapes)<<7 |
		bit(c.materials)<<8 | bit(c.sprites)<<9 | bit(c.animations)<<10 | bit(c.overlays)<<11 |
		bit(c.texts)<<12
}

func bit[T any](column []T) uint {
	if column == nil {
		return 0
	}
	return 1
}

// part returns n rows of the chunk.
func (c *chunk) part(from, n int) (rows chunk) {
	rows.entities = part(c.entities, from, n)
	rows.positions = part(c.positions, from, n)
	rows.rotations = part(c.rotations, from, n)
	rows.scales = part(c.scales, from, n)
	rows.layers = part(c.layers, from, n)
	rows.byY = part(c.byY, from, n)
	rows.shaders = part(c.shaders, from, n)
	rows.blends = part(c.blends, from, n)
	rows.flashes = part(c.flashes, from, n)
	rows.shapes = part(c.shapes, from, n)
	rows.materials = part(c.materials, from, n)
	rows.sprites = part(c.sprites, from, n)
	rows.animations = part(c.animations, from, n)
	rows.overlays = part(c.overlays, from, n)
	rows.texts = part(c.texts, from, n)
	return rows
}

// part returns n rows of a column, or nil if the column is absent.
func part[T any](column []T, from, n int) []T {
	if column == nil {
		return nil
	}
	return column[from : from+n]
}

// join lengthens c by copies of the rows of more, which it keeps in store. c must be empty, or have the layout of more and
// be at the end of store.
func (c *chunk) join(more, store *chunk) {
	joinColumn(&c.entities, more.entities, &store.entities)
	joinColumn(&c.positions, more.positions, &store.positions)
	joinColumn(&c.rotations, more.rotations, &store.rotations)
	joinColumn(&c.scales, more.scales, &store.scales)
	joinColumn(&c.layers, more.layers, &store.layers)
	joinColumn(&c.byY, more.byY, &store.byY)
	joinColumn(&c.shaders, more.shaders, &store.shaders)
	joinColumn(&c.blends, more.blends, &store.blends)
	joinColumn(&c.flashes, more.flashes, &store.flashes)
	joinColumn(&c.shapes, more.shapes, &store.shapes)
	joinColumn(&c.materials, more.materials, &store.materials)
	joinColumn(&c.sprites, more.sprites, &store.sprites)
	joinColumn(&c.animations, more.animations, &store.animations)
	joinColumn(&c.overlays, more.overlays, &store.overlays)
	joinColumn(&c.texts, more.texts, &store.texts)
}

func joinColumn[T any](column *[]T, more []T, store *[]T) {
	if more != nil {
		*store = append(*store, more...)
		*column = (*store)[len(*store)-len(*column)-len(more):]
	}
}
