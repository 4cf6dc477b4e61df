package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Snapshot is a deep copy of a world: entities and their order, free slots, components,
// switches, links, unread changes and variables. The zero value is empty. Taking one
// again reuses its memory, and it can be restored any number of times, into any world.
//
// Values that shared a pointer, a map or a whole slice still do after a restore.
// A struct field tagged `colonnade:"transient"` is zero after a restore; functions
// and channels must be in such fields.
//
// An app's state is more than its world, so a game uses engine.Snapshot.
type Snapshot struct {
	taken      bool
	slots      storage.Slots
	components []savedComponent // the entities, and then by the source world's ids
	variables  []savedValues
	boxed      []reflect.Type // what interfaces in the values hold

	// The tables that have rows, in order. Each takes its next entries of ids and chunks.
	tables []savedTable
	ids    []int // in components; a table's first is 0
	chunks []storage.Place
}

type savedTable struct {
	ids, len int
}

// savedValues is all the values of one column, in table order, or one variable.
type savedValues struct {
	storage.Buffer
	name     string
	plan     *deep.Plan // nil if there are no values
	declared bool
}

type savedComponent struct {
	savedValues
	registered bool
	sides      [3]savedValues
	tracks     [2]savedTrack
	links      relation
}

type savedTrack struct {
	newest, seen uint64
	readers      []changeReader
	latest       []uint64 // for each saved chunk
}

func (v *savedValues) reset(name string, t reflect.Type) {
	if v.Type == nil || v.Reflect() != t {
		v.Buffer = storage.MakeBufferOf(t)
	}
	v.Reset()
	v.name = name
	v.plan = nil
}

func (v *savedValues) add(copier *deep.Copier, values unsafe.Pointer, n int) (err error) {
	if v.plan == nil {
		v.plan, err = deep.For(v.Reflect())
	}
	if err == nil {
		err = copier.Copy(v.plan, v.Extend(n), values, n)
	}
	if err != nil {
		return fmt.Errorf("archetype: snapshot of %s: %w", v.name, err)
	}
	return nil
}

// reset takes all of c that is not in rows.
func (s *savedComponent) reset(c *component) {
	s.savedValues.reset(c.name, c.Reflect())
	s.registered = c.registered
	s.declared = c.declared
	for i, side := range c.sideColumns() {
		s.sides[i].plan = nil
		if side != nil {
			s.sides[i].reset(c.name, side.Reflect())
		}
	}
	for i, t := range c.tracks {
		if t != nil {
			saved := &s.tracks[i]
			*saved = savedTrack{t.newest, t.seen, saved.readers[:0], saved.latest[:0]}
			for _, r := range t.readers {
				if r.name != "" {
					saved.readers = append(saved.readers, *r)
				}
			}
		}
	}
	if c.relation != nil {
		s.links.copyFrom(c.relation)
	}
}

func (s *savedComponent) add(copier *deep.Copier, c *component, r run) error {
	if c.hooked {
		for i, side := range c.sideColumns() {
			if side != nil {
				_ = s.sides[i].add(copier, side.At(r.place), r.len) // plain numbers
			}
		}
		for i, t := range c.tracks {
			if t != nil {
				s.tracks[i].latest = append(s.tracks[i].latest, t.latest[r.place.Chunk()])
			}
		}
	}
	return s.savedValues.add(copier, c.At(r.place), r.len)
}

// copyFrom copies another's nodes into the pages that r has.
func (r *relation) copyFrom(other *relation) {
	for i, page := range r.pages {
		if page != nil && (i >= len(other.pages) || other.pages[i] == nil) {
			clear(page[:])
		}
	}
	for i, page := range other.pages {
		if page != nil {
			r.edit(uint32(i * pageNodes))
			*r.pages[i] = *page
		}
	}
}

// resized keeps the elements past the old length, for their buffers.
func resized[T any](values []T, n int) []T {
	values = values[:cap(values)]
	return append(values, make([]T, max(0, n-len(values)))...)[:n]
}

// Take replaces the snapshot with w's state, and never changes w. It fails inside
// a loop. It also fails if a value cannot be copied, and the snapshot is then empty.
func (s *Snapshot) Take(w *World) error {
	if err := w.busy("snapshot"); err != nil {
		return err
	}
	s.taken = false
	copier := &w.scratch.copier
	defer copier.Reset()

	s.slots.CopyFrom(&w.store.Slots)
	s.components = resized(s.components, 1+len(w.components))
	s.components[0].reset(w.entities)
	for _, c := range w.components {
		s.components[1+c.id].reset(c)
	}
	s.tables = s.tables[:0]
	s.ids = s.ids[:0]
	s.chunks = s.chunks[:0]
	for _, t := range w.sorted {
		if t.len > 0 {
			if err := s.takeTable(w, t, copier); err != nil {
				return err
			}
		}
	}
	s.variables = resized(s.variables, len(w.variables))
	for i, v := range w.variables {
		s.variables[i].reset(v.name, v.typ)
		s.variables[i].declared = v.declared
		if err := s.variables[i].add(copier, v.value, 1); err != nil {
			return err
		}
	}
	s.boxed = append(s.boxed[:0], copier.Boxed...)
	s.taken = true
	return nil
}

func (s *Snapshot) takeTable(w *World, t *table, copier *deep.Copier) error {
	s.tables = append(s.tables, savedTable{1 + len(t.components), t.len})
	s.ids = append(s.ids, 0)
	s.components[0].Reserve(t.len)
	for _, c := range t.components {
		s.ids = append(s.ids, 1+c.id)
		s.components[1+c.id].Reserve(t.len)
	}
	for r := range t.runs(0) {
		s.chunks = append(s.chunks, r.place)
		_ = s.components[0].add(copier, w.entities, r) // plain numbers
		for _, c := range t.components {
			if err := s.components[1+c.id].add(copier, c, r); err != nil {
				return err
			}
		}
	}
	return nil
}

// Restore makes w equal to the snapshot. Handles, queries, spawners and pointers to
// variables keep working, and no observer is called. After an error, w is as it was.
func (s *Snapshot) Restore(w *World) error {
	if err := w.busy("restore"); err != nil {
		return err
	}
	if err := s.fits(w); err != nil {
		return fmt.Errorf("archetype: restore: %w", err)
	}
	w.scratch.restorer.run(w, s)
	return nil
}

// fits checks that the snapshot's names mean the same types in w.
func (s *Snapshot) fits(w *World) error {
	if !s.taken {
		return errEmpty
	}
	for i := 1; i < len(s.components); i++ {
		saved := &s.components[i]
		if saved.plan == nil {
			continue
		}
		t := saved.Reflect()
		c := w.byType[t]
		named := w.byName[saved.name]
		if c != nil && !saved.registered {
			continue // w's name for it stands
		}
		if named != nil && named != c || c != nil && c != named && c.registered {
			return fmt.Errorf("this world cannot name %v %q, as the snapshot does; Register the same names in both worlds", t, saved.name)
		}
	}
	for _, saved := range s.variables {
		if i, found := w.findVariable(saved.name); found && w.variables[i].typ != saved.Reflect() {
			return fmt.Errorf("variable %q is a %v in the snapshot and a %v in this world", saved.name, saved.Reflect(), w.variables[i].typ)
		}
	}
	return nil
}
