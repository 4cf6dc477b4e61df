package launcher

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	skipIfShort(t)
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"tool"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("go tool %v: %v\n%.2000s", args, err, out)
	}
	return string(out)
}

// allProfiles returns flags that ask for all three files, and a check that Go's tools open them.
func allProfiles(t *testing.T) (args []string, check func()) {
	// Longer than any of the profiles, so that an overwrite would leave a tail.
	old := strings.Repeat("old ", 1<<18)
	cpu := writeFile(t, old)
	mem := filepath.Join(t.TempDir(), "mem")
	trace := writeFile(t, old)
	return []string{"-cpuprofile", cpu, "-memprofile", mem, "-trace", trace}, func() {
		t.Helper()
		for want, args := range map[string][]string{
			"Type: cpu":         {"pprof", "-top", cpu},
			"Type: alloc_space": {"pprof", "-top", mem},
			"launcher.":         {"trace", "-d=parsed", trace},
		} {
			if got := goTool(t, args...); !strings.Contains(got, want) {
				t.Errorf("go tool %v does not print %q:\n%.2000s", args, want, got)
			}
		}
	}
}

func TestGoToolsOpenTheProfiles(t *testing.T) {
	args, check := allProfiles(t)
	runTiny(t, append(args, "-headless")...).succeeded()
	check()
}

func TestFailedTickIsOneLineAndFlushesTheProfiles(t *testing.T) {
	args, check := allProfiles(t)
	args = append(args, "-headless", "-json", "-seed", "1", "-config", writeFile(t, "rules.fail_at = 3"))
	runTiny(t, args...).refused(1, "the dice fell off the table")
	check()
}

func TestUnwritableFileIsFoundBeforeTheRun(t *testing.T) {
	game := tinyGame()
	game.Simulate = func(*engine.App, tinySettings, bool) { t.Error("the game was built") }
	path := filepath.Join(t.TempDir(), "absent", "file")
	for _, name := range []string{"-screenshot", "-cpuprofile", "-memprofile", "-trace", "-save", "-record"} {
		runGame(t, game, "-headless", "-ticks", "1", name, path).refused(1, name+": cannot write "+path+": no such file")
		runGame(t, game, "-headless", "-ticks", "1", name, t.TempDir()).refused(1, "is a directory")
	}
}

func TestRefusedRunLeavesFilesAsTheyWere(t *testing.T) {
	const text = "players = 3"
	old := writeFile(t, text)
	fresh := filepath.Join(t.TempDir(), "fresh")
	runTiny(t, "-headless", "-cpuprofile", old, "-memprofile", fresh, "-trace", t.TempDir()).refused(1, "-trace")
	runTiny(t, "-headless", "-config", old, "-trace", old).refused(2, "-config and -trace both name")
	runTiny(t, "-headless", "-cpuprofile", fresh, "-trace", fresh).refused(2, "-cpuprofile and -trace both name")

	// This run is refused only after Startup, when the profilers are running.
	unhashable := tinyWith(func(app *engine.App) { engine.Resource[struct{ Hook func() }](app.Sim()).Hook = func() {} })
	for _, path := range []string{old, fresh} {
		runGame(t, unhashable, "-headless", "-seed", "1", "-stats", "-trace", path).refused(1, "Hook")
	}

	if got, err := os.ReadFile(old); err != nil || string(got) != text {
		t.Errorf("the old file now has %q, %v", got, err)
	}
	if _, err := os.Stat(fresh); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty file was left behind: %v", err)
	}
}
