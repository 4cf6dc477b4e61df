package archetype

import (
	"slices"
	"unsafe"
)

// Scope is where a handle, query or spawner is made: a [*World], a [*Stage], or
// something that embeds one, such as a system of the engine.
type Scope interface {
	scope() *scope
}

type scope struct {
	world *World
	queue queue

	name     string
	readOnly bool
	sealed   bool
	parallel bool // several goroutines are in a loop's body
}

// Stage is a scope with a queue of its own, for one system. Queues are applied
// in the order in which their stages were made, and the world's last. Schedulers
// need stages; games do not.
type Stage struct{ own scope }

// NewStage returns a stage, whose name appears in messages about its misuse.
func NewStage(w *World, name string) *Stage {
	s := &Stage{scope{world: w, name: name}}
	w.scopes = slices.Insert(w.scopes, len(w.scopes)-1, &s.own)
	return s
}

// NewReadOnlyStage returns a stage that refuses every handle that can write.
// All components of its queries count as [Read].
func NewReadOnlyStage(w *World, name string) *Stage {
	return &Stage{scope{world: w, name: name, readOnly: true}}
}

func (s *Stage) scope() *scope { return &s.own }

// Seal refuses further handles, so that those made so far are all that the
// stage's owner can reach.
func (s *Stage) Seal() { s.own.sealed = true }

// Despawn is [World.Despawn] through this stage's queue.
func (s *Stage) Despawn(e Entity) bool {
	if s.own.readOnly {
		s.own.refuseWrite("Despawn", e)
	}
	return s.own.despawn(e)
}

// declare is called for every new handle.
func (s *scope) declare(operation string, subject any, write bool) {
	if s.sealed {
		misuse(operation, subject, s.name+" is already running", "take its handles in the set-up function")
	}
	if s.parallel {
		misuse(operation, subject, "a parallel loop is running", "take handles before the loop")
	}
	if write && s.readOnly {
		s.refuseWrite(operation, subject)
	}
}

func (s *scope) refuseWrite(operation string, subject any) {
	misuse(operation, subject, s.name+" may only read this world", "use a read-only handle, such as ReadOf")
}

func (s *scope) despawn(e Entity) bool {
	w := s.world
	if w.locks > 0 {
		return s.queueDespawn(e)
	}
	p, ok := w.store.Find(e)
	if ok {
		w.destroy(e, p)
	}
	return ok
}

// set returns where e's value of c is to be written, or nil if e is dead.
func (s *scope) set(e Entity, c *component) unsafe.Pointer {
	w := s.world
	if w.locks > 0 {
		return s.queueSet(e, c)
	}
	switch p, ok := w.store.Find(e); {
	case !ok:
		return nil
	case c.Has(p):
		return c.At(p)
	default:
		return w.add(e, p, c)
	}
}

func (s *scope) remove(e Entity, c *component) bool {
	w := s.world
	if w.locks > 0 {
		return s.queueRemove(e, c)
	}
	p, ok := w.store.Find(e)
	if !ok || !c.Has(p) {
		return false
	}
	w.remove(e, p, c)
	return true
}
