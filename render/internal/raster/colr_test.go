package raster

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// The tests here draw at a size of 16, where a texel is 128 units. The palette is red, green and blue.

var pack = fontfile.Pack

func offset24(n int) []byte { return []byte{0, byte(n >> 8), byte(n)} }

// node returns a paint whose fields follow the offset of its one child.
func node(format byte, child []byte, fields ...any) []byte {
	body := pack(fields...)
	return pack(format, offset24(4+len(body)), body, child)
}

func fixed214(v float32) int16 { return int16(v * one214) }

func flat(index uint16, opacity float32) []byte { return pack(byte(2), index, fixed214(opacity)) }

func within(glyph uint16, child []byte) []byte { return node(10, child, glyph) }

func scaled(x, y float32, child []byte) []byte {
	return node(16, child, fixed214(x), fixed214(y))
}

func rotated(halfTurns float32, child []byte) []byte { return node(24, child, fixed214(halfTurns)) }

func compose(mode tables.CompositeMode, source, backdrop []byte) []byte {
	return pack(byte(32), offset24(8), mode, offset24(8+len(source)), source, backdrop)
}

// redToBlue returns a colour line whose stops are out of order.
func redToBlue(extend byte) []byte { return pack(extend, []int16{2, one214, 2, one214, 0, 0, one214}) }

// linear runs along x, from the middle of texel 0 to that of texel 4.
func linear(extend byte) []byte { return node(4, redToBlue(extend), []int16{64, 0, 576, 0, 64, 100}) }

// radial runs out from the middle of texel 8,8 for four texels.
func radial(extend byte) []byte {
	return node(6, redToBlue(extend), []int16{1088, 1088, 0, 1088, 1088, 512})
}

// sweep goes round the middle of texel 8,8.
func sweep(extend byte, from, to float32) []byte {
	return node(8, redToBlue(extend), []int16{1088, 1088, fixed214(from), fixed214(to)})
}

// layeredTable returns a COLR table in which the space is a paint, perhaps clipped to the em's square. Its list of layers
// has red, and then half green. Its deltas are 128 and -8192, at the end of one axis.
func layeredTable(root []byte, clipped bool) []byte {
	const header = 34
	layers := pack([]uint32{2, 12, 17}, flat(0, 1), flat(1, 0.5))
	clips := pack(byte(1), uint32(1), []uint16{space, space}, offset24(12), byte(1), []int16{0, 0, em, em})
	store := pack(uint16(1), uint32(12), uint16(1), uint32(22), []int16{1, 1, 0, one214, one214}, []int16{2, 1, 1, 0, 128, -8192})
	offsets := []uint32{uint32(header + len(layers) + len(clips) + len(store)), header, 0, 0, uint32(header + len(layers) + len(clips))}
	if clipped {
		offsets[2] = uint32(header + len(layers))
	}
	return pack(uint16(1), [12]byte{}, offsets, layers, clips, store, uint32(1), uint16(space), uint32(10), root)
}

func layeredFont(table []byte) map[string][]byte {
	return map[string][]byte{"COLR": table, "CPAL": fontfile.Palette(red, green, blue)}
}

// setLayers replaces a face's COLR table, and reports whether it could be parsed.
func setLayers(face *font.Face, table []byte) bool {
	parsed, err := tables.ParseCOLR(table)
	face.COLR = &parsed
	return err == nil
}

