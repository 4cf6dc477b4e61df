//go:build !js && !noinspector

package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file handles the edits that the browser page requests. A request becomes an [edit.Change]. The journal, which is the
// undo and redo stack, wraps the change in an [edit.Step]. The history applies the step and keeps it, so that a rewind can
// repeat it.

// editRequest asks for one edit. Op says which, and so which of the other fields are used.
type editRequest struct {
	// Op is field, add, remove, enable, move, clone, spawn, despawn, switch (a system), undo or redo.
	// For a selection it is shift, turn, scale, cancel (a gesture), clone or despawn.
	Op        string
	Entity    entityID               // for a shift, the entity that snaps to the grid
	Entities  []entityID             // a selection
	Component *archetype.ComponentID // nil for the whole entity; for a move or a shift, nil means Position
	Resource  string                 // if set, a field edit is of the resource with this name, and not of a component
	Path      []string               // field names, indices and map keys that lead to the edited part
	Action    string                 // what a field edit does, such as set (the default) or insert; see [value.Editor]
	Text      string                 // a value, or the name of a prefab
	On        bool                   // the new state, for enable and switch
	System    int                    // an index of the schedule
	At        *engine.Vec2           // in world coordinates
	Gesture   string                 // consecutive edits with the same gesture, such as one drag, are undone together
	motionRequest
}

// edited is the reply to an edit.
type edited struct {
	Spawned []entityID `json:"spawned"`          // what the edit has made, without the children; only the first if all cannot be selected
	Losses  []string   `json:"losses,omitempty"` // what could not be loaded from a level's file
	Notes   []string   `json:"notes,omitempty"`  // what the user should know about the edit's effect
	Amount  []float64  `json:"amount,omitempty"` // the offset, angle or factors of a gesture, after snapping
}

// edit handles the page's request for an edit, an undo or a redo.
func (i *Inspector) edit(r editRequest) (any, error) {
	if err := i.editableNow(); err != nil {
		return nil, err
	}
	switch r.Op {
	case "undo", "redo":
		return i.undo(r.Op == "redo")
	case "shift", "turn", "scale":
		return i.transform(r)
	case "cancel":
		return i.cancel(r.Gesture)
	}
	change, label, err := i.changeFor(r)
	if err != nil {
		return nil, err
	}
	step := i.history.Journal().Do(change, label, r.Gesture)
	// A field edit is rejected if it would make the next tick fail, which Try finds out by running that tick and undoing it.
	// Other edits skip that test: a new component must be added even if it makes the game fail, so that the user can then
	// fill it in.
	if r.Op == "field" {
		if err := i.history.Try(step, r.Entity.Entity); err != nil {
			return nil, err
		}
	}
	return i.apply(step)
}

// editableNow returns why edits are refused, or nil. While a rewind is seeking its target, it returns errUnfinished, so that
// the request is retried in the next frame.
func (i *Inspector) editableNow() error {
	if i.timeControl.seeking {
		return errUnfinished
	}
	return i.editable()
}

// apply makes an edit, and records it in the history.
func (i *Inspector) apply(step edit.Step) (*edited, error) {
	inverse, err := i.applyStep(step)
	if err != nil {
		return nil, err
	}
	reply := new(edited)
	spawned, _ := inverse.(edit.Despawn) // the change that undoes a spawn lists the new entities
	if len(spawned) > maxSelection {
		spawned = spawned[:1]
	}
	for _, e := range spawned {
		reply.Spawned = append(reply.Spawned, entityID{e})
	}
	return reply, nil
}

// undo undoes the latest edit or, if redo is set, redoes the latest edit that was undone.
func (i *Inspector) undo(redo bool) (any, error) {
	journal := i.history.Journal()
	step := journal.Undo()
	if redo {
		step = journal.Redo()
	}
	if step == nil {
		return nil, errors.New("there is nothing to undo or redo")
	}
	reply, err := i.apply(step)
	if err != nil {
		i.history.SetJournal(journal.Skip(redo)) // drop the failed entry, which would block the rest of the stack
		return nil, fmt.Errorf("skipped, since the game has moved on: %w", err)
	}
	return reply, nil
}

