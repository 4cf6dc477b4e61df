package glyph

import "unicode"

// Covers reports whether each character of a text is in one of the font's faces. It reports none as missing.
func (f *Font) Covers(text string) bool {
	for _, r := range text {
		found := unicode.IsControl(r) || mayBeBlank(r) && !unicode.Is(unicode.Co, r) // icon fonts have ink for private use
		for _, face := range f.faces {
			found = found || !face.broken && face.content(face.nominal(r)) > blank
		}
		if !found {
			return false
		}
	}
	return true
}
