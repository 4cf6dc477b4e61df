package launcher

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	exitSlot  = "last"
	quickSlot = "quick"
)

// Save asks the launcher to save the game. Send it in the presentation, as the quick save key does.
// The file is that of -save, or else one in the user's configuration folder.
type Save struct{ Slot string }

// Load asks the launcher to load what [Save] has saved. The presentation hears of it by [engine.Restored].
type Load struct{ Slot string }

// saves is a session's save file.
type saves struct {
	file    *save.File // nil until it is needed
	writing []*save.Pending

	// A tick that quits leaves nothing to go on with, so -save takes the state before it.
	beforeInput, beforeQuit *engine.Snapshot
}

func (s *session[S]) saveFile() (*save.File, error) {
	if s.saves.file != nil {
		return s.saves.file, nil
	}
	path := s.save.path
	if path == "" {
		folder, err := s.folder()
		if err != nil {
			return nil, err
		}
		path = filepath.Join(folder, "saves.db")
	}
	file, err := save.Open(path, s.game.Name)
	if err == nil {
		file.Settings, err = s.origin.text()
	}
	if err != nil {
		return nil, err
	}
	s.saves.file = file
	return file, nil
}

// folder makes the game's own folder among the user's configuration.
func (s *session[S]) folder() (string, error) {
	folder, err := os.UserConfigDir()
	if err == nil {
		folder = filepath.Join(folder, "colonnade", s.game.Name)
		err = os.MkdirAll(folder, 0o777)
	}
	return folder, err
}

// prepareSave refuses, before the first tick, what -save would fail on at exit.
func (s *session[S]) prepareSave() error {
	file, err := s.saveFile()
	if err == nil {
		_, err = file.Slots()
	}
	if s.saves.beforeInput = new(engine.Snapshot); err == nil {
		err = s.saves.beforeInput.Take(s.app)
	}
	if err == nil {
		err = s.saves.beforeInput.Portable()
	}
	return inFlag("save", err)
}

// watchForQuit is a driver. Players quit through input, so only ticks with some need a snapshot.
func (s *session[S]) watchForQuit(inputs []engine.Input, step func([]engine.Input) error) error {
	if s.app.Done() || !slices.ContainsFunc(inputs, func(in engine.Input) bool { return in.Pressed != 0 || len(in.Commands) > 0 }) {
		return step(inputs)
	}
	if err := s.saves.beforeInput.Take(s.app); err != nil {
		return inFlag("save", err)
	}
	err := step(inputs)
	if s.app.Done() {
		s.saves.beforeQuit = s.saves.beforeInput
	}
	return err
}

func (s *session[S]) saveAtExit() (err error) {
	if before := s.saves.beforeQuit; before != nil {
		var last engine.Snapshot
		if err := last.Take(s.app); err != nil {
			return err
		}
		if err := before.Restore(s.app); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, last.Restore(s.app)) }()
	}
	pending, err := s.saves.file.Save(s.app, cmp.Or(s.slot, exitSlot))
	if err != nil {
		return err
	}
	return pending.Wait()
}

func (v *saves) close() error {
	if v.file == nil {
		return nil
	}
	return v.file.Close()
}

// obeySaves is the system behind the quick keys, [Save] and [Load]. A failure is shown, and the game goes on.
func (s *session[S]) obeySaves(system *engine.System) func() {
	keys := engine.ReadResource[input.State](system)
	toSave, toLoad := engine.NewReader[Save](system), engine.NewReader[Load](system)
	later := func(act func(string) error, slot string) {
		system.Afterwards(func(*engine.App) error {
			if err := act(slot); err != nil {
				s.complain(err)
			}
			return nil
		})
	}
	return func() {
		if keys.Pressed(cmp.Or(s.setup.QuickSave, input.KeyF3)) {
			later(s.beginSave, quickSlot)
		}
		for request := range toSave.All() {
			later(s.beginSave, request.Slot)
		}
		if keys.Pressed(cmp.Or(s.setup.QuickLoad, input.KeyF4)) {
			later(s.loadSlot, quickSlot)
		}
		for request := range toLoad.All() {
			later(s.loadSlot, request.Slot)
		}
		s.reportSaves()
	}
}

func (s *session[S]) reportSaves() {
	for ; len(s.saves.writing) > 0 && s.saves.writing[0].Done(); s.saves.writing = s.saves.writing[1:] {
		if err := s.saves.writing[0].Wait(); err != nil {
			s.complain(err)
		} else {
			s.announce("Saved")
		}
	}
}

func (s *session[S]) beginSave(slot string) error {
	file, err := s.saveFile()
	if err != nil {
		return err
	}
	pending, err := file.Save(s.app, slot)
	if err == nil {
		s.saves.writing = append(s.saves.writing, pending)
	}
	return err
}

func (s *session[S]) loadSlot(slot string) error {
	if s.player != nil {
		return errors.New("a save cannot be loaded into a replay")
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
	losses, err := file.Load(s.app, slot)
	if err != nil {
		return err
	}
	for _, loaded := range slots {
		if loaded.Name == slot {
			file.Settings = loaded.Settings // later saves are of that game
		}
	}
	if s.reportLosses(losses); len(losses) > 0 {
		s.announce(fmt.Sprintf("Loaded, but without %d things that this version of the game lacks", len(losses)))
	} else {
		s.announce("Loaded")
	}
	return nil
}
