package render

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Dots draws a small square at each position, for the price of copying them. A size of zero
// is one screen point. Calls in a row that differ only in their positions, such as one for
// each chunk of a query, share a draw call. Nothing is culled or interpolated.
func Dots[P ~struct{ X, Y float32 }](pen Pen, positions []P, size float32, color Color) {
	if !pen.Active() || len(positions) == 0 {
		return
	}
	size = pen.orPoints(size, 1)
	square := Box(size, size)
	pen.stamp(pen.shapeRecord(&square, engine.Vec2{}, 0, &Material{Fill: color}), size, vectors(positions))
}

// Sprites is [Dots] with a sprite at each position.
func Sprites[P ~struct{ X, Y float32 }](pen Pen, positions []P, sprite Sprite) {
	if pen.Active() && len(positions) > 0 {
		pen.stamp(pen.spriteRecord(&sprite, engine.Vec2{}, 0), 0, vectors(positions))
	}
}

func (p *Pen) stamp(record batch.Ref, dot float32, positions []engine.Vec2) {
	stamp := batch.Stamp{State: p.state(), Group: batch.Group(p.layer, p.band), Depth: p.depth, Record: record, Dot: dot}
	copy(p.canvas.list.Stamp(stamp, len(positions)), positions)
}

// vectors is sound because the constraint gives P the layout of a Vec2.
func vectors[P ~struct{ X, Y float32 }](positions []P) []engine.Vec2 {
	return unsafe.Slice((*engine.Vec2)(unsafe.Pointer(unsafe.SliceData(positions))), len(positions))
}
