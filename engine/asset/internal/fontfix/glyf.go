package fontfix

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file finds the TrueType glyphs that cannot be read, and puts boxes in their place. go-text would drop every
// outline of a font for one such glyph. The file also bounds the outlines' size: a few bytes can declare many points,
// composite glyphs that refer to each other multiply them, and go-text would unpack them all.

const (
	maxGlyphPoints = 1 << 17 // with its components; TrueType itself counts them in 16 bits
	maxFontPoints  = 1 << 25 // 512 for each of the most glyphs that a font can have
	maxDepth       = 32      // of components
)

var (
	glyfTag = opentype.MustNewTag("glyf")
	headTag = opentype.MustNewTag("head")
	locaTag = opentype.MustNewTag("loca")
	maxpTag = opentype.MustNewTag("maxp")

	errGlyphTooLarge = errors.New("it has too many points, or contains itself")
)

// glyfTable checks a font's glyphs.
type glyfTable struct {
	data    []byte
	offsets []uint32 // of each glyph, and of the end
	points  []int    // by glyph; 0 until it has been counted
	faults  []error  // by glyph
	total   int      // of points, without the repeats in composite glyphs
}

// mendGlyphs replaces the glyphs that cannot be read. It fails if most of them cannot.
func (m *mending) mendGlyphs() error {
	data := m.table(glyfTag)
	if len(data) == 0 {
		return nil // the font's glyphs are of another kind
	}
	head, _, headErr := font.LoadHeadTable(m.loader, nil)
	maxp, _, maxpErr := tables.ParseMaxp(m.table(maxpTag))
	count := int(maxp.NumGlyphs)
	offsets, locaErr := tables.ParseLoca(m.table(locaTag), count, head.IndexToLocFormat == 1)
	if headErr != nil || maxpErr != nil || locaErr != nil {
		return errors.New("its list of glyphs cannot be read")
	}

	t := glyfTable{data: data, offsets: offsets, points: make([]int, count), faults: make([]error, count)}
	for id := range count {
		if _, err := t.check(id, 0); err != nil {
			m.damaged = append(m.damaged, font.GID(id))
		}
		if t.total > maxFontPoints {
			return errors.New("its glyphs have too many points")
		}
	}
	if len(m.damaged) == 0 {
		return nil
	}
	first := m.damaged[0]
	fault := fmt.Errorf("%d of its %d glyphs cannot be read (glyph %d: %w)", len(m.damaged), count, first, t.faults[first])
	if len(m.damaged) > count/2 {
		return fault
	}
	m.lose(fmt.Errorf("%w, so the next font's or boxes are drawn in their place", fault))
	return m.replaceGlyphs(&t, box(head.Upem()))
}

// replaceGlyphs rebuilds the tables of outlines, with one glyph in the place of each that has a fault.
func (m *mending) replaceGlyphs(t *glyfTable, standIn []byte) error {
	var glyf []byte
	loca := make([]byte, 4)
	for id, fault := range t.faults {
		if fault != nil {
			glyf = append(glyf, standIn...)
		} else {
			glyf = append(glyf, t.data[t.offsets[id]:t.offsets[id+1]]...)
		}
		if len(glyf) > maxInlined { // the glyphs of a damaged font may overlap
			return errTooLarge
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	}
	const locaFormatOffset, longOffsets = 50, 1
	head := m.table(headTag)
	binary.BigEndian.PutUint16(head[locaFormatOffset:], longOffsets)
	m.replaced[glyfTag] = glyf
	m.replaced[locaTag] = loca
	m.replaced[headTag] = head
	return nil
}

// box returns a glyph that is a hollow rectangle.
func box(em uint16) []byte {
	width := int16(em / 3)
	height := int16(em / 3 * 2)
	line := int16(em / 16)
	innerWidth := width - 2*line
	innerHeight := height - 2*line
	const onCurve = 0x0101 // the flags of two points
	glyph, _ := binary.Append(nil, binary.BigEndian, []int16{
		2, 0, 0, width, height, // the number of contours, and the bounds
		3, 7, 0, // each contour's last point, and no instructions
		onCurve, onCurve, onCurve, onCurve,
		0, 0, width, 0, line - width, innerWidth, 0, -innerWidth, // the steps along x
		0, height, 0, -height, line, 0, innerHeight, 0, // and along y
	})
	return glyph
}

// check returns one more than the number of a glyph's points, so that an empty component counts too, or its fault.
func (t *glyfTable) check(id, depth int) (int, error) {
	switch {
	case id >= len(t.points):
		return 1, nil
	case t.points[id] > 0:
		return t.points[id], t.faults[id]
	case depth > maxDepth || t.total > maxFontPoints:
		return 0, errGlyphTooLarge
	}
	points, err := t.read(id, depth)
	t.points[id] = max(points, 1)
	t.faults[id] = err
	return points, err
}

// read is check for a glyph that has not been met.
func (t *glyfTable) read(id, depth int) (points int, err error) {
	defer recoverDamage(&err)
	start := t.offsets[id]
	end := t.offsets[id+1]
	if start > end || int64(end) > int64(len(t.data)) {
		return 0, errors.New("it lies outside its table")
	}
	if start == end {
		return 1, nil
	}
	glyph, _, err := tables.ParseGlyph(t.data[start:end])
	if err != nil {
		return 0, err
	}

	points = 1
	switch data := glyph.Data.(type) {
	case tables.SimpleGlyph:
		points += len(data.Points)
		t.total += points
		if slices.ContainsFunc(data.EndPtsOfContours, func(last uint16) bool { return int(last) >= len(data.Points) }) {
			return 0, errors.New("its contours are out of order")
		}
	case tables.CompositeGlyph:
		for _, component := range data.Glyphs {
			n, err := t.check(int(component.GlyphIndex), depth+1)
			if err != nil {
				return 0, err
			}
			points += n
			if points > maxGlyphPoints {
				return 0, errGlyphTooLarge
			}
		}
	}
	return points, nil
}

// soundCmap hides the characters whose glyphs are damaged, so that they come from the next font of a list.
type soundCmap struct {
	font.Cmap
	damaged []font.GID // sorted
}

func (c soundCmap) Lookup(r rune) (font.GID, bool) {
	id, found := c.Cmap.Lookup(r)
	if _, isDamaged := slices.BinarySearch(c.damaged, id); isDamaged {
		return 0, false
	}
	return id, found
}
