package decode_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

func imageOf(data []byte) (*image.NRGBA, error) { return decode.Image(data, func() {}) }

func TestImagesFromRealTools(t *testing.T) {
	white := color.NRGBA{255, 255, 255, 255}
	faint := color.NRGBA{200, 100, 50, 8}
	colours := func(fourth color.NRGBA) [4]color.NRGBA {
		return [4]color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, fourth}
	}
	greys := func(fourth color.NRGBA) [4]color.NRGBA {
		return [4]color.NRGBA{{0, 0, 0, 255}, {85, 85, 85, 255}, {170, 170, 170, 255}, fourth}
	}
	for names, quarters := range map[string][4]color.NRGBA{
		"rgb.png rgb16.png palette2.png baseline.jpg progressive.jpg cmyk.jpg":  colours(white),
		"exif2.jpg exif3.jpg exif4.jpg exif5.jpg exif6.jpg exif7.jpg exif8.jpg": colours(white),
		"rgba.png rgba16.png interlaced.png":                                    colours(faint),
		"palette-faint.png":                                                     colours(color.NRGBA{199, 99, 50, 9}), // as ImageMagick quantised it
		"palette-clear.png rgb-key.png":                                         colours(color.NRGBA{}),
		"rgb.bmp runs.bmp rgb565.bmp animated.webp":                             colours(white),
		"rgba.bmp lossless.webp lossy.webp":                                     colours(faint),
		"clear.gif":                                                             colours(color.NRGBA{}),
		"inset.gif":                                                             {{}, {}, {255, 0, 0, 255}, {0, 255, 0, 255}},
		"grey2.png grey16.png grey.jpg grey.webp":                               greys(white),
		"grey-alpha.png":                                                        greys(color.NRGBA{200, 200, 200, 8}),
	} {
		for name := range strings.FieldsSeq(names) {
			m, err := imageOf(file(t, name))
			if err != nil || m.Rect != image.Rect(0, 0, 32, 16) || m.Stride != 4*32 {
				t.Errorf("%s: %v, or the wrong size", name, err)
				continue
			}
			slack := 0
			if strings.HasSuffix(name, ".jpg") {
				slack = 12
			} else if strings.HasSuffix(name, ".webp") && name != "lossless.webp" {
				slack = 3
			}
			for i, want := range quarters {
				got := m.NRGBAAt(8+16*(i%2), 4+8*(i/2))
				off := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) > slack }
				if got.A != want.A || want.A != 0 && (off(got.R, want.R) || off(got.G, want.G) || off(got.B, want.B)) {
					t.Errorf("%s: quarter %d is %v, want %v", name, i, got, want)
				}
			}
		}
	}
}

func TestHugeImagesAreRefusedByTheirHeaders(t *testing.T) {
	png := file(t, "rgba.png")
	binary.BigEndian.PutUint32(png[16:], decode.MaxSide+1)
	binary.BigEndian.PutUint32(png[20:], 8000)
	binary.BigEndian.PutUint32(png[29:], crc32.ChecksumIEEE(png[12:29]))
	refusedCheaply(t, "8193 by 8000", func() error { _, err := imageOf(png); return err })

	jpeg := file(t, "progressive.jpg")
	copy(jpeg[strings.Index(string(jpeg), "\xff\xc2")+5:], "\xff\xff\xff\xff")
	refusedCheaply(t, "65535 by 65535", func() error { _, err := imageOf(jpeg); return err })
}

func TestBadImagesAreRefusedWithTheCause(t *testing.T) {
	patched := func(name string, at int, with string) []byte {
		data := file(t, name)
		copy(data[at:], with)
		return data
	}
	for _, c := range []struct {
		why  string
		data []byte
	}{
		{"65535 by 65535", patched("clear.gif", 6, "\xff\xff\xff\xff")},
		{"9000 by 16", patched("runs.bmp", 18, "\x28\x23")},
		{"cut short", patched("rgb.bmp", 18, "\x00\x20\x00\x00\x00\x20")},
		{"16384 by 16", patched("lossy.webp", 24, "\xff\x3f")},
		{"outside its canvas", patched("animated.webp", 58, "\xff\xff\xff")},
		{"save it again as a baseline JPEG, or without the markers", file(t, "restarts.jpg")},
		{"save it again as a baseline JPEG", file(t, "arithmetic.jpg")},
		{"damaged or cut short", file(t, "clear.gif")[:20]},
		{"damaged or cut short", patched("lossless.webp", 20, "x")},
		{"type 4; save it again as PNG", patched("rgb.bmp", 30, "\x04")},
		{"it is FLAC, not PNG", file(t, "piped.flac")},
	} {
		refusedCheaply(t, c.why, func() error { _, err := imageOf(c.data); return err })
	}
}

func TestAJPEGOfCountlessScansIsRefused(t *testing.T) {
	jpeg := string(file(t, "progressive.jpg"))
	body := jpeg[:len(jpeg)-2]
	scan := jpeg[strings.LastIndex(jpeg, "\xff\xda") : len(jpeg)-2]
	many := []byte(body + strings.Repeat(scan, 100) + "\xff\xd9")
	refusedCheaply(t, "over 100 progressive scans", func() error { _, err := imageOf(many); return err })

	// Those in a comment, or in a film after the picture's end, do not count.
	lookalikes := strings.Repeat("\xff\xda\x00\x02", 128)
	if _, err := imageOf([]byte(jpeg[:2] + "\xff\xfe\x02\x02" + lookalikes + jpeg[2:] + lookalikes)); err != nil {
		t.Error(err)
	}
}

// In a browser, the page and its sound stand still between two pauses.
func TestDecodingALargeImagePausesOften(t *testing.T) {
	const side = 256
	m := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.Black, color.White})
	for i := range m.Pix {
		m.Pix[i] = uint8(i * i / 1001 % 2)
	}
	for name, encode := range map[string]func(io.Writer) error{
		"PNG":  func(w io.Writer) error { return png.Encode(w, m) },
		"GIF":  func(w io.Writer) error { return gif.Encode(w, m, nil) },
		"JPEG": func(w io.Writer) error { return jpeg.Encode(w, m, nil) },
	} {
		var data bytes.Buffer
		if err := encode(&data); err != nil {
			t.Fatal(err)
		}
		pauses := 0
		_, err := decode.Image(data.Bytes(), func() { pauses++ })
		if want := side + data.Len()/256; err != nil || pauses < want {
			t.Errorf("%s gave %v after %d pauses; want %d, for its rows and its bytes", name, err, pauses, want)
		}
	}
}
