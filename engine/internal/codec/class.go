package codec

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file decides how each Go type is encoded. deep.Classify, which snapshots use too, recognises the special types,
// such as entities, time zones and unique.Handle, and the fields that are tagged transient.

// kindOf returns how values of t are written. It reports false if they cannot be.
func kindOf(t reflect.Type) (Kind, bool) {
	switch class := deep.Classify(t); class.Kind {
	case deep.Entity:
		return Entity, true
	case deep.Zone:
		return Zone, true
	case deep.Interned:
		if class.Fields[0].Type == reflect.TypeFor[*string]() { // a unique.Handle[T] has one field, a *T
			return Interned, true
		}
		// Reflection cannot intern a value, so a unique.Handle of anything but a string is refused. A type that is
		// defined from such a handle is the exception, since released games save those: it is written as a plain
		// struct.
		return Struct, t.PkgPath() != "unique"
	default:
	}

	switch k := t.Kind(); {
	case k >= reflect.Int && k <= reflect.Int64:
		return Int, true
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return Uint, true
	default:
		kind, ok := otherKinds[k]
		return kind, ok
	}
}

// otherKinds maps each remaining reflect.Kind that can be written to its Kind.
var otherKinds = map[reflect.Kind]Kind{
	reflect.Bool:       Bool,
	reflect.Float32:    Float32,
	reflect.Float64:    Float64,
	reflect.Complex64:  Complex64,
	reflect.Complex128: Complex128,
	reflect.String:     String,
	reflect.Struct:     Struct,
	reflect.Array:      Array,
	reflect.Slice:      Slice,
	reflect.Pointer:    Pointer,
	reflect.Map:        Map,
	reflect.Interface:  Interface,
}

// writtenFields lists the fields of a struct that are written.
func writtenFields(t reflect.Type) (fields []deep.Field) {
	for _, field := range deep.Classify(t).Fields {
		if !field.Transient {
			fields = append(fields, field)
		}
	}
	return fields
}
