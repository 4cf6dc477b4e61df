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

// The slots that -save writes at the end of a run. Only a run that ends the program writes exitSlot,
// so that neither a failure nor the next run can replace a game that the player may want.
const (
	exitSlot    = "last"
	rescueSlot  = "rescued" // something has failed, and may fail again on the same state
	localSlot   = "last-local"
	networkSlot = "last-network"
)

// prepareSaveAtEnd refuses, before the first tick, what -save would fail on at exit.
func (f *feature) prepareSaveAtEnd() error {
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

// checkFolder fails unless SQLite could make its journal beside a file.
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

// worthSaving is false for half a tick. It is false too, and says so, if a failure or the end of a match came before any tick.
func (f *feature) worthSaving(failed bool) bool {
	if failed && f.ticks.unfinished {
		return false
	}
	if !f.ticks.played && (failed || f.run.Online) {
		f.run.Say("nothing was played, so %s is left as it was", f.saveTo.Path)
		return false
	}
	return true
}

// usualSlot is the slot of a run that ends the program, and ends well.
func (f *feature) usualSlot() string { return cmp.Or(f.slot, exitSlot) }

func (f *feature) slotAtEnd(failure error) string {
	switch {
	case failure != nil && !f.run.Disconnected:
		return rescueSlot
	case !f.run.IsFollowed(failure):
		return f.usualSlot()
	case f.run.Online:
		return networkSlot
	}
	return localSlot
}

// saveProgress writes the state to go on from, waits for the disk, and returns that state's tick.
func (f *feature) saveProgress(slot string) (tick uint64, err error) {
	app := f.run.App
	if before := f.ticks.stateBeforeQuit(); before != nil {
		// Go back for the save, and return afterwards, since the summary is of the final state.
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
