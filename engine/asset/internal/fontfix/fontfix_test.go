package fontfix

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"
)

const (
	rlineto = 5
	rmoveto = 21
	first   = 139 - 107 // the number of the first subroutine, as a charstring has it
)

// small returns numbers as a charstring or a DICT has them.
func small(numbers ...int) (code []byte) {
	for _, n := range numbers {
		code = append(code, byte(n+139))
	}
	return code
}

func words(values ...uint16) []byte {
	data, _ := binary.Append(nil, binary.BigEndian, values)
	return data
}

// twoFontTable returns a CFF2 table with two font DICTs, and one local subroutine in each. The glyphs after the first
// belong to the second, whose blends have two regions where the first's have one.
func twoFontTable(global []byte, local [2][]byte, glyphs [][]byte, fdSelect []byte) []byte {
	const headerSize, topSize = 5, 18
	table := appendIndex(slices.Concat([]byte{2, 0, headerSize, 0, topSize}, make([]byte, topSize)), [][]byte{global})
	here := func() []byte { return append([]byte{shortint}, words(uint16(len(table)))...) }

	var fonts [][]byte
	for i, subroutine := range local {
		fonts = append(fonts, slices.Concat(small(4), here(), []byte{dictPrivate}))
		table = slices.Concat(table, small(i), []byte{dictVSIndex}, small(4), []byte{dictSubrs}, appendIndex(nil, [][]byte{subroutine}))
	}
	top := append(here(), escape, dictFDArray&0xff)
	table = appendIndex(table, fonts)
	top = slices.Concat(top, here(), []byte{escape, dictFDSelect & 0xff})
	table = append(table, fdSelect...)
	top = slices.Concat(top, here(), []byte{dictVarStore})
	const one = 1 << 14
	table = append(table, words(50, 1, 0, 16, 2, 0, 32, 0, 40, 1, 2, 0, one, one, 0, one, one, 0, 0, 1, 0, 0, 0, 2, 0, 1)...)
	top = slices.Concat(top, here(), []byte{dictCharStrings})
	copy(table[headerSize:], top)
	return appendIndex(table, glyphs)
}

// pointsOf returns the x and y of each point of a glyph at the end of its axis, or nil if it cannot be read.
func pointsOf(t *testing.T, table []byte, glyph tables.GlyphID) (points []float32) {
	t.Helper()
	parsed, err := cff.ParseCFF2(table)
	if err != nil {
		t.Fatal(err)
	}
	segments, _, err := parsed.LoadGlyph(glyph, []tables.Coord{1 << 14})
	if err != nil {
		return nil
	}
	for _, s := range segments {
		points = append(points, s.Args[0].X, s.Args[0].Y)
	}
	return points
}

func TestCFF2GlyphsGoOnAfterASubroutine(t *testing.T) {
	move := append(small(1, 1), rmoveto)
	up := append(small(0, 9), rlineto)
	global := slices.Concat(small(5, 0), []byte{rlineto, first, callsubr})
	local := [2][]byte{append(small(0, 2), rlineto), append(small(10, 3, 4, 1), blend)}
	// Nine stems need a mask of two bytes, which here look like calls.
	hints := slices.Concat(small(slices.Repeat([]int{1}, 16)...), []byte{hstemhm, first, callsubr}, small(1), []byte{hintmask, first, callsubr})
	glyphs := [][]byte{
		slices.Concat(move, []byte{first, callgsubr}, up),
		slices.Concat(hints, move, []byte{first, callsubr}, small(0), []byte{rlineto}, up),
		slices.Concat(move, []byte{first + 1, callsubr}),
	}
	want := [][]float32{{1, 1, 6, 1, 6, 3, 6, 12}, {1, 1, 18, 1, 18, 10}, nil}

	for _, fdSelect := range [][]byte{
		{0, 0, 1, 1},
		{3, 0, 2, 0, 0, 0, 0, 1, 1, 0, 3},
		append([]byte{4}, words(0, 2, 0, 0, 0, 0, 1, 1, 0, 3)...),
	} {
		table := twoFontTable(global, local, glyphs, fdSelect)
		if slices.Equal(pointsOf(t, table, 0), want[0]) {
			t.Fatal("go-text now returns from subroutines, so inlineSubroutines can go")
		}
		inlined, err := inlineSubroutines(table)
		if err != nil {
			t.Fatal(err)
		}
		for glyph := range want {
			if got := pointsOf(t, inlined, tables.GlyphID(glyph)); !slices.Equal(got, want[glyph]) {
				t.Errorf("format %d: glyph %d has the points %v, want %v", fdSelect[0], glyph, got, want[glyph])
			}
		}
	}
}

func TestASubroutineThatCallsItselfSpoilsOnlyItsGlyph(t *testing.T) {
	again := []byte{first, callgsubr}
	inlined, err := inlineSubroutines(twoFontTable(again, [2][]byte{}, [][]byte{again, append(small(1, 2), rmoveto)}, []byte{0, 0, 0}))
	if err != nil || pointsOf(t, inlined, 0) != nil || len(pointsOf(t, inlined, 1)) != 2 {
		t.Errorf("the glyphs are not one bad and one good: %v", err)
	}
}

// withLayers returns Go Regular with a COLR table.
func withLayers(t *testing.T, table []byte) *opentype.Loader {
	t.Helper()
	loader, _ := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	all := []opentype.Table{{Tag: colrTag, Content: table}, {Tag: opentype.MustNewTag("CPAL"), Content: words(0, 1, 1, 1, 0, 14, 0, 0, 0)}}
	for _, tag := range loader.Tables() {
		content, _ := loader.RawTable(tag)
		all = append(all, opentype.Table{Tag: tag, Content: content})
	}
	loader, err := opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(all)))
	if err != nil {
		t.Fatal(err)
	}
	return loader
}

func TestLayersAreKeptOrReportedButNeverLostInSilence(t *testing.T) {
	const glyph, longWords = 3, 0x8001
	table := words(
		1, 1, 0, 34, 0, 40, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 44, // the header
		glyph, 0, 1, 50, 0, // one glyph, and its layer
		1, 0, 12, 1, 0, 22, 1, 1, 0, 1<<14, 1<<14, 1, longWords, 1, 0, 0, 7, // the variation store
	)
	if plain, _ := font.NewFont(withLayers(t, table)); plain.COLR != nil {
		t.Fatal("go-text now reads long deltas, so dropLongDeltas can go")
	}
	parsed, err := Parse(withLayers(t, table))
	if err != nil {
		t.Fatal(err)
	}
	if _, found := parsed.COLR.Search(glyph); !found {
		t.Error("the glyph has lost its layers")
	}
	parsed, err = Parse(withLayers(t, table[:36]))
	if err != nil || parsed.Lost == nil || !strings.Contains(parsed.Lost.Error(), "COLR") {
		t.Errorf("a table that is cut short gives %v, and loses %v", err, parsed.Lost)
	}
}
