// Package batch is the draw list that render fills and a backend rasterises.
//
// A frame is built by calling Reset, adding records and items in any order, and calling Finish. A record says
// how one quad looks, and stays where it was written. A Ref refers to a record. An item is a Ref with sort
// keys, which say where the record comes in the drawing order. A view is what one camera sees, and a call is an
// item that comes from a render.Canvas and not from an entity.
//
// Finish sorts the items of each view and turns text into glyphs. Its result is Order, which lists the
// records' Refs from back to front; Runs, which cuts Order into parts that each take one draw call; and Passes,
// which says where the runs are drawn, and what happens between them. The vertex shader follows Order, so
// sorting never moves a record.
//
// All buffers are reused, and are valid until the next Reset.
package batch

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// The screen's size, in points, until a window opens or the game sets a resolution.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
)

// Projection maps world or screen coordinates to the pixels of the rendered picture, whose origin is its top
// left corner.
type Projection struct {
	Matrix mgl32.Mat3 // units to pixels
	Scale  float32    // pixels to the unit
	Clip   image.Rectangle
}

// List is one frame's drawing. The zero value is ready to use.
type List struct {
	Installed bool // whether the systems that fill the list have been added
	Accepting bool // whether the system that resets it has been set up, so that later ones may add

	Surface                    // the picture; its size is zero until a frame has been drawn
	Window     image.Point     // the window's size in pixels
	WindowSize engine.Vec2     // the window's size in points
	Fixed      bool            // the game has set a resolution, so the picture's size is not the window's
	Place      image.Rectangle // where the picture goes in the window
	Blended    bool            // whether the picture is filtered when it is scaled to Place
	Time       float64         // for shaders, in seconds
	Views      []View          // in order of drawing; those that are drawn into the picture come last
	Targets    []*Target       // all that hold a picture, whether or not this frame draws into them
	Effects    []Effect        // the post-processing of the whole picture
	Lights     Lights
	Particles  Particles

	Images atlas.Atlas
	Glyphs glyph.Atlas

	Words  []Word        // the records, end to end
	Points []engine.Vec2 // the positions of instances, which are copies of one record
	Order  []Ref
	Runs   []Run
	Passes []Pass

	calls          []Item // the items from canvases
	callsHaveDepth bool
	specials       []special // the details of items that are text or instances, or have clipping or a shader
	shaders        []Shader
	overlay        []Item   // the calls on the layer Overlay, for debug drawing, which come after all views
	front          []Item   // the screen calls that wait until the last view has been lit and post-processed
	passedRuns     int      // how many of Runs belong to one of Passes
	textQueue               // the strings that Finish will lay out
	sorter                  // scratch space for sorting
	surveyed       surveyed // the records of entities
	finished       bool     // Finish has run since the last Reset
}

// Reset empties the list for a new frame.
func (l *List) Reset() {
	l.Views = l.Views[:0]
	l.Words = l.Words[:0]
	l.Points = l.Points[:0]
	l.calls = l.calls[:0]
	l.specials = l.specials[:0]
	l.shaders = l.shaders[:0]
	l.texts = l.texts[:0]
	l.Effects = l.Effects[:0]
	l.Lights.reset()
	l.Particles.reset()
	l.surveyed = surveyed{}
	l.finished = false
	l.callsHaveDepth = false
}

// Tick advances the shaders' time. The time wraps to zero every hour, before it loses too much precision as a
// float32.
func (l *List) Tick(seconds float32) { l.Time = math.Mod(l.Time+float64(seconds), 3600) }

// Call adds an item from a canvas, for every view that sees it. Calls with equal keys
// keep their order. group comes from [Group], and depth from [Depth] or is 0.
func (l *List) Call(group, depth uint32, ref Ref) {
	if Band(group&3) == ScreenCalls { // a group's low two bits are its band
		ref |= onScreen
	}
	l.callsHaveDepth = l.callsHaveDepth || depth != 0
	l.calls = append(l.calls, Item{Keys: [3]uint32{GroupKey: group, DepthKey: depth}, Ref: ref})
}

// Finish works out Order, Runs and Passes, unless it has already.
func (l *List) Finish() {
	if l.finished {
		return
	}
	l.finished = true

	l.setCallsAside()
	for i := range l.Views {
		l.sortView(i)
	}

	// emitPasses lays out text too. fitGlyphs repeats it if the glyph atlas fills up.
	words := len(l.Words)
	l.fitGlyphs(func() {
		l.Words = l.Words[:words] // drop the glyphs of an earlier attempt
		l.emitPasses()
	})
}
