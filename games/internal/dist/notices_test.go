package dist

import (
	"strings"
	"testing"
)

func noticesFor(t *testing.T, system, program string) (string, error) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	p := packingFor(t)
	p.Packages = []string{program}
	found, err := noticesOf(must(p.findGames(must(targetOf(system, "linux", "amd64"))))[0])
	return string(found.text()), err
}

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	notices := must(noticesFor(t, linux, "../../bountyhunter"))
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/ByteArena/box2d", "LICENSE-SQLITE", "Bigelow & Holmes"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(notices, "pgregory.net/rapid") {
		t.Error("the notices have a library that only tests use")
	}
}

func TestADependencyNeedsALicence(t *testing.T) {
	enterModule(t, tree{
		"go.mod":                  "module pong\n\ngo 1.26\n\nrequire example.com/lib v1.0.0\n\nreplace example.com/lib => ./lib\n",
		"main.go":                 "package main\n\nimport (\n_ \"embed\"\n_ \"example.com/lib/deep\"\n)\n\n//go:embed fonts/OFL.txt\nvar font string\n",
		"fonts/OFL.txt":           "the font's terms",
		"LICENSE":                 "the game's terms", // which do not cover another module, though that lies inside
		"lib/go.mod":              "module example.com/lib\n",
		"lib/deep/license.go":     "package deep\n",
		"lib/elsewhere/COPYRIGHT": "not linked",
	})
	_, err := noticesFor(t, web, ".")
	wantError(t, err, "no licence for example.com/lib/deep", "put a file LICENSE in", "/lib,")

	tree{"lib/License.md": "the library's terms"}.writeTo(t, ".")
	notices := must(noticesFor(t, web, "."))
	for _, want := range []string{"example.com/lib v1.0.0: License.md ====\n\nthe library's terms", "the font's terms", "the game's terms"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q:\n%s", want, notices)
		}
	}
}
