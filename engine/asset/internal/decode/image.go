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
	body   func(imageFile) (*image.NRGBA, error)
}

// imageFormats has the formats by the names that formatOf gives.
var imageFormats = map[string]imageFormat{
	"PNG":  {png.DecodeConfig, decodePNG},
	"JPEG": {jpeg.DecodeConfig, decodeJPEG},
	"GIF":  {gif.DecodeConfig, decodeGIF},
	"BMP":  {gobmp.DecodeConfig, decodeBMP},
	"WebP": {webp.DecodeConfig, decodeWebP},
}

// imageFile is a file whose size has been checked.
type imageFile struct {
	data  []byte
	size  image.Point // in pixels
	pause func()
}

// Image decodes a PNG, JPEG, GIF, BMP or WebP. Of an animation it decodes the first frame. See [OpenSound] for pause.
func Image(data []byte, pause func()) (*image.NRGBA, error) {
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
	return format.body(imageFile{data, image.Pt(config.Width, config.Height), pause})
}

// explainImageError says what a library's error means for the file, and adds the cure if there is one.
func explainImageError(err error) error {
	var jpegFeature jpeg.UnsupportedError
	var bmpFeature gobmp.UnsupportedError
	switch {
	case errors.As(err, &jpegFeature): // such as arithmetic coding, or 12 bits
		return fmt.Errorf("%w; save it again as a baseline JPEG of 8 bits, or as PNG", err)
	case errors.As(err, &bmpFeature):
		return fmt.Errorf("%w; save it again as PNG", err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%w: %w", errCutShort, err)
	}
	return fmt.Errorf("it is damaged or cut short: %w", err) // the libraries often hide that a file ended
}

// decodeWith runs a library's decoder.
func (f imageFile) decodeWith(decoder func(io.Reader) (image.Image, error)) (image.Image, error) {
	const step = 256 // bytes between pauses; few, since a byte may unpack to a thousand
	m, err := decoder(PausingReader(bytes.NewReader(f.data), step, f.pause))
	if err != nil {
		return nil, explainImageError(err)
	}
	return m, nil
}

// pixelsWith runs a library's decoder, and converts the result if need be.
func (f imageFile) pixelsWith(decoder func(io.Reader) (image.Image, error)) (*image.NRGBA, error) {
	m, err := f.decodeWith(decoder)
	if err != nil {
		return nil, err
	}
	if pixels, ok := m.(*image.NRGBA); ok {
		return pixels, nil
	}
	return convert(m, f.pause), nil
}

func decodePNG(f imageFile) (*image.NRGBA, error) { return f.pixelsWith(png.Decode) }

// decodeGIF decodes a GIF's first frame, which may cover only a part of its canvas.
func decodeGIF(f imageFile) (*image.NRGBA, error) {
	m, err := f.decodeWith(gif.Decode)
	if err != nil {
		return nil, err
	}
	return onCanvas(convert(m, f.pause), m.Bounds().Min, f.size), nil
}

// decodeBMP uses gobmp because golang.org/x/image refuses run-length coding and most colour masks, which common
// editors write. gobmp allocates before it reads, and takes the end of a file for the end of its runs, so a file that is
// cut short is refused here.
func decodeBMP(f imageFile) (*image.NRGBA, error) {
	const runsOf8Bits, runsOf4Bits = 1, 2
	data := f.data
	if isWindows := len(data) >= 54 && le.Uint32(data[14:]) >= 40; isWindows { // and not the short header of OS/2
		offset := int64(le.Uint32(data[10:]))
		length := int64(f.size.X*f.size.Y) * int64(le.Uint16(data[28:])) / 8
		if compression := le.Uint32(data[30:]); compression == runsOf8Bits || compression == runsOf4Bits {
			length = int64(le.Uint32(data[34:]))
		}
		if offset+length > int64(len(data)) {
			return nil, errCutShort
		}
	}
	return f.pixelsWith(gobmp.Decode)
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
	return convert(m, func() {}), nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("it is %d by %d pixels, and the limit is 1 to %d each way", width, height, MaxSide)
	}
	return nil
}

// convert copies m into an NRGBA. It converts images with straight alpha by hand, because package draw
// multiplies by alpha and divides again, which loses the colour of faint pixels.
func convert(m image.Image, pause func()) *image.NRGBA {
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
		drawRows((*image.RGBA)(to), m, pause)
		return to
	default:
		drawRows(to, m, pause)
		return to
	}
	for y := range from.Dy() {
		pause()
		for x := range from.Dx() {
			to.SetNRGBA(x, y, at(from.Min.X+x, from.Min.Y+y))
		}
	}
	return to
}

// drawRows copies an image to one of the same size that starts at (0, 0), and pauses before each row.
func drawRows(to draw.Image, from image.Image, pause func()) {
	bounds := from.Bounds()
	for y := range bounds.Dy() {
		pause()
		draw.Draw(to, image.Rect(0, y, bounds.Dx(), y+1), from, bounds.Min.Add(image.Pt(0, y)), draw.Src)
	}
}
