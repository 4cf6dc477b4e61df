package glyph

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

// This file chooses a face for each grapheme. A grapheme is never split between faces, so a letter keeps its
// accents and an emoji sequence stays whole.

const (
	joiner        = '\u200d'
	keycap        = '\u20e3'
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	firstSymbol   = '\u2000' // an emoji below this, such as a digit or ©, is text unless a selector follows it
)

// The bounds of what a font remembers of its choices.
const (
	maxChoices      = 1 << 14
	maxChoiceLength = 16 // in runes
)

// faceFor returns the face to draw a grapheme in. It remembers its choices, since each face that is passed over
// takes a call of the shaper.
func (f *Font) faceFor(grapheme []rune) *Face {
	if len(grapheme) > maxChoiceLength {
		return f.chooseFace(grapheme)
	}
	key := make([]byte, 0, maxChoiceLength*utf8.UTFMax)
	for _, r := range grapheme {
		key = utf8.AppendRune(key, r)
	}
	face := f.choices[string(key)]
	if face == nil || face.broken {
		if f.choices == nil || len(f.choices) == maxChoices {
			f.choices = map[string]*Face{}
		}
		face = f.chooseFace(grapheme)
		f.choices[string(key)] = face
	}
	return face
}

// chooseFace returns the first face that can draw a grapheme in the form that it asks for. Failing that, it returns
// the first that can draw it in any form, then the first that has its base character, and then the built-in one.
func (f *Font) chooseFace(grapheme []rune) *Face {
	var second *Face
	for _, face := range f.faces {
		drawn := face.draws(grapheme)
		switch {
		case drawn == missing:
		case face.suits(grapheme, drawn):
			return face
		case second == nil:
			second = face
		}
	}
	switch {
	case second != nil:
		return second
	case len(grapheme) > 1:
		return f.faceFor(grapheme[:1])
	default:
		return f.builtIn()
	}
}

// draws returns what the face would draw for a grapheme. It is missing if a visible character would leave no ink.
func (f *Face) draws(grapheme []rune) content {
	if len(grapheme) == 1 && !f.broken {
		id := f.nominal(grapheme[0])
		drawn := f.content(id)
		if drawn > blank {
			return drawn
		}
		if drawn == missing && id != 0 && !mayBeBlank(grapheme[0]) {
			f.fail(fmt.Errorf("draw %#U: its glyph cannot be read, so the next font's is drawn", grapheme[0]))
		}
	}
	// Only the shaper knows whether the face can compose the grapheme from other characters.
	if !f.shape(run{paragraph: grapheme, end: len(grapheme), script: language.LookupScript(grapheme[0])}) {
		return missing
	}
	drawn := missing
	if mayBeBlank(grapheme[0]) {
		drawn = blank
	}
	for _, info := range f.buffer.Info {
		switch c := f.content(info.Glyph); c {
		case missing:
			return missing
		case monochrome, coloured:
			drawn = max(drawn, c)
		case blank, unexamined:
		}
	}
	return drawn
}

// suits reports whether what the face draws for a grapheme is the form that the grapheme asks for.
func (f *Face) suits(grapheme []rune, drawn content) bool {
	base := grapheme[0]
	switch {
	case len(grapheme) == 1:
		return !f.emoji || base >= firstSymbol && drawn != blank
	case grapheme[1] == textSelector:
		return drawn != coloured
	case slices.ContainsFunc(grapheme[1:], isEmojiPart), unicode.Is(unicode.So, base) && slices.Contains(grapheme, joiner):
		return drawn == coloured || f.emoji
	case unicode.Is(unicode.Variation_Selector, grapheme[1]):
		return f.hasVariant(base, grapheme[1])
	default:
		return true
	}
}

// isEmojiPart reports whether r makes an emoji of the characters before it.
func isEmojiPart(r rune) bool {
	isSkinTone := r >= 0x1f3fb && r <= 0x1f3ff
	isTag := r >= 0xe0020 && r <= 0xe007f
	return r == emojiSelector || r == keycap || isSkinTone || isTag || unicode.Is(unicode.Regional_Indicator, r)
}

// mayBeBlank reports whether a font is right to draw nothing for r.
func mayBeBlank(r rune) bool {
	const brailleBlank = '\u2800'
	return r == brailleBlank || unicode.In(r, unicode.Z, unicode.Cf, unicode.Co, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// isFormatting reports whether r only directs the layout, as a soft hyphen or a bidi mark does.
func isFormatting(r rune) bool {
	return unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}
