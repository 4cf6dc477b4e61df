package spatial

import "math"

// This file is the tree's first test of overlap. It works on integers, two axes at a time, and passes everything that
// [region.touches] would. What it passes gets that exact test, so it changes no answer.

// aabb is an axis-aligned bounding box. Each corner is a word that holds the 31-bit ranks of x and y, in its two halves.
// The top bit of each half is a guard, which is set in high and clear in low. So in high - low, a guard survives if
// high is at least low along its axis, and no borrow crosses from one half to the other.
type aabb struct{ low, high uint64 }

const (
	guards = 1<<63 | 1<<31
	ones   = 1<<32 | 1
)

// aabb returns a box that overlaps the box of every region that r touches. The boxes' edges need not be rounded
// outwards, because rounding never reverses the order of two numbers.
func (r *region) aabb() aabb {
	reach := r.radius * (1 + 0x1p-40) // touches rounds the gap and the sum of the radii, each by up to 2⁻⁵³ of itself
	return aabb{
		low:  ranks(r.minX-reach, r.minY-reach),
		high: ranks(r.maxX+reach, r.maxY+reach) + ones | guards, // one rank more, so that -0 reaches 0
	}
}

// ranks packs two coordinates as integers that rise with them.
func ranks(x, y float64) uint64 {
	word := uint64(math.Float32bits(float32(x))) | uint64(math.Float32bits(float32(y)))<<32
	signs := word & guards
	return (word ^ (signs - signs>>31) ^ guards) >> 1 &^ guards // the bits of a negative number fall as it rises
}

// meet returns a guard for each axis along which the boxes overlap.
func (a aabb) meet(b aabb) uint64 { return (a.high - b.low) & (b.high - a.low) & guards }

func (a aabb) overlaps(b aabb) bool { return a.meet(b) == guards }

// among returns a bit for each of the first n boxes that a overlaps. It does not branch on a box, since which of them
// overlap cannot be predicted.
func (a aabb) among(boxes *[maxLeaf]aabb, n uint32) uint32 {
	word := a.meet(boxes[0])>>7 | a.meet(boxes[1])>>6 | a.meet(boxes[2])>>5 | a.meet(boxes[3])>>4 |
		a.meet(boxes[4])>>3 | a.meet(boxes[5])>>2 | a.meet(boxes[6])>>1 | a.meet(boxes[7])
	word >>= 8
	if n > 8 {
		word |= a.meet(boxes[8])>>7 | a.meet(boxes[9])>>6 | a.meet(boxes[10])>>5 | a.meet(boxes[11])>>4 |
			a.meet(boxes[12])>>3 | a.meet(boxes[13])>>2 | a.meet(boxes[14])>>1 | a.meet(boxes[15])
	}
	return uint32(word&(word>>32)) >> 16 & (1<<(n&31) - 1)
}
