package decode

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/jfreymuth/vorbis"
)

// This file decodes Ogg Vorbis. An Ogg file is a series of pages, each cut into segments of up to 255 bytes,
// and consecutive segments form packets. The first three packets are the Vorbis headers. A frame is one sample
// for each channel. A page's granule position counts the frames up to the last packet that ends on it, from a
// start that need not be 0. The pages are read here, so that a seek can go straight to a packet.

// In a page's header, byte 5 has the flags, bytes 6 to 13 the granule position, 22 to 25 the checksum, and byte 26 the
// number of segments. A byte for the length of each segment follows the header, and then come the segments.
const (
	oggHeaderSize = 27

	oggContinued = 1 // the page starts in the middle of a packet
	oggFirstPage = 2
	oggLastPage  = 4
)

// oggFile is what the decoders of one file share.
type oggFile struct {
	pages   []byte
	headers [3][]byte
	stream  vorbisStream
	index   index[oggPlace] // a packet, by the position at which its frames end
}

// openOgg checks an Ogg Vorbis file's pages and headers, and measures its packets.
func openOgg(file []byte, pause func()) (*Encoded, error) {
	pages, err := checkOggPages(file, pause)
	if err != nil {
		return nil, err
	}
	f := &oggFile{pages: pages}
	packets := oggPackets{pages: pages}
	for i := range f.headers {
		f.headers[i] = bytes.Clone(packets.next())
	}
	f.stream, err = checkVorbisHeaders(f.headers)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(f.stream.channels, f.stream.rate); err != nil {
		return nil, err
	}

	e := &Encoded{Rate: f.stream.rate, Channels: f.stream.channels, Loop: commentedLoop(f.headers[1][7:]), newDecoder: f.newDecoder}
	f.headers[1] = nil // the comments may hold a picture
	e.lead, e.Frames, err = f.measure(oggPackets{pages: pages, oggPlace: packets.oggPlace}, pause)
	return e, err
}

// measure indexes the packets of sound. It returns how many frames the granule positions cut from the start, and how
// many they leave.
func (f *oggFile) measure(packets oggPackets, pause func()) (lead, frames int, err error) {
	var (
		position int
		long     bool  // the latest packet has a long block
		origin   int64 // the granule position of position 0
		granule  int64 // the greatest so far
		first    = -1  // the offset of the first page whose granule position counts frames
	)
	for count := 0; ; count++ {
		place := packets.oggPlace
		packet := packets.next()
		if packet == nil {
			break
		}
		var length int
		length, long, err = f.stream.packetFrames(packet, long)
		if err != nil {
			return 0, 0, damagedAt(position, f.stream.rate, err)
		}
		if count > 0 { // the first packet only gives the second something to overlap
			position += length
		}
		f.index.offer(position, place)

		page := f.pages[packets.page:]
		stated := int64(le.Uint64(page[6:]))
		if first < 0 && stated > 0 {
			first = packets.page
		}
		if packets.page == first {
			origin = stated - int64(position)
			if page[5]&oggLastPage != 0 {
				origin = max(origin, 0) // a low position on the last page cuts the end, not the start
			}
		}
		granule = max(granule, stated)
		if count%64 == 0 {
			pause()
		}
	}
	lead = int(max(-origin, 0))
	return lead, int(min(granule-max(origin, 0), int64(position-lead))), nil
}

// checkOggPages checks that a file's pages are whole and form one stream. It returns them without what follows the
// stream, such as a metadata tag.
func checkOggPages(file []byte, pause func()) ([]byte, error) {
	scratch := make([]byte, 0, 1<<13)
	for at := 0; at < len(file); {
		pause()
		page := file[at:]
		if len(page) < oggHeaderSize || len(page) < oggHeaderSize+int(page[26]) {
			return nil, errCutShort
		}
		if !hasMagic(page, 0, "OggS\x00") || at == 0 && page[5]&oggContinued != 0 {
			return nil, fmt.Errorf("it is damaged at byte %d", at)
		}
		size := oggHeaderSize + int(page[26])
		for _, length := range page[oggHeaderSize:size] {
			size += int(length)
		}
		if size > len(page) {
			return nil, errCutShort
		}

		startsAnother := at > 0 && page[5]&oggFirstPage != 0
		anotherFollows := page[5]&oggLastPage != 0 && hasMagic(page, size, "OggS")
		if startsAnother || anotherFollows {
			return nil, errors.New("it holds several streams; save the sound alone")
		}
		scratch = append(scratch[:0], page[:size]...)
		if oggChecksum(scratch) != le.Uint32(page[22:]) {
			return nil, fmt.Errorf("it is damaged: the page at byte %d has the wrong checksum", at)
		}
		at += size
		if page[5]&oggLastPage != 0 {
			return file[:at], nil
		}
	}
	return file, nil
}

