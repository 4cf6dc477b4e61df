package value

import (
	"errors"
	"fmt"
	"reflect"
)

// This file computes the result of a user's edit of a value. A scalar is a value with no parts: a number, a bool, a string,
// an entity or the handle of an asset.

// edited returns what an action would make of v, which it does not change.
//
//	set     parses the text as a scalar or a colour
//	step    adds the text, a whole number, to a number
//	choose  gives the value that the text names in the menu of v's type
//	insert  appends a new element to a list, or adds the text to a map as a key
//	delete  removes the element that the text names
//	clear   gives the zero value, which for a pointer is nil
//	new     points a pointer at a new value
func (e Editor) edited(v reflect.Value, action, text string) (reflect.Value, error) {
	edited := Clone(v, nil) // a deep copy
	switch {
	case opaque(v.Type()): // a type whose content is hidden cannot be edited; enter, below, returns the error
	case action == "clear":
		edited.SetZero()
		return edited, nil
	case action == "new" && v.Kind() == reflect.Pointer:
		edited.Set(New(e.Menus, v.Type().Elem()).Addr())
		return edited, nil
	}

	// enter follows pointers and interfaces, calls the function on the value behind them, and stores the result in edited.
	return edited, enter(edited, true, maxIndirections, func(v reflect.Value) error {
		switch kind := v.Kind(); {
		case action == "set":
			return e.set(v, text)
		case action == "step":
			sum, err := stepped(v, text)
			if err != nil {
				return err
			}
			return e.set(v, sum)
		case action == "choose":
			chosen, ok := named(menuOf(e.Menus, v.Type()), text)
			if !ok {
				return fmt.Errorf("no %s is named %q", Short(v.Type().String()), Cut(text, maxSummary))
			}
			v.Set(chosen)
		case action == "insert" && kind == reflect.Slice:
			v.Set(reflect.Append(v, New(e.Menus, v.Type().Elem())))
		case action == "delete" && kind == reflect.Slice:
			i, err := index(v, text)
			if err != nil {
				return err
			}
			v.Set(reflect.AppendSlice(v.Slice3(0, i, i), v.Slice(i+1, v.Len())))
		case action == "insert" && kind == reflect.Map:
			return e.insertKey(v, text)
		case action == "delete" && kind == reflect.Map:
			key, err := keyNamed(v, text)
			if err != nil {
				return err
			}
			v.SetMapIndex(key, reflect.Value{})
		default:
			return fmt.Errorf("cannot %s in a value of type %s", Cut(action, 20), Short(v.Type().String()))
		}
		return nil
	})
}

func (e Editor) set(v reflect.Value, text string) error {
	parsed, err := e.read(v.Type(), text)
	v.Set(parsed)
	return err
}

// insertKey adds a new element to a map. Its key is the text, or is zero if the keys are not scalars.
func (e Editor) insertKey(m reflect.Value, text string) error {
	key := reflect.Zero(m.Type().Key())
	var err error
	if scalarKind(key.Type()) != "" { // a scalar
		key, err = e.read(key.Type(), text)
	}
	switch {
	case err != nil:
		return fmt.Errorf("the key: %w", err)
	case m.MapIndex(key).IsValid():
		return errors.New("the map has that key already")
	case m.IsNil():
		m.Set(reflect.MakeMap(m.Type()))
	}
	m.SetMapIndex(key, New(e.Menus, m.Type().Elem()))
	return nil
}
