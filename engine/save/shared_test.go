package save_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// choir returns a village of n villagers who share a long name, and one with a short name.
func choir(n int) *engine.App {
	app := newVillage()
	name := strings.Repeat("la", 2048)
	for i := range n {
		app.Sim().Spawn(Villager{Name: name, Age: uint8(i), Tools: []string{name}, Mood: name})
	}
	app.Sim().Spawn(Villager{Name: "Ann"})
	return app
}

func TestASharedStringIsSavedOnce(t *testing.T) {
	const n = 2000
	path := newPath(t)
	must(t, trySave(path, choir(n), "a"))
	holds(t, path, "a", hashOf(t, choir(n)))
	if size := len(contentOf(t, path)); size > 100*n {
		t.Errorf("%d villagers take %d bytes", n, size)
	}
}

func TestShortStringsStayTextBesideSharedOnes(t *testing.T) {
	path := newPath(t)
	must(t, trySave(path, choir(200), "many"))
	must(t, trySave(path, choir(2), "few"))
	got := query(t, path, "SELECT slot, typeof(Name), count(*) FROM Villager GROUP BY 1, 2")
	equal(t, "the names", got, "few|text|3\nmany|integer|200\nmany|text|1")
}

func TestAnEditedReferenceIsChecked(t *testing.T) {
	for script, want := range map[string]string{
		"UPDATE Villager SET Name = 9999": "object 9999",
		"UPDATE Villager SET Name = -1":   "not of its type",
	} {
		path := newPath(t)
		must(t, trySave(path, choir(200), "a"))
		edit(t, path, "UPDATE colonnade_slots SET checksum = NULL; "+script)
		mentions(t, tryLoad(path, newVillage(), "a"), "damaged", want)
	}
}

var rewrite = flag.Bool("rewrite", false, "write the sample of the present format; never once that has been released")

// The sample's slot is a snapshot of format 2. games/internal/released has saves of format 1.
func TestTheSampleWithSharedValuesStillLoads(t *testing.T) {
	const sample = "testdata/snapshot-v2.db"
	path := newPath(t)
	if *rewrite {
		must(t, trySave(path, choir(200), "a"))
		must(t, os.WriteFile(sample, contentOf(t, path), 0o666))
	}
	must(t, os.WriteFile(path, contentOf(t, sample), 0o600))
	holds(t, path, "a", hashOf(t, choir(200)))
}
