package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// This file finds the packets of an MP3 file, which the standard calls frames. Here a frame is one sample for each
// channel. A packet is a 4-byte header, perhaps a checksum, side information and a body. Tags and padding may lie
// before, between and after the packets. An encoder may start with a packet that has no sound, but an Xing or VBRI tag.

const id3v1Size = 128

// mp3Header is a packet's first four bytes.
type mp3Header uint32

// The versions of MPEG, as a header numbers them.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// mp3HeaderAt returns the header at an offset, or 0 if there is none. The header may be of any layer of MPEG audio.
func mp3HeaderAt(file []byte, at int) mp3Header {
	if at+4 > len(file) {
		return 0
	}
	h := mp3Header(binary.BigEndian.Uint32(file[at:]))
	if h>>21 != 0x7ff || h.version() == 1 || h.layer() == 4 || h>>12&15 == 15 || h>>10&3 == 3 {
		return 0
	}
	return h
}

func (h mp3Header) version() int { return int(h >> 19 & 3) }
func (h mp3Header) layer() int   { return 4 - int(h>>17&3) }

func (h mp3Header) channels() int {
	if h>>6&3 == 3 {
		return 1
	}
	return 2
}

func (h mp3Header) rate() int {
	return [...]int{44100, 48000, 32000}[h>>10&3] / [...]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}[h.version()]
}

// granules returns how many runs of 576 frames the packet has.
func (h mp3Header) granules() int {
	if h.version() == mpeg1 {
		return 2
	}
	return 1
}

func (h mp3Header) frames() int { return 576 * h.granules() }

// size returns the bytes in a packet of layer 3, or 0 for any other header and for one that does not state its bit rate.
func (h mp3Header) size() int {
	kilobits := [2][15]int{
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}[h.granules()-1][h>>12&15]
	if h.layer() != 3 || kilobits == 0 {
		return 0
	}
	padding := int(h >> 9 & 1)
	return h.frames()/8*kilobits*1000/h.rate() + padding
}

// sideInfo returns where the side information lies in the packet.
func (h mp3Header) sideInfo() (start, end int) {
	start = 4
	if h>>16&1 == 0 { // a checksum follows the header
		start += 2
	}
	return start, start + [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1]
}

// continues reports whether h starts a packet of the same sound as first.
func (h mp3Header) continues(first mp3Header) bool { return h.size() > 0 && h.rate() == first.rate() }

// id3Size returns the size of the ID3v2 tag at the start of b, or 0. The tag may be longer than b.
func id3Size(b []byte) int {
	const headerSize, hasFooter = 10, 0x10
	if len(b) < headerSize || !hasMagic(b, 0, "ID3") {
		return 0
	}
	size := 0
	for _, digit := range b[6:headerSize] {
		size = size<<7 | int(digit&0x7f)
	}
	if b[5]&hasFooter != 0 {
		size += headerSize
	}
	return headerSize + size
}

// skipID3 returns a file without the ID3v2 tags at its start.
func skipID3(file []byte) []byte {
	for size := id3Size(file); size > 0; size = id3Size(file) {
		file = file[min(size, len(file)):]
	}
	return file
}

// skipMP3Tags returns the offset after any ID3 tags, APE tags and zeros at an offset.
func skipMP3Tags(file []byte, at int) int {
	const apeHeaderSize = 32
	for at < len(file) {
		switch rest := file[at:]; {
		case rest[0] == 0:
			at++
		case id3Size(rest) > 0:
			at += id3Size(rest)
		case hasMagic(rest, 0, "TAG"):
			at += id3v1Size
		case hasMagic(rest, 0, "APETAGEX") && len(rest) >= apeHeaderSize:
			at += apeHeaderSize + int(min(le.Uint32(rest[12:]), 1<<30))
		default:
			return at
		}
	}
	return len(file)
}

// findMP3Run returns the offset of the first run of packets that starts before limit, or -1. One header can occur
// by chance, in a picture for example, but several in a row do not.
func findMP3Run(file []byte, from, limit int) int {
	const run = 4
	for start := from; start < min(limit, len(file)); start++ {
		first := mp3HeaderAt(file, start)
		at := start
		count := 0
		for count < run && mp3HeaderAt(file, at).continues(first) {
			at += mp3HeaderAt(file, at).size()
			count++
		}
		wholeFile := start == from && count > 0 && at <= len(file) && skipMP3Tags(file, at) == len(file)
		if count == run || wholeFile {
			return start
		}
	}
	return -1
}

// maxMP3Junk is how far the first packet may lie from the tags before it. A cut from a broadcast starts mid-packet.
const maxMP3Junk = 4096

