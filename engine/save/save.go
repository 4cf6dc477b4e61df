// Package save keeps games in a SQLite database, in named slots, with no code from the game.
//
// A save is a snapshot, so a loaded game goes on exactly as the saved one would have. Each component
// type has a table with a column for each plain field, which any SQLite program can query. A save is
// one transaction: whatever interrupts it, the slot holds the old game or the new one.
//
// Types and fields are matched by name, as [engine.Snapshot.Decode] describes. docs/saving.md
// gives the format and its limits.
package save

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

const (
	maxSlotName = 200
	maxSettings = 1 << 20
)

// ErrNoSlot is in the error for a slot that a file does not have, or a file that is not there.
var ErrNoSlot = errors.New("there is no such save")

// File is one game's saves in one database. Use it from one goroutine, outside systems or through
// [engine.System.Afterwards]. Other processes may use the database at the same time.
type File struct {
	// Settings is kept with each save, for whoever must build the app before loading it.
	Settings string

	game     string
	path     string     // as it was given, for messages
	anchored string     // the same file, from any working folder
	image    []byte     // the whole file, if it is from OpenFS
	queue    []*Pending // those that may be unfinished, or whose failure nobody has seen
}

// Slot describes a save.
type Slot struct {
	Name     string
	Saved    time.Time
	Ticks    uint64
	Seed     uint64
	TickRate int
	Entities int
	Settings string

	game     string
	checksum *uint32 // nil if it has been given up, for editing
}

