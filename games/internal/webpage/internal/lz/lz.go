// Package lz compresses a game's program for page/unpack.js, in the manner of LZMA.
//
// A program is too large for gzip, the only method that every browser offers to scripts, and Go's libraries for LZMA gain
// too little on it. This format is small enough to decode in a few dozen lines.
//
// The data is a series of literals, which are single bytes, and matches, which copy earlier bytes. A repeat is a match
// at one of the four latest distances. Every bit of that goes through a range coder, with a chance that adapts to its
// context. The result is [Magic], the data's size in four bytes with the lowest first, and the coder's bytes.
package lz

import (
	"encoding/binary"
	"math"
	"slices"
)

// Magic begins the result of [Compress].
const Magic = "Clz1"

// The kinds of item. The latest two are the context of the next.
const (
	literal = iota
	match
	repeat
)

type encoder struct {
	coder
	finder
	history int    // the latest two kinds, in two bits each
	recent  [4]int // distances, the latest first

	isMatch, isRepeat [16]chance
	whichRepeat       [16][4]chance
	literals          [256]literalModel // by the byte before
	lengths           [2]numberModel    // of matches, and of repeats
	distances         [4]numberModel    // by the length, up to 7 or more
}

// Compress returns the compressed form of data, which must be under 1 GiB.
func Compress(data []byte) []byte {
	e := &encoder{finder: newFinder(data), recent: [4]int{1, 2, 3, 4}}
	e.out = binary.LittleEndian.AppendUint32([]byte(Magic), uint32(len(data)))
	e.span = math.MaxUint32

	// A match is put off by a byte for as long as that leads to a better one.
	best := e.find(0, e.recent)
	for at := 0; at < len(data); {
		var next candidate
		if best.length < longEnough {
			next = e.find(at+1, e.recent)
		}
		if best.gain <= 0 || next.gain > best.gain {
			e.putLiteral(at)
			at++
			best = next
			continue
		}
		e.putMatch(best)
		at += best.length
		best = e.find(at, e.recent)
	}

	for range 4 {
		e.shift()
	}
	return e.out
}

func (e *encoder) putLiteral(at int) {
	var previous byte
	if at > 0 {
		previous = e.data[at-1]
	}
	expected := -1
	if e.history&3 != literal { // the byte that would have made the match longer
		expected = int(e.data[at-e.recent[0]])
	}
	e.bit(&e.isMatch[e.history], 0)
	e.literal(&e.literals[previous], e.data[at], expected)
	e.remember(literal)
}

func (e *encoder) putMatch(c candidate) {
	e.bit(&e.isMatch[e.history], 1)
	kind := repeat
	which := slices.Index(e.recent[:], c.distance)
	if which >= 0 {
		e.bit(&e.isRepeat[e.history], 1)
		e.tree(e.whichRepeat[e.history][:], 2, which)
		e.number(&e.lengths[1], c.length)
	} else {
		kind = match
		which = len(e.recent) - 1
		e.bit(&e.isRepeat[e.history], 0)
		e.number(&e.lengths[0], c.length)
		e.number(&e.distances[min(c.length, 7)-shortest], c.distance)
	}
	copy(e.recent[1:], e.recent[:which])
	e.recent[0] = c.distance
	e.remember(kind)
}

func (e *encoder) remember(kind int) { e.history = (e.history<<2 | kind) & 15 }
