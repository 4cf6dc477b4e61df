package edit

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file holds the kinds of [Change] that edit components, resources, systems or the whole state. Each apply method makes
// its change and returns the inverse, for undo. An undo respawns a dead entity under a new ID, so apply first calls Follow,
// which maps an old ID to the present one. The world that apply gets holds the app, the journal of edits, and dynamic, which
// reaches components by ID and not by Go type.

// Field sets one part of a component, or of a resource, and leaves the rest as the game has it.
type Field struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	Resource  reflect.Value // if valid, it is edited instead of a component; a resource never moves in memory
	Path      []string      // the steps from the root to the part, such as the names of fields
	Value     reflect.Value // the part's new value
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
		part.Set(w.copyForWorld(f.Value))
		return nil
	})
	if err == nil && !f.Resource.IsValid() {
		err = w.set(f.Entity, f.Component, root) // can fail only for a link to another entity, and then only the copy has changed
	}
	return inverse, err
}

// set gives e a component's value.
func (w *world) set(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) error {
	err := w.dynamic.Set(e, c.ID, v.Interface())
	if reason := errors.Unwrap(err); reason != nil {
		return reason // without the entity and the component, which the inspector's page shows already
	}
	return err
}

// Add gives an entity a component that it lacks.
type Add struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	Value     reflect.Value
	disabled  bool // add the component disabled, as it was before its removal
}

func (a Add) apply(w *world) (Change, error) {
	e, err := w.followAlive(a.Entity)
	if err != nil {
		return nil, err
	}
	if _, has := w.dynamic.Value(e, a.Component.ID); has {
		return nil, fmt.Errorf("%v has the component %s already", e, value.Short(a.Component.Name))
	}
	if err := w.set(e, a.Component, w.copyForWorld(a.Value)); err != nil {
		return nil, err
	}
	if a.disabled {
		_ = w.dynamic.SetEnabled(e, a.Component.ID, false) // it fails only if an observer has removed the component
	}
	return Remove{Entity: e, Component: a.Component}, nil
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
	return Add{Entity: e, Component: c, Value: value.Clone(v, nil), disabled: !w.dynamic.Enabled(e, c.ID)}, ok
}

// Enable enables or disables a component, or the whole entity if Component is zero.
type Enable struct {
	Entity    archetype.Entity
	Component archetype.ComponentInfo
	On        bool
}

func (c Enable) apply(w *world) (Change, error) {
	e, err := w.followAlive(c.Entity)
	if err != nil {
		return nil, err
	}
	if c.Component.Type != nil {
		inverse := Enable{Entity: e, Component: c.Component, On: w.dynamic.Enabled(e, c.Component.ID)}
		return inverse, w.dynamic.SetEnabled(e, c.Component.ID, c.On)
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
	system := w.app.SwitchAt(s.Index)
	inverse := Switch{Index: s.Index, On: system.On()}
	system.Turn(s.On)
	return inverse, nil
}

// Restore replaces the whole state.
type Restore struct {
	State        *engine.Snapshot
	replacements []map[archetype.Entity]archetype.Entity // the journal's maps from old to new IDs, as they apply to State
}

func (r Restore) apply(w *world) (Change, error) {
	inverse := Restore{State: new(engine.Snapshot), replacements: w.replacements}
	if err := inverse.State.Take(w.app); err != nil {
		return nil, err
	}
	w.replacements = r.replacements
	return inverse, r.State.Restore(w.app)
}
