package raster

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file paints the layered colour glyphs of a COLR table. In version 0 a glyph is a list of contours, each with a
// colour. In version 1 it is a graph of paints: the leaves fill the plane, and the other nodes clip, transform, stack or
// composite their children.

// Limits for a damaged graph, which may have cycles, or share its nodes so that the work doubles at each level.
const (
	maxDepth  = 64
	maxPaints = 1 << 16
	maxWork   = 1 << 27 // in texels that are clipped or filled

	compositeWork = 16      // for each texel; more than its time, so as to limit its memory
	maxTexelReach = 1 << 24 // how far outside the bitmap a contour may lie; past this, a float32 cannot tell texels apart
)

// foregroundIndex is the palette index that stands for the text's colour.
const foregroundIndex = 0xffff

var errTooComplex = errors.New("its layers refer to themselves, or are too many")

// colorGlyph is the state of painting one glyph.
type colorGlyph struct {
	*Rasterizer
	face           *font.Face
	foreground     color.NRGBA
	usesForeground bool

	depth, paints, work int
	err                 error // the first failure, after which nothing is painted
}

// drawLayers draws a glyph of the COLR table, in the font's first palette.
func (r *Rasterizer) drawLayers(q Request, root tables.PaintTable) (Bitmap, error) {
	g := colorGlyph{Rasterizer: r, face: q.Face, foreground: q.Foreground}
	box := g.measure(tables.PaintColrGlyph{GlyphID: uint16(q.Glyph)}, identity())
	if g.err != nil {
		return Bitmap{}, g.err
	}
	if box.isEmpty() {
		if g.shaderOf(root) != nil {
			return Bitmap{}, errors.New("its paint has no bounds")
		}
		return Bitmap{}, nil
	}
	f, err := newFrame(q, box, Color, 1)
	if err != nil {
		return Bitmap{}, err
	}

	painted := newCanvas(f.area())
	g.paint(painted, root, f.toTexels, clip{area: f.toTexels.applyToExtent(box).texels().Intersect(f.area().Inset(1))})
	if g.err != nil {
		return Bitmap{}, g.err
	}
	bitmap := r.fromCanvas(q, &f, painted, true)
	bitmap.UsesForeground = g.usesForeground && bitmap.Format == Color
	return bitmap, nil
}

func (g *colorGlyph) fail(err error) {
	if g.err == nil {
		g.err = err
	}
}

// enter counts a visit to a paint, and reports whether to go on. leave must follow either way.
func (g *colorGlyph) enter() bool {
	g.depth++
	g.paints++
	if g.depth > maxDepth || g.paints > maxPaints || g.work > maxWork {
		g.fail(errTooComplex)
	}
	return g.err == nil
}

func (g *colorGlyph) leave() { g.depth-- }

// children returns the paints that a paint stacks, from the bottom up.
func (g *colorGlyph) children(paint tables.PaintTable) (layers []tables.PaintTable) {
	switch p := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range p {
			solid := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: one214}
			layers = append(layers, tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: solid})
		}
	case tables.PaintColrLayers:
		var err error
		layers, err = g.face.COLR.LayerList.Resolve(p)
		g.fail(err)
	case tables.PaintColrGlyph:
		root, found := g.face.COLR.Search(p.GlyphID)
		if !found {
			g.fail(fmt.Errorf("it is made of the colour glyph %d, which is missing", p.GlyphID))
		}
		layers = append(layers, root)
	case tables.PaintComposite:
		layers = append(layers, p.BackdropPaint, p.SourcePaint)
	}
	return layers
}

// clipContours returns the contours that a paint confines its children to, or false if it has none.
func (g *colorGlyph) clipContours(paint tables.PaintTable) ([]font.Segment, bool) {
	switch p := paint.(type) {
	case tables.PaintGlyph:
		outline, found := g.face.GlyphDataOutline(font.GID(p.GlyphID))
		if !found {
			g.fail(fmt.Errorf("the contours of its layer, glyph %d, are missing or damaged", p.GlyphID))
		}
		return outline.Segments, true
	case tables.PaintColrGlyph:
		if box, found := g.clipBox(p.GlyphID); found {
			corners := box.corners()
			return appendPolygon(nil, corners[:]), true
		}
	}
	return nil, false
}

