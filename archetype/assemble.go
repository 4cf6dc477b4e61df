package archetype

import (
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// maxStamp leaves a track's clock more room than any game can use.
const maxStamp = 1 << 62

// Assemble undoes [Flatten]. The lists may have come from a file, so it checks all that is in them
// but their types and names, which must be those of one world. After an error, s is not to be restored.
func Assemble(s *Snapshot, f *flat.World) error {
	w, err := assemble(f)
	if err != nil {
		return err
	}
	return s.Take(w)
}

func assemble(f *flat.World) (*World, error) {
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
	}
	for _, v := range f.Variables {
		made := w.variable(v.Name, v.Value.Type().Elem())
		made.reflect().Set(v.Value.Elem())
		made.declared = v.Declared
	}
	return w, w.validate()
}

// placeEntities gives each entity a row, in the table of the components that list it.
func (w *World) placeEntities(f *flat.World) error {
	tables := slices.Repeat([]*table{w.tableOf(nil)}, 1+len(f.Entities)+len(f.Free)+len(f.Retired))
	for _, from := range f.Components {
		c := w.newComponent(from.Values.Type().Elem(), from.Name)
		c.declared = from.Declared
		for _, e := range from.Entities {
			if !w.Alive(e) || tables[e.Index()].signature.has(c) {
				return fmt.Errorf("%s lists %v twice, or it is not alive", c.name, e)
			}
			tables[e.Index()] = w.neighbour(tables[e.Index()], c)
		}
	}
	for _, e := range f.Entities {
		t := tables[e.Index()]
		p := t.place(w.extend(t, 1))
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
		for i, e := range from.Entities {
			c.Fill(c.At(w.placeOf(e)), from.Values.Index(i).Addr().UnsafePointer(), 1)
		}
	}
	for kind := range from.Tracks {
		if err := w.fillTrack(c, trackKind(kind), from); err != nil {
			return err
		}
	}
	if c.relation != nil {
		// The rest follow, since the type may have become a link since it was written.
		for _, e := range slices.Concat(from.Linked, from.Entities) {
			if err := w.fillLink(e, c); err != nil {
				return err
			}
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
	t.newest, t.seen = saved.Newest, saved.Seen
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

func (w *World) fillLink(e Entity, c *component) error {
	r, value := c.relation, c.Find(e)
	if value == nil {
		return fmt.Errorf("%v is listed as linked, but is not there", e)
	}
	switch target := *r.target(value); {
	case target.IsZero() || r.node(e.Index()).target != 0:
	case !w.Alive(target):
		return fmt.Errorf("%v links to %v, which is not alive", e, target)
	case r.closesCycle(e.Index(), target.Index()):
		return fmt.Errorf("the link from %v to %v closes a cycle", e, target)
	default:
		r.link(e.Index(), target.Index())
	}
	return nil
}
