package mapfile

import "image/color"

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer   LayerKind = iota // Cells
	ObjectLayer                  // Objects
	ImageLayer                   // Image
	IntLayer                     // Cells, each a plain integer and not a tile, and Values; it is not drawn
)

// Layer is one sheet of a map. Groups are not layers here: what they add is already part of each layer inside them.
// Where an editor stacks several tiles in a cell, the upper ones are in further layers of the same name.
type Layer struct {
	Kind  LayerKind
	Name  string
	Class string
	Group string // the names of the groups around the layer, outermost first, as in "World/Back"

	Grid     Grid  // usually the map's
	Offset   Point // moves all that is in the layer; Grid's geometry does not include it
	Parallax Point // how fast the layer scrolls: 1 is with the map, and 0 is not at all
	Hidden   bool
	Opacity  float32     // from 0 to 1
	Tint     color.NRGBA // multiplies the colours and the alpha; opaque white if there is none

	// Blend is empty for ordinary drawing, or one of add, multiply, screen, overlay, darken, lighten, color-dodge,
	// color-burn, hard-light, soft-light, difference and exclusion.
	Blend string

	Properties Properties // the layer's own, over its groups'

	Cells  Cells
	Values []IntValue

	Objects []Object // in the file's order
	TopDown bool     // objects are drawn by rising Position.Y, and not in their order

	// Image has its top left corner at Offset.
	Image            Image
	RepeatX, RepeatY bool

	Place Place `colonnade:"transient"`
}

// IntValue describes one of the integers in an [IntLayer]. 0 is an empty cell.
type IntValue struct {
	Value int
	Name  string
	Group string
	Color color.NRGBA
}
