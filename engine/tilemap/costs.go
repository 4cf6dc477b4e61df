package tilemap

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Costs returns the map's cells as a grid for package path, at the map's place in the world. The grid must not be
// changed. The first call visits every cell. After that, edits and restores change only their own cells of it.
//
// A cell is blocked if it holds a solid tile or integer, or its middle is in a solid object. One-way platforms do not
// block. Otherwise it has the cost property of the topmost thing that has one, or [path.Open]. A cost on the solid
// thing itself wins over its being solid.
//
// Staggered and hexagonal maps have no such grid. That is reported, and the result has no cells.
func (in Instance) Costs() *path.Grid {
	c := in.content
	if c == nil {
		return noCosts
	}
	c.registry.building.Lock()
	defer c.registry.building.Unlock()
	isNew := c.grid == nil
	if isNew {
		c.grid = path.NewGrid(c.costBounds())
		c.updateCosts(c.grid.Bounds())
	}
	if isNew || c.gridOrigin != in.origin {
		c.gridOrigin = in.origin
		in.placeCosts()
	}
	return c.grid
}

var noCosts = path.NewGrid(image.Rectangle{})

func (c *content) costBounds() image.Rectangle {
	bounds := c.file.Bounds
	switch orientation := c.file.Grid.Orientation; {
	case orientation == mapfile.Staggered || orientation == mapfile.Hexagonal:
		c.registry.problems.addf("%s: Costs: paths need an orthogonal or an isometric map", c.name)
	case int64(bounds.Dx())*int64(bounds.Dy()) > path.MaxCells:
		c.registry.problems.addf("%s: Costs: the map spans %d × %d cells, and a grid has at most %d", c.name, bounds.Dx(), bounds.Dy(), path.MaxCells)
	default:
		return bounds
	}
	return image.Rectangle{}
}

func (in Instance) placeCosts() {
	grid := in.Data().Grid
	size := engine.Vec2{X: float32(grid.CellSize.X), Y: float32(grid.CellSize.Y)}
	if grid.Orientation == mapfile.Isometric {
		top := in.toWorld(mapfile.Point{X: float32(grid.OriginX)})
		in.content.grid.Place(top, engine.Vec2{X: size.X / 2, Y: -size.Y / 2}, engine.Vec2{X: -size.X / 2, Y: -size.Y / 2})
		return
	}
	in.content.grid.Place(in.origin, engine.Vec2{X: size.X}, engine.Vec2{Y: -size.Y})
}

// crossing adds up what lies in one cell, from the back to the front.
type crossing struct {
	cost    path.Cost
	blocked bool
}

// add takes a thing's traits. own is its cost without what it inherits, and wall says whether it is solid all round.
func (c *crossing) add(t traits, own optional[path.Cost], wall bool) {
	c.blocked = c.blocked || wall && !own.given
	if t.cost.given {
		c.cost = t.cost.value
	}
}

// updateCosts works out some cells of the grid, a row at a time.
func (c *content) updateCosts(cells image.Rectangle) {
	cells = cells.Intersect(c.grid.Bounds())
	var buffer [64]crossing
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x += len(buffer) {
			run := buffer[:min(len(buffer), cells.Max.X-x)]
			for i := range run {
				run[i] = crossing{cost: path.Open}
			}
			for layer := range c.layers {
				c.addLayer(run, layer, x, y)
			}
			c.addAreaCosts(run, x, y)
			for i, sum := range run {
				if sum.blocked {
					sum.cost = path.Blocked
				}
				c.grid.SetCost(x+i, y, sum.cost)
			}
		}
	}
}

// addLayer adds a layer to the run of the map's cells that starts at x and y.
func (c *content) addLayer(run []crossing, layer, x, y int) {
	l := &c.layers[layer]
	if l.cells.Empty() {
		return
	}
	aligned := l.grid == c.file.Grid && l.offset == mapfile.Point{}
	for i := range run {
		column, row := x+i, y
		if !aligned {
			middle := c.file.Grid.Center(column, row)
			column, row = l.grid.CellAt(mapfile.Point{X: middle.X - l.offset.X, Y: middle.Y - l.offset.Y})
		}
		if cell := c.cell(layer, column, row); cell != 0 {
			own, shapes := c.ownTraits(l, cell)
			t := own.over(l.traits)
			run[i].add(t, own.cost, l.collides && t.isSolid(len(shapes) > 0) && blocks(t, shapes))
		}
	}
}

// blocks reports whether a solid tile with these shapes is more than a one-way platform.
func blocks(tile traits, shapes []shape) bool {
	for i := range shapes {
		if t := shapes[i].traits.over(tile); t.isSolid(true) && !t.oneWay.value {
			return true
		}
	}
	return len(shapes) == 0 && !tile.oneWay.value
}

func (c *content) addAreaCosts(run []crossing, x, y int) {
	if len(c.areas) == 0 {
		return
	}
	box := boxAround(c.file.Grid, mapfile.Point{}, image.Rect(x, y, x+len(run), y+1))
	for i := range c.areas {
		a := &c.areas[i]
		if !a.box.Touches(box) {
			continue
		}
		for j := range run {
			if a.contains(upright(c.file.Grid.Center(x+j, y))) {
				run[j].add(a.all, a.ownCost, a.solid && !a.all.oneWay.value)
			}
		}
	}
}
