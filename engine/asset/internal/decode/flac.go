package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	flac "github.com/mewkiz/flac/frame"
)

// This file decodes FLAC. A FLAC file is its magic, some chunks of metadata, and then blocks that can each be decoded
// alone. A block's header has its number and a checksum but not its size, so the next block is found by searching for
// its header. The library decodes single blocks, which it calls frames. Here a frame is one sample for each channel.

const flacFooterSize = 2 // a block ends with its checksum

// flacFile is what the decoders of one file share.
type flacFile struct {
	blocks         []byte
	channels, bits int
	index          index[int] // offsets in blocks
}

// openFLAC opens a file that starts with FLAC's magic.
func openFLAC(file []byte, pause func()) (*Encoded, error) {
	info, comments, blocks, err := flacMetadata(file)
	if err != nil {
		return nil, err
	}
	// The stream's information has 20 bits for the rate, 3 for the channels, 5 for the bits, and 36 for the frames.
	packed := binary.BigEndian.Uint64(info[10:])
	f := &flacFile{blocks: blocks, channels: int(packed>>41&7) + 1, bits: int(packed>>36&31) + 1}
	e := &Encoded{Rate: int(packed >> 44), Channels: f.channels, Loop: commentedLoop(comments)}
	stated := int64(packed & (1<<36 - 1)) // 0 if the file was written to a pipe
	if err := checkFormat(e.Channels, e.Rate); err != nil {
		return nil, err
	}
	if f.bits > 24 {
		return nil, fmt.Errorf("it is FLAC of %d bits; save it with 24 or fewer", f.bits)
	}
	if stated > MaxFrames {
		return nil, tooLong(stated, MaxFrames, e.Rate)
	}
	if tag := len(blocks) - id3v1Size; tag > 0 && hasMagic(blocks, tag, "TAG") {
		f.blocks = blocks[:tag]
	}

	for at := 0; at < len(f.blocks) && e.Frames <= MaxFrames; {
		pause()
		header, ok := readFLACHeader(f.blocks[at:])
		if !ok { // only the first can be bad, since the others were found by their headers
			return nil, errors.New("it is damaged: no sound follows its FLAC metadata")
		}
		f.index.offer(e.Frames, at)
		e.Frames += header.frames
		at = f.following(at, header)
	}
	if int64(e.Frames) < stated {
		return nil, damagedAt(e.Frames, e.Rate, io.EOF)
	}
	e.newDecoder = func() (blockDecoder, error) { return &flacDecoder{file: f}, nil }
	return e, nil
}

// flacMetadata splits a file into its stream information, its Vorbis comments and its blocks. A chunk of metadata
// starts with a bit that marks the last, 7 bits for its type and 24 for its size.
func flacMetadata(file []byte) (info, comments, blocks []byte, err error) {
	const infoType, commentsType, infoSize = 0, 4, 34
	rest := file[4:]
	for last := false; !last; {
		if len(rest) < 4 {
			return nil, nil, nil, errCutShort
		}
		end := 4 + int(binary.BigEndian.Uint32(rest)&(1<<24-1))
		if end > len(rest) {
			return nil, nil, nil, errCutShort
		}
		switch rest[0] & 0x7f {
		case infoType:
			info = rest[4:end]
		case commentsType:
			comments = rest[4:end]
		}
		last = rest[0]&0x80 != 0
		rest = rest[end:]
	}
	if len(info) < infoSize {
		return nil, nil, nil, errors.New("it is damaged: it lacks FLAC's stream information")
	}
	return info, comments, rest, nil
}

// flacHeader is the header of a block.
type flacHeader struct {
	size   int // in bytes, with its checksum
	frames int
	number int64 // of the block, or of its first frame if blocks vary in length
	format byte  // the codes for the rate and the bits, which are the same in every block
}

// readFLACHeader reports whether b starts with a header, and returns it.
func readFLACHeader(b []byte) (h flacHeader, ok bool) {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 || b[2]>>4 == 0 {
		return h, false
	}
	var padded [16]byte // the longest header
	copy(padded[:], b)
	lengthCode := b[2] >> 4
	rateCode := b[2] & 15
	h.format = rateCode<<4 | b[3]&15

	// The number is coded as UTF-8 codes a character.
	ones := min(bits.LeadingZeros8(^b[4]), 7)
	h.number = int64(b[4] & (0x7f >> ones))
	h.size = 4 + max(ones, 1)
	for _, more := range padded[5:h.size] {
		h.number = h.number<<6 | int64(more&0x3f)
	}

	switch {
	case lengthCode == 1:
		h.frames = 192
	case lengthCode <= 5:
		h.frames = 144 << lengthCode
	case lengthCode == 6:
		h.frames = int(padded[h.size]) + 1
		h.size++
	case lengthCode == 7:
		h.frames = int(binary.BigEndian.Uint16(padded[h.size:])) + 1
		h.size += 2
	default:
		h.frames = 1 << lengthCode
	}
	switch rateCode { // these codes mean that the rate follows
	case 12:
		h.size++
	case 13, 14:
		h.size += 2
	}
	h.size++
	return h, h.size <= len(b) && flacChecksum(b[:h.size], 8, 0x07) == 0
}

