package savetest

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

var (
	firstScene = flag.Uint64("scenes.seed", 1, "the seed of the first random scene")
	sceneCount = flag.Uint64("scenes.count", 0, "how many random scenes to try; 0 for a few")
)

var (
	// diverged matches the only refusal that a scene of accepted values may meet.
	diverged = regexp.MustCompile(`physics: \w+ e\d+v\d+ [^:]*: the simulation has diverged: .*; `)
	// outOfRange matches the failed tick of a body that was edited after it had left the range of positions.
	outOfRange = regexp.MustCompile(`physics: sync e\d+v\d+: Position is \([-+.e\d]+, [-+.e\d]+\)`)
)

// outcomes counts what became of the saves and the scenes.
type outcomes struct{ loaded, refused, failedTicks int }

// To search further: go test ./physics/internal/savetest -run RandomScenes -scenes.seed=1000 -scenes.count=2000
func TestRandomScenesLoadOrAreRefused(t *testing.T) {
	count := *sceneCount
	if count == 0 {
		count = 24
		if testing.Short() {
			count = 8
		}
	}
	var seen outcomes
	for i := range count {
		seed := *firstScene + i
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playAndSave(t, newScene(seed), &seen) })
	}
	t.Logf("%+v", seen)
	if seen.loaded == 0 || seen.refused == 0 {
		t.Errorf("%d saves loaded and %d were refused; the test needs both", seen.loaded, seen.refused)
	}
}

// playAndSave saves a scene to one slot at random ticks, and loads that slot after each attempt.
func playAndSave(t *testing.T, sc scene, seen *outcomes) {
	file := open(t, filepath.Join(t.TempDir(), "scene.db"))
	app := sc.newApp()
	sc.populate(app.Sim())
	var inSlot engine.Hash
	for i, stretch := range []int{4, 40, 300, 900} {
		failure := play(t, app, sc.random.IntN(stretch))
		err := trySave(file, app)
		if err == nil {
			seen.loaded++
			inSlot = hashOf(t, app)
		} else {
			seen.refused++
			if !diverged.MatchString(err.Error()) {
				t.Fatalf("tick %d: the save was refused for no divergence: %v", app.Ticks(), err)
			}
			if i == 0 {
				return // the slot was never written
			}
		}

		loaded := sc.newApp()
		losses, loadErr := file.Load(loaded, slot)
		must(t, loadErr)
		equal(t, "losses", losses, nil)
		equal(t, "the hash of what the slot holds", hashOf(t, loaded), inSlot)
		if failure == nil && err == nil {
			failure = playAlike(t, app, loaded)
		}
		if failure != nil {
			seen.failedTicks++
			return
		}
	}
}

func trySave(file *save.File, app *engine.App) error {
	pending, err := file.Save(app, slot)
	if err != nil {
		return err
	}
	return pending.Wait()
}

// play returns the error of a tick that fails, which must be one that the manual describes.
func play(t *testing.T, app *engine.App, ticks int) error {
	t.Helper()
	for range ticks {
		err := app.Tick()
		if err == nil {
			continue
		}
		if !diverged.MatchString(err.Error()) && !outOfRange.MatchString(err.Error()) {
			t.Fatal(err)
		}
		return err
	}
	return nil
}

func playAlike(t *testing.T, app, loaded *engine.App) error {
	t.Helper()
	failure := play(t, app, 10)
	equal(t, "whether the loaded game fails", play(t, loaded, 10) != nil, failure != nil)
	if failure == nil {
		equal(t, "the hash of the loaded game, ten ticks on", hashOf(t, loaded), hashOf(t, app))
	}
	return failure
}