func TestPaintsGiveTheColoursOfTheSpecification(t *testing.T) {
	share := func(blue float32) color.NRGBA { return color.NRGBA{R: toByte(1 - blue), B: toByte(blue), A: 255} }
	face := faceWith(t, layeredFont(layeredTable(flat(0, 1), true)))
	face.SetCoords([]tables.Coord{one214})
	for _, tc := range []struct {
		name  string
		paint []byte
		x, y  int
		want  color.NRGBA
	}{
		{"solid", flat(1, 0.5), 15, 15, color.NRGBA{G: 128, A: 128}},
		{"outside the clip box", flat(1, 1), 16, 15, blank},
		{"foreground", flat(foregroundIndex, 1), 0, 0, color.NRGBA{R: 10, G: 20, B: 30, A: 255}},
		{"layers", pack(byte(1), byte(2), uint32(0)), 0, 0, color.NRGBA{R: 128, G: 128, A: 255}},
		{"on a letter", within(letterO, flat(2, 1)), 1, 5, blue},
		{"in its hole", within(letterO, flat(2, 1)), 6, 5, blank},
		{"within two letters", within(letterO, node(14, within(letterO, flat(2, 1)), []int16{640, 0})), 6, 5, blank},
		{"linear", linear(0), 1, 9, share(0.25)},
		{"padded", linear(0), 5, 9, blue},
		{"repeated", linear(1), 5, 9, share(0.25)},
		{"reflected", linear(2), 5, 9, share(0.75)},
		{"slanted", node(4, redToBlue(0), []int16{64, 64, 576, 64, 192, 192}), 5, 3, share(0.5)},
		{"radial", radial(0), 8, 5, share(0.75)},
		{"in a cone", node(6, redToBlue(0), []int16{64, 64, 0, 1088, 64, 512}), 2, 0, share(0.5)},
		{"beside a cone", node(6, redToBlue(0), []int16{64, 64, 0, 1088, 64, 512}), 2, 9, blank},
		{"sweep", sweep(0, -1, 1), 8, 12, share(0.25)},
		{"sweep, backwards", sweep(0, 1, -1), 8, 12, share(0.75)},
		{"translated", node(14, linear(0), []int16{256, 0}), 3, 0, share(0.25)},
		{"scaled", scaled(0.6, 1, linear(0)), 1, 0, share(0.5)},
		{"scaled about a point", node(22, linear(0), fixed214(0.5), []int16{64, 0}), 1, 0, share(0.5)},
		{"rotated", rotated(0.5, linear(0)), 9, 1, share(0.25)},
		{"skewed", node(28, linear(0), fixed214(0.25), int16(0)), 1, 1, share(0.625)},
		{"transformed", pack(byte(12), offset24(31), offset24(7), []int32{0, 1 << 16, 1 << 16, 0, 0, 128 << 16}, linear(0)), 9, 3, share(0.5)},
		{"composite", compose(tables.CompositeSrcIn, flat(0, 1), flat(1, 0.5)), 0, 0, color.NRGBA{R: 128, A: 128}},
		{"varied translation", node(15, linear(0), []int16{128, 0}, uint32(0)), 3, 0, share(0.25)},
		{"varied opacity", pack(byte(3), []int16{1, one214}, uint32(1)), 0, 0, color.NRGBA{G: 128, A: 128}},
	} {
		if !setLayers(face, layeredTable(tc.paint, true)) {
			t.Fatalf("%s: the table cannot be parsed", tc.name)
		}
		b := mustDraw(t, Request{Face: face, Glyph: space, Size: 16, Foreground: color.NRGBA{R: 10, G: 20, B: 30, A: 255}})
		wantColor(t, tc.name, b, tc.x, tc.y, tc.want)
		if b.UsesForeground != (tc.name == "foreground") {
			t.Errorf("%s: UsesForeground is %v", tc.name, b.UsesForeground)
		}
	}
}

func TestAGlyphWithoutAClipBoxIsAsLargeAsItsLayers(t *testing.T) {
	moved := node(14, within(letterO, flat(2, 1)), []int16{-3 * em, em})
	face := faceWith(t, layeredFont(layeredTable(moved, false)))
	wantColor(t, "version 1", mustDraw(t, Request{Face: face, Glyph: space, Size: 16}), 1-48, 5+16, blue)

	face = faceWith(t, layeredFont(fontfile.Layers(space, letterO, 0, letterO, 1)))
	wantColor(t, "version 0", mustDraw(t, Request{Face: face, Glyph: space, Size: 16}), 1, 5, green)
}

func TestEndlessPaintsAreRefused(t *testing.T) {
	itself := pack(byte(11), uint16(space))
	wantBox(t, faceWith(t, layeredFont(layeredTable(itself, true))), space, "refer to themselves")
	wantBox(t, faceWith(t, layeredFont(layeredTable(itself, false))), space, "refer to themselves")
	wantBox(t, faceWith(t, layeredFont(layeredTable(flat(0, 1), false))), space, "no bounds")
}

func TestBlendModesFollowTheirFormulas(t *testing.T) {
	source := rgba{0.8, 0.4, 0, 1}
	backdrop := rgba{0.2, 0.5, 1, 1}
	for mode, want := range map[tables.CompositeMode]rgba{
		tables.CompositeXor:           {},
		tables.CompositePlus:          {1, 0.9, 1, 1},
		tables.CompositeScreen:        {0.84, 0.7, 1, 1},
		tables.CompositeOverlay:       {0.32, 0.4, 1, 1},
		tables.CompositeDarken:        {0.2, 0.4, 0, 1},
		tables.CompositeLighten:       {0.8, 0.5, 1, 1},
		tables.CompositeColorDodge:    {1, 0.83, 1, 1},
		tables.CompositeColorBurn:     {0, 0, 1, 1},
		tables.CompositeHardLight:     {0.68, 0.4, 0, 1},
		tables.CompositeSoftLight:     {0.35, 0.45, 1, 1},
		tables.CompositeDifference:    {0.6, 0.1, 1, 1},
		tables.CompositeExclusion:     {0.68, 0.5, 1, 1},
		tables.CompositeMultiply:      {0.16, 0.2, 0, 1},
		tables.CompositeHslHue:        {0.78, 0.39, 0, 1},
		tables.CompositeHslSaturation: {0.2, 0.5, 1, 1},
		tables.CompositeHslColor:      {0.78, 0.39, 0, 1},
		tables.CompositeHslLuminosity: {0.22, 0.51, 1, 1},
		99:                            {},
	} {
		if got := composite(mode, source, backdrop); fmt.Sprintf("%.2f", got.plus(rgba{1, 1, 1, 1})) != fmt.Sprintf("%.2f", want.plus(rgba{1, 1, 1, 1})) {
			t.Errorf("mode %d gives %.2f, want %.2f", mode, got, want)
		}
	}
}
