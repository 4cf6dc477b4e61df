package tilemap

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/enum"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/outline"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// blueprint is what follows from one version of a file alone. It never changes, and making it visits no cell.
// Its boxes are in the map's frame: in pixels from the map's entity, with y up.
type blueprint struct {
	name   string
	file   *mapfile.Map
	bounds outline.Box // around the cells

	layers  []layerPlan
	byName  map[string]namedLayer
	byKey   map[layerKey]int
	tiles   []tilePlan
	byClass map[string]mapfile.Cell

	areas    []area
	entities map[*mapfile.Object]bool // the objects that become entities

	regionSize   outline.Point
	regionBounds image.Rectangle // the regions that may have an outline
}

type namedLayer struct {
	index int
	stack span
}

type layerPlan struct {
	key    layerKey
	grid   mapfile.Grid
	offset mapfile.Point
	cells  image.Rectangle // those that can be set; empty in a layer without cells

	traits   traits
	values   map[mapfile.Cell]traits // an integer's own
	scenery  bool                    // nothing in the layer collides
	collides bool                    // some cell of the layer may collide
	whole    shape                   // the outline of cell (0, 0)
	overhang float64                 // how far a tile's shapes may reach out of its cell's box
}

type tilePlan struct {
	traits traits
	shapes []shape // in the tile's pixels
}

func newBlueprint(r *registry, name string, file *mapfile.Map) *blueprint {
	b := &blueprint{name: name, file: file, bounds: boxAround(file.Grid, mapfile.Point{}, file.Bounds)}
	b.planTiles(r)
	b.nameLayers()
	base := r.traitsOf(mapfile.Place{File: name}, file.Properties).over(r.assumed[""])
	overhangs := map[mapfile.Grid]float64{}
	for i := range file.Layers {
		b.planLayer(r, i, base, overhangs)
	}
	b.planObjects(r)
	b.planRegions()
	return b
}

func (b *blueprint) planTiles(r *registry) {
	b.tiles = make([]tilePlan, len(b.file.Tiles))
	b.byClass = map[string]mapfile.Cell{}
	for i := len(b.tiles) - 1; i > 0; i-- { // backwards, so that the first of a class is kept
		tile := &b.file.Tiles[i]
		place := mapfile.Place{File: b.name}
		if len(tile.Properties) > 0 || len(tile.Shapes) > 0 {
			place.Within = fmt.Sprintf("tileset %q, tile %d", tile.Tileset, tile.ID)
		}
		plan := &b.tiles[i]
		plan.traits = r.traitsOf(place, tile.Properties, tile.Class).over(r.assumedOf(tile.Tileset))
		for j := range tile.Shapes {
			o := &tile.Shapes[j]
			if s, ok := tileShape(tile, o); ok {
				s.traits = r.traitsOf(place, o.Properties, o.Class)
				plan.shapes = append(plan.shapes, s)
			}
		}
		if tile.Class != "" {
			b.byClass[tile.Class] = mapfile.Cell(i)
		}
	}
}

// assumedOf returns what Assume has said of a name.
func (r *registry) assumedOf(name string) traits {
	if name == "" || len(r.assumed) == 0 {
		return traits{}
	}
	return r.assumed[enum.Fold(name)]
}

func (b *blueprint) nameLayers() {
	layers := b.file.Layers
	b.layers = make([]layerPlan, len(layers))
	b.byName = map[string]namedLayer{}
	b.byKey = map[layerKey]int{}
	namesakes := map[string]int{}
	for i := range layers {
		name := fullName(&layers[i])
		b.layers[i].key = layerKey{name, namesakes[name]}
		b.byKey[b.layers[i].key] = i
		namesakes[name]++
	}

	for first := 0; first < len(layers); {
		named := namedLayer{index: first, stack: span{first, first}}
		for ; named.stack.end < len(layers) && b.layers[named.stack.end].key.Name == b.layers[first].key.Name; named.stack.end++ {
			if layers[named.stack.end].Kind == mapfile.IntLayer {
				named.index = named.stack.end
			}
		}
		// A name without its groups never displaces a full name.
		if b.layers[first].key.Ordinal == 0 {
			b.byName[b.layers[first].key.Name] = named
		}
		if _, taken := b.byName[layers[first].Name]; !taken {
			b.byName[layers[first].Name] = named
		}
		first = named.stack.end
	}
}

func fullName(layer *mapfile.Layer) string {
	if layer.Group == "" {
		return layer.Name
	}
	return layer.Group + "/" + layer.Name
}

