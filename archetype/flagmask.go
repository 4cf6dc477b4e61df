package archetype

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file finds a query's runs in a chunk where enabled and disabled rows are mixed. It packs the rows' disabled
// flags, a byte each, into one bit for each row that matches. Each run is then a few operations on a word. Flags cannot
// change during a loop, so the bits stay true. A query with other conditions on rows uses rowfilter.go instead.

const (
	wordRows   = 64
	chunkWords = storage.ChunkRows / wordRows
)

// rowMask is the matching rows of one chunk that a cursor has yet to visit.
type rowMask struct {
	word      uint64        // those in the current word; bit 0 is its first row
	wordPlace storage.Place // that row
	later     uint          // bit i is set if words[i] comes later, and is not zero
	words     [chunkWords]uint64
}

func (m *rowMask) empty() bool { return m.word|uint64(m.later) == 0 }

// fill sets the mask to the rows of a whole chunk that pass the tests. If all of them do, it leaves the mask empty,
// and reports true.
func (m *rowMask) fill(chunk run, tests []flagTest) (all bool) {
	all = true
	for _, test := range tests {
		flags := storage.Slice[byte](test.column, chunk.place, chunk.len) // nil if the chunk lacks the component
		rejected, invert := byte(1), ^uint64(0)
		if test.disabled {
			rejected, invert = 0, 0
		}
		if len(flags) == 0 || flags[0] != rejected && bytes.IndexByte(flags, rejected) < 0 {
			continue
		}
		if all {
			m.later = packChunk(&m.words, flags, invert)
		} else {
			m.narrow(flags, invert)
		}
		all = false
	}
	m.wordPlace = chunk.place
	return all
}

// narrow drops the rows that packChunk would not set.
func (m *rowMask) narrow(flags []byte, invert uint64) {
	var words [chunkWords]uint64
	packChunk(&words, flags, invert)
	m.later = 0
	for i := range words {
		m.words[i] &= words[i]
		m.later |= isSet(m.words[i]) << i
	}
}

// isSet returns 0 if word is zero, and otherwise 1, without a branch.
func isSet(word uint64) uint { return uint((word | -word) >> 63) }

// packChunk sets a bit for each flag that is 1, or if invert has all bits set, for each that is 0. It returns a bit for
// each of the words that it has made other than zero, and leaves the words past the last flag as they are.
func packChunk(words *[chunkWords]uint64, flags []byte, invert uint64) (nonZero uint) {
	var padded [wordRows]byte
	for i := uint(0); len(flags) > 0; i++ {
		group := &padded
		valid := ^uint64(0)
		if len(flags) >= wordRows {
			group = (*[wordRows]byte)(flags)
			flags = flags[wordRows:]
		} else {
			valid = 1<<copy(padded[:], flags) - 1
			flags = nil
		}

		// See the flags as a matrix of 8 by 8. Adding its rows, each shifted by its number, packs them in transposed order.
		row := func(i int) uint64 { return binary.LittleEndian.Uint64(group[8*i:]) }
		low := row(0) + 2*row(1) + 4*(row(2)+2*row(3))
		high := row(4) + 2*row(5) + 4*(row(6)+2*row(7))
		word := (transpose(low+high<<4) ^ invert) & valid
		words[i%chunkWords] = word
		nonZero |= isSet(word) << (i % chunkWords)
	}
	return nonZero
}

// transpose transposes a matrix of 8 by 8 bits, by swapping across the diagonal within squares of 2, 4 and 8 bits a side.
func transpose(x uint64) uint64 {
	swap := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= swap | swap<<7
	swap = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= swap | swap<<14
	swap = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ (swap | swap<<28)
}

// take removes the first run from the mask, which must not be empty.
func (m *rowMask) take() run {
	if m.word == 0 {
		m.loadWord()
	}
	first := bits.TrailingZeros64(m.word)
	carried := m.word + m.word&-m.word // the carry clears the run's bits, and sets the one after them
	m.word &= carried
	r := run{m.wordPlace + storage.Place(first), bits.TrailingZeros64(carried) - first}
	if carried == 0 {
		r.len += m.takeOverflow()
	}
	return r
}

// isScattered reports whether few of the rows in the mask's next word follow another. Runs of such rows are short, and
// end at moments that the processor cannot predict, so it is faster to take one row at a time.
func (m *rowMask) isScattered() bool {
	word := m.word | m.words[uint(bits.TrailingZeros(m.later))%chunkWords]
	return 4*bits.OnesCount64(word&(word<<1)) < 3*bits.OnesCount64(word)
}

// takeRow removes the first row from the mask's current word, which must not be zero, and returns its place.
func (m *rowMask) takeRow() storage.Place {
	word := m.word
	m.word = word & (word - 1)
	return m.wordPlace + storage.Place(bits.TrailingZeros64(word))
}

// loadWord moves on to the next word that is not zero.
func (m *rowMask) loadWord() {
	i := uint(bits.TrailingZeros(m.later)) % chunkWords
	m.later &= m.later - 1
	m.word = m.words[i]
	m.wordPlace = m.wordPlace&^(storage.ChunkRows-1) + storage.Place(i*wordRows)
}

// takeOverflow removes the rows by which a run goes on past the end of the current word, and counts them.
func (m *rowMask) takeOverflow() (rows int) {
	for {
		next := uint(m.wordPlace%storage.ChunkRows)/wordRows + 1
		if m.later>>next&1 == 0 {
			return rows
		}
		m.loadWord()
		ones := bits.TrailingZeros64(^m.word)
		m.word &= m.word + 1
		rows += ones
		if ones < wordRows {
			return rows
		}
	}
}
