package archetype

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// ComponentID stands for a component type in one world. IDs depend on the order in which the world first used its
// types, so store and send names instead.
type ComponentID int

// ComponentInfo describes a component type.
type ComponentInfo struct {
	ID   ComponentID
	Name string // its stable name; see [Register]
	Type reflect.Type
}

// Dynamic reaches any component of any entity without knowing its type, for tools such as
// editors. Its changes are queued, tracked and observed like those of a [Handle]. Since
// its arguments may come from a person, it returns errors where a handle would panic. A write
// in a read-only scope still panics.
type Dynamic struct{ scope *scope }

// DynamicOf returns a Dynamic to keep. In a read-only scope it can only read.
func DynamicOf(in Scope) Dynamic {
	s := in.scope()
	s.declare("DynamicOf", "every component", false) // panics if the scope's set-up is over

	// A scheduler uses the scope's access to tell which systems may run at the same time.
	s.access.readsAll = true
	s.access.writesAll = !s.readOnly
	return Dynamic{s}
}

func (c *component) info() ComponentInfo {
	return ComponentInfo{ComponentID(c.id), c.name, c.Reflect()}
}

// infos describes components, sorted by name.
func infos(components []*component) []ComponentInfo {
	list := make([]ComponentInfo, len(components))
	for i, c := range slices.SortedFunc(slices.Values(components), compareComponents) {
		list[i] = c.info()
	}
	return list
}

// Components lists every type that the world knows, sorted by name.
func (d Dynamic) Components() []ComponentInfo { return infos(d.scope.world.components) }

// Lookup finds a type by its stable name.
func (d Dynamic) Lookup(name string) (ComponentInfo, bool) {
	if c := d.scope.world.byName[name]; c != nil {
		return c.info(), true
	}
	return ComponentInfo{}, false
}

// Entities yields every entity, disabled ones too, in the order of queries. It is a loop,
// so changes inside it are queued.
func (d Dynamic) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w := d.scope.world
		if w.lock() {
			defer w.unlock()
		}
		for t := range w.occupiedTables() {
			for row := range t.len {
				if !yield(*w.entityAt(t.place(row))) {
					return
				}
			}
		}
	}
}

// ComponentsOf lists e's components by name. A dead entity has none.
func (d Dynamic) ComponentsOf(e Entity) []ComponentInfo {
	w := d.scope.world
	if p, placed := w.store.Find(e); placed && p.Chunk() != 0 { // chunk 0 means that e's spawn is still queued
		return infos(w.chunkTables[p.Chunk()].components)
	}
	return nil
}

// component returns the component with the given id, or nil.
func (d Dynamic) component(id ComponentID) *component {
	if components := d.scope.world.components; id >= 0 && int(id) < len(components) {
		return components[id]
	}
	return nil
}

// Value returns a copy of e's component, and whether there is one.
func (d Dynamic) Value(e Entity, id ComponentID) (any, bool) {
	if c := d.component(id); c != nil && c.Find(e) != nil {
		return reflect.NewAt(c.Reflect(), c.Find(e)).Elem().Interface(), true
	}
	return nil, false
}

// Enabled reports whether e has the component, and the component itself is not disabled.
func (d Dynamic) Enabled(e Entity, id ComponentID) bool {
	return d.component(id) != nil && d.component(id).enabled(d.scope.world, e)
}

// Set adds or replaces e's component. The value must be of the component's type.
func (d Dynamic) Set(e Entity, id ComponentID, value any) error {
	return d.change("Set", e, id, func(s *scope, c *component) error {
		// A nil value is valid only for a component of an interface type.
		own := reflect.New(c.Reflect())
		if value != nil || c.Reflect().Kind() != reflect.Interface {
			if value == nil || !reflect.TypeOf(value).AssignableTo(c.Reflect()) {
				return fmt.Errorf("the value has type %T", value)
			}
			own.Elem().Set(reflect.ValueOf(value))
		}

		// If c is a link, which is a component that refers to another entity, its target must be valid.
		target, dead, cycle := s.queue().checkLink(e, c, own.UnsafePointer())
		switch {
		case dead:
			return fmt.Errorf("its target %v is dead", target)
		case cycle:
			return fmt.Errorf("the link to %v would close a cycle", target)
		case c.indirect: // a link or an observed component, whose value goes through a scratch buffer
			c.Move(s.incoming(e, c), own.UnsafePointer())
			s.setIncoming(e, c)
		default:
			dst, _ := s.prepareSet(e, c) // in e's row or in the queue; not nil, because e is alive
			c.Move(dst, own.UnsafePointer())
		}
		return nil
	})
}

var errAbsent = errors.New("the entity lacks it")

// Remove removes a component from e.
func (d Dynamic) Remove(e Entity, id ComponentID) error {
	return d.change("Remove", e, id, func(s *scope, c *component) error {
		if !s.remove(e, c) {
			return errAbsent
		}
		return nil
	})
}

// SetEnabled enables or disables a component of e.
func (d Dynamic) SetEnabled(e Entity, id ComponentID, on bool) error {
	return d.change("SetEnabled", e, id, func(s *scope, c *component) error {
		if !s.setDisabled(e, c, !on) {
			return errAbsent
		}
		return nil
	})
}

// change runs a change to e's component if both exist, and adds the operation, the entity and the component to any
// error.
func (d Dynamic) change(operation string, e Entity, id ComponentID, change func(*scope, *component) error) error {
	s := d.scope.requireWritable(operation, e)
	c := d.component(id)
	if c == nil {
		return fmt.Errorf("archetype: %s %v: no component has the id %d", operation, e, id)
	}
	err := errors.New("the entity is dead")
	if s.queue().willBeAlive(e) {
		err = change(s, c)
	}
	if err != nil {
		return fmt.Errorf("archetype: %s %v %s: %w", operation, e, c.name, err)
	}
	return nil
}
