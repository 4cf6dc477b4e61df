package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// This file decodes WAV. A WAV file is a 12-byte RIFF header and then a series of chunks, each with a 4-byte
// id, a 4-byte size and its content. The "fmt " chunk describes the samples, and the "data" chunk holds them. A
// frame is one sample for each channel. Numbers are little-endian, except in a file that starts with RIFX.

var le = binary.LittleEndian

// The encodings in a WAV file's format chunk.
const (
	wavInteger        = 1
	wavMicrosoftADPCM = 2
	wavFloat          = 3
	wavALaw           = 6
	wavMuLaw          = 7
	wavIMAADPCM       = 0x11
	wavMP3            = 0x55
	wavExtensible     = 0xfffe
)

// wavFile is the chunks of a WAV file that matter here. Those that it lacks are nil.
type wavFile struct {
	order binary.ByteOrder

	// The format chunk has the encoding at byte 0, the number of channels at 2, the rate at 4, the bytes in a
	// frame or a compressed block at 12, and the bits in a sample at 14.
	format []byte

	data    []byte
	missing int64  // how many bytes of the data chunk lie beyond the end of the file
	fact    []byte // has the length of a compressed sound
	sampler []byte // has the loops
}

// wavEncoding decodes the blocks into which the data chunk is divided.
type wavEncoding interface {
	// frames returns how many frames a block of so many bytes holds. The last block may be short.
	frames(size int) int

	// decode fills samples, which has room for exactly that many frames.
	decode(samples []int16, block []byte) error
}

// openWAV opens a file whose RIFF header the caller has checked.
func openWAV(file []byte, pause func()) (*Encoded, error) {
	w, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	if w.encoding() == wavMP3 {
		return openMP3(w.data, pause)
	}
	e := &Encoded{Channels: w.field(2), Rate: int(w.order.Uint32(w.format[4:])), Loop: samplerLoop(w.sampler, w.order)}
	if err := checkFormat(e.Channels, e.Rate); err != nil {
		return nil, err
	}
	blocks := wavDecoder{data: w.data, channels: e.Channels}
	blocks.encoding, blocks.blockSize, err = w.blocks(e.Channels)
	if err != nil {
		return nil, err
	}
	blockFrames := blocks.encoding.frames(blocks.blockSize)
	if blockFrames == 0 {
		return nil, fmt.Errorf("its ADPCM blocks of %d bytes have no room for a sample", blocks.blockSize)
	}
	if err := w.checkComplete(file); err != nil {
		return nil, err
	}

	e.Frames = len(w.data)/blocks.blockSize*blockFrames + blocks.encoding.frames(len(w.data)%blocks.blockSize)
	samples, plain := blocks.encoding.(wavSamples)
	if plain && w.order != le {
		blocks.swapWidth = samples.width
	}
	if !plain && len(w.fact) >= 4 {
		// An encoder fills the last block with silence. A length outside that block is wrong, as some encoders' are.
		if stated := int(w.order.Uint32(w.fact)); stated > max(e.Frames-blockFrames, 0) {
			e.Frames = min(e.Frames, stated)
		}
	}
	e.newDecoder = func() (blockDecoder, error) { return new(blocks), nil }
	return e, nil
}

// field returns the 16-bit number at a byte of the format chunk.
func (w *wavFile) field(at int) int { return int(w.order.Uint16(w.format[at:])) }

func (w *wavFile) encoding() int {
	if w.field(0) == wavExtensible && len(w.format) >= 28 {
		// The real encoding starts the sub-format's GUID. Writers of RIFX disagree on which half of that number has it.
		return w.field(24) | w.field(26)
	}
	return w.field(0)
}

// blocks returns the file's encoding, and the size of the blocks in which to decode it.
func (w *wavFile) blocks(channels int) (encoding wavEncoding, size int, err error) {
	size = w.field(12)
	bits := w.field(14)
	switch number := w.encoding(); {
	case number == wavIMAADPCM && bits == 4 && w.order == le:
		return imaADPCM{channels}, size, nil
	case number == wavMicrosoftADPCM && bits == 4 && w.order == le:
		encoding, err = newMicrosoftADPCM(channels, w.format)
		return encoding, size, err
	case (number == wavIMAADPCM || number == wavMicrosoftADPCM) && w.order != le:
		return nil, 0, errors.New("it is big-endian ADPCM; save it as little-endian, or as PCM")
	}

	// width is the bytes in a sample. A sample that does not fill its bytes, such as one of 20 bits, is stored in
	// their most significant bits, so it can be read as if it did.
	width := (bits + 7) / 8
	sample := wavSampler(w.encoding(), width)
	if sample == nil {
		return nil, 0, fmt.Errorf("its WAV encoding, number %#x with %d bits, is not supported; save it as PCM or float", w.encoding(), bits)
	}
	if size > width*channels {
		return nil, 0, fmt.Errorf("its frames of %d bytes do not match its %d channels of %d bits", size, channels, bits)
	}
	const blockFrames = 1024
	return wavSamples{sample, width, channels}, blockFrames * width * channels, nil
}

// checkComplete refuses a file that has not been written to its end, so that it does not replace a good version.
// Many programs state a data size that is a little too large, so it allows a frame, a block or a thousandth to be
// missing, and any amount if the RIFF header shows that the file is whole.
func (w *wavFile) checkComplete(file []byte) error {
	slack := max(w.field(12), len(w.data)/1000)
	if w.missing > int64(slack) && !w.finished(file) {
		return fmt.Errorf("it is cut short: its \"data\" chunk has %d of %d bytes", len(w.data), int64(len(w.data))+w.missing)
	}
	return nil
}

