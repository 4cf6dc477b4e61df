package glyph

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

const typicalCapHeight = 0.7 // for a face that gives none

// Font is a list of faces in the order of fallback. Its metrics are those of the first face, in ems, so that
// the distance between lines does not depend on what they hold.
type Font struct {
	Ascent, Descent, CapHeight, LineHeight float32

	faces   []*Face          // the last is built in
	missing func(rune)       // is told of each character that no face can draw
	choices map[string]*Face // by grapheme
	plain   [plainScripts][plainCount]plainChar
}

// NewFont returns a font of faces, the last of which must come from [BuiltIn].
func NewFont(faces []*Face, missing func(rune)) *Font {
	f := &Font{faces: faces, missing: missing}
	for _, face := range faces {
		if f.takeMetrics(face) {
			break
		}
	}
	return f
}

// takeMetrics gives f the metrics of a face, and reports whether they could be read.
func (f *Font) takeMetrics(face *Face) bool {
	defer face.survive()
	units := float32(face.source.Upem())
	extents, _ := face.source.FontHExtents()
	f.Ascent = extents.Ascender / units
	f.Descent = -extents.Descender / units
	f.LineHeight = cmp.Or(max(extents.Ascender-extents.Descender+extents.LineGap, 0)/units, 1)
	capitals := face.source.LineMetric(font.CapHeight)
	f.CapHeight = cmp.Or(max(capitals, -capitals)/units, typicalCapHeight)
	return !face.broken
}

// builtIn returns the face that ends the list. Its glyph 0 is the box that stands for a missing character.
func (f *Font) builtIn() *Face { return f.faces[len(f.faces)-1] }

// BuiltIn holds the built-in faces, each parsed on first use.
type BuiltIn struct{ regular, bold *Face }

// Get returns the regular or the bold face.
func (b *BuiltIn) Get(bold bool) *Face {
	slot := &b.regular
	ttf := goregular.TTF
	if bold {
		slot = &b.bold
		ttf = gobold.TTF
	}
	if *slot == nil {
		fail := func(err error) { panic(fmt.Errorf("render: read the built-in font: %w", err)) } // a damaged build
		source, err := font.ParseTTF(bytes.NewReader(ttf))
		if err != nil {
			fail(err)
		}
		*slot = NewFace(source, fail)
	}
	return *slot
}