// Open fails if there is a file at path that is not a save file, or is from a newer engine, or if
// the path is too long for SQLite. If there is no file, the first save makes it. Saves are marked with the name of the game.
//
// A relative path is taken from the present working folder, even if that changes later.
func Open(path, game string) (*File, error) {
	f := &File{path: path, game: game}
	if err := f.open(); err != nil {
		return nil, f.explain("open", err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	f.anchored, err = anchor(f.path)
	if err != nil {
		return err
	}
	err = f.read(func(*database) error { return nil })
	if !errors.Is(err, ErrNoSlot) {
		return err
	}
	// There is nothing to load, so the file is only of use if it can be written. Its folder may yet be made.
	path, err := locate(f.anchored)
	if errors.Is(err, errNoFolder) {
		return nil
	}
	if err != nil {
		return err
	}
	return checkJournalName(path)
}

// OpenFS reads a whole save file into memory, such as a game's levels from an [embed.FS]. It cannot be written.
func OpenFS(files fs.FS, path, game string) (*File, error) {
	f := &File{path: path, game: game}
	data, err := readRegular(files, path)
	if err != nil {
		return nil, f.explain("open", err)
	}
	// An editor may have left the file in WAL mode, which a database in memory cannot be in.
	const modes, journal, wal = 18, 1, 2
	if len(data) > modes+1 && data[modes] == wal && data[modes+1] == wal {
		data[modes], data[modes+1] = journal, journal
	}
	f.image = data
	if data == nil {
		f.image = []byte{}
	}
	if err := f.read(func(*database) error { return nil }); err != nil {
		return nil, f.explain("open", err)
	}
	return f, nil
}

var errReadOnly = errors.New("it was opened with OpenFS, which only reads")

// CheckName fails unless a slot can have that name: any text of 1 to 200 bytes.
func CheckName(slot string) error {
	if slot == "" || len(slot) > maxSlotName || !isText(slot) {
		return fmt.Errorf("a slot's name must be 1 to %d bytes of text", maxSlotName)
	}
	return nil
}

// Pending is a save that is being written.
type Pending struct {
	done chan struct{}
	err  error
	seen bool
}

// Done reports whether [Pending.Wait] would return at once.
func (p *Pending) Done() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait returns when the save is on the disk, or has failed and left the slot as it was.
func (p *Pending) Wait() error {
	<-p.done
	p.seen = true
	return p.err
}

// Save takes a snapshot of the app, and writes it to a slot in the background. Saves are written in order; if
// two are waiting, it waits for the first. It fails at once if a new process could not find a type by name.
func (f *File) Save(app *engine.App, slot string) (*Pending, error) {
	what := fmt.Sprintf("save %q to", slot)
	if f.image != nil {
		return nil, f.explain(what, errReadOnly)
	}
	if err := CheckName(slot); err != nil {
		return nil, f.explain(what, err)
	}
	if len(f.Settings) > maxSettings {
		return nil, f.explain(what, fmt.Errorf("the settings are over the limit of %d bytes", maxSettings))
	}
	previous := f.makeRoom()
	snapshot := new(engine.Snapshot)
	if err := snapshot.Take(app); err != nil {
		return nil, f.explain(what, err)
	}
	if err := snapshot.Portable(); err != nil {
		return nil, f.explain(what, err)
	}
	info := Slot{Name: slot, Saved: time.Now(), Ticks: app.Ticks(), Seed: app.Seed(), Settings: f.Settings, game: f.game}
	p := &Pending{done: make(chan struct{})}
	f.queue = append(f.queue, p)
	go func() {
		defer close(p.done)
		data, err := snapshot.Encode()
		if previous != nil {
			<-previous.done
		}
		if err == nil {
			err = f.write(func(db *database) error { return db.store(info, data) })
		}
		p.err = f.explain(what, err)
	}()
	return p, nil
}

// makeRoom leaves at most one save unfinished, and returns the latest.
func (f *File) makeRoom() *Pending {
	if n := len(f.queue); n >= 2 {
		<-f.queue[n-2].done
	}
	f.queue = slices.DeleteFunc(f.queue, func(p *Pending) bool { return p.Done() && (p.err == nil || p.seen) })
	if len(f.queue) == 0 {
		return nil
	}
	return f.queue[len(f.queue)-1]
}

func (f *File) drain() {
	for _, p := range f.queue {
		<-p.done
	}
}

// Close waits for the saves that are being written, and returns the failures that no Wait has.
func (f *File) Close() (err error) {
	for _, p := range f.queue {
		if !p.seen {
			err = errors.Join(err, p.Wait())
		}
	}
	f.queue = nil
	return err
}

// Load puts a save into an app that was built as the saved one was, started or not. Each loss says what the
// save holds that the game has no place for; show them to somebody. After an error, the app is as it was.
//
// It refuses a save of another tick rate, which [File.LoadRetimed] takes.
func (f *File) Load(app *engine.App, slot string) (losses []string, err error) {
	rate := int(time.Second / app.Period())
	return f.load(app, slot, func(saved *archive.Archive) error {
		if saved.TickRate == rate {
			return nil
		}
		return fmt.Errorf("the save has %d ticks a second, and this app %d; File.LoadRetimed moves it on to the new rate", saved.TickRate, rate)
	})
}

// LoadRetimed is [File.Load] for a save of any tick rate, which it moves on to the app's. Timers keep their
// length in seconds; [engine.Snapshot.DecodeRetimed] has the details. The slot changes only when it is next saved to.
func (f *File) LoadRetimed(app *engine.App, slot string) (losses []string, err error) {
	return f.load(app, slot, func(*archive.Archive) error { return nil })
}

func (f *File) load(app *engine.App, slot string, prepare func(*archive.Archive) error) ([]string, error) {
	var snapshot engine.Snapshot
	losses, err := f.decode(&snapshot, app, slot, prepare)
	if err == nil {
		err = snapshot.Restore(app)
	}
	if err != nil {
		return nil, f.explain(fmt.Sprintf("load %q from", slot), err)
	}
	return losses, nil
}

// Level reads only the entities of a save, for [archetype.World.SpawnLevel]. The app supplies the component
// types, so it must have all its systems: it is set up if it has not been, and is otherwise not changed.
func (f *File) Level(app *engine.App, slot string) (level *archetype.Level, losses []string, err error) {
	var snapshot engine.Snapshot
	losses, err = f.decode(&snapshot, app, slot, func(saved *archive.Archive) error {
		saved.TickRate = int(time.Second / app.Period()) // so that its timers stay as they were written
		disownVariables(saved)
		return nil
	})
	if err == nil {
		level, err = snapshot.Level()
	}
	return level, losses, f.explain(fmt.Sprintf("load %q from", slot), err)
}

// disownVariables makes decoding pass over a save's variables in silence. Their
// bytes stay, since the limit on memory that the save was written under counted them.
func disownVariables(saved *archive.Archive) {
	for i := range saved.Variables {
		saved.Variables[i].Name = ""
		saved.Variables[i].Zero = true
	}
}

// decode reads a slot. First prepare may change it, or refuse it.
func (f *File) decode(into *engine.Snapshot, app *engine.App, slot string, prepare func(*archive.Archive) error) ([]string, error) {
	f.drain()
	var saved *archive.Archive
	err := f.read(func(db *database) error {
		info, err := db.slot(f.game, slot)
		if err == nil {
			saved, err = db.fetch(info)
		}
		return err
	})
	if err == nil {
		err = prepare(saved)
	}
	if err != nil {
		return nil, err
	}
	data, err := saved.Marshal()
	if err != nil {
		return nil, damaged(err)
	}
	return into.DecodeRetimed(app, data)
}

// Slots lists the saves, the latest first. A file that is not there has none.
func (f *File) Slots() (slots []Slot, err error) {
	f.drain()
	err = f.read(func(db *database) (err error) {
		slots, err = db.slots(f.game)
		return err
	})
	if errors.Is(err, ErrNoSlot) {
		return nil, nil
	}
	return slots, f.explain("list", err)
}

// Delete removes a save.
func (f *File) Delete(slot string) error {
	f.drain()
	err := errReadOnly
	if f.image == nil {
		err = f.read(func(db *database) error { // which makes no file
			_, err := db.slot(f.game, slot)
			return err
		})
	}
	if err == nil {
		err = f.write(func(db *database) error { return db.remove(slot) })
	}
	return f.explain(fmt.Sprintf("delete %q from", slot), err)
}

func (f *File) explain(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", what, f.path, translate(systemError(err)))
}

// isText reports whether every SQLite program would read s back as it is.
func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }
