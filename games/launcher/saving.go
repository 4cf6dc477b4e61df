package launcher

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// saves is a session's save file.
type saves struct {
	file    *save.File // nil until it is needed
	path    string
	writing []writing
	toSave  engine.Reader[Save] // shared by the systems that obey, so that each request is obeyed once
	toLoad  engine.Reader[Load]

	played bool // a tick has run to its end
	torn   bool // the latest tick failed part of the way through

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
	if path == "" && s.headless {
		return nil, errors.New("the game asked to save or load, which a headless run does only in the file of -save")
	}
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
	s.saves.path = path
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
	s.app.Witness(s.saves.watchForFailure)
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
	v := &s.saves
	was := s.app.Done()
	v.recent--
	if v.latest != s.app.Ticks() { // there has been a load or a seek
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

// watchForFailure is a witness. A tick that fails leaves a state that no game should go on from.
func (v *saves) watchForFailure(inputs []engine.Input, step func([]engine.Input) error) error {
	v.torn = true
	if err := step(inputs); err != nil {
		return err
	}
	v.torn = false
	v.played = true
	return nil
}

// saveProgress writes the state to go on from, waits for the disk, and returns that state's tick.
func (s *session[S]) saveProgress(slot string) (tick uint64, err error) {
	if before := &s.saves.beforeInput; s.saves.quit && s.saves.latest == s.app.Ticks() {
		var last engine.Snapshot
		if err := last.Take(s.app); err != nil {
			return 0, err
		}
		if err := before.Restore(s.app); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, last.Restore(s.app)) }()
	}
	pending, err := s.startSave(slot)
	if err != nil {
		return 0, err
	}
	return s.app.Ticks(), pending.Wait()
}

// startSave takes the state, and leaves it to be written in the background.
func (s *session[S]) startSave(slot string) (*save.Pending, error) {
	file, err := s.saveFile()
	if err != nil {
		return nil, err
	}
	s.save.yield()
	return file.Save(s.app, slot)
}

func (s *session[S]) reportSaved(tick uint64, slot string) {
	s.say("saved tick %d as %q in %s", tick, slot, s.saves.path)
}

// closeSaves waits for the quick saves that are still on their way, and returns their failures.
func (s *session[S]) closeSaves() error {
	if s.saves.file == nil {
		return nil
	}
	err := s.saves.file.Close()
	for _, w := range s.saves.writing {
		if w.Wait() == nil {
			s.reportSaved(w.tick, w.slot)
		}
	}
	return err
}
