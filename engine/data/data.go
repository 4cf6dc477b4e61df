// Package data gives the simulation files to read: tuning, maps, sprite sheets and a game's own formats.
//
// [Resource] makes a TOML or JSON file a typed resource:
//
//	data.Resource[Tuning](app, "tuning.toml")
//
// A [Format] reads any other kind of file:
//
//	var mazes = data.NewFormat("maze", readMaze)
//
//	mazes.Install(app)                  // while the simulation is built
//	files := mazes.FilesOf(s)           // in a set-up function
//	version := files.Open("first.maze") // in a system's work
//	maze := files.Get(version)
//
// The files are those that are mounted in the app's asset library. A parsed value is never changed, and stays outside
// the simulated state, which holds only a [Version] for each open file. An edit of the file arrives as input. It
// changes the version at the start of one tick, in a replay and on every peer alike.
//
// Errors go to [asset.Library.Report], once each. After a mistake in an edit, the last good version stays.
package data

import (
	"fmt"
	"io/fs"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

const maxFormatName = 256

// Version names one value of one file. It is a digest of the format's name, the path and the parsed value, so it is
// the same in every process, and whatever the file's layout. A component or a resource may hold it. No file has version 0.
type Version uint64

// Format is a kind of file, whose parsed value is a T. One Format serves any number of apps.
type Format[T any] struct{ untyped datafile.Format }

// NewFormat returns the format that read parses. Saves and replays hold its name.
//
// read may open any number of files, but cannot list folders. It may return a usable value together with an error. Its
// result must depend on nothing but the files, since it is called again on other peers and for replays. It may be
// called on any goroutine, and must not use [Files]. T is plain data, as a component is; fields that are tagged
// `colonnade:"transient"` are kept, but are no part of the version.
func NewFormat[T any](name string, read func(files fs.FS, path string) (*T, error)) *Format[T] {
	if name == "" || len(name) > maxFormatName || read == nil {
		panic(fmt.Sprintf("data: NewFormat %q: it lacks a name of 1 to %d bytes, or a function; pass both", name, maxFormatName))
	}
	plan, err := deep.For(reflect.TypeFor[T]())
	if err != nil {
		panic(fmt.Sprintf("data: NewFormat %q: %v; make the value plain data", name, err))
	}

	readAndHash := func(files fs.FS, path string) (any, uint64, error) {
		value, err := read(files, path)
		if value == nil {
			return nil, 0, err
		}
		var h deep.Hasher
		if err := h.Values(plan, unsafe.Pointer(value), 1); err != nil { // the plan is that of T
			return nil, 0, err
		}
		return value, max(h.Sum(), 1), err
	}
	return &Format[T]{datafile.Format{Name: name, Read: readAndHash}}
}

// Install lets the app read files of the format. Call it while the simulation is built, with or without a presentation,
// because it adds to the simulated state. A second call does nothing.
//
// Edits are applied in PreUpdate, with the priority [engine.First]. Systems that are added later see them in that tick.
func (f *Format[T]) Install(app *engine.App) {
	if store := datafile.Of(app.Sim()); store != nil {
		if other := store.Format(f.untyped.Name); other != nil && other != &f.untyped {
			panic(fmt.Sprintf("data: Install %q: the app has another format of that name; make each format once", f.untyped.Name))
		}
	}
	datafile.Install(app, asset.Of(app), &f.untyped)
}

// Installed reports whether the scope's app has the format. Call it in a set-up function, or outside systems.
func (f *Format[T]) Installed(in engine.Scope) bool {
	store := datafile.Of(in)
	return store != nil && store.Format(f.untyped.Name) == &f.untyped
}

// FilesOf returns an accessor to keep, for a system of either world. Outside systems, pass app.Sim() or app.View().
func (f *Format[T]) FilesOf(in engine.Scope) Files[T] {
	if !f.Installed(in) {
		panic(fmt.Sprintf("data: In %q: the app lacks that format; call its Install while the simulation is built", f.untyped.Name))
	}
	store := datafile.Of(in)
	return Files[T]{store: store, format: f.untyped.Name, simulated: store.Declare(in)}
}

// Files opens the files of one format. Its methods are safe in parallel loops, and allocate nothing once a file is open.
type Files[T any] struct {
	store     *datafile.Store
	format    string
	simulated bool
}

// Open returns the present version of a file, which it reads at once if that has not been done. To notice an edit,
// keep the version, and compare it with what Open returns in a later tick.
//
// In the simulation, Open makes the file part of the state. The presentation gets the simulation's version of such a
// file, and of any other file the latest on the disk.
func (f Files[T]) Open(path string) Version {
	if f.simulated {
		return Version(f.store.Open(f.format, path))
	}
	return Version(f.store.Peek(f.format, path))
}

// Get returns the value of a version, which must not be changed. It is nil if the file has never had a usable value,
// and for a version that is not known to this process. It takes no lock.
//
// After an old save is loaded, and until the next tick, Open may return a version that the file no longer has. Get then
// gives the file's present value.
func (f Files[T]) Get(version Version) *T {
	value, _ := f.store.Value(datafile.Version(version)).(*T)
	return value
}

// Reload reads all the app's data files again now, and returns their errors in place of reporting them. Changes act in
// the next tick. It is for tests and tools, since a library that watches its files needs no call. Call it outside systems.
func Reload(app *engine.App) error {
	store := datafile.Of(app.Sim())
	if store == nil {
		return nil
	}
	return store.Reload()
}
