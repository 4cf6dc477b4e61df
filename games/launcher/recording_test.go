package launcher

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// fence is an attachment that cannot be written after the first tick.
type fence struct{ Down bool }

func (f *fence) Validate() error {
	if f.Down {
		return errors.New("the fence is down")
	}
	return nil
}

func TestAKeyframeThatIsLeftOutIsReported(t *testing.T) {
	game := addingGame()
	simulate := game.Simulate
	game.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		simulate(app, s, headless)
		engine.Attach(app, "fence", func(f *fence) { f.Down = app.Ticks() > 0 }, func(*fence) {})
	}
	recording := scratch(t, "replay")
	recorded := headless(t, game, "-seed 1 -ticks 700 -record %", recording).succeeded()
	if !strings.Contains(recorded.stderr, "warning: the replay is whole") || !strings.Contains(recorded.stderr, "the fence is down") {
		t.Errorf("it said %q", recorded.stderr)
	}
	if replayed := headless(t, game, "-replay %", recording); replayed.summary().Hash != recorded.summary().Hash {
		t.Errorf("the replay gives %s, want %s", replayed.stdout, recorded.stdout)
	}
}

// oldFile returns the path of a file from an earlier run, and a function that checks that it is unchanged.
func oldFile(t *testing.T, name string) (path string, check func(after string)) {
	const contents = "from an earlier run"
	path = scratch(t, name)
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatal(err)
	}
	return path, func(after string) {
		t.Helper()
		if got, err := os.ReadFile(path); err != nil || string(got) != contents {
			t.Fatalf("after %s, %s holds %.20q, with the error %v", after, name, got, err)
		}
	}
}

func TestARefusedHostLeavesOldFilesAsTheyWere(t *testing.T) {
	save := scratch(t, "game.db")
	headless(t, addingGame(), "-ticks 40 -save %", save).succeeded()
	recording, checkRecording := oldFile(t, "replay")
	cpu, checkCPU := oldFile(t, "cpu")
	memory, checkMemory := oldFile(t, "memory")

	const host = "-host 127.0.0.1:0 -load % -record % -cpuprofile % -memprofile % "
	headless(t, addingGame(), host+"-ticks 40", save, recording, cpu, memory).refused(1, "the save is at tick 40 already")
	headless(t, addingGame(), host, save, recording, cpu, memory).refused(2, "the saved game is over")
	checkRecording("a refusal")
	checkCPU("a refusal")
	checkMemory("a refusal")
}

func TestARecordingIsReplacedOnlyByAMatchThatBegins(t *testing.T) {
	recording, check := oldFile(t, "replay")
	lonely := headless(t, addingGame(), "-host 127.0.0.1:0 -ticks 0 -record %", recording).succeeded()
	check("a match without guests")
	if !strings.Contains(lonely.stderr, "nothing was played, so "+recording+" is left as it was") {
		t.Errorf("it said %q", lonely.stderr)
	}

	code, wait := hosting(t, addingGame(), "-ticks", "1")
	if got := joining(t, hookedGame(), code, "-ticks", "1", "-record", recording)(); !strings.Contains(got.stderr, "the host refused") {
		t.Errorf("got %+v", got)
	}
	check("a guest's refusal")

	joining(t, addingGame(), code, "-ticks", "1", "-record", recording)().online()
	host := wait().online()
	if replayed := headless(t, addingGame(), "-replay %", recording).online(); replayed.Ticks != 1 || replayed.Hash != host.Hash {
		t.Errorf("the replay gives %+v, and the match %+v", replayed, host)
	}
}
