package mapfile

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/fmath"
)

// Transform takes a point (x, y) to Origin + x·X + y·Y.
type Transform struct{ X, Y, Origin Point }

// Apply returns where t takes p.
func (t Transform) Apply(p Point) Point { return t.direction(p).add(t.Origin) }

func (t Transform) direction(p Point) Point { return t.X.scaled(p.X).add(t.Y.scaled(p.Y)) }

// then returns the transform that applies t, and then next.
func (t Transform) then(next Transform) Transform {
	return Transform{next.direction(t.X), next.direction(t.Y), next.Apply(t.Origin)}
}

// CellTransform places a tile in a cell, with that cell's flags. It takes pixels from the top left corner of the tile's
// Region to pixels of the layer, so it serves for both the picture and the collision shapes.
func (g Grid) CellTransform(tile *Tile, flags Cell, x, y int) Transform {
	t := g.fill(tile, flags, tile.Size)
	t.Origin.Y += float32(g.box().Y) - tile.Size.Y
	t.Origin = t.Origin.add(g.Corner(x, y))
	return t
}

// ObjectTransform places an object. It takes the object's Points, or its box from (0, 0) to Size, to pixels of the layer.
// On an isometric grid, shapes lie flat on the ground, while tiles and texts stand upright.
func (g Grid) ObjectTransform(o *Object) Transform {
	t := Transform{X: Point{1, 0}, Y: Point{0, 1}}
	if g.Orientation == Isometric && o.Shape != TileShape && o.Shape != TextShape {
		across := float32(g.CellSize.X) / float32(2*g.CellSize.Y)
		t = Transform{X: Point{across, 0.5}, Y: Point{-across, 0.5}}
	}
	t.Origin = t.direction(o.Anchor.times(o.Size).scaled(-1))
	turn := rotation(o.Rotation)
	turn.Origin = g.Project(o.Position)
	return t.then(turn)
}

// TileObjectTransform is [Grid.CellTransform] for the tile that an object shows.
func (g Grid) TileObjectTransform(tile *Tile, o *Object) Transform {
	if tile.KeepSize {
		resized := *o
		resized.Size = tile.Size
		o = &resized
	}
	return g.fill(tile, o.Cell, o.Size).then(g.ObjectTransform(o))
}

// fill returns the transform from a tile's pixels to the box from (0, 0) to size.
func (g Grid) fill(tile *Tile, flags Cell, size Point) Transform {
	region := pointOf(tile.Region.Size())
	scale := Point{size.X / max(region.X, 1), size.Y / max(region.Y, 1)}
	if tile.Fit {
		least := min(scale.X, scale.Y)
		scale = Point{least, least}
	}
	middle := size.scaled(0.5).add(tile.Offset.times(scale))

	t := Transform{X: Point{scale.X, 0}, Y: Point{0, scale.Y}}
	if flags&FlipDiagonal != 0 && g.Orientation != Hexagonal {
		t = Transform{X: Point{0, scale.X}, Y: Point{scale.Y, 0}}
		// The box swaps its sides too, and keeps its bottom left corner.
		shift := size.Y - size.X
		middle = middle.add(Point{shift, shift}.scaled(0.5))
	}
	if flags&FlipX != 0 {
		t = t.then(Transform{X: Point{-1, 0}, Y: Point{0, 1}})
	}
	if flags&FlipY != 0 {
		t = t.then(Transform{X: Point{1, 0}, Y: Point{0, -1}})
	}
	if g.Orientation == Hexagonal && flags&(FlipDiagonal|Turn120) != 0 {
		t = t.then(rotation(hexagonalTurn(flags)))
	}
	t.Origin = middle.add(t.direction(region.scaled(-0.5)))
	return t
}

func hexagonalTurn(flags Cell) (degrees float32) {
	if flags&FlipDiagonal != 0 {
		degrees += 60
	}
	if flags&Turn120 != 0 {
		degrees += 120
	}
	return degrees
}

// rotation returns a clockwise turn, which is exact for right angles.
func rotation(degrees float32) Transform {
	turn := math.Mod(float64(degrees), 360)
	quarters := math.Round(turn / 90)
	angle := float64((turn - float64(quarters*90)) * (math.Pi / 180))
	sin, cos := fmath.Sincos(angle)
	x := Point{float32(cos), float32(sin)}
	for range floor(quarters) & 3 {
		x = Point{-x.Y, x.X}
	}
	return Transform{X: x, Y: Point{-x.Y, x.X}}
}
