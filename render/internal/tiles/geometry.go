package tiles

import (
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file converts between a layer's pixels, in which y runs down, and the records of sprites, in which it runs up.

// box is an upright rectangle in a layer's pixels.
type box struct{ left, top, right, bottom float32 }

func boxAround(p mapfile.Point) box { return box{p.X, p.Y, p.X, p.Y} }

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

func (b box) intersect(c box) box {
	return box{max(b.left, c.left), max(b.top, c.top), min(b.right, c.right), min(b.bottom, c.bottom)}
}

// overlaps is false if either box has a NaN.
func (b box) overlaps(c box) bool {
	return b.left < c.right && c.left < b.right && b.top < c.bottom && c.top < b.bottom
}

func (b box) moved(x, y float32) box { return box{b.left + x, b.top + y, b.right + x, b.bottom + y} }

// grown returns the box that c sweeps as its origin moves all over b.
func (b box) grown(c box) box {
	return box{b.left + c.left, b.top + c.top, b.right + c.right, b.bottom + c.bottom}
}

// reaching returns the places at which the origin of c must be for c to touch b.
func (b box) reaching(c box) box { return b.grown(box{-c.right, -c.bottom, -c.left, -c.top}) }

func (b box) empty() bool { return b.left >= b.right || b.top >= b.bottom }

func (b box) finite() bool { return (b.right-b.left+b.bottom-b.top)*0 == 0 }

// squares returns the squares of a side that b touches, numbered from the one at the origin.
func (b box) squares(side float32) image.Rectangle {
	number := func(v float32) int { return int(math.Floor(float64(min(max(v/side, -1<<29), 1<<29)))) }
	return image.Rectangle{Min: image.Pt(number(b.left), number(b.top)), Max: image.Pt(number(b.right)+1, number(b.bottom)+1)}
}

// cellsAt returns a rectangle that holds every cell whose middle is in b.
func cellsAt(grid mapfile.Grid, b box) (cells image.Rectangle) {
	for _, corner := range [...]mapfile.Point{{X: b.left, Y: b.top}, {X: b.right, Y: b.top}, {X: b.left, Y: b.bottom}, {X: b.right, Y: b.bottom}} {
		x, y := grid.CellAt(corner)
		cells = cells.Union(image.Rect(x, y, x+1, y+1))
	}
	if grid.Orientation == mapfile.Staggered || grid.Orientation == mapfile.Hexagonal {
		return cells.Inset(-1) // a corner may be in a shifted row
	}
	return cells
}

// middlesOf returns a box that holds the middles of some cells, of which there must be at least one.
func middlesOf(grid mapfile.Grid, cells image.Rectangle) box {
	first := cells.Min
	last := cells.Max.Sub(image.Pt(1, 1))
	middles := boxAround(grid.Center(first.X, first.Y))
	// Of two neighbouring rows or columns of a staggered grid, one is shifted.
	for _, x := range [...]int{first.X, min(first.X+1, last.X), max(last.X-1, first.X), last.X} {
		for _, y := range [...]int{first.Y, min(first.Y+1, last.Y), max(last.Y-1, first.Y), last.Y} {
			middles = middles.union(boxAround(grid.Center(x, y)))
		}
	}
	return middles
}

// boundsOf returns the box around a picture of some size that t places.
func boundsOf(t mapfile.Transform, size image.Point) box {
	width := float32(size.X)
	height := float32(size.Y)
	bounds := boxAround(t.Origin)
	for _, corner := range [...]mapfile.Point{{X: width}, {Y: height}, {X: width, Y: height}} {
		bounds = bounds.union(boxAround(t.Apply(corner)))
	}
	return bounds
}

// upwards converts a place or a direction in a layer to one in which y runs up.
func upwards(p mapfile.Point) engine.Vec2 { return engine.Vec2{X: p.X, Y: -p.Y} }

// recordOf returns a record, without an image, for a picture of some size that t places.
func recordOf(t mapfile.Transform, size image.Point) (record batch.Sprite) {
	width := float32(size.X)
	height := float32(size.Y)
	middle := upwards(t.Apply(mapfile.Point{X: width / 2, Y: height / 2}))
	record.X = middle.X
	record.Y = middle.Y
	setSides(&record, upwards(t.X).Mul(width), upwards(t.Y).Mul(-height))
	return record
}

// uprightRecord returns a record, without an image, that fills a box.
func uprightRecord(b box) batch.Sprite {
	return batch.Sprite{X: (b.left + b.right) / 2, Y: -(b.top + b.bottom) / 2, Size: engine.Vec2{X: b.right - b.left, Y: b.bottom - b.top}}
}

// setSides sets a record's angle and size from the sides that lead right and up its picture. A negative size mirrors it.
// A record cannot be sheared, so only the part of up that is square to right counts.
func setSides(record *batch.Sprite, right, up engine.Vec2) {
	switch {
	case right.Y == 0:
		record.Angle = 0
		record.Size = engine.Vec2{X: right.X, Y: up.Y}
	case right.X == 0:
		record.Angle = batch.QuarterTurn
		record.Size = engine.Vec2{X: right.Y, Y: -up.X}
	default:
		width := right.Len()
		record.Angle = float32(math.Atan2(float64(right.Y), float64(right.X)))
		record.Size = engine.Vec2{X: width, Y: (right.X*up.Y - right.Y*up.X) / width}
	}
}

// axes is where a turn and a scale take a step to the right, and a step up.
type axes struct{ x, y engine.Vec2 }

func axesOf(t engine.Transform) axes {
	turn := engine.Direction(t.Angle)
	return axes{turn.Mul(t.Scale.X), engine.Vec2{X: -turn.Y, Y: turn.X}.Mul(t.Scale.Y)}
}

func (a axes) apply(v engine.Vec2) engine.Vec2 { return a.x.Mul(v.X).Add(a.y.Mul(v.Y)) }

// inverse is not finite if the axes are parallel, or if one has no length.
func (a axes) inverse() axes {
	k := 1 / (a.x.X*a.y.Y - a.x.Y*a.y.X)
	return axes{engine.Vec2{X: a.y.Y, Y: -a.x.Y}.Mul(k), engine.Vec2{X: -a.y.X, Y: a.x.X}.Mul(k)}
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

func rounded(v engine.Vec2) engine.Vec2 {
	return engine.Vec2{X: float32(math.Round(float64(v.X))), Y: float32(math.Round(float64(v.Y)))}
}
