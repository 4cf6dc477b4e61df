package save_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

func slotNames(t *testing.T, file *save.File) (names []string) {
	t.Helper()
	slots, err := file.Slots()
	must(t, err)
	for _, slot := range slots {
		names = append(names, slot.Name)
	}
	return names
}

func holds(t testing.TB, path, slot string, want engine.Hash) {
	t.Helper()
	app := newVillage()
	must(t, tryLoad(path, app, slot))
	equal(t, "the hash of "+slot, hashOf(t, app), want)
}

func TestSavesAreOfTheMomentAndInOrder(t *testing.T) {
	path := newPath(t)
	app := village(t, 1, 20)
	unsaved := village(t, 1, 20)
	file := open(t, path)
	want := map[string]engine.Hash{}
	for _, slot := range []string{"a", "b", "a", "c", "b", "b"} {
		want[slot] = hashOf(t, app)
		_, err := file.Save(app, slot)
		must(t, err)
		must(t, errors.Join(app.Tick(), unsaved.Tick()))
	}
	equal(t, "the slots", slotNames(t, file), []string{"b", "c", "a"})
	must(t, file.Close())
	equal(t, "the hash, against a game that was never saved", hashOf(t, app), hashOf(t, unsaved))
	for slot, hash := range want {
		holds(t, path, slot, hash)
	}
}

func TestASlotDescribesItsGame(t *testing.T) {
	app := engine.New(engine.Options{Seed: math.MaxUint64, TickRate: 30})
	app.Sim().Spawn()
	must(t, app.Tick())
	file := open(t, newPath(t))
	file.Settings = "any\x00bytes\xff"
	start := time.Now().Truncate(time.Second)
	pending, err := file.Save(app, "007")
	must(t, err)
	must(t, pending.Wait())
	equal(t, "done", pending.Done(), true)

	slots, err := file.Slots()
	must(t, err)
	s := slots[0]
	equal(t, "the slot", []any{s.Name, s.Ticks, s.Seed, s.TickRate, s.Entities, s.Settings, s.Saved.Before(start)},
		[]any{"007", uint64(1), uint64(math.MaxUint64), 30, 1, file.Settings, false})
	_, err = file.Load(engine.New(engine.Options{}), "007")
	mentions(t, err, "30 ticks a second")
	_, err = file.Load(engine.New(engine.Options{TickRate: 30}), "007")
	must(t, err)
}

func TestAbsentSaves(t *testing.T) {
	path := newPath(t)
	file := open(t, path)
	absent := func(want string) {
		t.Helper()
		_, err := file.Load(newVillage(), "b")
		_, _, levelErr := file.Level(newVillage(), "b")
		for _, err := range []error{err, levelErr, file.Delete("b")} {
			equal(t, fmt.Sprint(err, " is ErrNoSlot"), errors.Is(err, save.ErrNoSlot), true)
			mentions(t, err, path, `"b"`, want)
		}
	}
	absent("does not exist")
	equal(t, "the slots", slotNames(t, file), nil)
	_, err := os.Stat(path)
	equal(t, "reading made no file", errors.Is(err, fs.ErrNotExist), true)

	must(t, os.WriteFile(path, nil, 0o600))
	absent("empty")

	app := village(t, 1, 2)
	must(t, errors.Join(trySave(path, app, "a"), trySave(path, village(t, 2, 2), "b"), file.Delete("b")))
	absent(`the file has "a"`)
	holds(t, path, "a", hashOf(t, app))

	must(t, file.Delete("a"))
	absent("has none")
	equal(t, "what is left", query(t, path, "SELECT count(*) FROM sqlite_schema WHERE tbl_name NOT LIKE 'colonnade%'"), "0")
}

func TestSaveFailsAtOnce(t *testing.T) {
	type (
		Stray  struct{}
		Button struct{ Events []chan int }
	)
	path := newPath(t)
	file := open(t, path)
	for want, component := range map[string]any{"register it with archetype.Register": Stray{}, "Button.Events[] is of kind chan": Button{}} {
		app := newVillage()
		app.Sim().Spawn(component)
		_, err := file.Save(app, "a")
		mentions(t, err, want)
	}
	for _, slot := range []string{"", "a\x00", "\xff", strings.Repeat("a", 201)} {
		_, err := file.Save(newVillage(), slot)
		mentions(t, err, "1 to 200 bytes")
	}
	file.Settings = strings.Repeat("a", 1<<20+1)
	_, err := file.Save(newVillage(), "a")
	mentions(t, err, "settings", "limit")

	must(t, file.Close())
	_, err = os.Stat(path)
	equal(t, "no file was made", errors.Is(err, fs.ErrNotExist), true)
}

func TestOnlyAfterwardsMayASystemSave(t *testing.T) {
	path := newPath(t)
	app := newVillage()
	app.Add(engine.Draw, func(s *engine.System) func() {
		return func() {
			mentions(t, trySave(path, app, "a"), "a system is running", "Afterwards")
			s.Afterwards(func(app *engine.App) error { return trySave(path, app, "a") })
		}
	})
	must(t, app.Frame(0))
	holds(t, path, "a", hashOf(t, app))
}

