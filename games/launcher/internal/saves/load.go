package saves

import (
	"fmt"
	"os"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file implements -load. A save file holds several saves, each in a named slot. A run's Origin is what its
// simulation is built from: a seed, settings and perhaps a stored state.

// maxSlotsNamed is how many slots an error lists.
const maxSlotsNamed = 10

// adoptSave makes the run start from a save, with that save's seed, settings and state. It uses the slot with the given
// name, or the latest if name is "".
func adoptSave(r *core.Run, path, name string) error {
	if _, err := os.Stat(path); err != nil && !inPage() {
		return fmt.Errorf("cannot read %s: %w", path, cli.Cause(err))
	}
	file, err := save.Open(path, r.Game.Name)
	if err != nil {
		return err
	}
	slots, err := file.Slots()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(slots, func(slot save.Slot) bool { return name == "" || slot.Name == name }) // the latest is first
	if i < 0 {
		return noSuchSlot(path, name, slots)
	}

	slot := slots[i]
	if slot.TickRate == 0 { // see [save.File.Slots]
		return fmt.Errorf("cannot load %s: the slot %q is damaged, or from a newer version", path, slot.Name)
	}
	if err := r.Adopt(slot.Settings, slot.Seed, slot.TickRate); err != nil {
		return fmt.Errorf("cannot load %s: %w", path, err)
	}
	// The launcher calls Restore once it has built the app. Losses describe saved data that the game could not load.
	r.Origin.Restore = func() error {
		losses, err := file.Load(r.App, slot.Name)
		if err != nil {
			return cli.InFlag("load", err)
		}
		r.WarnOfIgnoredFlags(path + " brings its own settings")
		r.WarnOfLosses(losses)
		return nil
	}
	return nil
}

func noSuchSlot(path, name string, slots []save.Slot) error {
	if len(slots) == 0 {
		return fmt.Errorf("%s is empty: it holds no save", path)
	}
	var names []string
	for _, slot := range slots[:min(len(slots), maxSlotsNamed)] {
		names = append(names, slot.Name)
	}
	return fmt.Errorf("%s has no slot %q; its latest are %q", path, name, names)
}

// warnOfLoadedGame says why a game from -load may end at once, or never.
func warnOfLoadedGame(r *core.Run) {
	switch {
	case r.Online: // a host refuses a save that cannot be played on, and the peers take the seats
	case r.App.Done():
		r.Warn("the saved game had ended")
	case r.Ticks.Given && r.App.Ticks() > r.Ticks.Value: // -ticks is the tick at which the run is to stop
		r.Warn("the save is at tick %d, which is past -ticks", r.App.Ticks())
	case r.Headless && !r.Origin.Headless: // this run has no window, so no input reaches the saved game's players
		r.Warn("the save was made in a window, and nobody takes its players' seats")
	}
}
