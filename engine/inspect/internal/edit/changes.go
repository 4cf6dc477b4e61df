package edit

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// Field sets one part of a component, or of a resource, and leaves the rest as the game has it.
type Field struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	Resource  reflect.Value // in place of those two; it is the resource itself, which never moves
	Path      []string
	Value     reflect.Value
}

// Root returns the resource, or a copy of the component.
func (f Field) Root(d archetype.Dynamic) (reflect.Value, error) {
	if f.Resource.IsValid() {
		return f.Resource, nil
	}
	root, ok := Read(d, f.Entity, f.Component)
	if !ok {
		return root, lacks(f.Entity, f.Component)
	}
	return root, nil
}

func lacks(e archetype.Entity, c archetype.ComponentInfo) error {
	return fmt.Errorf("%v has no %s", e, value.Short(c.Name))
}

func (f Field) apply(w *world) (Change, error) {
	f.Entity = w.Follow(f.Entity)
	root, err := f.Root(w.dynamic)
	if err != nil {
		return nil, err
	}
	inverse := f
	err = value.Replace(root, f.Path, func(part reflect.Value) error {
		if part.Type() != f.Value.Type() {
			return errors.New("that part now has another type")
		}
		inverse.Value = value.Clone(part, nil)
		part.Set(w.fresh(f.Value))
		return nil
	})
	if err == nil && !f.Resource.IsValid() {
		err = w.set(f.Entity, f.Component, root) // only a link can be refused, and that is not behind a pointer
	}
	return inverse, err
}

func (w *world) set(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) error {
	err := w.dynamic.Set(e, c.ID, v.Interface())
	if reason := errors.Unwrap(err); reason != nil {
		return reason // the person knows what they were setting
	}
	return err
}

// Add gives an entity a component that it lacks.
type Add struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	Value     reflect.Value
	off       bool
}

func (a Add) apply(w *world) (Change, error) {
	e, err := w.living(a.Entity)
	if err != nil {
		return nil, err
	}
	if _, has := w.dynamic.Value(e, a.Component.ID); has {
		return nil, fmt.Errorf("%v has a %s already", e, value.Short(a.Component.Name))
	}
	if err := w.set(e, a.Component, w.fresh(a.Value)); err != nil {
		return nil, err
	}
	if a.off {
		_ = w.dynamic.SetEnabled(e, a.Component.ID, false) // unless an observer has removed it
	}
	return Remove{e, a.Component}, nil
}

// Remove takes a component from an entity.
type Remove struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
}

func (r Remove) apply(w *world) (Change, error) {
	e := w.Follow(r.Entity)
	inverse, ok := w.capture(e, r.Component)
	if !ok {
		return nil, lacks(e, r.Component)
	}
	return inverse, w.dynamic.Remove(e, r.Component.ID)
}

// capture returns the change that would put a component back.
func (w *world) capture(e archetype.Entity, c archetype.ComponentInfo) (Add, bool) {
	v, ok := Read(w.dynamic, e, c)
	return Add{e, c, value.Clone(v, nil), !w.dynamic.Enabled(e, c.ID)}, ok
}

// Enable switches a component, or if there is none the whole entity.
type Enable struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	On        bool
}

func (c Enable) apply(w *world) (Change, error) {
	e, err := w.living(c.Entity)
	if err != nil {
		return nil, err
	}
	if c.Component.Type != nil {
		return Enable{e, c.Component, w.dynamic.Enabled(e, c.Component.ID)}, w.dynamic.SetEnabled(e, c.Component.ID, c.On)
	}
	inverse := Enable{Entity: e, On: w.Enabled(e)}
	if c.On {
		w.Enable(e)
	} else {
		w.Disable(e)
	}
	return inverse, nil
}

// Switch turns the system at an index of the schedule on or off.
type Switch struct {
	Index int
	On    bool
}

func (s Switch) apply(w *world) (Change, error) {
	inverse := Switch{s.Index, w.app.SwitchAt(s.Index).On()}
	w.app.SwitchAt(s.Index).Turn(s.On)
	return inverse, nil
}

// Restore replaces the whole state.
type Restore struct {
	State *engine.Snapshot
	moves []map[archetype.Entity]archetype.Entity // they hold only for the handles of one state
}

func (r Restore) apply(w *world) (Change, error) {
	inverse := Restore{new(engine.Snapshot), w.moves}
	if err := inverse.State.Take(w.app); err != nil {
		return nil, err
	}
	w.moves = r.moves
	return inverse, r.State.Restore(w.app)
}
