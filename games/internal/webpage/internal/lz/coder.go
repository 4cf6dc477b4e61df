package lz

import "math/bits"

// This file is the range coder, and the ways in which numbers are spelled in bits. page/unpack.js mirrors it.

// chance is the chance that the next bit in some context is 0, as an offset from a half, in units of 1/certain.
type chance int16

const (
	chanceBits = 15
	certain    = 1 << chanceBits
	adaptShift = 5 // each bit moves its chance by a 32nd of the way towards it
)

type coder struct {
	out  []byte
	low  uint64 // 32 bits, and a carry
	span uint32
}

func (c *coder) bit(p *chance, bit int) {
	zero := uint32(int(*p) + certain/2)
	bound := (c.span >> chanceBits) * zero
	if bit == 0 {
		c.span = bound
		*p += chance((certain - zero) >> adaptShift)
	} else {
		c.low += uint64(bound)
		c.span -= bound
		*p -= chance(zero >> adaptShift)
	}
	for c.span < 1<<24 {
		c.shift()
	}
}

// shift writes the top byte of low, after carrying into the bytes before it.
func (c *coder) shift() {
	if c.low >= 1<<32 {
		for i := len(c.out) - 1; ; i-- {
			c.out[i]++
			if c.out[i] != 0 {
				break
			}
		}
	}
	c.out = append(c.out, byte(c.low>>24))
	c.low = c.low & 0xffffff << 8
	c.span <<= 8
}

// tree writes the low count bits of value, the highest first, each in the context of those before it.
func (c *coder) tree(chances []chance, count, value int) {
	node := 1
	for i := count - 1; i >= 0; i-- {
		bit := value >> i & 1
		c.bit(&chances[node], bit)
		node = node<<1 | bit
	}
}

// numberModel has a row for each width of number. Row 0 is the tree of the widths. The others have a tree for the first
// bits, and then a context for each further one.
type numberModel [32][64]chance

const treeBits = 5

// number writes a positive number: how many bits it has, and all but the first of them.
func (c *coder) number(m *numberModel, value int) {
	width := bits.Len(uint(value))
	c.tree(m[0][:], treeBits, width)
	plain := max(width-1-treeBits, 0)
	c.tree(m[width][:], width-1-plain, value>>plain)
	for i := plain - 1; i >= 0; i-- {
		c.bit(&m[width][1<<treeBits+i], value>>i&1)
	}
}

// literalModel has three trees of a byte: a plain one, and one for each value of the expected bit.
type literalModel [3 << 8]chance

// literal writes a byte. Until a bit differs from that of expected, unless that is negative, expected is part of the context.
func (c *coder) literal(m *literalModel, value byte, expected int) {
	node := 1
	for i := 7; i >= 0; i-- {
		bit := int(value) >> i & 1
		context := node
		if expected >= 0 {
			expectedBit := expected >> i & 1
			context += (1 + expectedBit) << 8
			if bit != expectedBit {
				expected = -1
			}
		}
		c.bit(&m[context], bit)
		node = node<<1 | bit
	}
}
