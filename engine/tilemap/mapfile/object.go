package mapfile

import "image/color"

// Shape says what an object is.
type Shape uint8

// The shapes. Those that have no Points fill the box from (0, 0) to the object's Size.
const (
	RectangleShape Shape = iota
	EllipseShape
	CapsuleShape // a box whose shorter sides are half circles
	PointShape
	PolygonShape
	PolylineShape
	TextShape
	TileShape
)

// Object is something placed freely in a layer, or a tile's collision shape. What it inherits from its template and from
// its tile is already part of it.
type Object struct {
	ID    int    // unique in the map, or among a tile's shapes; 0 if it has none
	UID   string // the editor's name for the object throughout a project, if there is one
	Name  string
	Class string
	Tags  []string // the labels that LDtk gives to the class
	Shape Shape

	// Position is the number that the editor shows. In an isometric map that is not where the object is seen:
	// use [Grid.Project] or [Grid.ObjectTransform].
	Position Point
	Size     Point
	Anchor   Point   // the point of the box that is at Position, from (0, 0) at its top left to (1, 1)
	Rotation float32 // about Position

	Hidden  bool
	Opacity float32 // from 0 to 1

	Points []Point // a polygon's or a polyline's, from Position
	Cell   Cell    // a TileShape's tile and flips
	Text   *Text   // a TextShape's

	Properties Properties

	Place Place `colonnade:"transient"`
}

// Text is what a text object says, and how.
type Text struct {
	Text  string
	Font  string // a family's name, such as "sans-serif"
	Size  int    // in pixels
	Color color.NRGBA

	Wrap, Bold, Italic, Underline, Strikeout, Kerning bool

	AlignX string // left, center, right or justify
	AlignY string // top, center or bottom
}
