package structfile

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// This file uses reflection to describe a game's settings struct as a file sees it, for error messages. A
// setting's dotted name is its path in that file, such as match.time or keys.left[0].

// field is a member of a struct, under the name that it has in a file.
type field struct {
	name string
	reflect.StructField
}

// fieldsOf lists a struct's settings by the rules of go-toml and encoding/json: the syntax's tag renames a field
// or hides it, and an embedded struct without a name contributes its own fields.
func fieldsOf(t reflect.Type, syntax string) []field {
	var fields []field
	for f := range t.Fields() {
		tag := f.Tag.Get(syntax)
		name, _, _ := strings.Cut(tag, ",")
		switch {
		case tag == "-":
		case f.Anonymous && name == "":
			if embedded := pointee(f.Type); embedded.Kind() == reflect.Struct {
				for _, inner := range fieldsOf(embedded, syntax) {
					inner.Index = append([]int{f.Index[0]}, inner.Index...)
					fields = append(fields, inner)
				}
			}
		case f.IsExported():
			fields = append(fields, field{name: cmp.Or(name, f.Name), StructField: f})
		}
	}
	return fields
}

// fieldOf finds a key among a struct's settings, in any letter case. The place that it returns has the type behind any pointers.
func fieldOf(table place, key, syntax string) (place, error) {
	var names []string
	for _, f := range fieldsOf(table.typ, syntax) {
		if strings.EqualFold(f.name, key) {
			return place{name: join(table.name, f.name), typ: pointee(f.Type)}, nil
		}
		names = append(names, f.name)
	}

	where := "the top of the file"
	if table.name != "" {
		where = "[" + table.name + "]"
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	return table, fmt.Errorf("unknown setting %q; %s allows %s", key, where, strings.Join(names, ", "))
}

// NameOf returns the dotted name of the setting in *settings that pointer points
// at, or "" if there is none. The syntax is "toml" or "json".
func NameOf(syntax string, settings, pointer any) string {
	if setting, ok := pointer.(*namedSetting); ok {
		return setting.name
	}
	s := nameSearch{syntax: syntax, pointer: pointer, seen: visits{}}
	name, _ := s.search(reflect.ValueOf(settings), "")
	return name
}

// nameSearch is one call of [NameOf].
type nameSearch struct {
	syntax  string
	pointer any
	seen    visits
}

// search looks for the pointer in v, whose dotted name is given.
func (s nameSearch) search(v reflect.Value, name string) (string, bool) {
	if v.CanAddr() && v.Addr().CanInterface() && v.Addr().Interface() == s.pointer {
		return name, true
	}
	if s.seen.repeats(v, nil) {
		return "", false
	}
	switch v.Kind() {
	case reflect.Pointer:
		return s.search(v.Elem(), name)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if found, ok := s.search(v.Index(i), element(name, i)); ok {
				return found, true
			}
		}
	case reflect.Struct:
		for _, f := range fieldsOf(v.Type(), s.syntax) {
			if member, err := v.FieldByIndexErr(f.Index); err == nil {
				if found, ok := s.search(member, join(name, f.name)); ok {
					return found, true
				}
			}
		}
	}
	return "", false
}

// join makes a dotted name.
func join(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}

// element names an element of a list.
func element(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

// pointee follows any number of pointer types.
func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// textual returns a new value of type t, if *t implements [encoding.TextUnmarshaler].
func textual(t reflect.Type) (encoding.TextUnmarshaler, bool) {
	return reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(t))
}

// allowed says what a setting of type t accepts.
func (d dialect) allowed(t reflect.Type) string {
	t = pointee(t)
	_, isText := textual(t)
	v := reflect.Zero(t)
	switch {
	case d.namesOf(t) != nil:
		return fmt.Sprintf("a name in quotes (%v)", d.namesOf(t))
	case d.isColour(t):
		return `a colour in quotes, as "#rrggbb" or "#rrggbbaa"`
	case isText || t.Kind() == reflect.String:
		return "text in quotes"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case v.CanFloat():
		return "a finite number"
	case v.CanInt() && t.Bits() < 64:
		most := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("a whole number from %d to %d", -most-1, most)
	case v.CanInt():
		return "a whole number"
	case v.CanUint():
		most := uint64(math.MaxUint64) >> (64 - t.Bits())
		return fmt.Sprintf("a whole number from 0 to %d", min(most, math.MaxInt64)) // TOML has no larger numbers
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("a list in [ ] of %s, each %s", words.Count(t.Len(), "value", "values"), d.allowed(t.Elem()))
	case t.Kind() == reflect.Slice:
		return "a list in [ ] of values, each " + d.allowed(t.Elem())
	}
	return "a table"
}
