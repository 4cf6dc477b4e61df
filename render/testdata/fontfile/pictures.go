package fontfile

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// This file builds the tables that give a glyph a picture in place of its contours.

// Palette returns a CPAL table.
func Palette(colors ...color.NRGBA) []byte {
	n := uint16(len(colors))
	table := Pack([]uint16{0, n, 1, n}, uint32(14), uint16(0))
	for _, c := range colors {
		table = append(table, c.B, c.G, c.R, c.A)
	}
	return table
}

// Layers returns a COLR table of version 0, in which one glyph is made of pairs of a glyph and an index of the palette.
func Layers(glyph uint16, pairs ...uint16) []byte {
	n := uint16(len(pairs) / 2)
	return Pack([]uint16{0, 1}, []uint32{14, 20}, []uint16{n, glyph, 0, n}, pairs)
}

// SVG returns an "SVG " table for one glyph.
func SVG(glyph uint16) []byte {
	const document = "<svg/>"
	return Pack(uint16(0), []uint32{10, 0}, []uint16{1, glyph, glyph}, []uint32{14, uint32(len(document))}, []byte(document))
}

// PNG returns a square image of one colour.
func PNG(side int, c color.NRGBA) []byte {
	picture := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{c})
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// Strike is one glyph's image at one size. It is a square that stands on the origin.
type Strike struct {
	PerEm, Side uint8
	Data        []byte
}

// Sbix returns an sbix table of PNG images for one glyph, in a font of count glyphs.
func Sbix(glyph, count uint16, strikes ...Strike) []byte {
	table := Pack([]uint16{1, 1}, uint32(len(strikes)))
	var bodies []byte
	for _, s := range strikes {
		table = append(table, Pack(uint32(8+4*len(strikes)+len(bodies)))...)
		data := Pack([]uint16{0, 0}, []byte("png "), s.Data)
		offsets := make([]uint32, count+1)
		for i := range offsets {
			offsets[i] = uint32(4 + 4*len(offsets))
			if i > int(glyph) {
				offsets[i] += uint32(len(data))
			}
		}
		bodies = append(bodies, Pack([]uint16{uint16(s.PerEm), 72}, offsets, data)...)
	}
	return append(table, bodies...)
}

// The formats of an image in an EBDT or CBDT table.
const (
	PaddedBits = 1 // each row starts a byte
	PackedBits = 2
	PNGImage   = 17
)

// Bitmaps returns the pair of tables EBLC and EBDT, or CBLC and CBDT, for one glyph.
func Bitmaps(glyph, format uint16, s Strike) (locations, images []byte) {
	data := []byte{s.Side, s.Side, 0, s.Side, s.Side} // the size, the bearings and the advance
	if format == PNGImage {
		data = append(data, Pack(uint32(len(s.Data)))...)
	}
	data = append(data, s.Data...)
	locations = Pack([]uint16{2, 0}, []uint32{1, 56, 24, 1, 0}, [24]byte{}, []uint16{glyph, glyph}, []byte{s.PerEm, s.PerEm, 1, 1},
		[]uint16{glyph, glyph}, uint32(8), []uint16{1, format}, []uint32{4, 0, uint32(len(data))})
	return locations, Pack([]uint16{2, 0}, data)
}
