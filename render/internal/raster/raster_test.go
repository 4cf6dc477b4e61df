package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// These describe Go Regular, which all the tests' fonts are made from.
const (
	em         = 2048
	glyphCount = 712
	space      = 3 // the glyph that the tests give a picture
	letterO    = 50
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	blank = color.NRGBA{}
)

func faceWith(t *testing.T, tables map[string][]byte) *font.Face {
	t.Helper()
	face, err := font.ParseTTF(bytes.NewReader(fontfile.With(goregular.TTF, tables)))
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func mustDraw(t *testing.T, q Request) Bitmap {
	t.Helper()
	bitmap, err := new(Rasterizer).Draw(q)
	if err != nil {
		t.Fatal(err)
	}
	for i := range int(bitmap.Format) {
		for at, value := range bitmap.Plane(i) {
			p := bitmap.Bounds.Min.Add(image.Pt(at%bitmap.Bounds.Dx(), at/bitmap.Bounds.Dx()))
			if value != 0 && !p.In(bitmap.Bounds.Inset(1)) {
				t.Fatalf("plane %d has %d in its border, at %v", i, value, p)
			}
		}
	}
	return bitmap
}

// value returns a texel of a plane. y counts up from the baseline, as in a font.
func (b *Bitmap) value(plane, x, y int) uint8 {
	if !image.Pt(x, -1-y).In(b.Bounds) {
		return 0
	}
	return b.Plane(plane)[indexIn(b.Bounds, x, -1-y)]
}

// wantColor checks a texel of a colour bitmap against a premultiplied colour.
func wantColor(t *testing.T, what string, b Bitmap, x, y int, want color.NRGBA) {
	t.Helper()
	if b.Format != Color {
		t.Fatalf("%s: the bitmap has %d planes", what, b.Format)
	}
	got := [4]uint8{b.value(0, x, y), b.value(1, x, y), b.value(2, x, y), b.value(3, x, y)}
	for i, channel := range [...]uint8{want.R, want.G, want.B, want.A} {
		if max(got[i], channel)-min(got[i], channel) > 2 {
			t.Errorf("%s: texel %d,%d is %v, want %v", what, x, y, got, want)
			return
		}
	}
}

// wantBox checks that a glyph is drawn as a hollow box, for some reason.
func wantBox(t *testing.T, face *font.Face, glyph font.GID, reason string) {
	t.Helper()
	b, err := new(Rasterizer).Draw(Request{Face: face, Glyph: glyph, Size: 100})
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got the error %v, want one with %q", err, reason)
	}
	if b.Format != Coverage || b.value(0, 11, 30) != 255 || b.value(0, 25, 30) != 0 {
		t.Errorf("%s: the bitmap is no hollow box", reason)
	}
}

// rectangles returns contours, each from the x and y of two corners in texels at a size of 16.
func rectangles(all ...[4]float32) (segments []font.Segment) {
	const unit = em / 16
	for _, r := range all {
		corners := extent{point{X: r[0] * unit, Y: r[1] * unit}, point{X: r[2] * unit, Y: r[3] * unit}}.corners()
		segments = appendPolygon(segments, corners[:])
	}
	return segments
}

func TestContoursThatOverlapOrMeetLeaveNoMark(t *testing.T) {
	q := Request{Face: faceWith(t, nil), Size: 16}
	whole, _ := new(Rasterizer).drawContours(q, rectangles([4]float32{0.5, 0.5, 9.5, 4.5}))
	if got := [...]uint8{whole.value(0, 0, 0), whole.value(0, 3, 0), whole.value(0, 3, 2)}; got != [...]uint8{64, 128, 255} {
		t.Errorf("a corner, an edge and the inside have %v", got)
	}
	for name, contours := range map[string][]font.Segment{
		"overlapping":              rectangles([4]float32{0.5, 0.5, 7, 4.5}, [4]float32{2, 0.5, 9.5, 4.5}),
		"meeting, wound both ways": rectangles([4]float32{0.5, 0.5, 4.5, 4.5}, [4]float32{9.5, 0.5, 4.5, 4.5}),
	} {
		if parts, _ := new(Rasterizer).drawContours(q, contours); !bytes.Equal(parts.Pix, whole.Pix) {
			t.Errorf("two rectangles, %s, differ from one", name)
		}
	}
}

