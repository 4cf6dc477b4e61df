package structfile

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file finds the numbers in a value that are outside the limits of their fields' tags. See [deep.Limits].

// CheckTags returns an error if a field in t, at any depth, has limits that mean nothing.
func CheckTags(t reflect.Type) error {
	for _, f := range fieldsWithin(t, map[reflect.Type]bool{}) {
		// Other words are not judged, since settings with unknown ones have always been accepted.
		if f.TagError != nil && strings.Contains(strings.ToLower(f.Tag.Get("colonnade")), "limit") {
			return fmt.Errorf("%w; write limits as `colonnade:\"limits=1,100\"`, on a field of numbers", f.TagError)
		}
	}
	return nil
}

// fieldsWithin lists the fields of all the structs in t.
func fieldsWithin(t reflect.Type, seen map[reflect.Type]bool) (fields []deep.Field) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	if k := t.Kind(); k == reflect.Array || k == reflect.Slice || k == reflect.Map || k == reflect.Pointer {
		return fieldsWithin(t.Elem(), seen)
	}
	for _, f := range deep.Classify(t).Fields {
		fields = append(append(fields, f), fieldsWithin(f.Type, seen)...)
	}
	return fields
}

// OutsideLimits returns an error for each number in *value that is outside its limits, in the order of the fields.
// [NameOf] gives its name in a TOML file.
func OutsideLimits(value any) []*InvalidError {
	return dialect{syntax: "toml"}.outsideLimits(value, math.MaxInt)
}

// outsideLimits stops after a number of errors.
func (d dialect) outsideLimits(value any, most int) []*InvalidError {
	w := limitWalk{dialect: d, root: value, most: most, tagged: map[reflect.Type]bool{}, seen: visits{}}
	w.value(reflect.ValueOf(value), "", nil)
	return w.outside
}

// namedSetting stands in for a pointer to a number that [NameOf] could not find, such as one in a map.
type namedSetting struct{ name string }

// limitWalk is one search of a value.
type limitWalk struct {
	dialect
	root    any
	tagged  map[reflect.Type]bool // whether a type has limits anywhere in it
	seen    visits
	outside []*InvalidError
	most    int // errors to find
}

// visit is the target of a pointer, a slice or a map, under some limits. A value may refer to itself.
type visit struct {
	typ    reflect.Type
	at     unsafe.Pointer // only compared
	length int
	limits *deep.Limits // the innermost
}

// value searches v. limits are those of the fields that hold it, the innermost last.
func (w *limitWalk) value(v reflect.Value, name string, limits []*deep.Limits) {
	if len(w.outside) == w.most || !v.IsValid() {
		return
	}
	if len(limits) == 0 && !w.isTagged(v.Type()) || w.seen.repeats(v, limits) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		w.value(v.Elem(), name, limits)
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && len(w.outside) < w.most; i++ {
			w.value(v.Index(i), element(name, i), limits)
		}
	case reflect.Map:
		w.entries(v, name, limits)
	case reflect.Struct:
		w.fields(v, name, limits)
	default:
		w.number(v, name, limits)
	}
}

func (w *limitWalk) isTagged(t reflect.Type) bool {
	tagged, known := w.tagged[t]
	if !known {
		tagged = slices.ContainsFunc(fieldsWithin(t, map[reflect.Type]bool{}), func(f deep.Field) bool { return f.Limits != nil })
		w.tagged[t] = tagged
	}
	return tagged
}

// visits is what a search has been through.
type visits map[visit]bool

// repeats reports whether v refers to something that has been searched, and notes it otherwise.
func (seen visits) repeats(v reflect.Value, limits []*deep.Limits) bool {
	if k := v.Kind(); k != reflect.Pointer && k != reflect.Slice && k != reflect.Map {
		return false
	}
	this := visit{typ: v.Type(), at: v.UnsafePointer()}
	if v.Kind() == reflect.Slice {
		this.length = v.Len()
	}
	if len(limits) > 0 {
		this.limits = limits[len(limits)-1]
	}
	repeated := seen[this]
	seen[this] = true
	return repeated
}

// entries searches a map in the order of its keys' names, so that the first error is always the same.
func (w *limitWalk) entries(v reflect.Value, name string, limits []*deep.Limits) {
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for key, value := range v.Seq2() {
		entries = append(entries, entry{key: w.keyText(key), value: value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	for _, e := range entries {
		w.value(e.value, w.entryName(name, v.Type().Key(), e.key), limits)
	}
}

// keyText writes a map's key as a file does.
func (w *limitWalk) keyText(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	if key.CanInterface() {
		if writer, ok := reflect.TypeAssert[encoding.TextMarshaler](key); ok {
			text, _ := writer.MarshalText() // the key only labels a message
			return string(text)
		}
	}
	switch { // not by a String method
	case key.CanInt():
		return fmt.Sprint(key.Int())
	case key.CanUint():
		return fmt.Sprint(key.Uint())
	}
	return fmt.Sprint(key)
}

func (w *limitWalk) fields(v reflect.Value, name string, limits []*deep.Limits) {
	class := deep.Classify(v.Type())
	if class.Kind == deep.Buffer { // its length, its inline items and its heap items; only one of the lists is in use
		for i := range int(v.Field(0).Int()) {
			w.value(v.Field(1).Index(i), element(name, i), limits)
		}
		w.value(v.Field(2), name, limits)
		return
	}

	for _, f := range class.Fields {
		var inner []*deep.Limits
		if f.IsExported() || f.Anonymous {
			inner = slices.Clip(limits)
		}
		if f.Limits != nil {
			inner = append(inner, f.Limits)
		}
		key, _, _ := strings.Cut(f.Tag.Get(w.syntax), ",")
		if key == "-" {
			key = ""
		}
		if f.Anonymous && key == "" && pointee(f.Type).Kind() == reflect.Struct {
			w.value(v.Field(f.Index[0]), name, inner)
		} else {
			w.value(v.Field(f.Index[0]), join(name, cmp.Or(key, f.Name)), inner)
		}
	}
}

func (w *limitWalk) number(v reflect.Value, name string, limits []*deep.Limits) {
	for _, l := range slices.Backward(limits) {
		if err := l.Check(v); err != nil {
			w.outside = append(w.outside, &InvalidError{Setting: w.setting(v, name), Problem: err.Error()})
			return
		}
	}
}

// setting returns what an [InvalidError] needs to name a number. The launcher finds a flag by the number's address. Only
// the first error is shown with its flag, and finding each address would take quadratic time.
func (w *limitWalk) setting(v reflect.Value, name string) any {
	if len(w.outside) == 0 && v.CanAddr() && v.CanInterface() && NameOf(w.syntax, w.root, v.Addr().Interface()) == name {
		return v.Addr().Interface()
	}
	return &namedSetting{name: name}
}
