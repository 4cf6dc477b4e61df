// Package ldtk reads the projects of the level editor LDtk into a [mapfile.Map].
//
// A map holds one level, or all the levels that share a world and a depth. In the second case, the levels' instances of a
// layer are merged wherever their grids line up, so walls run on from one level into the next.
package ldtk

import (
	"cmp"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// The extensions of a project, and of a level that is saved beside it.
const (
	projectExtension = ".ldtk"
	levelExtension   = ".ldtkl"
)

// Accepts reports whether name is that of a project, of a part of one, or of a level's own file.
func Accepts(name string) bool {
	file, _ := split(name)
	return strings.EqualFold(path.Ext(file), projectExtension) || strings.EqualFold(path.Ext(file), levelExtension)
}

// split cuts a name such as "a/world.ldtk#Cave" in two. A # elsewhere is part of the path.
func split(name string) (file, part string) {
	i := strings.LastIndexByte(name, '#')
	if i < 0 || !strings.EqualFold(path.Ext(name[:i]), projectExtension) {
		return name, ""
	}
	return name[:i], name[i+1:]
}

// Read reads a map. The name is one of:
//
//	world.ldtk             the first world
//	world.ldtk#Cave        a level, by its identifier or IID, or else a world
//	world.ldtk#Upper/Cave  a level of a world
//	world.ldtk#Upper@1     a world's levels at a depth; the world may be left out
//	world/Cave.ldtkl       a level that is saved separately
//
// After a fault that leaves the rest readable, Read returns both a map, with placeholders or gaps, and the error.
func Read(files fs.FS, name string) (*mapfile.Map, error) {
	file, part := split(name)
	r := &reader{files: files, project: file, variants: map[variant]int{}, merged: map[layerKey]*layer{}, objectIDs: map[string]int{}}
	if strings.EqualFold(path.Ext(file), levelExtension) {
		r.project = path.Dir(file) + projectExtension
	}

	root, ok := r.open(r.project)
	if !ok || !checkVersion(root) {
		return nil, r.faults.Err()
	}
	r.readLevels(root)
	var chosen []*level
	var err error
	if r.project == file {
		chosen, err = r.choose(part)
	} else {
		chosen, err = r.chooseFile(file)
	}
	if r.faults.Add(mapfile.Place{File: r.project}, err) {
		return nil, r.faults.Err()
	}

	r.readDefinitions(root)
	r.readMap(chosen)
	if r.faults.OverLimit() {
		return nil, r.faults.Err()
	}
	return &r.result, r.faults.Err()
}

// reader is the state of one call of Read.
type reader struct {
	files   fs.FS
	project string // the project's path, from which all its other paths start
	budget  source.Budget
	faults  source.Faults

	worlds      []world
	levels      []*level // of all worlds
	tilesets    map[int]*tileset
	layerDefs   map[int]*layerDef
	entityDefs  map[int]*entityDef
	defaultGrid int

	result    mapfile.Map
	variants  map[variant]int // indexes of result.Tiles
	layers    []*layer
	merged    map[layerKey]*layer
	objectIDs map[string]int // by IID
	numbered  int            // the entities that numberEntities has passed
	objects   int            // the entities that have been read
}

// take counts n more of a resource, and reports whether they are within the limit.
func (r *reader) take(at value, resource source.Resource, n int) bool {
	return at.check(r.budget.Take(resource, n))
}

// checkVersion reports whether root is a project that can be read.
func checkVersion(root value) bool {
	version := root.get("jsonVersion")
	if version.absent() {
		root.failf(`this is not an LDtk project, since it has no "jsonVersion"`)
		return false
	}
	number := version.text()
	for _, old := range []string{"0.0.", "0.1.", "0.2.", "0.3.", "0.4.", "0.5."} {
		if strings.HasPrefix(number, old) {
			version.failf("the project is from LDtk %s; save it again with 0.6 or later", number)
			return false
		}
	}
	return true
}

// readMap fills in the result from the chosen levels.
func (r *reader) readMap(chosen []*level) {
	var bounds image.Rectangle
	for _, l := range chosen {
		bounds = bounds.Union(l.box())
	}
	m := &r.result
	m.ParallaxOrigin = pointOf(float64(bounds.Min.X+bounds.Max.X)/2, float64(bounds.Min.Y+bounds.Max.Y)/2)

	// A field may refer to any entity, so all entities get their IDs before a field is read.
	for _, l := range chosen {
		r.openLevel(l)
		r.numberEntities(l)
	}
	for _, l := range chosen {
		r.readLevel(l)
	}

	slices.SortStableFunc(r.layers, func(a, b *layer) int { return cmp.Compare(a.rank, b.rank) })
	for _, l := range r.layers {
		m.Layers = l.appendTo(m.Layers)
	}
	for _, l := range r.levels {
		m.Levels = append(m.Levels, l.Level)
	}

	first := chosen[0]
	m.Background = first.Background
	m.Name = first.World
	if len(chosen) == 1 {
		m.Name = first.Name
		m.Properties = first.Properties
	}
	side := r.mapGrid()
	m.Grid = squareGrid(side)
	m.Bounds = cellsOf(bounds, side)
	m.Infinite = len(chosen) > 1 || m.Bounds.Min != image.Point{} // a world has no edges, and may reach any way from its origin
}

// mapGrid returns the side of the map's cells. Integer grids come first, since they are what a game's rules read.
func (r *reader) mapGrid() int {
	for _, kind := range []mapfile.LayerKind{mapfile.IntLayer, mapfile.TileLayer} {
		finest := 0
		for _, l := range r.layers {
			side := l.Grid.CellSize.X
			if l.Kind == kind && !l.decorative && (finest == 0 || side < finest) {
				finest = side
			}
		}
		if finest > 0 {
			return finest
		}
	}
	return r.defaultGrid
}

func squareGrid(side int) mapfile.Grid { return mapfile.Grid{CellSize: image.Pt(side, side)} }

func pointOf(x, y float64) mapfile.Point { return mapfile.Point{X: float32(x), Y: float32(y)} }

func pixelsOf(p image.Point) mapfile.Point { return pointOf(float64(p.X), float64(p.Y)) }

// cellOf returns the square cell that holds a pixel.
func cellOf(pixel image.Point, side int) image.Point {
	return pixel.Sub(pixel.Mod(image.Rect(0, 0, side, side))).Div(side)
}

// cellsOf returns the square cells that a rectangle of pixels touches.
func cellsOf(pixels image.Rectangle, side int) image.Rectangle {
	return image.Rectangle{Min: cellOf(pixels.Min, side), Max: cellOf(pixels.Max.Add(image.Pt(side-1, side-1)), side)}
}
