// Package batch is the draw list that render fills and a backend rasterises.
//
// A frame is built by calling Reset, adding records and items in any order, and calling Finish. A record says
// how one quad looks, and stays where it was written. A Ref refers to a record. An item is a Ref with sort
// keys, which say where the record comes in the drawing order. A view is what one camera sees, and a call is an
// item that comes from a render.Canvas and not from an entity.
//
// Finish sorts the items of each view and turns text into glyphs. Its result is Order, which lists the
// records' Refs from back to front, and Runs, which cuts Order into parts that each take one draw call. The
// vertex shader follows Order, so sorting never moves a record.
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

// View is what one camera sees.
type View struct {
	Projection
	From, To int32 // the first and the last layer that it shows
	Backdrop Ref   // if not zero, a shape on the screen that lies under all else
	Opaque   bool  // the backdrop hides the views before
	Deep     bool  // some item has a depth: a sort key that orders it by y

	Items     []Item // the simulation's entities, then the presentation's
	simulated int    // how many of Items are the simulation's
	unsorted  bool   // the items may need sorting
	lastKey   uint64 // the combined keys of the latest item, unless unsorted is set
}

// CheckOrder notes whether the items that were added last are in order, so that Finish can skip sorting them.
// Call it right after filling them in, while they are still in the processor's cache. presented says that they
// are the presentation's entities, and not the simulation's.
func (v *View) CheckOrder(added []Item, presented bool) {
	var world uint64 = 1 << 32 // puts the presentation's entities after the simulation's
	if !presented {
		world = 0
		v.simulated = len(v.Items)
	}
	v.unsorted = v.unsorted || v.Deep
	if v.unsorted {
		return
	}

	// An item's combined key is its group (its layer, and its band within the layer), then the world's bit, and then
	// its entity's index.
	last := v.lastKey
	for i := range added {
		key := uint64(added[i].Keys[GroupKey])<<33 | world | uint64(added[i].Keys[EntityKey])
		if key < last {
			v.unsorted = true
			return
		}
		last = key
	}
	v.lastKey = last
}

// Add adds n items that hold stale values. Fill them in, and then call CheckOrder.
func (v *View) Add(n int) (added []Item) {
	v.Items, added = extend(v.Items, n)
	return added
}

// Sees reports whether the view shows a layer.
func (v *View) Sees(layer int32) bool { return v.From <= layer && layer <= v.To }

// SeesAll reports whether the view shows every layer.
func (v *View) SeesAll() bool { return v.From <= math.MinInt16 && v.To >= math.MaxInt16 }

// List is one frame's drawing. The zero value is ready to use.
type List struct {
	Installed bool // whether the systems that fill the list have been added
	Accepting bool // whether the system that resets it has been set up, so that later ones may add

	Pixels     image.Point     // the picture's size; zero until a frame has been drawn
	Window     image.Point     // the window's size in pixels
	WindowSize engine.Vec2     // the window's size in points
	Fixed      bool            // the game has set a resolution, so the picture's size is not the window's
	Place      image.Rectangle // where the picture goes in the window
	Blended    bool            // whether the picture is filtered when it is scaled to Place
	Time       float64         // for shaders, in seconds
	Background RGBA
	Screen     Projection // for what is drawn in screen coordinates
	Views      []View     // in order of drawing

	Images atlas.Atlas
	Glyphs glyph.Atlas

	Words  []Word        // the records, end to end
	Points []engine.Vec2 // the positions of instances, which are copies of one record
	Order  []Ref
	Runs   []Run

	calls          []Item // the items from canvases
	callsHaveDepth bool
	specials       []special // the details of items that are text or instances, or have clipping or a shader
	shaders        []Shader
	overlay        []Item // the calls on the layer Overlay, for debug drawing, which come after all views
	textQueue             // the strings that Finish will lay out
	sorter                // scratch space for sorting
	finished       bool   // Finish has run since the last Reset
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
	l.runes = l.runes[:0]
	l.overlay = l.overlay[:0]
	l.finished = false
	l.callsHaveDepth = false
}

