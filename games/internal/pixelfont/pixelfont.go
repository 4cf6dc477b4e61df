// Package pixelfont writes bitmaps as a TrueType file, for the programs that make the games' art.
//
// The file has only the tables that drawing needs, laid out as the OpenType specification gives them. Names such as
// glyf, loca and cmap are those of that format's tables.
package pixelfont

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The em is ten pixels, so the font is sharp at multiples of that size.
const (
	pixel           = 100 // the font units in one pixel; the lengths below are in font units
	ascent, descent = 8 * pixel, 2 * pixel
	capHeight       = 7 * pixel
)

// words appends 16-bit numbers, of which a TrueType file is mostly made.
func words(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.BigEndian.AppendUint16(to, uint16(v))
	}
	return to
}

// longs appends 32-bit numbers.
func longs(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.BigEndian.AppendUint32(to, uint32(v))
	}
	return to
}

// outline returns a glyph's entry in the glyf table. It makes a rectangular contour of each run of pixels in a
// row.
func outline(rows []string) []byte {
	// xs and ys hold each point as a step from the point before, and ends the index of each contour's last point.
	var ends, xs, ys []int
	var penX, penY int
	for y, row := range rows {
		for x := 0; x < len(row); x++ {
			left := x
			top := capHeight/pixel - y // a font has y up
			for x < len(row) && row[x] == '#' {
				x++
			}
			if x == left {
				continue
			}
			for _, corner := range [][2]int{{left, top}, {x, top}, {x, top - 1}, {left, top - 1}} {
				xs = append(xs, (corner[0]-penX)*pixel)
				ys = append(ys, (corner[1]-penY)*pixel)
				penX = corner[0]
				penY = corner[1]
			}
			ends = append(ends, len(xs)-1)
		}
	}
	if len(ends) == 0 {
		return nil
	}

	const onCurve, noInstructions = 1, 0
	data := words(nil, len(ends), 0, capHeight-len(rows)*pixel, len(rows[0])*pixel, capHeight) // the number of contours, and the bounds
	data = words(data, ends...)
	data = words(data, noInstructions)
	data = append(data, slices.Repeat([]byte{onCurve}, len(xs))...)
	data = words(data, xs...)
	return words(data, ys...)
}

// TrueType returns a font's file. Each glyph is rows of # and dots, with spaces between the rows: seven above the
// baseline, and up to two below it. A small letter that has no glyph is shown as its capital.
func TrueType(glyphs map[rune]string) []byte {
	const widest = 8 * pixel
	characters := slices.Sorted(maps.Keys(glyphs))
	count := len(characters) + 1  // the first glyph is the missing one
	var glyf []byte               // the outlines
	loca := longs(nil, 0, 0)      // the offsets in glyf at which they start and end; the missing glyph is empty
	hmtx := words(nil, widest, 0) // each glyph's advance and left bearing
	index := map[rune]int{}       // each character's glyph
	for i, c := range characters {
		rows := strings.Fields(glyphs[c])
		glyf = append(glyf, outline(rows)...)
		loca = longs(loca, len(glyf))
		hmtx = words(hmtx, (len(rows[0])+1)*pixel, 0)
		index[c] = i + 1
		index[unicode.ToLower(c)] = i + 1 // a small letter's own glyph comes later
	}

	// cmap maps characters to glyphs. It has one subtable of format 12, for Windows and all of Unicode, in which
	// each character is a group by itself.
	cmap := words(nil, 0, 1, 3, 10)                     // version, subtables, platform, encoding
	cmap = longs(cmap, 12)                              // the subtable's offset
	cmap = words(cmap, 12, 0)                           // its format
	cmap = longs(cmap, 16+12*len(index), 0, len(index)) // its length, language and number of groups
	for _, c := range slices.Sorted(maps.Keys(index)) {
		cmap = longs(cmap, int(c), int(c), index[c])
	}

	const version, magic = 0x10000, 0x5f0f3cf5
	head := longs(nil, version, version, 0, magic) // version, revision, checksum, magic number
	head = words(head, 1, ascent+descent)          // flags, units to the em
	head = longs(head, 0, 0, 0, 0)                 // two dates
	head = words(head, 0, 0, widest, capHeight)    // bounds
	head = words(head, 0, 10, 2, 1, 0)             // style, least size, direction, long offsets in loca, glyph format

	return fontFile(map[string][]byte{
		"cmap": cmap,
		"glyf": glyf,
		"loca": loca,
		"hmtx": hmtx,
		"head": head,
		// Ascent, descent, line gap, greatest advance, two least bearings, greatest extent, an upright caret, and
		// at the end the number of entries in hmtx.
		"hhea": words(longs(nil, version), ascent, -descent, 2*pixel, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, count),
		// The number of glyphs, the most points and contours in one, and limits for features that are not used.
		"maxp": words(longs(nil, version), count, 128, 32, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
		// Version 3, which has no names for the glyphs.
		"post": longs(nil, 3*version, 0, 0, 0, 0, 0, 0, 0),
	})
}

// fontFile joins tables into a file, after their directory. The directory's header is right only for eight
// tables.
func fontFile(tables map[string][]byte) []byte {
	directory := words(longs(nil, 0x10000), len(tables), 128, 3, 0) // the last three are hints for a binary search
	body := []byte{}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		padded := slices.Concat(tables[tag], make([]byte, -len(tables[tag])&3)) // to a multiple of 4 bytes
		sum := 0
		for word := range slices.Chunk(padded, 4) {
			sum += int(binary.BigEndian.Uint32(word))
		}
		// The table's checksum, offset and length. The header has 12 bytes, and each of these records 16.
		directory = longs(append(directory, tag...), sum, 12+16*len(tables)+len(body), len(tables[tag]))
		body = append(body, padded...)
	}
	return append(directory, body...)
}
