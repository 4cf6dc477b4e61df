package glyph

import (
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file reads a face's GSUB and GPOS lookups, to find the plain text (see plain.go) that they could do more to
// than kern.
//
// A substitution of one glyph for another does not depend on neighbours, so each character is taken to be any glyph
// that such substitutions can make of it. Any other rule acts only where a sequence of glyphs matches. If some place
// in that sequence matches no plain character, the rule never acts on plain text. Otherwise two neighbouring places
// are noted: a text without such a pair cannot match. So in a text without any noted pair, no such rule can be the
// first to act, and hence none does. What is left is the adjustment of single glyphs and of pairs, which add up.
// Whatever is in doubt is noted too.

// defaultFeatures are the features that the shaper applies to plain text from left to right.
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
	gdef     *tables.GDEF
	glyphs   []tables.GlyphID // all that a plain character may become by itself
	byGlyph  matches          // the characters that may become each
	sequence []charSet        // the rule at hand
	steps    int              // how much has been read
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

	subtables := activeSubtables(f, face.Language != "")
	r := newRuleReader(face)
	for grew := true; grew && r.steps < maxSteps; {
		grew = false
		for _, s := range subtables {
			if single, ok := s.table.(tables.SingleSubs); ok && r.addSubstitutes(single) {
				grew = true
			}
		}
	}
	for _, s := range subtables {
		r.read(s)
	}
	if r.steps < maxSteps {
		*rules = r.plainRules
		rules.hasLookups = len(f.Kern)+len(subtables) > 0
	}
	return rules
}

func newRuleReader(face *Face) *ruleReader {
	r := &ruleReader{gdef: &face.source.GDEF, byGlyph: matches{}}
	for i := range plainCount {
		char, ok := plainRune(i)
		if id := face.nominal(char); ok && id != 0 {
			set := only(uint8(i))
			r.simple = r.simple.with(set)
			r.addGlyph(tables.GlyphID(id), set)
		}
	}
	return r
}

// addGlyph records that some characters may become a glyph, and reports whether that is new.
func (r *ruleReader) addGlyph(id tables.GlyphID, chars charSet) bool {
	if r.gdef.GlyphClassDef != nil && r.gdef.GlyphProps(id)&(tables.GPMark|tables.GPLigature) != 0 {
		r.note(chars) // a lookup may skip such a glyph, and so match others that are not neighbours
		return false
	}
	before, known := r.byGlyph[id]
	if !known {
		r.glyphs = append(r.glyphs, id)
	}
	r.byGlyph[id] = before.with(chars)
	return r.byGlyph[id] != before
}

// addSubstitutes adds the glyphs that a subtable puts in the place of known ones, and reports whether any is new.
func (r *ruleReader) addSubstitutes(single tables.SingleSubs) (grew bool) {
	if r.steps >= maxSteps {
		return false
	}
	r.steps += len(r.glyphs)
	for _, id := range r.glyphs {
		i, covered := single.Cov().Index(id)
		if !covered {
			continue
		}
		substitute := id
		switch t := single.Data.(type) {
		case tables.SingleSubstData1:
			substitute += tables.GlyphID(t.DeltaGlyphID)
		case tables.SingleSubstData2:
			if i < len(t.SubstituteGlyphIDs) {
				substitute = t.SubstituteGlyphIDs[i]
			}
		}
		grew = r.addGlyph(substitute, r.byGlyph[id]) || grew
	}
	return grew
}

// subtable is a part of a lookup.
type subtable struct {
	table interface{ Cov() tables.Coverage }
	flag  uint16 // its lookup's
}

// activeSubtables returns the subtables that the shaper may apply to plain text.
func activeSubtables(f *font.Face, anyLanguage bool) (subtables []subtable) {
	for _, lookup := range activeLookups(&f.GSUB.Layout, f.GSUB.Lookups, f.Coords(), anyLanguage) {
		for _, table := range lookup.Subtables {
			subtables = append(subtables, subtable{table: table, flag: lookup.Flag})
		}
	}
	for _, lookup := range activeLookups(&f.GPOS.Layout, f.GPOS.Lookups, f.Coords(), anyLanguage) {
		for _, table := range lookup.Subtables {
			subtables = append(subtables, subtable{table: table, flag: lookup.Flag})
		}
	}
	return subtables
}

