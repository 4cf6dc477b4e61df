package decode

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
)

// This file validates the three headers of a Vorbis stream (identification, comments and setup) before the
// third-party decoder sees them. Codebook, floor, residue and mapping are the Vorbis I specification's names
// for the parts of the setup header, and the bit widths and byte offsets here come from that specification.
// A codebook is a Huffman code, a floor is the rough shape of a block's spectrum, a residue is the detail on top of
// that, and a mapping says which floors and residues the channels use. Most counts are stored less one.

var errVorbisHeaders = errors.New("its Vorbis headers are damaged")

// vorbisStream is what the headers say of a stream.
type vorbisStream struct {
	channels, rate int
	short, long    int    // the two sizes of a block, in frames
	modeIsLong     []bool // a packet's mode chooses the size of its block
}

// packetFrames returns how many frames the decoder gives for a packet, and whether the packet's block is long.
// The packet starts with a zero bit and its mode. A long block then says itself whether the one before was long.
func (s *vorbisStream) packetFrames(packet []byte, afterLong bool) (frames int, long bool, err error) {
	r := bitReader{data: packet}
	isHeader := r.read(1) == 1
	mode := r.read(bits.Len(uint(len(s.modeIsLong) - 1)))
	if isHeader || mode >= len(s.modeIsLong) {
		return 0, false, errors.New("a packet is not Vorbis sound")
	}
	size := s.short
	long = s.modeIsLong[mode]
	if long {
		size = s.long
		afterLong = r.read(1) == 1
	}
	if afterLong {
		return (s.long + size) / 4, long, nil
	}
	return (s.short + size) / 4, long, nil
}

// checkVorbisHeaders returns what a stream's headers say, or an error if they are not safe to decode.
//
// The decoder trusts the headers: it allocates whatever they ask for, and loops for as long as they say, or
// for ever. Neither running out of memory nor hanging can be recovered from, as a panic can. With headers that
// pass, each sample costs a bounded amount of work, whatever the packets hold.
func checkVorbisHeaders(headers [3][]byte) (vorbisStream, error) {
	// Each header starts with a byte for its type and then "vorbis", which makes 7 bytes.
	id := headers[0]
	comments := headers[1]
	setup := headers[2]
	if len(id) < 30 || len(comments) < 11 || !hasMagic(id, 0, "\x01vorbis") || !hasMagic(comments, 0, "\x03vorbis") || !hasMagic(setup, 0, "\x05vorbis") {
		return vorbisStream{}, errVorbisHeaders
	}

	short, long := id[28]&15, id[28]>>4 // the blocks' sizes, as powers of two
	if short < 6 || long < short || long > 13 {
		return vorbisStream{}, errVorbisHeaders
	}

	// The number of comments follows the vendor's name, whose 4-byte length is at byte 7. Each comment takes at
	// least four bytes.
	countAt := 11 + int64(le.Uint32(comments[7:]))
	if countAt+4 > int64(len(comments)) || int64(le.Uint32(comments[countAt:])) > int64(len(comments)/4) {
		return vorbisStream{}, errVorbisHeaders
	}

	s := vorbisSetup{bitReader: bitReader{data: setup[7:]}, channels: int(id[11])}
	if !s.codebooks() || !s.floors() || !s.residues() || !s.mappings() || !s.modes() {
		return vorbisStream{}, cmp.Or(s.reason, errVorbisHeaders)
	}
	return vorbisStream{channels: s.channels, rate: int(le.Uint32(id[12:])), short: 1 << short, long: 1 << long, modeIsLong: s.modeIsLong}, nil
}

// vorbisSetup walks the third header as the Vorbis I specification lays it out. Each method
// reads one part, and reports whether that is safe to decode.
type vorbisSetup struct {
	bitReader
	channels   int
	books      []codebook
	modeIsLong []bool
	reason     error // why the header was refused; nil if it is simply damaged
}

// codebook is what the later parts of the header need to know about a codebook.
type codebook struct {
	dimensions int  // how many values one codeword stands for
	empty      bool // it has no codeword, so a search for one never ends
}

func (s *vorbisSetup) codebooks() bool {
	const maxEntries = 1 << 16
	budget := 1 << 22 // the most values allowed in all books together; real encoders use far fewer
	for range s.read(8) + 1 {
		s.read(24) // the sync pattern
		dimensions := s.read(16)
		entries := s.read(24)
		if dimensions == 0 || entries == 0 || entries > maxEntries || dimensions > budget/entries {
			return false
		}
		budget -= dimensions * entries
		used, ok := s.codewords(entries)
		s.books = append(s.books, codebook{dimensions: dimensions, empty: used == 0})
		if lookup := s.read(4); lookup != 0 { // skip the book's table of values
			s.at += 64             // the least value and the step
			width := s.read(4) + 1 // the bits in a value
			values := entries * dimensions
			if lookup == 1 { // all dimensions share one short list of values
				values = int(math.Pow(float64(entries), 1/float64(dimensions))) // as the decoder rounds it
			}
			s.at += 1 + width*values // a flag, and the values
		}
		if !ok || s.exhausted() {
			return false
		}
	}
	return true
}

