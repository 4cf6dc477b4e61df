package decode

import (
	"errors"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// This file supplies what package webp leaves out: animations, and the right colours of a lossy picture. A WebP file
// is a RIFF file. An extended one starts with a "VP8X" chunk, which has flags, and then the size of the canvas.

// decodeWebP decodes a WebP. Of an animation it decodes the first frame.
func decodeWebP(f imageFile) (*image.NRGBA, error) {
	const animated = 2
	var corner image.Point
	if hasMagic(f.data, 12, "VP8X") && f.data[20]&animated != 0 {
		var err error
		f.data, corner, err = firstWebPFrame(f.data, f.size)
		if err != nil {
			return nil, err
		}
	}
	pixels, err := f.pixelsWith(func(r io.Reader) (image.Image, error) {
		m, err := webp.Decode(r)
		switch m := m.(type) {
		case *image.YCbCr:
			return fromVideoColours(m, nil, f.pause), err
		case *image.NYCbCrA:
			return fromVideoColours(&m.YCbCr, m, f.pause), err
		}
		return m, err
	})
	if err != nil {
		return nil, err
	}
	return onCanvas(pixels, corner, f.size), nil
}

// firstWebPFrame returns an animation's first frame as a file of its own, and the frame's place on the canvas.
func firstWebPFrame(data []byte, canvas image.Point) (still []byte, corner image.Point, err error) {
	const frameHeaderSize, hasAlpha = 16, 0x10
	for rest := data[12:]; len(rest) >= 8; {
		size := int64(le.Uint32(rest[4:]))
		if size > int64(len(rest)-8) {
			break
		}
		if !hasMagic(rest, 0, "ANMF") || size < frameHeaderSize {
			rest = rest[min(8+size+size%2, int64(len(rest))):]
			continue
		}

		// A frame has half its x, half its y, and its width and height less one, in 3 bytes each. Its chunks follow.
		frame := rest[8 : 8+size]
		field := func(i int) int { return int(le.Uint32(frame[3*i:]) & (1<<24 - 1)) }
		corner = image.Pt(2*field(0), 2*field(1))
		if corner.X+field(2) >= canvas.X || corner.Y+field(3) >= canvas.Y {
			return nil, corner, errors.New("it is damaged: its first frame lies outside its canvas")
		}
		var flags [4]byte
		if hasMagic(frame, frameHeaderSize, "ALPH") {
			flags[0] = hasAlpha
		}
		still = slices.Concat([]byte("RIFF....WEBPVP8X\x0a\x00\x00\x00"), flags[:], frame[6:12], frame[frameHeaderSize:])
		le.PutUint32(still[4:], uint32(len(still)-8))
		return still, corner, nil
	}
	return nil, corner, errCutShort
}

// fromVideoColours converts a lossy picture. Its brightness runs from 16 to 235, as in ITU-R BT.601, but package
// image takes it to run from 0 to 255, as in a JPEG, which would turn black into grey. Its colours have one sample
// for four pixels, and are interpolated. transparent is nil if the picture is opaque.
func fromVideoColours(m *image.YCbCr, transparent *image.NYCbCrA, pause func()) *image.NRGBA {
	to := image.NewNRGBA(m.Rect)
	size := m.Rect.Size()
	// neighbour returns the second nearest sample of colour to a pixel, along a side of the picture.
	neighbour := func(pixel, side int) int { return min(max(pixel/2+pixel%2*2-1, 0), (side-1)/2) }
	channel := func(v int) uint8 { return uint8(min(max((v+1<<15)>>16, 0), 255)) }
	for y := range size.Y {
		pause()
		nearRow := y / 2 * m.CStride
		farRow := neighbour(y, size.Y) * m.CStride
		for x := range size.X {
			far := neighbour(x, size.X)
			colour := func(plane []byte) int {
				sum := 9*int(plane[nearRow+x/2]) + 3*int(plane[nearRow+far]) + 3*int(plane[farRow+x/2]) + int(plane[farRow+far])
				return (sum+8)/16 - 128
			}
			blue := colour(m.Cb)
			red := colour(m.Cr)
			light := 76309 * (int(m.Y[y*m.YStride+x]) - 16) // the factors are in 65,536ths
			pixel := to.Pix[y*to.Stride+4*x:][:4]
			pixel[0] = channel(light + 104597*red)
			pixel[1] = channel(light - 25675*blue - 53279*red)
			pixel[2] = channel(light + 132201*blue)
			pixel[3] = 255
			if transparent != nil {
				pixel[3] = transparent.A[y*transparent.AStride+x]
			}
		}
	}
	return to
}
