package save_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/save"
)

func openConverting(t *testing.T, path, game string) *save.File {
	t.Helper()
	file, err := save.OpenConverting(path, game)
	must(t, err)
	return file
}

func copiesOf(t *testing.T, path string) []string {
	t.Helper()
	copies, err := filepath.Glob(path + "-sqlite-*")
	must(t, err)
	return copies
}

func TestWithoutSQLiteADatabaseBecomesAPlainFileAtItsFirstChange(t *testing.T) {
	path := newPath(t)
	old := village(t, 1, 40)
	earlier := open(t, path)
	earlier.Settings = "some settings"
	for _, slot := range []string{"sound", "edited", "broken"} {
		saveAndWait(t, earlier, old, slot)
	}
	edit(t, path, "UPDATE colonnade_slots SET checksum = NULL WHERE slot = 'edited'; DELETE FROM Villager WHERE slot = 'broken'")
	database := contentOf(t, path)
	before, err := earlier.Slots()
	must(t, err)

	file := openConverting(t, path, game)
	another := openConverting(t, path, game)
	mustHold(t, file, "sound", old)
	equal(t, "the file after reading", contentOf(t, path), database)

	latest := village(t, 2, 5)
	saveAndWait(t, file, latest, "new")
	mentions(t, string(contentOf(t, path)[:16]), "Colonnade saves")
	for _, reader := range []*save.File{file, another, open(t, path)} {
		equal(t, "the slots", slotNames(t, reader), []string{"new", "broken", "edited", "sound"})
		mustHold(t, reader, "new", latest)
		mustHold(t, reader, "edited", old)
		mustHold(t, reader, "sound", old)
		_, err := reader.Load(newVillage(), "broken")
		mentions(t, err, "damaged")
	}
	after, err := file.Slots()
	must(t, err)
	equal(t, "the description of a slot", after[3], before[2])

	must(t, another.Delete("broken"))
	copies := copiesOf(t, path)
	equal(t, "the number of copies", len(copies), 1)
	equal(t, "the copy", contentOf(t, copies[0]), database)
}

func TestWithoutSQLiteOnlyThisGamesWholeDatabaseIsConverted(t *testing.T) {
	path := newPath(t)
	app := village(t, 1, 3)
	must(t, trySave(path, app, "a"))
	ours := openConverting(t, path, game)
	refuses := func(file *save.File, cause string) {
		t.Helper()
		before := contentOf(t, path)
		pending, err := file.Save(app, "b")
		must(t, err)
		mentions(t, pending.Wait(), cause)
		equal(t, "the file", contentOf(t, path), before)
		equal(t, "the copies", copiesOf(t, path), nil)
	}

	refuses(openConverting(t, path, "another game"), "belongs to the game")
	must(t, os.WriteFile(path+"-journal", []byte("half of a save"), 0o600))
	refuses(ours, "a build with SQLite")
	must(t, os.WriteFile(path, []byte("my notes"), 0o600))
	refuses(ours, "not a Colonnade save file")
}
