// Package save keeps games in a SQLite database, in named slots. A game writes no code to encode its
// types, though it must register those that a new process could not find by name.
//
// A save is a snapshot, so a loaded game goes on exactly as the saved one would have. Each component
// type has a table with a column for each plain field, which any SQLite program can query. A save is
// one transaction: whatever interrupts it, the slot holds the old game or the new one.
//
// A build for js/wasm has no SQLite. It reads such databases, but keeps its own saves in the browser's storage, or under
// Node in a plain file that every build can open. A desktop build with the tag nosqlite writes plain files too, and
// turns a database into one when it first writes to it.
//
// Types and fields are matched by name, as [engine.Snapshot.Decode] describes. docs/saving.md
// gives the format and its limits.
package save

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/engine"
)

const (
	maxSlotName = 200     // bytes
	maxSettings = 1 << 20 // bytes
)

// ErrNoSlot is wrapped by the error for a slot that the file does not have, or for a file that does not exist.
var ErrNoSlot = errors.New("there is no such save")

// File is one game's saves in one database. Use it from one goroutine, outside systems or through
// [engine.System.Afterwards]. Other processes may use the database at the same time.
type File struct {
	// Settings is stored with each save, in a form of the game's choice. A game can read it from [File.Slots] to build
	// the app that will load the save.
	Settings string

	game     string
	path     string // as it was given, for messages
	store    store
	readOnly bool       // it is from OpenFS
	queue    []*Pending // the saves that may be unfinished, or whose failure nobody has seen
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
	checksum *uint32 // nil if somebody has set it to NULL, in order to edit the save
}

// Open opens the save file at path. If there is no file, the first save makes it. Saves are marked with the name of the game.
// A relative path is taken from the present working folder, even if that changes later.
//
// Open fails if the file is not a save file, or is from a newer engine, or if the path is too long for SQLite.
func Open(path, game string) (*File, error) {
	f := &File{path: path, game: game}
	var err error
	f.store, err = openStore(path, game)
	if err != nil {
		return nil, f.wrapError("open", err)
	}
	return f, nil
}

// OpenFS reads a whole save file into memory, such as a game's levels from an [embed.FS]. It cannot be written.
func OpenFS(files fs.FS, path, game string) (*File, error) {
	f := &File{path: path, game: game, readOnly: true}
	data, err := readRegular(files, path)
	if err != nil {
		return nil, f.wrapError("open", err)
	}
	if data == nil {
		data = []byte{} // nil would mean a file on disk
	}
	f.store, err = openImage(data, game)
	if err != nil {
		return nil, f.wrapError("open", err)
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

// Save takes a snapshot of the app, and writes it to a slot in the background. Saves are written in order. If two
// are unfinished already, Save first waits for the older one. It fails at once if a new process could not find a type by name.
func (f *File) Save(app *engine.App, slot string) (*Pending, error) {
	what := fmt.Sprintf("save %q to", slot)
	if f.readOnly {
		return nil, f.wrapError(what, errReadOnly)
	}
	if err := CheckName(slot); err != nil {
		return nil, f.wrapError(what, err)
	}
	if len(f.Settings) > maxSettings {
		return nil, f.wrapError(what, fmt.Errorf("the settings are over the limit of %d bytes", maxSettings))
	}

	previous := f.makeRoom() // the save to be written before this one, or nil
	snapshot := new(engine.Snapshot)
	if err := snapshot.Take(app); err != nil {
		return nil, f.wrapError(what, err)
	}
	if err := snapshot.Portable(); err != nil { // could a new process find every type by name?
		return nil, f.wrapError(what, err)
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
			err = f.store.put(info, data)
		}
		p.err = f.wrapError(what, err)
	}()
	return p, nil
}

// Close waits for the saves that are being written. It returns the failures that [Pending.Wait] has not returned already.
func (f *File) Close() (err error) {
	for _, p := range f.queue {
		if !p.seen {
			err = errors.Join(err, p.Wait())
		}
	}
	f.queue = nil
	return err
}

// Slots lists the saves, the latest first. A file that is not there has none. In a web page, a save whose description
// cannot be read comes last, with only its name; loading it gives the reason.
func (f *File) Slots() (slots []Slot, err error) {
	f.waitForSaves()
	slots, err = f.store.slots()
	if errors.Is(err, ErrNoSlot) {
		return nil, nil
	}
	return slots, f.wrapError("list", err)
}

// Delete removes a save.
func (f *File) Delete(slot string) error {
	f.waitForSaves()
	err := errReadOnly
	if !f.readOnly {
		err = f.remove(slot)
	}
	return f.wrapError(fmt.Sprintf("delete %q from", slot), err)
}

// remove looks for the slot before it writes, since writing would make a missing file.
func (f *File) remove(slot string) error {
	slots, err := f.store.slots()
	if err != nil {
		return err
	}
	if _, err := findSlot(slots, slot); err != nil {
		return err
	}
	return f.store.remove(slot)
}

// wrapError adds the action and the path to an error, which may be nil.
func (f *File) wrapError(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", what, f.path, translate(systemError(err)))
}

// isText reports whether every SQLite program would read s back as it is.
func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }
