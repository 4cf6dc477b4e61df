package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
)

// MaxSide is the greatest width and height of an image.
const MaxSide = 8192

// Image decodes a PNG or a JPEG, and rotates or mirrors a JPEG as its Exif orientation says.
func Image(data []byte) (*image.NRGBA, error) {
	header := png.DecodeConfig
	body := png.Decode
	orientation := 1                   // Exif's value for an upright image
	if hasMagic(data, 0, "\xff\xd8") { // the start of a JPEG
		header = jpeg.DecodeConfig
		body = jpeg.Decode
		orientation = exifOrientation(data)
	} else if !hasMagic(data, 0, "\x89PNG") {
		return nil, unsupported(data, "PNG or JPEG")
	}

	config, err := header(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	if hasMagic(data, 0, "\xff\xd8") && jpegScans(data) > maxScans {
		return nil, fmt.Errorf("it has over %d progressive scans; save it again", maxScans)
	}

	m, err := body(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels, ok := m.(*image.NRGBA)
	if !ok {
		pixels = convert(m)
	}
	return upright(pixels, orientation), nil
}

// maxScans is the most progressive scans that a JPEG may have. It bounds the decoding time, since even a scan
// of a few bytes makes the decoder visit every block. Encoders write about ten.
const maxScans = 100

// jpegScans counts a JPEG's scans. It skips each marker segment whole, because a segment may hold a thumbnail
// with scans of its own. It searches the data between segments a byte at a time.
func jpegScans(data []byte) (scans int) {
	// A marker is 0xff and then a code. The file's first marker and the eight restart markers stand alone. The others
	// start a segment, whose 2-byte length comes next. After 0xff, a 0 is escaped data and another 0xff is padding.
	const firstRestart, endOfImage, startOfScan = 0xd0, 0xd9, 0xda
	for at := 2; at+4 <= len(data); at++ {
		switch marker := data[at+1]; {
		case data[at] != 0xff, marker == 0, marker == 0xff, marker >= firstRestart && marker < firstRestart+8: // not the start of a segment
		case marker == endOfImage:
			return scans
		default:
			if marker == startOfScan {
				scans++
			}
			at += 1 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return scans
}

// CopyImage copies m into the pixel format that [Image] returns, and applies the same size limits.
func CopyImage(m image.Image) (*image.NRGBA, error) {
	if m == nil {
		return nil, errors.New("it is nil")
	}
	if err := checkSize(m.Bounds().Dx(), m.Bounds().Dy()); err != nil {
		return nil, err
	}
	return convert(m), nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("it is %d by %d pixels, and the limit is 1 to %d each way", width, height, MaxSide)
	}
	return nil
}

// convert copies m into an NRGBA. It converts images with straight alpha by hand, because package draw
// multiplies by alpha and divides again, which loses the colour of faint pixels.
func convert(m image.Image) *image.NRGBA {
	from := m.Bounds()
	to := image.NewNRGBA(image.Rectangle{Max: from.Size()})
	var at func(x, y int) color.NRGBA
	switch m := m.(type) {
	case *image.NRGBA:
		at = m.NRGBAAt
	case *image.NRGBA64:
		at = func(x, y int) color.NRGBA {
			c := m.NRGBA64At(x, y)
			return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range m.Palette[:min(len(m.Palette), len(palette))] {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		at = func(x, y int) color.NRGBA { return palette[m.ColorIndexAt(x, y)] }
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These formats are opaque, so the fast paths into RGBA give the same bytes.
		draw.Draw((*image.RGBA)(to), to.Rect, m, from.Min, draw.Src)
		return to
	default:
		draw.Draw(to, to.Rect, m, from.Min, draw.Src)
		return to
	}
	for y := range from.Dy() {
		for x := range from.Dx() {
			to.SetNRGBA(x, y, at(from.Min.X+x, from.Min.Y+y))
		}
	}
	return to
}
