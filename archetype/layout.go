package archetype

import (
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// A layout lists the component types of a spawn or a bundle, in the order of the call's arguments. (A bundle adds or
// removes several components of one entity at once.)
//
// The layouts of spawns form a tree, in which each child has one more component. So a list of types is checked
// only once, and is found again with one look-up for each type.
type layout struct {
	components []*component
	columns    []*storage.Column        // the column of each component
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
		l.next[t] = &layout{
			components: append(slices.Clip(l.components), c),
			columns:    append(slices.Clip(l.columns), c.Column),
		}
	}
	return l.next[t]
}

// layoutCache remembers the lists of types that Spawn has met, so that it need not walk the tree of layouts. A list's
// hash chooses a pair of entries, of which the first is the newer.
type layoutCache struct {
	pairs  [1 << layoutCacheBits][2]cachedLayout
	latest *cachedLayout // the entry that was last used; spawns mostly come in runs of one kind
}

const layoutCacheBits = 6

type cachedLayout struct {
	types  []storage.TypeID
	layout *layout // nil in an unused entry
}

// holds reports whether the entry is for the types of values.
func (c *cachedLayout) holds(values []any) bool {
	if len(c.types) != len(values) {
		return false
	}
	for i, value := range values {
		if storage.TypeIDOf(value) != c.types[i] {
			return false
		}
	}
	return c.layout != nil
}

// layoutOf returns the layout for the arguments of a Spawn. It panics if they cannot be one entity's components.
func (w *World) layoutOf(values []any) *layout {
	if w.layoutCache == nil {
		w.layoutCache = new(layoutCache)
		w.layoutCache.latest = &w.layoutCache.pairs[0][0]
	}
	if !w.layoutCache.latest.holds(values) {
		w.layoutCache.latest = w.cachedLayoutOf(values)
	}
	return w.layoutCache.latest.layout
}

// cachedLayoutOf returns the cache's entry for the types of values, and adds it if need be.
func (w *World) cachedLayoutOf(values []any) *cachedLayout {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ spreads any regular run of numbers evenly
	var hash uint64
	for _, value := range values {
		hash = hash*3 + uint64(storage.TypeIDOf(value))
	}
	pair := &w.layoutCache.pairs[hash*golden>>(64-layoutCacheBits)]
	for i := range pair {
		if pair[i].holds(values) {
			return &pair[i]
		}
	}

	entry := cachedLayout{layout: w.findLayout(values), types: pair[1].types[:0]} // the older entry's memory is reused
	for _, value := range values {
		entry.types = append(entry.types, storage.TypeIDOf(value))
	}
	pair[1] = pair[0]
	pair[0] = entry
	return &pair[0]
}

// findLayout is layoutOf without the cache.
func (w *World) findLayout(values []any) *layout {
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
