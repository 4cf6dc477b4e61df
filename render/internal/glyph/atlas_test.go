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
			cell := atlas.Get(Key{Face: f, ID: f.nominal(r), Style: NewStyle(size, 0).Shifted(1)})
			bounds, mask, _, _, ok := face.Glyph(fixed.Point26_6{X: 16}, r)
			if !ok {
				t.Fatalf("the font lacks %q", r)
			}
			for y := range int(cell.H) {
				for x := range int(cell.W) {
					got := int(atlas.Pix[(int(cell.Y)+y)*Side+int(cell.X)+x])
					want := int(mask.(*image.Alpha).AlphaAt(int(cell.Left)+x-bounds.Min.X, int(cell.Top)+y-bounds.Min.Y).A)
					if got < want-48 || got > want+48 { // the reference follows curves more loosely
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
		key := Key{Face: f, ID: f.nominal(rune("Wi.g"[size%4])), Style: NewStyle(float32(size), 0)}
		cell := atlas.Get(key)
		from, until := atlas.Dirty()
		if cell == nil {
			atlas.Clear()
			if atlas.Recent(key) != nil || atlas.Get(key) == nil || len(atlas.cells) != 1 {
				t.Error("Clear did not make room")
			}
			return
		}
		r := image.Rect(int(cell.X), int(cell.Y), int(cell.X+cell.W), int(cell.Y+cell.H))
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