// activeLookups returns the lookups that the shaper may apply to plain text, in any language or in no particular one.
func activeLookups[Lookup any](layout *font.Layout, all []Lookup, coords []font.VarCoord, anyLanguage bool) (lookups []Lookup) {
	features := make([]bool, len(layout.Features))
	for _, script := range layout.Scripts {
		if tag := script.Tag.String(); tag != "latn" && tag != "zyyy" && tag != "DFLT" && tag != "dflt" {
			continue
		}
		const dflt = 'd'<<24 | 'f'<<16 | 'l'<<8 | 't'
		for index := -1; index < len(script.LangSys); index++ { // -1 gives the default language
			if !anyLanguage && index != -1 && index != script.FindLanguage(dflt) {
				continue
			}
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

	active := make([]bool, len(all))
	activate := func(feature int, indices []uint16) {
		for _, i := range indices {
			if feature < len(features) && features[feature] && int(i) < len(all) && !active[i] {
				active[i] = true
				lookups = append(lookups, all[i])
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
	return lookups
}

// maxSteps bounds the time that a font can take. Real ones stay far below it.
const maxSteps = 1 << 22

// read notes the rules of a subtable, unless too much has been read.
func (r *ruleReader) read(s subtable) {
	const ignoreBaseGlyphs = 1 << 1
	if r.steps >= maxSteps {
		return
	}
	coverage := s.table.Cov()
	first := r.covered(coverage)
	switch {
	case first == charSet{}:
	case s.flag&ignoreBaseGlyphs != 0: // its neighbours may lie at any distance
		r.note(first)
	default:
		r.readByType(s.table, coverage)
	}
}

// readByType notes the rules of a subtable. Its coverage holds the glyphs that they start with.
func (r *ruleReader) readByType(table any, coverage tables.Coverage) {
	glyphs := r.byGlyph
	switch t := table.(type) {
	case tables.SingleSubs, tables.SinglePos: // these do not depend on neighbours
	case tables.PairPos:
		r.readByType(t.Data, coverage)
	case tables.PairPosData1:
		r.notePairPositions(coverage, t.ValueFormat2)
	case tables.PairPosData2:
		r.notePairPositions(coverage, t.ValueFormat2)
	case tables.LigatureSubs:
		for chars, set := range setsOf(r, t.LigatureSets, coverage, coverage.Index) {
			for _, ligature := range set.Ligatures {
				r.noteRule(chars, tables.ChainedSequenceRule{InputSequence: ligature.ComponentGlyphIDs}, nil, glyphs, nil)
			}
		}
	case tables.ContextualSubs:
		r.readByType(t.Data, coverage)
	case tables.ContextualPos:
		r.readByType(t.Data, coverage)
	case tables.ChainedContextualSubs:
		r.readByType(t.Data, coverage)
	case tables.ChainedContextualPos:
		r.readByType(t.Data, coverage)
	case tables.ContextualSubs1:
		r.noteContexts(coverage, t.SeqRuleSet, coverage.Index, glyphs)
	case tables.ContextualPos1:
		r.noteContexts(coverage, t.SeqRuleSet, coverage.Index, glyphs)
	case tables.ContextualSubs2:
		r.noteContexts(coverage, t.ClassSeqRuleSet, classIndex(t.ClassDef), r.classes(t.ClassDef))
	case tables.ContextualPos2:
		r.noteContexts(coverage, t.ClassSeqRuleSet, classIndex(t.ClassDef), r.classes(t.ClassDef))
	case tables.ContextualSubs3:
		r.noteCoverages(nil, t.Coverages, nil)
	case tables.ContextualPos3:
		r.noteCoverages(nil, t.Coverages, nil)
	case tables.ChainedContextualSubs1:
		r.noteChains(coverage, t.ChainedSeqRuleSet, coverage.Index, glyphs, glyphs, glyphs)
	case tables.ChainedContextualPos1:
		r.noteChains(coverage, t.ChainedSeqRuleSet, coverage.Index, glyphs, glyphs, glyphs)
	case tables.ChainedContextualSubs2:
		r.noteClassChains(coverage, tables.ChainedSequenceContextFormat2(t))
	case tables.ChainedContextualPos2:
		r.noteClassChains(coverage, tables.ChainedSequenceContextFormat2(t))
	case tables.ChainedContextualSubs3:
		if len(t.SeqLookupRecords) > 0 { // otherwise it is an exception to later rules, and does nothing itself
			r.noteCoverages(t.BacktrackCoverages, t.InputCoverages, t.LookaheadCoverages)
		}
	case tables.ChainedContextualPos3:
		r.noteCoverages(t.BacktrackCoverages, t.InputCoverages, t.LookaheadCoverages)
	default:
		r.note(r.covered(coverage))
	}
}

// notePairPositions notes a table of pairs that adjusts the second glyph. The shaper then steps over that glyph, so
// whether a pair is adjusted depends on the one before it.
func (r *ruleReader) notePairPositions(first tables.Coverage, second tables.ValueFormat) {
	if second != 0 {
		r.note(r.covered(first), r.simple)
	}
}
