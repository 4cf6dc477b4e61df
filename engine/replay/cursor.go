package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A replay file is a series of records. Each has a head (kind: 1 byte, length: 4, checksum of those: 2) and, unless it
// is empty, its content and a tail, which is a checksum of the content. An input record stands for one tick. A hash
// record holds 8 bytes for each part of the state, and the latest names record says what those parts are.

// cursor reads records in order.
type cursor struct {
	mark    // its place: the offset in bytes, the next record's number, the ticks so far, and the latest names
	source  io.ReaderAt
	in      *bufio.Reader // reads source from offset on
	end     int64         // the offset at which to stop
	content []byte        // the content of the record that was read last
}

// peek returns the kind of the next record, or 0 if it cannot be read.
func (c *cursor) peek() kind {
	if next, err := c.in.Peek(1); err == nil {
		return kind(next[0])
	}
	return 0
}

// next reads and checks a record. Its content is valid until the next call.
func (c *cursor) next() (kind, error) {
	if err := c.fill(headBytes); err != nil {
		return 0, err
	}
	// The head is the kind at 0, the length at 1 to 4, and the checksum at 5 and 6. Checksums cover the record's number too.
	head := [headBytes]byte(c.content)
	k := kind(head[0])
	length := int64(binary.LittleEndian.Uint32(head[1:]))
	headIntact := uint16(checksum(c.number, head[:5])) == binary.LittleEndian.Uint16(head[5:])
	switch {
	case !headIntact || k < headerRecord || k > endRecord: // those are the first kind and the last
		return 0, c.checksumError(head[:])
	case length > int64(k.limit()):
		return 0, damaged("record %d has %d bytes, over the limit of %d", c.number, length, k.limit())
	}

	c.content = c.content[:0]
	if length > 0 {
		if err := c.fill(length + tailBytes); err != nil {
			return 0, err
		}
		tail := c.content[length:]
		c.content = c.content[:length]
		if checksum(c.number, c.content) != binary.LittleEndian.Uint32(tail) {
			return 0, c.checksumError(tail)
		}
	}
	c.number++
	return k, c.note(k)
}

// fill reads the next n bytes into content. It returns errCutOff if the file ends sooner.
func (c *cursor) fill(n int64) error {
	if n > c.end-c.offset {
		return errCutOff
	}
	c.content = slices.Grow(c.content[:0], int(n))[:n]
	c.offset += n
	return readFull(c.in, c.content)
}

// readFull reads bytes that the file had when it was opened, so an early end means that the file has changed.
func readFull(from io.Reader, into []byte) error {
	_, err := io.ReadFull(from, into)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errChanged
	}
	return err
}

// checksumError returns the error for a wrong checksum. read is the bytes that were read last, which end with that
// checksum. After a power cut, a file can end in zeros where its last writes should be, and that counts as being cut
// off.
func (c *cursor) checksumError(read []byte) error {
	zeros := int64(len(read) - len(bytes.TrimRight(read, "\x00")))
	if zeros > 0 && zeros+c.end-c.offset > 1 { // a single zero is more likely a changed byte
		blank, err := c.restIsZeros()
		if err != nil {
			return err
		}
		if blank {
			return errCutOff
		}
	}
	return damaged("the checksum of record %d, after %s, is wrong", c.number, words.Count(c.ticks, "tick", "ticks"))
}

// zeroSample is how many bytes restIsZeros reads at each end of the rest of the file. The middle can have any length,
// and is not read: whatever it holds, playing could not get there.
const zeroSample = 1 << 20

// restIsZeros reports whether the unread bytes begin and end with nothing but zeros.
func (c *cursor) restIsZeros() (bool, error) {
	sample := make([]byte, min(c.end-c.offset, zeroSample))
	size := int64(len(sample))
	for _, offset := range []int64{c.offset, c.end - size} {
		if err := readFull(io.NewSectionReader(c.source, offset, size), sample); err != nil {
			return false, err
		}
		if len(bytes.TrimLeft(sample, "\x00")) > 0 {
			return false, nil
		}
	}
	return true, nil
}

// note updates the cursor's count of ticks and its names from the record that was just read.
func (c *cursor) note(k kind) error {
	switch k {
	case inputRecord:
		c.ticks++
		if c.ticks > maxTicks {
			return fmt.Errorf("the replay is over the limit of %d ticks", maxTicks)
		}
	case namesRecord:
		w := codec.Wire{Data: c.content, Reading: true}
		codeNames(&w, &c.names)
		if w.End() != nil {
			return damaged("record %d: %w", c.number-1, w.Err)
		}
	case hashRecord:
		if len(c.content) != 8*len(c.names) {
			return damaged("a hash after %s does not fit its names", words.Count(c.ticks, "tick", "ticks"))
		}
	default:
	}
	return nil
}
