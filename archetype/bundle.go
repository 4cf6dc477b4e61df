package archetype

import (
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// A leap is a cached move between tables that may differ by several components.
type leap struct {
	to           *table
	shared       []*storage.Column
	gained, lost []*component
}

type leapKey struct {
	recipe   *recipe
	removing bool
}

func (w *World) leapFrom(t *table, key leapKey) *leap {
	if l := t.leaps[key]; l != nil {
		return l
	}
	l := &leap{}
	dropped := key.recipe.dropped
	if key.removing {
		dropped = key.recipe.components
	} else {
		l.gained = slices.DeleteFunc(slices.Clone(key.recipe.components), t.signature.has)
	}
	kept := slices.Clone(l.gained)
	for _, c := range t.components {
		if slices.Contains(dropped, c) {
			l.lost = append(l.lost, c)
		} else {
			kept = append(kept, c)
		}
	}
	l.to = w.tableOf(kept)
	if t.leaps == nil {
		t.leaps = map[leapKey]*leap{}
	}
	l.shared = slices.DeleteFunc(slices.Clone(t.data), func(c *storage.Column) bool { return !slices.Contains(l.to.data, c) })
	t.leaps[key] = l
	return l
}

// leap moves e, which is at p. The caller must write the gained components, and announce them.
func (w *World) leap(e Entity, p storage.Place, key leapKey) (*leap, storage.Place) {
	from := w.owners[p.Chunk()]
	l := w.leapFrom(from, key)
	if l.to == from {
		return l, p
	}
	if !from.hooked && !l.to.hooked {
		return l, w.transfer(e, p, from, l.to, l.shared)
	}
	for _, c := range l.lost {
		w.notify(eventRemove, c, e)
	}
	for _, c := range l.lost {
		w.depart(c, e)
	}
	p = w.transfer(e, p, from, l.to, w.leapFrom(from, key).shared) // an observer may have begun to track something
	for _, c := range l.gained {
		c.arrive(run{p, 1})
	}
	return l, p
}

// setBundle gives e, which is at p, the oldest values in q.
func (w *World) setBundle(e Entity, p storage.Place, r *recipe, q *queue) {
	for _, c := range r.components {
		if w.refusesCycle(e, c, q.values[c.id].oldest()) {
			return
		}
	}
	l, p := w.leap(e, p, leapKey{recipe: r})
	for _, c := range l.gained {
		c.Move(c.At(p), q.values[c.id].oldest())
		w.index(c, e)
	}
	for _, c := range r.components {
		if slices.Contains(l.gained, c) {
			w.notify(eventAdd, c, e)
		} else {
			w.replace(e, p, c, q.values[c.id].oldest(), w.reactions)
		}
	}
}

func (w *World) removeBundle(e Entity, p storage.Place, r *recipe) (removed bool) {
	l, _ := w.leap(e, p, leapKey{r, true})
	return len(l.lost) > 0
}

// bundle is the core of the typed bundles.
type bundle struct {
	scope  *scope
	world  *World
	recipe *recipe
	columns
}

func newBundle(operation string, in Scope, terms []Term, types ...typeRef) bundle {
	s := newSpawner(operation, in, types...)
	b := bundle{s.scope, s.world, &recipe{components: s.recipe.components}, s.columns}
	for _, term := range terms {
		if term.role != roleWithout {
			misuse(operation, term.reflect, "a bundle takes no term but Without", "drop it")
		}
		b.scope.declare(operation, term.reflect, true)
		c := term.resolve(b.scope)
		if slices.Contains(b.recipe.components, c) {
			misuse(operation, term.reflect, "it is both set and removed", "drop one of the two")
		}
		b.recipe.dropped = append(b.recipe.dropped, c)
	}
	return b
}

// direct reports whether Set can write straight into e's row.
func (b *bundle) direct() bool {
	return b.world.locks == 0 && !slices.ContainsFunc(b.recipe.components, func(c *component) bool { return c.indirect })
}

// move makes room in e's row for a direct Set, which must flush after it has written.
func (b *bundle) move(e Entity) (storage.Place, bool) {
	p, alive := b.world.store.Find(e)
	if !alive {
		return 0, false
	}
	l, p := b.world.leap(e, p, leapKey{recipe: b.recipe})
	if len(l.to.tracks) > 0 {
		for _, c := range b.recipe.components {
			c.touch(run{p, 1})
		}
	}
	return p, true
}

// staged returns where an indirect Set puts its ith value before it calls submit.
func (b *bundle) staged(e Entity, i int) *values {
	return b.scope.queueFor(opSetBundle, e, nil).valuesOf(b.recipe.components[i])
}

// submit queues a Set whose values are the newest in the queue, or takes them back.
func (b *bundle) submit(e Entity) bool {
	q := b.scope.queue()
	queued := false
	defer func() {
		if !queued {
			for _, c := range b.recipe.components {
				q.values[c.id].Shorten()
			}
		}
	}()
	r, ok := q.admit(e)
	if !ok {
		return false
	}
	alive := r.spares()
	for _, c := range b.recipe.components {
		if v := q.values[c.id]; !q.mayLink(e, c, v.At(v.Len()-1)) {
			return false
		}
	}
	q.push(opSetBundle, e, nil, b.recipe)
	queued = true // even if an observer panics
	b.world.flush()
	return alive
}

func (b *bundle) remove(e Entity) bool {
	w := b.world
	if w.locks == 0 {
		p, alive := w.store.Find(e)
		removed := alive && w.removeBundle(e, p, b.recipe)
		w.flush()
		return removed
	}
	q := b.scope.queue()
	r, ok := q.admit(e)
	if !ok {
		return false
	}
	present := r.spares() && slices.ContainsFunc(b.recipe.components, func(c *component) bool { return q.state(e, c).present })
	b.scope.queueFor(opRemoveBundle, e, nil).push(opRemoveBundle, e, nil, b.recipe)
	return present
}
