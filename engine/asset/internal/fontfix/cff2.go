package fontfix

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font/cff"
	postscript "github.com/go-text/typesetting/font/cff/interpreter"
)

// This file rewrites a CFF2 table to have no subroutines. A CFF2 subroutine has no return operator, and go-text ends the
// whole glyph where the first subroutine ends. The table has been through cff.ParseCFF2, which checks its offsets.

// maxInlined bounds the work, in bytes of charstrings that are read.
const maxInlined = 1 << 28

var errTooLarge = fmt.Errorf("it unpacks to over %d MiB", maxInlined>>20)

// The operators of a DICT. Those of two bytes begin with escape.
const (
	dictCharStrings = 17
	dictPrivate     = 18
	dictSubrs       = 19
	dictVSIndex     = 22
	dictVarStore    = 24
	dictFDArray     = escape<<8 | 36
	dictFDSelect    = escape<<8 | 37
)

// dict is the operands of each operator of a DICT.
type dict map[int][]float64

func readDict(data []byte) dict {
	d := dict{}
	_ = new(postscript.Machine).Run(data, nil, nil, d) // cff.ParseCFF2 has run it already
	return d
}

// Context implements postscript.OperatorHandler.
func (dict) Context() postscript.Context { return postscript.TopDict }

// Apply implements postscript.OperatorHandler.
func (d dict) Apply(m *postscript.Machine, op postscript.Operator) error {
	key := int(op.Operator)
	if op.IsEscaped {
		key |= escape << 8
	}
	d[key] = slices.Clone(m.ArgStack.Vals[:m.ArgStack.Top])
	m.ArgStack.Clear()
	return nil
}

// operand returns an operator's operand, counting back from the last, or 0 if it has none.
func (d dict) operand(operator, back int) int {
	if operands := d[operator]; back < len(operands) {
		return int(operands[len(operands)-1-back])
	}
	return 0
}

// readIndex returns the items of the INDEX at the start of data.
func readIndex(data []byte) (items [][]byte) {
	count := int(binary.BigEndian.Uint32(data))
	if count == 0 {
		return nil
	}
	width := int(data[4])
	offsets := data[5:]
	contents := offsets[(count+1)*width-1:] // offsets count from 1
	start := 1
	for i := range count {
		end := number(offsets[(i+1)*width:], width)
		items = append(items, contents[start:end])
		start = end
	}
	return items
}

// number reads an unsigned number of some bytes.
func number(data []byte, width int) (n int) {
	for _, b := range data[:width] {
		n = n<<8 | int(b)
	}
	return n
}

func appendIndex(table []byte, items [][]byte) []byte {
	table = binary.BigEndian.AppendUint32(table, uint32(len(items)))
	table = append(table, 4, 0, 0, 0, 1) // the width of an offset, and the first
	end := 1
	for _, item := range items {
		end += len(item)
		table = binary.BigEndian.AppendUint32(table, uint32(end))
	}
	for _, item := range items {
		table = append(table, item...)
	}
	return table
}

// fontDict is what a group of glyphs shares.
type fontDict struct {
	subroutines [][]byte
	vsIndex     int // which set of deltas its blends use
}

func readFontDicts(table []byte, top dict) (fonts []fontDict) {
	for _, item := range readIndex(table[top.operand(dictFDArray, 0):]) {
		d := readDict(item)
		start := d.operand(dictPrivate, 0)
		private := readDict(table[start:][:d.operand(dictPrivate, 1)])
		f := fontDict{vsIndex: private.operand(dictVSIndex, 0)}
		if offset := private.operand(dictSubrs, 0); offset != 0 {
			f.subroutines = readIndex(table[start+offset:])
		}
		fonts = append(fonts, f)
	}
	return fonts
}

// readFDSelect sets the number of each glyph's fontDict.
func readFDSelect(data []byte, selected []int) {
	if data[0] == 0 { // a byte for each glyph
		for glyph := range selected {
			selected[glyph] = int(data[1+glyph])
		}
		return
	}
	glyphWidth, fontWidth := 2, 1 // formats 3 and 4 list ranges, and then the end of the last
	if data[0] == 4 {
		glyphWidth, fontWidth = 4, 2
	}
	ranges := data[1+glyphWidth:]
	glyph := 0
	for range number(data[1:], glyphWidth) {
		font := number(ranges[glyphWidth:], fontWidth)
		ranges = ranges[glyphWidth+fontWidth:]
		for end := min(number(ranges, glyphWidth), len(selected)); glyph < end; glyph++ {
			selected[glyph] = font
		}
	}
}

// inlineSubroutines returns a CFF2 table with the same glyphs, but no subroutines and no hints.
func inlineSubroutines(table []byte) ([]byte, error) {
	parsed, err := cff.ParseCFF2(table)
	if err != nil {
		return nil, err
	}
	topEnd := int(table[2]) + number(table[3:], 2)
	top := readDict(table[table[2]:topEnd])
	fonts := readFontDicts(table, top)
	selected := make([]int, len(parsed.Charstrings))
	if len(fonts) > 1 {
		readFDSelect(table[top.operand(dictFDSelect, 0):], selected)
	}

	in := inliner{global: readIndex(table[topEnd:]), deltaSets: parsed.VarStore.ItemVariationDatas}
	glyphs := make([][]byte, len(selected))
	for i, code := range parsed.Charstrings {
		glyphs[i] = in.inline(code, fonts[selected[i]])
		if in.work > maxInlined {
			return nil, errTooLarge
		}
	}

	var store []byte
	if offset := top.operand(dictVarStore, 0); offset != 0 {
		store = table[offset:][:2+number(table[offset:], 2)]
	}
	return writeCFF2(glyphs, store), nil
}

// writeCFF2 returns a table of glyphs that share one empty font DICT. store is the variation store, if there is one.
func writeCFF2(glyphs [][]byte, store []byte) []byte {
	const headerSize, topSize, int32Operand = 5, 19, 29
	const fdArrayAt = headerSize + topSize + 4 // after the empty INDEX of global subroutines
	fdArray := appendIndex(nil, [][]byte{nil})
	storeAt := fdArrayAt + len(fdArray)
	glyphsAt := storeAt + len(store)
	if store == nil {
		storeAt = 0
	}

	table := []byte{2, 0, headerSize, 0, topSize}
	entry := func(offset int, operator ...byte) {
		table = binary.BigEndian.AppendUint32(append(table, int32Operand), uint32(offset))
		table = append(table, operator...)
	}
	entry(glyphsAt, dictCharStrings)
	entry(fdArrayAt, escape, dictFDArray&0xff)
	entry(storeAt, dictVarStore)
	return appendIndex(slices.Concat(table, make([]byte, 4), fdArray, store), glyphs)
}
