// Package streams rearranges a wasm program from Go's compiler so that it compresses better. page/unpack.js is the
// reverse, and gives back the same bytes.
//
// Go's code repeats a few patterns, around numbers that hardly repeat: stack offsets, callees and return addresses. Split
// moves each kind of number into a stream of its own, which leaves the patterns whole. It also rewrites the numbers that
// depend on their place in a function, so that like code gives like bytes.
//
// The result is [Magic], the program's size, the length of each stream, and the streams. Numbers are varints, zigzag
// where they are differences.
package streams

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Magic begins the result of [Split].
const Magic = "Cln1"

// The streams, in their order in the result.
const (
	rest      = iota // all that is outside the bodies of functions
	opcodes          // with the immediates that have no other stream
	sizes            // of the bodies
	locals           // the indices of local variables
	offsets          // of loads and stores
	callees          // the indices of functions
	constants        // small 64-bit integers, and floats
	addresses        // larger ones, most of which are addresses of data
	returns          // return addresses, each as a difference from the one before
	jumps            // the targets of jumps, as differences from the latest return address
	tables           // the labels of br_table, each as a difference from the one before
	streamCount
)

const (
	headerSize  = 8
	codeSection = 10
)

var errUnusual = errors.New("the program is not as Go's compiler writes it")

type splitter struct {
	in  []byte // what is left to read
	out [streamCount][]byte
	err error
}

// Split returns the rearranged program. It fails for one that has instructions or encodings that Go does not use.
func Split(program []byte) ([]byte, error) {
	s := &splitter{in: program}
	s.copy(rest, headerSize)
	for len(s.in) > 0 && s.err == nil {
		id := s.in[0]
		s.copy(rest, 1)
		size := s.copyNumber(rest)
		if id != codeSection {
			s.copy(rest, size)
			continue
		}
		count := s.copyNumber(rest)
		for index := 0; index < count && s.err == nil; index++ {
			s.function(index)
		}
	}
	if s.err != nil {
		return nil, s.err
	}

	result := binary.AppendUvarint([]byte(Magic), uint64(len(program)))
	for _, stream := range s.out {
		result = binary.AppendUvarint(result, uint64(len(stream)))
	}
	return append(result, bytes.Join(s.out[:], nil)...), nil
}

// take reads n bytes. Past the end, it fails and returns none.
func (s *splitter) take(n int) []byte {
	if n < 0 || n > len(s.in) {
		s.err = errUnusual
		s.in = nil
		return nil
	}
	taken := s.in[:n]
	s.in = s.in[n:]
	return taken
}

func (s *splitter) copy(stream, n int) { s.out[stream] = append(s.out[stream], s.take(n)...) }

// peek returns the next varint's value and length. The value is of use only if it is not negative or huge.
func (s *splitter) peek() (value, length int) {
	for length < len(s.in) {
		b := s.in[length]
		value |= int(b&0x7f) << (7 * length)
		length++
		if b < 0x80 {
			return value, length
		}
	}
	return 0, -1
}

// copyNumber copies a varint as it is, and returns its value.
func (s *splitter) copyNumber(stream int) int {
	value, length := s.peek()
	s.copy(stream, length)
	return value
}

// label reads an unsigned varint, which must have the shortest form, since unpack.js writes that.
func (s *splitter) label() int {
	value, length := s.peek()
	if length > 4 || length > 1 && s.in[length-1] == 0 {
		s.err = errUnusual
	}
	s.take(length)
	return value
}

func (s *splitter) put(stream, value int) {
	s.out[stream] = binary.AppendUvarint(s.out[stream], uint64(value))
}

func (s *splitter) putDifference(stream, difference int) {
	s.out[stream] = binary.AppendVarint(s.out[stream], int64(difference))
}
