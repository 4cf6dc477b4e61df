package glyph

import (
	"iter"
	"math/bits"
)

// charSet is a set of plain characters, by their indices.
type charSet [plainCount / 64]uint64

func (s charSet) has(i uint8) bool { return s[i/64]>>(i%64)&1 != 0 }

// only returns the set of one character.
func only(i uint8) (s charSet) {
	s[i/64] = 1 << (i % 64)
	return s
}

func (s charSet) with(other charSet) charSet {
	for i, word := range other {
		s[i] |= word
	}
	return s
}

func (s charSet) without(other charSet) charSet {
	for i, word := range other {
		s[i] &^= word
	}
	return s
}

func (s charSet) all() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(uint8(w*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// weight estimates how often the set's characters occur in text that changes. That is mostly numbers.
func (s charSet) weight() (sum int) {
	const digits, digitWeight = 0x3ff << '0', 100
	for _, word := range s {
		sum += bits.OnesCount64(word)
	}
	return sum + digitWeight*bits.OnesCount64(s[0]&digits)
}
