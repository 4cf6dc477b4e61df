package tiled

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// tileEntry is what a tileset's file says about one of its tiles.
type tileEntry struct {
	fields
	id int
}

// tileEntries returns a tileset's entries, by rising ID.
func tileEntries(set fields) []tileEntry {
	byID := map[int]tileEntry{}
	for n := range set.list("tiles", "tile") {
		f := set.at(n)
		id := f.id("id")
		if !f.isXML() && n.name != "" {
			id = keyID(f)
		}
		f = f.within("tile %d", id)
		if _, twice := byID[id]; twice {
			f.failf("the tile is listed twice")
		}
		byID[id] = tileEntry{f, id}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b tileEntry) int { return cmp.Compare(a.id, b.id) })
}

// keyID returns the ID of a tile in JSON from before Tiled 1.2, where it is a key.
func keyID(f fields) int {
	id, err := strconv.ParseUint(f.name, 10, 31)
	if err != nil {
		f.failf("%.40q is not the ID of a tile", f.name)
	}
	return int(id)
}

// describeTiles adds the classes, properties, shapes and frames to a tileset's tiles. It skips entries that lie beyond
// the picture, which Tiled keeps when a picture shrinks.
func (r *reader) describeTiles(f fields, set *tileset, entries []tileEntry) {
	set.own = map[int]mapfile.Properties{}
	oldTypes := map[string]*node{}
	for types := range f.member("tilepropertytypes").all() {
		oldTypes[types.name] = types
	}
	for n := range f.member("tileproperties").all() {
		id := keyID(f.at(n))
		set.own[set.index(id)] = readProperties(f.at(n).within("tile %d", id), oldTypes[n.name], 1)
		delete(oldTypes, n.name) // or a key that is repeated would cost its types each time
	}

	grid := readShapeGrid(f.child("grid"))
	for _, entry := range entries {
		index := set.index(entry.id)
		if index == 0 {
			continue
		}
		// Before Tiled 1.1, the group of a tile's shapes could have properties too.
		group := entry.child("objectgroup")
		own := r.inherit(group, r.properties(group), set.own[index])
		set.own[index] = r.inherit(entry.fields, own, r.properties(entry.fields))

		// Both calls may add tiles, which would move this one.
		frames := r.readFrames(entry.fields, set)
		shapes := r.readShapes(group, grid, r.result.Tiles[index].Region.Size())
		tile := &r.result.Tiles[index]
		tile.Class = entry.class()
		tile.Frames = frames
		tile.Shapes = shapes
	}

	for index := set.first; index < set.first+set.count; index++ {
		if own := set.own[index]; own != nil {
			tile := &r.result.Tiles[index]
			tile.Properties = r.inherit(f, tile.Properties, own)
		}
	}
}

func (r *reader) readFrames(tile fields, set *tileset) []mapfile.Frame {
	owner := tile.node
	if tile.isXML() {
		owner = tile.member("animation")
	}
	var frames []mapfile.Frame
	for n := range owner.list("animation", "frame") {
		f := tile.at(n)
		id := f.id("tileid")
		frame := mapfile.Frame{Tile: set.index(id), Milliseconds: f.id("duration")}
		if frame.Tile == 0 {
			f.failf("a frame shows tile %d, which is not in the tileset", id)
			frame.Tile = r.placeholderTile()
		}
		frames = append(frames, frame)
	}
	return frames
}

// readShapeGrid reads the grid on which a tileset's collision shapes were drawn.
func readShapeGrid(f fields) mapfile.Grid {
	cell := f.size("width", "height")
	if f.choice("orientation", "orthogonal", "isometric") == "orthogonal" {
		return mapfile.Grid{}
	}
	if cell.X == 0 || cell.Y == 0 {
		f.failf("its isometric grid is %d × %d pixels, but must be at least 1 × 1", cell.X, cell.Y)
		return mapfile.Grid{}
	}
	return mapfile.Grid{Orientation: mapfile.Isometric, CellSize: cell, OriginX: cell.X / 2}
}

// readShapes reads the collision shapes of a tile of the given size.
func (r *reader) readShapes(group fields, grid mapfile.Grid, size image.Point) []mapfile.Object {
	var shapes []mapfile.Object
	for n := range group.list("objects", "object") {
		if !r.take(group, source.Objects, 1) {
			break
		}
		shape := r.readObject(group.at(n), nil)
		if shape.Shape == mapfile.TileShape || shape.Shape == mapfile.TextShape {
			r.faults.Addf(shape.Place, "a tile or a text cannot be a collision shape")
			continue
		}
		if grid.Orientation == mapfile.Isometric {
			flatten(&shape, grid, float32(size.Y-grid.CellSize.Y))
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// flatten turns a shape that was drawn on an isometric grid into the polygon that is seen. The grid's cell is at the
// bottom of the tile, so it lies some pixels down.
func flatten(shape *mapfile.Object, grid mapfile.Grid, down float32) {
	points := shape.Points
	switch shape.Shape {
	case mapfile.RectangleShape, mapfile.EllipseShape, mapfile.CapsuleShape:
		points = outline(shape)
		shape.Shape = mapfile.PolygonShape
	}
	t := grid.ObjectTransform(shape)
	shape.Position = mapfile.Point{X: t.Origin.X, Y: t.Origin.Y + down}
	shape.Size = mapfile.Point{}
	shape.Rotation = 0
	shape.Points = nil
	t.Origin = mapfile.Point{}
	for _, p := range points {
		shape.Points = append(shape.Points, t.Apply(p))
	}
}

// outline returns the corners of a polygon for a shape that fills a box. Each is a box with more or less rounded corners.
func outline(shape *mapfile.Object) []mapfile.Point {
	size := shape.Size
	var radius mapfile.Point
	switch shape.Shape {
	case mapfile.EllipseShape:
		radius = mapfile.Point{X: float32(size.X / 2), Y: float32(size.Y / 2)}
	case mapfile.CapsuleShape:
		radius.X = float32(min(size.X, size.Y) / 2)
		radius.Y = radius.X
	}
	centers := [4]mapfile.Point{
		radius,
		{X: size.X - radius.X, Y: radius.Y},
		{X: size.X - radius.X, Y: size.Y - radius.Y},
		{X: radius.X, Y: size.Y - radius.Y},
	}
	const steps = 5 // to a corner
	var points []mapfile.Point
	for corner, center := range centers {
		for step := range steps + 1 {
			turned := mapfile.Object{Rotation: float32(180 + (corner*steps+step)*90/steps)}
			along := mapfile.Grid{}.ObjectTransform(&turned).X
			points = append(points, mapfile.Point{X: center.X + float32(along.X*radius.X), Y: center.Y + float32(along.Y*radius.Y)})
		}
	}
	points = slices.Compact(points)
	if last := len(points) - 1; last > 0 && points[last] == points[0] {
		return points[:last]
	}
	return points
}