func TestAnOutlineIsRoundAndEven(t *testing.T) {
	square := extent{max: point{X: 16, Y: 16}}
	solid := fontfile.Strike{PerEm: 16, Side: 16, Data: fontfile.PNG(16, red)}
	face := faceWith(t, map[string][]byte{"sbix": fontfile.Sbix(space, glyphCount, solid)})
	for _, spread := range []float32{0.5, 1, 2.25, 8} {
		q := Request{Face: face, Glyph: space, Size: 16, Spread: spread}
		contours, _ := new(Rasterizer).drawContours(q, rectangles([4]float32{0, 0, 16, 16}))
		for tolerance, b := range map[float32]Bitmap{0.01: contours, 0.45: mustDraw(t, q)} { // tracing an image cuts its corners
			for i := range 36 * 36 {
				x, y := i%36-10, i/36-10
				p := center(x, y)
				gap := point{X: max(square.min.X-p.X, p.X-square.max.X, 0), Y: max(square.min.Y-p.Y, p.Y-square.max.Y, 0)}
				want := saturate(spread + 0.5 - sqrt(dot(gap, gap)))
				if got := float32(b.value(0, x, y)) / 255; max(got-want, want-got) > tolerance {
					t.Fatalf("grown by %v: texel %d,%d has %v, want %v ± %v", spread, x, y, got, want, tolerance)
				}
				if inside := gap == (point{}); (b.value(1, x, y) == 255) != inside {
					t.Fatalf("grown by %v: the second plane has %d at %d,%d", spread, b.value(1, x, y), x, y)
				}
			}
		}
	}
}

func TestAWideGlyphLosesDetailAndAnAbsurdOneIsRefused(t *testing.T) {
	q := Request{Face: faceWith(t, nil), Size: 512, Spread: 2}
	b, err := new(Rasterizer).drawContours(q, rectangles([4]float32{0, 0, 160, 1}))
	if err != nil || 2*b.Bounds.Dx() > MaxWidth || math.Abs(float64(float32(b.Bounds.Dx())*b.Zoom)-5120) > 40 {
		t.Errorf("ten ems take %v at a zoom of %v: %v", b.Bounds, b.Zoom, err)
	}
	if _, err := new(Rasterizer).drawContours(q, rectangles([4]float32{0, 0, 16 * 40, 1})); err == nil {
		t.Error("forty ems are drawn")
	}
}

func TestImagesAreScaledFromTheBestStrike(t *testing.T) {
	translucent := color.NRGBA{G: 255, A: 128}
	face := faceWith(t, map[string][]byte{"sbix": fontfile.Sbix(space, glyphCount,
		fontfile.Strike{PerEm: 64, Data: fontfile.PNG(32, blue)},
		fontfile.Strike{PerEm: 16, Data: fontfile.PNG(8, red)},
		fontfile.Strike{PerEm: 32, Data: fontfile.PNG(16, translucent)})})
	for size, want := range map[float32]color.NRGBA{10: red, 16: red, 20: {G: 128, A: 128}, 64: blue, 128: blue} {
		b := mustDraw(t, Request{Face: face, Glyph: space, Size: size})
		side := int(size / 2 / b.Zoom)
		wantColor(t, "inside", b, side-1, side-1, want)
		wantColor(t, "outside", b, side, side-1, blank)
		if b.Zoom != max(size/64, 1) {
			t.Errorf("size %v has a zoom of %v", size, b.Zoom)
		}
	}
	if x, _ := face.Ppem(); x != 0 {
		t.Errorf("the face is left at a size of %d", x)
	}

	locations, images := fontfile.Bitmaps(space, fontfile.PNGImage, fontfile.Strike{PerEm: 16, Side: 8, Data: fontfile.PNG(8, green)})
	q := Request{Face: faceWith(t, map[string][]byte{"CBLC": locations, "CBDT": images}), Glyph: space, Size: 8}
	wantColor(t, "CBDT", mustDraw(t, q), 3, 3, green)
	q.Silhouette = true
	if b := mustDraw(t, q); b.Format != Coverage || b.value(0, 3, 3) != 255 {
		t.Errorf("the silhouette has %d planes", b.Format)
	}
}

