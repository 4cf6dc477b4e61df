package input

import (
	"strings"
	"testing"
)

func TestEveryKeyNameReadsBackInAnyCase(t *testing.T) {
	named := 0
	for i := range keyCount {
		key := Key(i)
		text, err := key.MarshalText()
		if (err == nil) != key.Valid() {
			t.Errorf("%v: MarshalText gives %v", key, err)
		}
		if err != nil {
			continue
		}
		named++
		for _, name := range []string{key.String(), strings.ToLower(string(text)), strings.ToUpper(string(text))} {
			var got Key
			if err := got.UnmarshalText([]byte(name)); err != nil || got != key {
				t.Errorf("%q reads as %v, %v; want %v", name, got, err, key)
			}
		}
	}
	if want := 105 + 94 + 12 + 31; named != want {
		t.Errorf("%d keys have names, want %d: an ISO keyboard, rarer keys, a mouse and a gamepad", named, want)
	}
}

func TestOtherSpellings(t *testing.T) {
	for name, want := range map[string]Key{
		"Esc": KeyEscape, "RETURN": KeyEnter, "left shift": KeyLeftShift, "page_up": KeyPageUp,
		" w ": KeyW, "ArrowUp": KeyArrowUp, "-": KeyMinus, "Mouse Left": MouseLeft,
	} {
		if got, err := ParseKey(name); err != nil || got != want {
			t.Errorf("ParseKey(%q) = %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestUnknownNameListsTheKnownOnes(t *testing.T) {
	for _, name := range []string{"", " ", "F25", "Shift", "Key(0)"} {
		key := KeyA
		err := key.UnmarshalText([]byte(name))
		if err == nil || key != KeyA {
			t.Fatalf("%q reads as %v, %v", name, key, err)
		}
		for _, want := range []string{`"` + name + `"`, "A to Z", "LeftShift", "MouseRight"} {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%q lacks %s", err, want)
			}
		}
	}
}
