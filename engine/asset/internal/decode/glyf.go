package decode

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file bounds the size of a font's TrueType outlines. A few bytes can declare many points, and composite glyphs
// that refer to each other multiply them, and go-text would unpack them all.

const (
	maxGlyphPoints = 1 << 17 // with its components; TrueType itself counts them in 16 bits
	maxFontPoints  = 1 << 25 // 512 for each of the most glyphs that a font can have
	maxNesting     = 32
)

var errGlyphTooLarge = errors.New("it has too many points, or contains itself")

// glyfTable counts the points of a font's glyphs.
type glyfTable struct {
	data    []byte
	offsets []uint32 // of each glyph, and of the end
	points  []int    // by glyph; 0 until it has been counted
	total   int      // without the repeats in composite glyphs
}

// checkOutlines returns an error if a face's TrueType outlines are damaged or too large.
func checkOutlines(loader *opentype.Loader) error {
	data, _ := loader.RawTable(opentype.MustNewTag("glyf"))
	if len(data) == 0 {
		return nil // its glyphs are of another kind
	}
	head, _, headErr := font.LoadHeadTable(loader, nil)
	raw, _ := loader.RawTable(opentype.MustNewTag("maxp"))
	maxp, _, maxpErr := tables.ParseMaxp(raw)
	raw, _ = loader.RawTable(opentype.MustNewTag("loca"))
	offsets, locaErr := tables.ParseLoca(raw, int(maxp.NumGlyphs), head.IndexToLocFormat == 1)
	if headErr != nil || maxpErr != nil || locaErr != nil {
		return errors.New("its list of glyphs cannot be read")
	}

	t := glyfTable{data: data, offsets: offsets, points: make([]int, maxp.NumGlyphs)}
	for id := range t.points {
		if _, err := t.count(id, 0); err != nil {
			return fmt.Errorf("glyph %d: %w", id, err)
		}
	}
	if t.total > maxFontPoints {
		return errors.New("its glyphs have too many points")
	}
	return nil
}

// count returns one more than the number of a glyph's points, so that an empty component counts too.
func (t *glyfTable) count(id, depth int) (int, error) {
	switch {
	case id >= len(t.points):
		return 1, nil
	case t.points[id] > 0:
		return t.points[id], nil
	case depth > maxNesting:
		return 0, errGlyphTooLarge
	case t.offsets[id] > t.offsets[id+1] || int64(t.offsets[id+1]) > int64(len(t.data)):
		return 0, errors.New("it lies outside its table")
	}

	// A glyph starts with its number of contours, which is negative if it is composite. After the header comes the
	// number of each contour's last point.
	const headerSize = 10
	data := t.data[t.offsets[id]:t.offsets[id+1]]
	points := 1
	contours := 0
	if len(data) >= headerSize {
		contours = int(int16(binary.BigEndian.Uint16(data)))
	}
	if contours > 0 && len(data) >= headerSize+2*contours {
		points += 1 + int(binary.BigEndian.Uint16(data[headerSize+2*contours-2:]))
		t.total = min(t.total+points, maxFontPoints+1)
	}
	if contours < 0 {
		composite, _, err := tables.ParseCompositeGlyph(data[headerSize:])
		if err != nil {
			return 0, err
		}
		for _, component := range composite.Glyphs {
			n, err := t.count(int(component.GlyphIndex), depth+1)
			if err != nil {
				return 0, err
			}
			points += n
			if points > maxGlyphPoints {
				return 0, errGlyphTooLarge
			}
		}
	}
	t.points[id] = points
	return points, nil
}
