package batch

import (
	"errors"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// This file queues text, and works out where it lies in a view. Text is only queued while a frame is built, because its
// size in pixels depends on the camera. List.Finish then turns it into quads, as text_quads.go describes.

// Font sizes, in pixels per em.
const (
	minSize = 1 // smaller text is not drawn
	// Up to subpixelSize a glyph has a bitmap for each quarter of a pixel that
	// it may start at, or the spacing would look uneven.
	subpixelSize = 32
	// Up to exactSize a bitmap is made for the size in use. Larger text shares
	// bitmaps at powers of two, or a growing title would flood the atlas.
	exactSize = 96
	// At floorSize the atlas holds over 20,000 letters, or 4,000 emoji, so sizeLimit never goes lower.
	floorSize = 8
)

// Lengths in ems.
const (
	defaultRim = 1.0 / 16 // an outline's width, and a shadow's offset along each axis
	maxOutline = 0.5

	// How far from its origin a glyph is taken to reach. Some Arabic ligatures are ten ems wide.
	reachLeft, reachRight = 2, 12
	reachUp, reachDown    = 3, 2
)

// Text places a layout.
type Text struct {
	Layout *glyph.Layout
	X, Y   float32 // the anchor, in world or screen units
	Size   float32 // the em, in the same units
	Align  float32 // how much of each line lies left of the anchor, from 0 to 1
	Drop   float32 // from the anchor down to the first baseline, in ems
	Pitch  float32 // from one baseline to the next, in ems

	Color           RGBA        // its alpha fades the outline and the shadow too
	Outline, Shadow RGBA        // an alpha of 0 means none
	OutlineWidth    float32     // in ems; 0 means the default
	ShadowOffset    engine.Vec2 // in ems, with y down; zero means the default

	Scale engine.Vec2 // along the text's axes; zero means none
	Angle float32     // anticlockwise in the world, if the text Turns
	Turns bool        // the text turns with the world; otherwise it is upright in the picture
}

// textQueue is the part of a List that concerns text.
type textQueue struct {
	texts []Text

	full   bool    // a glyph has found no room in the atlas
	demand float32 // an estimate of the atlas area that the frame's text needs

	// When one frame's text overflows the whole atlas, bitmaps are made no larger than sizeLimit, which is
	// otherwise 0. The limit is lifted once the demand is well below overflowDemand, the demand of that frame.
	sizeLimit      float32
	overflowDemand float32
	overflowed     bool // even the smallest bitmaps have failed to fit
}

// Text queues t, and returns a Ref that draws it. Its glyphs are placed by Finish, for each view,
// when the projections are known.
func (l *List) Text(t Text, state State) Ref {
	l.texts = append(l.texts, t)
	return l.addSpecial(special{State: state, record: IsShape, text: len(l.texts)})
}

// ForgetGlyphs empties the glyph atlas, and lets go of every font. Call it right after Reset.
func (l *List) ForgetGlyphs() {
	l.Glyphs.Clear()
	clear(l.texts[:cap(l.texts)])
}

// fitGlyphs calls emit, which lays out all text, until every glyph has found room in the atlas. If they do not
// fit, it clears the atlas, and then tries ever smaller bitmaps.
func (l *List) fitGlyphs(emit func()) {
	fits := func() bool {
		l.full = false
		l.demand = 0
		emit()
		return !l.full
	}
	done := fits()
	if l.sizeLimit != 0 && l.demand < l.overflowDemand/2 {
		l.sizeLimit = 0
		done = fits()
	}
	if done {
		return
	}
	for {
		l.Glyphs.Clear()
		if fits() {
			return
		}
		if l.sizeLimit == floorSize {
			l.reportOverflow()
			return
		}
		if l.sizeLimit == 0 {
			l.sizeLimit = glyph.MaxSize
		}
		l.sizeLimit /= 2
		l.overflowDemand = l.demand
	}
}

// reportOverflow reports, once, that some text has been left out.
func (l *List) reportOverflow() {
	if !l.overflowed {
		l.overflowed = true
		l.Images.Report(errors.New("render: some text is not drawn, because one frame has too many different glyphs; draw fewer at once"))
	}
}

// textFrame is the coordinates in which a text's glyphs are placed, with y down. For plain text they are the picture's
// pixels, and the glyphs keep to the pixel grid. For text that is scaled or turned they are the texels of its bitmaps,
// from the anchor, and the quads are then transformed as a sprite's are.
type textFrame struct {
	anchor  engine.Vec2
	visible Bounds
	size    float32 // the em
	bitmap  float32 // the em of the bitmaps
	stretch float32 // size / bitmap
	shifts  bool    // a glyph may start within a pixel

	transformed   bool
	origin        engine.Vec2 // the anchor, in pixels
	scale         engine.Vec2
	angle         float32     // clockwise in the picture
	across, below engine.Vec2 // the frame's axes, in pixels
}

// layOut adds to Words and Order the glyphs of t that may be visible in run, the draw call that will draw them.
func (l *List) layOut(t *Text, run *Run, style Style) {
	size := t.Size * run.Projection.Scale
	m := &run.Projection.Matrix
	var f textFrame
	f.anchor = engine.Vec2{X: m[0]*t.X + m[3]*t.Y + m[6], Y: m[1]*t.X + m[4]*t.Y + m[7]}
	f.visible.Min = engine.Vec2{X: float32(run.Clip.Min.X), Y: float32(run.Clip.Min.Y)}
	f.visible.Max = engine.Vec2{X: float32(run.Clip.Max.X), Y: float32(run.Clip.Max.Y)}

	var angle float32
	if t.Turns {
		angle = run.Projection.angle() - t.Angle
	}
	scale := t.Scale
	if scale == (engine.Vec2{}) {
		scale = engine.Vec2{X: 1, Y: 1}
	}
	f.transformed = angle != 0 || scale != engine.Vec2{X: 1, Y: 1}
	largest := size
	if f.transformed {
		largest *= max(scale.X, -scale.X, scale.Y, -scale.Y)
	}
	if !(largest >= minSize && largest <= math.MaxFloat32) {
		return
	}

	if f.transformed {
		f.transform(l.sharedSize(largest), scale.Mul(size), angle)
	} else {
		f.size = size
		f.bitmap, f.stretch = l.bitmapSize(size)
		f.shifts = size <= subpixelSize && l.sizeLimit == 0
	}
	if largest > glyph.MaxSize {
		largest = glyph.MaxSize
	}
	l.demand += largest * largest * float32(t.Layout.Glyphs)
	l.addGlyphs(t, &f, style)
}

// angle returns how far the projection turns the x axis, clockwise in the picture.
func (p *Projection) angle() float32 {
	if p.Matrix[1] == 0 && p.Matrix[0] > 0 {
		return 0
	}
	return float32(math.Atan2(float64(p.Matrix[1]), float64(p.Matrix[0])))
}

// transform changes a frame from pixels to the texels of bitmaps of some size. em is the text's size in pixels, along each
// of its axes.
func (f *textFrame) transform(bitmap float32, em engine.Vec2, angle float32) {
	f.size = bitmap
	f.bitmap = bitmap
	f.stretch = 1
	f.shifts = false
	f.origin = f.anchor
	f.anchor = engine.Vec2{}
	f.scale = em.Mul(1 / bitmap)
	f.angle = angle

	sin, cos := float32(0), float32(1)
	if angle != 0 {
		s, c := math.Sincos(float64(angle))
		sin, cos = float32(s), float32(c)
	}
	f.across = engine.Vec2{X: cos, Y: sin}.Mul(f.scale.X)
	f.below = engine.Vec2{X: -sin, Y: cos}.Mul(f.scale.Y)

	// The clipping rectangle, turned into the frame, lies within these bounds. They are NaN if the text has no area.
	half := f.visible.Max.Sub(f.visible.Min).Mul(0.5)
	middle := f.visible.Min.Add(half).Sub(f.origin)
	middle = engine.Vec2{X: (middle.X*cos + middle.Y*sin) / f.scale.X, Y: (middle.Y*cos - middle.X*sin) / f.scale.Y}
	half = engine.Vec2{
		X: (half.X*abs(cos) + half.Y*abs(sin)) / abs(f.scale.X),
		Y: (half.Y*abs(cos) + half.X*abs(sin)) / abs(f.scale.Y),
	}
	f.visible = Bounds{middle.Sub(half), middle.Add(half)}
}

// bitmapSize returns the size at which to rasterise plain text, and by how much to stretch it.
func (l *List) bitmapSize(size float32) (bitmap, stretch float32) {
	limit := l.sizeLimit
	if limit == 0 {
		if size <= exactSize {
			return round(size*4) / 4, 1 // to the nearest quarter of a pixel, so that close sizes share bitmaps
		}
		limit = glyph.MaxSize
	}
	bitmap = minSize
	for bitmap < size && bitmap < limit {
		bitmap *= 2
	}
	return bitmap, size / bitmap
}

// sharedSize returns the size at which to rasterise transformed text. There are four in an octave, so that a crowd of
// numbers that swell and shrink needs few bitmaps.
func (l *List) sharedSize(size float32) float32 {
	if l.sizeLimit != 0 || size > exactSize {
		bitmap, _ := l.bitmapSize(size)
		return bitmap
	}
	const dropped = 1<<21 - 1 // all of a float32's fraction but its first two bits
	return math.Float32frombits((math.Float32bits(size) + dropped) &^ dropped)
}

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }
