package data

import (
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Resource fills the simulation's resource of type T from a TOML or JSON file, now and after each edit of the file. It
// returns the resource, which systems take with [engine.ReadResource]. Call it while the simulation is built.
//
// What the file leaves out has the value of defaults, or without that argument, the value that the resource has now.
// Fields take `toml` or `json` tags, and match in any letter case. It is a mistake if a number is outside the limits of
// a tag such as `colonnade:"limits=1,100"`, or else if *T has a method Validate() error that fails. A mistake is reported
// with its line, and the resource keeps its values.
//
// If the defaults fail those checks, the game needs the file: should it be missing or broken now, the app fails to start.
func Resource[T any](app *engine.App, file string, defaults ...T) *T {
	name := reflect.TypeFor[T]().String()
	syntax := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	plan, err := deep.For(reflect.TypeFor[T]())
	tagError := structfile.CheckTags(reflect.TypeFor[T]())
	store := datafile.Of(app.Sim())
	switch {
	case syntax != "toml" && syntax != "json":
		panic(fmt.Sprintf("data: Resource %s: %q is of no known kind; use a .toml or a .json file, or a Format", name, file))
	case len(defaults) > 1:
		panic(fmt.Sprintf("data: Resource %s: there are %d defaults; pass at most one", name, len(defaults)))
	case err != nil:
		panic(fmt.Sprintf("data: Resource %s: %v; make it plain data", name, err))
	case tagError != nil:
		panic(fmt.Sprintf("data: Resource %s: %v", name, tagError))
	case store != nil && store.Format(name) != nil:
		panic(fmt.Sprintf("data: Resource %s: a file fills it already; give each file a type of its own", name))
	}

	r := &resource[T]{file: file, syntax: syntax, plan: plan}
	value := engine.Resource[T](app.Sim())
	if len(defaults) > 0 {
		r.copy(value, &defaults[0])
	}
	r.copy(&r.defaults, value)
	r.required = !usable(value) // Validate may write to the value, which the file's is about to replace

	r.format = NewFormat(name, r.read)
	r.format.untyped.Quiet = true // today's tuning is what a player expects
	r.format.Install(app)

	files := r.format.FilesOf(app.Sim())
	r.update(files, value)
	files.store.Flush() // the rest of the game is about to be built from these values
	if files.Get(files.Open(file)) == nil {
		refuseToStart(app, file, files.store.Problem(name, file))
	}
	app.Add(engine.PreUpdate, r.system, engine.Named("fill"+reflect.TypeFor[T]().Name()), engine.Priority(engine.First), engine.WhilePaused())
	return value
}

// resource is one call of [Resource].
type resource[T any] struct {
	file     string
	syntax   string // "toml" or "json"
	plan     *deep.Plan
	defaults T
	required bool // the defaults fail their checks, so they cannot stand in for the file
	format   *Format[T]
}

// copy overwrites *to with a value that shares no memory with *from.
func (r *resource[T]) copy(to, from *T) {
	err := new(deep.Copier).Copy(r.plan, unsafe.Pointer(to), unsafe.Pointer(from), 1) // the plan is that of T
	if err != nil {
		panic(fmt.Sprintf("data: Resource %T: %v; make it plain data", *to, err))
	}
}

func (r *resource[T]) system(s *engine.System) func() {
	files := r.format.FilesOf(s)
	value := engine.Resource[T](s)
	return func() { r.update(files, value) }
}

// update copies the file's version into the resource, unless that has been done.
func (r *resource[T]) update(files Files[T], value *T) {
	version, due := files.store.Copy(files.format, r.file)
	if !due {
		return
	}
	if parsed := files.Get(Version(version)); parsed != nil {
		r.copy(value, parsed)
	} else if !r.required {
		r.copy(value, &r.defaults)
	}
}

// read is the format's function. A file with a mistake gives the defaults if they are usable, so that each has one version.
func (r *resource[T]) read(files fs.FS, path string) (*T, error) {
	value := new(T)
	r.copy(value, &r.defaults)
	raw, err := fs.ReadFile(files, path)
	if err == nil {
		err = structfile.Data(r.syntax, path, raw, value)
	}
	switch {
	case err == nil:
		return value, nil
	case r.required:
		return nil, err
	}
	return &r.defaults, err
}

// usable reports whether a value passes its checks. A Validate that panics, as on an empty list, has not passed.
func usable(value any) (ok bool) {
	defer func() { _ = recover() }()
	return structfile.Check(value) == nil
}

// refuseToStart makes the app's start fail, before other systems are set up from numbers that they cannot use.
func refuseToStart(app *engine.App, file string, err error) {
	app.Add(engine.Startup, func(s *engine.System) func() {
		s.Fail(fmt.Errorf("the game needs a good %s to start: %w", file, err))
		return nil
	}, engine.Named("data.Resource"), engine.Priority(engine.First))
}
