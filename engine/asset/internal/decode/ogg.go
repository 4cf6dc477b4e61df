package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

func ogg(file []byte) (*PCM, error) {
	s, err := surveyOgg(file)
	if err != nil {
		return nil, err
	}
	p, err := vetVorbis(s.headers)
	if err != nil {
		return nil, err
	}
	if err := p.check(s.frames); err != nil {
		return nil, err
	}
	if s.frames == 0 {
		return nil, errors.New("it has no samples")
	}
	// A buffer cannot seek, which spares the reader a search for the length.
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

// oggStream is what the pages tell without being decoded.
type oggStream struct {
	headers [3][]byte // the first packets
	frames  int64
	end     int // of the last page that has content
}

func surveyOgg(file []byte) (s oggStream, err error) {
	const headerSize, continued, firstPage, lastPage = 27, 1, 2, 4
	packets := 0
	for at := 0; at < len(file); {
		page := file[at:]
		if len(page) < headerSize || len(page) < headerSize+int(page[26]) {
			return s, errors.New("it is cut short")
		}
		// The decoder would skip a continued first packet, and so take others for the headers.
		if !has(page, 0, "OggS") || at == 0 && page[5]&continued != 0 {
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
			if length < 255 {
				packets++
			}
			s.end = at + size
		}
		if at > 0 && page[5]&firstPage != 0 || page[5]&lastPage != 0 && has(page, size, "OggS") {
			return s, errors.New("it holds several streams; save the sound alone")
		}
		s.frames = max(s.frames, int64(le.Uint64(page[6:])))
		if page[5]&lastPage != 0 {
			break // a tag may follow
		}
		at += size
	}
	return s, nil
}
