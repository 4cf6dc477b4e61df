package notices

import "testing"

func TestNoticesAreWrappedToFit(t *testing.T) {
	for text, want := range map[string]string{
		"fits":                "fits",
		"cannot save it\nnow": "cannot\nsave it\nnow",
		"in /a/löng/path ok":  "in\n/a/löng/\npath ok",
	} {
		if got := wrap(text, func(line string) bool { return len([]rune(line)) <= 8 }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := wrap("a b", func(string) bool { return false }); got != "a\nb" {
		t.Errorf("with no room, got %q", got)
	}
}
