package decode_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// tinyVorbis is a mono stream of two codebooks, one floor and one residue. As it is made, it is sound.
type tinyVorbis struct {
	lengths, dimensions    [2]int // of each book's two codewords; a length of 0 leaves both unused
	floorKind, floorParts  int
	floorBook, classBook   int
	valueBook, begin, ends int
	couplings              int
	firstFlags             byte
}

func soundVorbis() tinyVorbis {
	return tinyVorbis{lengths: [2]int{1, 1}, dimensions: [2]int{1, 1}, floorKind: 1, floorParts: 1, ends: 32, firstFlags: 2}
}

func (v tinyVorbis) setup() []byte {
	data := []byte("\x05vorbis")
	at := 7 * 8
	put := func(widthsAndValues ...int) {
		for pair := range slices.Chunk(widthsAndValues, 2) {
			for i := range pair[0] {
				if at%8 == 0 {
					data = append(data, 0)
				}
				data[at/8] |= byte(pair[1]>>i&1) << (at % 8)
				at++
			}
		}
	}
	put(8, 1)
	for i, length := range v.lengths {
		put(24, 0x564342, 16, v.dimensions[i], 24, 2, 1, 0, 1, 1)
		for range 2 {
			put(1, min(length, 1))
			if length > 0 {
				put(5, length-1)
			}
		}
		put(4, 1, 32, 0, 32, 0, 4, 0, 1, 0, max(3-v.dimensions[i], 1), 0)
	}
	put(6, 0, 16, 0) // transforms
	put(6, 0, 16, v.floorKind, 5, v.floorParts, 4*v.floorParts, 0, 3, 2, 2, 0, 8, v.floorBook+1, 2, 0, 4, 5)
	for i := range 3 * v.floorParts {
		put(5, i+1)
	}
	put(6, 0, 16, 1, 24, v.begin, 24, v.ends, 24, 0, 6, 0, 8, v.classBook, 3, 1, 1, 0, 8, v.valueBook) // the residue
	put(6, 0, 16, 0, 1, 0, 1, min(v.couplings, 1))
	if v.couplings > 0 {
		put(8, v.couplings-1)
	}
	put(2, 0, 24, 0)
	put(6, 0, 1, 0, 32, 0, 8, 0, 1, 1) // the mode
	return data
}

func (v tinyVorbis) file() []byte {
	id := []byte("\x01vorbis\x00\x00\x00\x00\x01\x40\x1f\x00\x00" + string(make([]byte, 12)) + "\x66\x01")
	comments := []byte("\x03vorbis" + string(make([]byte, 8)) + "\x01")
	audio := []byte{2}
	return slices.Concat(oggPage(v.firstFlags, 0, id), oggPage(0, 0, comments, v.setup()), oggPage(4, 96, audio, audio, audio, audio))
}

// oggPage takes packets of under 255 bytes.
func oggPage(flags byte, frames uint64, packets ...[]byte) []byte {
	page := append(le.AppendUint64([]byte{'O', 'g', 'g', 'S', 0, flags}, frames), make([]byte, 12)...)
	page = append(page, byte(len(packets)))
	for _, p := range packets {
		page = append(page, byte(len(p)))
	}
	page = append(page, bytes.Join(packets, nil)...)
	setOggChecksum(page)
	return page
}

// eachOggPage lets change alter each page of a file, and corrects its checksum.
func eachOggPage(file []byte, change func(page []byte)) {
	for len(file) > 0 {
		size := 27 + int(file[26])
		for _, length := range file[27:size] {
			size += int(length)
		}
		change(file[:size])
		setOggChecksum(file[:size])
		file = file[size:]
	}
}

func setOggChecksum(page []byte) {
	clear(page[22:26])
	var sum uint32
	for _, b := range page {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ 0x04c11db7*(sum>>31)
		}
	}
	le.PutUint32(page[22:], sum)
}

func TestVorbisHeadersThatWouldStallTheDecoderAreRefused(t *testing.T) {
	spare := soundVorbis()
	spare.lengths[1] = 0 // harmless while nothing uses it
	for _, v := range []tinyVorbis{soundVorbis(), spare} {
		if p, err := decode.Sound(v.file()); err != nil || len(p.Samples) != 96 {
			t.Fatalf("%v, or the wrong length", err)
		}
	}
	const damaged = "headers are damaged"
	for name, c := range map[string]struct {
		why   string
		spoil func(*tinyVorbis)
	}{
		"an empty book in a floor": {damaged, func(v *tinyVorbis) { v.lengths[1], v.floorBook = 0, 1 }},
		"an empty book of classes": {damaged, func(v *tinyVorbis) { v.lengths[1], v.classBook = 0, 1 }},
		"an empty book of values":  {damaged, func(v *tinyVorbis) { v.lengths[1], v.valueBook = 0, 1 }},
		"a book that is not there": {damaged, func(v *tinyVorbis) { v.valueBook = 2 }},
		"vast class words":         {damaged, func(v *tinyVorbis) { v.dimensions[1], v.classBook = 65535, 1 }},
		"a residue that runs backwards": {damaged, func(v *tinyVorbis) {
			v.begin = 20
			v.ends = 10
		}},
		"too many points in a floor":    {damaged, func(v *tinyVorbis) { v.floorParts = 22 }},
		"too many couplings":            {damaged, func(v *tinyVorbis) { v.couplings = 256 }},
		"floor 0":                       {"encode it again", func(v *tinyVorbis) { v.floorKind = 0 }},
		"headers that would be skipped": {"damaged at byte 0", func(v *tinyVorbis) { v.firstFlags |= 1 }},
	} {
		t.Run(name, func(t *testing.T) {
			v := soundVorbis()
			c.spoil(&v)
			refusedCheaply(t, c.why, func() error { _, err := decode.Sound(v.file()); return err })
		})
	}
}
