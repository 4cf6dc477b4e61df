package input

import "unicode"

// A Key is a position on the keyboard, and the player's layout decides what that position types. A key's name, which
// is stored in settings, is the same under every layout. Its label, which is shown to the player, follows the layout.

// SetLayout reports the character that each key types by itself under the player's layout, in place of the layout
// that was reported before. It ignores the keys whose label is a word everywhere, such as Space and those of the
// number pad.
func (d *Devices) SetLayout(characters map[Key]rune) {
	var casing unicode.SpecialCase
	for _, r := range characters {
		if r == 'ı' { // a Turkish layout, which has keys for both I and İ
			casing = unicode.TurkishCase
		}
	}
	d.labels = make(map[Key]string, len(characters))
	for key, r := range characters {
		if key.followsLayout() && unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			d.labels[key] = keycap(r, casing)
		}
	}
}

// KeyLabel returns what to call a key when showing it to the player: "Z" for [KeyW] on a French keyboard, and "Ö" for
// [KeySemicolon] on a German one. For a key that types no character, and while no source has reported a layout, it is
// [Key.String]. The layout can change at any time, so ask in every frame. KeyLabel does not allocate.
//
// A Draw system gets the devices with engine.ReadResource.
func (d *Devices) KeyLabel(key Key) string {
	if label, ok := d.labels[key]; ok {
		return label
	}
	return key.String()
}

// followsLayout reports whether k is in the block of keys that type characters.
func (k Key) followsLayout() bool {
	return k >= KeyA && k <= Key0 || k >= KeyMinus && k <= KeySlash || k == KeyISOBackslash || k == KeyRo || k == KeyYen
}

// keycap returns a character as it is printed on a key.
func keycap(r rune, casing unicode.SpecialCase) string {
	upper := casing.ToUpper(r)
	switch {
	case unicode.IsMark(r): // such as a Thai vowel, which needs a base to be drawn on
		return "◌" + string(r)
	case casing.ToLower(upper) != r, unicode.Is(unicode.Georgian, r):
		// The capitals of ς and µ belong to other keys, and Georgian keys show no capitals.
		return string(r)
	default:
		return string(upper)
	}
}
