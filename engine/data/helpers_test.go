package data_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
)

// A sum is a file of numbers, and of the names of other such files. A word that ends in ? is skipped with an error.
type sum struct{ Numbers []int }

var sums = data.NewFormat("sum", readSum)

func readSum(files fs.FS, path string) (*sum, error) {
	text, err := fs.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	var s sum
	for word := range strings.FieldsSeq(string(text)) {
		n, notNumber := strconv.Atoi(word)
		switch {
		case notNumber == nil:
			s.Numbers = append(s.Numbers, n)
		case strings.HasSuffix(word, "?"):
			err = errors.New("skipped " + word)
		case word == "panic":
			panic("boom")
		case word == path:
			return nil, errors.New("it includes itself")
		default:
			inner, err := readSum(files, word)
			if err != nil {
				return nil, err
			}
			s.Numbers = append(s.Numbers, inner.Numbers...)
		}
	}
	return &s, err
}

// Tally is a resource. Now is the first number of the level, and Total adds that up over the ticks.
type Tally struct{ Now, Total int }

// game reads level.sum in every tick from firstTick on.
type game struct {
	*engine.App
	t      testing.TB
	folder string
	tally  *Tally
	errors []string
}

func folderWith(t testing.TB, pathsAndTexts ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(pathsAndTexts); i += 2 {
		write(t, folder, pathsAndTexts[i], pathsAndTexts[i+1])
	}
	return folder
}

func write(t testing.TB, folder, path, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(folder, path), []byte(text), 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newBareGame has mounted files, and nothing else.
func newBareGame(t testing.TB, folder string, o engine.Options) *game {
	g := &game{App: engine.New(o), t: t, folder: folder}
	t.Cleanup(func() { _ = g.Close() })
	asset.Of(g.App).Mount(os.DirFS(folder))
	asset.Of(g.App).OnError(func(err error) { g.errors = append(g.errors, err.Error()) })
	return g
}

func newGame(t testing.TB, folder string, firstTick uint64, o engine.Options) *game {
	g := newBareGame(t, folder, o)
	sums.Install(g.App)
	g.tally = engine.Resource[Tally](g.Sim())
	if firstTick == 0 {
		sums.FilesOf(g.Sim()).Open("level.sum")
	}
	g.Add(engine.Update, func(s *engine.System) func() {
		files := sums.FilesOf(s)
		tally := engine.Resource[Tally](s)
		return func() {
			if s.Ticks() < firstTick {
				return
			}
			if level := files.Get(files.Open("level.sum")); level != nil && len(level.Numbers) > 0 {
				tally.Now = level.Numbers[0]
				tally.Total += tally.Now
			}
		}
	})
	return g
}

func (g *game) run(ticks int) {
	g.t.Helper()
	for range ticks {
		must(g.t, g.Tick())
	}
}

// edit writes a file, and has it read.
func (g *game) edit(path, text string) {
	write(g.t, g.folder, path, text)
	asset.Of(g.App).Report(data.Reload(g.App))
}

func (g *game) hash() engine.Hash {
	g.t.Helper()
	hash, err := g.Hash()
	must(g.t, err)
	return hash
}

func (g *game) wantTally(now, total int) {
	g.t.Helper()
	if *g.tally != (Tally{now, total}) {
		g.t.Fatalf("at tick %d the tally is %+v, want %d and %d", g.Ticks(), *g.tally, now, total)
	}
}

// wantErrors checks that each error since the last call contains its text.
func (g *game) wantErrors(texts ...string) {
	g.t.Helper()
	ok := len(g.errors) == len(texts)
	for i := 0; ok && i < len(texts); i++ {
		ok = strings.Contains(g.errors[i], texts[i])
	}
	if !ok {
		g.t.Fatalf("the errors are %q, want %q", g.errors, texts)
	}
	g.errors = nil
}
