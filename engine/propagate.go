package engine

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file caches the world transforms of parents, so that a child's can be found without walking up to the root. A
// link is a [ChildOf] component: its target is the parent, and a parent's sources are its children.

// propagation is a cache that keeps, for every child, its parent's world transform. Each pass updates only
// the subtrees in which something has changed. After a restore, its queries report every entity as
// changed, so nothing from the abandoned ticks survives.
type propagation struct {
	*hierarchy // reads the links, and each entity's local transform
	moved      changeMarker
	turned     changeMarker
	resized    changeMarker
	linked     changes[ChildOf]

	nodes  byEntity[node]
	pass   uint64             // the number of the current pass; the first is unvisited+1
	stale  []archetype.Entity // to update in this pass; each comes before its parent
	visits uint64             // the sum of the lengths of stale, for tests
}

// node is the cache's entry for one entity.
type node struct {
	above parentFrame // the parent's world transform; unused for a root
	pass  uint64      // the latest pass that updated the node, or 0 if its entity has never been a parent or a child
}

// unvisited is the pass of a node that is in the hierarchy, but has not been updated yet.
const unvisited = 1

// changeMarker is a [changes]. The interface hides its query, which a game that uses [Transforms] would compile again.
type changeMarker interface{ mark(p *propagation) }

// changes finds the entities whose T was written, added or removed.
type changes[T any] struct {
	written *archetype.Query1[T]
	removed archetype.Removals[T]
}

func changesOf[T any](in archetype.Scope) changes[T] {
	return changes[T]{
		archetype.NewQuery1[T](in, archetype.Changed[T](), archetype.IncludeDisabled()),
		archetype.NewRemovals[T](in),
	}
}

// propagate brings the cache up to date. No query loop may be open, since change tracking records a loop's writes only
// when the loop has moved on.
func (h *hierarchy) propagate() {
	if h.cache == nil {
		if h.children.Count() == 0 {
			return
		}
		h.cache = &propagation{
			hierarchy: h, pass: unvisited,
			moved: changesOf[Position](h.scope), turned: changesOf[Rotation](h.scope),
			resized: changesOf[Scale](h.scope), linked: changesOf[ChildOf](h.scope),
		}
	}
	h.cache.run()
}

// run makes one pass: it collects the stale entities, and then updates them from the roots down.
func (p *propagation) run() {
	p.pass++
	p.stale = p.stale[:0]
	for row := range p.linked.written.Rows() {
		if parent := row.Get().Parent; !parent.IsZero() {
			p.include(parent)
		}
		p.include(row.Entity())
		p.mark(row.Entity())
	}
	for e := range p.linked.removed.All() {
		p.mark(e)
	}
	p.moved.mark(p)
	p.turned.mark(p)
	p.resized.mark(p)
	p.visits += uint64(len(p.stale))

	var last archetype.Entity // siblings are neighbours in stale, so they can share one parentFrame
	var above parentFrame
	for _, e := range slices.Backward(p.stale) {
		if parent, ok := p.links.Target(e); ok {
			if parent != last {
				last = parent
				above = parentFrameOf(p.world(parent))
			}
			p.nodes.find(e).above = above
		}
	}
}

// include notes that e is a parent or a child, by giving its node a pass other than 0.
func (p *propagation) include(e archetype.Entity) {
	n := p.nodes.make(e)
	n.pass = max(n.pass, unvisited)
}

// mark makes stale every entity of the hierarchy whose T has changed.
func (c changes[T]) mark(p *propagation) {
	for chunk := range c.written.Chunks() {
		for _, e := range chunk.Entities() {
			if n := p.nodes.find(e); n != nil && n.pass != 0 { // skips entities outside the hierarchy, which are usually most of them
				p.mark(e)
			}
		}
	}
	for e := range c.removed.All() {
		p.mark(e)
	}
}

// mark adds top and its descendants to stale, children before parents, and leaves out subtrees that are there already.
// Such a subtree can only lie below top, so every entity still comes before its parent.
func (p *propagation) mark(top archetype.Entity) {
	n := p.nodes.find(top)
	if n == nil || n.pass == 0 || n.pass == p.pass || !p.linksWith(top) {
		return
	}
	first := len(p.stale)
	n.pass = p.pass
	p.stale = append(p.stale, top)
	for i := first; i < len(p.stale); i++ {
		for child := range p.links.Sources(p.stale[i]) {
			if n := p.nodes.make(child); n.pass != p.pass {
				n.pass = p.pass
				p.stale = append(p.stale, child)
			}
		}
	}
	slices.Reverse(p.stale[first:])
}

// linksWith reports whether e has a parent or a child. A dead entity has neither, which keeps mark from touching the
// node of a new entity that has reused e's index.
func (p *propagation) linksWith(e archetype.Entity) bool {
	_, linked := p.links.Target(e)
	if !linked {
		for range p.links.Sources(e) {
			return true
		}
	}
	return linked
}

// world returns the transform of an entity whose node is up to date.
func (p *propagation) world(e archetype.Entity) Transform {
	local, _ := p.local(e)
	if _, ok := p.links.Target(e); ok {
		return p.nodes.find(e).above.place(local)
	}
	return local
}

const pageSlots = 256

// byEntity is a sparse array with a T for each entity index. It is allocated in pages of pageSlots, as they are
// needed.
type byEntity[T any] []*[pageSlots]T

// find returns e's value, or nil if its page has not been allocated.
func (t byEntity[T]) find(e archetype.Entity) *T {
	if page := int(e.Index() / pageSlots); page < len(t) && t[page] != nil {
		return &t[page][e.Index()%pageSlots]
	}
	return nil
}

// make returns e's value, and allocates its page if need be.
func (t *byEntity[T]) make(e archetype.Entity) *T {
	page := int(e.Index() / pageSlots)
	if page >= len(*t) {
		*t = append(*t, make(byEntity[T], page+1-len(*t))...)
	}
	if (*t)[page] == nil {
		(*t)[page] = new([pageSlots]T)
	}
	return &(*t)[page][e.Index()%pageSlots]
}
