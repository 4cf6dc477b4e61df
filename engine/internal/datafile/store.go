// Package datafile is the store behind package data, without its type parameters. Replays and network play use it to
// carry versions of files from one process to another.
//
// A file is a path in one format. A version is a value that the file has had, and is named by its digest. A version's
// source is the bytes that its format read, from which it can be parsed again. Each file has three versions of note:
//
//   - current is the simulated state. It is nil until the simulation opens the file, and a restore rewinds it.
//   - first is what opening makes current. It is fixed, so a tick that runs twice opens the same version.
//   - latest is the last good version on the disk.
//
// Where the simulation's version is not the latest, the app sends itself an [Edit] as input. That one rule covers an
// edited file, an old save and a rewind. A replay's player turns it off with [Store.Follow]. In network play
// it is off too, and the host sends the edits.
package datafile

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/engine"
)

const (
	maxPath  = 1024    // bytes; an Edit must fit in one tick of a network match
	maxFiles = 1 << 16 // that a save, a replay or a host may name
)

// Format parses one kind of file.
type Format struct {
	Name string
	// Read returns a pointer to the value and its digest, or nil. It may return an error with either.
	Read func(files fs.FS, path string) (value any, digest uint64, err error)
	// Quiet says that a restored state with another version is not worth a message.
	Quiet bool
}

// Assets is where the files come from, and where errors go. An asset library implements it.
type Assets interface {
	Files() fs.FS
	Watching() bool
	Report(error)
}

// Store holds an app's files. Systems may call Open, Copy, Peek and Value in parallel. All else is for the app's goroutine.
type Store struct {
	app     *engine.App
	assets  Assets
	formats map[string]*Format

	mutex    sync.Mutex
	byKey    map[key]*file // also under each other spelling of a path that has been opened
	files    []*file       // sorted by key, since systems open them in no fixed order
	versions versions
	problems []error // waiting to be reported

	following bool     // see Follow
	incoming  assembly // the version whose pieces are arriving
	watcher   watcher
}

// key names a file.
type key struct{ format, path string }

type file struct {
	key
	part                   string // its name among the parts of a hash
	current, first, latest *version
	copied                 Version    // simulated state too; see Copy
	parsed                 []*version // those that hold a value, oldest first

	disk      diskState
	problem   error      // from the latest reading
	faulty    bool       // latest came with an error
	announced [2]Version // the current and the latest version, when the player was last told that they differ
	differed  [2]Version // those two at the latest call of NoteIgnored, if they differed
}

// Of returns the app's store, or nil if no format is installed.
func Of(in engine.Scope) *Store { return *engine.Service[*Store](in) }

// Format returns the installed format of a name, or nil.
func (s *Store) Format(name string) *Format { return s.formats[name] }

// Open makes a file part of the simulated state if it is not yet, and returns the state's version.
func (s *Store) Open(format, path string) Version {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.open(format, path).current.id
}

// Copy is Open for the one system that copies the file's value into the world. due is true if that system has not had
// this version yet.
func (s *Store) Copy(format, path string) (id Version, due bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := s.open(format, path)
	due = f.copied != f.current.id
	f.copied = f.current.id
	return f.copied, due
}

func (s *Store) open(format, path string) *file {
	f := s.lookUp(format, path)
	if f.current == nil {
		if f.first == nil {
			f.first = s.latest(f)
			s.versions.uses++
		}
		s.setCurrent(f, f.first)
	}
	return f
}

// Peek returns the simulation's version of a file, or else the latest. It changes no simulated state.
func (s *Store) Peek(format, path string) Version {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := s.lookUp(format, path)
	if f.current != nil {
		return f.current.id
	}
	return s.latest(f).id
}

// Problem returns the error from the latest reading of a file, or nil.
func (s *Store) Problem(format, path string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.lookUp(format, path).problem
}

// lookUp returns the file for a path as a game wrote it.
func (s *Store) lookUp(format, spelling string) *file {
	f := s.byKey[key{format, spelling}]
	if f == nil {
		f = s.file(key{format, clean(spelling)})
		s.byKey[key{format, strings.Clone(spelling)}] = f
	}
	return f
}

// clean gives all spellings of a path one form, as asset references do. The result is fit to be stored and printed.
func clean(spelling string) string {
	p := strings.ToValidUTF8(spelling, "\uFFFD")
	p = strings.TrimPrefix(path.Clean(strings.ReplaceAll(p, `\`, "/")), "/")
	if len(p) > maxPath {
		p = strings.ToValidUTF8(p[:maxPath-len("...")], "") + "..."
	}
	return cmp.Or(p, ".")
}

// file returns the file of a key, which it adds if need be. It reads nothing.
func (s *Store) file(k key) *file {
	if f := s.byKey[k]; f != nil {
		return f
	}
	k.path = strings.Clone(k.path)
	f := &file{key: k, part: fmt.Sprintf("%s %q", k.format, k.path)}
	i, _ := slices.BinarySearchFunc(s.files, f, func(a, b *file) int { return strings.Compare(a.part, b.part) })
	s.files = slices.Insert(s.files, i, f)
	s.byKey[k] = f
	return f
}

// check refuses a key from outside the process that no game would have made.
func (k key) check() error {
	if len(k.path) > maxPath || !utf8.ValidString(k.path) || k.path != clean(k.path) {
		return fmt.Errorf("%.80q is not the path of a data file", k.path)
	}
	return nil
}

// latest returns the file's last good version on the disk, and reads it if this is the first call.
func (s *Store) latest(f *file) *version {
	if f.latest == nil {
		s.read(f)
	}
	return f.latest
}

// setCurrent changes the simulated state.
func (s *Store) setCurrent(f *file, v *version) {
	f.current = v
	s.versions.use(v)
}

// resolve returns the version that a state or an edit names. If its source is unknown, the latest stands in for it.
func (s *Store) resolve(f *file, id Version) *version {
	v := s.versions.find(id)
	if v == nil || v.file != f {
		s.latest(f) // it may be the one
		v = s.versions.find(id)
	}
	if v == nil || v.file != f {
		v = &version{id: id, file: f, standIn: f.latest}
		s.add(v)
	}
	return v
}

func (s *Store) noteProblem(err error) {
	if err != nil {
		s.problems = append(s.problems, err)
	}
}

// Flush reports the errors that have come up since the last call.
func (s *Store) Flush() {
	problems := s.problems
	s.problems = nil
	for _, err := range problems {
		s.assets.Report(err)
	}
}
