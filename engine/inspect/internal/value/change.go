package value

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// This file reads and replaces one part of a value. A path names the part, and each step of the path is a field name, an
// index or a map key. Fields tagged transient, which are not simulated state, cannot be reached. Own makes a shallow,
// addressable copy.

var errGone = errors.New("that part is no longer there")

// Replace calls change with the part of v at path. If change sets the part and returns nil, v holds the new part.
// After an error, nothing has changed. Slices on the path are copied, so that other holders of them keep
// their elements. Pointers and maps on the path are changed in place.
func Replace(v reflect.Value, path []string, change func(part reflect.Value) error) error {
	return walk(v, path, change, true)
}

// Get returns a shallow copy of the part of v at path.
func Get(v reflect.Value, path []string) (part reflect.Value, err error) {
	err = walk(v, path, func(found reflect.Value) error {
		part = Own(found)
		return nil
	}, false)
	return part, err
}

// walk calls visit with the part of v at path. If write is set, it stores what visit has changed, as [Replace] describes.
func walk(v reflect.Value, path []string, visit func(reflect.Value) error, write bool) error {
	if len(path) == 0 {
		return visit(v)
	}
	return enter(v, write, maxIndirections, func(v reflect.Value) error {
		switch v.Kind() {
		case reflect.Struct:
			for _, f := range fieldsOf(v.Type()) {
				if f.Name == path[0] && !f.Transient && !isEntity(v.Type()) { // an entity is edited only as a whole
					return walk(field(v, f), path[1:], visit, write)
				}
			}
		case reflect.Array, reflect.Slice:
			i, err := index(v, path[0])
			if err != nil {
				return err
			}
			if !write || v.Kind() == reflect.Array {
				return walk(v.Index(i), path[1:], visit, write)
			}
			own := reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
			err = walk(own.Index(i), path[1:], visit, write)
			if err == nil {
				v.Set(own)
			}
			return err
		case reflect.Map:
			key, err := keyNamed(v, path[0])
			if err != nil {
				return err
			}
			own := Own(v.MapIndex(key))
			err = walk(own, path[1:], visit, write)
			if err == nil && write {
				v.SetMapIndex(key, own)
			}
			return err
		}
		return errGone
	})
}

// enter follows v's pointers and interfaces, turns an archetype.Buffer into a slice of its items, and calls visit with the
// result. That result may be a copy, as an interface's value is, so if write is set, enter stores it back afterwards. left
// is how many more indirections it may follow. An opaque type, whose content the inspector hides, gives an error.
func enter(v reflect.Value, write bool, left int, visit func(reflect.Value) error) (err error) {
	switch kind := v.Kind(); {
	case opaque(v.Type()) || left == 0:
		return fmt.Errorf("a value of type %v cannot be edited", v.Type())
	case isBuffer(v.Type()):
		list := items(v)
		err = visit(list)
		if err == nil && write {
			setItems(v, list)
		}
		return err
	case kind != reflect.Pointer && kind != reflect.Interface:
		return visit(v)
	case v.IsNil():
		return errors.New("it is nil")
	case kind == reflect.Pointer:
		return enter(v.Elem(), write, left-1, visit)
	}
	own := Own(v.Elem())
	err = enter(own, write, left-1, visit)
	if err == nil && write {
		v.Set(own)
	}
	return err
}

// index parses a step of a path as an index into list.
func index(list reflect.Value, step string) (int, error) {
	i, err := strconv.Atoi(step)
	if err != nil || i < 0 || i >= list.Len() {
		return 0, errGone
	}
	return i, nil
}

// keyNamed returns the key of m that a step of a path names.
func keyNamed(m reflect.Value, name string) (reflect.Value, error) {
	key, err := parse(m.Type().Key(), name)
	// Only a number, a bool, a string or an entity can be parsed. Search for any other key by its printed name, if the
	// map is small enough to list.
	if scalarKind(m.Type().Key()) == "" && m.Len() <= maxEntries {
		list := entries(m)
		if i := slices.IndexFunc(list, func(e entry) bool { return e.name == name }); i >= 0 {
			key = list[i].key
			err = nil
		}
	}
	if err != nil || !m.MapIndex(key).IsValid() {
		return key, errGone
	}
	return key, nil
}
