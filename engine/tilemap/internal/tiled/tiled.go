// Package tiled reads the maps that the editor Tiled saves, with their tilesets and templates, in XML or JSON.
//
// Each file is parsed into a tree of nodes, which is the same for both forms. The rest of the package turns such trees
// into a [mapfile.Map]. It records a fault and goes on wherever it can, so one reading reports many mistakes.
package tiled

import (
	"cmp"
	"image"
	"image/color"
	"io/fs"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Read reads the map at a path from the root of files. Each line of the error names a file and a place.
//
// If the faults are local, Read returns the error together with a usable map, which may have placeholder tiles. It returns
// no map if the map's own file cannot be parsed, if that has no usable grid, or if a limit is passed.
func Read(files fs.FS, path string) (*mapfile.Map, error) {
	r := reader{
		files:     files,
		result:    &mapfile.Map{Tiles: make([]mapfile.Tile, 1)},
		tilesets:  map[string]*tileset{},
		templates: map[string]*mapfile.Object{},
		objectIDs: map[int]bool{},
	}
	defer r.decoder.close()
	ok := r.readMap(path)
	if !ok || r.faults.OverLimit() {
		return nil, r.faults.Err()
	}
	return r.result, r.faults.Err()
}

// reader is the state of one call of Read.
type reader struct {
	files  fs.FS
	budget source.Budget
	faults source.Faults
	result *mapfile.Map

	tilesets      map[string]*tileset        // the external ones, by path
	tileRuns      []*tileset                 // all that have been read, in the order of their tiles
	templates     map[string]*mapfile.Object // by path; nil if the template could not be read
	openTemplates []string                   // the paths of the templates that are being read, outermost first
	objectIDs     map[int]bool
	placeholder   int // its index among the tiles, once there is one
	decoder       decoder
}

func (r *reader) readMap(path string) bool {
	place := mapfile.Place{File: path}
	resolved, err := source.Resolve("", path)
	if r.faults.Add(place, err) {
		return false
	}
	content, err := r.budget.ReadFile(r.files, resolved)
	if r.faults.Add(place, err) {
		return false
	}
	f, ok := r.parseFile(resolved, content, "map")
	if !ok || !r.readGrid(f) {
		return false
	}

	m := r.result
	m.Class = f.get("class")
	m.Background = f.color("backgroundcolor", color.NRGBA{})
	m.ParallaxOrigin = f.point("parallaxoriginx", "parallaxoriginy", 0)
	m.Properties = r.properties(f)
	r.readLayers(f, topGroup(), r.readTilesets(f, f.list("tilesets", "tileset")))
	return true
}

// readGrid reads the map's grid, order and size, and reports whether they are usable.
func (r *reader) readGrid(f fields) bool {
	m := r.result
	size := f.position("width", "height")
	grid := mapfile.Grid{CellSize: f.size("tilewidth", "tileheight")}
	least := 1
	switch orientation := f.get("orientation"); orientation {
	case "orthogonal":
		m.Order = mapfile.Order(f.index("renderorder", "right-down", "right-up", "left-down", "left-up"))
	case "oblique":
		f.child("orientation").failf("oblique maps are not supported; this one is read as orthogonal")
	case "isometric":
		grid.Orientation = mapfile.Isometric
		grid.OriginX = size.Y * grid.CellSize.X / 2
	case "staggered", "hexagonal":
		least = 2
		grid.Orientation = mapfile.Staggered
		grid.StaggerX = f.choice("staggeraxis", "y", "x") == "x"
		grid.StaggerEven = f.choice("staggerindex", "odd", "even") == "even"
		if orientation == "hexagonal" {
			longest := grid.CellSize.Y
			if grid.StaggerX {
				longest = grid.CellSize.X
			}
			grid.Orientation = mapfile.Hexagonal
			grid.Side = f.integer("hexsidelength", 0, longest)
		}
	default:
		f.refuse("orientation", "orthogonal, isometric, staggered or hexagonal")
		return false
	}
	if min(grid.CellSize.X, grid.CellSize.Y) < least {
		f.failf("the map's cells are %d × %d pixels, but must be at least %d × %[3]d", grid.CellSize.X, grid.CellSize.Y, least)
		return false
	}
	m.Grid = grid
	m.Infinite = f.flag("infinite", false)
	if m.Infinite {
		return true
	}
	// Even a map without layers must not be larger than one layer may be, since games make grids of its size.
	m.Bounds = image.Rectangle{Max: size}
	return !f.failed(new(source.Budget).TakeCells(0, 0, size.X, size.Y))
}

// open reads the tileset or the template at path, which from refers to.
func (r *reader) open(from fields, path, what string) (fields, bool) {
	content, err := r.budget.ReadFile(r.files, path)
	if err != nil {
		from.failf("%s %s: %w", what, path, err)
		return fields{}, false
	}
	return r.parseFile(path, content, what)
}

// parseFile returns the root of a file that should be a map, a tileset or a template.
func (r *reader) parseFile(path string, content []byte, what string) (fields, bool) {
	root, line, err := parse(content, &r.budget)
	f := fields{place: mapfile.Place{File: path, Line: line}, faults: &r.faults}
	if f.failed(err) {
		return f, false
	}
	f = f.at(&root)
	found := root.name
	if !root.isXML() {
		found = cmp.Or(root.get("type"), what)
	}
	if found != what {
		f.failf("the file is not a Tiled %s, but has %.40q at its top", what, found)
		return f, false
	}
	checkVersion(f)
	return f, true
}

// take counts against a limit, and reports whether reading may go on.
func (r *reader) take(f fields, resource source.Resource, n int) bool {
	return !f.failed(r.budget.Take(resource, n)) && !r.faults.OverLimit()
}

// placeholderTile returns the index of the tile that stands for any that is missing.
func (r *reader) placeholderTile() int {
	if r.placeholder == 0 {
		r.placeholder = len(r.result.Tiles)
		r.result.Tiles = append(r.result.Tiles, source.Placeholder(r.result.Grid.CellSize))
	}
	return r.placeholder
}
