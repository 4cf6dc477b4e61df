package tilemap

import (
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/outline"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file turns cells, tiles' shapes and objects into polygons in the map's frame.

// shape is a polygon, or an open line.
type shape struct {
	points []mapfile.Point
	open   bool
	traits traits // its own
}

// figure is a shape at a place in the map.
type figure struct {
	*shape
	transform mapfile.Transform
	shift     outline.Point // follows the transform; it has the precision that a distant cell needs
	surface   outline.Surface
}

var identity = mapfile.Transform{X: mapfile.Point{X: 1}, Y: mapfile.Point{Y: 1}}

func (f *figure) point(i int) outline.Point {
	p := upright(f.transform.Apply(f.points[i]))
	return outline.Point{X: p.X + f.shift.X, Y: p.Y + f.shift.Y}
}

func (f *figure) bounds() outline.Box {
	box := outline.Around(f.point(0))
	for i := 1; i < len(f.points); i++ {
		box = box.Union(outline.Around(f.point(i)))
	}
	return box
}

func (f *figure) contains(p outline.Point) (inside bool) {
	from := f.point(len(f.points) - 1)
	for i := range f.points {
		to := f.point(i)
		inside = inside != outline.Crosses(from, to, p)
		from = to
	}
	return inside && !f.open
}

// quarterCircle has the sines of 0°, 22.5°, 45°, 67.5° and 90°.
var quarterCircle = [...]float32{0, 0.38268343, 0.70710678, 0.92387953, 1}

// shapeOf returns an object's outline, before its transform. Points and texts have none.
func shapeOf(o *mapfile.Object) (shape, bool) {
	var points []mapfile.Point
	size := o.Size
	switch o.Shape {
	case mapfile.PolygonShape, mapfile.PolylineShape:
		return shape{points: o.Points, open: o.Shape == mapfile.PolylineShape}, len(o.Points) > 1
	case mapfile.RectangleShape, mapfile.TileShape:
		points = []mapfile.Point{{}, {X: size.X}, size, {Y: size.Y}}
	case mapfile.EllipseShape:
		points = roundedBox(size, mapfile.Point{X: size.X / 2, Y: size.Y / 2})
	case mapfile.CapsuleShape:
		radius := min(size.X, size.Y) / 2
		points = roundedBox(size, mapfile.Point{X: radius, Y: radius})
	}
	return shape{points: points}, points != nil && size != mapfile.Point{}
}

// roundedBox returns a box whose corners are quarters of an ellipse.
func roundedBox(size, radius mapfile.Point) (points []mapfile.Point) {
	const last = len(quarterCircle) - 1
	for corner := range 4 { // clockwise from the top right
		for step := range quarterCircle {
			if corner%2 == 1 {
				step = last - step
			}
			p := mapfile.Point{X: float32(radius.X * (1 - quarterCircle[step])), Y: float32(radius.Y * (1 - quarterCircle[last-step]))}
			if corner < 2 {
				p.X = size.X - p.X
			}
			if corner == 1 || corner == 2 {
				p.Y = size.Y - p.Y
			}
			points = append(points, p)
		}
	}
	return points
}

// tileShape returns one of a tile's collision shapes, in the tile's pixels. Corners that were drawn within half a pixel of
// the tile's border are put on it, so that neighbours join.
func tileShape(tile *mapfile.Tile, o *mapfile.Object) (shape, bool) {
	s, ok := shapeOf(o)
	if !ok {
		return shape{}, false
	}
	snap := func(v float32, size int) float32 {
		for _, border := range [...]float32{0, float32(size)} {
			if max(v-border, border-v) < 0.5 {
				return border
			}
		}
		return v
	}
	transform := mapfile.Grid{}.ObjectTransform(o)
	points := make([]mapfile.Point, len(s.points))
	for i, p := range s.points {
		p = transform.Apply(p)
		points[i] = mapfile.Point{X: snap(p.X, tile.Region.Dx()), Y: snap(p.Y, tile.Region.Dy())}
	}
	s.points = points
	return s, true
}

// area is a part of an object that is solid, or has a cost.
type area struct {
	figure
	box     outline.Box
	solid   bool
	all     traits // with those that it inherits
	ownCost optional[path.Cost]
}

// addAreas adds an object's areas, and reports whether it has any.
func (b *blueprint) addAreas(r *registry, layer *layerPlan, o *mapfile.Object) bool {
	had := len(b.areas)
	tile := &b.tiles[o.Cell.Tile()]
	own := r.traitsOf(o.Place, o.Properties, o.Class)
	add := func(s *shape, transform mapfile.Transform, t traits, solid bool) {
		if solid || t.cost.given {
			f := figure{shape: s, transform: transform, shift: upright(layer.offset), surface: t.surface()}
			b.areas = append(b.areas, area{figure: f, box: f.bounds(), solid: solid, all: t, ownCost: own.over(tile.traits).cost})
		}
	}
	t := own.over(tile.traits).over(layer.traits)
	solid := !layer.scenery && t.isSolid(len(tile.shapes) > 0)
	for i := range tile.shapes {
		s := &tile.shapes[i]
		add(s, layer.grid.TileObjectTransform(&b.file.Tiles[o.Cell.Tile()], o), s.traits.over(t), solid && s.traits.isSolid(true))
	}
	s, ok := shapeOf(o)
	switch {
	case ok && len(tile.shapes) == 0:
		add(&s, layer.grid.ObjectTransform(o), t, solid)
	case !ok && own.isSolid(false):
		r.problems.addf("%v: the object is solid, but has no outline; make it a rectangle, an ellipse, a polygon or a line", o.Place)
	}
	return len(b.areas) > had
}

// ownTraits returns the traits of a cell that is not empty, without its layer's, and its tile's shapes.
func (b *blueprint) ownTraits(l *layerPlan, cell mapfile.Cell) (traits, []shape) {
	if l.values != nil {
		return l.values[cell], nil
	}
	tile := &b.tiles[cell.Tile()]
	return tile.traits, tile.shapes
}

// solids yields the solid figures that may touch a box, from the back to the front, with objects last.
func (c *content) solids(box outline.Box, yield func(figure) bool) {
	for i := range c.layers {
		l := &c.layers[i]
		if !l.collides {
			continue
		}
		cells := cellsIn(l.grid, l.offset, box.Grown(l.overhang)).Intersect(l.cells)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				if cell := c.cell(i, x, y); cell != 0 && !c.cellSolids(l, cell, x, y, yield) {
					return
				}
			}
		}
	}
	for i := range c.areas {
		if a := &c.areas[i]; a.solid && a.box.Touches(box) && !yield(a.figure) {
			return
		}
	}
}

func (b *blueprint) cellSolids(l *layerPlan, cell mapfile.Cell, x, y int, yield func(figure) bool) bool {
	own, shapes := b.ownTraits(l, cell)
	t := own.over(l.traits)
	if !t.isSolid(len(shapes) > 0) {
		return true
	}
	corner := upright(l.grid.Corner(x, y))
	first := upright(l.grid.Corner(0, 0))
	offset := upright(l.offset)
	shift := outline.Point{X: corner.X - first.X + offset.X, Y: corner.Y - first.Y + offset.Y}
	if len(shapes) == 0 {
		return yield(figure{&l.whole, identity, shift, t.surface()})
	}
	transform := l.grid.CellTransform(&b.file.Tiles[cell.Tile()], cell, 0, 0)
	for i := range shapes {
		s := &shapes[i]
		if s.traits.isSolid(true) && !yield(figure{s, transform, shift, s.traits.over(t).surface()}) {
			return false
		}
	}
	return true
}
