package decode

import (
	"encoding/binary"
	"errors"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font parses a TrueType or OpenType font, or the first of a collection. The font refers to data, which must
// not change afterwards.
func Font(data []byte) (*sfnt.Font, error) {
	var directory int64 // the offset of the font's table directory; 0 unless the file is a collection ("ttcf")
	switch {
	case hasMagic(data, 0, "ttcf") && len(data) >= 16:
		directory = int64(binary.BigEndian.Uint32(data[12:])) // the first in the collection's list of offsets
	case !hasMagic(data, 0, "\x00\x01\x00\x00") && !hasMagic(data, 0, "OTTO") && !hasMagic(data, 0, "true"):
		return nil, unsupported(data, "a TrueType or OpenType font")
	}
	if !hasAllTables(data, directory) {
		return nil, errors.New("the font is cut short")
	}

	all, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	f, err := all.Font(0)
	if err != nil {
		return nil, err
	}
	if f.UnitsPerEm() <= 0 || f.NumGlyphs() == 0 {
		return nil, errors.New("the font has no glyphs, or no size")
	}
	// Refuse a font whose metrics cannot be read. Any size will do for that.
	if _, err := f.Metrics(nil, fixed.I(16), font.HintingNone); err != nil {
		return nil, err
	}
	return f, nil
}

// hasAllTables reports whether every table in the font's directory lies within data. That finds half-written
// files, which sfnt would notice only at the first missing glyph.
func hasAllTables(data []byte, directory int64) bool {
	const headerSize, recordSize = 12, 16
	size := int64(len(data))
	be := binary.BigEndian
	if directory+headerSize > size {
		return false
	}
	// The header has the number of tables at byte 4. A table's record has its offset at byte 8 and its length at
	// byte 12.
	for i := range int64(be.Uint16(data[directory+4:])) {
		at := directory + headerSize + i*recordSize
		if at+recordSize > size || int64(be.Uint32(data[at+8:]))+int64(be.Uint32(data[at+12:])) > size {
			return false
		}
	}
	return true
}
