package archetype

import (
	"context"
	"fmt"
	"unsafe"
)

// Scope is where a handle, query or spawner is made: a [*World], a [*Stage], or
// something that embeds one, such as a system of the engine.
type Scope interface {
	scope() *scope
}

// A scope takes calls, and either applies them or queues them.
type scope struct {
	world *World
	own   queue

	key, name string
	access    access
	labels    context.Context
	readOnly  bool
	sealed    bool
	parallel  bool   // several goroutines are in a loop's body
	twin      *scope // in another world, whose parallel loops count as this one's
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

// repeated reports whether a new process would make the handles that s is making: those of systems,
// and those from before there were any. A presentation may be missing.
func (s *scope) repeated() bool {
	return !s.readOnly && (s != &s.world.own || len(s.world.scopes) == 1)
}

// writer returns s, if it may write.
func (s *scope) writer(operation string, e Entity) *scope {
	if s.readOnly {
		s.refuseWrite(operation, e)
	}
	return s
}

func (s *scope) refuseWrite(operation string, subject any) {
	misuse(operation, subject, s.name+" may only read this world", "use a read-only handle, such as ReadOf")
}

// queue returns where s's calls go now, to be read.
func (s *scope) queue() *queue {
	if s.world.redirect != nil {
		return s.world.redirect
	}
	return &s.own
}

// queueFor returns the queue for a call that is about to be added to it.
func (s *scope) queueFor(o operation, e Entity, c *component) *queue {
	q := s.queue()
	if s.parallel || q.filling || s.world.checking != nil && s.world.checking != s {
		s.refuse(o, e, c)
	}
	return q
}

// routine reports whether a call on e can go straight into s's own queue: no call there concerns
// e, and nothing refuses or redirects it. Most do, and this spares them four calls.
func (s *scope) routine(e Entity) bool {
	return !s.own.spreads && !s.own.named.has(e) && !s.own.filling && !s.parallel && s.world.redirect == nil && s.world.checking == nil
}

func (s *scope) refuse(o operation, e Entity, c *component) {
	if !s.parallel && !s.queue().filling {
		panic(&Trespass{Write: true})
	}
	subject := "entities"
	if !e.IsZero() {
		subject = e.String()
	}
	if c != nil && c != s.world.entities {
		subject = fmt.Sprint(subject, " ", c.Reflect())
	}
	if s.queue().filling {
		misuse(o.String(), subject, "a fill function cannot change the world's structure", "do it after SpawnMany")
	}
	misuse(o.String(), subject, "the body of a parallel loop cannot change the world's structure, or call observers",
		"record it in a component, and act on it in a plain loop")
}

func (s *scope) despawn(e Entity) bool {
	w := s.world
	p, alive := w.store.Find(e)
	if w.locks > 0 {
		if alive && s.routine(e) {
			s.own.push(opDespawn, e, nil, nil)
			return true
		}
		r, ok := s.queue().admit(e)
		if ok {
			s.queueFor(opDespawn, e, nil).push(opDespawn, e, nil, nil)
		}
		return ok && r.spares()
	}
	if !alive {
		return false
	}
	if t := w.owners[p.Chunk()]; t.hooked || w.linked {
		w.despawn(e, p)
		w.flush()
	} else { // destroy, spelt out because it is not inlined
		w.store.Release(e)
		w.len--
		w.vacate(t, p)
	}
	return true
}

// room returns where e's value of c is to be written, if anywhere, and the result of the
// Set. c must not be indirect.
func (s *scope) room(e Entity, c *component) (unsafe.Pointer, bool) {
	w := s.world
	if w.locks > 0 {
		return s.roomInLoop(e, c)
	}
	if p, alive := w.store.Find(e); alive {
		return w.room(e, p, c), true
	}
	return nil, false
}

func (s *scope) roomInLoop(e Entity, c *component) (unsafe.Pointer, bool) {
	r := s.queue().recordOf(e)
	if p, placed := s.world.store.Find(e); placed && c.Has(p) && s.actsAtOnce(r) {
		return s.world.room(e, p, c), true
	}
	if !r.admits() || !s.world.Alive(e) || s.parallel && !r.spares() {
		return nil, false
	}
	return s.queueSet(e, c), r.spares()
}

// actsAtOnce reports whether replacing a component of r's entity can overtake the queue.
func (s *scope) actsAtOnce(r *record) bool {
	return s.world.redirect == nil && (r == nil || !r.touched)
}

func (s *scope) queueSet(e Entity, c *component) unsafe.Pointer {
	q := s.queueFor(opSet, e, c)
	q.push(opSet, e, c, nil)
	return q.valuesOf(c).Extend(1)
}

// incoming returns where the value for setIncoming is to be written.
func (s *scope) incoming(e Entity, c *component) unsafe.Pointer {
	s.queueFor(opSet, e, c)
	return c.incoming()
}

// setIncoming is Set for an indirect component.
func (s *scope) setIncoming(e Entity, c *component) bool {
	w := s.world
	value := c.incoming()
	defer c.Forget(value, 1)
	r, ok := s.queue().admit(e)
	alive := r.spares()
	atOnce := s.actsAtOnce(r)
	if !ok || !s.queue().mayLink(e, c, value) {
		return false
	}
	switch p, placed := w.store.Find(e); {
	case w.locks == 0:
		w.set(e, p, c, value)
		w.flush()
	case placed && c.Has(p) && c.relation == nil && atOnce:
		w.replace(e, p, c, value, &s.own)
	default:
		c.Move(s.queueSet(e, c), value)
	}
	return alive
}

func (s *scope) remove(e Entity, c *component) bool {
	w := s.world
	if w.locks > 0 { // queued even if c is absent: another stage's earlier call may add it
		return s.queueIfAlive(opRemove, e, c)
	}
	if p, alive := w.store.Find(e); alive && c.Has(p) && !c.hooked {
		w.toggle(e, p, c)
		return true
	}
	removed := w.remove(e, c)
	w.flush()
	return removed
}

func (s *scope) turn(e Entity, c *component, off bool) bool {
	w := s.world
	if w.locks == 0 {
		present := w.turn(e, c, off)
		w.flush()
		return present
	}
	if off {
		return s.queueIfAlive(opDisable, e, c)
	}
	return s.queueIfAlive(opEnable, e, c)
}

// queueIfAlive reports whether the call will find its component.
func (s *scope) queueIfAlive(o operation, e Entity, c *component) bool {
	if p, alive := s.world.store.Find(e); alive && p.Chunk() != 0 && s.routine(e) {
		present := c.Has(p)
		s.own.push(o, e, c, nil)
		return present
	}
	r, ok := s.queue().admit(e)
	if !ok {
		return false
	}
	q := s.queueFor(o, e, c)
	q.push(o, e, c, nil)
	return r.spares() && q.stateIn(r, e, c).present
}
