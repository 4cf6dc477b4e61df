package sparse

import (
	"reflect"
	"unsafe"
)

// This file queues the structural changes that are made inside loops, and applies them (the flush) when the outermost
// loop ends. Each component type is stored in a sparse set. That set has two companion sets, added and removed, for its
// queued changes. A group is a query that keeps its matches in the first rows of its sets.

// queue holds the net effect of the calls made inside loops. It is made of sets
// itself, so a later call can ask what the earlier ones will have done.
type queue struct {
	pending  bool   // something has been queued
	filling  bool   // SpawnMany is calling its fill function, which holds pointers into the sets
	spawned  int    // how many queued spawns World.len does not count yet
	despawns *set   // the entities that will be despawned
	sets     []*set // the sets with queued additions or removals
}

// newEntitySet returns a set that holds entities, and no values.
func newEntitySet() *set { return newSet(reflect.TypeFor[struct{}]()) }

// prepare must be called before anything is queued. The operation names the call, for a panic.
func (q *queue) prepare(operation string) {
	if q.filling {
		misuse(operation, "in SpawnMany", "fill may not change the world's structure", "make the change when SpawnMany has returned")
	}
	if q.despawns == nil {
		q.despawns = newEntitySet()
	}
	q.pending = true
}

// additions returns the set that holds what will be added to s.
func (q *queue) additions(s *set) *set {
	if !s.queued {
		q.startQueuing(s)
	}
	return s.added
}

// startQueuing puts s on the list of sets that the next flush changes.
func (q *queue) startQueuing(s *set) {
	if s.added == nil {
		s.added = &set{size: s.size, plainSize: s.plainSize, typ: s.typ}
		s.removed = newEntitySet()
	}
	s.queued = true
	q.sets = append(q.sets, s)
}

// willDespawn reports whether the despawn of the living entity e is queued.
func (q *queue) willDespawn(e Entity) bool { return q.pending && q.despawns.has(e) }

// keeps reports whether s has the living entity e, and the removal of e is not queued.
func (s *set) keeps(e Entity) bool { return s.has(e) && (!s.queued || !s.removed.has(e)) }

// willHave reports whether s will have the living entity e after the flush, unless e is despawned.
func (s *set) willHave(e Entity) bool { return s.keeps(e) || s.queued && s.added.has(e) }

// despawn queues the despawn of the living entity e. It reports false if that is queued already.
func (q *queue) despawn(e Entity) bool {
	if q.willDespawn(e) {
		return false
	}
	q.prepare("Despawn")
	q.despawns.add(e)
	return true
}

// queueSet returns where to write e's value, or nil if e is dead or will be.
func (w *World) queueSet(s *set, e Entity) unsafe.Pointer {
	found := w.slots.find(e)
	if found == nil || w.queue.willDespawn(e) {
		return nil
	}
	if s.keeps(e) {
		return s.find(e, s.size)
	}
	w.queue.prepare("Set")
	found.link |= s.bit // note in e's slot that this set holds it, for Despawn
	added := w.queue.additions(s)
	if p := added.find(e, s.size); p != nil {
		return p
	}
	return added.add(e)
}

// queueRemove queues the removal of e's value, and reports whether e would have had one.
func (w *World) queueRemove(s *set, e Entity) bool {
	if !w.Alive(e) || w.queue.willDespawn(e) || !s.willHave(e) {
		return false
	}
	w.queue.prepare("Remove")
	if added := w.queue.additions(s); added.has(e) {
		added.remove(e)
	} else {
		s.removed.add(e)
	}
	return true
}

// predictMatches appends the entities that will match f after the flush.
func (q *queue) predictMatches(matches []Entity, f *filter) []Entity {
	willMatch := func(e Entity) bool {
		for _, s := range f.with {
			if !s.willHave(e) {
				return false
			}
		}
		for _, s := range f.without {
			if s.willHave(e) {
				return false
			}
		}
		return !q.willDespawn(e)
	}

	source := f.smallest() // of the required sets
	for _, e := range source.entities {
		if source.keeps(e) && willMatch(e) {
			matches = append(matches, e)
		}
	}
	if source.queued {
		for _, e := range source.added.entities {
			if willMatch(e) {
				matches = append(matches, e)
			}
		}
	}
	return matches
}

// endLoop flushes the queue if the outermost loop has ended. It is never inlined,
// so that the loops that call it stay small enough to be inlined themselves.
//
//go:noinline
func (w *World) endLoop() {
	w.loops = max(w.loops-1, 0)
	if w.loops == 0 && w.queue.pending {
		w.flush()
	}
}

// flush applies the queue: each set's removals and then its additions, and the despawns last.
func (w *World) flush() {
	q := &w.queue
	for _, s := range q.sets {
		for _, e := range s.removed.entities {
			s.remove(e)
		}
		if added := s.added; len(added.entities) > 0 {
			first := uint32(len(s.entities))
			s.pushRun(added.entities) // appends a row for each, which MoveRun fills with the queued values
			s.typ.MoveRun(s.at(first), added.data, len(added.entities))
			for _, g := range s.groups {
				g.updateRun(added.entities) // each joins or leaves the group, as it now should
			}
		}
		s.added.empty()
		s.removed.empty()
		s.queued = false
	}

	w.len += q.spawned
	for _, e := range q.despawns.entities {
		w.Despawn(e)
	}
	q.despawns.empty()
	q.pending = false
	q.spawned = 0
	q.sets = q.sets[:0]
}

// Recover ends the loops that a recovered panic left unfinished, and applies the
// changes that they had queued. Call it outside every loop.
func (w *World) Recover() {
	w.loops = 0
	w.endLoop()
}