// looksLikeMP3 reports whether a file with no tag is MPEG audio.
func looksLikeMP3(file []byte) bool {
	start := skipMP3Tags(file, 0)
	return mp3HeaderAt(file, 0) != 0 || findMP3Run(file, start, start+maxMP3Junk) >= 0
}

// firstMP3Packet returns the offset of a file's first packet, or says why the file cannot be played.
func firstMP3Packet(file []byte) (int, error) {
	start := skipMP3Tags(file, 0)
	at := findMP3Run(file, start, start+maxMP3Junk)
	switch h := mp3HeaderAt(file, start); {
	case at >= 0:
		return at, nil
	case h != 0 && h.layer() != 3:
		return 0, fmt.Errorf("it is MPEG audio of layer %d, not MP3; encode it again", h.layer())
	case h != 0 && h.size() == 0:
		return 0, errors.New("it is MP3 with a free bit rate; encode it again with a standard one")
	}
	return 0, errors.New("it starts as MP3 does, but is damaged, cut short or of another format")
}

// openMP3 indexes a file's packets.
func openMP3(file []byte, pause func()) (*Encoded, error) {
	at, err := firstMP3Packet(file)
	if err != nil {
		return nil, err
	}
	first := mp3HeaderAt(file, at)
	tag, tagged := readMP3Tag(file[at:at+first.size()], first)
	if tagged {
		at = skipMP3Tags(file, at+first.size())
	}

	f := &mp3File{data: file, first: first, channels: 1}
	packets := 0
	h := mp3HeaderAt(file, at)
	for h.continues(first) && at+h.size() <= len(file) {
		if err := h.checkSupported(); err != nil {
			return nil, err
		}
		f.index.offer(packets*first.frames(), at)
		f.channels = max(f.channels, h.channels())
		packets++
		f.end = at + h.size()
		at = skipMP3Tags(file, f.end)
		h = mp3HeaderAt(file, at)
		if packets%64 == 0 {
			pause()
		}
	}

	frames := packets * first.frames()
	switch more := findMP3Run(file, at, len(file)); {
	case more == at:
		return nil, fmt.Errorf("its rate changes from %d to %d Hz; encode it again", first.rate(), h.rate())
	case more >= 0:
		return nil, damagedAt(frames, first.rate(), fmt.Errorf("byte %d does not start an MP3 frame", at))
	}
	// An editor that cuts whole packets may leave the tag's count as it was. A file that is still being written
	// almost always ends within a packet.
	if packets < tag.packets-1 && (h != 0 || at < len(file) && file[at] == 0xff) {
		return nil, damagedAt(frames, first.rate(), io.EOF)
	}

	e := &Encoded{Rate: first.rate(), Channels: f.channels, newDecoder: f.newDecoder, lead: tag.lead, Frames: frames - tag.lead}
	if packets == tag.packets { // otherwise the end is no longer the one that the tag describes
		e.Frames -= tag.trail
	}
	return e, nil
}

// mp3Tag is what an encoder says of its output.
type mp3Tag struct {
	packets     int // after the tag's own; 0 if it is not stated
	lead, trail int // how many decoded frames at the start and the end were not in the encoder's input
}

// readMP3Tag reports whether a packet holds a tag in place of sound, and returns the tag.
func readMP3Tag(packet []byte, h mp3Header) (tag mp3Tag, ok bool) {
	const decoderDelay = 529 // frames by which every decoder's output lags, as LAME counts them
	start, end := h.sideInfo()
	at := 4 + end - start // encoders put the tag here even in a packet with a checksum
	if !hasMagic(packet, at, "Xing") && !hasMagic(packet, at, "Info") || len(packet) < at+12 {
		return tag, hasMagic(packet, 36, "VBRI")
	}

	// Flags say which of four fields follow: the packets, the bytes, a table for seeking, and the quality.
	flags := packet[at+7]
	at += 8
	tag.lead = decoderDelay
	if flags&1 != 0 {
		tag.packets = int(min(binary.BigEndian.Uint32(packet[at:]), MaxFrames))
	}
	for bit, size := range [...]int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}

	// LAME's extension, which FFmpeg writes too, starts with the encoder's name. At its byte 21 are 12 bits each for
	// the silence that was added before and after the sound.
	if len(packet) >= at+24 && packet[at] != 0 {
		added := int(binary.BigEndian.Uint32(packet[at+20:]))
		tag.lead += added >> 12 & 0xfff
		tag.trail = max(added&0xfff-decoderDelay, 0)
	}
	return tag, true
}
