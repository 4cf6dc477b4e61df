package decode

import (
	"bytes"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// This file decodes the packets that mp3scan.go has found. A packet's sound, its main data, is not simply its body: it
// may begin up to 511 bytes earlier, in the bodies of the packets before. Those bytes are the reservoir.
//
// The library is not given the file's packets, but the same main data in packets of the largest size. That way a seek
// only has to copy the reservoir, and not decode it. It also avoids the library's faults; see mp3packet.go.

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

	// Packets are gathered one ahead, since a packet's body has the start of the next one's main data.
	current, following mp3Packet // the header is 0 after the last packet
	sent               int       // how much of following's main data the library has been given

	library *mp3.Decoder // nil after a seek
	input   bytes.Buffer // the packets that the library has yet to read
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

// gather reads the next packet into d.following. A packet whose main data begins before the reservoir does, as at the
// start of a file that was cut from a longer one, is silent.
func (d *mp3Decoder) gather() {
	p := &d.following
	*p = mp3Packet{side: p.side[:0], main: p.main[:0]}
	if d.at >= d.file.end {
		return
	}
	h, side, bodySize := d.advance()
	p.header = h
	if start := len(d.reservoir) - bodySize - readBits(side, 0, h.beginBits()); start >= 0 {
		p.side = append(p.side, side...)
		p.setMainData(d.reservoir[start:])
	}
}

// decodePacket decodes the packet that was gathered last into d.output.
func (d *mp3Decoder) decodePacket() (err error) {
	d.current, d.following = d.following, d.current
	if d.current.header == 0 {
		return io.EOF
	}
	d.gather()
	var packet []byte
	packet, d.sent = d.current.appendTo(d.input.AvailableBuffer(), d.sent, &d.following)
	d.input.Write(packet)
	if d.library == nil {
		d.library, err = mp3.NewDecoder(&d.input)
		if err != nil {
			return err
		}
	}
	_, err = io.ReadFull(d.library, d.output)
	return err
}

func (d *mp3Decoder) next(samples []int16) ([]int16, error) {
	if d.library == nil { // start with a silent packet, to hold the first one's reservoir
		d.input.Reset()
		d.sent = 0
		d.following = mp3Packet{header: d.file.first}
		if err := d.decodePacket(); err != nil {
			return samples, err
		}
	}
	if err := d.decodePacket(); err != nil {
		return samples, err
	}
	step := 4 / d.file.channels
	for i := 0; i < len(d.output); i += step {
		samples = append(samples, int16(le.Uint16(d.output[i:])))
	}
	return samples, nil
}
