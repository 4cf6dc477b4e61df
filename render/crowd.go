package render

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file draws many copies of one thing by instancing. The draw list gets a single record, which describes
// how the shape or sprite looks, and an array of positions.

// Dots draws a small square at each position, and costs little more than copying the positions. A size of zero
// is one screen point. Calls in a row that differ only in their positions, such as one for
// each chunk of a query, share a draw call. Nothing is culled or interpolated.
func Dots[P ~struct{ X, Y float32 }](pen Pen, positions []P, size float32, color Color) {
	if !pen.Active() || len(positions) == 0 {
		return
	}
	size = pen.lengthOrPoints(size, 1) // zero becomes one screen point
	square := Box(size, size)
	pen.addInstances(pen.shapeRecord(&square, engine.Vec2{}, 0, &Material{Fill: color}), size, vectors(positions))
}

// Sprites is [Dots] with a sprite at each position.
func Sprites[P ~struct{ X, Y float32 }](pen Pen, positions []P, sprite Sprite) {
	if pen.Active() && len(positions) > 0 {
		pen.addInstances(pen.spriteRecord(&sprite, engine.Vec2{}, 0), 0, vectors(positions))
	}
}

// addInstances draws one record at every position. dotSize is the side of a plain square, or 0 for a sprite.
// State is the pen's clipping and shader, and Group and Depth are its place in the drawing order.
func (p *Pen) addInstances(record batch.Ref, dotSize float32, positions []engine.Vec2) {
	instances := batch.Instances{
		State:   p.state(),
		Group:   batch.Group(p.layer, p.band),
		Depth:   p.depth,
		Record:  record,
		DotSize: dotSize,
	}
	copy(p.canvas.list.AddInstances(instances, len(positions)), positions)
}

// vectors returns positions as Vec2s, without copying. The cast is sound because the constraint gives P the
// layout of a Vec2.
func vectors[P ~struct{ X, Y float32 }](positions []P) []engine.Vec2 {
	return unsafe.Slice((*engine.Vec2)(unsafe.Pointer(unsafe.SliceData(positions))), len(positions))
}
