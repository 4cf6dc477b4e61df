package lz

import (
	"encoding/binary"
	"math/bits"
)

// This file chooses the matches. Any choice decodes, so its numbers only trade time for size.

const (
	shortest   = 4   // of the matches that are not repeats
	longEnough = 128 // ends the search
	hashBits   = 22

	// Rough costs, in bits.
	byteCost   = 4 // of what a match replaces
	matchCost  = 5 // besides its distance
	repeatCost = 7
)

// candidate is a match, with the bits that it would save.
type candidate struct{ length, distance, gain int }

// chain links each position to the previous one at which the same few bytes begin. Positions count from 1.
type chain struct {
	width, depth int // how many bytes must be the same, and how many links are followed
	heads, links []int32
}

// finder has a chain for short matches, and one that reaches further back for long ones.
type finder struct {
	data    []byte
	chains  [2]chain
	indexed int // the positions before this are in the chains
}

const widest = 16

func newFinder(data []byte) finder {
	f := finder{data: data, chains: [2]chain{{width: widest, depth: 24}, {width: shortest, depth: 24}}}
	for i := range f.chains {
		f.chains[i].heads = make([]int32, 1<<hashBits)
		f.chains[i].links = make([]int32, len(data))
	}
	return f
}

func (c *chain) add(data []byte, at int) {
	const multiplier = 0x9e3779b97f4a7c15
	hash := uint64(binary.LittleEndian.Uint32(data[at:]))
	if c.width == widest {
		hash = binary.LittleEndian.Uint64(data[at:])*multiplier + bits.RotateLeft64(binary.LittleEndian.Uint64(data[at+8:])*multiplier, 32)
	}
	head := &c.heads[hash*multiplier>>(64-hashBits)]
	c.links[at] = *head
	*head = int32(at + 1)
}

// find returns the best match at a position. Its gain is not positive if none is worth its bits.
func (f *finder) find(at int, recent [4]int) (best candidate) {
	if at+widest > len(f.data) {
		return best
	}
	for ; f.indexed <= at; f.indexed++ {
		for i := range f.chains {
			f.chains[i].add(f.data, f.indexed)
		}
	}

	consider := func(distance, cost, least int) {
		length := commonPrefix(f.data[at-distance:], f.data[at:])
		if gain := length*byteCost - cost; length >= least && gain > best.gain {
			best = candidate{length: length, distance: distance, gain: gain}
		}
	}
	for _, distance := range recent {
		if distance <= at {
			consider(distance, repeatCost, 2)
		}
	}
	for i := range f.chains {
		c := &f.chains[i]
		link := c.links[at]
		for left := c.depth; left > 0 && link > 0 && best.length < longEnough; left-- {
			distance := at - int(link-1)
			consider(distance, matchCost+bits.Len(uint(distance)), shortest)
			link = c.links[link-1]
		}
		if best.length >= widest { // the chain of short matches seldom beats that
			break
		}
	}
	return best
}

// commonPrefix returns how many bytes are the same at the start of a and of b, which is the shorter.
func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(b); n += 8 {
		if differences := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differences != 0 {
			return n + bits.TrailingZeros64(differences)/8
		}
	}
	for n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
