// Package batch is the draw list that render fills and a backend rasterises.
//
// A frame is Reset, any number of Add and AddText calls in any order, and
// Finish. Every item has a Key, no two are equal, and the keys alone decide the
// order of drawing. Finish sorts the items, turns text into glyphs, and cuts the
// result into runs that one draw call each can serve. All buffers are reused, so
// what Finish returns is valid until the next Reset.
package batch

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// The screen's size, in points, until something says otherwise.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
)

// Space is a system of coordinates.
type Space uint8

// The spaces, in their order of drawing within a layer.
const (
	World Space = iota
	Screen
)

// Source is where an item came from.
type Source uint8

// The sources, in their order of drawing within a layer and space.
const (
	Simulation Source = iota
	Presentation
	Canvas
)

// Key orders items. From the high bits down it holds the layer, the space, the
// source, and 32 bits that tell the items of one source apart.
type Key uint64

const (
	sourceShift = 32
	spaceShift  = 34
	layerShift  = 35

	// Overlay is a layer above all those that an int16 can name.
	Overlay = 1 << 15
)

// NewKey returns the first key of a group. Add to it a number unique in the group.
func NewKey(layer int32, space Space, source Source) Key {
	return Key(layer+1<<15)<<layerShift | Key(space)<<spaceShift | Key(source)<<sourceShift
}

func (k Key) space() Space { return Space(k >> spaceShift & 1) }

// Projection maps a space onto the drawable, whose origin is its top left corner.
type Projection struct {
	Matrix mgl32.Mat3 // units to pixels
	Scale  float32    // pixels to the unit
	Clip   image.Rectangle
}

// Run is a range of instances that share their space.
type Run struct {
	Space        Space
	First, Count int
}

// item stands for one shape or one text while sorting.
type item struct {
	key    Key
	index  uint32
	isText bool
}

// List is one frame's drawing. The zero value is ready to use.
type List struct {
	Installed   bool        // whether the systems that fill the list have been added
	Accepting   bool        // whether the system that resets it has been set up, so that later ones may add
	Pixels      image.Point // the drawable's size; zero until a frame has been drawn
	Background  RGBA
	Projections [2]Projection // by Space
	Fonts       glyph.Fonts
	Atlas       glyph.Atlas

	items, spare []item
	shapes       []Instance
	lettering

	finished bool
	sorted   []Instance
	runs     []Run
}

// Reset empties the list for a new frame.
func (l *List) Reset() {
	l.items, l.shapes, l.texts, l.runes = l.items[:0], l.shapes[:0], l.texts[:0], l.runes[:0]
	l.finished = false
}

// Len returns the number of items, which serves to key them in order of adding.
func (l *List) Len() int { return len(l.items) }

// Add returns a zero instance to fill in, valid until the next Add.
func (l *List) Add(key Key) *Instance {
	l.finished = false
	l.items = append(l.items, item{key: key, index: uint32(len(l.shapes))})
	l.shapes = append(l.shapes, Instance{})
	return &l.shapes[len(l.shapes)-1]
}

// Finish returns the frame's instances from back to front, and their runs.
func (l *List) Finish() ([]Instance, []Run) {
	if l.finished {
		return l.sorted, l.runs
	}
	l.layOutTexts()
	l.items, l.spare = sortItems(l.items, l.spare)
	sorted, runs := l.sorted[:0], l.runs[:0]
	for _, it := range l.items {
		if space := it.key.space(); len(runs) == 0 || runs[len(runs)-1].Space != space {
			runs = append(runs, Run{Space: space, First: len(sorted)})
		}
		if it.isText {
			t := &l.texts[it.index]
			sorted = append(sorted, l.glyphs[t.firstGlyph:t.endGlyph]...)
		} else {
			sorted = append(sorted, l.shapes[it.index])
		}
		run := &runs[len(runs)-1]
		run.Count = len(sorted) - run.First
	}
	l.sorted, l.runs, l.finished = sorted, runs, true
	return sorted, runs
}
