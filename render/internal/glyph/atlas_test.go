package glyph

import (
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

func TestBitmapsAndWidthsMatchTheReferenceRasteriser(t *testing.T) {
	const text, size = "AVg%Жλé→", 40
	var fonts BuiltIn
	var atlas Atlas
	for bold, ttf := range map[bool][]byte{false: goregular.TTF, true: gobold.TTF} {
		f := fonts.Get(bold)
		outlines, err := sfnt.Parse(ttf)
		if err != nil {
			t.Fatal(err)
		}
		face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		width, _ := new(Cache).Measure(text, Options{Font: NewFont([]*Face{f}, nil)})
		if want := float32(font.MeasureString(face, text)) / 64; width*size < want-0.2 || width*size > want+0.2 {
			t.Errorf("bold %v: width %v, want %v", bold, width*size, want)
		}
		for _, r := range text {
			cell, _ := atlas.Get(Key{Face: f, ID: f.nominal(r), Size: fixed.I(size), Shift: 16})
			bounds, mask, _, _, ok := face.Glyph(fixed.Point26_6{X: 16}, r)
			if !ok {
				t.Fatalf("the font lacks %q", r)
			}
			for y := range cell.H {
				for x := range cell.W {
					got := int(atlas.Pix[(cell.Y+y)*Side+cell.X+x])
					want := int(mask.(*image.Alpha).AlphaAt(cell.Left+x-bounds.Min.X, cell.Top+y-bounds.Min.Y).A)
					if got < want-32 || got > want+32 { // package sfnt rounds implied points, which can change how a curve is flattened
						t.Fatalf("bold %v, %q at %d,%d: coverage %d, want %d", bold, r, x, y, got, want)
					}
				}
			}
		}
	}
}

func TestAtlasFillsWithoutOverlapAndClears(t *testing.T) {
	f := new(BuiltIn).Get(true)
	var atlas Atlas
	var placed []image.Rectangle
	for size := 100; ; size++ {
		key := Key{Face: f, ID: f.nominal(rune("Wi.g"[size%4])), Size: fixed.I(size)}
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