func TestAPixelFontStaysSharpAtMultiplesOfItsSize(t *testing.T) {
	rows := []string{"#..", "##.", "#.#"}
	for format, bits := range map[uint16][]byte{fontfile.PaddedBits: {0x80, 0xc0, 0xa0}, fontfile.PackedBits: {0b100_110_10, 0x80}} {
		locations, images := fontfile.Bitmaps(space, format, fontfile.Strike{PerEm: 8, Side: 3, Data: bits})
		face := faceWith(t, map[string][]byte{"EBLC": locations, "EBDT": images})
		for _, times := range []int{1, 3} {
			b := mustDraw(t, Request{Face: face, Glyph: space, Size: float32(8 * times), Shift: 0.25})
			for i := range 9 * times * times {
				x, y := i%(3*times), i/(3*times)
				if want := map[byte]uint8{'#': 255}[rows[2-y/times][x/times]]; b.Format != Coverage || b.value(0, x, y) != want {
					t.Fatalf("format %d, %d times: texel %d,%d is %d, want %d", format, times, x, y, b.value(0, x, y), want)
				}
			}
		}
	}
}

func TestWhatCannotBeDrawnIsABox(t *testing.T) {
	sbix := func(file []byte) map[string][]byte {
		return map[string][]byte{"sbix": fontfile.Sbix(space, glyphCount, fontfile.Strike{PerEm: 16, Data: file})}
	}
	layers := func(table []byte) map[string][]byte {
		return map[string][]byte{"COLR": table, "CPAL": fontfile.Palette(red)}
	}
	overrun := fontfile.Layers(space, letterO, 0)
	overrun[19] = 9 // the number of layers
	for reason, tables := range map[string]map[string][]byte{
		"only as SVG":              {"SVG ": fontfile.SVG(space)},
		"its image cannot be read": sbix(fontfile.PNG(8, red)[:60]),
		"the limit is 32":          sbix(fontfile.PNG(600, red)),
		"not in the palette":       layers(fontfile.Layers(space, letterO, 1)),
		"glyph 9999":               layers(fontfile.Layers(space, 9999, 0)),
		"its data is damaged":      layers(overrun),
	} {
		wantBox(t, faceWith(t, tables), space, reason)
	}
	wantBox(t, faceWith(t, nil), 9999, "contours are missing")

	if b := mustDraw(t, Request{Face: faceWith(t, nil), Glyph: space, Size: 16, Spread: 2}); !b.Bounds.Empty() {
		t.Errorf("a space takes up %v", b.Bounds)
	}
	if b := mustDraw(t, Request{Face: faceWith(t, map[string][]byte{"SVG ": fontfile.SVG(letterO)}), Glyph: letterO, Size: 16}); b.Format != Coverage {
		t.Error("an SVG glyph is not drawn by its contours")
	}
}

func TestDamagedLayersGiveABitmapOrABoxButNoPanic(t *testing.T) {
	sound := layeredTable(scaled(1.5, 0.5, compose(23, sweep(0, -1, 1), within(letterO, rotated(0.25, radial(1))))), true)
	face := faceWith(t, layeredFont(sound))
	random := rand.New(rand.NewPCG(1, 2))
	var r Rasterizer
	boxes := 0
	for range 500 {
		damaged := slices.Clone(sound)
		damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		if !setLayers(face, damaged) {
			continue
		}
		b, err := r.Draw(Request{Face: face, Glyph: space, Size: 8})
		if err != nil {
			boxes++
		}
		if b.Bounds.Dx()*int(b.Format) > MaxWidth || err != nil && b.Bounds.Empty() {
			t.Fatalf("the table %x gives %v, %v", damaged, b.Bounds, err)
		}
	}
	if boxes == 0 {
		t.Error("no damage was found")
	}
}
