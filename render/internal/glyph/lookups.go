package glyph

import (
	"iter"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file reads a face's GSUB and GPOS lookups, to find the plain text (see plain.go) that they could do more to
// than kern.
//
// A rule of a lookup acts only where a sequence of glyphs matches. If some place in that sequence matches no plain
// character, the rule never acts on plain text. Otherwise two neighbouring places are noted: a text without such a
// pair cannot match. So in a text without any noted pair, no first substitution happens, and hence none at all.
// What is left is the adjustment of single glyphs and of pairs, which add up. Whatever is in doubt is noted too.

// defaultFeatures are the features that the shaper applies to Latin text from left to right.
const defaultFeatures = "rvrn ltra ltrm rand Harf HARF Buzz BUZZ abvm blwm ccmp locl mark mkmk rlig calt clig curs dist kern liga rclt"

// plainRules says which plain text a face only kerns.
type plainRules struct {
	simple     charSet             // the characters that no rule acts on by themselves
	contextual [plainCount]charSet // for each character, those after it that a rule may need
	hasLookups bool                // otherwise there is not even kerning
}

// ruleReader makes plainRules.
type ruleReader struct {
	plainRules
	glyphs   [plainCount]tables.GlyphID
	mapped   charSet // the characters whose glyphs are ordinary ones, which no lookup skips as marks or ligatures
	byGlyph  map[uint16]charSet
	sequence []charSet // the rule at hand
	steps    int       // how much has been read
}

// readRules reads a face's rules. If they are beyond it, no character is simple.
func readRules(face *Face) (rules *plainRules) {
	rules = &plainRules{}
	defer face.survive()
	f := face.source
	if len(f.Morx) > 0 || len(f.Kerx) > 0 || !f.Trak.IsEmpty() { // Apple's tables
		return rules
	}
	for _, subtable := range f.Kern {
		if _, ofPairs := subtable.Data.(font.SimpleKerns); !ofPairs || subtable.IsCrossStream() {
			return rules
		}
	}

	r := newRuleReader(face)
	r.hasLookups = len(f.Kern)+len(f.GSUB.Lookups)+len(f.GPOS.Lookups) > 0
	for i, isActive := range activeLookups(&f.GSUB.Layout, len(f.GSUB.Lookups), f.Coords()) {
		for _, subtable := range f.GSUB.Lookups[i].Subtables {
			if isActive && !r.read(subtable, f.GSUB.Lookups[i].Flag) {
				return rules
			}
		}
	}
	for i, isActive := range activeLookups(&f.GPOS.Layout, len(f.GPOS.Lookups), f.Coords()) {
		for _, subtable := range f.GPOS.Lookups[i].Subtables {
			if isActive && !r.read(subtable, f.GPOS.Lookups[i].Flag) {
				return rules
			}
		}
	}
	*rules = r.plainRules
	return rules
}

func newRuleReader(face *Face) *ruleReader {
	r := &ruleReader{byGlyph: map[uint16]charSet{}}
	gdef := &face.source.GDEF
	for i := range plainCount {
		char, ok := plainRune(i)
		id := tables.GlyphID(face.nominal(char))
		if !ok || id == 0 || gdef.GlyphClassDef != nil && gdef.GlyphProps(id)&(tables.GPMark|tables.GPLigature) != 0 {
			continue
		}
		r.glyphs[i] = id
		r.mapped.add(uint8(i))
		set := r.byGlyph[id]
		set.add(uint8(i))
		r.byGlyph[id] = set
	}
	r.simple = r.mapped
	return r
}

// activeLookups says of each lookup whether the shaper may apply it to Latin text in no particular language.
func activeLookups(layout *font.Layout, lookups int, coords []font.VarCoord) []bool {
	features := make([]bool, len(layout.Features))
	for _, script := range layout.Scripts {
		if tag := script.Tag.String(); tag != "latn" && tag != "DFLT" && tag != "dflt" {
			continue
		}
		const dflt = 'd'<<24 | 'f'<<16 | 'l'<<8 | 't'
		for _, index := range []int{-1, script.FindLanguage(dflt)} { // -1 gives the default language
			language := script.GetLangSys(uint16(index))
			for _, i := range language.FeatureIndices {
				if int(i) < len(features) && strings.Contains(defaultFeatures, layout.Features[i].Tag.String()) {
					features[i] = true
				}
			}
			if i := language.RequiredFeatureIndex; int(i) < len(features) {
				features[i] = true
			}
		}
	}

	active := make([]bool, lookups)
	activate := func(feature int, indices []uint16) {
		for _, i := range indices {
			if feature < len(features) && features[feature] && int(i) < lookups {
				active[i] = true
			}
		}
	}
	for i, feature := range layout.Features {
		activate(i, feature.LookupListIndices)
	}
	if variation := layout.FindVariationIndex(coords); variation >= 0 {
		for _, s := range layout.FeatureVariations[variation].Substitutions.Substitutions {
			activate(int(s.FeatureIndex), s.AlternateFeature.LookupListIndices)
		}
	}
	return active
}

// maxSteps bounds the time that a font can take. Real ones need a hundredth of it.
const maxSteps = 1 << 24

// read notes the rules of a subtable. It returns false once too much has been read.
func (r *ruleReader) read(subtable interface{ Cov() tables.Coverage }, flag uint16) bool {
	const ignoreBaseGlyphs = 1 << 1
	coverage := subtable.Cov()
	first := r.covered(coverage)
	switch {
	case first == charSet{}:
	case flag&ignoreBaseGlyphs != 0: // its neighbours may lie at any distance
		r.note(first)
	default:
		r.readByType(subtable, coverage, first)
	}
	return r.steps < maxSteps
}

// readByType notes the rules of a subtable. first is the characters in its coverage.
func (r *ruleReader) readByType(subtable any, coverage tables.Coverage, first charSet) {
	glyphs := r.byGlyph
	switch t := subtable.(type) {
	case tables.SinglePos:
	case tables.PairPos:
		r.readByType(t.Data, coverage, first)
	case tables.PairPosData1:
		r.notePairPositions(first, t.ValueFormat2)
	case tables.PairPosData2:
		r.notePairPositions(first, t.ValueFormat2)
	case tables.LigatureSubs:
		for char, set := range setsOf(r, t.LigatureSets, first, coverage.Index) {
			for _, ligature := range set.Ligatures {
				r.noteRule(char, tables.ChainedSequenceRule{InputSequence: ligature.ComponentGlyphIDs}, nil, glyphs, nil)
			}
		}
	case tables.ContextualSubs:
		r.readByType(t.Data, coverage, first)
	case tables.ContextualPos:
		r.readByType(t.Data, coverage, first)
	case tables.ChainedContextualSubs:
		r.readByType(t.Data, coverage, first)
	case tables.ChainedContextualPos:
		r.readByType(t.Data, coverage, first)
	case tables.ContextualSubs1:
		r.noteContexts(first, t.SeqRuleSet, coverage.Index, glyphs)
	case tables.ContextualPos1:
		r.noteContexts(first, t.SeqRuleSet, coverage.Index, glyphs)
	case tables.ContextualSubs2:
		r.noteContexts(first, t.ClassSeqRuleSet, classIndex(t.ClassDef), r.classes(t.ClassDef))
	case tables.ContextualPos2:
		r.noteContexts(first, t.ClassSeqRuleSet, classIndex(t.ClassDef), r.classes(t.ClassDef))
	case tables.ContextualSubs3:
		r.noteCoverages(nil, t.Coverages, nil)
	case tables.ContextualPos3:
		r.noteCoverages(nil, t.Coverages, nil)
	case tables.ChainedContextualSubs1:
		r.noteChains(first, t.ChainedSeqRuleSet, coverage.Index, glyphs, glyphs, glyphs)
	case tables.ChainedContextualPos1:
		r.noteChains(first, t.ChainedSeqRuleSet, coverage.Index, glyphs, glyphs, glyphs)
	case tables.ChainedContextualSubs2:
		r.noteClassChains(first, tables.ChainedSequenceContextFormat2(t))
	case tables.ChainedContextualPos2:
		r.noteClassChains(first, tables.ChainedSequenceContextFormat2(t))
	case tables.ChainedContextualSubs3:
		if len(t.SeqLookupRecords) > 0 { // otherwise it is an exception to later rules, and does nothing itself
			r.noteCoverages(t.BacktrackCoverages, t.InputCoverages, t.LookaheadCoverages)
		}
	case tables.ChainedContextualPos3:
		r.noteCoverages(t.BacktrackCoverages, t.InputCoverages, t.LookaheadCoverages)
	default:
		r.note(first)
	}
}

// notePairPositions notes a table of pairs that adjusts the second glyph. The shaper then steps over that glyph, so
// whether a pair is adjusted depends on the one before it.
func (r *ruleReader) notePairPositions(first charSet, second tables.ValueFormat) {
	if second != 0 {
		r.note(first, r.mapped)
	}
}

// setIndex returns which of a subtable's sets of rules start with a glyph.
type setIndex func(tables.GlyphID) (int, bool)

// matches gives the characters that each value in a rule stands for. A value is a glyph or a class.
type matches = map[uint16]charSet

// setsOf yields each character in first, with the set of rules that start with it.
func setsOf[Set any](r *ruleReader, sets []Set, first charSet, index setIndex) iter.Seq2[uint8, Set] {
	return func(yield func(uint8, Set) bool) {
		for char := range first.all() {
			i, _ := index(r.glyphs[char])
			if i < len(sets) && r.steps < maxSteps && !yield(char, sets[i]) {
				return
			}
		}
	}
}

func (r *ruleReader) noteContexts(first charSet, sets []tables.SequenceRuleSet, index setIndex, input matches) {
	for char, set := range setsOf(r, sets, first, index) {
		for _, rule := range set.SeqRule {
			r.noteRule(char, tables.ChainedSequenceRule{InputSequence: rule.InputSequence}, nil, input, nil)
		}
	}
}

func (r *ruleReader) noteClassChains(first charSet, t tables.ChainedSequenceContextFormat2) {
	r.noteChains(first, t.ChainedClassSeqRuleSet, classIndex(t.InputClassDef),
		r.classes(t.BacktrackClassDef), r.classes(t.InputClassDef), r.classes(t.LookaheadClassDef))
}

func (r *ruleReader) noteChains(first charSet, sets []tables.ChainedSequenceRuleSet, index setIndex, before, input, after matches) {
	for char, set := range setsOf(r, sets, first, index) {
		for _, rule := range set.ChainedSeqRules {
			if len(rule.SeqLookupRecords) > 0 {
				r.noteRule(char, rule, before, input, after)
			}
		}
	}
}

// noteRule notes a rule whose input starts with a character.
func (r *ruleReader) noteRule(char uint8, rule tables.ChainedSequenceRule, before, input, after matches) {
	r.sequence = r.sequence[:0]
	for _, value := range slices.Backward(rule.BacktrackSequence) {
		r.sequence = append(r.sequence, before[value])
	}
	var first charSet
	first.add(char)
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
		for i, word := range sequence[0] {
			r.simple[i] &^= word
		}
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
		for i, word := range sequence[rarest+1] {
			r.contextual[left][i] |= word
		}
	}
}

// covered returns the characters in a coverage.
func (r *ruleReader) covered(coverage tables.Coverage) (set charSet) {
	r.steps += plainCount
	if coverage == nil {
		return set
	}
	for char := range r.mapped.all() {
		if _, ok := coverage.Index(r.glyphs[char]); ok {
			set.add(char)
		}
	}
	return set
}

// classes returns the characters of each class.
func (r *ruleReader) classes(definition tables.ClassDef) matches {
	r.steps += plainCount
	classes := matches{}
	index := classIndex(definition)
	for char := range r.mapped.all() {
		class, _ := index(r.glyphs[char])
		set := classes[uint16(class)]
		set.add(char)
		classes[uint16(class)] = set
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
