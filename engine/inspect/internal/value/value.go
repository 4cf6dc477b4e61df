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
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

var (
	entityType = reflect.TypeFor[archetype.Entity]()
	importPath = regexp.MustCompile(`([\w.~-]+/)*\w+\.`)
)

// Short drops the import paths and packages from a name.
func Short(name string) string { return importPath.ReplaceAllString(name, "") }

// field returns a field that can be read and set, exported or not.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem() // the same memory as the same type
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

func transient(f reflect.StructField) bool { return f.Tag.Get("colonnade") == "transient" }

// Blank reports whether t is a struct with nothing in it that is simulated.
func Blank(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if !transient(f) {
			return false
		}
	}
	return true
}

// opaque reports whether values of t have no content to show, or one that is not the game's to change.
func opaque(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Pointer:
		return t == reflect.TypeFor[*time.Location]() || t == reflect.TypeOf(entityType) || t.Elem().Kind() == reflect.Struct && opaque(t.Elem())
	case reflect.Struct:
		return t.PkgPath() == "unique" || t.NumField() > 0 && t.Field(0).Tag.Get("colonnade") == "shared"
	}
	return false
}

func isBuffer(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.Name(), "Buffer[") && t.PkgPath() == reflect.TypeFor[archetype.World]().PkgPath()
}

// items returns a buffer's items as a slice, without calling a method by name, which would keep every method in the program.
func items(buffer reflect.Value) reflect.Value {
	length := field(buffer, 0)
	inline := field(buffer, 1)
	heap := field(buffer, 2)
	if heap.Len() > 0 {
		return Own(heap)
	}
	return Own(inline.Slice(0, int(length.Int())))
}

func setItems(buffer, list reflect.Value) {
	buffer.SetZero()
	if length, inline := field(buffer, 0), field(buffer, 1); list.Len() <= inline.Len() {
		length.SetInt(int64(reflect.Copy(inline, list)))
	} else {
		field(buffer, 2).Set(list)
	}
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
