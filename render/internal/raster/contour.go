package raster

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// This file turns contours into straight edges.

// flatness is how far, in texels, an edge may stray from the curve that it stands for.
const flatness = 0.03

// edge is a straight piece of a contour.
type edge struct{ from, to point }

// flatten sets r.edges to some contours, after a transform.
func (r *Rasterizer) flatten(segments []font.Segment, m affine) {
	r.edges = r.edges[:0]
	var start, pen point
	lineTo := func(p point) {
		if p != pen {
			r.edges = append(r.edges, edge{pen, p})
			pen = p
		}
	}
	for _, s := range segments {
		a, b, c := m.apply(s.Args[0]), m.apply(s.Args[1]), m.apply(s.Args[2])
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			lineTo(start) // a PostScript contour may be left open
			start = a
			pen = a
		case opentype.SegmentOpLineTo:
			lineTo(a)
		case opentype.SegmentOpQuadTo:
			followCubic(pen, lerp(pen, a, 2.0/3), lerp(b, a, 2.0/3), b, lineTo)
		case opentype.SegmentOpCubeTo:
			followCubic(pen, a, b, c, lineTo)
		}
	}
	lineTo(start)
}

// followCubic visits points along a Bézier curve, after its start. Their number comes from Wang's formula.
func followCubic(a, b, c, d point, visit func(point)) {
	first := minus(minus(a, b), minus(b, c))
	second := minus(minus(b, c), minus(c, d))
	bend := sqrt(max(dot(first, first), dot(second, second)))
	steps := 1 + int(min(sqrt(0.75*bend/flatness), 256))
	for i := 1; i < steps; i++ {
		t := float32(i) / float32(steps)
		middle := lerp(b, c, t)
		visit(lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t))
	}
	visit(d)
}

// appendPolygon appends a contour with straight sides.
func appendPolygon(segments []font.Segment, corners []point) []font.Segment {
	op := opentype.SegmentOpMoveTo
	for _, corner := range corners {
		segments = append(segments, font.Segment{Op: op, Args: [3]point{corner}})
		op = opentype.SegmentOpLineTo
	}
	return segments
}

// hollowBox returns the contours that stand in for a glyph that cannot be drawn.
func hollowBox(face *font.Face, glyph font.GID) []font.Segment {
	em := float32(face.Upem())
	width := min(max(advanceOf(face, glyph), 0.5*em), 2*em)
	box := extent{point{X: 0.08 * em}, point{X: width - 0.08*em, Y: 0.72 * em}}
	outer := box.corners()
	inner := box.grown(-0.07 * em).corners()
	slices.Reverse(inner[:])
	return appendPolygon(appendPolygon(nil, outer[:]), inner[:])
}

// advanceOf returns a glyph's advance in font units, or 0 if that is damaged too.
func advanceOf(face *font.Face, glyph font.GID) float32 {
	defer func() { _ = recover() }()
	return face.HorizontalAdvance(glyph)
}
