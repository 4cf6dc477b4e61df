package launcher

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	exitSlot  = "last"
	quickSlot = "quick"
)

// Save asks the launcher to save the game. Send it in the presentation, as the quick save key does.
// The file is that of -save, or else one in the user's configuration folder. An empty Slot is the quick keys'.
type Save struct{ Slot string }

// Load asks the launcher to load what [Save] has saved. The presentation hears of it by [engine.Restored].
type Load struct{ Slot string }

// saves is a session's save file.
type saves struct {
	file    *save.File // nil until it is needed
	path    string
	writing []writing

	// A game that has quit leaves nothing to go on with, so -save takes the state before the input that did it.
	beforeInput engine.Snapshot
	recent      int    // for how many more ticks a quit is put down to that input
	latest      uint64 // the tick counter after the latest step
	quit        bool   // the latest step quit, and beforeInput is to be saved
}

// writing is a quick save on its way to the disk.
type writing struct {
	*save.Pending
	slot string
	tick uint64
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
	s.saves.file, s.saves.path = file, path
	return file, nil
}

// folder makes the game's own folder among the user's configuration.
func (s *session[S]) folder() (string, error) {
	folder, err := folderOf(s.game.Name)
	if err == nil {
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
	if err == nil {
		err = checkFolder(s.save.path)
	}
	if err == nil {
		err = s.saves.beforeInput.Take(s.app)
	}
	if err == nil {
		err = s.saves.beforeInput.Portable()
	}
	s.app.Witness(s.watchForQuit)
	return inFlag("save", err)
}

// checkFolder fails unless SQLite could make its journal beside a file.
func checkFolder(path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".colonnade")
	if err != nil {
		return fmt.Errorf("cannot write in the folder of %s, as saving must: %w", path, cause(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// watchForQuit is a witness. Players quit through input, so only ticks with some need a snapshot.
// The game may take up to a second over it, by way of events or a fade.
func (s *session[S]) watchForQuit(inputs []engine.Input, step func([]engine.Input) error) error {
	v, was := &s.saves, s.app.Done()
	if v.recent--; v.latest != s.app.Ticks() { // there has been a load or a seek
		v.recent = 0
	}
	if slices.ContainsFunc(inputs, func(in engine.Input) bool { return in.Pressed != 0 || len(in.Commands) > 0 }) {
		if err := v.beforeInput.Take(s.app); err != nil {
			return inFlag("save", err)
		}
		v.recent = int(time.Second / s.app.Period())
	}
	err := step(inputs)
	v.latest, v.quit = s.app.Ticks(), v.recent > 0 && s.app.Done() && !was
	return err
}

func (s *session[S]) saveAtExit() (err error) {
	if before := &s.saves.beforeInput; s.saves.quit && s.saves.latest == s.app.Ticks() {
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
			if err := act(cmp.Or(slot, quickSlot)); err != nil {
				s.complain(err)
			}
			return nil
		})
	}
	pressed := func(bound []input.Key, usual input.Key) bool {
		return bound == nil && keys.Pressed(usual) || slices.ContainsFunc(bound, keys.Pressed)
	}
	return func() {
		if pressed(s.setup.QuickSave, input.KeyF3) {
			later(s.beginSave, quickSlot)
		}
		for request := range toSave.All() {
			later(s.beginSave, request.Slot)
		}
		if pressed(s.setup.QuickLoad, input.KeyF4) {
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
		w := s.saves.writing[0]
		if err := w.Wait(); err != nil {
			s.complain(err)
		} else {
			s.say("saved tick %d as %q in %s", w.tick, w.slot, s.saves.path)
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
	if s.reportLosses(losses); len(losses) > 0 {
		s.announce("Loaded, but without what this version of the game lacks")
	} else {
		s.announce("Loaded")
	}
	return nil
}
