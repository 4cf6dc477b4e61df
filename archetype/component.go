package archetype

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// component is one type in one world.
type component struct {
	*storage.Column

	// The last edge followed, in each direction. Runs of like changes are the
	// rule, and this spares them the table's map.
	lacking, having *table

	// hooked is whether any of the features below is in use. indirect is whether
	// Set must see the value before it acts, which it then finds in scratch.
	hooked, indirect bool
	scratch          *storage.Buffer

	tracks    [2]*track       // by trackKind
	off       *storage.Column // a byte a row: 1 if the component is disabled
	removals  []*[]Entity
	observers [events][]*observer
	relation  *relation

	id         int // depends on history, so it never affects a result
	name       string
	registered bool // the name is not the default one
	declared   bool // a new process that is built the same way knows the type too
}

// sideColumns returns the columns that features keep beside c's own. They move with its rows.
func (c *component) sideColumns() (sides [3]*storage.Column) {
	for kind, t := range c.tracks {
		if t != nil {
			sides[kind] = t.stamps
		}
	}
	sides[sideOff] = c.off
	return sides
}

const sideOff = 2

// incoming is where Set puts the value of an indirect component.
func (c *component) incoming() unsafe.Pointer { return c.scratch.At(0) }

// outgoing holds the replaced value while observers look at it.
func (c *component) outgoing() unsafe.Pointer { return c.scratch.At(1) }

func (c *component) needsValues() bool {
	return c.relation != nil || len(c.observers[eventAdd])+len(c.observers[eventSet]) > 0
}

// hook notes that c uses a feature, and takes its tables off the fast path.
func (w *World) hook(c *component) {
	c.hooked = true
	c.indirect = c.needsValues()
	if c.indirect && c.scratch == nil {
		c.scratch = new(storage.MakeBuffer(&c.Type))
		c.scratch.Extend(2)
	}
	for _, t := range w.tables {
		if c == w.entities || t.signature.has(c) {
			w.wire(t)
		}
	}
}

// newSideColumn returns a column of zeros for every row that has c.
func newSideColumn[T any](w *World, c *component) *storage.Column {
	side := w.store.NewColumn(reflect.TypeFor[T]())
	for _, t := range w.tables {
		if c == w.entities || t.signature.has(c) {
			for i, chunk := range t.chunks {
				side.Resize(chunk, 0, min(t.capacity-i*storage.ChunkRows, storage.ChunkRows))
			}
		}
	}
	return side
}

// Register gives T a stable name in place of its import path and type name.
// Tables are ordered by these names, and hashes and saves are labelled with them.
//
// A save needs it for a type that no system names in a handle, query or spawner, such as one
// that is only passed to [World.Spawn], or only held in an interface.
func Register[T any](in Scope, name string) {
	t := reflect.TypeFor[T]()
	w := in.scope().world
	if in.scope().sealed {
		misuse("Register", t, in.scope().name+" is already running", "register types at start-up")
	}
	if name == "" {
		misuse("Register", t, "the name is empty", "choose one")
	}
	if w.locks > 0 {
		misuse("Register", t, "it would reorder tables under a running loop", "register types at start-up")
	}
	c := w.byType[t]
	if other := w.byName[name]; other != nil && other != c {
		misuse("Register", t, fmt.Sprintf("%v is already named %q", other.Reflect(), name), "choose another name")
	}
	switch {
	case c == nil:
		c = w.newComponent(t, name)
	case c.name == name:
	case c.registered:
		misuse("Register", t, fmt.Sprintf("it is already named %q", c.name), "register each type once")
	default:
		w.rename(c, name)
	}
	c.declared = true
}

func componentOf[T any](s *scope) *component {
	c := s.world.component(reflect.TypeFor[T]())
	if s.repeated() {
		c.declared = true
	}
	storage.Specialize[T](&c.Type)
	return c
}

func (w *World) component(t reflect.Type) *component {
	if c := w.byType[t]; c != nil {
		return c
	}
	name := deep.Name(t)
	if w.byName[name] != nil {
		misuse("use", t, fmt.Sprintf("another type is named %q", name), "give one of them its own name with Register")
	}
	return w.newComponent(t, name)
}

func (w *World) newComponent(t reflect.Type, name string) *component {
	relation := relationIn(t)
	c := &component{Column: w.store.NewColumn(t), id: len(w.components), name: name, registered: name != deep.Name(t)}
	w.components = append(w.components, c)
	w.byType[t], w.byName[name] = c, c
	if relation != nil {
		w.addRelation(c, relation)
	}
	return c
}

func (w *World) rename(c *component, name string) {
	delete(w.byName, c.name)
	c.name, c.registered, w.byName[name] = name, true, c
	for _, t := range w.tables {
		slices.SortFunc(t.components, compareComponents)
		t.leaps = nil // they list components in order
	}
	slices.SortFunc(w.sorted, compareTables)
	slices.SortFunc(w.relations, compareComponents)
	w.rematch()
}

// rematch makes every query work out its tables afresh.
func (w *World) rematch() {
	w.rematches++
	w.epoch++
}
