package decode

import (
	"encoding/binary"
	"image"
)

// exifOrientation returns a JPEG's orientation tag, or 1, for upright, if it has none that can be read. It walks
// the segments that lie between the file's 2-byte start marker, which the caller has checked, and the image data.
func exifOrientation(jpeg []byte) int {
	const app1, startOfScan = 0xe1, 0xda
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		if rest[1] == 0xff { // padding
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end > len(rest) {
			break
		}
		// A segment starts with a 2-byte marker and a 2-byte length. In the Exif segment, a 6-byte signature and
		// then the TIFF data follow.
		if rest[1] == app1 && hasMagic(rest[:end], 4, "Exif\x00\x00") {
			return tiffOrientation(rest[10:end])
		}
		rest = rest[end:]
	}
	return 1
}

// tiffOrientation finds the orientation tag in the first directory of Exif's TIFF data, or returns 1.
func tiffOrientation(tiff []byte) int {
	const orientationTag, fieldSize = 0x0112, 12 // a field has its tag at byte 0, and its value at byte 8
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if hasMagic(tiff, 0, "II") { // TIFF's mark for little-endian data
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:])) // the offset of the directory, which is a 2-byte count and then the fields
	if start+2 > int64(len(tiff)) {
		return 1
	}
	fields := tiff[start+2:]
	for i := range min(int(order.Uint16(tiff[start:])), len(fields)/fieldSize) {
		if field := fields[i*fieldSize:]; order.Uint16(field) == orientationTag {
			return int(order.Uint16(field[8:]))
		}
	}
	return 1
}

// upright mirrors and rotates m as an Exif orientation from 2 to 8 requires. For any other orientation it
// returns m itself.
func upright(m *image.NRGBA, orientation int, pause func()) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return m
	}
	turn := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {mirrorX: true},
		3: {mirrorX: true, mirrorY: true},
		4: {mirrorY: true},
		5: {transpose: true},
		6: {mirrorY: true, transpose: true},
		7: {mirrorX: true, mirrorY: true, transpose: true},
		8: {mirrorX: true, transpose: true},
	}[orientation]
	width, height := m.Rect.Dx(), m.Rect.Dy()
	bounds := m.Rect
	if turn.transpose {
		bounds = image.Rect(0, 0, height, width)
	}

	to := image.NewNRGBA(bounds)
	for y := range height {
		pause()
		for x := range width {
			u, v := x, y
			if turn.mirrorX {
				u = width - 1 - x
			}
			if turn.mirrorY {
				v = height - 1 - y
			}
			if turn.transpose {
				u, v = v, u
			}
			to.SetNRGBA(u, v, m.NRGBAAt(x, y))
		}
	}
	return to
}
