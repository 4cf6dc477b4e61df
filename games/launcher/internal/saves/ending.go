package saves

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file implements the save that -save makes at the end of a run. A save file holds several saves, each in a named
// slot. A run usually ends the program, but another run follows it when a menu hosts, joins or leaves a network match.

// The slots that -save writes at the end of a run. Only a run that ends the program writes exitSlot,
// so that neither a failure nor the next run can replace a game that the player may want.
const (
	exitSlot    = "last"
	rescueSlot  = "rescued"      // the run failed, and may fail again on the same state
	localSlot   = "last-local"   // a local game that another run follows
	networkSlot = "last-network" // a network match that another run follows
)

// prepareSaveAtEnd checks before the first tick that saving at exit will be possible, and starts watching the ticks.
func (f *feature) prepareSaveAtEnd() error {
	if inPage() { // a player cannot drop the flag, so the game goes on without storage
		if _, err := f.openFile(); err != nil {
			f.run.Complain(core.Message{Kind: core.SaveFailed, Slot: f.usualSlot(), Err: err})
		}
		return f.ticks.watch(f.run.App)
	}

	file, err := f.openFile()
	if err != nil {
		return err
	}
	if _, err := file.Slots(); err != nil {
		return err
	}
	if err := checkFolder(f.saveTo.Path); err != nil {
		return err
	}
	return f.ticks.watch(f.run.App)
}

// checkFolder fails unless SQLite could make its journal, a temporary file that it writes, beside the file at path.
func checkFolder(path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".colonnade")
	if err != nil {
		return fmt.Errorf("cannot write in the folder of %s, as saving must: %w", path, cli.Cause(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// saveAtEnd does what -save asks for, unless that would put a worthless state in place of a good one.
// failure is the error that ended the run, or nil. f.saveTo is the file of -save.
func (f *feature) saveAtEnd(r *core.Run, failure error) error {
	if !f.saveTo.Wanted() || !f.worthSaving(failure != nil) {
		return nil
	}

	slot := f.slotAtEnd(failure)
	tick, err := f.saveProgress(slot)
	if err != nil {
		return cli.InFlag("save", err)
	}
	if failure != nil || slot != f.usualSlot() {
		f.saySaved(tick, slot)
	}
	return nil
}

// saveMeanwhile does what -save asks for when the loop is suspended, since the run may never get to end.
func (f *feature) saveMeanwhile(r *core.Run) {
	if !f.saveTo.Wanted() || !f.ticks.played {
		return
	}
	tick, err := f.saveProgress(f.usualSlot())
	if err != nil {
		r.Complain(core.Message{Kind: core.SaveFailed, Slot: f.usualSlot(), Err: err})
		return
	}
	f.ticks.played = false
	f.saySaved(tick, f.usualSlot())
}

// worthSaving reports whether the final state should be saved. It should not if the run failed in the middle of a tick.
// Nor should it if the run failed, or was a network match, and no tick was played; a line is then printed to say so.
// That goes for any run in a page too, where a forgotten tab would replace what another tab has saved since.
func (f *feature) worthSaving(failed bool) bool {
	if failed && f.ticks.unfinished {
		return false
	}
	if !f.ticks.played && (failed || f.run.Online || inPage()) {
		f.run.Say("nothing was played, so %s is left as it was", f.saveTo.Path)
		return false
	}
	return true
}

// usualSlot returns the slot for a run that ends the program without an error: the value of -slot, or else exitSlot.
func (f *feature) usualSlot() string { return cmp.Or(f.slot, exitSlot) }

func (f *feature) slotAtEnd(failure error) string {
	switch {
	case failure != nil && !f.run.Disconnected: // a lost connection leaves the state valid, so it needs no rescue
		return rescueSlot
	case !f.run.IsFollowed(failure): // no other run comes after this one
		return f.usualSlot()
	case f.run.Online:
		return networkSlot
	}
	return localSlot
}

// saveProgress saves the game, waits for the disk, and returns the saved tick. If the player's input made the game
// quit, it saves the state from before that input, since a game that has quit cannot be continued.
func (f *feature) saveProgress(slot string) (tick uint64, err error) {
	app := f.run.App
	if before := f.ticks.stateBeforeQuit(); before != nil {
		// Go back for the save, and return afterwards, since the summary that is printed at exit is of the final state.
		var final engine.Snapshot
		if err := final.Take(app); err != nil {
			return 0, err
		}
		if err := before.Restore(app); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, final.Restore(app)) }()
	}

	pending, err := f.startSave(slot)
	if err != nil {
		return 0, err
	}
	return app.Ticks(), pending.Wait()
}
