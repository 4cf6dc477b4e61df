//go:build linux

package dist

import (
	"os"
	"testing"
)

func TestAssetsThatPlayersWouldLackAreFound(t *testing.T) {
	const embedded = "//go:embed art\nvar art embed.FS\n"
	for name, c := range map[string]struct {
		source string
		files  tree
		with   []string
		want   []string
	}{
		"a folder from the disk":     {source: `var a = os.DirFS("art")`, want: []string{"main.go:6:9: art is read from the disk", "//go:embed art", "-with art"}},
		"a file from the disk":       {source: `var a, _ = os.ReadFile("art/ball.png")`, want: []string{"art/ball.png is read from the disk"}},
		"the whole folder":           {source: `var a = os.DirFS(".")`, want: []string{"is read from the disk"}},
		"Assets, despite an embed":   {source: embedded + `var a = struct{ Assets any }{Assets: os.DirFS(os.Args[0])}`, want: []string{"Assets is read from the disk"}},
		"a directive with a space":   {source: "// go:embed assets\nvar a embed.FS", files: tree{"assets/a.png": ""}, want: []string{"nothing in", "//go:embed assets"}},
		"in another package":         {source: `import _ "example.com/pong/v2/b"`, files: tree{"b/b.go": "package b\nimport \"os\"\nvar b = os.DirFS(\"art\")"}, want: []string{"b.go:3"}},
		"embedded":                   {source: embedded},
		"the disk as an alternative": {source: embedded + `var a = os.DirFS("art")`},
		"packed beside the program":  {source: `var a = struct{ Assets any }{Assets: os.DirFS("art")}`, with: []string{"art/"}},
		"a file of the player's":     {source: `var a, _ = os.ReadFile("scores.txt")`},
		"a file of the system's":     {source: `var a = os.DirFS("/")`},
		"a package called assets":    {source: `import _ "example.com/pong/v2/assets"`, files: tree{"assets/a.go": "package assets"}},
	} {
		t.Run(name, func(t *testing.T) {
			enterModule(t, tree{"main.go": "package main\n\nimport \"embed\"\nimport \"os\"\n\n" + c.source, "art/ball.png": ""})
			c.files.writeTo(t, ".")
			p := packingFor(t, linux)
			p.With = c.with
			_, err := p.plan()
			wantError(t, err, c.want...)
		})
	}
}

func TestAPageCannotReadWhatIsBesideIt(t *testing.T) {
	enterModule(t, tree{"assets/ball.png": ""})
	p := packingFor(t, linux, web)
	p.With = []string{"assets"}
	_, err := p.plan()
	wantError(t, err, "pong for web", "//go:embed assets")
}

func TestWithTakesOnlyWhatHasAPlaceInTheArchive(t *testing.T) {
	t.Chdir(t.TempDir())
	wantError(t, os.Mkdir("mods", 0o700))
	for name, want := range map[string]string{"../up": "inside the working folder", ".": "inside the working folder", "gone": "gone", "mods": "has no files"} {
		_, err := readExtras([]string{name})
		wantError(t, err, "-with", want)
	}
}

func TestWithMustPutAFileWhereTheGameReadsIt(t *testing.T) {
	enterModule(t, tree{"cmd/game/main.go": "package main\n\nimport \"os\"\n\nvar a = os.DirFS(\"art\")", "cmd/game/art/ball.png": ""})
	p := packingFor(t, linux)
	p.Packages = []string{"./cmd/game"}
	p.With = []string{"cmd/game/art"}
	_, err := p.plan()
	wantError(t, err, "art is read from the disk", "-with art, run in the folder that has it")
}
