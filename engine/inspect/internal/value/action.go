package value

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file computes the result of a user's edit of a value. A scalar is a value with no parts: a number, a bool, a string
// or an entity.

// Edited returns what an action would make of v, which it does not change. Only a living entity, and only a finite number, can be typed in.
//
//	set     parses the text as a scalar
//	insert  appends a zero element to a list, or adds the text to a map as a key
//	delete  removes the element that the text names
//	clear   gives the zero value, which for a pointer is nil
//	new     points a pointer at a zero value
func Edited(v reflect.Value, action, text string, alive func(archetype.Entity) bool) (reflect.Value, error) {
	edited := Clone(v, nil) // a deep copy
	switch {
	case opaque(v.Type()): // a type whose content is hidden cannot be edited; enter, below, returns the error
	case action == "clear":
		edited.SetZero()
		return edited, nil
	case action == "new" && v.Kind() == reflect.Pointer:
		edited.Set(reflect.New(v.Type().Elem()))
		return edited, nil
	}

	// parseInput reads the user's text as a value of type t.
	parseInput := func(t reflect.Type) (reflect.Value, error) {
		v, err := parse(t, text)
		if err == nil && isEntity(t) && !entityIn(v).IsZero() && !alive(entityIn(v)) {
			err = fmt.Errorf("%v is not alive", entityIn(v))
		}
		if err == nil && v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
			err = errors.New("must be a finite number")
		}
		return v, err
	}
	// enter follows pointers and interfaces, calls the function on the value behind them, and stores the result in edited.
	return edited, enter(edited, true, maxIndirections, func(v reflect.Value) error {
		switch kind := v.Kind(); {
		case action == "set":
			parsed, err := parseInput(v.Type())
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
			return insertKey(v, parseInput)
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

// insertKey adds a zero element to a map. Its key comes from parseInput, or is zero if the keys are not scalars.
func insertKey(m reflect.Value, parseInput func(reflect.Type) (reflect.Value, error)) error {
	key := reflect.Zero(m.Type().Key())
	var err error
	if scalarKind(key.Type()) != "" { // a scalar
		key, err = parseInput(key.Type())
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
