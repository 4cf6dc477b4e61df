package data

import (
	"cmp"
	"errors"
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
// Fields take `toml` or `json` tags, and match in any letter case. If *T has a method Validate() error, a file that
// fails it counts as a mistake. A mistake is reported with its line, and the resource keeps its values.
func Resource[T any](app *engine.App, file string, defaults ...T) *T {
	name := reflect.TypeFor[T]().String()
	syntax := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	plan, err := deep.For(reflect.TypeFor[T]())
	store := datafile.Of(app.Sim())
	switch {
	case syntax != "toml" && syntax != "json":
		panic(fmt.Sprintf("data: Resource %s: %q is of no known kind; use a .toml or a .json file, or a Format", name, file))
	case len(defaults) > 1:
		panic(fmt.Sprintf("data: Resource %s: there are %d defaults; pass at most one", name, len(defaults)))
	case err != nil:
		panic(fmt.Sprintf("data: Resource %s: %v; make it plain data", name, err))
	case store != nil && store.Format(name) != nil:
		panic(fmt.Sprintf("data: Resource %s: a file fills it already; give each file a type of its own", name))
	}

	r := &resource[T]{file: file, syntax: syntax, plan: plan}
	value := engine.Resource[T](app.Sim())
	if len(defaults) > 0 {
		r.copy(&r.defaults, &defaults[0])
	} else {
		r.copy(&r.defaults, value)
	}
	r.format = NewFormat(name, r.read)
	r.format.untyped.Quiet = true // today's tuning is what a player expects
	r.format.Install(app)

	files := r.format.FilesOf(app.Sim())
	r.update(files, value)
	files.store.Flush() // the rest of the game is about to be built from these values
	app.Add(engine.PreUpdate, r.system, engine.Named("fill"+reflect.TypeFor[T]().Name()), engine.Priority(engine.First), engine.WhilePaused())
	return value
}

// resource is one call of [Resource].
type resource[T any] struct {
	file     string
	syntax   string // "toml" or "json"
	plan     *deep.Plan
	defaults T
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
	r.copy(value, cmp.Or(files.Get(Version(version)), &r.defaults))
}

// read is the format's function. A file with a mistake gives the defaults, so that each has one version.
func (r *resource[T]) read(files fs.FS, path string) (*T, error) {
	value := new(T)
	r.copy(value, &r.defaults)
	raw, err := fs.ReadFile(files, path)
	if err == nil {
		err = decode(r.syntax, path, raw, value)
	}
	if err != nil {
		return &r.defaults, err
	}
	return value, nil
}

// decode stores a file's values in *into, and validates the result.
func decode(syntax, path string, raw []byte, into any) (err error) {
	var lines structfile.Lines
	if syntax == "json" {
		lines, err = structfile.JSON(path, raw, into)
	} else {
		lines, err = structfile.TOML(path, raw, into, structfile.MaxKeys)
	}
	validator, ok := into.(interface{ Validate() error })
	if err != nil || !ok {
		return err
	}

	err = validator.Validate()
	if invalid, ok := errors.AsType[*structfile.InvalidError](err); ok {
		name := cmp.Or(structfile.NameOf(syntax, into, invalid.Setting), "a setting")
		list := name[:max(strings.LastIndexByte(name, '['), 0)] // an element may have no line of its own
		line := lines[name]
		if line == 0 && strings.HasSuffix(name, "]") {
			line = lines[list]
		}
		return &structfile.Error{Path: path, Line: line, Message: name + " " + invalid.Problem}
	}
	return err
}
