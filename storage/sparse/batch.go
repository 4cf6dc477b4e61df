package sparse

import (
	"slices"
	"unsafe"
)

// This file implements batches: SetAll, RemoveAll and DespawnAll, which change every entity that a query matches. Each
// component type is stored in a sparse set. A group is a query that keeps its matches in the first rows of its sets. An
// entity's slot has a bit mask, link, of the sets that have held the entity. While any loop is running (w.loops > 0),
// structural changes are queued. A query's with lists the sets that it requires, and without those that it excludes.

// matches returns the entities that a query will match once the queue has taken effect.
// The slice is valid until the next batch.
func (w *World) matches(operation string, of Query) []Entity {
	if of == nil || of.base().world != w {
		misuse(operation, "query", "it is nil, or belongs to another world", "make it from this world")
	}
	q := of.base()
	w.batch = w.batch[:0]
	switch {
	case w.loops > 0:
		w.queue.prepare(operation)
		w.batch = w.queue.predictMatches(w.batch, &q.filter)
	case q.group != nil:
		w.batch = append(w.batch, q.group.members()...)
	default: // walk the matches, a span at a time
		cursor := q.begin()
		for cursor.next() {
			w.batch = append(w.batch, cursor.entities...)
		}
		cursor.end()
	}
	return w.batch
}

// covers reports whether q, which has n matches, matches every entity in s.
func (q *query) covers(s *set, n int) bool { return len(s.entities) == n && slices.Contains(q.with, s) }

// drain empties s, and the groups that require it. The caller must update the groups that exclude it.
func (s *set) drain() {
	s.empty()
	for _, g := range s.groups {
		if slices.Contains(g.with, s) {
			g.len = 0
		}
	}
}

// SetAll adds or replaces the component on every entity that q matches.
func (h Handle[T]) SetAll(q Query, value T) {
	s := h.set
	w := h.world
	matches := w.matches("SetAll", q)
	if w.loops > 0 {
		for _, e := range matches {
			h.Set(e, value)
		}
		return
	}

	// Replace the values that are there, and list the entities that have none.
	lacking := matches[:0]
	slots := w.slots.all
	for _, e := range matches {
		if p := s.find(e, unsafe.Sizeof(value)); p != nil {
			*(*T)(p) = value
		} else {
			lacking = append(lacking, e)
			slots[e.index].link |= s.bit
		}
	}

	first := len(s.entities)
	s.pushRun(lacking) // appends a row for each
	added := unsafe.Slice((*T)(s.data), len(s.entities))[first:]
	for i := range added {
		added[i] = value
	}
	for _, g := range s.groups {
		g.updateRun(lacking) // each joins or leaves the group, as it now should
	}
}

// RemoveAll removes the component from every entity that q matches.
func (h Handle[T]) RemoveAll(q Query) { h.world.removeAll(h.set, q) }

func (w *World) removeAll(s *set, q Query) {
	matches := w.matches("RemoveAll", q)
	if w.loops == 0 && q.base().covers(s, len(matches)) {
		s.drain()
		for _, g := range s.groups {
			if slices.Contains(g.without, s) {
				g.updateRun(matches)
			}
		}
		return
	}
	// Go backwards, so that matches at the end of the set are removed without moving any row.
	for _, e := range slices.Backward(matches) {
		w.remove(s, e)
	}
}

// DespawnAll despawns every entity that q matches.
func (w *World) DespawnAll(q Query) {
	matches := w.matches("DespawnAll", q)

	// Empty at once each set that holds only matches. The bits of the other sets go into remaining. Inside a loop, every
	// bit is set, so each match goes through Despawn, which queues it.
	remaining := ^uint32(0)
	if w.loops == 0 {
		remaining = 0
		for _, s := range w.sets {
			if len(matches) == w.len || q.base().covers(s, len(matches)) {
				s.drain()
			} else if len(s.entities) > 0 {
				remaining |= s.bit
			}
		}
	}

	// Release the slots backwards, so that they are reused in the order of the rows.
	if remaining == 0 {
		w.slots.releaseRun(matches)
		w.len -= len(matches)
		return
	}
	slots := w.slots.all
	released := 0
	for _, e := range slices.Backward(matches) {
		if slots[e.index].link&remaining != 0 { // a set that was not emptied may hold e
			w.Despawn(e)
		} else {
			w.slots.release(e)
			released++
		}
	}
	w.len -= released
}
