package fontfix

import (
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file copies subroutines into a CFF2 charstring, which is a glyph's program for a stack machine. A hint mask's
// length depends on how many operands the hints before it had, so the copy has to follow the depth of the stack.

// The operators of a charstring that do more than draw and empty the stack.
const (
	invalid   = 0
	hstem     = 1
	vstem     = 3
	callsubr  = 10
	escape    = 12
	vsindex   = 15
	blend     = 16
	hstemhm   = 18
	hintmask  = 19
	cntrmask  = 20
	vstemhm   = 23
	shortint  = 28
	callgsubr = 29
)

const maxNesting = 10 // of subroutines, as the format allows

// inliner copies charstrings.
type inliner struct {
	global    [][]byte // subroutines
	deltaSets []tables.ItemVariationData
	work      int

	// These describe the glyph at hand.
	font     fontDict
	out      []byte
	operands int // where those on the stack start in out
	latest   int // where the one on top starts in out, or -1 if it was not written as a number
	top      int // its value
	depth    int // of the stack
	stems    int
}

// inline returns a charstring without calls and hints. That of a damaged glyph is one that go-text refuses.
func (in *inliner) inline(code []byte, font fontDict) []byte {
	*in = inliner{global: in.global, deltaSets: in.deltaSets, work: in.work, font: font, out: in.out[:0], latest: -1}
	if font.vsIndex != 0 {
		in.out = append(in.out, shortint, byte(font.vsIndex>>8), byte(font.vsIndex), vsindex)
		in.operands = len(in.out)
	}
	if !in.copy(code, 0) {
		return []byte{invalid}
	}
	return slices.Clone(in.out)
}

// copy adds a charstring or a subroutine to in.out, and reports whether it is sound.
func (in *inliner) copy(code []byte, nesting int) bool {
	in.work += len(code)
	if nesting > maxNesting || in.work > maxInlined {
		return false
	}
	for len(code) > 0 {
		size := tokenSize(code[0])
		if code[0] == hintmask || code[0] == cntrmask {
			size += (in.stems + in.depth/2 + 7) / 8
		}
		if size > len(code) || !in.copyToken(code[:size], nesting) {
			return false
		}
		code = code[size:]
	}
	return true
}

// tokenSize returns the length of the number or the operator that begins with a byte.
func tokenSize(first byte) int {
	switch {
	case first == 255:
		return 5
	case first == shortint:
		return 3
	case first >= 247 || first == escape:
		return 2
	default:
		return 1
	}
}

// integerOf returns a number without its fraction.
func integerOf(token []byte) int {
	switch first := int(token[0]); {
	case first == shortint || first == 255:
		return int(int16(number(token[1:], 2)))
	case first >= 251:
		return -(first-251)*256 - int(token[1]) - 108
	case first >= 247:
		return (first-247)*256 + int(token[1]) + 108
	default:
		return first - 139
	}
}

func (in *inliner) copyToken(token []byte, nesting int) bool {
	if token[0] >= 32 || token[0] == shortint {
		in.latest = len(in.out)
		in.top = integerOf(token)
		in.depth++
		in.out = append(in.out, token...)
		return true
	}

	latest := in.latest
	in.latest = -1
	switch token[0] {
	case callsubr:
		return in.call(in.font.subroutines, latest, nesting)
	case callgsubr:
		return in.call(in.global, latest, nesting)
	case blend: // it takes a count, and for each of so many values a delta for each region, and leaves the values
		if latest < 0 || uint(in.font.vsIndex) >= uint(len(in.deltaSets)) {
			return false
		}
		in.depth -= 1 + in.top*len(in.deltaSets[in.font.vsIndex].RegionIndexes)
		in.out = append(in.out, blend)
		return in.top >= 0 && in.depth >= 0
	case hstem, vstem, hstemhm, vstemhm, hintmask, cntrmask:
		in.stems += in.depth / 2
		in.out = in.out[:in.operands]
	case vsindex:
		in.font.vsIndex = in.top
		in.out = append(in.out, vsindex)
	default:
		in.out = append(in.out, token...)
	}
	in.depth = 0
	in.operands = len(in.out)
	return true
}

// call puts a subroutine in place of its number, which starts at an index of in.out.
func (in *inliner) call(subroutines [][]byte, at, nesting int) bool {
	bias := 32768
	switch {
	case len(subroutines) < 1240:
		bias = 107
	case len(subroutines) < 33900:
		bias = 1131
	}
	index := in.top + bias
	if at < 0 || index < 0 || index >= len(subroutines) {
		return false
	}
	in.out = in.out[:at]
	in.depth--
	return in.copy(subroutines[index], nesting+1)
}
