// Package codectest draws random types and values, for property tests of encoding and saving.
package codectest

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/storage"
)

// leaves lists the types that have no parts. The interface is last, so that map keys can leave it out.
var leaves = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[int8](), reflect.TypeFor[uint8](), reflect.TypeFor[int16](),
	reflect.TypeFor[uint16](), reflect.TypeFor[int32](), reflect.TypeFor[uint32](), reflect.TypeFor[int64](), reflect.TypeFor[uint64](),
	reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[complex64](), reflect.TypeFor[complex128](),
	reflect.TypeFor[storage.Entity](), reflect.TypeFor[any](),
}

// DrawType returns a type that is nested up to depth levels deep.
func DrawType(t *rapid.T, depth int) reflect.Type {
	switch shape := rapid.IntRange(0, 5).Draw(t, "shape"); {
	case depth == 0 || shape == 5:
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	case shape == 1:
		return reflect.SliceOf(DrawType(t, depth-1))
	case shape == 2:
		return reflect.PointerTo(DrawType(t, depth-1))
	case shape == 3:
		return reflect.ArrayOf(rapid.IntRange(0, 3).Draw(t, "length"), DrawType(t, depth-1))
	case shape == 4:
		return reflect.MapOf(rapid.SampledFrom(leaves[:len(leaves)-1]).Draw(t, "key"), DrawType(t, depth-1))
	}
	// The remaining shape, 0, is a struct.
	var fields []reflect.StructField
	for i := range rapid.IntRange(0, 4).Draw(t, "fields") {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: DrawType(t, depth-1)})
	}
	return reflect.StructOf(fields)
}

// Fill gives v, which must be addressable and zero, a random value. A pointer, slice, map or interface is sometimes
// left nil. Interfaces hold only leaves and slices of leaves, which a decoder knows without their being registered.
func Fill(t *rapid.T, v reflect.Value) {
	kind := v.Kind()
	if kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface {
		if rapid.IntRange(0, 4).Draw(t, "nil") == 4 {
			return
		}
	}
	filled := func(typ reflect.Type) reflect.Value {
		part := reflect.New(typ).Elem()
		Fill(t, part)
		return part
	}
	switch {
	case v.Type() == reflect.TypeFor[storage.Entity]():
		v.Set(reflect.ValueOf(storage.Numbered(rapid.Int64().Draw(t, "entity"))))
	case kind == reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, "bool"))
	case kind == reflect.String:
		v.SetString(string(rapid.SliceOfN(rapid.Byte(), 0, 9).Draw(t, "string")))
	case kind == reflect.Pointer:
		v.Set(filled(v.Type().Elem()).Addr())
	case kind == reflect.Interface:
		if held := rapid.SampledFrom(leaves).Draw(t, "held"); rapid.Bool().Draw(t, "in a slice") {
			v.Set(filled(reflect.SliceOf(held)))
		} else {
			v.Set(filled(held))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range rapid.IntRange(0, 3).Draw(t, "entries") {
			if key := filled(v.Type().Key()); !strings.Contains(fmt.Sprint(key), "NaN") { // a NaN key could never be looked up again
				v.SetMapIndex(key, filled(v.Type().Elem()))
			}
		}
	case kind == reflect.Slice:
		n := rapid.IntRange(0, 3).Draw(t, "length")
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			Fill(t, v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			Fill(t, v.Field(i))
		}
	default: // a number, of any bits
		bytes := unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
		for i := range bytes {
			bytes[i] = rapid.OneOf(rapid.SampledFrom([]byte{0, 0x7f, 0x80, 0xff}), rapid.Byte()).Draw(t, "byte")
		}
	}
}

// Draw returns a random value of a type whose fields are all exported.
func Draw[T any](t *rapid.T) (value T) {
	Fill(t, reflect.ValueOf(&value).Elem())
	return value
}
