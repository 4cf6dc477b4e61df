package decode

import (
	"errors"
	"math"
	"math/bits"
)

var errVorbisHeaders = errors.New("its Vorbis headers are damaged")

// vetVorbis returns the format. It checks the counts in the headers, because the decoder allocates
// whatever they ask for, and running out of memory is not a panic that can be recovered.
func vetVorbis(headers [3][]byte) (*PCM, error) {
	id, comments, setup := headers[0], headers[1], headers[2]
	if len(id) < 30 || len(comments) < 11 || !has(id, 0, "\x01vorbis") || !has(comments, 0, "\x03vorbis") || !has(setup, 0, "\x05vorbis") {
		return nil, errVorbisHeaders
	}
	short, long := id[28]&15, id[28]>>4 // the blocks' sizes, as powers of two
	count := 11 + int64(le.Uint32(comments[7:]))
	if short < 6 || long < short || long > 13 || count+4 > int64(len(comments)) ||
		int64(le.Uint32(comments[count:])) > int64(len(comments)/4) || !modestCodebooks(&bitReader{data: setup[7:]}) {
		return nil, errVorbisHeaders
	}
	return &PCM{Channels: int(id[11]), Rate: int(le.Uint32(id[12:]))}, nil
}

// modestCodebooks walks the codebooks as the Vorbis I specification lays them out.
func modestCodebooks(r *bitReader) bool {
	const maxEntries = 1 << 16
	budget := 1 << 22 // values in all books; encoders use a small part of it
	for range r.read(8) + 1 {
		r.read(24)
		dimensions, entries := r.read(16), r.read(24)
		if dimensions == 0 || entries == 0 || entries > maxEntries || dimensions > budget/entries {
			return false
		}
		budget -= dimensions * entries
		if ordered := r.read(1) == 1; ordered {
			r.read(5)
			for left := entries; left > 0 && !r.spent(); {
				left -= r.read(bits.Len(uint(left)))
			}
		} else {
			sparse := r.read(1) == 1
			for range entries {
				if !sparse || r.read(1) == 1 {
					r.read(5)
				}
			}
		}
		if lookup := r.read(4); lookup != 0 {
			r.at += 64
			width, values := r.read(4)+1, entries*dimensions
			if lookup == 1 {
				values = int(math.Pow(float64(entries), 1/float64(dimensions))) // as the decoder rounds it
			}
			r.at += 1 + width*values
		}
		if r.spent() {
			return false
		}
	}
	return true
}

type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) spent() bool { return r.at/8 >= len(r.data) }

func (r *bitReader) read(n int) (v int) {
	for i := range n {
		if !r.spent() {
			v |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return v
}
