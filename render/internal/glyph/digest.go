package glyph

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// This file works around a fault in go-text/typesetting v0.3.5. harfbuzz.NewFont makes a digest, a Bloom filter of
// three masks, of the glyphs that each lookup and each subtable covers. Its setDigest.addRange ignores a range once
// any one mask is full, so the shaper passes over glyphs of large lookups. Noto Sans loses the kerning of "ТА" that
// way. A digest may safely hold too much, so while the digests are made, each large one is first given every glyph.

// fullMask is the fewest glyphs that can fill a mask.
const fullMask = 63

var everyGlyph = tables.RangeRecord{EndGlyphID: math.MaxUint16}

// newShaper is harfbuzz.NewFont with complete digests. It leaves the face as it found it.
func newShaper(face *font.Face) *harfbuzz.Font {
	gsub := face.GSUB.Lookups
	gpos := face.GPOS.Lookups
	widened := widenedRanges{}
	defer func() {
		face.GSUB.Lookups = gsub
		face.GPOS.Lookups = gpos
		for first, original := range widened {
			*first = original
		}
	}()

	// A lookup's digest starts with an extra subtable, which afterwards covers only a glyph that no font has.
	extra := tables.Coverage2{Ranges: []tables.RangeRecord{{StartGlyphID: math.MaxUint16, EndGlyphID: math.MaxUint16}}}
	widened.widen(extra)
	face.GSUB.Lookups = slices.Clone(gsub)
	for i := range gsub {
		lookup := &face.GSUB.Lookups[i]
		lookup.Subtables = widenLookup[tables.GSUBLookup](widened, lookup.Subtables, tables.LigatureSubs{Coverage: extra})
	}
	face.GPOS.Lookups = slices.Clone(gpos)
	for i := range gpos {
		lookup := &face.GPOS.Lookups[i]
		lookup.Subtables = widenLookup[tables.GPOSLookup](widened, lookup.Subtables, tables.MarkLigPos{MarkCoverage: extra})
	}
	return harfbuzz.NewFont(face)
}

// widenedRanges holds the ranges that have been set to everyGlyph, with their true values.
type widenedRanges map[*tables.RangeRecord]tables.RangeRecord

// widen makes the first range of a coverage hold every glyph.
func (w widenedRanges) widen(coverage tables.Coverage2) {
	first := &coverage.Ranges[0]
	if _, done := w[first]; !done {
		w[first] = *first
		*first = everyGlyph
	}
}

// widenLookup widens a lookup's large subtables, and returns them all, with extra if the lookup is large.
func widenLookup[Subtable interface{ Cov() tables.Coverage }](w widenedRanges, subtables []Subtable, extra Subtable) []Subtable {
	total := 0
	hasRanges := false
	for _, subtable := range subtables {
		coverage := subtable.Cov()
		if coverage == nil {
			continue
		}
		total += coverage.Len()
		if ranges, ok := coverage.(tables.Coverage2); ok {
			hasRanges = true
			if ranges.Len() >= fullMask {
				w.widen(ranges)
			}
		}
	}
	if total < fullMask || !hasRanges {
		return subtables
	}
	at := 0
	if _, isReverse := any(subtables[0]).(tables.ReverseChainSingleSubs); isReverse {
		at = 1 // the shaper takes a lookup's direction from its first subtable
	}
	return slices.Insert(slices.Clone(subtables), at, extra)
}
