// Package edit changes a simulation between ticks, and takes changes back.
//
// A [Change] is immutable, and does the same whenever it is applied to the same state, so a rewind can repeat it.
// Applying one gives the change that undoes it in whatever state the game has reached since.
//
// A dead entity stays dead, so an entity that an undo brings back has a new ID. Every reference to it,
// in the world and in the journal, is redirected to the new one.
package edit

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

const maxUndo = 200

// Change is one edit.
type Change interface {
	// apply returns the inverse. After an error, nothing has changed.
	apply(w *world) (Change, error)
}

// Journal holds the undo and redo stacks. It is a value: a copy is not affected by later edits. The zero value is empty.
type Journal struct {
	undo, redo []entry

	// replacements maps dead entities to those that an undo has made in their place. The oldest map is first.
	replacements []map[archetype.Entity]archetype.Entity

	// The first change of the latest gesture, and the redo stack that it dropped.
	begun       Change
	droppedRedo []entry
}

// entry is a change that an undo or a redo would make.
type entry struct {
	change  Change
	label   string // describes the edit to the user
	gesture string // identifies the drag or the like that the edit belongs to, or is empty
	record  *Record
}

// Step is an edit, an undo or a redo. It changes the app, and returns the new journal and the change's inverse.
// Applied to the same state, it gives the same state and journal again.
type Step func(app *engine.App) (Journal, Change, error)

// Do returns the step that makes a change. Neighbouring changes of one gesture, such as a drag, are undone together.
func (j Journal) Do(c Change, label, gesture string) Step {
	record := &Record{Label: label, change: c}
	return j.step(c, func(next *Journal, inverse Change) {
		next.redo = nil
		if j.Begun(gesture) != nil {
			next.undo = withRecord(j.undo, record)
			return
		}
		next.undo = push(j.undo, entry{change: inverse, label: label, gesture: gesture, record: record})
		next.begun = nil
		next.droppedRedo = nil
		if gesture != "" {
			next.begun = c
			next.droppedRedo = j.redo
		}
	})
}

// Begun returns the first change of a gesture, or nil unless that gesture is the latest edit.
func (j Journal) Begun(gesture string) Change {
	if gesture == "" || last(j.undo).gesture != gesture {
		return nil
	}
	return j.begun
}

// Cancel returns the step that takes back a gesture as if it had never begun, or nil unless that gesture is the latest edit.
func (j Journal) Cancel(gesture string) Step {
	if j.Begun(gesture) == nil {
		return nil
	}
	return j.step(last(j.undo).change, func(next *Journal, _ Change) {
		next.undo = pop(j.undo)
		next.redo = j.droppedRedo
		next.begun = nil
	})
}

// Undo returns the step that takes back the latest change, or nil.
func (j Journal) Undo() Step {
	if len(j.undo) == 0 {
		return nil
	}
	return j.step(last(j.undo).change, func(next *Journal, inverse Change) {
		next.undo = pop(j.undo)
		next.redo = push(j.redo, entry{change: inverse, label: last(j.undo).label, record: last(j.undo).record})
		next.begun = nil
	})
}

// Redo is the opposite of Undo.
func (j Journal) Redo() Step {
	if len(j.redo) == 0 {
		return nil
	}
	return j.step(last(j.redo).change, func(next *Journal, inverse Change) {
		next.redo = pop(j.redo)
		next.undo = push(j.undo, entry{change: inverse, label: last(j.redo).label, record: last(j.redo).record})
	})
}

// Skip returns the journal without the next undo, or redo, for when that entry can no longer be applied.
func (j Journal) Skip(redo bool) Journal {
	if redo {
		j.redo = pop(j.redo)
	} else {
		j.undo = pop(j.undo)
		j.begun = nil
	}
	return j
}

// Labels describes the next undo and redo. Each is empty if there is none.
func (j Journal) Labels() (undo, redo string) { return last(j.undo).label, last(j.redo).label }

// Follow returns the entity that has taken e's place, or e.
func (j Journal) Follow(e archetype.Entity) archetype.Entity {
	for _, moved := range j.replacements {
		if to, ok := moved[e]; ok {
			e = to
		}
	}
	return e
}

// step returns the Step that applies c, and then lets record put its inverse into the new journal.
func (j Journal) step(c Change, record func(next *Journal, inverse Change)) Step {
	return func(app *engine.App) (Journal, Change, error) {
		w := &world{app: app, World: app.Sim().World, dynamic: archetype.DynamicOf(app.Sim()), Journal: j}
		inverse, err := c.apply(w)
		if err != nil {
			return j, nil, err
		}
		record(&w.Journal, inverse)
		return w.Journal, inverse, nil
	}
}

func last(list []entry) entry {
	if len(list) == 0 {
		return entry{}
	}
	return list[len(list)-1]
}

func pop(list []entry) []entry { return list[:max(len(list)-1, 0)] }

// push appends to a copy of the list, which older journals share, and keeps the last maxUndo entries.
func push(list []entry, e entry) []entry {
	return append(slices.Clip(list[max(len(list)-maxUndo+1, 0):]), e)
}

// world is what a change acts on.
type world struct {
	app *engine.App
	*archetype.World
	dynamic archetype.Dynamic // reaches components by ID, and not by Go type
	Journal                   // a copy, which becomes the new journal
}

// Read returns a shallow, addressable copy of a component.
func Read(d archetype.Dynamic, e archetype.Entity, c archetype.ComponentInfo) (reflect.Value, bool) {
	boxed, ok := d.Value(e, c.ID)
	v := reflect.New(c.Type).Elem()
	if boxed != nil {
		v.Set(reflect.ValueOf(boxed))
	}
	return v, ok
}

// followAlive is [Journal.Follow], but fails unless the entity is alive.
func (w *world) followAlive(e archetype.Entity) (archetype.Entity, error) {
	e = w.Follow(e)
	if !w.Alive(e) {
		return e, fmt.Errorf("%v is no longer alive", e)
	}
	return e, nil
}

// copyForWorld returns a deep copy of a value that a change keeps, with its references to entities redirected.
func (w *world) copyForWorld(v reflect.Value) reflect.Value {
	return value.Clone(v, func(e *archetype.Entity) { *e = w.Follow(*e) })
}

// IsState reports whether the world's variable (a named value outside any entity) of that name is the game's own: a
// resource, a state or a system's local.
func IsState(name string) bool {
	kind := key.Parse(name).Kind
	return kind == key.Resource || kind == key.State || kind == key.Local
}
