// Package mapfile is what a map's file says, as plain data, whichever editor wrote it.
//
// A [Map] never changes once it has been read, so any goroutine may read it, and its parts may share memory. It depends
// only on the meaning of its files: their encoding, line endings and layout change neither the map nor its hash.
//
// # Coordinates
//
// Here y runs DOWN, as in the editors, and unlike in the engine's world. Cell (0, 0) is the top left one, and in an
// isometric map the top one. Lengths are in pixels from the map's origin, which is the top left corner of a finite map's
// picture. Angles are in degrees, clockwise. So a point (x, y) of a map lies at (x, -y) from the map's entity.
//
// The geometry has the same bits on every processor.
package mapfile

import (
	"image"
	"image/color"
	"strconv"
)

// The limits of one map, with all the files that it refers to. A reader refuses more, before it allocates.
const (
	MaxCells        = 1 << 26   // in all layers together, counted in whole chunks
	MaxLayers       = 1 << 12   // groups included
	MaxTiles        = 1 << 18   // in all tilesets together
	MaxObjects      = 1 << 18   // tiles' collision shapes included
	MaxValues       = 1 << 22   // attributes, properties, points and the like, inherited ones included
	MaxFileBytes    = 256 << 20 // in all files together
	MaxDecompressed = 256 << 20 // bytes, in all layers together
	MaxDepth        = 32        // of groups, of properties, and of templates
	MaxCoordinate   = 1 << 24   // a cell's distance from the origin along either axis, and the side of a cell or an image
)

// Point is a position or a size in pixels, with y down.
type Point struct{ X, Y float32 }

// Map is one level.
type Map struct {
	Name  string // the level's name, in a project that has several
	Class string

	Grid  Grid
	Order Order

	// Bounds holds every cell of the map, in cells of Grid. In a finite map it starts at (0, 0). In an infinite one it
	// surrounds the chunks that hold anything, so it may be negative, and vast: walk [Cells.Chunks], not Bounds.
	Bounds   image.Rectangle
	Infinite bool

	Background     color.NRGBA // transparent if there is none
	ParallaxOrigin Point       // layers are at their offsets when the middle of the view is here
	Properties     Properties

	Tiles  []Tile  // by [Cell.Tile]; Tiles[0] stands for no tile, and is zero
	Layers []Layer // from back to front
	Levels []Level // all levels of the map's project, itself included; empty if the file is a single map
}

// Level says where one of a project's maps lies among the others.
type Level struct {
	Name   string
	UID    string          // the editor's own name for the level, which survives a renaming
	World  string          // in a project that has several
	Bounds image.Rectangle // in pixels
	Depth  int

	// These are filled in only for the levels that the map holds.
	Background color.NRGBA
	Properties Properties
}

// Order is the order in which an orthogonal layer's cells are drawn. It is always row by row.
// The other orientations are drawn from the top of the picture to its bottom, and from left to right.
type Order uint8

// The orders. RightDown starts at the top left.
const (
	RightDown Order = iota
	RightUp
	LeftDown
	LeftUp
)

// Place says where something was written, for errors. Fields of this type are transient, so no hash depends on them.
type Place struct {
	File   string // from the root of the assets
	Line   int    // from 1; 0 if it is unknown
	Within string // such as `layer "Things", object 12`; may be empty
}

// String returns the place as in `levels/cave.tmx:40: layer "Things", object 12`.
func (p Place) String() string {
	text := p.File
	if p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
	}
	if p.Within != "" {
		text += ": " + p.Within
	}
	return text
}
