package datafile

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file makes the files' current versions part of snapshots and hashes. Saves hold its types, by name.

// state is the store's part of a snapshot.
type state struct {
	Files []entry

	// taken is 1 more than the tick at which the state was copied from the store. It is 0 in a state from a file.
	taken uint64 `colonnade:"transient"`
}

type entry struct {
	Format, Path string
	Version      Version
	Copied       Version // see Store.Copy
}

// Validate refuses a saved state that no game would have made.
func (st *state) Validate() error {
	if len(st.Files) > maxFiles {
		return fmt.Errorf("it has %d data files, over the limit of %d", len(st.Files), maxFiles)
	}
	for _, e := range st.Files {
		if err := (key{e.Format, e.Path}).check(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) save(st *state) {
	st.taken = s.app.Ticks() + 1
	st.Files = st.Files[:0]
	for _, f := range s.files {
		if f.current != nil {
			st.Files = append(st.Files, entry{Format: f.format, Path: f.path, Version: f.current.id, Copied: f.copied})
		}
	}
}

func (s *Store) load(st *state) {
	for _, f := range s.files {
		f.current = nil
		f.copied = 0
	}
	// A save from before the game had data files is decoded with the app's own state, which is of another tick. Its
	// resources then hold old values, whatever that state says has been copied.
	foreign := st.taken != 0 && st.taken != s.app.Ticks()+1
	for _, e := range st.Files {
		if s.formats[e.Format] != nil { // or else the game no longer reads such files
			f := s.file(key{e.Format, e.Path})
			s.setCurrent(f, s.resolve(f, e.Version))
			if !foreign {
				f.copied = e.Copied
			}
		}
	}
}

// appendHashes gives each open file a part of the app's hash, so that a difference names the file. A version that has
// a stand-in counts as that, since it is what the systems read.
func (s *Store) appendHashes(parts []archetype.Digest) []archetype.Digest {
	for _, f := range s.files {
		if f.current != nil {
			parts = append(parts, archetype.Digest{Name: f.part, Sum: uint64(f.current.effective().id)})
		}
	}
	return parts
}

// Missing returns an error that names a file of the simulation whose version this process does not have, or nil.
// whose completes "differs from".
func (s *Store) Missing(whose string) error {
	for _, f := range s.files {
		if f.current != nil && f.current.source == nil {
			return fmt.Errorf("the file %q differs from %s", f.path, whose)
		}
	}
	return nil
}
