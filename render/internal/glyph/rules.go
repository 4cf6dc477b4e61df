package glyph

import (
	"iter"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file turns each form of a lookup's rules into a sequence of sets of characters, and notes it; see lookups.go.

// setIndex returns which of a subtable's sets of rules start with a glyph.
type setIndex func(tables.GlyphID) (int, bool)

// matches gives the characters that each value in a rule stands for. A value is a glyph or a class.
type matches = map[uint16]charSet

// setsOf yields the characters of each glyph in a coverage, with the set of rules that start with that glyph.
func setsOf[Set any](r *ruleReader, sets []Set, first tables.Coverage, index setIndex) iter.Seq2[charSet, Set] {
	return func(yield func(charSet, Set) bool) {
		for _, id := range r.glyphs {
			_, covered := first.Index(id)
			i, _ := index(id)
			if covered && i < len(sets) && r.steps < maxSteps && !yield(r.byGlyph[id], sets[i]) {
				return
			}
		}
	}
}

func (r *ruleReader) noteContexts(first tables.Coverage, sets []tables.SequenceRuleSet, index setIndex, input matches) {
	for chars, set := range setsOf(r, sets, first, index) {
		for _, rule := range set.SeqRule {
			r.noteRule(chars, tables.ChainedSequenceRule{InputSequence: rule.InputSequence}, nil, input, nil)
		}
	}
}

func (r *ruleReader) noteClassChains(first tables.Coverage, t tables.ChainedSequenceContextFormat2) {
	r.noteChains(first, t.ChainedClassSeqRuleSet, classIndex(t.InputClassDef),
		r.classes(t.BacktrackClassDef), r.classes(t.InputClassDef), r.classes(t.LookaheadClassDef))
}

func (r *ruleReader) noteChains(first tables.Coverage, sets []tables.ChainedSequenceRuleSet, index setIndex, before, input, after matches) {
	for chars, set := range setsOf(r, sets, first, index) {
		for _, rule := range set.ChainedSeqRules {
			if len(rule.SeqLookupRecords) > 0 {
				r.noteRule(chars, rule, before, input, after)
			}
		}
	}
}

// noteRule notes a rule whose input starts with one of some characters.
func (r *ruleReader) noteRule(first charSet, rule tables.ChainedSequenceRule, before, input, after matches) {
	r.sequence = r.sequence[:0]
	for _, value := range slices.Backward(rule.BacktrackSequence) {
		r.sequence = append(r.sequence, before[value])
	}
	r.sequence = append(r.sequence, first)
	for _, value := range rule.InputSequence {
		r.sequence = append(r.sequence, input[value])
	}
	for _, value := range rule.LookaheadSequence {
		r.sequence = append(r.sequence, after[value])
	}
	r.note(r.sequence...)
}

// noteCoverages notes a rule that has a coverage for each place.
func (r *ruleReader) noteCoverages(before, input, after []tables.Coverage) {
	r.sequence = r.sequence[:0]
	for _, coverage := range slices.Backward(before) {
		r.sequence = append(r.sequence, r.covered(coverage))
	}
	for _, coverage := range slices.Concat(input, after) {
		r.sequence = append(r.sequence, r.covered(coverage))
	}
	r.note(r.sequence...)
}

// note notes a rule that acts on a sequence. It chooses the pair of places that is rarest.
func (r *ruleReader) note(sequence ...charSet) {
	r.steps += len(sequence)
	if slices.Contains(sequence, charSet{}) {
		return
	}
	if len(sequence) == 1 {
		r.simple = r.simple.without(sequence[0])
		return
	}
	weight := func(i int) int { return sequence[i].weight() * sequence[i+1].weight() }
	rarest := 0
	for i := range len(sequence) - 1 {
		if weight(i) < weight(rarest) {
			rarest = i
		}
	}
	for left := range sequence[rarest].all() {
		r.steps++
		r.contextual[left] = r.contextual[left].with(sequence[rarest+1])
	}
}

// covered returns the characters in a coverage.
func (r *ruleReader) covered(coverage tables.Coverage) (set charSet) {
	r.steps += len(r.glyphs)
	if coverage == nil {
		return set
	}
	for _, id := range r.glyphs {
		if _, ok := coverage.Index(id); ok {
			set = set.with(r.byGlyph[id])
		}
	}
	return set
}

// classes returns the characters of each class.
func (r *ruleReader) classes(definition tables.ClassDef) matches {
	r.steps += len(r.glyphs)
	classes := matches{}
	index := classIndex(definition)
	for _, id := range r.glyphs {
		class, _ := index(id)
		classes[uint16(class)] = classes[uint16(class)].with(r.byGlyph[id])
	}
	return classes
}

// classIndex returns a function that gives a glyph's class. Without a definition, all are in class 0.
func classIndex(definition tables.ClassDef) setIndex {
	return func(id tables.GlyphID) (int, bool) {
		if definition == nil {
			return 0, true
		}
		class, _ := definition.Class(id)
		return int(class), true
	}
}
