// Package edit is one line of text with a caret and a selection.
//
// Places are byte offsets, and always lie between grapheme clusters, so that an accented
// letter or a flag is never split by a move, a deletion or the limit on length.
// A "character" here is one such cluster.
package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is text being edited. The selection lies between Anchor and Caret.
type Line struct {
	Text          string
	Caret, Anchor int
	Limit         int // the longest that Insert lets Text become, in code points
	Splitter      Splitter
}

// Selection returns the selection's ends in order.
func (l *Line) Selection() (from, to int) { return min(l.Caret, l.Anchor), max(l.Caret, l.Anchor) }

// Move puts the caret at a place. The selection ends unless extend is set.
func (l *Line) Move(to int, extend bool) {
	l.Caret = to
	if !extend {
		l.Anchor = to
	}
}

// Before returns the place one character before the caret, or if word is set, the start of the word there.
func (l *Line) Before(word bool) (place int) {
	inWord := false
	for at, c := range l.Splitter.Characters(l.Text[:l.Caret]) {
		if !word || isWordCharacter(c) && !inWord {
			place = at
		}
		inWord = isWordCharacter(c)
	}
	return place
}

// After returns the place one character after the caret, or if word is set, the end of the word there.
func (l *Line) After(word bool) int {
	inWord := false
	for at, c := range l.Splitter.Characters(l.Text[l.Caret:]) {
		if at > 0 && (!word || inWord && !isWordCharacter(c)) {
			return l.Caret + at
		}
		inWord = isWordCharacter(c)
	}
	return len(l.Text)
}

// SelectWord selects the word that the caret touches, or else the next one.
func (l *Line) SelectWord() {
	l.Caret = l.Before(false) // step back first, so that a caret at a word's end selects that word
	l.Caret = l.After(true)
	l.Anchor = l.Before(true)
}

func isWordCharacter(character string) bool {
	r, _ := utf8.DecodeRuneInString(character)
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_'
}

// Erase deletes the selection, or if there is none, from the caret to a place.
func (l *Line) Erase(to int) {
	if l.Caret == l.Anchor {
		l.Anchor = to
	}
	l.replace("")
}

// Insert replaces the selection with as much of text as the limit allows. Line breaks and
// tabs become spaces, except at the ends, and other control characters are dropped. If
// nothing is left to insert, the selection stays.
func (l *Line) Insert(text string) {
	from, to := l.Selection()
	room := l.Limit - utf8.RuneCountInString(l.Text[:from]) - utf8.RuneCountInString(l.Text[to:])
	text = strings.Trim(text, "\r\n\t\uFEFF") // U+FEFF is a byte-order mark
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.Map(printable, text)
	for at := range text {
		if room <= 0 {
			text = text[:l.Splitter.Start(text, at)]
			break
		}
		room--
	}
	if text != "" {
		l.replace(text)
	}
}

// printable returns what stands for r in a line, or -1 if r is to be dropped.
func printable(r rune) rune {
	switch {
	case strings.ContainsRune("\r\n\t\u0085\u2028\u2029", r): // the last three are Unicode's other line breaks
		return ' '
	case unicode.IsControl(r):
		return -1
	default:
		return r
	}
}

// replace replaces the selection with text, and puts the caret after it.
func (l *Line) replace(text string) {
	from, to := l.Selection()
	l.Text = l.Text[:from] + text + l.Text[to:]
	place := len(l.Text)
	for at := range l.Splitter.Characters(l.Text) { // the text on both sides of the caret may have joined into one character
		if at >= from+len(text) {
			place = at
			break
		}
	}
	l.Move(place, false)
}
