package datafile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file carries versions to other processes. A version's packed source is cut into pieces, which a replay holds
// among its commands, and a host sends as messages. Pieces change no simulated state; an [Edit] does that.

// Piece is part of a version's packed source. Replays hold this type, by name.
type Piece struct {
	Format, Path string
	Version      Version
	First        bool // this is the version that the simulation gets by opening the file
	Offset, Size int  // where Data begins in the packed source, and the length of that
	Data         string
}

// Transfer is a version that is ready to be sent.
type Transfer struct {
	Edit   Edit   // names the version
	Part   string // the name of its file among the parts of a hash
	first  bool
	packed []byte
}

func (v *version) transfer() Transfer {
	return Transfer{Edit: v.edit(), Part: v.file.part, packed: v.source.pack()}
}

// Size returns the number of bytes to send.
func (t *Transfer) Size() int { return len(t.packed) }

// Piece returns up to limit bytes from an offset on.
func (t *Transfer) Piece(offset, limit int) Piece {
	data := t.packed[offset:min(offset+limit, t.Size())]
	return Piece{
		Format: t.Edit.Format, Path: t.Edit.Path, Version: t.Edit.Version,
		First: t.first, Offset: offset, Size: t.Size(), Data: string(data),
	}
}

// Usage follows which versions the simulation has used, for a recorder. The zero value has seen none.
type Usage struct {
	uses int
	seen map[Version]bool // whether each was given as its file's first
}

// AppendNew appends the versions that a replay needs up to a tick with the given input, and that earlier calls have not
// given. The first call leaves out those that are no longer in use. A version whose packed source is over [MaxPacked] is
// left out too.
func (u *Usage) AppendNew(list []Transfer, s *Store, inputs []engine.Input) []Transfer {
	if u.seen == nil {
		u.seen = map[Version]bool{}
		u.uses = -1
		for _, v := range s.versions.all {
			v.used = v == v.file.current || v == v.file.first
		}
	}
	for _, in := range inputs {
		for _, command := range in.Commands {
			if edit, ok := command.(Edit); ok {
				s.versions.use(s.versions.find(edit.Version))
			}
		}
	}
	if u.uses == s.versions.uses {
		return list
	}

	u.uses = s.versions.uses
	for _, v := range s.versions.all {
		first := v == v.file.first
		// A restore may have used a version before opening the file made it the first. It is then sent once more.
		if wasFirst, seen := u.seen[v.id]; !v.used || v.source == nil || seen && wasFirst == first {
			continue
		}
		u.seen[v.id] = first
		t := v.transfer()
		t.first = first
		if t.Size() <= MaxPacked {
			list = append(list, t)
		}
	}
	return list
}

// assembly is a version whose pieces are arriving.
type assembly struct {
	head Piece // the first piece, without its data
	data []byte
}

// assemble adds a piece. It returns the file and the source once the last piece has come.
func (s *Store) assemble(p Piece) (*file, *source, error) {
	f, err := s.namedFile(p.Format, p.Path)
	if err != nil {
		return nil, nil, err
	}
	head := p
	head.Offset = 0
	head.Data = ""
	if p.Offset == 0 {
		s.incoming = assembly{head: head}
	}

	in := &s.incoming
	switch {
	case p.Size > MaxPacked:
		return nil, nil, fmt.Errorf("%q takes %d bytes, over the limit of %d", p.Path, p.Size, MaxPacked)
	case head != in.head || p.Offset != len(in.data) || p.Data == "" || p.Offset+len(p.Data) > p.Size:
		return nil, nil, fmt.Errorf("a piece of %q does not fit those before it", p.Path)
	}
	in.data = append(in.data, p.Data...)
	if len(in.data) < p.Size {
		return nil, nil, nil
	}
	whole := &source{packed: in.data}
	s.incoming = assembly{}
	return f, whole, nil
}

// AddRecorded takes in a piece of a replay. The version is parsed only when it is needed, and its digest is not
// checked, so that a replay outlives a change to the type that a format returns.
func (s *Store) AddRecorded(p Piece) error {
	f, whole, err := s.assemble(p)
	if whole == nil {
		return err
	}
	v := s.remember(f, p.Version, whole)
	if p.First {
		f.first = v
	}
	return nil
}

// AddReceived takes in a piece from a host. It fails unless the whole gives the value that the host has.
func (s *Store) AddReceived(p Piece) error {
	f, whole, err := s.assemble(p)
	if whole == nil {
		return err
	}
	if v := s.versions.find(p.Version); v != nil && v.file == f && v.source != nil {
		return nil
	}
	value, id, err := whole.parse(s.formats[f.format], f.path)
	if id != p.Version {
		return errors.Join(fmt.Errorf("the host's %q reads differently here, so the versions of the game may differ", f.path), err)
	}
	s.keepValue(s.remember(f, id, whole), value)
	return nil
}

// Outdated yields the simulation's version and the latest of each file for which those differ.
func (s *Store) Outdated(yield func(from, to Transfer) bool) {
	for _, f := range s.files {
		if s.outdated(f) && !yield(f.simulated().effective().transfer(), f.latest.transfer()) {
			return
		}
	}
}

// Modernize gives the simulation the latest version of every file at once, and not as input. It is for a host that
// starts a match from a save, whose guests could not have the old versions.
func (s *Store) Modernize() {
	changed := false
	for _, f := range s.files {
		if f.current != nil && s.outdated(f) {
			s.noteOldState(f)
			s.setCurrent(f, f.latest)
			changed = true
		}
	}
	if changed {
		s.app.MarkEdited()
	}
}

// NoteIgnored tells a guest's player of each file whose version on the disk has not been the simulation's at this call
// and the one before. The caller leaves time between the calls for a host that shares the folder to send its edit.
func (s *Store) NoteIgnored() {
	var paths []string
	for _, f := range s.files {
		if f.current == nil || f.latest == nil || f.current == f.latest || s.incoming.data != nil {
			f.differed = [2]Version{}
			continue
		}
		change := [2]Version{f.current.id, f.latest.id}
		if f.differed == change && f.announced[1] != f.latest.id {
			f.announced = change
			paths = append(paths, f.path)
		}
		f.differed = change
	}
	if len(paths) > 0 {
		s.noteProblem(fmt.Errorf("%s: the host has another version, and in a match only the host's counts", strings.Join(paths, ", ")))
	}
}
