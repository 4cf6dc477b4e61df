package replays

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file implements -replay. It opens the file, builds the simulation from the replay's seed and settings, and
// decides when the run ends.

// playback is a replay as it is watched. Positions are in ticks from the replay's start.
type playback struct {
	path   string
	replay *replay.Replay
	player *replay.Player // nil until the app starts

	last           int // the furthest position that is shown
	reportedLosses int // how many of player.Losses have been printed
}

// openReplay opens the file of -replay, and makes it the run's origin: the source of the simulation's seed, settings
// and first state.
func (f *feature) openReplay(r *core.Run) error {
	f.playback = nil
	if !f.replay.Wanted() {
		return nil
	}
	p := &playback{path: f.replay.Path}
	if err := p.open(r); err != nil {
		return p.explain(cli.Cause(err))
	}
	f.playback = p
	r.Origin.Restore = func() error { return p.play(r) }

	if warning := p.replay.Foreign(); warning != "" { // it is from a build that computes differently
		r.Warn("%s", warning)
	}
	if p.replay.CutOff {
		r.Warn("%s is truncated, as when a recording is cut off; playing the %d ticks that it has", p.path, p.replay.Length)
	}
	return nil
}

func (p *playback) explain(err error) error {
	return fmt.Errorf("-replay: cannot play %s: %w", p.path, err)
}

func (p *playback) open(r *core.Run) error {
	file, size, err := r.Platform.OpenInput(p.path)
	if err != nil {
		return err
	}
	r.Defer(func() error {
		_ = file.Close() // it was only read
		return nil
	})

	p.replay, err = replay.Open(file, size)
	if err != nil {
		return err
	}
	if p.replay.Game != r.Game.Name {
		return fmt.Errorf("it belongs to the game %q, not %q", p.replay.Game, r.Game.Name)
	}
	return r.Adopt(p.replay.Settings, p.replay.Seed, p.replay.TickRate) // in place of the player's own
}

// play puts the replay's first state into the app, and has the replay drive it.
func (p *playback) play(r *core.Run) (err error) {
	p.player, err = p.replay.Play(r.App)
	if err != nil {
		return p.explain(err)
	}
	p.last = p.replay.Length
	r.Playback = p.player
	r.WarnOfIgnoredFlags(p.path + " brings its own settings")
	p.reportLosses(r)
	return nil
}

// reportLosses prints the losses that are new since its last call. A loss is data in one of the replay's stored states
// that this version of the game cannot load.
func (p *playback) reportLosses(r *core.Run) {
	r.WarnOfLosses(p.player.Losses[p.reportedLosses:])
	p.reportedLosses = len(p.player.Losses)
}

// chooseEnd decides what happens at the end of the replay. A run that prints a summary, has -ticks or takes a
// screenshot ends there. Otherwise a person is watching, who may want to seek back, so the ticks stop but the window
// stays open.
func (p *playback) chooseEnd(r *core.Run) {
	if r.HasSummary() || r.Ticks.Given || r.NeedsPicture {
		r.Loop.Over = func(*engine.App) bool { return p.player.Done() }
		return
	}
	// A driver wraps every tick, which runs only if the driver calls step.
	r.App.AddDriver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if p.player.Position() >= p.last {
			return nil
		}
		return p.withoutQuitting(r.App, func() error { return step(inputs) })
	})
}

// withoutQuitting calls advance. If that reaches a tick in which the game quits, which would close
// the window, it goes back one tick and makes that the last to be shown.
func (p *playback) withoutQuitting(app *engine.App, advance func() error) error {
	wasDone := app.Done()
	err := advance()
	if err != nil || wasDone || !app.Done() {
		return err
	}
	p.last = max(p.player.Position()-1, 0)
	return p.player.Seek(p.last)
}

// warnIfShort explains why a run has ended before -ticks.
func (f *feature) warnIfShort(r *core.Run) error {
	replayEnded := f.playback != nil && f.playback.player.Done()
	if replayEnded && r.Ticks.Given && !r.Loop.AtLimit() && !r.Interrupted() {
		r.Warn("the replay ends at tick %d, short of -ticks", r.App.Ticks())
	}
	return nil
}
