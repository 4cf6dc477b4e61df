package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file keeps the edits of a dropped future: the ticks that are forgotten when a rewound game goes on. The game may
// have given that future's entity IDs to other entities since. So an edit is made again only if each entity that it
// names was alive when the two timelines parted, or has been spawned again by such an edit.

var errUnborn = errors.New("it names an entity that was not alive before the dropped ticks")

// Dropped holds the edits of one dropped future.
type Dropped struct {
	future       Journal
	made, undone []*Record
	unborn       map[archetype.Entity]bool // the entities that they name, and that were not alive at the parting
}

// Drop returns the edits that a future has and the present lacks. alive must describe the present world.
func Drop(future, present Journal, alive func(archetype.Entity) bool) Dropped {
	d := Dropped{future: future, unborn: map[archetype.Entity]bool{}}
	d.made, d.undone = future.Since(present)
	note := func(e archetype.Entity) archetype.Entity {
		d.unborn[e] = !e.IsZero() && !alive(present.Follow(e))
		return e
	}
	for _, r := range d.made {
		if _, restores := r.change.(Restore); restores {
			break // the later edits are of the restored entities, which come back under the same IDs
		}
		retarget(r.change, note)
	}
	return d
}

// Labels describes the edits, in the order in which they would be made again.
func (d Dropped) Labels() (labels []string) {
	for _, r := range d.undone {
		labels = append(labels, "undo "+r.Label)
	}
	for _, r := range d.made {
		labels = append(labels, r.Label)
	}
	return labels
}

// Redo makes the edits again, each as one that can be undone, and describes those that could not be made. journal returns
// the present journal, and apply applies a step and returns its inverse.
func (d Dropped) Redo(journal func() Journal, apply func(Step) (Change, error)) (losses []string) {
	for _, r := range d.undone {
		step := journal().Revert(r)
		if step == nil { // it has been undone in the present too
			continue
		}
		if _, err := apply(step); err != nil {
			losses = append(losses, fmt.Sprintf("undo %s: %v", r.Label, err))
		}
	}

	respawned := map[archetype.Entity]archetype.Entity{} // by the ID at the end of the future
	for _, r := range d.made {
		var inverse Change
		change, err := d.translate(r.change, respawned)
		if err == nil {
			inverse, err = apply(journal().Do(change, r.Label, ""))
		}
		if err != nil {
			losses = append(losses, fmt.Sprintf("%s: %v", r.Label, err))
			continue
		}
		then, _ := d.future.undo[d.future.indexOf(r)].change.(Despawn) // the inverse of a spawn lists the new entities
		now, _ := inverse.(Despawn)
		for n := range min(len(then), len(now)) {
			respawned[d.future.Follow(then[n])] = now[n]
		}
	}
	return losses
}

// translate returns a change of the future as it applies to the present.
func (d Dropped) translate(c Change, respawned map[archetype.Entity]archetype.Entity) (_ Change, err error) {
	translated := retarget(c, func(e archetype.Entity) archetype.Entity {
		now, ok := respawned[d.future.Follow(e)]
		if ok {
			return now
		}
		if d.unborn[e] {
			err = errUnborn
		}
		return e
	})
	return translated, err
}

// retarget returns a copy of a change, in which replace has replaced each entity that it acts on or stores.
func retarget(change Change, replace func(archetype.Entity) archetype.Entity) Change {
	visit := func(e *archetype.Entity) { *e = replace(*e) }
	switch c := change.(type) {
	case Field:
		visit(&c.Entity)
		c.Value = value.Clone(value.Own(c.Value), visit)
		return c
	case Add:
		visit(&c.Entity)
		return c
	case Remove:
		visit(&c.Entity)
		return c
	case Enable:
		visit(&c.Entity)
		return c
	case Despawn, Clone: // lists of entities
		return value.Clone(value.Own(reflect.ValueOf(c)), visit).Interface().(Change)
	case Transform:
		c.Group = new(*c.Group)
		c.Group.Members = slices.Clone(c.Group.Members)
		for n := range c.Group.Members {
			visit(&c.Group.Members[n].Entity)
		}
		return c
	}
	return change
}
