package tilemap

import (
	"encoding"
	"errors"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/enum"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file fills components' fields from an object's properties.

// filler fills fields for the objects of one map.
type filler struct {
	in       Instance
	entities map[int]archetype.Entity // by the objects' IDs
}

var (
	errNoField        = errors.New("no component of the class has an exported field of that name")
	errEarlyReference = errors.New("a class's function cannot read a reference; let it fill a field of type archetype.Entity")
)

// check reports a property's error, and returns whether there is none.
func (f *filler) check(o *mapfile.Object, p mapfile.Property, err error) bool {
	if err != nil {
		f.in.content.registry.problems.addf("%v: property %q: %v", o.Place, p.Name, err)
	}
	return err == nil
}

// fill stores a property in one of the components, and returns which.
func (f *filler) fill(components []reflect.Value, o *mapfile.Object, p mapfile.Property) (index int, ok bool) {
	index, field, err := find(components, p)
	if errors.Is(err, errNoField) && isTrait(p) && f.in.content.inherits(o, p) {
		return 0, false // a tile's solid or cost is meant for its cells
	}
	if err == nil {
		err = f.assign(field, p.Value)
	}
	return index, f.check(o, p, err)
}

// find returns the field that a property names, and its component. A name may be a path, such as Collider.Shape.Radius.
func find(components []reflect.Value, p mapfile.Property) (index int, field reflect.Value, err error) {
	path := strings.Split(p.Name, ".")
	var owners []string
	for i, component := range components {
		if found, ok := fieldAt(component, path); ok {
			index, field = i, found
			owners = append(owners, component.Type().Name())
		}
	}

	// The name may start with that of a component, unless a plain value would then have to fill a struct.
	_, hasMembers := p.Value.(mapfile.Properties)
	for i, component := range components {
		found, ok := fieldAt(component, path[1:])
		fits := ok && (hasMembers || found.Kind() != reflect.Struct || len(owners) == 0)
		if fits && enum.Fold(component.Type().Name()) == enum.Fold(path[0]) {
			return i, found, nil
		}
	}
	switch len(owners) {
	case 0:
		return 0, field, errNoField
	case 1:
		return index, field, nil
	}
	return 0, field, fmt.Errorf("%s each have that field; call the property %s.%s, or the like", strings.Join(owners, " and "), owners[0], p.Name)
}

// fieldAt follows a path of exported fields. It sees those of embedded structs too.
func fieldAt(v reflect.Value, path []string) (reflect.Value, bool) {
	for _, name := range path {
		if v.Kind() != reflect.Struct {
			return v, false
		}
		wanted := enum.Fold(name)
		field, ok := v.Type().FieldByNameFunc(func(name string) bool { return isExported(name) && enum.Fold(name) == wanted })
		if !ok {
			return v, false
		}
		var err error
		v, err = v.FieldByIndexErr(field.Index)
		if err != nil || !v.CanSet() {
			return v, false
		}
	}
	return v, true
}

// assign stores a property's value in a variable. It never writes through a pointer or a slice that the variable has.
func (f *filler) assign(to reflect.Value, value any) error {
	if value == nil { // the editor's "no value" leaves the default
		return nil
	}
	if to.Kind() == reflect.Pointer {
		target := reflect.New(to.Type().Elem())
		if !to.IsNil() {
			target.Elem().Set(to.Elem())
		}
		to.Set(target)
		return f.assign(target.Elem(), value)
	}
	switch v := value.(type) {
	case string:
		return assignText(to, v)
	case mapfile.File:
		return assignText(to, string(v))
	case int64, float64:
		return assignNumber(to, value)
	case mapfile.Point:
		return assignConverted(to, f.in.toWorld(v), value)
	case mapfile.Reference:
		return f.assignReference(to, v)
	case mapfile.List:
		return f.assignList(to, v)
	case mapfile.Properties:
		return f.assignMembers(to, v)
	}
	return assignConverted(to, value, value) // a bool or a colour
}

func mismatch(to reflect.Value, value any) error {
	return fmt.Errorf("it is %s, which a field of type %v cannot hold", describe(value), to.Type())
}

func assignConverted(to reflect.Value, converted, value any) error {
	from := reflect.ValueOf(converted)
	if from.Kind() != to.Kind() || !from.CanConvert(to.Type()) {
		return mismatch(to, value)
	}
	to.Set(from.Convert(to.Type()))
	return nil
}

func assignText(to reflect.Value, text string) error {
	unmarshaler, unmarshals := reflect.TypeAssert[encoding.TextUnmarshaler](to.Addr())
	names := enum.Of(to.Type())
	switch {
	case unmarshals:
		return unmarshaler.UnmarshalText([]byte(text))
	case to.Kind() == reflect.String:
		to.SetString(text)
		return nil
	case names != nil:
		value, err := names.Parse(text)
		if err != nil {
			return err
		}
		return assignNumber(to, value)
	}
	return mismatch(to, text)
}

func assignNumber(to reflect.Value, value any) error {
	n, _ := number(value)
	whole, isWhole := value.(int64)
	if !isWhole && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		whole, isWhole = int64(n), true
	}
	switch {
	case to.CanFloat() && !to.OverflowFloat(n):
		to.SetFloat(n)
	case to.CanInt() && isWhole && !to.OverflowInt(whole):
		to.SetInt(whole)
	case to.CanUint() && isWhole && whole >= 0 && !to.OverflowUint(uint64(whole)):
		to.SetUint(uint64(whole))
	default:
		return mismatch(to, value)
	}
	return nil
}

