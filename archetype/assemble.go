package archetype

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// maxStamp leaves a track's clock more room than any game can use.
const maxStamp = 1 << 62

// Assemble is for the engine's saves; games do not need it. It undoes [Flatten]. The lists may have
// come from a file, so it checks all that is in them but their types and names, which must be those
// of one world. After an error, s is not to be restored.
//
// A field may have become a link since it was written. If it cannot be one, it is cleared, and that is a loss.
func Assemble(s *Snapshot, f *flat.World) (losses []string, err error) {
	w := NewWorld()
	if err := w.store.Populate(f.Entities, f.Free, f.Retired); err != nil {
		return nil, err
	}
	if err := w.placeEntities(f); err != nil {
		return nil, err
	}
	if err := w.switchOff(w.entities, f.Disabled); err != nil {
		return nil, err
	}
	for i, c := range w.components {
		if err := w.fillComponent(c, &f.Components[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		if cleared := w.fillLinks(c, &f.Components[i]); cleared > 0 {
			losses = append(losses, fmt.Sprintf("%s, on %d entities: the link leads to a dead entity or closes a cycle, and is cleared", c.name, cleared))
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

// partialSet is the components that have listed an entity so far. Only those that turn out
// to be whole get tables, which cost far more.
type partialSet struct {
	rest  *partialSet
	last  *component
	next  *partialSet // this with the latest component that has extended it
	table *table
}

// placeEntities gives each entity a row, in the table of the components that list it.
func (w *World) placeEntities(f *flat.World) error {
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

func (w *World) placeOf(e Entity) storage.Place {
	p, _ := w.store.Find(e)
	return p
}

func (w *World) fillComponent(c *component, from *flat.Component) error {
	if c.Size() > 0 {
		values := from.Values.UnsafePointer() // one of c's type for each entity
		for i, e := range from.Entities {
			c.Fill(c.At(w.placeOf(e)), unsafe.Add(values, uintptr(i)*c.Size()), 1)
		}
	}
	for kind := range from.Tracks {
		if err := w.fillTrack(c, trackKind(kind), from); err != nil {
			return err
		}
	}
	for _, e := range from.Linked {
		if c.Find(e) == nil {
			return fmt.Errorf("%v is listed as linked, but is not there", e)
		}
	}
	return w.switchOff(c, from.Disabled)
}

func (w *World) switchOff(c *component, entities []Entity) error {
	for _, e := range entities {
		if !w.turn(e, c, true) {
			return fmt.Errorf("%v is listed as disabled, but is not there", e)
		}
	}
	return nil
}

func (w *World) fillTrack(c *component, kind trackKind, from *flat.Component) error {
	saved := &from.Tracks[kind]
	if len(saved.Readers) == 0 {
		return nil
	}
	if len(saved.Stamps) != len(from.Entities) || saved.Seen > saved.Newest || saved.Newest > maxStamp {
		return errors.New("its change stamps do not fit its rows or their clock")
	}
	t := w.trackOf(c, kind)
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

// fillLinks indexes the links, in the listed order and then in that of the rows.
func (w *World) fillLinks(c *component, from *flat.Component) (cleared int) {
	r := c.relation
	if r == nil {
		return 0
	}
	for _, e := range slices.Concat(from.Linked, from.Entities) {
		switch target := r.target(c.Find(e)); {
		case target.IsZero() || r.node(e.Index()).target != 0:
		case !w.Alive(*target) || r.closesCycle(e.Index(), target.Index()):
			*target = Entity{}
			cleared++
		default:
			r.link(e.Index(), target.Index())
		}
	}
	return cleared
}
