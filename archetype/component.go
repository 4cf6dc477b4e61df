package archetype

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file registers component types in a world. A component may use optional features: change trackers, disabled
// flags, logs of removals, observers, and links to other entities. Tables whose components use none of them are changed
// by a faster path.

// component is one component type in one world: the column that stores its values, and the state of its features.
type component struct {
	*storage.Column

	// The last two tables between which addOrRemove moved an entity: one without this component, and one with it. The
	// same change is usually made many times in a row, and this saves the look-up in table.edges.
	edgeWithout, edgeWith *table

	// usesFeatures is whether any of the features below is in use.
	//
	// indirect is whether Set must see the value before it acts, as it must for a link, or for OnAdd
	// and OnSet observers. Set then passes the value through scratch, and not straight into the row.
	usesFeatures, indirect bool
	scratch                *storage.Buffer

	trackers  [2]*tracker     // for the query terms Changed and Added; indexed by trackKind
	disabled  *storage.Column // a byte for each row: 1 if the component is disabled
	removals  []*[]Entity     // the log of each Removals reader
	observers [events][]*observer
	relation  *relation // nil unless the component is a link

	marks marks // which of its blocks are unchanged

	id         int // the index in World.components; it depends on the order of first use, so it must never affect a result
	name       string
	isEntity   bool // it is the pseudo-component World.entities
	registered bool // the name is not the default one
	declared   bool // a new run of the same program also knows the type by name, so a save may hold it
}

// sideColumns returns the columns that features keep beside c's own, and that move with its rows: the change stamps of
// each kind of tracker, and then the disabled flags. Those not in use are nil.
func (c *component) sideColumns() (sides [3]*storage.Column) {
	for kind, t := range c.trackers {
		if t != nil {
			sides[kind] = t.stamps
		}
	}
	sides[sideDisabled] = c.disabled
	return sides
}

// sideDisabled is the index of the disabled flags among the side columns.
const sideDisabled = 2

// incoming is where Set puts the value of an indirect component.
func (c *component) incoming() unsafe.Pointer { return c.scratch.At(0) }

// outgoing holds the replaced value while observers look at it.
func (c *component) outgoing() unsafe.Pointer { return c.scratch.At(1) }

// needsValues reports whether c must be indirect.
func (c *component) needsValues() bool {
	return c.relation != nil || len(c.observers[eventAdd])+len(c.observers[eventSet]) > 0
}

// enableFeatures notes that c uses a feature, and takes its tables off the fast path.
func (w *World) enableFeatures(c *component) {
	c.indirect = c.needsValues()
	if c.indirect && c.scratch == nil {
		c.scratch = new(storage.MakeBuffer(&c.Type))
		c.scratch.Extend(2) // incoming and outgoing
	}
	if !c.usesFeatures {
		w.addSideColumns(c)
	}
}

// addSideColumns takes c's tables off the fast path, and adds any new side columns of c to them.
func (w *World) addSideColumns(c *component) {
	c.usesFeatures = true
	for _, t := range w.tables {
		if c == w.entities || t.signature.has(c) {
			w.deriveColumns(t)
		}
	}
}

// newSideColumn returns an extra column of T, with a zero for every row that has c. Every row has World.entities,
// the pseudo-component that holds its Entity.
func newSideColumn[T any](w *World, c *component) *storage.Column {
	side := w.store.NewColumn(reflect.TypeFor[T]())
	for _, t := range w.tables {
		if c == w.entities || t.signature.has(c) {
			for i, chunk := range t.chunks {
				side.Resize(chunk, 0, min(t.allocated()-i*storage.ChunkRows, storage.ChunkRows))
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
func Register[T any](in Scope, name string) { register(in, reflect.TypeFor[T](), name) }

func register(in Scope, t reflect.Type, name string) {
	w := in.scope().world
	if in.scope().sealed { // the scope is a system's, and its set-up is over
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
	case c.name == name: // nothing to do
	case c.registered:
		misuse("Register", t, fmt.Sprintf("it is already named %q", c.name), "register each type once")
	default:
		w.rename(c, name)
	}
	c.declared = true
}

// component returns the component of type t, for an accessor (a handle, a query or a spawner) that s is making.
func (s *scope) component(t reflect.Type) *component {
	c := s.world.component(t)
	if s.reproducible() { // every run of the program makes this accessor
		c.declared = true
	}
	return c
}

// component returns the component of type t, and adds it under its default name if it is new.
func (w *World) component(t reflect.Type) *component {
	if c := w.byType[t]; c != nil {
		return c
	}
	if w.spawnedStructs[t] {
		misuse("use", t, "it is a struct spawner's list of components, and not a component", "spawn it with that spawner, or name its fields' types")
	}
	name := deep.Name(t)
	if w.byName[name] != nil {
		misuse("use", t, fmt.Sprintf("another type is named %q", name), "give one of them its own name with Register")
	}
	return w.newComponent(t, name)
}

func (w *World) newComponent(t reflect.Type, name string) *component {
	relation := relationIn(t) // nil unless t has a field that is tagged as a link
	c := &component{Column: w.store.NewColumn(t), id: len(w.components), name: name, registered: name != deep.Name(t)}
	w.components = append(w.components, c)
	w.byType[t] = c
	w.byName[name] = c
	if relation != nil {
		w.addRelation(c, relation)
	}
	return c
}

// rename gives c a registered name, and restores every order that depends on names.
func (w *World) rename(c *component, name string) {
	delete(w.byName, c.name)
	c.name = name
	c.registered = true
	w.byName[name] = c
	for _, t := range w.tables {
		slices.SortFunc(t.components, compareComponents)
		t.bundleEdges = nil // they list components in order
	}
	slices.SortFunc(w.relations, compareComponents)
	w.relistTables()
}

// rematch makes every query look at all tables again when it is next used.
func (w *World) rematch() {
	w.rematches++ // a query's next refresh starts its list of tables afresh
	w.epoch++     // a query refreshes that list when it is next used
}
