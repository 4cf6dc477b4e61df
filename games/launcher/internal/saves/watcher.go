package saves

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
)

// quitDelay is how long a game may take to quit after the input that asks it to, by way of events or a fade.
const quitDelay = time.Second

// tickWatcher observes each tick, to learn which state is worth saving at the end of the run.
type tickWatcher struct {
	app *engine.App

	played     bool // a tick has run to its end, since the run began or was saved in a hidden tab
	unfinished bool // the latest tick failed part of the way through, so no game should go on from its state

	// A game that has quit cannot be continued, so -save stores the state from before the input that made it quit.
	// beforeInput is the state before the latest tick that had a press or a command (engine.Input's Pressed and Commands).
	beforeInput engine.Snapshot
	ticksToQuit int    // for how many more ticks a quit counts as caused by that input
	lastTick    uint64 // the tick counter after the latest tick
	quitByInput bool   // the latest tick quit, soon after that input
}

// watch starts observing. It fails if the app's state cannot be saved.
func (w *tickWatcher) watch(app *engine.App) error {
	w.app = app
	if err := w.beforeInput.Take(app); err != nil {
		return err
	}
	if err := w.beforeInput.Portable(); err != nil { // fails if the state has a type that a save cannot hold
		return err
	}
	app.AddInputObserver(w.watchForQuit, mayCauseQuit)
	app.AddInputObserver(w.watchForFailure, func([]engine.Input) bool { return false })
	return nil
}

// watchForQuit takes a snapshot before each tick that has a press or a command, since players quit through those.
func (w *tickWatcher) watchForQuit(inputs []engine.Input, step func([]engine.Input) error) error {
	wasDone := w.app.Done()
	w.ticksToQuit--
	if w.lastTick != w.app.Ticks() { // there has been a load or a seek
		w.ticksToQuit = 0
	}
	if mayCauseQuit(inputs) {
		if err := w.beforeInput.Take(w.app); err != nil {
			return cli.InFlag("save", err)
		}
		w.ticksToQuit = int(quitDelay / w.app.Period())
	}

	err := step(inputs)
	w.lastTick = w.app.Ticks()
	w.quitByInput = w.ticksToQuit > 0 && w.app.Done() && !wasDone
	return err
}

// mayCauseQuit reports whether any seat has a press or a command.
func mayCauseQuit(inputs []engine.Input) bool {
	return slices.ContainsFunc(inputs, func(in engine.Input) bool { return in.Pressed != 0 || len(in.Commands) > 0 })
}

// watchForFailure records whether each tick runs to its end. After an error or a panic, unfinished stays set.
func (w *tickWatcher) watchForFailure(inputs []engine.Input, step func([]engine.Input) error) error {
	w.unfinished = true
	if err := step(inputs); err != nil {
		return err
	}
	w.unfinished = false
	w.played = true
	return nil
}

// stateBeforeQuit returns the state before the input that made the game quit, or nil if the run has ended otherwise.
func (w *tickWatcher) stateBeforeQuit() *engine.Snapshot {
	if w.quitByInput && w.lastTick == w.app.Ticks() {
		return &w.beforeInput
	}
	return nil
}
