package batch

import "unsafe"

// This file finds out what each run draws, so that a backend can choose a shader with no other code. A software
// rasteriser pays for every branch of a shader, taken or not, and a weak graphics chip for every varying.

// Features is a set of things that a run needs from its shader. Each new set costs a game one compilation, so there
// is a feature only where it saves much.
type Features uint8

// The features.
const (
	HasSprites Features = 1 << iota
	HasSmooth           // some sprite blends its texels
	HasTiles            // some image of the atlas is cut into tiles
	HasMipmaps          // some sprite is drawn from its mipmaps
	HasGlyphs
	HasBoxes
	HasCurves // there are arcs or triangles
	HasStyles

	HasShapes = HasGlyphs | HasBoxes | HasCurves
)

// shapeFeatures holds the features of a shape, by its Kind. A box adds little to a curve, and so comes with it.
var shapeFeatures = [...]Features{
	0:        HasBoxes, // the zero shape, which draws nothing
	Box:      HasBoxes,
	Triangle: HasBoxes | HasCurves,
	Arc:      HasBoxes | HasCurves,
	Glyph:    HasGlyphs,
}

// Survey sets the Features of a finished list's runs, and returns them all together.
func (l *List) Survey() (all Features) {
	for i := range l.Passes {
		runs := l.Passes[i].Runs
		for j := range runs {
			runs[j].Features = l.featuresOf(&runs[j])
			all |= runs[j].Features
		}
	}
	return all
}

func (l *List) featuresOf(run *Run) (features Features) {
	for _, ref := range l.refsOf(run) {
		if ref&IsSprite == 0 {
			features |= shapeFeatures[recordAt[Shape](l, ref).Kind]
		} else if recordAt[Sprite](l, ref).Smooth {
			features |= HasSmooth
		}
	}
	if run.Kinds&IsSprite != 0 {
		features |= HasSprites
		if l.Images.HasTiles() {
			features |= HasTiles
		}
	}
	if run.Kinds&IsStyled != 0 {
		features |= HasStyles
	}
	return features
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
