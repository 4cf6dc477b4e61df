package value

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
)

var errGone = errors.New("that part is no longer there")

// Replace calls change with the part of v at path. If that sets the part and succeeds, so is v. The slices on the way are
// copied, so that other holders keep their elements; pointers and maps are followed. After an error, nothing has changed.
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

func walk(v reflect.Value, path []string, visit func(reflect.Value) error, write bool) error {
	if len(path) == 0 {
		return visit(v)
	}
	return enter(v, write, maxIndirections, func(v reflect.Value) error {
		switch v.Kind() {
		case reflect.Struct:
			for _, f := range fieldsOf(v.Type()) {
				if f.Name == path[0] && !f.Transient && !isEntity(v.Type()) {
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

// enter is [content] for changing: it stores what visit has set.
func enter(v reflect.Value, write bool, left int, visit func(reflect.Value) error) (err error) {
	switch kind := v.Kind(); {
	case opaque(v.Type()) || left == 0:
		return fmt.Errorf("a %v cannot be edited", v.Type())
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

func index(list reflect.Value, step string) (int, error) {
	i, err := strconv.Atoi(step)
	if err != nil || i < 0 || i >= list.Len() {
		return 0, errGone
	}
	return i, nil
}

func keyNamed(m reflect.Value, name string) (reflect.Value, error) {
	key, err := parse(m.Type().Key(), name)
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

// Edited returns what an action would make of v, which it does not change. Only a living entity, and only a finite number, can be typed in.
//
//	set     parses the text as a scalar
//	insert  appends a zero element to a list, or adds the text to a map as a key
//	delete  removes the element that the text names
//	clear   gives the zero value, which for a pointer is nil
//	new     points a pointer at a zero value
func Edited(v reflect.Value, action, text string, alive func(archetype.Entity) bool) (reflect.Value, error) {
	own := Clone(v, nil)
	switch {
	case opaque(v.Type()):
	case action == "clear":
		own.SetZero()
		return own, nil
	case action == "new" && v.Kind() == reflect.Pointer:
		own.Set(reflect.New(v.Type().Elem()))
		return own, nil
	}
	typed := func(t reflect.Type) (reflect.Value, error) {
		v, err := parse(t, text)
		if err == nil && isEntity(t) && !entityIn(v).IsZero() && !alive(entityIn(v)) {
			err = fmt.Errorf("%v is not alive", entityIn(v))
		}
		if err == nil && v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
			err = errors.New("must be a finite number")
		}
		return v, err
	}
	return own, enter(own, true, maxIndirections, func(v reflect.Value) error {
		switch kind := v.Kind(); {
		case action == "set":
			parsed, err := typed(v.Type())
			v.Set(parsed)
			return err
		case action == "insert" && kind == reflect.Slice:
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		case action == "delete" && kind == reflect.Slice:
			i, err := index(v, text)
			if err != nil {
				return err
			}
			v.Set(reflect.AppendSlice(v.Slice3(0, i, i), v.Slice(i+1, v.Len())))
		case action == "insert" && kind == reflect.Map:
			return insertKey(v, typed)
		case action == "delete" && kind == reflect.Map:
			key, err := keyNamed(v, text)
			if err != nil {
				return err
			}
			v.SetMapIndex(key, reflect.Value{})
		default:
			return fmt.Errorf("cannot %s in a %s", Cut(action, 20), Short(v.Type().String()))
		}
		return nil
	})
}

func insertKey(m reflect.Value, typed func(reflect.Type) (reflect.Value, error)) error {
	key := reflect.Zero(m.Type().Key())
	err := error(nil)
	if scalarKind(key.Type()) != "" {
		key, err = typed(key.Type())
	}
	switch {
	case err != nil:
		return fmt.Errorf("the key: %w", err)
	case m.MapIndex(key).IsValid():
		return errors.New("the map has that key already")
	case m.IsNil():
		m.Set(reflect.MakeMap(m.Type()))
	}
	m.SetMapIndex(key, reflect.Zero(m.Type().Elem()))
	return nil
}
