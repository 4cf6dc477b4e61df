package save_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// These tests cover the stores of a build without SQLite, which compile everywhere.

func saveAndWait(t testing.TB, file *save.File, app *engine.App, slot string) {
	t.Helper()
	pending, err := file.Save(app, slot)
	must(t, err)
	must(t, pending.Wait())
}

func mustHold(t testing.TB, file *save.File, slot string, want *engine.App) {
	t.Helper()
	loaded := newVillage()
	losses, err := file.Load(loaded, slot)
	must(t, err)
	equal(t, "the losses", len(losses), 0)
	equal(t, "the hash of "+slot, hashOf(t, loaded), hashOf(t, want))
}

func TestADatabaseIsReadWithoutSQLite(t *testing.T) {
	path := newPath(t)
	villages := map[string]*engine.App{"large": village(t, 1, 1200), "small": village(t, 2, 3)}
	// The long name needs overflow pages.
	villages["small"].Sim().Spawn(Villager{Name: string(make([]byte, 70_000))}, engine.Position{X: float32(math.Inf(-1))})
	file := open(t, path)
	file.Settings = "some settings"
	for _, slot := range []string{"small", "large", "small"} {
		saveAndWait(t, file, villages[slot], slot)
	}
	want, err := file.Slots()
	must(t, err)

	for _, script := range []string{
		"SELECT 1",
		`ALTER TABLE Villager ADD COLUMN [a, (b)] /* x, "y" */ CHECK (max(1, 2)); CREATE INDEX mine ON Villager (Name)`,
		"PRAGMA page_size = 512; PRAGMA auto_vacuum = FULL; VACUUM",
		"PRAGMA page_size = 65536; VACUUM",
	} {
		edit(t, path, script)
		reader, err := save.OpenWithoutSQLite(contentOf(t, path), game)
		must(t, err)
		got, err := reader.Slots()
		must(t, err)
		equal(t, "the slots", got, want)
		for slot, app := range villages {
			mustHold(t, reader, slot, app)
		}
		mentions(t, reader.Delete("small"), "this build can only read")
	}

	theirs, err := save.OpenWithoutSQLite(contentOf(t, path), "another game")
	must(t, err)
	_, err = theirs.Slots()
	mentions(t, err, "belongs to the game")
}

// damage calls check with copies of a file that are cut short, or have some bytes changed.
func damage(sound []byte, rounds int, check func(damaged []byte)) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range rounds {
		damaged := slices.Clone(sound)
		if round%10 == 0 {
			damaged = damaged[:random.IntN(len(damaged))]
		}
		for range min(len(damaged), round%10) {
			at := random.IntN(len(damaged))
			if round%2 == 0 { // near the start of a page, where its structure is
				at = min(at&^511+random.IntN(16), len(damaged)-1)
			}
			damaged[at] = byte(random.Uint32())
		}
		check(damaged)
	}
}

func TestDamageIsRefusedOrHarmlessWithoutSQLite(t *testing.T) {
	app := village(t, 1, 30)
	want := hashOf(t, app)
	refused := 0
	check := func(file *save.File, err error) {
		loaded := newVillage()
		if err == nil {
			_, err = file.Load(loaded, "a")
		}
		if err != nil {
			refused++
			return
		}
		equal(t, "the hash", hashOf(t, loaded), want)
	}

	database := newPath(t)
	must(t, trySave(database, app, "a"))
	edit(t, database, "PRAGMA page_size = 512; VACUUM")
	damage(contentOf(t, database), 300, func(data []byte) { check(save.OpenWithoutSQLite(data, game)) })

	plain := newPath(t)
	saveAndWait(t, save.OpenPlain(plain, game), app, "a")
	damage(contentOf(t, plain), 100, func(data []byte) { check(save.OpenFS(fstest.MapFS{"a": {Data: data}}, "a", game)) })
	equal(t, "most were refused", refused > 200, true)
}

func TestAPlainFileKeepsItsSlots(t *testing.T) {
	path := newPath(t)
	first := village(t, 1, 10)
	second := village(t, 2, 20)
	plain := save.OpenPlain(path, game)
	equal(t, "the slots of no file", slotNames(t, plain), nil)
	saveAndWait(t, plain, second, "a")
	saveAndWait(t, plain, second, "b")

	file := open(t, path) // a desktop goes on in the same format
	saveAndWait(t, file, first, "a")
	equal(t, "the slots", slotNames(t, plain), []string{"a", "b"})
	mustHold(t, plain, "a", first)
	mustHold(t, file, "b", second)

	must(t, file.Delete("a"))
	equal(t, "deleting again", errors.Is(file.Delete("a"), save.ErrNoSlot), true)
	_, err := save.OpenPlain(path, "another game").Slots()
	mentions(t, err, "belongs to the game")
	intruder, err := save.OpenPlain(path, "another game").Save(first, "b")
	must(t, err)
	mentions(t, intruder.Wait(), "belongs to the game")
	mustHold(t, file, "b", second)

	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	equal(t, "the number of files", len(entries), 1)
}

func TestWritersOfAPlainFileTakeTurns(t *testing.T) {
	path := newPath(t)
	var writers sync.WaitGroup
	for i := range 4 {
		file := save.OpenPlain(path, game)
		_, err := file.Save(village(t, 1, 5), fmt.Sprint(i))
		must(t, err)
		writers.Go(func() {
			if err := file.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	equal(t, "the number of slots", len(slotNames(t, open(t, path))), 4)
}

func TestOnlyAnAbandonedDraftIsRemoved(t *testing.T) {
	path := newPath(t)
	leave := func(contents string) {
		must(t, os.WriteFile(path+"-saving", []byte(contents), 0o666))
		must(t, os.Chtimes(path+"-saving", time.Time{}, time.Now().Add(-time.Minute)))
	}
	leave("Colonnade saves\n\x01")
	saveAndWait(t, save.OpenPlain(path, game), village(t, 1, 1), "a")

	leave("my notes")
	mentions(t, trySave(path, village(t, 1, 1), "b"), "is in the way")
	equal(t, "the other file", string(contentOf(t, path+"-saving")), "my notes")
}

var writeSample = flag.Bool("write-plain-sample", false, "write testdata/v1.plain")

func TestTheFirstPlainFormatStillLoads(t *testing.T) {
	app := village(t, 7, 4)
	if *writeSample {
		path, err := filepath.Abs("testdata/v1.plain")
		must(t, err)
		saveAndWait(t, save.OpenPlain(path, game), app, "a")
	}
	mustHold(t, open(t, "testdata/v1.plain"), "a", app)
}
