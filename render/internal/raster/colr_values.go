package raster

import (
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file reads the numbers of COLR paints. Most paints have a second form for variable fonts, whose numbers each
// take a delta that depends on the face's axes.

const (
	one214      = 1 << 14    // 1, as a tables.Fixed214
	noVariation = 0xffffffff // as an index of deltas
)

// fields reads the numbers of one record. They must be read in their order, since each takes the next delta.
type fields struct {
	glyph *colorGlyph
	next  uint32 // the index of the next delta
}

// varied returns a reader for a record whose deltas start at an index.
func (g *colorGlyph) varied(firstDelta uint32) *fields { return &fields{g, firstDelta} }

// constant returns a reader for a record without deltas.
func constant() *fields { return &fields{next: noVariation} }

// delta returns what to add to the next number, in that number's least steps.
func (f *fields) delta() float32 {
	if f.next == noVariation {
		return 0
	}
	index := tables.VariationStoreIndex{DeltaSetOuter: uint16(f.next >> 16), DeltaSetInner: uint16(f.next)}
	face := f.glyph.face
	if mapping := face.COLR.VarIndexMap; mapping != nil && len(mapping.Map) > 0 {
		index = mapping.Map[min(f.next, uint32(len(mapping.Map)-1))]
	}
	f.next++
	if face.COLR.ItemVariationStore == nil || len(face.Coords()) == 0 {
		return 0
	}
	return face.COLR.ItemVariationStore.GetDelta(index, face.Coords())
}

func (f *fields) units(v int16) float32              { return float32(v) + f.delta() }
func (f *fields) radius(v uint16) float32            { return float32(v) + f.delta() }
func (f *fields) fraction(v tables.Fixed214) float32 { return (float32(v) + f.delta()) / one214 }
func (f *fields) fixed(v tables.Float1616) float32   { return v + f.delta()/(1<<16) }
func (f *fields) point(x, y int16) point             { return point{X: f.units(x), Y: f.units(y)} }

// radians reads an angle, which is stored in half turns.
func (f *fields) radians(v tables.Fixed214) float64 { return float64(f.fraction(v)) * math.Pi }

func (f *fields) matrix(xx, yx, xy, yy, dx, dy tables.Float1616) affine {
	return affine{f.fixed(xx), f.fixed(yx), f.fixed(xy), f.fixed(yy), f.fixed(dx), f.fixed(dy)}
}

func (f *fields) translation(x, y int16) affine { return translation(f.units(x), f.units(y)) }

func (f *fields) scale(x, y tables.Fixed214) affine {
	return affine{xx: f.fraction(x), yy: f.fraction(y)}
}

func (f *fields) uniformScale(v tables.Fixed214) affine {
	scale := f.fraction(v)
	return affine{xx: scale, yy: scale}
}

func (f *fields) rotation(angle tables.Fixed214) affine {
	sin, cos := math.Sincos(f.radians(angle))
	return affine{xx: float32(cos), yx: float32(sin), xy: float32(-sin), yy: float32(cos)}
}

func (f *fields) skew(x, y tables.Fixed214) affine {
	return affine{xx: 1, xy: float32(-math.Tan(f.radians(x))), yx: float32(math.Tan(f.radians(y))), yy: 1}
}

// clipBox returns the box that a colour glyph is confined to, if the font gives one.
func (g *colorGlyph) clipBox(glyph tables.GlyphID) (extent, bool) {
	box, _ := g.face.COLR.ClipList.Search(glyph)
	f := constant()
	switch b := box.(type) {
	case tables.ClipBoxFormat1:
		return extent{f.point(b.XMin, b.YMin), f.point(b.XMax, b.YMax)}, true
	case tables.ClipBoxFormat2:
		f = g.varied(b.VarIndexBase)
		return extent{f.point(b.XMin, b.YMin), f.point(b.XMax, b.YMax)}, true
	default:
		return extent{}, false
	}
}

// transformOf returns the child of a paint that transforms it, and the transform. For other paints the child is nil.
func (g *colorGlyph) transformOf(paint tables.PaintTable) (tables.PaintTable, affine) {
	f := constant()
	switch p := paint.(type) {
	case tables.PaintTransform:
		m := p.Transform
		return p.Paint, f.matrix(m.Xx, m.Yx, m.Xy, m.Yy, m.Dx, m.Dy)
	case tables.PaintTranslate:
		return p.Paint, f.translation(p.Dx, p.Dy)
	case tables.PaintScale:
		return p.Paint, f.scale(p.ScaleX, p.ScaleY)
	case tables.PaintScaleAroundCenter:
		return p.Paint, f.scale(p.ScaleX, p.ScaleY).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintScaleUniform:
		return p.Paint, f.uniformScale(p.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, f.uniformScale(p.Scale).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintRotate:
		return p.Paint, f.rotation(p.Angle)
	case tables.PaintRotateAroundCenter:
		return p.Paint, f.rotation(p.Angle).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintSkew:
		return p.Paint, f.skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintSkewAroundCenter:
		return p.Paint, f.skew(p.XSkewAngle, p.YSkewAngle).about(f.point(p.CenterX, p.CenterY))
	default:
		return g.variedTransformOf(paint)
	}
}

// variedTransformOf is transformOf for the paints of variable fonts.
func (g *colorGlyph) variedTransformOf(paint tables.PaintTable) (tables.PaintTable, affine) {
	switch p := paint.(type) {
	case tables.PaintVarTransform:
		m := p.Transform
		return p.Paint, g.varied(m.VarIndexBase).matrix(m.Xx, m.Yx, m.Xy, m.Yy, m.Dx, m.Dy)
	case tables.PaintVarTranslate:
		return p.Paint, g.varied(p.VarIndexBase).translation(p.Dx, p.Dy)
	case tables.PaintVarScale:
		return p.Paint, g.varied(p.VarIndexBase).scale(p.ScaleX, p.ScaleY)
	case tables.PaintVarScaleAroundCenter:
		f := g.varied(p.VarIndexBase)
		return p.Paint, f.scale(p.ScaleX, p.ScaleY).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintVarScaleUniform:
		return p.Paint, g.varied(p.VarIndexBase).uniformScale(p.Scale)
	case tables.PaintVarScaleUniformAroundCenter:
		f := g.varied(p.VarIndexBase)
		return p.Paint, f.uniformScale(p.Scale).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintVarRotate:
		return p.Paint, g.varied(p.VarIndexBase).rotation(p.Angle)
	case tables.PaintVarRotateAroundCenter:
		f := g.varied(p.VarIndexBase)
		return p.Paint, f.rotation(p.Angle).about(f.point(p.CenterX, p.CenterY))
	case tables.PaintVarSkew:
		return p.Paint, g.varied(p.VarIndexBase).skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintVarSkewAroundCenter:
		f := g.varied(p.VarIndexBase)
		return p.Paint, f.skew(p.XSkewAngle, p.YSkewAngle).about(f.point(p.CenterX, p.CenterY))
	default:
		return nil, affine{}
	}
}

// shaderOf returns the colours of a paint that fills the plane, and nil for other paints.
func (g *colorGlyph) shaderOf(paint tables.PaintTable) shader {
	f := constant()
	switch p := paint.(type) {
	case tables.PaintSolid:
		return solid(g.color(p.PaletteIndex, f.fraction(p.Alpha)))
	case tables.PaintVarSolid:
		return solid(g.color(p.PaletteIndex, g.varied(p.VarIndexBase).fraction(p.Alpha)))
	case tables.PaintLinearGradient:
		return g.ramp(p.ColorLine).linear(f.point(p.X0, p.Y0), f.point(p.X1, p.Y1), f.point(p.X2, p.Y2))
	case tables.PaintVarLinearGradient:
		f = g.varied(p.VarIndexBase)
		return g.variedRamp(p.ColorLine).linear(f.point(p.X0, p.Y0), f.point(p.X1, p.Y1), f.point(p.X2, p.Y2))
	case tables.PaintRadialGradient:
		return g.ramp(p.ColorLine).radial(f.point(p.X0, p.Y0), f.radius(p.Radius0), f.point(p.X1, p.Y1), f.radius(p.Radius1))
	case tables.PaintVarRadialGradient:
		f = g.varied(p.VarIndexBase)
		return g.variedRamp(p.ColorLine).radial(f.point(p.X0, p.Y0), f.radius(p.Radius0), f.point(p.X1, p.Y1), f.radius(p.Radius1))
	case tables.PaintSweepGradient:
		return g.ramp(p.ColorLine).sweep(f.point(p.CenterX, p.CenterY), f.radians(p.StartAngle), f.radians(p.EndAngle))
	case tables.PaintVarSweepGradient:
		f = g.varied(p.VarIndexBase)
		return g.variedRamp(p.ColorLine).sweep(f.point(p.CenterX, p.CenterY), f.radians(p.StartAngle), f.radians(p.EndAngle))
	default:
		return nil
	}
}

func (g *colorGlyph) ramp(line tables.ColorLine) ramp {
	f := constant()
	var stops []stop
	for _, s := range line.ColorStops {
		stops = append(stops, stop{f.fraction(s.StopOffset), g.color(s.PaletteIndex, f.fraction(s.Alpha))})
	}
	return newRamp(stops, line.Extend)
}

func (g *colorGlyph) variedRamp(line tables.VarColorLine) ramp {
	var stops []stop
	for _, s := range line.ColorStops {
		f := g.varied(s.VarIndexBase)
		stops = append(stops, stop{f.fraction(s.StopOffset), g.color(s.PaletteIndex, f.fraction(s.Alpha))})
	}
	return newRamp(stops, line.Extend)
}
