package archetype

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// component is one type in one world.
type component struct {
	*storage.Column
	id         int // depends on history, so it never affects a result
	name       string
	registered bool // the name is not the default one

	// The last edge followed, in each direction. Runs of like changes are the
	// rule, and this spares them the table's map.
	lacking, having *table
}

// Register gives T a stable name in place of its import path and type name.
// Tables are ordered by these names, and state hashes are labelled with them.
func Register[T any](w *World, name string) {
	t := reflect.TypeFor[T]()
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
		w.newComponent(t, name)
	case c.name == name:
	case c.registered:
		misuse("Register", t, fmt.Sprintf("it is already named %q", c.name), "register each type once")
	default:
		w.rename(c, name)
	}
}

func defaultName(t reflect.Type) string {
	if t.PkgPath() == "" {
		return t.String()
	}
	return t.PkgPath() + "." + t.Name()
}

func componentOf[T any](w *World) *component {
	c := w.component(reflect.TypeFor[T]())
	storage.Specialise[T](&c.Type)
	return c
}

func (w *World) component(t reflect.Type) *component {
	if c := w.byType[t]; c != nil {
		return c
	}
	name := defaultName(t)
	if w.byName[name] != nil {
		misuse("use", t, fmt.Sprintf("another type is named %q", name), "give one of them its own name with Register")
	}
	return w.newComponent(t, name)
}

func (w *World) newComponent(t reflect.Type, name string) *component {
	c := &component{Column: w.store.NewColumn(t), id: len(w.components), name: name, registered: name != defaultName(t)}
	w.components = append(w.components, c)
	w.byType[t], w.byName[name] = c, c
	return c
}

func (w *World) rename(c *component, name string) {
	delete(w.byName, c.name)
	c.name, c.registered, w.byName[name] = name, true, c
	for _, t := range w.tables {
		slices.SortFunc(t.components, compareComponents)
	}
	slices.SortFunc(w.sorted, compareTables)
	w.renames++
	w.epoch++
}
