package dist

import (
	"os/exec"
	"strings"
	"testing"
)

func noticesFor(t *testing.T, system, program string, tags ...string) (string, error) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	p := packingFor(t)
	p.Packages = []string{program}
	p.Tags = strings.Join(tags, ",")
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

func TestNoticesFollowTheTags(t *testing.T) {
	notices := must(noticesFor(t, linux, "../../bountyhunter", "nonetplay", "noinspector", "nosqlite"))
	for library, want := range map[string]bool{"quic-go": false, "google/pprof": false, "modernc.org": false, "box2d": true} {
		if strings.Contains(notices, library) != want {
			t.Errorf("that the notices have %s is %v", library, !want)
		}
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

func TestOnlyLicencesAreCopiedIntoTheNotices(t *testing.T) {
	for want, names := range map[bool][]string{
		true:  {"LICENSE", "license", "License.md", "licence.TXT", "LICENSE-2.0", "LICENSE.MIT", "LICENSE.libyaml", "COPYING.LESSER", mingwLicence},
		false: {"license.key", "LICENSE.pem", "license_server.env", "license.go", "notice.flac", "notice.aseprite", "NOTICE.PNG", "licensed"},
	} {
		for _, name := range names {
			if isLicence(name) != want {
				t.Errorf("isLicence(%q) = %v", name, !want)
			}
		}
	}
}

func TestAVendorFolderWithoutTheLicenceOfTheFontsGetsACure(t *testing.T) {
	enterModule(t, tree{
		"go.mod":                           "module pong\n\ngo 1.26\n\nrequire golang.org/x/image v0.1.0\n\nreplace golang.org/x/image => ./image\n",
		"main.go":                          "package main\n\nimport _ \"golang.org/x/image/font/gofont/goregular\"\n",
		"image/go.mod":                     "module golang.org/x/image\n",
		"image/LICENSE":                    "the library's terms",
		"image/font/gofont/goregular/a.go": "package goregular\n",
		"image/font/gofont/ttfs/README":    "the fonts' terms",
	})
	t.Setenv("GOFLAGS", "-mod=vendor")
	wantError(t, exec.CommandContext(t.Context(), "go", "mod", "vendor").Run())
	_, err := noticesFor(t, web, ".")
	wantError(t, err, "GOFLAGS=-mod=readonly")

	t.Setenv("GOFLAGS", "-mod=readonly")
	if notices := must(noticesFor(t, web, ".")); !strings.Contains(notices, "the fonts' terms") {
		t.Errorf("the notices are:\n%s", notices)
	}
}
