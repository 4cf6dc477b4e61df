package glyph

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

func TestBitmapsAndWidthsMatchTheReferenceRasteriser(t *testing.T) {
	const text, size = "AVg%Жλé→", 40
	var fonts Fonts
	var atlas Atlas
	for _, bold := range []bool{false, true} {
		f := fonts.Get(bold)
		face, err := opentype.NewFace(f.outlines, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		width, _ := f.Measure(text)
		if want := float32(font.MeasureString(face, text)) / 64; width*size < want-0.2 || width*size > want+0.2 {
			t.Errorf("bold %v: width %v, want %v", bold, width*size, want)
		}
		for _, r := range text {
			cell, _ := atlas.Get(Key{Font: f, Index: f.Char(r).Index, Size: fixed.I(size), Shift: 16})
			bounds, mask, _, _, ok := face.Glyph(fixed.Point26_6{X: 16}, r)
			if !ok {
				t.Fatalf("the font lacks %q", r)
			}
			for y := range cell.H {
				for x := range cell.W {
					got := int(atlas.Pix[(cell.Y+y)*Side+cell.X+x])
					want := int(mask.(*image.Alpha).AlphaAt(cell.Left+x-bounds.Min.X, cell.Top+y-bounds.Min.Y).A)
					if got < want-4 || got > want+4 {
						t.Fatalf("bold %v, %q at %d,%d: coverage %d, want %d", bold, r, x, y, got, want)
					}
				}
			}
		}
	}
}

func TestRunesTheFontLacks(t *testing.T) {
	f := new(Fonts).Get(false)
	for _, r := range "漢🙂" {
		if c := f.Char(r); c.Index != 0 || c.Blank || c.Advance <= 0 {
			t.Errorf("%q is %+v, want the placeholder", r, c)
		}
	}
	for _, r := range "\r\x00\u200d\ufeff\ufe0f" {
		if c := f.Char(r); !c.Blank || c.Advance != 0 {
			t.Errorf("%q is %+v, want nothing", r, c)
		}
	}
	if len(f.chars) != 0 {
		t.Errorf("%d missing runes were remembered", len(f.chars))
	}
	if c := f.Char('\u202f'); c != f.Char(' ') {
		t.Errorf("a narrow space is %+v, want a space", c)
	}
}

func TestAtlasFillsWithoutOverlapAndClears(t *testing.T) {
	f := new(Fonts).Get(true)
	var atlas Atlas
	var placed []image.Rectangle
	for size := 100; ; size++ {
		key := Key{Font: f, Index: f.Char(rune("Wi.g"[size%4])).Index, Size: fixed.I(size)}
		cell, ok := atlas.Get(key)
		from, until := atlas.Dirty()
		if !ok {
			atlas.Clear()
			if _, ok := atlas.Get(key); !ok || len(atlas.cells) != 1 {
				t.Error("Clear did not make room")
			}
			return
		}
		r := image.Rect(cell.X, cell.Y, cell.X+cell.W, cell.Y+cell.H)
		if !r.In(image.Rect(0, 0, Side, Side)) || from != r.Min.Y || until != r.Max.Y {
			t.Fatalf("cell %v, dirty rows %d to %d", r, from, until)
		}
		for _, other := range placed {
			if r.Overlaps(other) {
				t.Fatalf("%v overlaps %v", r, other)
			}
		}
		placed = append(placed, r)
	}
}

// table returns the directory entry of one of a TrueType file's tables.
func table(ttf []byte, tag string) []byte {
	for entry := ttf[12:]; ; entry = entry[16:] {
		if string(entry[:4]) == tag {
			return entry[:16]
		}
	}
}

func parse(t *testing.T, ttf []byte, fallback *Font, report func(error)) *Font {
	t.Helper()
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		t.Fatal(err)
	}
	return New(outlines, fallback, report)
}

func TestKerningMovesGlyphsWidthsAndCarets(t *testing.T) {
	plain := new(Fonts).Get(false)
	// A kern table with one pair takes the place of the hinting program.
	kern, _ := binary.Append(nil, binary.BigEndian, []int16{
		0, 1, 0, 20, 1, 1, 6, 0, 0, int16(plain.Char('A').Index), int16(plain.Char('V').Index), -512,
	})
	ttf := slices.Clone(goregular.TTF)
	entries := ttf[12 : 12+16*int(binary.BigEndian.Uint16(ttf[4:]))]
	entry := table(ttf, "prep")
	copy(ttf[binary.BigEndian.Uint32(entry[8:]):], kern)
	copy(entry, "kern")
	binary.BigEndian.PutUint32(entry[12:], uint32(len(kern)))
	copy(entries, slices.Concat(slices.SortedFunc(slices.Chunk(slices.Clone(entries), 16), slices.Compare)...))

	f := parse(t, ttf, plain, func(err error) { t.Error(err) })
	for text, closer := range map[string]float32{"AV": 0.25, "VA": 0, "AVAV": 0.5, "A\nV": 0} {
		got, _ := f.Measure(text)
		if want, _ := plain.Measure(text); got != want-closer {
			t.Errorf("%q is %v wide, want %v", text, got, want-closer)
		}
	}
	if x, _ := f.Caret("AV", 1); x != plain.Char('A').Advance-0.25 {
		t.Errorf("the caret in the pair is at %v", x)
	}
}

func TestDamagedGlyphsComeFromTheFallbackAndAreReportedOnce(t *testing.T) {
	ttf := slices.Clone(goregular.TTF)
	entry := table(ttf, "glyf")
	outlines := ttf[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
	for i := range outlines {
		outlines[i] = 0x7f
	}
	bold := new(Fonts).Get(true)
	reports := 0
	f := parse(t, ttf, bold, func(error) { reports++ })
	for _, r := range "ab漢" {
		if got := f.Char(r); got != bold.Char(r) {
			t.Errorf("%q is %+v", r, got)
		}
	}
	if reports != 1 {
		t.Errorf("%d reports", reports)
	}
}

func TestAClickFindsTheNearestCaret(t *testing.T) {
	f := new(Fonts).Get(false)
	const text = "aЖ\n\ne\u0301x\r\nend"
	for _, index := range []int{0, 1, 3, 4, 5, 8, 9, 11, len(text)} {
		x, y := f.Caret(text, index)
		for _, off := range []float32{-0.1, 0.1} {
			if got := f.CaretAt(text, x+off, y+0.5); got != index {
				t.Errorf("a click by caret %d gives %d", index, got)
			}
		}
	}
	_, line := f.Caret(text, 5)
	for x := float32(0); x < 3; x += 0.1 {
		if got := f.CaretAt(text, x, line+0.5); got == 6 || got == 7 {
			t.Errorf("a click at %v parts a letter from its accent", x)
		}
	}
	if above, below := f.CaretAt(text, -5, -5), f.CaretAt(text, 99, 1e30); above != 0 || below != len(text) {
		t.Errorf("clicks outside give %d and %d", above, below)
	}
}
