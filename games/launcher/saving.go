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
)

const exitSlot = "last"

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
