package data_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestAnEditActsInTheNextTickUnderEveryCheck(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "part.sum 5", "part.sum", "1"), 2, engine.Options{SyncTest: true})
	g.SetChecked(true)
	g.run(3)
	g.edit("part.sum", "10")
	g.wantTally(1, 2)
	g.run(70)
	g.wantTally(10, 702)
	g.wantErrors()
	if warnings := g.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
}

func TestTheVersionIsOfTheValueAndNotOfTheBytes(t *testing.T) {
	hashOf := func(text string) engine.Hash {
		return newGame(t, folderWith(t, "level.sum", text), 0, engine.Options{}).hash()
	}
	if hashOf("1 2\n") != hashOf("1\r\n  02") || hashOf("1 2") == hashOf("1 3") {
		t.Error("the hash does not follow the parsed value")
	}
}

func TestSpellingsOfAPathAreOneFile(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{})
	files := sums.FilesOf(g.Sim())
	for _, path := range []string{"./level.sum", "/level.sum", `a\..\level.sum`} {
		if files.Open(path) != files.Open("level.sum") {
			t.Errorf("%s is another file", path)
		}
	}
	for _, path := range []string{"../level.sum", "", "\xff", strings.Repeat("é/", 600)} {
		if files.Get(files.Open(path)) != nil {
			t.Errorf("%q has a value", path)
		}
	}
	g.run(1)
	g.wantErrors("stay inside", "a folder", "not exist", "not exist")
	var state engine.Snapshot
	must(t, state.Take(g.App))
	_, err := state.Encode()
	must(t, err)
}

func TestATickThatRunsAgainOpensWhatItOpenedBefore(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 2, engine.Options{})
	g.run(1)
	var before engine.Snapshot
	must(t, before.Take(g.App))
	g.run(1)
	want := g.hash()
	for n := range 10 { // so many that the first version's value is dropped
		g.edit("level.sum", strconv.Itoa(n+2))
		g.run(1)
	}

	must(t, before.Restore(g.App))
	must(t, g.Resimulate(nil))
	if g.hash() != want {
		t.Error("the tick came out differently")
	}
	g.run(1)
	g.wantTally(11, 12)
}

func TestMistakesAreReportedOnceAndTheBestVersionStays(t *testing.T) {
	g := newGame(t, t.TempDir(), 1, engine.Options{})
	for _, step := range []struct {
		text string
		now  int
		errs []string
	}{
		{"", 0, []string{"level.sum: file does not exist"}},
		{"1 a?", 1, []string{"level.sum: skipped a?"}},
		{"2 a?", 2, nil},
		{"3", 3, nil},
		{"4 a?", 3, []string{"skipped a?; keeping the last good version"}},
		{"panic", 3, []string{"level.sum: reading it panicked: boom"}},
		{"lost.sum", 3, []string{"lost.sum"}},
		{"lost.sum", 3, nil},
		{"5", 5, nil},
	} {
		if step.text != "" {
			write(t, g.folder, "level.sum", step.text)
			asset.Of(g.App).Mount(os.DirFS(g.folder)) // has the files read again, as a poll would
		}
		g.run(3)
		g.wantErrors(step.errs...)
		g.wantTally(step.now, g.tally.Total)
	}
}

func TestThePresentationChangesNoState(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1", "sky.sum", "7"), 0, engine.Options{})
	var level, sky int
	g.Add(engine.Draw, func(s *engine.System) func() {
		files := sums.FilesOf(s.Sim())
		return func() {
			level = files.Get(files.Open("level.sum")).Numbers[0]
			sky = files.Get(files.Open("sky.sum")).Numbers[0]
		}
	})
	must(t, g.Start())
	want := g.hash()
	must(t, g.Frame(0))
	g.edit("level.sum", "2")
	g.edit("sky.sum", "8")
	must(t, g.Frame(0))
	if level != 1 || sky != 8 || g.hash() != want {
		t.Errorf("with no tick, the level is %d, the sky %d and the hash %v, from %v", level, sky, g.hash(), want)
	}
}