// codewords counts the codewords of a book, and reports whether a Huffman tree has room for their lengths.
func (s *vorbisSetup) codewords(entries int) (used int, ok bool) {
	const maxLength = 32
	room := int64(1) << maxLength // the tree's free leaves at the greatest depth; a shorter codeword covers more of them
	add := func(count, length int) {
		used += count
		room -= int64(count) << (maxLength - length)
	}
	if ordered := s.read(1) == 1; ordered { // a count of codewords for each length in turn
		for length := s.read(5) + 1; used < entries && length <= maxLength; length++ {
			add(s.read(bits.Len(uint(entries-used))), length)
		}
		return used, used == entries && room >= 0
	}
	sparse := s.read(1) == 1 // each entry has a flag for whether it has a codeword
	for range entries {
		if !sparse || s.read(1) == 1 {
			add(1, s.read(5)+1)
		}
	}
	return used, room >= 0
}

// usable reports whether a book exists and has codewords.
func (s *vorbisSetup) usable(book int) bool { return book < len(s.books) && !s.books[book].empty }

func (s *vorbisSetup) floors() bool {
	transforms := s.read(6) + 1
	s.at += 16 * transforms // placeholders that come before the floors, and that Vorbis I does not use
	for range s.read(6) + 1 {
		kind := s.read(16)
		if kind == 0 { // the decoder handles floor 0 wrongly, and slowly
			s.reason = errors.New("it uses Vorbis floor 0, which only the earliest encoders wrote; encode it again")
		}
		if kind != 1 || !s.floor() {
			return false
		}
	}
	return true
}

// floor reads one floor of type 1, which is a line through some points. The points come in partitions. A
// partition's class says how many points it has, and which books code them.
func (s *vorbisSetup) floor() bool {
	const maxPoints = 65
	var partitions [16]int // the number of partitions of each class
	classes := 0
	points := 2 // the two ends, which are not stored
	for range s.read(5) {
		class := s.read(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	for _, count := range partitions[:max(classes, 1)] { // the decoder reads one class even if none is used
		points += count * (s.read(3) + 1)
		subclasses := s.read(2)
		if subclasses != 0 && !s.usable(s.read(8)) {
			return false
		}
		for range 1 << subclasses {
			if book := s.read(8) - 1; book >= 0 && !s.usable(book) {
				return false
			}
		}
	}
	s.read(2) // the multiplier
	width := s.read(4)
	s.at += width * (points - 2) // the X of each point
	return points <= maxPoints
}

func (s *vorbisSetup) residues() bool {
	const maxClassWords = 64 // the most classifications in one codeword; encoders use 2 to 4
	for range s.read(6) + 1 {
		s.read(16) // the residue's type
		begin := s.read(24)
		end := s.read(24)
		s.read(24) // the size of a partition
		classes := s.read(6) + 1
		classBook := s.read(8)
		if begin > end || !s.usable(classBook) || s.books[classBook].dimensions > maxClassWords {
			return false
		}
		books := 0 // each class has a mask of 3 or 8 bits, and one book for each bit that is set
		for range classes {
			books += bits.OnesCount(uint(s.read(3)))
			if s.read(1) == 1 {
				books += bits.OnesCount(uint(s.read(5)))
			}
		}
		for range books {
			if !s.usable(s.read(8)) {
				return false
			}
		}
	}
	return true
}

func (s *vorbisSetup) mappings() bool {
	for range s.read(6) + 1 {
		s.read(16) // the mapping's type
		submaps := 1
		couplings := 0
		if s.read(1) == 1 {
			submaps = s.read(4) + 1
		}
		if s.read(1) == 1 {
			couplings = s.read(8) + 1
		}
		if couplings > s.channels {
			return false
		}
		// Skip two channel numbers for each coupling, two reserved bits, and three bytes for each submap.
		s.at += couplings*2*bits.Len(uint(s.channels-1)) + 2 + 24*submaps
		if submaps > 1 {
			s.at += 4 * s.channels // the submap of each channel
		}
	}
	return !s.exhausted()
}

func (s *vorbisSetup) modes() bool {
	for range s.read(6) + 1 {
		s.modeIsLong = append(s.modeIsLong, s.read(1) == 1)
		s.at += 16 + 16 + 8 // the types of its window and its transform, and its mapping
	}
	return !s.exhausted()
}

// bitReader reads bits, the least significant first. Past the end it reads zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (r *bitReader) exhausted() bool { return r.at/8 >= len(r.data) }

func (r *bitReader) read(n int) (v int) {
	for i := range n {
		if !r.exhausted() {
			v |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return v
}
