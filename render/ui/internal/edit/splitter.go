package edit

import (
	"iter"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// Splitter finds the characters of one text at a time, as the pen does when it places a caret. It keeps its
// memory from one text to the next. The zero value is ready for use.
type Splitter struct {
	segmenter segmenter.Segmenter
	runes     []rune
}

// Characters yields the offset and the text of each grapheme cluster.
func (s *Splitter) Characters(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s.runes = s.runes[:0]
		for _, r := range text {
			s.runes = append(s.runes, r)
		}
		s.segmenter.Init(s.runes)

		// The segmenter's own byte offsets are wrong for invalid UTF-8, which a game's text may hold.
		end := 0
		graphemes := s.segmenter.GraphemeIterator()
		for graphemes.Next() {
			start := end
			for range graphemes.Grapheme().Text {
				_, size := utf8.DecodeRuneInString(text[end:])
				end += size
			}
			if !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// Start returns where the character that holds the byte at an offset starts. Its cost does not depend on what
// comes after the offset.
func (s *Splitter) Start(text string, offset int) int {
	// Two ASCII bytes are two characters, unless they are CR and LF. This spares most labels a pass in every frame.
	if 0 < offset && offset < len(text) && max(text[offset-1], text[offset]) < utf8.RuneSelf && text[offset] != '\n' {
		return offset
	}
	for at, c := range s.Characters(text[:min(offset+utf8.UTFMax, len(text))]) {
		if at+len(c) > offset {
			return at
		}
	}
	return len(text)
}
