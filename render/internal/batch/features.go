package batch

import "unsafe"

// This file finds out what each run draws, so that a backend can choose a shader with no other code. A software
// rasteriser pays for every branch of a shader, taken or not, and a weak graphics chip for every varying.

// Features is a set of things that a run needs from its shader. Each new set costs a game one compilation, so there
// is a feature only where it saves much.
type Features uint16

// The features.
const (
	HasSprites Features = 1 << iota
	HasSmooth           // some sprite blends its texels
	HasTints            // some sprite may be tinted
	HasTiles            // some image of the atlas is cut into tiles
	HasMipmaps          // some sprite is drawn from its mipmaps
	HasGlyphs
	HasBoxes
	HasCurves // there are arcs or triangles
	HasStyles
	HasColorGlyphs
	HasUndercoats // some text has an outline or a shadow, and is not opaque

	HasShapes = HasGlyphs | HasBoxes | HasCurves
)

// shapeFeatures holds the features of a shape, by its Kind. A box adds little to a curve, and so comes with it.
var shapeFeatures = [...]Features{
	0:        HasBoxes, // the zero shape, which draws nothing
	Box:      HasBoxes,
	Triangle: HasBoxes | HasCurves,
	Arc:      HasBoxes | HasCurves,

	Glyph:        HasGlyphs,
	ColorGlyph:   HasGlyphs | HasColorGlyphs,
	GlyphOutline: HasGlyphs | HasUndercoats,
	GlyphShadow:  HasGlyphs | HasUndercoats,
}

// Survey sets the Features of a finished list's runs, and returns them all together. It may add mipmaps to Images.
func (l *List) Survey() (all Features) {
	if l.Images.HasMipmaps() { // first, because the runs of several views may share a record
		l.eachRun(l.useChains)
	}
	l.eachRun(func(run *Run) {
		run.Features = l.featuresOf(run)
		all |= run.Features
	})
	return all
}

// eachRun visits the runs that the passes have, which are copies of those in Runs if that has moved as it grew.
func (l *List) eachRun(visit func(*Run)) {
	for i := range l.Passes {
		runs := l.Passes[i].Runs
		for j := range runs {
			visit(&runs[j])
		}
	}
}

func (l *List) featuresOf(run *Run) (features Features) {
	mipmaps := l.Images.HasMipmaps()
	refs, features := l.unsurveyed(run)
	for _, ref := range refs {
		if ref&IsSprite == 0 {
			features |= shapeFeatures[recordAt[Shape](l, ref).Kind]
			continue
		}
		sprite := recordAt[Sprite](l, ref)
		if sprite.Smooth {
			features |= HasSmooth
		}
		if sprite.Tint != (RGBA{}) {
			features |= HasTints
		}
		if mipmaps && l.Images.Table[sprite.Image].Source != 0 {
			features |= HasMipmaps | HasSmooth
		}
	}
	if run.Kinds&IsSprite != 0 {
		features |= particleFeatures(run.Particles)
		features |= HasSprites
		if features != HasSprites { // to leave tints out is worth a variant only in the leanest shader
			features |= HasTints
		}
		if l.Images.HasTiles() {
			features |= HasTiles
		}
	}
	if run.Kinds&IsStyled != 0 {
		features |= HasStyles
	}
	return features
}

// particleFeatures returns what particles need beyond their sprite's record. kind may be nil.
func particleFeatures(kind *ParticleKind) Features {
	switch {
	case kind == nil:
		return 0
	case kind.Chains != 0:
		return HasTints | HasMipmaps | HasSmooth
	default:
		return HasTints
	}
}

// refsOf returns the records that a run draws.
func (l *List) refsOf(run *Run) []Ref {
	if run.Instanced {
		return unsafe.Slice(&run.Record, 1) // one Ref is an array of one
	}
	return l.Order[run.First:][:run.Count]
}

// recordAt returns the record that ref names. The cast is sound if R is the kind that the flags of ref give.
func recordAt[R Sprite | Shape](l *List, ref Ref) *R {
	return (*R)(unsafe.Pointer(&l.Words[ref&indexMask]))
}
