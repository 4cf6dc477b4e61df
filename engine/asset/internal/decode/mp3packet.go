package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// This file rewrites an MP3 packet for the library, around the library's faults. A packet has a part for each granule
// of each channel. Its side information has some shared fields, and then a record for each part. Its main data has the
// parts' Huffman codes, one after another, with no regard for the bounds of bytes.

// mp3Packet is a packet with its main data gathered. With no side information, it is silent.
type mp3Packet struct {
	header     mp3Header
	side, main []byte
}

// The kinds of joint stereo, as bits of what jointStereo returns.
const (
	intensityStereo = 1
	midSideStereo   = 2
)

func (h mp3Header) jointStereo() int {
	if h>>6&3 != 1 {
		return 0
	}
	return int(h >> 4 & 3)
}

// checkSupported returns an error for a packet that the library cannot decode, or would decode wrongly.
func (h mp3Header) checkSupported() error {
	switch {
	case h.rate() == 8000:
		return errors.New("it is MP3 at 8,000 Hz; save it at 11,025 or more")
	case h.version() == mpeg25 && h.size() > h.largest().size():
		return fmt.Errorf("it is MP3 at %d Hz with over 96 kbit/s; save it with fewer", h.rate())
	case h.jointStereo()&intensityStereo != 0:
		return errors.New("it is MP3 with intensity stereo, which LAME never writes; encode it again")
	}
	return nil
}

// largest returns the header of the largest packet that is coded as h's is. The library measures some padded packets
// at 22,050 Hz a byte short, so this one is padded only in MPEG-1. It also refuses 11,025 and 12,000 Hz, whose coding
// is that of 16,000 Hz.
func (h mp3Header) largest() mp3Header {
	const noChecksum, bitRate, highestBitRate, rate, padding, emphasis = 1 << 16, 15 << 12, 14 << 12, 3 << 10, 1 << 9, 3
	h = h&^(bitRate|padding|emphasis) | highestBitRate | noChecksum
	switch h.version() {
	case mpeg1:
		return h | padding
	case mpeg25:
		return h&^rate | mpeg2<<19 | 2<<10
	}
	return h
}

// beginBits returns the width of the side information's first field, which says how early the main data begins.
func (h mp3Header) beginBits() int { return 7 + h.granules() }

// mp3Part is what the record of a part says.
type mp3Part struct {
	record    int  // where it starts in the side information, in bits
	length    int  // of the part's main data, in bits
	short     bool // the granule is three short blocks, as for a sharp attack
	zerosCode int  // how many set bits stand for four zeros, at the end of the main data
}

const partLengthBits = 12

func (p *mp3Packet) parts() int { return p.header.granules() * p.header.channels() }

// part reads a record. It starts with the length, has the kind of block in its middle, and ends with the choice of
// Huffman table for the last values.
func (p *mp3Packet) part(i int) mp3Part {
	h := p.header
	first, size, kindAt := h.beginBits()+h.channels(), 63, 38
	if h.version() == mpeg1 {
		first, size, kindAt = h.beginBits()+[...]int{9, 11}[h.channels()-1], 59, 33
	}
	at := first + i*size
	return mp3Part{
		record:    at,
		length:    readBits(p.side, at, partLengthBits),
		short:     readBits(p.side, at+kindAt, 3) == 0b110,
		zerosCode: 1 + 3*readBits(p.side, at+size-1, 1),
	}
}

// setMainData copies as much of data as the side information describes.
//
// In mid and side stereo, the library turns only the coded values into left and right. A short block's values are
// reordered within their band first, so some of the last band's would be left out. Coding a band of zeros after each
// such part cures that, where the largest packet has room.
func (p *mp3Packet) setMainData(data []byte) {
	const zeroRuns = 50 // of four values each, to fill the widest band
	var zeros [4]int    // the bits to add to each part
	length := 0
	added := 0
	for i := range p.parts() {
		part := p.part(i)
		length += part.length
		bits := zeroRuns * part.zerosCode
		if p.header.jointStereo() == midSideStereo && part.short && part.length > 0 && part.length+bits < 1<<partLengthBits {
			zeros[i] = bits
			added += bits
		}
	}
	if added == 0 || length > 8*len(data) || p.header.size()+added/8 >= p.header.largest().size() {
		p.main = append(p.main[:0], data[:min(len(data), (length+7)/8)]...)
		return
	}

	p.main = append(p.main[:0], make([]byte, (length+added+7)/8)...)
	from := 0
	to := 0
	for i := range p.parts() {
		part := p.part(i)
		writeBits(p.side, part.record, partLengthBits, part.length+zeros[i])
		for range part.length {
			writeBits(p.main, to, 1, readBits(data, from, 1))
			from++
			to++
		}
		for range zeros[i] {
			writeBits(p.main, to, 1, 1)
			to++
		}
	}
}

// appendTo appends the packet at the largest size. The first sent bytes of its main data were in the packet before.
// Its body ends with as much of next's main data as fits, and it returns how much that is.
func (p *mp3Packet) appendTo(b []byte, sent int, next *mp3Packet) (_ []byte, early int) {
	h := p.header.largest()
	start, end := h.sideInfo()
	b = append(b, make([]byte, h.size())...)
	packet := b[len(b)-h.size():]
	binary.BigEndian.PutUint32(packet, uint32(h))
	copy(packet[start:], p.side)
	writeBits(packet[start:], 0, h.beginBits(), sent)

	body := packet[end:]
	used := copy(body, p.main[sent:])
	early = min(len(next.main), len(body)-used, 1<<h.beginBits()-1)
	copy(body[len(body)-early:], next.main)
	return b, early
}

// readBits reads a number at a bit's offset, the most significant bit first.
func readBits(b []byte, at, width int) (v int) {
	for i := at; i < at+width; i++ {
		v = v<<1 | int(b[i/8]>>(7-i%8)&1)
	}
	return v
}

func writeBits(b []byte, at, width, v int) {
	for i := at + width - 1; i >= at; i-- {
		b[i/8] = b[i/8]&^(0x80>>(i%8)) | byte(v&1)<<(7-i%8)
		v >>= 1
	}
}
