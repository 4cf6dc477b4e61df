package tilemap

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Layer is one layer of an [Instance]. Its cells are in columns and rows, as the editor shows them. The zero Layer is
// empty, and cannot be changed.
type Layer struct {
	in    Instance
	index int
	stack span // the layers that SetCell and SetHidden act on
}

// span is a range of a map's layers.
type span struct{ first, end int }

// Layer returns the layer that has a name, such as "Ground" or, with its groups, "World/Ground". If there is none, that
// is reported, and the result is the zero Layer.
//
// Neighbouring layers of one name are a stack, which is how LDtk's layers arrive. The result then reads the stack's
// integers, or else its lowest layer. SetCell empties that cell in the rest of the stack, and SetHidden acts on all of it.
func (in Instance) Layer(name string) Layer {
	c := in.content
	if c == nil {
		return Layer{}
	}
	found, ok := c.byName[name]
	if !ok {
		if c.file != noFile {
			c.registry.problems.addf("%s: the map has no layer %q; it has %s", c.name, name, c.layerNames())
		}
		return Layer{}
	}
	return Layer{in: in, index: found.index, stack: found.stack}
}

// LayerAt returns the layer that has an index in Data().Layers, or the zero Layer.
func (in Instance) LayerAt(index int) Layer {
	if index < 0 || index >= len(in.Data().Layers) {
		return Layer{}
	}
	return Layer{in: in, index: index, stack: span{index, index + 1}}
}

var noLayer = &mapfile.Layer{Grid: noFile.Grid}

// Data returns what the file says of the layer, without edits. It is never nil, and must not be changed.
func (l Layer) Data() *mapfile.Layer {
	if l.in.content == nil {
		return noLayer
	}
	return &l.in.content.file.Layers[l.index]
}

// Cell returns a cell, with its edits. Any x and y will do. In a layer of integers, the cell is the integer.
func (l Layer) Cell(x, y int) mapfile.Cell {
	if l.in.content == nil {
		return 0
	}
	return l.in.content.cell(l.index, x, y)
}

// Tile returns the tile in a cell, with its Class and Properties. It must not be changed. An empty cell has a zero
// Tile, and so has every cell of a layer of integers.
func (l Layer) Tile(x, y int) *mapfile.Tile {
	if l.Data().Kind != mapfile.TileLayer {
		return &noFile.Tiles[0]
	}
	return &l.in.Data().Tiles[l.Cell(x, y).Tile()]
}

// CellFor returns the cell that shows the map's first tile of a class. If there is none, that is reported, and the
// result is the empty cell.
func (in Instance) CellFor(class string) mapfile.Cell {
	c := in.content
	if c == nil || c.file == noFile {
		return 0
	}
	cell, ok := c.byClass[class]
	if !ok {
		c.registry.problems.addf("%s: no tile has the class %q", c.name, class)
	}
	return cell
}

// SetCell changes a cell; 0 empties it. Walls, rays and the grid of costs follow at once. It reports false, and does
// nothing, if the cell is outside the map. So it does if the map has no such tile, which is reported as a mistake too.
//
// It panics if the accessor is from [ReadOf]. Do not call it in a parallel loop.
func (l Layer) SetCell(x, y int, cell mapfile.Cell) bool {
	c := l.editable("SetCell")
	switch {
	case c == nil:
		return false
	case !c.accepts(l.index, cell):
		c.registry.problems.addf("%s: SetCell: layer %q cannot hold the tile %d; "+
			"take a cell from CellFor, or from a layer of the same kind", c.name, l.Data().Name, cell.Tile())
		return false
	case !image.Pt(x, y).In(c.layers[l.index].cells):
		return false
	}
	c.setCell(l.index, x, y, cell)
	for i := l.stack.first; i < l.stack.end; i++ {
		if i != l.index {
			c.setCell(i, x, y, 0)
		}
	}
	return true
}

// Hidden reports whether the layer is left out of the picture.
func (l Layer) Hidden() bool {
	if l.in.content == nil {
		return false
	}
	if edited := l.in.content.edited[l.index]; edited != nil && edited.visibility != asInFile {
		return edited.visibility == hidden
	}
	return l.Data().Hidden
}

// SetHidden hides or shows the layer. A hidden layer still collides. It panics if the accessor is from [ReadOf].
func (l Layer) SetHidden(hide bool) {
	c := l.editable("SetHidden")
	for i := l.stack.first; i < l.stack.end; i++ {
		switch {
		case hide == c.file.Layers[i].Hidden:
			c.edit(i).visibility = asInFile
		case hide:
			c.edit(i).visibility = hidden
		default:
			c.edit(i).visibility = shown
		}
	}
}

func (l Layer) editable(operation string) *content {
	if l.in.content != nil && !l.in.writable {
		panic("tilemap: " + operation + ": the accessor only reads; make it with tilemap.Of, in a system of the simulation")
	}
	return l.in.content
}

// EditsDigest is for a cache of some cells, such as their picture. While Data stays the same, equal digests mean equal
// cells. It is zero if no cell is edited in the squares of 8 × 8 cells that the rectangle touches.
func (l Layer) EditsDigest(cells image.Rectangle) uint64 {
	c := l.in.content
	if c == nil || c.edited[l.index] == nil {
		return 0
	}
	return c.edited[l.index].cells.DigestIn(cells.Intersect(c.layers[l.index].cells))
}

// CellAt is [Instance.CellAt] with the layer's own offset and grid. Parallax plays no part.
func (l Layer) CellAt(position engine.Vec2) (x, y int) {
	layer := l.Data()
	p := l.in.toPixels(position)
	return layer.Grid.CellAt(mapfile.Point{X: p.X - layer.Offset.X, Y: p.Y - layer.Offset.Y})
}

// Center is [Instance.Center] with the layer's own offset and grid.
func (l Layer) Center(x, y int) engine.Vec2 {
	layer := l.Data()
	p := layer.Grid.Center(x, y)
	return l.in.toWorld(mapfile.Point{X: p.X + layer.Offset.X, Y: p.Y + layer.Offset.Y})
}