func TestAPausedGameTakesEdits(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{})
	engine.PauseOf(g.Sim()).Turn(true)
	g.edit("level.sum", "2")
	g.run(1)
	if files := sums.FilesOf(g.Sim()); files.Get(files.Open("level.sum")).Numbers[0] != 2 || g.tally.Total != 0 {
		t.Error("the edit waits, or the game is not paused")
	}
}

func TestALaterMountIsAnEdit(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{})
	g.run(1)
	asset.Of(g.App).Mount(fstest.MapFS{"level.sum": {Data: []byte("5")}})
	g.run(1)
	g.wantTally(5, 6)
}

func TestWatchingFindsAnIncludedFileThatAppears(t *testing.T) {
	t.Parallel()
	g := newGame(t, folderWith(t, "level.sum", "part.sum"), 0, engine.Options{})
	asset.Of(g.App).Watch(true)
	g.run(1)
	write(t, g.folder, "part.sum", "9")
	for deadline := time.Now().Add(time.Minute); g.tally.Now != 9 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		g.run(1)
	}
	g.wantTally(9, 9)
	g.wantErrors("part.sum")
}

func TestAFileOverTheLimitIsNotRead(t *testing.T) {
	folder := folderWith(t, "level.sum", "")
	must(t, os.Truncate(folder+"/level.sum", 129<<20))
	g := newGame(t, folder, 0, engine.Options{})
	g.run(1)
	g.wantErrors("over the limit of 128 MiB")
}

func TestSystemsOpenFilesInParallel(t *testing.T) {
	hashWith := func(workers int) engine.Hash {
		g := newGame(t, folderWith(t, "level.sum", "1", "0", "1", "1", "2", "2", "3"), 1, engine.Options{Workers: workers})
		for i := range 6 {
			g.Add(engine.Update, func(s *engine.System) func() {
				files := sums.FilesOf(s)
				total := engine.Local[int](s)
				return func() {
					time.Sleep(200 * time.Microsecond) // long enough for the scheduler to use its workers
					*total += files.Get(files.Open(strconv.Itoa(min(int(s.Ticks())/8, i%3)))).Numbers[0]
				}
			})
		}
		g.run(24)
		return g.hash()
	}
	if hashWith(1) != hashWith(4) {
		t.Error("the hash depends on the workers")
	}
}

func TestAWarmTickAndARollbackAllocateNothing(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{})
	var state engine.Snapshot
	work := func() {
		must(t, state.Take(g.App))
		must(t, g.Frame(g.Period()))
		must(t, state.Restore(g.App))
	}
	work()
	work()
	if n := allocs.PerRun(20, work); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestMisuseNamesTheCure(t *testing.T) {
	app := engine.New(engine.Options{})
	wantPanic(t, "call its Install", func() { sums.FilesOf(app.Sim()) })
	sums.Install(app)
	sums.Install(app)
	wantPanic(t, "another format of that name", func() { data.NewFormat("sum", readSum).Install(app) })
	wantPanic(t, "lacks a name", func() { data.NewFormat("", readSum) })
}

func wantPanic(t *testing.T, text string, call func()) {
	t.Helper()
	defer func() {
		if got, _ := recover().(string); !strings.Contains(got, text) {
			t.Errorf("the panic is %q, want %q", got, text)
		}
	}()
	call()
}

func TestAHugeEditIsRefusedForItsSizeOnlyIfItHasNoMistake(t *testing.T) {
	type initial struct{ Letter byte }
	initials := data.NewFormat("initial", func(files fs.FS, path string) (*initial, error) {
		text, err := fs.ReadFile(files, path)
		if err == nil && text[0] == '!' {
			err = errors.New("it starts with no letter")
		}
		return &initial{text[0]}, err
	})
	g := newBareGame(t, folderWith(t, "word", "a"), engine.Options{})
	initials.Install(g.App)
	files := initials.FilesOf(g.Sim())
	first := files.Open("word")

	junk := make([]byte, datafile.MaxPacked)
	_, _ = rand.NewChaCha8([32]byte{}).Read(junk)
	g.edit("word", "!"+string(junk))
	g.wantErrors("it starts with no letter; keeping the last good version")
	g.edit("word", "b"+string(junk))
	g.wantErrors("an edit may take at most 16 MiB compressed")
	g.run(1)
	if files.Open("word") != first {
		t.Error("the version has changed")
	}
}
