package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The comments by which the cheat sheet says where its lines go.
const (
	atTopLevel    = "// At the top level of a file:"
	beforeStart   = "// Before the app starts:"
	inSetUp       = "// In a set-up function:"
	inDrawSetUp   = "// In the set-up function of a Draw system:"
	inSampleSetUp = "// In the set-up function of a Sample system:"
	inWork        = "// In the work:"
)

// cheatSheetMain begins the program that runs the cheat sheet. Each snippet gets an app of its own.
const cheatSheetMain = `package main

import (
	"fmt"
	"os"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/games/launcher/menus"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

var snippets []func(app *engine.App, workRuns *int)

func main() {
	for _, build := range snippets {
		app := engine.New(engine.Options{})
		app.SetChecked(true)
		workRuns := 0
		build(app, &workRuns)

		var err error
		for i := 0; i < 3 && err == nil; i++ {
			err = app.Frame(app.Period())
		}
		fmt.Println(workRuns, err)
		app.Close()
	}
}
`

// cheatSheetSnippet puts a snippet's lines in their places: the top level, before the start,
// and the set-up function and the work of a system in some phase.
const cheatSheetSnippet = `
%s
func init() {
	snippets = append(snippets, func(app *engine.App, workRuns *int) {
%s
		app.Add(engine.%s, func(s *engine.System) func() {
%s
			return func() {
%s
				*workRuns++
			}
		})
	})
}
`

// linesByPlace sorts the lines of a snippet by the comment that they stand under.
func linesByPlace(t *testing.T, code string) map[string]string {
	t.Helper()
	lines := map[string]string{}
	place := ""
	for line := range strings.Lines(code) {
		switch text := strings.TrimSpace(line); text {
		case atTopLevel, beforeStart, inSetUp, inDrawSetUp, inSampleSetUp, inWork:
			place = text
		default:
			if place == "" {
				t.Fatalf("no comment says where this line goes: %s", text)
			}
			lines[place] += line
		}
	}
	return lines
}

func TestTheCheatSheetRunsWhereItSays(t *testing.T) {
	given, err := os.ReadFile("testdata/cheatsheet.go")
	if err != nil {
		t.Fatal(err)
	}
	_, declarations, _ := strings.Cut(string(given), "package given\n")
	program := cheatSheetMain + declarations
	want := ""

	for _, match := range snippet.FindAllStringSubmatch(pages(t)["cheatsheet.md"], -1) {
		lines := linesByPlace(t, match[1])
		phase := "Update"
		switch {
		case lines[inDrawSetUp] != "":
			phase = "Draw"
		case lines[inSampleSetUp] != "":
			phase = "Sample"
		}
		setUp := lines[inSetUp] + lines[inDrawSetUp] + lines[inSampleSetUp]
		program += fmt.Sprintf(cheatSheetSnippet, lines[atTopLevel], lines[beforeStart], phase, setUp, lines[inWork])
		want += "3 <nil>\n"
	}

	// A line in the wrong place must be noticed.
	program += fmt.Sprintf(cheatSheetSnippet, "", "", "Update", "", "engine.NewWriter[Hit](s).Send(Hit{})")
	want += "0 engine: "

	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := goCommand(t, "0", "run", file); !strings.HasPrefix(got, want) {
		t.Errorf("each snippet's runs of the work, and its error:\n%s\nwant:\n%s", got, want)
	}
}