// assignReference fills an Entity, or a string with the object's UID, which is all that leads to another level.
func (f *filler) assignReference(to reflect.Value, reference mapfile.Reference) error {
	if to.Kind() == reflect.String && (reference.UID != "" || reference.ID == 0) {
		to.SetString(reference.UID)
		return nil
	}
	var target archetype.Entity
	if reference != (mapfile.Reference{}) {
		var ok bool
		target, ok = f.entities[reference.ID]
		if !ok || reference.ID == 0 {
			return errors.New("it refers to an object that is not in this map")
		}
	}
	return assignConverted(to, target, reference)
}

func (f *filler) assignList(to reflect.Value, list mapfile.List) error {
	switch {
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), len(list), len(list)))
	case to.Kind() != reflect.Array || to.Len() < len(list):
		return mismatch(to, list)
	}
	for i, item := range list {
		if err := f.assign(to.Index(i), item.Value); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func (f *filler) assignMembers(to reflect.Value, members mapfile.Properties) (err error) {
	if to.Kind() != reflect.Struct {
		return mismatch(to, members)
	}
	for _, member := range members {
		field, ok := fieldAt(to, []string{member.Name})
		if !ok {
			err = errors.Join(err, fmt.Errorf("member %q: %v has no exported field of that name", member.Name, to.Type()))
		} else if cause := f.assign(field, member.Value); cause != nil {
			err = errors.Join(err, fmt.Errorf("member %q: %w", member.Name, cause))
		}
	}
	return err
}

// number returns the value of any type of integer or float.
func number(value any) (float64, bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	}
	return 0, false
}

// describe words a property's value for a message.
func describe(value any) string {
	switch v := value.(type) {
	case string, mapfile.File:
		return fmt.Sprintf("the text %.40q", v)
	case color.NRGBA:
		return "a colour"
	case mapfile.Point:
		return "a point"
	case mapfile.Reference:
		return "a reference to an object"
	case mapfile.List:
		return fmt.Sprintf("a list of %d", len(v))
	case mapfile.Properties:
		return "a class"
	}
	return fmt.Sprint(value)
}

// visitReferences visits the references in a property's value, at any depth.
func visitReferences(value any, visit func(mapfile.Reference)) {
	switch v := value.(type) {
	case mapfile.Reference:
		visit(v)
	case mapfile.List:
		visitReferences(mapfile.Properties(v), visit)
	case mapfile.Properties:
		for _, p := range v {
			visitReferences(p.Value, visit)
		}
	}
}

func hasReference(value any) (found bool) {
	visitReferences(value, func(mapfile.Reference) { found = true })
	return found
}

func isExported(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}
