package decode

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/webp"
)

// MaxSide is the greatest width and height of an image.
const MaxSide = 8192

// imageFormat is how to read one format.
type imageFormat struct {
	header func(io.Reader) (image.Config, error)
	body   func(data []byte, size image.Point) (*image.NRGBA, error)
}

// imageFormats has the formats by the names that formatOf gives.
var imageFormats = map[string]imageFormat{
	"PNG":  {png.DecodeConfig, func(data []byte, _ image.Point) (*image.NRGBA, error) { return decodeWith(png.Decode, data) }},
	"JPEG": {jpeg.DecodeConfig, func(data []byte, _ image.Point) (*image.NRGBA, error) { return decodeJPEG(data) }},
	"GIF":  {gif.DecodeConfig, decodeGIF},
	"BMP":  {gobmp.DecodeConfig, decodeBMP},
	"WebP": {webp.DecodeConfig, decodeWebP},
}

// Image decodes a PNG, JPEG, GIF, BMP or WebP. Of an animation it decodes the first frame.
func Image(data []byte) (*image.NRGBA, error) {
	format, ok := imageFormats[formatOf(data)]
	if !ok {
		return nil, unsupported(data, "PNG, JPEG, GIF, BMP or WebP")
	}
	config, err := format.header(bytes.NewReader(data))
	if err != nil {
		return nil, explainImageError(err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	pixels, err := format.body(data, image.Pt(config.Width, config.Height))
	return pixels, explainImageError(err)
}

// explainImageError adds the cure to the error of a library that cannot read an image.
func explainImageError(err error) error {
	var feature jpeg.UnsupportedError
	switch {
	case errors.As(err, &feature): // such as arithmetic coding, or 12 bits
		return fmt.Errorf("%w; save it again as a baseline JPEG of 8 bits, or as PNG", err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%w: %w", errCutShort, err)
	}
	return err
}

// decodeWith runs a library's decoder, and converts the result if need be.
func decodeWith(decoder func(io.Reader) (image.Image, error), data []byte) (*image.NRGBA, error) {
	m, err := decoder(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if pixels, ok := m.(*image.NRGBA); ok {
		return pixels, nil
	}
	return convert(m), nil
}

// decodeGIF decodes a GIF's first frame, which may cover only a part of its canvas.
func decodeGIF(data []byte, canvas image.Point) (*image.NRGBA, error) {
	m, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return onCanvas(convert(m), m.Bounds().Min, canvas), nil
}

// decodeBMP uses gobmp because golang.org/x/image refuses run-length coding and most colour masks, which common
// editors write. gobmp allocates before it reads, and takes the end of a file for the end of its runs, so a file that is
// cut short is refused here.
func decodeBMP(data []byte, size image.Point) (*image.NRGBA, error) {
	const runsOf8Bits, runsOf4Bits = 1, 2
	if isWindows := len(data) >= 54 && le.Uint32(data[14:]) >= 40; isWindows { // and not the short header of OS/2
		offset := int64(le.Uint32(data[10:]))
		length := int64(size.X*size.Y) * int64(le.Uint16(data[28:])) / 8
		if compression := le.Uint32(data[30:]); compression == runsOf8Bits || compression == runsOf4Bits {
			length = int64(le.Uint32(data[34:]))
		}
		if offset+length > int64(len(data)) {
			return nil, errCutShort
		}
	}
	return decodeWith(gobmp.Decode, data)
}

// onCanvas returns a frame at its place on a transparent canvas, within which it must lie.
func onCanvas(frame *image.NRGBA, corner, canvas image.Point) *image.NRGBA {
	if frame.Rect.Size() == canvas {
		return frame
	}
	to := image.NewNRGBA(image.Rectangle{Max: canvas})
	for y := range frame.Rect.Dy() {
		copy(to.Pix[to.PixOffset(corner.X, corner.Y+y):], frame.Pix[y*frame.Stride:][:4*frame.Rect.Dx()])
	}
	return to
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
