package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// This file decodes the packets that mp3scan.go has found. A packet's sound, its main data, is not simply its body: it
// may begin up to 511 bytes earlier, in the bodies of the packets before. Those bytes are the reservoir.
//
// The library is not given the file's packets, but the same main data in packets of the largest size. That way a seek
// only has to copy the reservoir, and not decode it. It also avoids two faults of the library, which measures some
// packets at 22,050 Hz a byte short, and refuses 11,025 and 12,000 Hz, whose coding is that of 16,000 Hz.

// mp3File is what the decoders of one file share.
type mp3File struct {
	data     []byte
	end      int // the offset after the last whole packet
	first    mp3Header
	channels int
	index    index[int] // offsets in data
}

// mp3Decoder is the [blockDecoder] of MP3. A block is a packet's frames.
type mp3Decoder struct {
	file      *mp3File
	at        int    // the offset of the next packet
	reservoir []byte // the latest bodies, as far back as main data can begin

	library *mp3.Decoder // nil after a seek
	input   bytes.Buffer // the packets that the library has yet to read
	sent    int          // how much of the next packet's main data the library has been given already
	packet  []byte       // scratch space for a repacked packet
	output  []byte       // scratch space for a packet's frames, which the library always gives as 16-bit stereo
}

const maxReservoir = 511

func (f *mp3File) newDecoder() (blockDecoder, error) {
	return &mp3Decoder{file: f, output: make([]byte, 4*f.first.frames())}, nil
}

// seek starts two granules early, since each granule overlaps the one before, and the filter remembers the one before
// that. It fills the reservoir from the entry of the index that lies well before there.
func (d *mp3Decoder) seek(position int) (int, error) {
	frames := d.file.first.frames()
	from := position - position%frames - 2*576
	start, at := d.file.index.before(from - indexSpacing/2)
	d.at = at
	d.reservoir = d.reservoir[:0]
	d.library = nil
	for ; start < from && d.at < d.file.end; start += frames {
		d.advance()
	}
	return start, nil
}

// advance moves past a packet, adds its body to the reservoir, and returns its header and side information.
func (d *mp3Decoder) advance() (h mp3Header, side []byte, bodySize int) {
	h = mp3HeaderAt(d.file.data, d.at)
	packet := d.file.data[d.at : d.at+h.size()]
	d.at = skipMP3Tags(d.file.data, d.at+len(packet))
	start, end := h.sideInfo()
	kept := d.reservoir[max(len(d.reservoir)-maxReservoir, 0):]
	d.reservoir = append(append(d.reservoir[:0], kept...), packet[end:]...)
	return h, packet[start:end], len(packet) - end
}

// upcoming returns the part of the next packet's main data that is in the reservoir, and reports whether all of that
// part is there. It is not at the start of a file that was cut from a longer one.
func (d *mp3Decoder) upcoming() (data []byte, whole bool) {
	if d.at >= d.file.end {
		return nil, false
	}
	h := mp3HeaderAt(d.file.data, d.at)
	start, _ := h.sideInfo()
	begin := bigEndianBits(d.file.data[d.at+start:], 0, h.beginBits())
	if begin > len(d.reservoir) {
		return nil, false
	}
	return d.reservoir[len(d.reservoir)-begin:], true
}

func (d *mp3Decoder) next(samples []int16) (_ []int16, err error) {
	if d.at >= d.file.end {
		return samples, io.EOF
	}
	if d.library == nil {
		if err := d.start(); err != nil {
			return samples, err
		}
	}

	early, whole := d.upcoming()
	h, side, bodySize := d.advance()
	if whole {
		main := d.reservoir[len(d.reservoir)-bodySize-len(early):]
		d.send(h, side, main[:min(len(main), h.mainDataSize(side))])
	} else {
		d.send(h, nil, nil)
	}
	if _, err := io.ReadFull(d.library, d.output); err != nil {
		return samples, err
	}
	step := 4 / d.file.channels
	for i := 0; i < len(d.output); i += step {
		samples = append(samples, int16(le.Uint16(d.output[i:])))
	}
	return samples, nil
}

// start makes a new library decoder, and gives it a silent packet that holds the reservoir.
func (d *mp3Decoder) start() (err error) {
	d.input.Reset()
	d.sent = 0
	d.send(d.file.first, nil, nil)
	d.library, err = mp3.NewDecoder(&d.input)
	if err != nil {
		return err
	}
	_, err = io.ReadFull(d.library, d.output)
	return err
}

// send gives the library a packet of the largest size. Its body starts with what is left to send of the main data,
// and ends with as much of the next packet's as fits. With no side information, the packet is silent.
func (d *mp3Decoder) send(h mp3Header, side, main []byte) {
	h = h.largest()
	start, end := h.sideInfo()
	d.packet = append(d.packet[:0], make([]byte, h.size())...)
	binary.BigEndian.PutUint32(d.packet, uint32(h))
	copy(d.packet[start:], side)
	shift := 16 - h.beginBits()
	others := binary.BigEndian.Uint16(d.packet[start:]) & (1<<shift - 1)
	binary.BigEndian.PutUint16(d.packet[start:], uint16(d.sent)<<shift|others)

	body := d.packet[end:]
	used := copy(body, main[min(d.sent, len(main)):])
	early, _ := d.upcoming()
	d.sent = min(len(early), len(body)-used)
	copy(body[len(body)-d.sent:], early)
	d.input.Write(d.packet)
}

// checkSupported returns an error for a packet that the library cannot decode, or would decode wrongly.
func (h mp3Header) checkSupported() error {
	const jointStereo = 1
	switch {
	case h.rate() == 8000:
		return errors.New("it is MP3 at 8,000 Hz; save it at 11,025 or more")
	case h.version() == mpeg25 && h.size() > h.largest().size():
		return fmt.Errorf("it is MP3 at %d Hz with over 96 kbit/s; save it with fewer", h.rate())
	case h>>6&3 == jointStereo && h>>4&1 == 1:
		return errors.New("it is MP3 with intensity stereo, which LAME never writes; encode it again")
	}
	return nil
}

// largest returns the header of the largest packet that is coded as h's is, and that the library measures rightly.
func (h mp3Header) largest() mp3Header {
	const noChecksum, bitRate, highestBitRate, rate, padding, emphasis = 1 << 16, 15 << 12, 14 << 12, 3 << 10, 1 << 9, 3
	h = h&^(bitRate|padding|emphasis) | highestBitRate | noChecksum
	switch h.version() {
	case mpeg1:
		return h | padding
	case mpeg25:
		return h&^rate | mpeg2<<19 | 2<<10 // 16,000 Hz
	}
	return h
}

// beginBits returns the width of the side information's first field, which says how early the main data begins.
func (h mp3Header) beginBits() int { return 7 + h.granules() }

// mainDataSize returns the bytes of main data that side information describes. After some shared fields, it has a
// record for each granule of each channel, which starts with 12 bits for the length of that part in bits.
func (h mp3Header) mainDataSize(side []byte) int {
	at := h.beginBits() + h.channels()
	recordBits := 63
	if h.version() == mpeg1 {
		at = h.beginBits() + [...]int{9, 11}[h.channels()-1]
		recordBits = 59
	}
	length := 0
	for record := range h.granules() * h.channels() {
		length += bigEndianBits(side, at+record*recordBits, 12)
	}
	return (length + 7) / 8
}

// bigEndianBits reads a number of up to 24 bits at a bit's offset. b must have 4 bytes from there on.
func bigEndianBits(b []byte, at, width int) int {
	return int(binary.BigEndian.Uint32(b[at/8:]) << (at % 8) >> (32 - width))
}