// measure returns a box around all the contours that confine a paint.
func (g *colorGlyph) measure(paint tables.PaintTable, m affine) extent {
	defer g.leave()
	if !g.enter() {
		return noExtent()
	}
	if contours, clips := g.clipContours(paint); clips {
		return extentOf(contours, m)
	}
	if child, transform := g.transformOf(paint); child != nil {
		return g.measure(child, m.after(transform))
	}
	box := noExtent()
	for _, child := range g.children(paint) {
		box = box.union(g.measure(child, m))
	}
	return box
}

// paint lays a paint over a canvas. m takes the paint's coordinates to texels.
func (g *colorGlyph) paint(onto canvas, paint tables.PaintTable, m affine, within clip) {
	defer g.leave()
	if !g.enter() {
		return
	}
	if contours, clips := g.clipContours(paint); clips {
		within = g.narrow(within, contours, m)
	}
	if within.area.Empty() {
		return
	}
	if child, transform := g.transformOf(paint); child != nil {
		g.paint(onto, child, m.after(transform), within)
		return
	}
	if shade := g.shaderOf(paint); shade != nil {
		g.work += within.area.Dx() * within.area.Dy()
		if toPaint, ok := m.inverse(); ok {
			onto.paint(within, func(x, y int) rgba { return shade(toPaint.apply(center(x, y))) })
		}
		return
	}

	switch p := paint.(type) {
	case tables.PaintGlyph:
		g.paint(onto, p.Paint, m, within)
	case tables.PaintComposite:
		g.paintComposite(onto, p, m, within)
	default:
		for _, child := range g.children(paint) {
			g.paint(onto, child, m, within)
		}
	}
}

// narrow returns the part of a clip that lies inside some contours.
func (g *colorGlyph) narrow(outer clip, contours []font.Segment, m affine) clip {
	box := extentOf(contours, m)
	if box.isEmpty() {
		return clip{}
	}
	if !(max(-box.min.X, -box.min.Y, box.max.X, box.max.Y) <= maxTexelReach) {
		g.fail(errors.New("one of its layers is far too large"))
		return clip{}
	}
	inner := clip{area: box.texels().Intersect(outer.area)}
	if inner.area.Empty() {
		return clip{}
	}

	inner.coverage = make([]byte, inner.area.Dx()*inner.area.Dy())
	g.flatten(contours, m)
	g.fail(g.fill(inner.coverage, inner.area))
	g.work += len(inner.coverage) + len(g.edges) + g.crossings
	if outer.coverage != nil {
		for i, own := range inner.coverage {
			x, y := inner.area.Min.X+i%inner.area.Dx(), inner.area.Min.Y+i/inner.area.Dx()
			inner.coverage[i] = byte(float32(own)*outer.at(x, y) + 0.5)
		}
	}
	return inner
}

// paintComposite paints a source and a backdrop apart, and lays their combination over a canvas.
func (g *colorGlyph) paintComposite(onto canvas, p tables.PaintComposite, m affine, within clip) {
	g.work += compositeWork * within.area.Dx() * within.area.Dy()
	source := newCanvas(within.area)
	backdrop := newCanvas(within.area)
	g.paint(source, p.SourcePaint, m, clip{area: within.area})
	g.paint(backdrop, p.BackdropPaint, m, clip{area: within.area})
	onto.paint(within, func(x, y int) rgba { return composite(p.CompositeMode, *source.at(x, y), *backdrop.at(x, y)) })
}

// color returns an entry of the palette, at some opacity.
func (g *colorGlyph) color(index uint16, opacity float32) rgba {
	c := g.foreground
	switch {
	case index == foregroundIndex:
		g.usesForeground = true
	case len(g.face.CPAL) == 0 || int(index) >= len(g.face.CPAL[0]):
		g.fail(fmt.Errorf("its colour %d is not in the palette", index))
	default:
		entry := g.face.CPAL[0][index]
		c = color.NRGBA{R: entry.Red, G: entry.Green, B: entry.Blue, A: entry.Alpha}
	}
	return toRGBA(c).times(saturate(opacity))
}
