package archetype

import (
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements bundles. A bundle adds or removes several components of one entity in a single move between
// tables. Its layout lists the components that its Set writes, and those that its Set removes. The typed wrappers,
// Bundle1 to Bundle8, are generated.
//
// A link is a component that refers to another entity. While a loop or a system runs, the world is locked
// (World.locks > 0), and a bundle's calls are queued. An entity's pending state is what the queued calls will do to it.

// A bundleEdge is a cached move from one table to another, which may differ from it by several components.
type bundleEdge struct {
	to           *table
	shared       []*storage.Column // the columns that both tables have
	gained, lost []*component
}

// bundleEdgeKey identifies one call of a bundle: its Set, or its Remove.
type bundleEdgeKey struct {
	layout   *layout
	removing bool
}

// bundleEdgeFrom returns the edge along which a bundle's call moves an entity of t, and makes it if need be.
func (w *World) bundleEdgeFrom(t *table, key bundleEdgeKey) *bundleEdge {
	if edge := t.bundleEdges[key]; edge != nil {
		return edge
	}

	edge := &bundleEdge{}
	dropped := key.layout.dropped
	if key.removing {
		dropped = key.layout.components
	} else {
		edge.gained = slices.DeleteFunc(slices.Clone(key.layout.components), t.signature.has)
	}
	kept := slices.Clone(edge.gained)
	for _, c := range t.components {
		if slices.Contains(dropped, c) {
			edge.lost = append(edge.lost, c)
		} else {
			kept = append(kept, c)
		}
	}

	edge.to = w.tableOf(kept)
	if t.bundleEdges == nil {
		t.bundleEdges = map[bundleEdgeKey]*bundleEdge{}
	}
	edge.shared = slices.DeleteFunc(slices.Clone(t.data), func(c *storage.Column) bool { return !slices.Contains(edge.to.data, c) })
	t.bundleEdges[key] = edge
	return edge
}

// moveByBundle moves e, which is at p, as a bundle's call does, and returns the edge and e's new row. The caller
// must write the gained components, index their links and call their observers.
func (w *World) moveByBundle(e Entity, p storage.Place, key bundleEdgeKey) (*bundleEdge, storage.Place) {
	from := w.chunkTables[p.Chunk()]
	edge := w.bundleEdgeFrom(from, key)
	if edge.to == from {
		return edge, p
	}
	if !from.usesFeatures && !edge.to.usesFeatures { // no observers, links or per-row state to update
		return edge, w.transfer(e, p, from, edge.to, edge.shared)
	}

	for _, c := range edge.lost {
		w.notify(eventRemove, c, e)
	}
	for _, c := range edge.lost {
		w.recordRemoval(c, e)
	}

	// The edge is looked up again, because an observer may have begun to track a component, which adds a column.
	p = w.transfer(e, p, from, edge.to, w.bundleEdgeFrom(from, key).shared)
	for _, c := range edge.gained {
		c.initSideColumns(run{p, 1}) // mark c as added, changed and enabled, in this one row
	}
	return edge, p
}

// setBundle gives e, which is at p, the components of l, with the oldest values in q. It changes nothing if one of
// them would close a cycle of links.
func (w *World) setBundle(e Entity, p storage.Place, l *layout, q *queue) {
	for _, c := range l.components {
		if w.refusesCycle(e, c, q.values[c.id].oldest()) {
			return
		}
	}
	edge, p := w.moveByBundle(e, p, bundleEdgeKey{layout: l})
	for _, c := range edge.gained {
		c.Move(c.At(p), q.values[c.id].oldest())
		w.indexLinks(c, e)
	}
	for _, c := range l.components {
		if slices.Contains(edge.gained, c) {
			w.notify(eventAdd, c, e)
		} else {
			w.replace(e, p, c, q.values[c.id].oldest(), w.observerCalls)
		}
	}
}

func (w *World) removeBundle(e Entity, p storage.Place, l *layout) (removed bool) {
	edge, _ := w.moveByBundle(e, p, bundleEdgeKey{layout: l, removing: true})
	return len(edge.lost) > 0
}

// bundle is the part of Bundle1 to Bundle8 that is not generic.
type bundle struct {
	scope   *scope
	world   *World
	layout  *layout
	columns // where the generated Set writes the values of the layout's components
}

// newBundle returns a bundle that sets the given types, and removes those of the Without terms. It borrows the work of
// newSpawner, which checks and registers a list of types. The operation is the caller's name, for messages.
func newBundle(operation string, in Scope, terms []Term, types ...typeRef) bundle {
	s := newSpawner(operation, in, types...)
	b := bundle{scope: s.scope, world: s.world, layout: &layout{components: s.layout.components}, columns: s.columns}
	for _, term := range terms {
		if term.role != roleWithout {
			misuse(operation, term.reflect, "a bundle takes no term but Without", "drop it")
		}
		b.scope.declare(operation, term.reflect, true) // panics unless the scope may now gain write access
		c := term.resolve(b.scope)
		if slices.Contains(b.layout.components, c) {
			misuse(operation, term.reflect, "it is both set and removed", "drop one of the two")
		}
		b.layout.dropped = append(b.layout.dropped, c)
	}
	return b
}

// direct reports whether Set can write straight into the entity's row. If not, the Set goes through the queue. That is
// needed inside a loop or a system, and for an indirect component: a link, or one with OnAdd or OnSet observers.
func (b *bundle) direct() bool {
	return b.world.locks == 0 && !slices.ContainsFunc(b.layout.components, func(c *component) bool { return c.indirect })
}

// move begins a direct Set: it moves e to its new table, and returns its row and whether it is alive. The caller
// writes the values, and then applies any queued changes.
func (b *bundle) move(e Entity) (storage.Place, bool) {
	p, alive := b.world.store.Find(e)
	if !alive {
		return 0, false
	}
	edge, p := b.world.moveByBundle(e, p, bundleEdgeKey{layout: b.layout})
	if len(edge.to.trackers) > 0 || b.world.marker.used {
		for _, c := range b.layout.components {
			c.markChanged(run{p, 1})
		}
	}
	return p, true
}

// queuedValues returns the queue of values for the bundle's ith component. A Set that is not direct appends each value
// to its queue, and then calls submit.
func (b *bundle) queuedValues(e Entity, i int) *valueQueue {
	return b.scope.queueFor(opSetBundle, e, nil).valuesOf(b.layout.components[i])
}

// submit queues a Set whose values are the newest in the queue, and returns the Set's result. If the Set is
// refused, it takes the values out again.
func (b *bundle) submit(e Entity) bool {
	q := b.scope.queue()
	queued := false
	defer func() {
		if !queued {
			for _, c := range b.layout.components {
				q.values[c.id].Shorten()
			}
		}
	}()

	pending, ok := q.shouldQueue(e)
	if !ok { // e is dead, or its Despawn is queued
		return false
	}
	alive := pending.survives()
	for _, c := range b.layout.components {
		if v := q.values[c.id]; !q.mayLink(e, c, v.At(v.Len()-1)) { // the value is a link that is refused
			return false
		}
	}

	q.push(opSetBundle, e, nil, b.layout)
	queued = true // even if an observer panics
	b.world.flush()
	return alive
}

// remove implements Remove. It reports whether e has any of the components, once the queued calls are counted.
func (b *bundle) remove(e Entity) bool {
	w := b.world
	if w.locks == 0 {
		p, alive := w.store.Find(e)
		removed := alive && w.removeBundle(e, p, b.layout)
		w.flush()
		return removed
	}
	q := b.scope.queue()
	pending, ok := q.shouldQueue(e)
	if !ok {
		return false
	}
	b.scope.queueFor(opRemoveBundle, e, nil).push(opRemoveBundle, e, nil, b.layout)
	willHave := func(c *component) bool { return q.predictedStateOf(pending, e, c).present }
	present := pending.survives() && slices.ContainsFunc(b.layout.components, willHave)
	if present && w.running != nil { // checked mode, which reports a Remove that an earlier system has queued too
		w.checkRemove(q, e, b.layout.components...)
	}
	return present
}
