package codec

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Names finds types by their stable names, and the reverse. A stable name is what a file calls a type: the name that
// the type was registered under, or else its Go name. An interface can be saved only if it holds one of these types,
// or pointers, slices and maps of them.
type Names struct {
	types map[string]reflect.Type
	names map[reflect.Type]string
}

// builtIn lists the types that need no registering.
var builtIn = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
	reflect.TypeFor[int](), reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
	reflect.TypeFor[uint](), reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
	reflect.TypeFor[uintptr](), reflect.TypeFor[complex64](), reflect.TypeFor[complex128](),
	reflect.TypeFor[any](), reflect.TypeFor[storage.Entity](),
}

// NewNames returns the Names of the given types, Go's predeclared types, and Entity.
func NewNames(declared map[string]reflect.Type) Names {
	n := Names{types: map[string]reflect.Type{}, names: map[reflect.Type]string{}}
	for _, t := range builtIn { // deep.Name gives a type's Go name
		n.types[deep.Name(t)] = t
		n.names[t] = deep.Name(t)
	}
	for name, t := range declared {
		n.types[deep.Name(t)] = t // for a file from before the type was registered under its name
		n.names[t] = name
	}
	maps.Copy(n.types, declared)
	return n
}

// of returns t's stable name, or "" for an unnamed type that is not registered.
func (n Names) of(t reflect.Type) string {
	if name, ok := n.names[t]; ok || t.Name() == "" {
		return name
	}
	return deep.Name(t)
}

// Check fails unless a value of type t can be written from an interface, and its type found again by name. A command,
// which the errors mention, is a queued change to the world: a save names the types of its values in the same way.
func (n Names) Check(t reflect.Type) error { return n.check(t, 0) }

// check is Check for a type that lies inside depth unnamed pointers, slices and maps.
func (n Names) check(t reflect.Type, depth int) error {
	if name, ok := n.names[t]; ok {
		if other := n.types[name]; other != t {
			return fmt.Errorf("an interface or a command holds the type %v, which would be read as %v; register that under another name than %q", t, other, name)
		}
		return Supports(t)
	}
	switch k := t.Kind(); {
	case t.Name() != "" || depth > maxComposite: // it cannot be built from known types
	case k == reflect.Pointer || k == reflect.Slice:
		return n.check(t.Elem(), depth+1)
	case k == reflect.Map:
		return cmp.Or(n.check(t.Key(), depth+1), n.check(t.Elem(), depth+1))
	}
	return fmt.Errorf("a new process could not find the type %v by name, and an interface or a command holds one; register it with archetype.Register", t)
}

// Supports fails if some values of t cannot be written, whatever its interfaces hold.
func Supports(t reflect.Type) error {
	_, err := NewEncoder(Names{}).Type(t)
	return err
}

// hasName reports whether a name in a file stands for t, as it is or after the renames that the game has declared.
func (d *Decoder) hasName(t reflect.Type, saved string) bool {
	present := d.names.of(t)
	return saved != "" && (saved == present || d.names.types[saved] == t || d.rename(saved) == present)
}

// maxComposite bounds the depth of the unnamed types, such as [][]*T, that a file can make the decoder build.
// Go never frees such types.
const maxComposite = 8

// find returns the Go type that now stands for a saved type, or nil. number is the type's index in the file's schema,
// its list of types. depth counts the unnamed types that enclose it.
func (d *Decoder) find(number, depth int) reflect.Type {
	saved := &d.schema[number]
	if saved.Name != "" || depth > maxComposite {
		return cmp.Or(d.names.types[saved.Name], d.names.types[d.rename(saved.Name)])
	}
	if saved.Kind != Pointer && saved.Kind != Slice && saved.Kind != Map {
		return nil
	}
	elem := d.find(saved.Elem, depth+1)
	switch {
	case elem == nil:
		return nil
	case saved.Kind == Pointer:
		return reflect.PointerTo(elem)
	case saved.Kind == Slice:
		return reflect.SliceOf(elem)
	}
	if key := d.find(saved.Key, depth+1); key != nil && key.Comparable() {
		return reflect.MapOf(key, elem)
	}
	return nil
}
