package mapfile

import (
	"image"
	"image/color"
)

// Tile is a picture that cells and objects can show, and what it means to the game.
type Tile struct {
	Tileset string // the tileset's name
	ID      int    // the tile's number in its tileset, as the editor shows it

	Image  Image
	Region image.Rectangle // the tile's part of Image

	// Placeholder marks a tile that stands for one that could not be read. It has a Region and a Size, but no Image.
	Placeholder bool

	// Size is the size of the box that the tile fills on a tile layer. The box stands on the bottom left corner of
	// its cell, and may be larger than the cell. [Grid.CellTransform] applies Size, Fit and Offset.
	Size    Point
	Fit     bool    // a scaled tile keeps its proportions, in the middle of its box
	Offset  Point   // moves the picture; it is scaled with the tile, but not flipped or turned
	Opacity float32 // from 0 to 1

	// KeepSize has an object show the tile at Size, placed by the object's Anchor. Otherwise the tile fills the object's box.
	KeepSize bool

	Class      string
	Properties Properties // the tile's own, over its tileset's

	// Shapes are the collision shapes, in pixels from the top left corner of Region. They are never isometric, so the
	// zero Grid's [Grid.ObjectTransform] places them there.
	Shapes []Object

	// Frames is the animation, which loops. Each frame is stretched over the place of this tile.
	Frames []Frame
}

// Frame is one step of a tile's animation.
type Frame struct {
	Tile         int // an index of [Map.Tiles], whose own frames do not count
	Milliseconds int // a frame of 0 ms is never left
}

// Image names a picture's file.
type Image struct {
	Path        string      // from the root of the assets; empty if there is no picture
	Size        image.Point // as the editor last saw it; zero if it is unknown, as for a Tiled image layer
	Transparent color.NRGBA // pixels of this colour are not drawn; it is opaque, or zero if there is none
}