// following returns the offset of the block after the one at an offset, or the end of the blocks.
func (f *flacFile) following(at int, h flacHeader) int {
	sync := f.blocks[at : at+2]
	for at += h.size; ; at++ {
		distance := bytes.Index(f.blocks[at:], sync)
		if distance < 0 {
			return len(f.blocks)
		}
		at += distance
		next, ok := readFLACHeader(f.blocks[at:])
		advance := next.number - h.number
		if ok && next.format == h.format && (advance == 1 || advance == int64(h.frames)) {
			return at
		}
	}
}

// flacChecksum computes the CRC of a header, which has 8 bits, or of a block, which has 16.
func flacChecksum(data []byte, width int, polynomial uint16) uint16 {
	var sum uint16 // in the top bits
	for _, b := range data {
		sum ^= uint16(b) << 8
		for range 8 {
			sum = sum<<1 ^ polynomial<<(16-width)*(sum>>15)
		}
	}
	return sum >> (16 - width)
}

// flacDecoder is the [blockDecoder] of FLAC.
type flacDecoder struct {
	file    *flacFile
	at      int // the offset of the next block
	reader  bytes.Reader
	patched []byte // see withoutRate
}

func (d *flacDecoder) seek(position int) (int, error) {
	start, at := d.file.index.before(position)
	for {
		header, ok := readFLACHeader(d.file.blocks[at:])
		if !ok || start+header.frames > position {
			d.at = at
			return start, nil
		}
		start += header.frames
		at = d.file.following(at, header)
	}
}

func (d *flacDecoder) next(samples []int16) ([]int16, error) {
	f := d.file
	header, ok := readFLACHeader(f.blocks[d.at:])
	if !ok {
		return samples, io.EOF
	}
	end := f.following(d.at, header)
	if end-d.at < header.size+flacFooterSize {
		return samples, io.ErrUnexpectedEOF
	}
	d.reader.Reset(d.withoutRate(f.blocks[d.at:end], header))
	d.at = end

	block, err := flac.New(&d.reader)
	if err != nil {
		return samples, err
	}
	if block.Channels.Count() != f.channels || block.BitsPerSample != 0 && int(block.BitsPerSample) != f.bits {
		return samples, errors.New("its channels or bits change")
	}
	block.BitsPerSample = uint8(f.bits) // a header may leave this to the stream's information
	if err := block.Parse(); err != nil {
		return samples, err
	}
	if bytes.HasPrefix(f.blocks[end-d.reader.Len():end], f.blocks[:2]) {
		return samples, errors.New("a block is out of order, or changes the format") // so the search passed over it
	}
	for i := range header.frames {
		for _, channel := range block.Subframes {
			// Scale to 24 bits, and round to 16.
			samples = append(samples, int16(saturate((int(channel.Samples[i])<<(24-f.bits)+128)>>8)))
		}
	}
	return samples, nil
}

// withoutRate returns a block that the library decodes quietly. The library logs a line for every header that has the
// code for 24 or 176.4 kHz, so such a block is copied, and given the code that leaves the rate to the stream's
// information. Its checksum changes by just as much as it should, so a wrong one stays wrong.
func (d *flacDecoder) withoutRate(block []byte, h flacHeader) []byte {
	const code176400, code24000 = 2, 7
	if code := block[2] & 15; code != code176400 && code != code24000 {
		return block
	}
	end := len(block) - flacFooterSize
	d.patched = append(d.patched[:0], block...)
	d.patched[2] &^= 15
	d.patched[h.size-1] = byte(flacChecksum(d.patched[:h.size-1], 8, 0x07))
	change := flacChecksum(block[:end], 16, 0x8005) ^ flacChecksum(d.patched[:end], 16, 0x8005)
	binary.BigEndian.PutUint16(d.patched[end:], binary.BigEndian.Uint16(block[end:])^change)
	return d.patched
}
