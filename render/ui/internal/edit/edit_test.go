package edit

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

const family = "👩\u200d👩\u200d👧"

func TestInsert(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"\uFEFFtwo\r\nlines\tand\x00\x1b more\r\n", 99, "two lines and more"},
		{"日本語です", 3, "日本語"},
		{"ab" + family, 6, "ab"},
		{"ae\u0301", 2, "a"},
		{"🇫🇷🇩🇪", 3, "🇫🇷"},
	} {
		l := Line{Limit: c.limit}
		l.Insert(c.text)
		if l.Text != c.want || l.Caret != len(c.want) {
			t.Errorf("%q gives %+v, want %q", c.text, l, c.want)
		}
	}
}

func TestAByteThatIsNotUTF8IsOneCharacter(t *testing.T) {
	l := Line{Text: "Zo\xeb\xff!"}
	for want := 1; want <= len(l.Text); want++ {
		l.Move(l.After(false), false)
		if l.Caret != want {
			t.Fatalf("the caret is at %d, want %d", l.Caret, want)
		}
	}
}

func TestStartFindsTheCharacterOfEachByte(t *testing.T) {
	const text = "ab\r\ne\u0301🇫🇷🇩🇪1\ufe0f\u20e3" + family + "z"
	var whole, s Splitter
	for at, c := range whole.Characters(text) {
		for offset := at; offset < at+len(c); offset++ {
			if got := s.Start(text, offset); got != at {
				t.Errorf("the character of byte %d starts at %d, want %d", offset, got, at)
			}
		}
	}
}

func TestMoves(t *testing.T) {
	l := Line{Text: "one, twö " + family}
	l.Move(len(l.Text), false)
	if got := l.Text[l.Before(false):]; got != family {
		t.Errorf("the last character is %q", got)
	}
	l.Move(l.Before(true), false)
	if l.Text[l.Caret:l.After(true)] != "twö" {
		t.Errorf("the last word is %q", l.Text[l.Caret:l.After(true)])
	}
	for caret, want := range map[int]string{0: "one", 2: "one", 3: "one", 5: "twö", 9: "twö"} {
		l.Move(caret, false)
		l.SelectWord()
		if l.Text[l.Anchor:l.Caret] != want {
			t.Errorf("the word at %d is %q, want %q", caret, l.Text[l.Anchor:l.Caret], want)
		}
	}
}

func TestRandomEditsNeverSplitACharacter(t *testing.T) {
	pieces := []string{"a", " ", "\u0301", "🇫", "🇷", family, "\u200d", "한", "\u1161", "\r\n", "long text"}
	rng := rand.New(rand.NewPCG(1, 2))
	l := Line{Limit: 12}
	coin := func() bool { return rng.IntN(2) == 0 }
	steps := []func(){
		func() { l.Insert(pieces[rng.IntN(len(pieces))]) }, func() { l.Insert(pieces[rng.IntN(len(pieces))]) },
		func() { l.Move(l.Before(coin()), coin()) }, func() { l.Move(l.After(coin()), coin()) },
		func() { l.Erase(l.Before(false)) }, func() { l.Erase(l.After(coin())) }, l.SelectWord,
	}
	for range 20_000 {
		steps[rng.IntN(len(steps))]()
		places := map[int]bool{len(l.Text): true}
		for at := range l.Splitter.Characters(l.Text) {
			places[at] = true
		}
		if !places[l.Caret] || !places[l.Anchor] || utf8.RuneCountInString(l.Text) > l.Limit || strings.ContainsFunc(l.Text, unicode.IsControl) {
			t.Fatalf("%+q with the caret at %d and the anchor at %d", l.Text, l.Caret, l.Anchor)
		}
	}
}
