package docs_test

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

const apiFile = "api.txt"

var record = flag.Bool("record", false, "add what is new to "+apiFile)

// Each line of the record is one fact that a program may rely on, so a change is compatible if it
// only adds lines. apidiff's baseline would be export data, which later Go releases cannot read.
func TestTheAPIKeepsItsRecord(t *testing.T) {
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })

	desktop := compile(t)
	browser := compileForBrowser(t)
	now := slices.Concat(nameFacts(t, desktop, recorded), nameFacts(t, browser, recorded), desktop.deprecated.facts(), flagFacts(t), routeFacts(t))
	slices.Sort(now)
	now = slices.Compact(now)

	for _, fact := range missing(recorded, now) {
		if !strings.Contains(fact, deprecatedMark) {
			t.Errorf("incompatible change: this no longer holds: %s", fact)
		} else if !*record { // taking a notice back breaks nobody
			t.Errorf("no longer so, which make api will record: %s", fact)
		}
	}
	if *record && !t.Failed() {
		if err := os.WriteFile(apiFile, []byte(strings.Join(now, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, fact := range missing(now, recorded) {
		t.Errorf("new, so unexport it or promise it with make api: %s", fact)
	}
}

// nameFacts lists what one build's public packages export.
func nameFacts(t *testing.T, c compiled, recorded []string) []string {
	t.Helper()
	api := newSurface(recordedHomes(recorded, c.importer))
	for _, path := range c.public {
		pkg, err := c.importer.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		api.addPackage(pkg)
	}
	return api.facts
}

// missing returns the facts that are not among the others.
func missing(facts, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(facts), func(fact string) bool {
		_, found := slices.BinarySearch(others, fact)
		return found
	})
}

var flagLine = regexp.MustCompile(`(?m)^  (-[\w-]+)( \S)?`)

// flagFacts lists the flags of the bundled games, and whether each takes a value.
func flagFacts(t *testing.T) (facts []string) {
	t.Helper()
	for _, game := range []string{"bountyhunter", "horde", "shapewar", "swarm"} {
		help, err := exec.CommandContext(t.Context(), program.WithoutCgo(t, game), "-h").CombinedOutput()
		flags := flagLine.FindAllStringSubmatch(string(help), -1)
		if err != nil || len(flags) == 0 {
			t.Fatalf("%s -h: %v\n%s", game, err, help)
		}
		for _, f := range flags {
			fact := "games/" + game + ": flag " + f[1]
			if f[2] != "" {
				fact += " VALUE"
			}
			facts = append(facts, fact)
		}
	}
	return facts
}