// Tick advances the shaders' time. The time wraps to zero every hour, before it loses too much precision as a
// float32.
func (l *List) Tick(seconds float32) { l.Time = math.Mod(l.Time+float64(seconds), 3600) }

// AddView adds an empty view of the layers from one to another. It may move the other views, so earlier
// pointers to them are invalid.
func (l *List) AddView(p Projection, from, to int32) *View {
	// Lengthen Views without overwriting the old view there, whose Items buffer is reused.
	if len(l.Views) == cap(l.Views) {
		l.Views = append(l.Views, View{})[:len(l.Views)]
	}
	l.Views = l.Views[:len(l.Views)+1]
	v := &l.Views[len(l.Views)-1]
	*v = View{Projection: p, From: from, To: to, Items: v.Items[:0]}
	return v
}

// Call adds an item from a canvas, for every view that sees it. Calls with equal keys
// keep their order. group comes from [Group], and depth from [Depth] or is 0.
func (l *List) Call(group, depth uint32, ref Ref) {
	if Band(group&3) == ScreenCalls { // a group's low two bits are its band
		ref |= onScreen
	}
	l.callsHaveDepth = l.callsHaveDepth || depth != 0
	l.calls = append(l.calls, Item{Keys: [3]uint32{GroupKey: group, DepthKey: depth}, Ref: ref})
}

// Finish works out Order and Runs, unless it has already.
func (l *List) Finish() {
	if l.finished {
		return
	}
	l.finished = true

	for _, call := range l.calls {
		if layerOf(call.Keys[GroupKey]) == Overlay {
			l.overlay = append(l.overlay, call)
		}
	}
	for i := range l.Views {
		l.sortView(i)
	}

	// The emit methods append to Order and Runs, and lay out text. fitGlyphs repeats them if the glyph atlas fills up.
	words := len(l.Words)
	l.fitGlyphs(func() {
		l.Words = l.Words[:words] // drop the glyphs of an earlier attempt
		l.Order = l.Order[:0]
		l.Runs = l.Runs[:0]
		for i := range l.Views {
			l.emitBackdrop(&l.Views[i])
			l.emit(&l.Views[i], l.Views[i].Items, l.Screen.Clip)
		}
		for i := range l.Views {
			l.emitOverlay(&l.Views[i], l.Views[i].Clip, l.Views[i+1:])
		}
	})
}

// sortView adds the calls that a view sees to its items, and sorts them all, by the least significant key
// first.
func (l *List) sortView(view int) {
	v := &l.Views[view]
	settled := max(len(v.Items)-1, 0) // the entities are in order, so only the last and the calls after it need checking
	if v.unsorted {
		l.sortEntities(v)
		settled = 0
	}

	for _, call := range l.calls {
		layer := layerOf(call.Keys[GroupKey])
		seen := v.Sees(layer)
		if call.Ref&onScreen != 0 {
			// Screen calls are drawn once: in the first view if their layer is negative, and else in the last.
			seen = layer < 0 && view == 0 || layer >= 0 && view == len(l.Views)-1
		}
		if seen {
			v.Items = append(v.Items, call)
		}
	}

	if v.Deep || l.callsHaveDepth {
		v.Items = l.sortBy(v.Items, DepthKey)
	} else if inOrder(v.Items[settled:], GroupKey) {
		return
	}
	v.Items = l.sortBy(v.Items, GroupKey)
}

// sortEntities orders a view's entities by world (the simulation first), and then by index.
func (l *List) sortEntities(v *View) {
	var after uint32 // the presentation's indices are moved past the simulation's
	if presented := v.Items[v.simulated:]; len(presented) > 0 {
		_, after = keyRange(v.Items[:v.simulated], EntityKey)
		for i := range presented {
			presented[i].Keys[EntityKey] += after + 1
		}
	}
	v.Items = l.sortBy(v.Items, EntityKey)
}