// finished reports whether the RIFF header has the right size for the file, and so the writer completed the headers.
func (w *wavFile) finished(file []byte) bool {
	return int64(w.order.Uint32(file[4:]))+8 == int64(len(file))
}

// wavChunks finds a file's chunks.
func wavChunks(file []byte) (*wavFile, error) {
	w := &wavFile{order: le}
	if hasMagic(file, 0, "RIFX") {
		w.order = binary.BigEndian
	}
	for rest := file[12:]; len(rest) >= 8; {
		id := string(rest[:4])
		size := int64(w.order.Uint32(rest[4:]))
		rest = rest[8:]
		complete := w.format != nil && w.data != nil // what follows is optional, and may be rubbish
		if id == "data" && !complete {
			size = w.dataSize(file, size, int64(len(rest)))
			w.missing = max(size-int64(len(rest)), 0)
			size -= w.missing
		}
		if size > int64(len(rest)) && complete {
			break
		}
		if size > int64(len(rest)) {
			return nil, fmt.Errorf("it is cut short: its %q chunk has %d of %d bytes", id, len(rest), size)
		}
		switch {
		case id == "fmt " && !complete:
			w.format = rest[:size]
		case id == "data" && !complete:
			w.data = rest[:size]
		case id == "fact":
			w.fact = rest[:size]
		case id == "smpl":
			w.sampler = rest[:size]
		}
		// A chunk whose size is odd should be followed by a byte of padding, but some programs leave that byte out.
		rest = rest[size:]
		if size%2 == 1 && len(rest) > 0 && !startsChunk(rest) {
			rest = rest[1:]
		}
	}
	if len(w.format) < 16 || w.data == nil {
		return nil, errors.New("it lacks a whole format chunk or a data chunk")
	}
	return w, nil
}

// wavDecoder is the [blockDecoder] of every encoding.
type wavDecoder struct {
	data      []byte
	channels  int
	encoding  wavEncoding
	blockSize int
	at        int // in data

	swapWidth int    // the bytes in a big-endian sample, or 0
	swapped   []byte // scratch space for a block of those, made little-endian
}

func (d *wavDecoder) seek(position int) (int, error) {
	blockFrames := d.encoding.frames(d.blockSize)
	d.at = position / blockFrames * d.blockSize
	return position - position%blockFrames, nil
}

func (d *wavDecoder) next(samples []int16) ([]int16, error) {
	block := d.data[d.at:min(d.at+d.blockSize, len(d.data))]
	d.at += len(block)
	count := d.encoding.frames(len(block)) * d.channels
	if count == 0 {
		return samples, io.EOF
	}
	if d.swapWidth > 0 {
		d.swapped = append(d.swapped[:0], block...)
		block = d.swapped
		for sample := range slices.Chunk(block, d.swapWidth) {
			slices.Reverse(sample)
		}
	}
	samples = slices.Grow(samples, count)[:count]
	return samples, d.encoding.decode(samples, block)
}

// wavSamples is an encoding in which each sample has bytes of its own.
type wavSamples struct {
	sample          func([]byte) int16 // reads a little-endian one
	width, channels int
}

func (c wavSamples) frames(size int) int { return size / c.width / c.channels }

func (c wavSamples) decode(samples []int16, block []byte) error {
	for i := range samples {
		samples[i] = c.sample(block[i*c.width:])
	}
	return nil
}

// startsChunk reports whether b looks like the start of a chunk's id, and not like padding.
func startsChunk(b []byte) bool { return b[0] > ' ' && b[0] <= '~' }

// dataSize returns the true size of the data chunk, given the stated size and the bytes that are left in
// the file. A program that writes to a pipe does not know the size when it writes the header, so it states a
// dummy: zero, or a number near 2³¹ or 2³². The data then runs to the end of the file.
func (w *wavFile) dataSize(file []byte, stated, left int64) int64 {
	const unknown = 0x7ff00000 // a stated size of this or more is a dummy
	// RF64 and BW64, the variants of WAV for large files, have the real size in a ds64 chunk.
	if hasMagic(file, 12, "ds64") && len(file) >= 36 && stated == math.MaxUint32 {
		stated = int64(min(le.Uint64(file[28:]), unknown))
	}
	if stated >= unknown || stated == 0 && !w.finished(file) {
		return left
	}
	return stated
}

// wavSampler returns a function that reads one sample of width bytes, or nil if the encoding is not supported.
func wavSampler(encoding, width int) func([]byte) int16 {
	switch [2]int{encoding, width} {
	case [2]int{wavInteger, 1}:
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case [2]int{wavInteger, 2}:
		return func(b []byte) int16 { return int16(le.Uint16(b)) }
	case [2]int{wavInteger, 3}, [2]int{wavInteger, 4}:
		return func(b []byte) int16 {
			// Keep the 16 most significant bits, and round up if the highest of the dropped bits is set.
			top := int32(int16(le.Uint16(b[width-2:])))
			return int16(min(top+int32(b[width-3]>>7), math.MaxInt16))
		}
	case [2]int{wavMuLaw, 1}:
		return muLaw
	case [2]int{wavALaw, 1}:
		return aLaw
	case [2]int{wavFloat, 4}:
		return func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case [2]int{wavFloat, 8}:
		return func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
