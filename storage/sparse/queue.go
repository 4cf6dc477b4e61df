package sparse

import (
	"reflect"
	"unsafe"
)

// queue holds the net effect of the calls made inside loops. It is made of sets
// itself, so a later call can ask what the earlier ones will have done.
type queue struct {
	pending bool
	filling bool // a SpawnMany is handing out pointers
	spawned int
	doomed  *set
	sets    []*set // those with additions or removals
}

func newEntitySet() *set { return newSet(reflect.TypeFor[struct{}]()) }

// open comes before anything is queued.
func (q *queue) open(operation string) {
	if q.filling {
		misuse(operation, "in SpawnMany", "fill may not change the world's structure", "make the change when SpawnMany has returned")
	}
	if q.doomed == nil {
		q.doomed = newEntitySet()
	}
	q.pending = true
}

// additions returns the set that holds what will be added to s.
func (q *queue) additions(s *set) *set {
	if !s.queued {
		q.enlist(s)
	}
	return s.added
}

func (q *queue) enlist(s *set) {
	if s.added == nil {
		s.added, s.removed = &set{size: s.size, plain: s.plain, typ: s.typ}, newEntitySet()
	}
	s.queued = true
	q.sets = append(q.sets, s)
}

// dooms reports whether the despawn of the living entity e is queued.
func (q *queue) dooms(e Entity) bool { return q.pending && q.doomed.has(e) }

// keeps reports whether s has the living entity e, and no removal is queued.
func (s *set) keeps(e Entity) bool { return s.has(e) && (!s.queued || !s.removed.has(e)) }

func (s *set) willHave(e Entity) bool { return s.keeps(e) || s.queued && s.added.has(e) }

func (q *queue) despawn(e Entity) bool {
	if q.dooms(e) {
		return false
	}
	q.open("Despawn")
	q.doomed.add(e)
	return true
}

// queueSet returns where to write e's value, or nil if e is dead or will be.
func (w *World) queueSet(s *set, e Entity) unsafe.Pointer {
	found := w.slots.find(e)
	if found == nil || w.queue.dooms(e) {
		return nil
	}
	if s.keeps(e) {
		return s.find(e, s.size)
	}
	w.queue.open("Set")
	found.link |= s.bit
	added := w.queue.additions(s)
	if p := added.find(e, s.size); p != nil {
		return p
	}
	return added.add(e)
}

func (w *World) queueRemove(s *set, e Entity) bool {
	if !w.Alive(e) || w.queue.dooms(e) || !s.willHave(e) {
		return false
	}
	w.queue.open("Remove")
	if added := w.queue.additions(s); added.has(e) {
		added.remove(e)
	} else {
		s.removed.add(e)
	}
	return true
}

// foresee appends the entities that will match f.
func (q *queue) foresee(matches []Entity, f *filter) []Entity {
	survives := func(e Entity) bool {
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
		return !q.dooms(e)
	}
	driver := f.smallest()
	for _, e := range driver.entities {
		if driver.keeps(e) && survives(e) {
			matches = append(matches, e)
		}
	}
	if driver.queued {
		for _, e := range driver.added.entities {
			if survives(e) {
				matches = append(matches, e)
			}
		}
	}
	return matches
}

// endLoop is a call so that the loops that end with it stay small enough to be inlined.
//
//go:noinline
func (w *World) endLoop() {
	w.loops = max(w.loops-1, 0)
	if w.loops == 0 && w.queue.pending {
		w.flush()
	}
}

func (w *World) flush() {
	q := &w.queue
	for _, s := range q.sets {
		for _, e := range s.removed.entities {
			s.remove(e)
		}
		if added := s.added; len(added.entities) > 0 {
			first := uint32(len(s.entities))
			s.pushRun(added.entities)
			s.typ.MoveRun(s.at(first), added.data, len(added.entities))
			for _, g := range s.groups {
				g.updateRun(added.entities)
			}
		}
		s.added.empty()
		s.removed.empty()
		s.queued = false
	}
	w.len += q.spawned
	for _, e := range q.doomed.entities {
		w.Despawn(e)
	}
	q.doomed.empty()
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