// layerNames lists the layers, for a message.
func (b *blueprint) layerNames() string {
	const most = 20
	var names []string
	for _, l := range b.layers {
		if l.key.Ordinal == 0 && len(names) < most {
			names = append(names, strconv.Quote(l.key.Name))
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

func (b *blueprint) planLayer(r *registry, index int, base traits, overhangs map[mapfile.Grid]float64) {
	layer := &b.file.Layers[index]
	l := &b.layers[index]
	l.grid = layer.Grid
	l.offset = layer.Offset

	// The tiles that LDtk paints over its integers have their layer's name, but not its meaning.
	name := layer.Name
	if named := b.byName[l.key.Name]; layer.Kind != mapfile.IntLayer && b.file.Layers[named.index].Kind == mapfile.IntLayer {
		name = ""
	}
	own := r.traitsOf(layer.Place, layer.Properties, name, layer.Class)
	scrolls := layer.Parallax != mapfile.Point{X: 1, Y: 1}
	if scrolls && !own.isSolid(false) {
		own.solid = given(false) // whatever the map says
	}
	l.traits = own.over(base)
	l.scenery = !l.traits.isSolid(true)
	if layer.Kind != mapfile.TileLayer && layer.Kind != mapfile.IntLayer {
		return
	}

	l.cells = b.file.Bounds
	if layer.Grid != b.file.Grid {
		l.cells = cellsIn(layer.Grid, mapfile.Point{}, b.bounds.Grown(-0.25))
	}
	l.whole = shape{points: layer.Grid.AppendOutline(nil, 0, 0)}
	l.collides = l.traits.isSolid(false)
	if layer.Kind == mapfile.IntLayer {
		l.planValues(r, layer)
	} else if !l.scenery {
		l.collides = l.collides || slices.ContainsFunc(b.tiles, func(t tilePlan) bool { return t.traits.isSolid(len(t.shapes) > 0) })
		if _, ok := overhangs[layer.Grid]; !ok {
			overhangs[layer.Grid] = b.overhangIn(layer.Grid)
		}
		l.overhang = overhangs[layer.Grid]
	}
}

func (l *layerPlan) planValues(r *registry, layer *mapfile.Layer) {
	l.values = map[mapfile.Cell]traits{}
	for _, v := range layer.Values {
		t := r.traitsOf(layer.Place, nil, v.Name, v.Group)
		if name := enum.Fold(v.Name); name == "wall" || name == "walls" { // the name that LDtk's samples use
			t = t.over(traits{solid: given(true)})
		}
		l.values[mapfile.Cell(v.Value)] = t
		l.collides = l.collides || !l.scenery && t.isSolid(false)
	}
}

// overhangIn returns how far any tile's shapes reach out of their cell's box, however they are flipped.
func (b *blueprint) overhangIn(grid mapfile.Grid) (most float64) {
	cell := boxAround(grid, mapfile.Point{}, image.Rect(0, 0, 1, 1))
	for i := range b.tiles {
		for j := range b.tiles[i].shapes {
			for flags := range mapfile.Cell(16) {
				f := figure{shape: &b.tiles[i].shapes[j], transform: grid.CellTransform(&b.file.Tiles[i], flags*mapfile.Turn120, 0, 0)}
				box := f.bounds()
				most = max(most, cell.Min.X-box.Min.X, cell.Min.Y-box.Min.Y, box.Max.X-cell.Max.X, box.Max.Y-cell.Max.Y)
			}
		}
	}
	return most
}

// regionCells is the side of a region, in cells of the map.
const regionCells = 8

func (b *blueprint) planRegions() {
	size := b.file.Grid.CellSize
	b.regionSize = outline.Point{X: float64(regionCells * max(size.X, 1)), Y: float64(regionCells * max(size.Y, 1))}
	cover := func(box outline.Box) { b.regionBounds = b.regionBounds.Union(b.regionsIn(box.Grown(outline.Margin))) }
	for i := range b.layers {
		if l := &b.layers[i]; l.collides && !l.cells.Empty() {
			cover(boxAround(l.grid, l.offset, l.cells).Grown(l.overhang))
		}
	}
	for i := range b.areas {
		if b.areas[i].solid {
			cover(b.areas[i].box)
		}
	}
}

// regionsIn returns the regions that a box touches.
func (b *blueprint) regionsIn(box outline.Box) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(floor(box.Min.X/b.regionSize.X), floor(box.Min.Y/b.regionSize.Y)),
		Max: image.Pt(floor(box.Max.X/b.regionSize.X)+1, floor(box.Max.Y/b.regionSize.Y)+1),
	}
}

// floor keeps its result in range, because processors disagree about converting other numbers to integers.
func floor(v float64) int {
	const far = mapfile.MaxCoordinate
	if v > -far {
		return int(math.Floor(min(v, far)))
	}
	return -far
}

// box returns the box around a cell.
func (l *layerPlan) box(x, y int) outline.Box {
	return boxAround(l.grid, l.offset, image.Rect(x, y, x+1, y+1))
}

// boxAround returns the box around some cells of a grid that has an offset.
func boxAround(grid mapfile.Grid, offset mapfile.Point, cells image.Rectangle) outline.Box {
	if cells.Empty() {
		return outline.Box{}
	}
	shift := upright(offset)
	first := upright(grid.Corner(cells.Min.X, cells.Min.Y))
	box := outline.Box{Min: first, Max: first}
	// The outermost cells are at the corners or, where rows are staggered, next to them.
	for _, y := range [...]int{cells.Min.Y, min(cells.Min.Y+1, cells.Max.Y-1), cells.Max.Y - 1} {
		for _, x := range [...]int{cells.Min.X, min(cells.Min.X+1, cells.Max.X-1), cells.Max.X - 1} {
			corner := upright(grid.Corner(x, y))
			box = box.Union(outline.Box{Min: corner, Max: corner})
		}
	}
	return outline.Box{
		Min: outline.Point{X: box.Min.X + shift.X, Y: box.Min.Y + shift.Y - float64(grid.CellSize.Y)},
		Max: outline.Point{X: box.Max.X + shift.X + float64(grid.CellSize.X), Y: box.Max.Y + shift.Y},
	}
}

// cellsIn returns a rectangle that holds every cell whose own box overlaps a box, in a grid that has an offset.
func cellsIn(grid mapfile.Grid, offset mapfile.Point, box outline.Box) (cells image.Rectangle) {
	for _, y := range [...]float64{box.Min.Y, box.Max.Y} {
		for _, x := range [...]float64{box.Min.X, box.Max.X} {
			column, row := grid.CellAt(mapfile.Point{X: float32(x) - offset.X, Y: float32(-y) - offset.Y})
			cells = cells.Union(image.Rect(column, row, column+1, row+1))
		}
	}
	switch grid.Orientation {
	case mapfile.Orthogonal:
		return cells
	case mapfile.Isometric: // a cell's box reaches into its neighbours
		return cells.Inset(-1)
	}
	return cells.Inset(-2) // and the box's corners may be in rows that are shifted
}