func TestCloseReturnsTheFailuresThatNobodySaw(t *testing.T) {
	file := open(t, filepath.Join(t.TempDir(), "no folder", "game.db"))
	for _, slot := range []string{"first", "seen", "third", "fourth"} {
		pending, err := file.Save(newVillage(), slot)
		must(t, err)
		if slot == "seen" {
			mentions(t, pending.Wait(), "the folder is missing")
		}
	}
	err := file.Close()
	mentions(t, err, `"first"`, `"third"`, `"fourth"`)
	equal(t, "it repeats one that was seen", strings.Contains(err.Error(), `"seen"`), false)
}

func TestAValuePastTheLimitLeavesTheOldSave(t *testing.T) {
	if testing.Short() {
		t.Skip("copies 64 MiB several times")
	}
	path := newPath(t)
	old := village(t, 1, 1)
	app := newVillage()
	must(t, trySave(path, old, "a"))
	app.Sim().Spawn(Villager{Name: strings.Repeat("a", 64<<20+1)})
	mentions(t, trySave(path, app, "a"), "over the limit of 67108864 bytes")
	holds(t, path, "a", hashOf(t, old))
}

func TestPathsAreNotAddresses(t *testing.T) {
	folder := t.TempDir()
	app := village(t, 1, 1)
	t.Chdir(folder)
	names := []string{"50%25 #1.db", ":memory:", "file:a.db", "why?mode=ro&x=.db", "ü+ '.db"}
	for _, name := range names {
		must(t, trySave(name, app, "a"))
		holds(t, filepath.Join(folder, name), "a", hashOf(t, app))
	}
	mentions(t, trySave("cut\x00short", app, "a"), "invalid argument")
	made, err := os.ReadDir(folder)
	must(t, err)
	equal(t, "the number of files", len(made), len(names))
}

func TestSeveralWritersShareAFile(t *testing.T) {
	path := newPath(t)
	apps := []*engine.App{village(t, 0, 5), village(t, 1, 5), village(t, 2, 5)}
	failures := make([]error, len(apps))
	var writers sync.WaitGroup
	for i, app := range apps {
		writers.Go(func() {
			failures[i] = errors.Join(trySave(path, app, fmt.Sprint(i)), trySave(path, app, fmt.Sprint(i)))
		})
	}
	writers.Wait()
	must(t, errors.Join(failures...))
	for i, app := range apps {
		holds(t, path, fmt.Sprint(i), hashOf(t, app))
	}
}

func TestSlotsOfDifferentVersionsShareAFile(t *testing.T) {
	type (
		First  struct{ HP, x int }
		Second struct {
			X  string
			HP []byte
		}
		Other struct{ N int }
	)
	versions := []func() *engine.App{
		func() *engine.App { return having(First{1, 2}, "Stats") },
		func() *engine.App { return having(Second{"a", []byte{3}}, "Stats") },
		func() *engine.App { return having(Other{4}, "elsewhere.STATS") },
	}
	path := newPath(t)
	for _, i := range []int{0, 1, 2, 0} {
		must(t, trySave(path, versions[i](), fmt.Sprint(i)))
	}
	equal(t, "the rows", query(t, path, "SELECT slot, x, N FROM Stats"), "0|2|\n1|a|\n2||4")
	for i, version := range versions {
		comesBack(t, path, fmt.Sprint(i), version)
		must(t, open(t, path).Delete(fmt.Sprint(i)))
	}
}

// having returns an app with one entity.
func having[T any](component T, name string) *engine.App {
	app := engine.New(engine.Options{})
	archetype.Register[T](app.Sim().World, name)
	app.Sim().Spawn(component)
	return app
}

// comesBack checks that a slot holds what build makes.
func comesBack(t *testing.T, path, slot string, build func() *engine.App) {
	t.Helper()
	app := build()
	app.Sim().Spawn()
	must(t, tryLoad(path, app, slot))
	equal(t, "the hash of "+slot, hashOf(t, app), hashOf(t, build()))
}

func TestOpenFS(t *testing.T) {
	path := newPath(t)
	app := village(t, 1, 3)
	must(t, trySave(path, app, "a"))
	whole := contentOf(t, path)
	edit(t, path, "PRAGMA journal_mode = wal")
	holds(t, path, "a", hashOf(t, app))
	files := fstest.MapFS{
		"levels/1.db": {Data: whole}, "levels/wal.db": {Data: contentOf(t, path)},
		"truncated": {Data: whole[:len(whole)-1]}, "empty": {}, "not a Colonnade save": {Data: []byte("some text")},
	}
	for _, name := range []string{"levels/1.db", "levels/wal.db"} {
		file, err := save.OpenFS(files, name, game)
		must(t, err)
		equal(t, "the slots", slotNames(t, file), []string{"a"})
		loaded := newVillage()
		_, err = file.Load(loaded, "a")
		must(t, err)
		equal(t, "the hash", hashOf(t, loaded), hashOf(t, app))

		_, err = file.Save(app, "a")
		mentions(t, err, "only reads")
		mentions(t, file.Delete("a"), "only reads")
	}
	for _, cause := range []string{"truncated", "empty", "not a Colonnade save", "does not exist"} {
		_, err := save.OpenFS(files, cause, game)
		mentions(t, errors.Unwrap(err), cause)
	}
}
