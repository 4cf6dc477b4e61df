package input_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/input"
)

func TestLabelsAreWhatKeycapsShow(t *testing.T) {
	r := newRig(t)
	for character, want := range map[rune]string{
		'z': "Z", 'ö': "Ö", 'ц': "Ц", 'i': "I", '/': "/", 'ß': "ß", 'µ': "µ", 'ς': "ς", 'წ': "წ", 'ש': "ש", '\u0e31': "◌\u0e31",
		0: "W", '\t': "W", ' ': "W", '\u200c': "W", -1: "W", 0xd800: "W",
	} {
		r.SetLayout(map[input.Key]rune{input.KeyW: character})
		expect(t, []string{r.KeyLabel(input.KeyW)}, want)
	}

	r.SetLayout(map[input.Key]rune{input.KeyI: 'ı', input.KeyApostrophe: 'i', input.KeyPad1: '1', input.KeyEnter: 'x'})
	var got []string
	for _, key := range []input.Key{input.KeyI, input.KeyApostrophe, input.KeyPad1, input.KeyEnter, input.KeyW, input.GamepadA} {
		got = append(got, r.KeyLabel(key))
	}
	expect(t, got, "I", "İ", "Pad1", "Enter", "W", "GamepadA")
}
