package glyph

import (
	"reflect"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
)

// Direction is the direction of a paragraph.
type Direction = bidi.Direction

// level is an embedding level of Unicode's bidirectional algorithm (UAX #9). Odd levels run from right to left.
type level uint8

func (l level) rightToLeft() bool { return l%2 == 1 }

// levelResolver finds the levels of paragraphs, and keeps its buffers between them.
type levelResolver struct {
	paragraph bidi.Paragraph
	runs      bidi.Runs
	text      []rune
	levels    []level
}

// resolve returns the level of each rune of a paragraph, and the paragraph's own.
func (r *levelResolver) resolve(paragraph []rune, direction Direction) (levels []level, base level) {
	r.text = r.text[:0]
	for _, c := range paragraph {
		if c != '\t' && unicode.IsControl(c) { // package bidi would end the paragraph at some of these
			c = '\u200b'
		}
		r.text = append(r.text, c)
	}
	r.text = append(r.text, ' ') // by rule L1, a final space has the paragraph's level
	r.runs = r.paragraph.Segment(r.text, direction)

	exact, hasExact := r.exactLevels()
	r.levels = r.levels[:0]
	for i := range r.runs.NumRuns() {
		run := r.runs.Run(i)
		for at := run.Start; at < run.End; at++ {
			l := level(run.Level)
			if hasExact {
				l = level(exact.Index(at).Int())
			}
			r.levels = append(r.levels, l)
		}
	}
	return r.levels[:len(paragraph)], r.levels[len(paragraph)]
}

// exactLevels returns the level of each rune, from a private field of r.runs.
//
// The runs that package bidi exports, like those of x/text, join neighbours that differ in level but not in direction. A number
// at the end of an Arabic phrase and the English after it are such neighbours, and must be ordered apart. A game may be built
// with a later go-text that lacks the field. Then ok is false, and each run's first level is the best that can be had.
func (r *levelResolver) exactLevels() (levels reflect.Value, ok bool) {
	levels = reflect.ValueOf(&r.runs).Elem().FieldByName("levels")
	return levels, levels.Kind() == reflect.Slice && levels.Len() == len(r.text) && levels.Index(0).CanInt()
}

// visualOrder appends to order the indices of levels, from left to right. This is rule L2.
func visualOrder(order []int, levels []level) []int {
	var highest level
	for i, l := range levels {
		order = append(order, i)
		highest = max(highest, l)
	}
	for l := highest; l > 0; l-- {
		for start := 0; start < len(order); start++ {
			end := start
			for end < len(order) && levels[order[end]] >= l {
				end++
			}
			slices.Reverse(order[start:end])
			start = end
		}
	}
	return order
}
