package launcher

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/testdata/ticklog"
)

// runWith runs a game with one more line in the list of features.
func runWith(t *testing.T, feature core.Feature, game Game[tinySettings], args ...string) outcome {
	var stdout, stderr strings.Builder
	program := newProgram(untyped(game, "Run"), args, &stdout, &stderr)
	program.Features = append(program.Features, feature)
	status := program.Launch(t.Context())
	return outcome{t, status, stdout.String(), stderr.String()}
}

func TestAFeatureIsOnePackageAndOneLine(t *testing.T) {
	run := func(args ...string) outcome {
		return runWith(t, ticklog.New(), tinyGame(), append(args, "-headless", "-seed", "1")...)
	}
	log := scratch(t, "log")
	mustMatch(t, run("-h").succeeded().stdout, `\n  -ticklog FILE\n`)

	logged := run("-ticks", "3", "-json", "-ticklog", log)
	if got := contents(t, log); got != "1 2\n2 2\n3 2\n" || logged.summary().Ticks != 3 {
		t.Errorf("it wrote %q, and printed %s", got, logged.stdout)
	}
	mustMatch(t, logged.stdout, `,"ticklog":".*log"}\n$`)

	// It gets the launcher's care for files, and is closed after a failure too.
	run("-ticklog", log, "-record", log).refused(2, "-record and -ticklog both name")
	run("-ticklog", log, "-config", writeFile(t, "rules.fail_at = 2")).refused(1, "the dice fell")
	if got := contents(t, log); got != "1 2\n2 2\n" {
		t.Errorf("up to a failure, it wrote %q", got)
	}
}

func TestHooksAndCleanupsComeInTheDocumentedOrder(t *testing.T) {
	var calls []string
	note := func(name string) { calls = append(calls, name) }
	noting := func(name string) core.Hook {
		return func(*core.Run) error {
			note(name)
			return nil
		}
	}
	opening := func(name string) core.Hook {
		return func(r *core.Run) error {
			note(name)
			r.Defer(func() error { return noting("undo " + name)(r) })
			return nil
		}
	}
	feature := core.Feature{
		Check: noting("Check"), Open: opening("Open"), Origin: noting("Origin"), Prepare: opening("Prepare"), Start: opening("Start"),
		Stepped: func(*core.Run) { note("Stepped") },
		Stop:    noting("Stop"),
		Save:    func(r *core.Run, _ error) error { return noting("Save")(r) },
		Finish:  noting("Finish"),
		Close:   func() { note("Close") },
	}
	game := tinyWith(func(app *engine.App) {
		app.Add(engine.PreUpdate, func(s *engine.System) func() {
			s.OnExit(func() { note("exit hook") })
			return func() {}
		})
	})

	want := []string{"Check", "Open", "Origin", "Prepare", "Start", "Stepped", "Stop", "Save", "Finish",
		"undo Start", "exit hook", "undo Prepare", "undo Open", "Close"}
	runWith(t, feature, game, "-headless", "-ticks", "1").succeeded()
	if !slices.Equal(calls, want) {
		t.Errorf("got %q, want %q", calls, want)
	}

	calls = nil
	feature.Stop = func(r *core.Run) error { return errors.Join(noting("Stop")(r), errors.New("it would not stop")) }
	runWith(t, feature, game, "-headless", "-ticks", "1").failed("it would not stop")
	want = slices.DeleteFunc(want, func(call string) bool { return call == "Finish" })
	if !slices.Equal(calls, want) {
		t.Errorf("after a failure, got %q, want %q", calls, want)
	}
}

func TestACleanupThatPanicsDoesNotStopTheOthers(t *testing.T) {
	recording := scratch(t, "replay")
	profile := scratch(t, "cpu")
	feature := core.Feature{Start: func(r *core.Run) error {
		r.Defer(func() error { panic("stuck") })
		return nil
	}}
	defer func() {
		if value := recover(); value != "stuck" || contents(t, profile) == "" {
			t.Errorf("the panic was %v, and the profile has %d bytes", value, len(contents(t, profile)))
		}
		tiny(t, "-replay %", recording).succeeded()
	}()
	runWith(t, feature, tinyGame(), "-headless", "-record", recording, "-cpuprofile", profile)
}

// Another platform, such as a browser, must be able to use these packages as they are.
func TestTheCoreNeedsNoDesktop(t *testing.T) {
	skipIfShort(t)
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{.ImportPath}}",
		"./internal/core", "./internal/kept", "./internal/notices", "./internal/replays", "./internal/screenshot")
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "colonnade/engine\n") {
		t.Fatalf("%v: %v\n%s", list, err, out)
	}
	banned := []string{"go-sdl2", "go-gl/gl/", "render/opengl", "sqlite", "engine/save", "quic", "engine/netplay", "engine/inspect", "platform/", "flock"}
	for _, path := range strings.Fields(string(out)) {
		if slices.ContainsFunc(banned, func(part string) bool { return strings.Contains(path, part) }) {
			t.Errorf("%s is imported", path)
		}
	}
}
