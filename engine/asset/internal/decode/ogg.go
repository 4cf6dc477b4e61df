package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// This file decodes Ogg Vorbis. An Ogg file is a series of pages, each cut into segments of up to 255 bytes,
// and consecutive segments form packets. The first three packets are the Vorbis headers. A frame is one sample
// for each channel.

// ogg checks an Ogg Vorbis file's pages and headers, and then decodes the file.
func ogg(file []byte) (*PCM, error) {
	s, err := scanOgg(file)
	if err != nil {
		return nil, err
	}
	p, err := checkVorbisHeaders(s.headers) // p has the rate and the channels, but no samples yet
	if err != nil {
		return nil, err
	}
	if err := p.check(s.frames); err != nil { // against the limits, before any memory is allocated
		return nil, err
	}
	if s.frames == 0 {
		return nil, errors.New("it has no samples")
	}

	// A bytes.Buffer cannot seek, which keeps the reader from searching the file for its length.
	r, err := oggvorbis.NewReader(bytes.NewBuffer(file[:s.end]))
	if err != nil {
		return nil, err
	}
	p.Samples = make([]int16, 0, int(s.frames)*p.Channels)
	block := make([]float32, 1<<14)
	for err == nil && len(p.Samples) < cap(p.Samples) {
		var n int
		n, err = r.Read(block)
		for _, v := range block[:min(n, cap(p.Samples)-len(p.Samples))] {
			p.Samples = append(p.Samples, quantize(float64(v)))
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return p, nil
}

// oggStream is what scanOgg learns from an Ogg file's pages, without decoding any audio.
type oggStream struct {
	headers [3][]byte // the first packets
	frames  int64     // the length of the sound
	end     int       // the offset past the last page that has content
}

// scanOgg walks a file's pages, and checks that they are whole and form one stream.
func scanOgg(file []byte) (s oggStream, err error) {
	// In a page's header, byte 5 has the flags, bytes 6 to 13 the frames so far (little-endian), and byte 26 the
	// number of segments. A byte for the length of each segment follows the header, and then come the segments.
	const headerSize = 27
	const continued, firstPage, lastPage = 1, 2, 4 // the flags
	packets := 0
	for at := 0; at < len(file); {
		page := file[at:]
		if len(page) < headerSize || len(page) < headerSize+int(page[26]) {
			return s, errors.New("it is cut short")
		}
		// The first page must not claim to continue a packet. The decoder would skip that packet, so the headers
		// that it read would not be the ones that are checked here.
		if !hasMagic(page, 0, "OggS") || at == 0 && page[5]&continued != 0 {
			return s, fmt.Errorf("it is damaged at byte %d", at)
		}

		segments := page[headerSize : headerSize+int(page[26])]
		size := headerSize + len(segments)
		for _, length := range segments {
			size += int(length)
			if size > len(page) {
				return s, errors.New("it is cut short")
			}
			if packets < len(s.headers) {
				s.headers[packets] = append(s.headers[packets], page[size-int(length):size]...)
			}
			if length < 255 { // a short segment ends its packet
				packets++
			}
			s.end = at + size
		}

		startsAnother := at > 0 && page[5]&firstPage != 0
		anotherFollows := page[5]&lastPage != 0 && hasMagic(page, size, "OggS")
		if startsAnother || anotherFollows {
			return s, errors.New("it holds several streams; save the sound alone")
		}
		s.frames = max(s.frames, int64(le.Uint64(page[6:])))
		if page[5]&lastPage != 0 {
			break // ignore what follows the stream, such as a metadata tag
		}
		at += size
	}
	return s, nil
}
