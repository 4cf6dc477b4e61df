package save_test

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=2000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "20", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// fataler is a test, or one case of a property test.
type fataler interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

const game = "test game"

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t fataler, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func mentions(t fataler, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}

func hashOf(t fataler, app *engine.App) engine.Hash {
	t.Helper()
	hash, err := app.Hash()
	must(t, err)
	return hash
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "game.db") }

func contentOf(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func open(t testing.TB, path string) *save.File {
	t.Helper()
	file, err := save.Open(path, game)
	must(t, err)
	return file
}

func trySave(path string, app *engine.App, slot string) error {
	file, err := save.Open(path, game)
	if err == nil {
		_, err = file.Save(app, slot)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func tryLoad(path string, app *engine.App, slot string) error {
	file, err := save.Open(path, game)
	if err != nil {
		return err
	}
	losses, err := file.Load(app, slot)
	if losses != nil {
		return fmt.Errorf("lost: %q", losses)
	}
	return err
}

// edit changes a file as a user's SQLite program would.
func edit(t testing.TB, path, script string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.ExecContext(t.Context(), script)
	must(t, err)
	must(t, db.Close())
}

func needsProcess(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
}

// query asks the real sqlite3.
func query(t testing.TB, path, script string) string {
	t.Helper()
	needsProcess(t)
	out, err := exec.CommandContext(t.Context(), "sqlite3", "-init", os.DevNull, "-batch", "-list", "-noheader", path, script).CombinedOutput()
	if err != nil {
		t.Fatalf("sqlite3 %q: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

// A village is a small game with something in each of a file's tables.
type (
	Villager struct {
		Name  string
		Age   uint8
		Home  archetype.Entity
		Tools []string
		Mood  any
	}
	Asleep struct{}
	Year   int
)

func newVillage() *engine.App {
	app := engine.New(engine.Options{Seed: 1, Workers: 1})
	engine.Resource[Year](app.Sim())
	archetype.Of[Asleep](app.Sim())
	app.Add(engine.Update, func(s *engine.System) func() {
		changed := archetype.NewQuery1[Villager](s, archetype.Changed[Villager]())
		return func() {
			for v := range changed.All() {
				v.Age++
			}
		}
	})
	return app
}

// village returns a game of n villagers, all of whom differ from those of another year.
func village(t testing.TB, year Year, n int) *engine.App {
	app := newVillage()
	w := app.Sim()
	*engine.Resource[Year](w) = year
	home := w.Spawn(Asleep{})
	for i := range n {
		name := strings.Repeat(fmt.Sprint(year, "/", i, " "), 1+i*i%50)
		w.Spawn(Villager{name, uint8(i), home, []string{"axe"}, i}, engine.Position{X: float32(year)}, engine.ChildOf{Parent: home})
	}
	w.Despawn(w.Spawn())
	must(t, app.Tick())
	return app
}
