//go:build unix

package save_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

const childsPath, childsYear = "SAVE_TEST_PATH", "SAVE_TEST_YEAR"

// child runs the same test in a new process, in which childsPath is set.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childsPath+"="+path, "GORACE=atexit_sleep_ms=0")
	return cmd
}

const villagers = 60

// saveForever prints each year before it saves it. It dies of the pipe if its parent does.
func saveForever(t *testing.T, path string) {
	first, err := strconv.Atoi(os.Getenv(childsYear))
	must(t, err)
	file := open(t, path)
	for year := Year(first); ; year++ {
		app := village(t, year, villagers)
		fmt.Println(year)
		pending, err := file.Save(app, "a")
		must(t, err)
		must(t, pending.Wait())
	}
}

// journalOf reports whether a transaction has begun to write, and whether it has come to the
// database itself: only then does the journal get its header.
func journalOf(path string) (begun, hot bool) {
	file, err := os.Open(path + "-journal")
	if err != nil {
		return false, false
	}
	var first [1]byte
	_, _ = file.Read(first[:]) // it may be empty
	_ = file.Close()
	return true, first[0] != 0
}

func TestAKillLeavesTheOldSaveOrTheNew(t *testing.T) {
	needsProcess(t)
	if path := os.Getenv(childsPath); path != "" {
		saveForever(t, path)
	}
	path := newPath(t)
	other := village(t, -1, 3)
	must(t, trySave(path, other, "other"))
	start := time.Now()
	must(t, trySave(path, village(t, 0, villagers), "a"))
	usual := min(time.Since(start), 100*time.Millisecond)

	random := rand.New(rand.NewPCG(1, 1))
	saved := Year(0)
	loaded := newVillage()
	var kills, inside, committing int
	for ; kills < 100 || inside < 40 || committing < 10; kills++ {
		if kills == 1000 {
			t.Fatalf("only %d kills were inside a transaction, and %d in its commit", inside, committing)
		}
		cmd := child(t, path)
		cmd.Env = append(cmd.Env, fmt.Sprint(childsYear, "=", saved+1))
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines := bufio.NewScanner(out)
		equal(t, "the child has begun", lines.Scan(), true)

		// Half of the kills come at any moment, and the rest just after a commit has begun.
		delay := time.Duration(random.Int64N(int64(usual)))
		if kills%2 == 1 {
			for _, hot := journalOf(path); !hot && time.Since(start) < 5*time.Minute; _, hot = journalOf(path) {
			}
			delay = time.Duration(random.IntN(300)) * time.Microsecond
		}
		for end := time.Now().Add(delay); time.Now().Before(end); { // a sleep is too coarse
		}
		must(t, cmd.Process.Kill())
		latest := lines.Text()
		for lines.Scan() {
			latest = lines.Text()
		}
		mentions(t, cmd.Wait(), "killed")
		if begun, hot := journalOf(path); begun {
			inside++
			if hot {
				committing++
			}
		}

		must(t, tryLoad(path, loaded, "a"))
		saved = *engine.Resource[Year](loaded.Sim())
		if latest != fmt.Sprint(saved) && latest != fmt.Sprint(saved+1) {
			t.Fatalf("the file has the year %d, after a kill in %s", saved, latest)
		}
		equal(t, "the hash", hashOf(t, loaded), hashOf(t, village(t, saved, villagers)))
		must(t, os.RemoveAll(path+"-journal")) // one that was never hot stays, and would be counted again
	}
	t.Logf("of %d kills, %d were inside a transaction, and %d in its commit", kills, inside, committing)
	holds(t, path, "other", hashOf(t, other))
	equal(t, "SQLite's verdict", query(t, path, "PRAGMA integrity_check"), "ok")
}

// A limit on the size of files fails writes as a full disk does. It is for a whole process.
func TestAFullDiskLosesNothing(t *testing.T) {
	needsProcess(t)
	path := os.Getenv(childsPath)
	if path == "" {
		if out, err := child(t, newPath(t)).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	saveWithin := func(kibibytes int, app *engine.App, slot string) error {
		limit := syscall.Rlimit{Max: usual.Max}
		for range kibibytes { // the field's type differs between systems
			limit.Cur += 1024
		}
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
		return trySave(path, app, slot)
	}
	old := village(t, 1, 20)
	larger := village(t, 2, 300)
	for _, kibibytes := range []int{0, 1, 10, 30} {
		mentions(t, saveWithin(kibibytes, old, "a"), "full")
		equal(t, "the slots after a first save has failed", slotNames(t, open(t, path)), nil)
	}
	must(t, trySave(path, old, "a"))

	failures := 0
	for kibibytes := 0; ; kibibytes += 9 {
		err := saveWithin(kibibytes, larger, "a")
		if err == nil {
			break
		}
		mentions(t, err, "full")
		holds(t, path, "a", hashOf(t, old))
		failures++
	}
	equal(t, "many saves failed", failures > 10, true)
	holds(t, path, "a", hashOf(t, larger))
	equal(t, "SQLite's verdict", query(t, path, "PRAGMA integrity_check"), "ok")
}
