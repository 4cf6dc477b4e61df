package archetype

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// This file rebuilds a snapshot from the plain lists that a save file holds. It builds a temporary world from the
// lists, validates that world, and takes a snapshot of it. A link is a component that refers to another entity. A
// tracker records when each row of a component changed, as a counter value called a stamp, and its readers are the
// queries that filter by those changes. A variable is a named value that belongs to no entity, such as a resource. A
// component or a variable is "declared" if every run of the same program knows its name.

// maxStamp is the highest change stamp that a file may have. It leaves a tracker's clock more room than any game
// can use.
const maxStamp = 1 << 62

// Assemble is for the engine's saves; games do not need it. It undoes [Flatten], and puts the result in s. The
// lists may have come from a file, so Assemble checks everything in them except their types and names, which must
// be those of one world. After an error, do not restore s.
//
// A field may have been tagged as a link since the file was written. If its value is not a valid link, it is cleared,
// and reported among the losses.
func Assemble(s *Snapshot, f *flat.World) (losses []string, err error) {
	w := NewWorld()
	// Every entity index is either in use, free for reuse, or retired because it has run out of generations.
	if err := w.store.Populate(f.Entities, f.Free, f.Retired); err != nil {
		return nil, err
	}
	if err := w.placeEntities(f); err != nil {
		return nil, err
	}
	if err := w.disableAll(w.entities, f.Disabled); err != nil { // w.entities holds the flags of whole entities
		return nil, err
	}
	for i, c := range w.components {
		if err := w.fillComponent(c, &f.Components[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		if cleared := w.fillLinks(c, &f.Components[i]); cleared > 0 {
			noun := "entities"
			if cleared == 1 {
				noun = "entity"
			}
			losses = append(losses, fmt.Sprintf("%s, on %d %s: the link leads to a dead entity or closes a cycle, and is cleared", c.name, cleared, noun))
		}
	}
	for _, v := range f.Variables {
		made := w.variable(v.Name, v.Value.Type().Elem())
		made.reflect().Set(v.Value.Elem())
		made.declared = v.Declared
	}
	if err := w.validate(); err != nil {
		return nil, err
	}
	return losses, s.Take(w)
}

// partialSet is the set of components that have been found for an entity so far, as a linked list. Entities with the
// same components share one partialSet. Only the final sets get tables, because a table costs far more.
type partialSet struct {
	rest  *partialSet // the set without last
	last  *component  // nil in the empty set
	next  *partialSet // a cache: this set with the component that was most recently added to it
	table *table
}

// placeEntities gives each entity a row, in the table for its set of components. The file lists the entities of each
// component, so the sets are built up one component at a time.
func (w *World) placeEntities(f *flat.World) error {
	// Each entity index starts with the empty set. Indices start at 1.
	sets := slices.Repeat([]*partialSet{{}}, 1+len(f.Entities)+len(f.Free)+len(f.Retired))
	for _, from := range f.Components {
		c := w.newComponent(from.Values.Type().Elem(), from.Name)
		c.declared = from.Declared
		for _, e := range from.Entities {
			if !w.Alive(e) || sets[e.Index()].last == c {
				return fmt.Errorf("%s lists %v twice, or it is not alive", c.name, e)
			}
			set := sets[e.Index()]
			if set.next == nil || set.next.last != c {
				set.next = &partialSet{rest: set, last: c}
			}
			sets[e.Index()] = set.next
		}
	}

	for _, e := range f.Entities {
		set := sets[e.Index()]
		if set.table == nil {
			var components []*component
			for part := set; part.last != nil; part = part.rest {
				components = append(components, part.last)
			}
			set.table = w.tableOf(components)
		}
		p := set.table.place(w.extend(set.table, 1))
		*w.entityAt(p) = e
		w.store.Move(e, p)
	}
	w.len = len(f.Entities)
	return nil
}

// placeOf returns the row of an entity that has one.
func (w *World) placeOf(e Entity) storage.Place {
	p, _ := w.store.Find(e)
	return p
}

// fillComponent writes c's values, change stamps and disabled flags, and checks its list of linked entities.
func (w *World) fillComponent(c *component, from *flat.Component) error {
	if c.Size() > 0 {
		values := from.Values.UnsafePointer() // one of c's type for each entity
		for i, e := range from.Entities {
			c.Fill(c.At(w.placeOf(e)), unsafe.Add(values, uintptr(i)*c.Size()), 1)
		}
	}
	for kind := range from.Tracks {
		if err := w.fillTracker(c, trackKind(kind), from); err != nil {
			return err
		}
	}
	for _, e := range from.Linked {
		if c.Find(e) == nil {
			return fmt.Errorf("%v is listed as linked, but is not there", e)
		}
	}
	return w.disableAll(c, from.Disabled)
}

// disableAll disables c on each of the entities.
func (w *World) disableAll(c *component, entities []Entity) error {
	for _, e := range entities {
		if !w.setDisabled(e, c, true) {
			return fmt.Errorf("%v is listed as disabled, but is not there", e)
		}
	}
	return nil
}

// fillTracker restores one of c's trackers, if it has readers.
func (w *World) fillTracker(c *component, kind trackKind, from *flat.Component) error {
	saved := &from.Tracks[kind]
	if len(saved.Readers) == 0 {
		return nil
	}
	// Newest is the highest stamp given out, Seen the highest that any reader has read, and Last the highest that one
	// reader has read.
	if len(saved.Stamps) != len(from.Entities) || saved.Seen > saved.Newest || saved.Newest > maxStamp {
		return errors.New("its change stamps do not fit its rows or their clock")
	}
	t := w.trackerOf(c, kind)
	t.newest = saved.Newest
	t.seen = saved.Seen
	for _, r := range saved.Readers {
		if r.Name == "" || r.Last > saved.Seen {
			return fmt.Errorf("the reader %q of its changes is ahead of their clock", r.Name)
		}
		t.reader(r.Name).last = r.Last
	}
	for i, e := range from.Entities {
		t.overwrite(run{w.placeOf(e), 1}, saved.Stamps[i])
	}
	return nil
}

// fillLinks indexes c's links: first those in from.Linked, in that order, and then any others in the order of the
// rows. The index, c.relation, lists the entities that link to each target in the order of their linking, which
// from.Linked preserves. fillLinks clears the links that are not valid, and returns their number.
func (w *World) fillLinks(c *component, from *flat.Component) (cleared int) {
	r := c.relation
	if r == nil {
		return 0
	}
	for _, e := range slices.Concat(from.Linked, from.Entities) {
		target := r.target(c.Find(e))
		switch {
		case target.IsZero() || r.node(e.Index()).target != 0: // there is no link, or it is indexed already
		case !w.Alive(*target) || r.closesCycle(e.Index(), target.Index()):
			*target = Entity{}
			cleared++
		default:
			r.link(e.Index(), target.Index())
		}
	}
	return cleared
}