// changeFor checks a request, and returns its change, with a label for the Undo button.
func (i *Inspector) changeFor(r editRequest) (change edit.Change, label string, err error) {
	switch {
	case r.Op == "spawn":
		return i.spawn(r)
	case r.Entities != nil && (r.Op == "clone" || r.Op == "despawn"):
		return i.cloneOrDespawn(r)
	case r.Op == "switch":
		if r.System < 0 || r.System >= len(i.systems.schedule) {
			return nil, "", fmt.Errorf("there is no system %d", r.System)
		}
		return edit.Switch{Index: r.System, On: r.On}, "switch " + i.systems.schedule[r.System].Name, nil
	case r.Op == "field" && r.Resource != "":
		f := edit.Field{Path: r.Path}
		if f.Resource, err = i.resource(r.Resource); err != nil {
			return nil, "", err
		}
		return i.setField(f, r, i.short(r.Resource))
	}

	e := r.Entity.Entity
	if !i.world.Alive(e) {
		return nil, "", fmt.Errorf("%v is not alive", e)
	}
	who := i.who(e)
	switch {
	case r.Op == "despawn":
		return edit.Despawn{e}, "despawn " + who, nil
	case r.Op == "clone":
		return edit.Spawn(func(w *archetype.World) []archetype.Entity { return []archetype.Entity{w.Clone(e)} }), "clone " + who, nil
	case r.Op == "move":
		change, err = i.move(e, r.Component, r.At)
		return change, "move " + who, err
	case r.Op == "enable" && r.Component == nil:
		return edit.Enable{Entity: e, On: r.On}, "switch " + who, nil
	case r.Component == nil:
		return nil, "", errors.New("there is no such edit, or it needs a component")
	}

	c, err := i.component(*r.Component)
	if err != nil {
		return nil, "", err
	}
	what := who + ": " + i.short(c.Name)
	switch r.Op {
	case "field":
		return i.setField(edit.Field{Entity: e, Component: c, Path: r.Path}, r, what)
	case "add":
		v, err := i.initial(c)
		return edit.Add{Entity: e, Component: c, Value: v}, "add " + what, err
	case "remove":
		return edit.Remove{Entity: e, Component: c}, "remove " + what, nil
	case "enable":
		return edit.Enable{Entity: e, Component: c, On: r.On}, "switch " + what, nil
	}
	return nil, "", errors.New("there is no such edit")
}

// setField completes the change of a field from the request's text. what names the component or resource.
func (i *Inspector) setField(f edit.Field, r editRequest, what string) (edit.Change, string, error) {
	v, err := f.Root(i.dynamic)
	if err == nil {
		f.Path, f.Value, err = i.editor().Edit(v, r.Path, cmp.Or(r.Action, "set"), r.Text)
	}
	if err == nil {
		err = i.validate(f)
	}
	label := "set " + strings.Join(append([]string{what}, r.Path...), ".")
	return f, value.Cut(label, maxName), err
}

// initial returns the value that a component is added with.
func (i *Inspector) initial(c archetype.ComponentInfo) (reflect.Value, error) {
	v := value.New(i.values.Menus, c.Type)
	if _, err := deep.For(c.Type); err != nil {
		return v, fmt.Errorf("a snapshot could not hold it: %w", err)
	}
	if c.Type == reflect.TypeFor[engine.Scale]() {
		v.Set(reflect.ValueOf(engine.Scale{X: 1, Y: 1})) // so that the entity keeps its size
	}
	return v, nil
}

// spawn returns the change that spawns a prefab registered with [Offer], or an empty entity.
func (i *Inspector) spawn(r editRequest) (edit.Change, string, error) {
	prefab, ok := i.prefabs()[r.Text]
	if !ok && r.Text != "" {
		return nil, "", fmt.Errorf("the game offers no prefab named %q", value.Cut(r.Text, maxName))
	}
	var overrides []any
	if r.At != nil {
		overrides = append(overrides, engine.Position(*r.At))
	}
	return edit.Spawn(func(w *archetype.World) []archetype.Entity {
		if prefab == nil {
			return []archetype.Entity{w.Spawn(overrides...)}
		}
		return []archetype.Entity{w.Instantiate(prefab, overrides...)}
	}), "spawn " + cmp.Or(r.Text, "an entity"), nil
}

// move returns the change that puts e at a point in the world. by is the component that holds the position, and nil means
// Position. A child's Position is relative to its parent.
func (i *Inspector) move(e archetype.Entity, by *archetype.ComponentID, to *engine.Vec2) (edit.Change, error) {
	c, err := i.positionComponent(by)
	if err != nil {
		return nil, err
	}
	if to == nil {
		return nil, errors.New("a move needs a place")
	}
	local := *to
	if parent, ok := i.parents.Target(e); ok && c.ID == i.ids.position {
		parentTransform, _ := i.transforms.Value(parent)
		local = parentTransform.ToLocal(local)
	}
	if !finite(local) { // as when the parent's position is NaN or infinite
		return nil, errors.New("its parent is nowhere")
	}
	return edit.Field{Entity: e, Component: c, Value: value.Own(reflect.ValueOf(local).Convert(c.Type))}, nil
}

func finite(v engine.Vec2) bool {
	return math.Abs(float64(v.X)) <= math.MaxFloat32 && math.Abs(float64(v.Y)) <= math.MaxFloat32
}
