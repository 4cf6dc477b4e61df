package datafile

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file keeps the versions of files. A file's few newest keep their parsed values. The others keep only their
// compressed sources, and are parsed again if a rewind needs them.

const (
	keptValues = 4 // for each file

	// maxHistory limits the compressed sources of all versions. Each counts as at least leastCost.
	maxHistory = 256 << 20
	leastCost  = 4 << 10
)

// Version is the digest of a file's format, path and value. It is never 0.
type Version uint64

type version struct {
	id      Version
	file    *file
	source  *source             // nil if this process has only the digest
	standIn *version            // what is used in place of a version without a source
	value   atomic.Pointer[any] // nil while it is not parsed
	used    bool                // it has been part of the simulated state
	cost    int                 // its share of maxHistory
}

// versions holds the versions of all files.
type versions struct {
	byID sync.Map   // from Version to *version; Value reads it without the store's lock
	all  []*version // oldest first
	cost int
	uses int // raised whenever a version is first used, or a used one gets its source
}

func (vs *versions) find(id Version) *version {
	found, _ := vs.byID.Load(id)
	v, _ := found.(*version)
	return v
}

// use notes that a version has been, or is about to be, part of the simulated state.
func (vs *versions) use(v *version) {
	if v != nil && !v.used {
		v.used = true
		vs.uses++
	}
}

// Value returns the pointer that the format's Read gave for a version, or nil.
func (s *Store) Value(id Version) any {
	v := s.versions.find(id)
	if v == nil {
		return nil
	}
	if value := v.value.Load(); value != nil {
		return *value
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	v = v.effective()
	if value := v.value.Load(); value != nil {
		return *value
	}
	value, _, err := v.source.parse(s.formats[v.file.format], v.file.path)
	if value == nil && v.file.latest != v && v.file.first != v { // the errors of those two have been reported
		s.noteProblem(err)
	}
	s.keepValue(v, value)
	return value
}

// effective returns the version whose value is used for v.
func (v *version) effective() *version {
	if v.source == nil {
		return v.standIn
	}
	return v
}

// parse calls a format's Read. A panic becomes an error.
func parse(format *Format, files fs.FS, path string) (value any, id Version, err error) {
	var digest uint64
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%s: reading it panicked: %v", path, p)
		}
		var h deep.Hasher
		h.String(format.Name)
		h.String(path)
		h.Uint64(digest)
		id = Version(max(h.Sum(), 1))
	}()
	value, digest, err = format.Read(files, path)
	return value, 0, err
}

// remember returns the file's version of an id, and gives it the source if it has none.
func (s *Store) remember(f *file, id Version, from *source) *version {
	v := s.versions.find(id)
	switch {
	case v == nil || v.file != f:
		v = &version{id: id, file: f, source: from}
		s.add(v)
	case v.source == nil:
		v.source = from
		s.versions.uses++
		s.charge(v)
	}
	return v
}

func (s *Store) add(v *version) {
	s.versions.byID.LoadOrStore(v.id, v) // a damaged save may give two files one id; the first keeps it
	s.charge(v)
	s.versions.all = append(s.versions.all, v)
}

// charge counts v's source towards maxHistory, and forgets the oldest versions that are over it.
func (s *Store) charge(v *version) {
	vs := &s.versions
	vs.cost -= v.cost
	v.cost = leastCost
	if v.source != nil {
		v.cost = max(len(v.source.packed), leastCost)
	}
	vs.cost += v.cost
	if vs.cost <= maxHistory {
		return
	}

	vs.all = slices.DeleteFunc(vs.all, func(old *version) bool {
		if vs.cost <= maxHistory*3/4 || old == v || old.needed() { // a quarter is freed, so that this search is rare
			return false
		}
		vs.cost -= old.cost
		vs.byID.CompareAndDelete(old.id, old)
		return true
	})
}

func (v *version) needed() bool {
	return v == v.file.current || v == v.file.first || v == v.file.latest
}

// keepValue gives v its parsed value, and takes that of the file's oldest version if too many have one.
func (s *Store) keepValue(v *version, value any) {
	if v.value.Load() != nil {
		return
	}
	f := v.file
	if len(f.parsed) >= keptValues {
		i := slices.IndexFunc(f.parsed, func(old *version) bool { return old != f.current && old != f.latest })
		f.parsed[i].value.Store(nil)
		f.parsed[i].source.pack()
		f.parsed = slices.Delete(f.parsed, i, i+1)
	}
	v.value.Store(&value)
	f.parsed = append(f.parsed, v)
}
