package settings

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strings"
)

// field is a member of a struct, under the name that it has in a file.
type field struct {
	name string
	reflect.StructField
}

// fieldsOf lists a struct's settings by go-toml's rules: a tag renames a field
// or hides it, and an embedded struct without a name lends its own fields.
func fieldsOf(t reflect.Type) []field {
	var fields []field
	for f := range t.Fields() {
		tag := f.Tag.Get("toml")
		name, _, _ := strings.Cut(tag, ",")
		switch {
		case tag == "-":
		case f.Anonymous && name == "":
			if embedded := pointee(f.Type); embedded.Kind() == reflect.Struct {
				for _, inner := range fieldsOf(embedded) {
					inner.Index = append([]int{f.Index[0]}, inner.Index...)
					fields = append(fields, inner)
				}
			}
		case f.IsExported():
			fields = append(fields, field{cmp.Or(name, f.Name), f})
		}
	}
	return fields
}

// NameOf returns the dotted name of the setting in *settings that pointer points
// at, or "" if there is none.
func NameOf(settings, pointer any) string {
	name, _ := search(reflect.ValueOf(settings), "", pointer)
	return name
}

func search(v reflect.Value, name string, pointer any) (string, bool) {
	if v.CanAddr() && v.Addr().CanInterface() && v.Addr().Interface() == pointer {
		return name, true
	}
	switch v.Kind() {
	case reflect.Pointer:
		return search(v.Elem(), name, pointer)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if found, ok := search(v.Index(i), element(name, i), pointer); ok {
				return found, true
			}
		}
	case reflect.Struct:
		for _, f := range fieldsOf(v.Type()) {
			if member, err := v.FieldByIndexErr(f.Index); err == nil {
				if found, ok := search(member, join(name, f.name), pointer); ok {
					return found, true
				}
			}
		}
	}
	return "", false
}

func join(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}

func element(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// textual returns a new value of type t, if t reads itself from text.
func textual(t reflect.Type) (encoding.TextUnmarshaler, bool) {
	return reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(t))
}

// allowed says what a setting of type t accepts.
func allowed(t reflect.Type) string {
	t = pointee(t)
	if _, ok := textual(t); ok || t.Kind() == reflect.String {
		return "text in quotes"
	}
	switch v := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return "true or false"
	case v.CanFloat():
		return "a finite number"
	case v.CanInt() && t.Bits() < 64:
		return fmt.Sprintf("a whole number from %d to %d", int64(-1)<<(t.Bits()-1), int64(math.MaxInt64)>>(64-t.Bits()))
	case v.CanInt():
		return "a whole number"
	case v.CanUint():
		return fmt.Sprintf("a whole number from 0 to %d", min(uint64(math.MaxUint64)>>(64-t.Bits()), math.MaxInt64))
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("a list in [ ] of %d values, each %s", t.Len(), allowed(t.Elem()))
	case t.Kind() == reflect.Slice:
		return "a list in [ ] of values, each " + allowed(t.Elem())
	}
	return "a table"
}
