//go:build !js

package profiles

import "testing"

func TestTypeArgumentsAreLeftOutOfNames(t *testing.T) {
	for name, want := range map[string]string{
		"main.steer.func1":     "main.steer.func1",
		"/home/me/[old]/a.go":  "/home/me/[old]/a.go",
		"a.Main[go.shape.int]": "a.Main[...]",
		"a.Cut[go.shape.[3":    "a.Cut[go.shape.[3",
		"main.f.(*Query2[go.shape.struct { A [3]int },go.shape.[]b.C[int]]).Rows.Of[go.shape.int].func1": "main.f.(*Query2[...]).Rows.Of[...].func1",
	} {
		if got := withoutTypeArguments([]byte(name)); string(got) != want {
			t.Errorf("%s became %s, want %s", name, got, want)
		}
	}
}

func TestAProfileInAnotherFormatIsRefused(t *testing.T) {
	for _, fields := range []string{"\x32\x05abc", "\x32", "\x0d\x01\x02\x03\x04"} {
		if got, err := shortenStrings([]byte(fields)); err == nil {
			t.Errorf("%q became %q", fields, got)
		}
	}
}
