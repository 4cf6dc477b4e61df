package launcher

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/input"
)

const quickSlot = "quick"

// Save asks the launcher to save the game. Send it in the presentation, as the quick save key does.
// The file is that of -save, or else one in the user's configuration folder, which a headless run does
// not use. An empty Slot is the quick keys'. It is obeyed in the frame that quits, and on [Exiting], too.
type Save struct{ Slot string }

// Load asks the launcher to load what [Save] has saved. The presentation hears of it by [engine.Restored].
type Load struct{ Slot string }

// writing is a quick save on its way to the disk.
type writing struct {
	*save.Pending
	slot string
	tick uint64
}

// obeyQuickKeys is the system behind the keys for quick saving and loading.
func (s *session[S]) obeyQuickKeys(system *engine.System) func() {
	keys := engine.ReadResource[input.State](system)
	toSave := engine.NewWriter[Save](system)
	toLoad := engine.NewWriter[Load](system)
	pressed := func(bound []input.Key, usual input.Key) bool {
		return bound == nil && keys.Pressed(usual) || slices.ContainsFunc(bound, keys.Pressed)
	}
	return func() {
		if pressed(s.setup.QuickSave, input.KeyF3) {
			toSave.Send(Save{})
		}
		if pressed(s.setup.QuickLoad, input.KeyF4) {
			toLoad.Send(Load{})
		}
	}
}

// obeySaves is the system behind [Save] and [Load]. It ends both phases of the presentation, since
// no Sample follows a Draw that quits. A failure is shown, and the game goes on.
// If it were inlined into its method value, its loops would allocate.
//
//go:noinline
func (s *session[S]) obeySaves(system *engine.System) func() {
	later := func(act func(string) error, slot string) {
		system.Afterwards(func(*engine.App) error {
			if err := act(cmp.Or(slot, quickSlot)); err != nil {
				s.complain(err)
			}
			return nil
		})
	}
	return func() {
		for request := range s.saves.toSave.All() {
			later(s.beginSave, request.Slot)
		}
		for request := range s.saves.toLoad.All() {
			later(s.loadSlot, request.Slot)
		}
		s.reportSaves()
	}
}

func (s *session[S]) reportSaves() {
	for ; len(s.saves.writing) > 0 && s.saves.writing[0].Done(); s.saves.writing = s.saves.writing[1:] {
		w := s.saves.writing[0]
		if err := w.Wait(); err != nil {
			s.complain(err)
		} else {
			s.reportSaved(w.tick, w.slot)
			s.announce("Saved")
		}
	}
}

func (s *session[S]) beginSave(slot string) error {
	pending, err := s.startSave(slot)
	if err == nil {
		s.saves.writing = append(s.saves.writing, writing{pending, slot, s.app.Ticks()})
	}
	return err
}

func (s *session[S]) loadSlot(slot string) error {
	if s.replay != "" {
		return errors.New("a save cannot be loaded into a replay")
	}
	if s.online() {
		return errors.New("a save cannot be loaded into a network game")
	}
	file, err := s.saveFile()
	if err != nil {
		return err
	}
	slots, err := file.Slots()
	if err != nil {
		return err
	}
	s.reportSaves() // before the news of the load
	i := slices.IndexFunc(slots, func(saved save.Slot) bool { return saved.Name == slot })
	if i < 0 {
		return fmt.Errorf("nothing has been saved as %q in %s", slot, s.saves.path)
	}
	losses, err := file.Load(s.app, slot)
	if err != nil {
		return err
	}
	file.Settings = slots[i].Settings // later saves are of that game
	s.say("loaded tick %d from %q in %s", s.app.Ticks(), slot, s.saves.path)
	s.reportLosses(losses)
	if len(losses) > 0 {
		s.announce("Loaded, but without what this version of the game lacks")
	} else {
		s.announce("Loaded")
	}
	return nil
}
