// Package value shows and changes Go values of any type, unexported fields included.
//
// A part of a value is named by a path of field names, indices and map keys. Pointers and interfaces add no
// step to a path, and an [archetype.Buffer] counts as the list of its items. A scalar is a value with no parts:
// a number, a bool, a string, an entity or the handle of an asset. Scalars go to and from the inspector's web page as
// text, so that no number is rounded.
//
// Types and tags mean what [deep.Classify] says. The values of fields tagged transient, which are not simulated state,
// are never shown, and neither is data that the whole process shares, such as a time zone.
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

// Own returns a shallow copy of v that is addressable.
func Own(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

// Clone returns a deep copy of v. Unless redirect is nil, Clone calls it on every entity in the copy.
func Clone(v reflect.Value, redirect func(*archetype.Entity)) reflect.Value {
	own := reflect.New(v.Type())
	// ForCloning gives the plan for copying a type, and 1 is the number of values. Cloning cannot fail, and both
	// pointers are to the plan's type.
	_ = copier(redirect).Copy(deep.ForCloning(v.Type()), own.UnsafePointer(), v.Addr().UnsafePointer(), 1)
	return own.Elem()
}

// fieldsOf lists the fields of a struct, without the blank ones. Other types have none.
func fieldsOf(t reflect.Type) []deep.Field { return deep.Classify(t).Fields }

func isEntity(t reflect.Type) bool { return deep.Classify(t).Kind == deep.Entity }

// Blank reports whether t is a struct with no fields, or only transient ones.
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

// opaque reports whether the content of t's values is hidden: there is nothing to show, or the game must not change it.
func opaque(t reflect.Type) bool {
	class := deep.Classify(t)
	return class.Shared || class.Kind == deep.Opaque || class.Kind == deep.Zone || class.Kind == deep.Interned
}

// maxIndirections bounds the pointers and interfaces that are followed in a row, since a pointer may lead to itself.
const maxIndirections = 16

// content follows pointers and interfaces to the value behind them, and turns a buffer into its items.
// It stops at nil, and at a pointer that is opaque.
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
