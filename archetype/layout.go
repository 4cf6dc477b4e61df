package archetype

import (
	"reflect"
	"slices"
)

// A layout lists the component types of a spawn or a bundle, in the order of the call's arguments. (A bundle adds or
// removes several components of one entity at once.)
//
// The layouts of spawns form a tree, in which each child has one more component. So a list of types is checked
// only once, and is found again with one look-up for each type.
type layout struct {
	components []*component
	dropped    []*component             // the components that a bundle's Set removes; a bundle's layout is not in the tree
	table      *table                   // made when first needed, which is never inside a loop
	next       map[reflect.Type]*layout // the children, by the type that each adds
}

// tableIn returns the table for entities with exactly l's components.
func (l *layout) tableIn(w *World) *table {
	if l.table == nil {
		l.table = w.tableOf(l.components)
	}
	return l.table
}

// with returns the layout of l's components followed by c. It panics if l has c already.
func (l *layout) with(operation string, c *component) *layout {
	t := c.Reflect()
	if l.next[t] == nil {
		if slices.Contains(l.components, c) {
			misuse(operation, t, "an entity has one component of each type", "drop one, or declare a second type")
		}
		if l.next == nil {
			l.next = map[reflect.Type]*layout{}
		}
		l.next[t] = &layout{components: append(slices.Clip(l.components), c)}
	}
	return l.next[t]
}

// layoutOf returns the layout for the arguments of a Spawn. It panics if they cannot be one entity's components.
func (w *World) layoutOf(values []any) *layout {
	l := &w.layouts
	for _, value := range values {
		t := reflect.TypeOf(value)
		if next := l.next[t]; next != nil {
			l = next
			continue
		}
		if t == nil {
			misuse("Spawn", "nil", "it has no type", "pass component values")
		}
		if t.Kind() == reflect.Pointer && w.byType[t] == nil {
			misuse("Spawn", t, "it is a pointer to a component", "pass the value, or Register the pointer type if it is meant")
		}
		l = l.with("Spawn", w.component(t))
	}
	return l
}
