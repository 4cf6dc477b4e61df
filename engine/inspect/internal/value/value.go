// Package value shows and changes Go values of any type, unexported fields included.
//
// A part of a value is named by a path of field names, indices and map keys. Pointers and interfaces take no
// step in it, and an [archetype.Buffer] counts as the list of its items. Every scalar travels as text, so that
// no number is rounded on the way. What is not simulated, or is shared with the whole process, is never entered.
//
// Every reflect.Value that is passed in must be addressable.
package value

import (
	"reflect"
	"regexp"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

var (
	entityType = reflect.TypeFor[archetype.Entity]()
	importPath = regexp.MustCompile(`([\w.~-]+/)*\w+\.`)
)

// Short drops the import paths and packages from a name.
func Short(name string) string { return importPath.ReplaceAllString(name, "") }

// field returns a field of v that can be read and set, exported or not.
func field(v reflect.Value, f deep.Field) reflect.Value {
	address := v.FieldByIndex(f.Index).Addr().UnsafePointer()
	return reflect.NewAt(f.Type, address).Elem() // the same memory as the same type
}

// Own returns an addressable, shallow copy.
func Own(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

// Clone returns a deep copy, in which redirect has been applied to every entity. It may be nil.
func Clone(v reflect.Value, redirect func(*archetype.Entity)) reflect.Value {
	own := reflect.New(v.Type())
	// Cloning cannot fail, and both pointers are to the plan's type.
	_ = copier(redirect).Copy(deep.ForCloning(v.Type()), own.UnsafePointer(), v.Addr().UnsafePointer(), 1)
	return own.Elem()
}

// fieldsOf lists the fields of a struct, without the blank ones. Other types have none.
func fieldsOf(t reflect.Type) []deep.Field { return deep.Classify(t).Fields }

func isEntity(t reflect.Type) bool { return deep.Classify(t).Kind == deep.Entity }

// Blank reports whether t is a struct with nothing in it that is simulated.
func Blank(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for _, f := range fieldsOf(t) {
		if !f.Transient {
			return false
		}
	}
	return true
}

// opaque reports whether values of t have no content to show, or one that is not the game's to change.
func opaque(t reflect.Type) bool {
	class := deep.Classify(t)
	return class.Shared || class.Kind == deep.Opaque || class.Kind == deep.Zone || class.Kind == deep.Interned
}

func isBuffer(t reflect.Type) bool { return deep.Classify(t).Kind == deep.Buffer }

// bufferParts returns the three fields of a buffer.
func bufferParts(buffer reflect.Value) (length, inline, heap reflect.Value) {
	fields := fieldsOf(buffer.Type())
	return field(buffer, fields[0]), field(buffer, fields[1]), field(buffer, fields[2])
}

// items returns a buffer's items as a slice. It does not call Items through reflection,
// because the linker would then keep every method in the program.
func items(buffer reflect.Value) reflect.Value {
	length, inline, heap := bufferParts(buffer)
	if heap.Len() > 0 {
		return Own(heap)
	}
	n := min(max(int(length.Int()), 0), inline.Len()) // a game's own struct of this shape may hold any length
	return Own(inline.Slice(0, n))
}

// setItems replaces a buffer's items with those of a slice.
func setItems(buffer, list reflect.Value) {
	length, inline, heap := bufferParts(buffer)
	if list.Len() > inline.Len() {
		buffer.SetZero()
		heap.Set(list)
		return
	}
	kept := reflect.New(inline.Type()).Elem() // the list may be a slice of inline itself
	n := reflect.Copy(kept, list)
	buffer.SetZero()
	inline.Set(kept)
	length.SetInt(int64(n))
}

// maxIndirections stops at a pointer that leads only to itself.
const maxIndirections = 16

// content looks through pointers, interfaces and buffers, as far as it can.
func content(v reflect.Value) reflect.Value {
	for range maxIndirections {
		switch kind := v.Kind(); {
		case isBuffer(v.Type()):
			return items(v)
		case kind == reflect.Pointer && !v.IsNil() && !opaque(v.Type()):
			v = v.Elem()
		case kind == reflect.Interface && !v.IsNil():
			v = Own(v.Elem())
		default:
			return v
		}
	}
	return v
}
