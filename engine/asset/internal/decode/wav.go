package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// This file decodes WAV. A WAV file is a 12-byte RIFF header and then a series of chunks, each with a 4-byte
// id, a 4-byte size and its content. The "fmt " chunk describes the samples, and the "data" chunk holds them. A
// frame is one sample for each channel.

var le = binary.LittleEndian

// The encodings in a WAV file's format chunk.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// wav decodes a WAV file of integer or float samples. The caller has checked the RIFF header, so file has at
// least 12 bytes.
func wav(file []byte) (*PCM, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	// The format chunk has the encoding at byte 0, the number of channels at 2, the rate at 4, the bytes in a
	// frame at 12, and the bits in a sample at 14.
	encoding := int(le.Uint16(format))
	bits := int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = int(le.Uint16(format[24:])) // the real encoding is the first two bytes of the sub-format's GUID
	}
	p := &PCM{Channels: int(le.Uint16(format[2:])), Rate: int(le.Uint32(format[4:]))}
	// width is the bytes in a sample. A sample that does not fill its bytes, such as one of 20 bits, is stored in
	// their most significant bits, so it can be read as if it did.
	width := (bits + 7) / 8
	sample := wavSampler(encoding, width)
	if sample == nil {
		return nil, fmt.Errorf("its WAV encoding, number %#x with %d bits, is compressed or unknown; save it as PCM or float", encoding, bits)
	}

	frames := len(data) / width / max(p.Channels, 1)
	if err := p.check(int64(frames)); err != nil {
		return nil, err
	}
	if frame := int(le.Uint16(format[12:])); frame > width*p.Channels {
		return nil, fmt.Errorf("its frames of %d bytes do not match its %d channels of %d bits", frame, p.Channels, bits)
	}
	if frames == 0 {
		return nil, errors.New("it has no samples")
	}

	p.Samples = make([]int16, frames*p.Channels)
	for i := range p.Samples {
		p.Samples[i] = sample(data[i*width:])
	}
	return p, nil
}

// wavChunks returns the content of the format and data chunks.
func wavChunks(file []byte) (format, data []byte, err error) {
	for rest := file[12:]; len(rest) >= 8 && (format == nil || data == nil); {
		id := string(rest[:4])
		size := int64(le.Uint32(rest[4:]))
		rest = rest[8:]
		if id == "data" {
			size = wavDataSize(file, size, int64(len(rest)))
		}
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("it is cut short: its %q chunk has %d of %d bytes", id, len(rest), size)
		}
		switch id {
		case "fmt ":
			format = rest[:size]
		case "data":
			data = rest[:size]
		}
		// A chunk whose size is odd should be followed by a byte of padding, but some programs leave that byte out.
		rest = rest[size:]
		if size%2 == 1 && len(rest) > 0 && !startsChunk(rest) {
			rest = rest[1:]
		}
	}
	if len(format) < 16 || data == nil {
		return nil, nil, errors.New("it lacks a whole format chunk or a data chunk")
	}
	return format, data, nil
}

// startsChunk reports whether b looks like the start of a chunk's id, and not like padding.
func startsChunk(b []byte) bool { return b[0] > ' ' && b[0] <= '~' }

// wavDataSize returns the true size of the data chunk, given the stated size and the bytes that are left in
// the file. A program that writes to a pipe does not know the size when it writes the header, so it states a
// dummy: zero, or a number near 2³¹ or 2³². The data then runs to the end of the file.
func wavDataSize(file []byte, stated, left int64) int64 {
	const unknown = 0x7ff00000 // a stated size of this or more is a dummy
	// RF64, the variant of WAV for large files, has the real size in its ds64 chunk.
	if hasMagic(file, 0, "RF64") && hasMagic(file, 12, "ds64") && len(file) >= 36 && stated == math.MaxUint32 {
		stated = int64(min(le.Uint64(file[28:]), unknown))
	}
	// If the RIFF header has the right size for the file, the writer completed the headers, and a zero is real.
	finished := int64(le.Uint32(file[4:]))+8 == int64(len(file))
	if stated >= unknown || stated == 0 && !finished {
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
	case [2]int{wavFloat, 4}:
		return func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case [2]int{wavFloat, 8}:
		return func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
