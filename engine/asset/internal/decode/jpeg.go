package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
)

// maxScans is the most progressive scans that a JPEG may have. It bounds the decoding time, since even a scan
// of a few bytes makes the decoder visit every block. Encoders write about ten.
const maxScans = 100

// decodeJPEG decodes a JPEG, and rotates or mirrors it as its Exif orientation says.
func decodeJPEG(f imageFile) (*image.NRGBA, error) {
	layout := readJPEGLayout(f.data)
	if layout.scans > maxScans {
		return nil, fmt.Errorf("it has over %d progressive scans; save it again", maxScans)
	}
	pixels, err := f.pixelsWith(jpeg.Decode)
	if err != nil && layout.progressive && layout.restarts && layout.ended {
		// Go's decoder miscounts the blocks between restart markers, in the scans of a subsampled picture.
		return nil, errors.New("it is a progressive JPEG with restart markers, which cannot always be read; save it again as a baseline JPEG, or without the markers")
	}
	if err != nil {
		return nil, err
	}
	return upright(pixels, exifOrientation(f.data), f.pause), nil
}

// jpegLayout is what a JPEG's markers say of it.
type jpegLayout struct {
	scans                        int
	progressive, restarts, ended bool
}

// readJPEGLayout walks a JPEG's markers. It skips each marker segment whole, because a segment may hold a thumbnail
// with scans of its own. It searches the data between segments a byte at a time.
func readJPEGLayout(data []byte) (l jpegLayout) {
	// A marker is 0xff and then a code. The file's first marker and the eight restart markers stand alone. The others
	// start a segment, whose 2-byte length comes next. After 0xff, a 0 is escaped data and another 0xff is padding.
	const progressiveFrame, firstRestart, endOfImage, startOfScan = 0xc2, 0xd0, 0xd9, 0xda
	for at := 2; at+2 <= len(data); at++ {
		switch marker := data[at+1]; {
		case data[at] != 0xff, marker == 0, marker == 0xff:
		case marker >= firstRestart && marker < firstRestart+8:
			l.restarts = true
		case marker == endOfImage:
			l.ended = true
			return l
		case at+4 <= len(data):
			if marker == startOfScan {
				l.scans++
			}
			l.progressive = l.progressive || marker == progressiveFrame
			at += 1 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return l
}
