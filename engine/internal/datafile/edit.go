package datafile

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file has the store's systems, which turn a change on the disk into input, and input into a change of the state.

const attachmentName = "data files"

// Edit is the command that makes a version the simulation's. It does not hold the version's source, which a replay or a
// host has delivered beforehand; see [Piece]. Replays hold this type, by name.
type Edit struct {
	Format, Path string
	Version      Version
}

// edits is a resource of the simulation without a value. applyEdits declares that it writes it, and every system that
// opens files that it reads it, so that the scheduler never runs them at the same time.
type edits struct{}

// Install adds a format to the app's store, which it makes if there is none.
func Install(app *engine.App, assets Assets, format *Format) *Store {
	slot := engine.Service[*Store](app.Sim())
	if *slot == nil {
		s := &Store{app: app, assets: assets, formats: map[string]*Format{}, byKey: map[key]*file{}}
		engine.Attach(app, attachmentName, s.save, s.load)
		engine.SetHashParts(app, attachmentName, s.appendHashes)
		app.Add(engine.PreUpdate, s.applyEdits, engine.Named("applyDataEdits"), engine.Priority(engine.First), engine.WhilePaused())
		app.Add(engine.Sample, s.sendEdits, engine.Named("sendDataEdits"), engine.Priority(engine.First))
		app.Add(engine.Draw, s.watchFiles, engine.Named("watchDataFiles"), engine.Priority(engine.First))
		*slot = s
	}
	(*slot).formats[format.Name] = format
	return *slot
}

// Declare tells the scheduler that a system opens files. It reports whether the scope belongs to the simulation.
func (s *Store) Declare(in engine.Scope) (simulated bool) {
	system, isSystem := in.(*engine.System)
	if isSystem && system.Sim() == in {
		engine.ReadResource[edits](in)
		return true
	}
	return in == engine.Scope(s.app.Sim())
}

func (s *Store) applyEdits(system *engine.System) func() {
	engine.Resource[edits](system)
	engine.CommandsOf[Piece](system) // no system reads pieces, but a replay can hold only commands that are named
	commands := engine.CommandsOf[Edit](system)
	return func() {
		for _, edit := range commands.All() {
			if f, err := s.namedFile(edit.Format, edit.Path); err != nil {
				system.Fail(err)
			} else {
				s.setCurrent(f, s.resolve(f, edit.Version))
			}
		}
	}
}

// namedFile returns the file that a replay or a host names.
func (s *Store) namedFile(format, path string) (*file, error) {
	k := key{format, path}
	if err := k.check(); err != nil {
		return nil, err
	}
	if s.formats[format] == nil {
		return nil, fmt.Errorf("the game does not read %q in the format %.80q", path, format)
	}
	if s.byKey[k] == nil && len(s.files) >= maxFiles {
		return nil, fmt.Errorf("there are over %d data files", maxFiles)
	}
	return s.file(k), nil
}

// sendEdits runs before each tick. If a driver drops the tick's input, the edits are sent again before the next.
func (s *Store) sendEdits(system *engine.System) func() {
	restores := engine.NewReader[engine.Restored](system)
	system.OnExit(func() {
		s.watcher.wait()
		s.Flush()
	})
	return func() {
		restored := false
		for range restores.All() {
			restored = true
		}
		for _, f := range s.files {
			if restored && s.leads() {
				s.noteOldState(f)
			}
		}
		s.refresh()
		for _, f := range s.files {
			if s.leads() && s.outdated(f) {
				system.Command(0, f.latest.edit())
			}
		}
		s.Flush()
	}
}

// watchFiles reloads what only the presentation reads, and reports mistakes, while no ticks run too.
func (s *Store) watchFiles(system *engine.System) func() {
	system.OnExit(s.watcher.wait)
	return func() {
		s.refresh()
		s.Flush()
	}
}

// leads reports whether the app takes its edits from its own disk.
func (s *Store) leads() bool { return !s.following && !s.app.Shared() }

// Follow stops the app from sending itself edits, or lets it do so again.
func (s *Store) Follow(on bool) { s.following = on }

// simulated returns the version that the simulation has, or would get by opening the file. It is nil for a file that
// only the presentation reads.
func (f *file) simulated() *version {
	if f.current != nil {
		return f.current
	}
	return f.first
}

func (s *Store) outdated(f *file) bool { return f.simulated() != nil && f.simulated() != s.latest(f) }

func (v *version) edit() Edit { return Edit{Format: v.file.format, Path: v.file.path, Version: v.id} }

// noteOldState tells the player if a restored state has another version of a file than the disk.
func (s *Store) noteOldState(f *file) {
	if f.current == nil || !s.outdated(f) || s.formats[f.format].Quiet {
		return
	}
	change := [2]Version{f.current.id, f.latest.id}
	if f.announced != change {
		f.announced = change
		s.noteProblem(fmt.Errorf("%s has changed since this state was saved; going on with the file as it is now", f.path))
	}
}
