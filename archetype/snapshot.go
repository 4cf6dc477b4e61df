package archetype

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Snapshot is a deep copy of a world: entities and their order, free slots,
// components and variables. The zero value is empty. Taking one again reuses its
// memory, and it can be restored any number of times, into any world.
//
// Values that shared a pointer, a map or a whole slice still do after a restore.
// A struct field tagged `colonnade:"transient"` is zero after a restore; functions
// and channels must be in such fields.
type Snapshot struct {
	taken     bool
	slots     storage.Slots
	entities  savedValues
	columns   []savedValues // by the source world's component ids
	variables []savedValues

	// The tables that have rows, in order. Each takes its next entries of ids and chunks.
	tables []savedTable
	ids    []int
	chunks []storage.Place
}

type savedTable struct {
	components, len int
}

// savedValues is all the values of one component, in table order, or one variable.
type savedValues struct {
	storage.Buffer
	name       string
	registered bool
	plan       *deep.Plan // nil if there are no values
}

func (v *savedValues) reset(name string, t reflect.Type) {
	if v.Type == nil || v.Reflect() != t {
		v.Buffer = storage.MakeBufferOf(t)
	}
	v.Reset()
	v.name, v.plan = name, nil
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

// resized keeps the elements past the old length, for their buffers.
func resized(values []savedValues, n int) []savedValues {
	values = values[:cap(values)]
	return append(values, make([]savedValues, max(0, n-len(values)))...)[:n]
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
	s.entities.reset("entities", w.entities.Reflect())
	s.columns = resized(s.columns, len(w.components))
	for i, c := range w.components {
		s.columns[i].reset(c.name, c.Reflect())
		s.columns[i].registered = c.registered
	}
	s.tables, s.ids, s.chunks = s.tables[:0], s.ids[:0], s.chunks[:0]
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
		if err := s.variables[i].add(copier, v.value, 1); err != nil {
			return err
		}
	}
	s.taken = true
	return nil
}

func (s *Snapshot) takeTable(w *World, t *table, copier *deep.Copier) error {
	s.tables = append(s.tables, savedTable{len(t.components), t.len})
	for _, c := range t.components {
		s.ids = append(s.ids, c.id)
	}
	for row := 0; row < t.len; row += storage.ChunkRows {
		p, n := t.run(row)
		s.chunks = append(s.chunks, p)
		if err := s.entities.add(copier, w.entities.At(p), n); err != nil {
			return err
		}
		for _, c := range t.components {
			if err := s.columns[c.id].add(copier, c.At(p), n); err != nil {
				return err
			}
		}
	}
	return nil
}

// Restore makes w equal to the snapshot. Handles, queries, spawners and pointers
// to variables keep working. After an error, w is as it was.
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
		return errors.New("the snapshot is empty; Take it first")
	}
	for _, saved := range s.columns {
		if saved.plan == nil {
			continue
		}
		t := saved.Reflect()
		c, named := w.byType[t], w.byName[saved.name]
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
