package glyph

import (
	"iter"
	"sort"
)

// This file finds carets and selections in a layout that came from [Cache.Editable]. An index is a byte offset
// into the text, and x is measured from a line's left end.

// locate returns the line and the cell at whose left a caret stands. An index inside a grapheme counts as the
// one after it, and an index outside the text as the nearer end.
func (l *Layout) locate(index int) (line, edge int) {
	line = max(sort.Search(len(l.Lines), func(i int) bool { return l.Lines[i].Start > index })-1, 0)
	index = min(index, l.Lines[line].End)
	cells := l.Lines[line].cells
	edge = -1
	for i, c := range cells {
		if c.caret != noCaret && int(c.caret) >= index && (edge < 0 || c.caret < cells[edge].caret) {
			edge = i
		}
	}
	if edge < 0 { // the index is inside the last grapheme of a wrapped line
		return l.locate(l.Lines[line].End)
	}
	return line, edge
}

// Caret returns where the caret for an index stands.
func (l *Layout) Caret(index int) (line int, x float32) {
	line, edge := l.locate(index)
	return line, l.Lines[line].cells[edge].left
}

// Step returns the index of the caret next to another: to its right if step is 1, and to its left if it is -1.
// From the end of a line it goes on to the neighbouring one, and at the end of the text it stays.
func (l *Layout) Step(index, step int) int {
	at, edge := l.locate(index)
	line := &l.Lines[at]
	if next := edge + step; next >= 0 && next < len(line.cells) && line.cells[next].caret != noCaret {
		return int(line.cells[next].caret)
	}
	forward := (step < 0) == line.RightToLeft
	switch {
	case forward && at+1 < len(l.Lines):
		return l.Lines[at+1].Start
	case !forward && at > 0:
		return l.Lines[at-1].lastCaret()
	default:
		return int(line.cells[edge].caret)
	}
}

// lastCaret returns the index of the caret that is farthest along the line, in its paragraph's direction.
func (l *Line) lastCaret() int {
	edge := len(l.cells) - 1
	inward := -1
	if l.RightToLeft {
		edge = 0
		inward = 1
	}
	if l.cells[edge].caret == noCaret {
		edge += inward
	}
	return int(l.cells[edge].caret)
}

// CaretAt returns the index of the line's caret that is nearest to x.
func (l *Line) CaretAt(x float32) int {
	var nearest *cell
	for i := range l.cells {
		c := &l.cells[i]
		if c.caret != noCaret && (nearest == nil || x >= (nearest.left+c.left)/2) {
			nearest = c
		}
	}
	return int(nearest.caret)
}

// Selected yields the left and right ends of each stretch of the line whose graphemes start in a range of bytes.
func (l *Line) Selected(from, to int) iter.Seq2[float32, float32] {
	return func(yield func(left, right float32) bool) {
		if to <= l.Start || from >= l.End {
			return
		}
		count := len(l.cells) - 1
		for first := 0; first < count; first++ {
			end := first
			for end < count && int(l.cells[end].start) >= from && int(l.cells[end].start) < to {
				end++
			}
			left := l.cells[first].left
			right := l.cells[end].left
			if right > left && !yield(left, right) {
				return
			}
			first = end
		}
	}
}
