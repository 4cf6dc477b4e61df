package launcher

import (
	"errors"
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