// oggChecksum returns the checksum that a page should have, and overwrites the page. Ogg's checksum is that of
// package crc32 with the order of the bits reversed, and without its inversions.
func oggChecksum(page []byte) uint32 {
	clear(page[22:26])
	for i, b := range page {
		page[i] = bits.Reverse8(b)
	}
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, page))
}

// oggPlace is a place between two packets.
type oggPlace struct {
	page    int // the offset of a page
	segment int // the number of the next segment in that page
	at      int // the offset of that segment, or 0 before the first page has been entered
}

// oggPackets reads the packets of pages that have been checked.
type oggPackets struct {
	pages []byte
	oggPlace
	packet []byte
}

// next returns the next packet that is not empty, or nil if there is none. The packet is valid until the next call.
// Afterwards p.page is the page on which it ended.
func (p *oggPackets) next() []byte {
	p.packet = p.packet[:0]
	headless := false // the packet began on a page that has been cut away
	for {
		if p.at == 0 || p.segment == int(p.pages[p.page+26]) {
			if p.at == len(p.pages) {
				return nil
			}
			p.oggPlace = oggPlace{page: p.at, at: p.at + oggHeaderSize + int(p.pages[p.at+26])}
			headless = headless || p.pages[p.page+5]&oggContinued != 0 && len(p.packet) == 0
			continue
		}
		length := int(p.pages[p.page+oggHeaderSize+p.segment])
		if !headless {
			p.packet = append(p.packet, p.pages[p.at:p.at+length]...)
		}
		p.segment++
		p.at += length
		if length < 255 { // a short segment ends its packet
			if len(p.packet) > 0 {
				return p.packet
			}
			headless = false
		}
	}
}

// oggDecoder is the [blockDecoder] of Ogg Vorbis. A block is a packet's frames.
type oggDecoder struct {
	file    *oggFile
	packets oggPackets
	vorbis  vorbis.Decoder
	floats  []float32
}

func (f *oggFile) newDecoder() (blockDecoder, error) {
	d := &oggDecoder{file: f, packets: oggPackets{pages: f.pages}}
	for _, header := range [...][]byte{f.headers[0], f.headers[2]} {
		if err := d.vorbis.ReadHeader(header); err != nil {
			return nil, err
		}
	}
	d.floats = make([]float32, d.vorbis.BufferSize())
	return d, nil
}

// seek finds the last packet that ends by position, and decodes it for the next packet to overlap. The file's packets
// were all measured when it was opened, so measuring them again cannot fail.
func (d *oggDecoder) seek(position int) (int, error) {
	start, place := d.file.index.before(position)
	d.packets.oggPlace = place
	_, long, _ := d.file.stream.packetFrames(d.packets.next(), false)
	for {
		following := d.packets.oggPlace
		packet := d.packets.next()
		if packet == nil {
			return 0, io.EOF
		}
		var length int
		length, long, _ = d.file.stream.packetFrames(packet, long)
		if start+length > position {
			break
		}
		start += length
		place = following
	}
	d.packets.oggPlace = place
	d.vorbis.Clear()
	_, err := d.vorbis.DecodeInto(d.packets.next(), d.floats)
	return start, err
}

func (d *oggDecoder) next(samples []int16) ([]int16, error) {
	packet := d.packets.next()
	if packet == nil {
		return samples, io.EOF
	}
	floats, err := d.vorbis.DecodeInto(packet, d.floats)
	for _, v := range floats {
		samples = append(samples, quantize(float64(v)))
	}
	return samples, err
}
