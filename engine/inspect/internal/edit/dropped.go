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
// have given that future's entity IDs to other entities since. So an edit is made again only on an entity that was alive
// when the two timelines parted, or on one that such an edit has spawned again.

var errUnborn = errors.New("its entity was born in the dropped ticks")

// Dropped holds the edits of one dropped future.
type Dropped struct {
	future       Journal
	made, undone []*Record
	unborn       map[archetype.Entity]bool // the entities that they change, and that were not alive at the parting
}

// Drop returns the edits that a future has and the present lacks. alive must describe the present world.
func Drop(future, present Journal, alive func(archetype.Entity) bool) Dropped {
	d := Dropped{future: future, unborn: map[archetype.Entity]bool{}}
	d.made, d.undone = future.Since(present)
	note := func(e archetype.Entity) archetype.Entity {
		d.unborn[e] = !alive(present.Follow(e))
		return e
	}
	for _, r := range d.made {
		if _, restores := r.change.(Restore); restores {
			break // the later edits are of the restored entities, which come back under the same IDs
		}
		retarget(r.change, note, nil)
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
	mention := func(e *archetype.Entity) {
		if now, ok := respawned[d.future.Follow(*e)]; ok {
			*e = now
		}
	}
	target := func(e archetype.Entity) archetype.Entity {
		now, ok := respawned[d.future.Follow(e)]
		if ok {
			return now
		}
		if d.unborn[e] {
			err = errUnborn
		}
		return e
	}
	translated := retarget(c, target, mention)
	return translated, err
}

// retarget returns a copy of a change, in which target has replaced each entity that it acts on. Unless mention is nil, it
// is called with each entity in the value that the change sets.
func retarget(change Change, target func(archetype.Entity) archetype.Entity, mention func(*archetype.Entity)) Change {
	all := func(entities []archetype.Entity) []archetype.Entity {
		entities = slices.Clone(entities)
		for n, e := range entities {
			entities[n] = target(e)
		}
		return entities
	}
	mentioning := func(v reflect.Value) reflect.Value {
		if mention == nil {
			return v
		}
		return value.Clone(value.Own(v), mention)
	}

	switch c := change.(type) {
	case Field:
		if !c.Resource.IsValid() {
			c.Entity = target(c.Entity)
		}
		c.Value = mentioning(c.Value)
		return c
	case Add:
		c.Entity = target(c.Entity)
		return c
	case Remove:
		c.Entity = target(c.Entity)
		return c
	case Enable:
		c.Entity = target(c.Entity)
		return c
	case Despawn:
		return Despawn(all(c))
	case Clone:
		return Clone(all(c))
	case Transform:
		c.Group = new(*c.Group)
		c.Group.Members = slices.Clone(c.Group.Members)
		for n := range c.Group.Members {
			c.Group.Members[n].Entity = target(c.Group.Members[n].Entity)
		}
		return c
	}
	return change
}
