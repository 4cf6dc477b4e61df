package archetype

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// This file tells a save which types it can rely on. A save names its components and its variables (named values, such
// as resources), so the process that loads it must know those names. A component or a variable is "declared" if every
// run of the same program knows it.

// Survey is for the engine's saves; games do not need it. It lists the types in a snapshot before the snapshot is
// written. It fails if the snapshot holds a component or a variable that a new process would not find; see
// [Declared]. Its cost does not depend on the number of entities.
func Survey(s *Snapshot) (survey flat.Types, err error) {
	if !s.taken {
		return survey, errEmpty
	}
	// Boxed lists the types of the values inside interfaces, and Held the types of the components and variables.
	survey = flat.Types{Declared: map[string]reflect.Type{}, Boxed: s.boxed}

	// Saved component 0 holds the entity IDs. A component has a copying plan only if some entity has a value of it.
	for i := 1; i < len(s.components); i++ {
		c := &s.components[i]
		if c.plan != nil {
			survey.Held = append(survey.Held, c.Reflect())
		}
		if c.declared {
			survey.Declared[c.name] = c.Reflect()
		} else if c.plan != nil {
			err = errors.Join(err, fmt.Errorf("a new process could not find the component %v by name; register it with archetype.Register", c.Reflect()))
		}
	}
	for i := range s.variables {
		if v := &s.variables[i]; v.declared {
			survey.Held = append(survey.Held, v.Reflect())
		} else if !v.zero() { // a variable that is still zero loses nothing by being left out
			err = errors.Join(err, fmt.Errorf("a new process could not find %q by name; register it by asking for it in a system, or before the app starts", v.name))
		}
	}
	return survey, err
}

// Declared is for the engine's saves; games do not need it. It returns, by stable name, the component types that a
// new process would find if it was built the same way. Those are the registered types, and the types in its
// systems' accessors.
func Declared(w *World) map[string]reflect.Type {
	declared := map[string]reflect.Type{}
	for _, c := range w.components {
		if c.declared {
			declared[c.name] = c.Reflect()
		}
	}
	return declared
}

// Outline is for the engine's saves; games do not need it. It returns w without its entities, to be filled from a
// file. The result lists every component type that w knows, with no values. Declared variables are deep copies,
// and the other variables are zero.
func Outline(w *World) (*flat.World, error) {
	f := new(flat.World)
	for _, c := range w.components {
		none := reflect.Zero(reflect.SliceOf(c.Reflect()))
		f.Components = append(f.Components, flat.Component{Rows: flat.Rows{Name: c.name}, Values: none, Declared: c.declared})
	}
	var copier deep.Copier
	for _, v := range w.variables {
		value := reflect.New(v.typ)
		plan, err := deep.For(v.typ)
		if err == nil && v.declared {
			err = copier.Copy(plan, value.UnsafePointer(), v.value, 1)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", v.name, err)
		}
		f.Variables = append(f.Variables, flat.Variable{Name: v.name, Value: value, Declared: v.declared})
	}
	return f, nil
}
