// Package soak plays a game for a long time, and fails a test if it keeps using more of anything.
//
// The game runs under the launcher, with computer players and with its presentation, though
// only the last frame is rasterised. The run is divided into legs. Each begins with a restart
// and a reading of every gauge (a measure such as the heap's size), so that like is compared with like.
package soak

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

var length = flag.Duration("soak", 8*time.Second, "how much game `time` a soak test plays")

const (
	legs = 16
	// restartTicks is how many ticks a restart may take.
	restartTicks = 4
	// A round has a save, a load and a rewind. It lasts as long as a leg without its restart, but at most
	// longestRound ticks. A soak is refused if its rounds would have fewer than shortestRound ticks.
	shortestRound = 16
	longestRound  = 600
	// A soak of this length must see a match end, if the game has ends.
	longEnough = time.Hour
)

// Run plays for as long as the -soak flag says. restart must begin a new match, whether or not
// one is in progress. args are further flags for the game. The test must not be parallel.
func Run[S any](t *testing.T, game launcher.Game[S], restart func(*engine.App), args ...string) {
	t.Helper()
	report, err := play(t, *length, game, restart, args...)
	t.Log(report)
	if err != nil {
		t.Error(err)
	}
}

// play is [Run] with a given length, and returns its report and its verdict.
func play[S any](t *testing.T, length time.Duration, game launcher.Game[S], restart func(*engine.App), args ...string) (report string, err error) {
	if testing.Short() {
		t.Skip("needs a window")
	}
	folder := t.TempDir()
	file, err := save.Open(filepath.Join(folder, "soak.db"), game.Name)
	if err != nil {
		return "", err
	}
	r := &run{length: length, over: game.Over, restart: restart, file: file, gauges: newGauges()}
	// The launcher calls Over between ticks, where the app may be saved and restored, so the soak does its work there.
	game.Over = func(app *engine.App) bool {
		err = r.step(app)
		return err != nil || r.leg > legs
	}

	var output strings.Builder
	args = append([]string{"-headless", "-seed", "1", "-screenshot", filepath.Join(folder, "last.png")}, args...)
	status := launcher.Run(t.Context(), game, args, &output, &output)
	endedEarly := err == nil && r.leg <= legs
	if status != 0 || endedEarly {
		err = fmt.Errorf("the game ended in leg %d of %d, with status %d:\n%s", r.leg, legs, status, &output)
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		return "", err
	}

	report = fmt.Sprintf("%s: %v of game time in %d ticks, with %d restarts (%d after a whole match), %d saves, %d loads and %d rewinds",
		game.Name, length, r.steps, r.restarts, r.matches, r.saves, r.loads, r.rewinds)
	if length >= longEnough && r.over != nil && r.matches == 0 {
		err = errors.New("no match was played to its end; each must be shorter than a leg")
	}
	for _, g := range r.gauges {
		report += "\n" + g.String()
		err = errors.Join(err, g.verdict())
	}
	return report, err
}

// run is a soak in progress.
type run struct {
	length  time.Duration
	over    func(*engine.App) bool // the game's own test of whether the match has ended; may be nil
	restart func(*engine.App)
	gauges  []*gauge

	file     *save.File
	snapshot engine.Snapshot
	wantHash engine.Hash // of the latest save or snapshot

	leg        int  // the running leg, from 1; 0 before the first reading
	legTicks   int  // played since the leg's reading
	restarting int  // ticks until a restart has taken effect
	readingDue bool // the gauges are to be read once the restart has taken effect

	steps, restarts, matches, saves, loads, rewinds int
}

// step is called between ticks. It waits for a restart, begins one, or disturbs the match.
func (r *run) step(app *engine.App) error {
	legLength := int(r.length / app.Period() / legs) // in ticks
	if legLength < shortestRound+restartTicks {
		shortest := app.Period() * legs * (shortestRound + restartTicks)
		return fmt.Errorf("a soak must last at least %v", shortest.Round(time.Second)+time.Second)
	}

	r.steps++
	over := r.over != nil && r.over(app)
	legEnded := app.Ticks() >= uint64(r.leg*legLength)
	switch {
	case r.restarting > 1:
		r.restarting--
	case r.restarting == 1:
		if over {
			return fmt.Errorf("the match is still over at tick %d, after a restart", app.Ticks())
		}
		r.restarting = 0
		if r.readingDue {
			r.leg++
			r.legTicks = 0
			r.readingDue = false
			return readAll(r.gauges, app)
		}
	case legEnded || over:
		r.readingDue = legEnded
		if over {
			r.matches++
		}
		r.restart(app)
		r.restarts++
		r.restarting = restartTicks
	default:
		r.legTicks++
		return r.disturb(app, min(legLength-restartTicks, longestRound))
	}
	return nil
}

// disturb saves, loads and rewinds at fixed points of each round of that many ticks. It goes back only an eighth of a round,
// since going back further would undo a leak in the world.
func (r *run) disturb(app *engine.App, round int) error {
	switch (r.legTicks - 1) % round {
	case 0:
		r.saves++
		if _, err := r.file.Save(app, "soak"); err != nil { // written while the game goes on
			return err
		}
		return r.noteHash(app)
	case round / 8:
		r.loads++
		losses, err := r.file.Load(app, "soak")
		if err == nil && len(losses) > 0 {
			err = fmt.Errorf("a load lost: %q", losses)
		}
		return errors.Join(err, r.checkHash(app, "a load"))
	case round / 2:
		return errors.Join(r.snapshot.Take(app), r.noteHash(app))
	case round/2 + round/8:
		r.rewinds++
		return errors.Join(r.snapshot.Restore(app), r.checkHash(app, "a rewind"))
	}
	return nil
}

func (r *run) noteHash(app *engine.App) (err error) {
	r.wantHash, err = app.Hash()
	return err
}

// checkHash fails unless a load or a rewind has brought back the state of noteHash.
func (r *run) checkHash(app *engine.App, what string) error {
	hash, err := app.Hash()
	if err == nil && hash != r.wantHash {
		err = fmt.Errorf("%s to tick %d gave the hash %v, want %v", what, app.Ticks(), hash, r.wantHash)
	}
	return err
}
