package sparse

import "unsafe"

// Handle reads and writes the component T of any entity. It is small, and stays
// valid for the life of its world: make it once with [Of], and keep it.
type Handle[T any] struct {
	set   *set // stores every T, in dense rows, with paged entries that map an entity to its row
	world *World
}

// Of returns a handle to T.
func Of[T any](w *World) Handle[T] { return Handle[T]{set: setOf[T](w, "Of"), world: w} }

// Get returns e's component for writing, or nil if it is absent or e is dead.
func (h Handle[T]) Get(e Entity) *T { return (*T)(h.set.find(e, unsafe.Sizeof(*new(T)))) }

// Value returns a copy of e's component, and whether there is one.
func (h Handle[T]) Value(e Entity) (value T, ok bool) {
	if p := h.set.find(e, unsafe.Sizeof(value)); p != nil {
		return *(*T)(p), true
	}
	return
}

// Has reports whether e is alive and has the component.
func (h Handle[T]) Has(e Entity) bool { return h.set.find(e, 0) != nil }

// Set adds or replaces e's component. It reports false, and does nothing, if e is dead.
//
// Inside a query's loop, adding is queued until the loop ends. Replacing takes effect at once, unless the component's
// removal is queued.
func (h Handle[T]) Set(e Entity, value T) bool {
	s := h.set
	w := h.world
	if w.loops > 0 { // a loop is running
		p := w.queueSet(s, e)
		if p != nil {
			*(*T)(p) = value
		}
		return p != nil
	}

	found := w.slots.find(e) // the world's record of e, if e is alive
	if found == nil {
		return false
	}
	room := s.room(e)                     // e's entry, or nil if there is no memory for it yet
	if room == nil || room.row != noRow { // the set must grow, or e has the component already
		if p := s.find(e, unsafe.Sizeof(value)); p != nil {
			*(*T)(p) = value
			return true
		}
		room = s.makeRoom(e)
	}
	found.link |= s.bit // note in e's slot that this set holds it, for Despawn
	*(*T)(s.push(e, room, unsafe.Sizeof(value))) = value
	s.regroup(e) // e joins or leaves the groups that name T
	return true
}

// Remove removes the component from e, and reports whether it was there.
func (h Handle[T]) Remove(e Entity) bool { return h.world.remove(h.set, e) }

// remove is Handle.Remove, without the type parameter.
func (w *World) remove(s *set, e Entity) bool {
	if w.loops > 0 {
		return w.queueRemove(s, e)
	}
	if int(e.index/pageSize) >= len(s.pages) { // no page has an entry for e
		return false
	}
	switch found := s.entry(e); {
	case found.generation != e.generation: // e is dead, or lacks the component
		return false
	case len(s.groups) == 0: // no group depends on the set, so there is no membership to update
		s.erase(found, s.last()) // the last row fills the hole
	default:
		s.remove(e)
	}
	return true
}
