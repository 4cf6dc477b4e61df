package archetype

import (
	"context"
	"fmt"
	"unsafe"
)

// This file decides whether each change to a world is applied at once or queued. Changes are queued while the world is
// locked (World.locks > 0), which it is inside a query's loop, a system or an observer. A stage is one system's view of
// a world. An entity's pending state is what the queued calls will do to it. A component is indirect if it is a link or
// has OnAdd or OnSet observers; a link is a component that refers to another entity.
//
// In checked mode, World.running is the stage whose system is running, and checkDespawn, checkSet and checkRemove
// report its calls that clash with an earlier stage's queue. World.checking is the same stage, unless it may write
// anything.

// Scope is where an accessor, such as a handle, a query or a spawner, is made: a [*World], a [*Stage], or
// something that embeds one, such as a system of the engine.
type Scope interface {
	scope() *scope
}

// A scope receives the calls that change a world. It applies them at once, or queues them while the world is
// locked. The world has one scope, and so has each stage.
type scope struct {
	world    *World
	ownQueue queue
	stage    *Stage // nil for the world's scope

	key      string          // names the scope's state in snapshots
	name     string          // for messages
	access   access          // what its accessors read and write
	labels   context.Context // profiler labels for the workers of its parallel loops
	readOnly bool
	sealed   bool   // no more accessors may be made
	parallel bool   // several goroutines are in a loop's body
	paired   *scope // the same system's scope in another world; see Stage.Pair

	tally   *Tally   // nil unless the stage adds up its work
	clashes clashLog // filled only while the stage is checked
	sample  sample   // copies of memory that catch a read-only stage's writes
}

// declare panics unless s may make a new accessor now.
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

// reproducible reports whether a new run of the same program would also make the accessors that s is making. That holds
// for the accessors of stages, and for the world's own from before it had a stage. It does not hold for a read-only
// stage, because a process may run without the presentation systems that use such stages.
func (s *scope) reproducible() bool {
	return !s.readOnly && (s != &s.world.rootScope || len(s.world.scopes) == 1)
}

// requireWritable returns s, and panics if s is read-only.
func (s *scope) requireWritable(operation string, e Entity) *scope {
	if s.readOnly {
		s.refuseWrite(operation, e)
	}
	return s
}

func (s *scope) refuseWrite(operation string, subject any) {
	misuse(operation, subject, s.name+" may only read this world", "use a read-only handle, such as ReadOf")
}

// queue returns the queue that receives s's calls now: its own, or the observers' queue while an observer runs. Use it
// to read; to add a call, use queueFor.
func (s *scope) queue() *queue {
	if s.world.redirect != nil {
		return s.world.redirect
	}
	return &s.ownQueue
}

// queueFor returns the queue that receives s's calls now, and panics if no call may be added to it. The arguments are
// for the message. No call may be added inside a parallel loop, inside a fill or key function, or through
// another scope than the one being checked.
func (s *scope) queueFor(o operation, e Entity, c *component) *queue {
	q := s.queue()
	if s.parallel || q.refusal != "" || s.world.checking != nil && s.world.checking != s {
		s.refuse(o, e, c)
	}
	return q
}

// canQueueDirectly is the fast path for queued calls. It reports whether a call on e can go straight into s's own
// queue: no queued call concerns e, and nothing checks or redirects the call. That is the usual case, and the
// test saves four function calls.
func (s *scope) canQueueDirectly(e Entity) bool {
	return !s.ownQueue.affectsOthers && !s.ownQueue.named.has(e) && s.ownQueue.refusal == "" &&
		!s.parallel && s.world.redirect == nil && s.world.running == nil
}

// refuse panics with the reason why queueFor rejected a call.
func (s *scope) refuse(o operation, e Entity, c *component) {
	if !s.parallel && s.queue().refusal == "" { // a checked stage has made a change through another scope
		panic(&Trespass{Write: true})
	}

	subject := "entities"
	if !e.IsZero() {
		subject = e.String()
	}
	if c != nil && c != s.world.entities {
		subject = fmt.Sprint(subject, " ", c.Reflect())
	}

	switch s.queue().refusal {
	case refusalFill:
		misuse(o.String(), subject, refusalFill, "do it after SpawnMany")
	case refusalKey:
		misuse(o.String(), subject, refusalKey, "do it before or after SortBy")
	}
	misuse(o.String(), subject, "the body of a parallel loop cannot change the world's structure, or call observers",
		"record it in a component, and act on it in a plain loop")
}

// despawn implements Despawn.
func (s *scope) despawn(e Entity) bool {
	w := s.world
	p, alive := w.store.Find(e)
	if w.locks > 0 {
		if alive && s.canQueueDirectly(e) {
			s.ownQueue.push(opDespawn, e, nil, nil)
			return true
		}

		// ok is false if e is dead, or a Despawn of it is queued. An entity that is only predicted to die, by a batch
		// or along links, does not survive but still takes calls.
		pending, ok := s.queue().shouldQueue(e)
		if ok {
			s.queueFor(opDespawn, e, nil).push(opDespawn, e, nil, nil)
		}
		despawns := ok && pending.survives()
		if despawns && w.running != nil {
			w.checkDespawn(e)
		}
		return despawns
	}
	if !alive {
		return false
	}
	if t := w.chunkTables[p.Chunk()]; t.usesFeatures || w.hasLinks { // there may be observers, or links to follow
		w.despawn(e, p)
		w.flush()
	} else { // a copy of World.destroy, which the compiler does not inline
		w.store.Release(e)
		w.len--
		w.removeRow(t, p)
	}
	return true
}

// prepareSet does all of Set but the writing of the value. It returns where the caller must write the value, or
// nil if the Set has no effect, and what Set returns. c must not be indirect.
func (s *scope) prepareSet(e Entity, c *component) (unsafe.Pointer, bool) {
	w := s.world
	if w.locks > 0 {
		return s.prepareSetInLoop(e, c)
	}
	if p, alive := w.store.Find(e); alive {
		return w.prepareSet(e, p, c), true
	}
	return nil, false
}

// prepareSetInLoop is prepareSet for a locked world. A value that replaces another goes straight into the row if
// it can, and any other goes into the queue.
func (s *scope) prepareSetInLoop(e Entity, c *component) (unsafe.Pointer, bool) {
	p, placed := s.world.store.Find(e)
	if placed && !c.Has(p) && s.canQueueDirectly(e) {
		s.ownQueue.push(opSet, e, c, nil)
		return s.ownQueue.valuesOf(c).Extend(1), true
	}

	pending := s.queue().pendingOf(e)
	if placed && c.Has(p) && s.actsAtOnce(pending) {
		if s.world.running != nil {
			s.world.checkSet(e, c)
		}
		return s.world.prepareSet(e, p, c), true
	}

	// A parallel loop cannot queue a call, so there a Set on an entity with a pending despawn does nothing.
	if !pending.takesCalls() || !s.world.Alive(e) || s.parallel && !pending.survives() {
		return nil, false
	}
	return s.queueSet(e, c), pending.survives()
}

// actsAtOnce reports whether a Set may replace a component of an entity without being queued. It may not inside
// an observer, or after a queued call that affects the entity, which must act first.
func (s *scope) actsAtOnce(pending *pendingEntity) bool {
	return s.world.redirect == nil && (pending == nil || !pending.changed)
}

// queueSet queues a Set, and returns where the caller must write its value.
func (s *scope) queueSet(e Entity, c *component) unsafe.Pointer {
	q := s.queueFor(opSet, e, c)
	q.push(opSet, e, c, nil)
	return q.valuesOf(c).Extend(1)
}

// incoming returns where the caller must write the value before it calls setIncoming. It panics if no call may be
// queued in s now.
func (s *scope) incoming(e Entity, c *component) unsafe.Pointer {
	s.queueFor(opSet, e, c)
	return c.incoming()
}

// setIncoming implements Set for an indirect component, whose value the caller has written at incoming.
func (s *scope) setIncoming(e Entity, c *component) bool {
	w := s.world
	value := c.incoming()
	defer c.Forget(value, 1)
	pending, ok := s.queue().shouldQueue(e)
	alive := pending.survives()
	atOnce := s.actsAtOnce(pending)
	if !ok || !s.queue().mayLink(e, c, value) {
		return false
	}
	p, placed := w.store.Find(e)
	switch {
	case w.locks == 0:
		w.set(e, p, c, value)
		w.flush()
	case placed && c.Has(p) && c.relation == nil && atOnce:
		if w.running != nil {
			w.checkSet(e, c)
		}
		w.replace(e, p, c, value, &s.ownQueue)
	default:
		c.Move(s.queueSet(e, c), value)
	}
	return alive
}

// remove implements Remove.
func (s *scope) remove(e Entity, c *component) bool {
	w := s.world
	if w.locks > 0 {
		// The call is queued even if c is absent, because another stage's earlier call may add it.
		return s.queueIfAlive(opRemove, e, c)
	}
	if p, alive := w.store.Find(e); alive && c.Has(p) && !c.usesFeatures {
		w.addOrRemove(e, p, c)
		return true
	}
	removed := w.remove(e, c)
	w.flush()
	return removed
}

// setDisabled implements Disable and Enable. For a whole entity, c is World.entities.
func (s *scope) setDisabled(e Entity, c *component, disabled bool) bool {
	w := s.world
	if w.locks == 0 {
		present := w.setDisabled(e, c, disabled)
		w.flush()
		return present
	}
	if disabled {
		return s.queueIfAlive(opDisable, e, c)
	}
	return s.queueIfAlive(opEnable, e, c)
}

// queueIfAlive queues a Remove, Enable or Disable of e's component c, unless e is dead. It reports whether e will
// have c when the call is applied.
func (s *scope) queueIfAlive(o operation, e Entity, c *component) bool {
	if p, alive := s.world.store.Find(e); alive && p.Chunk() != 0 && s.canQueueDirectly(e) { // chunk 0: no row yet
		present := c.Has(p)
		s.ownQueue.push(o, e, c, nil)
		return present
	}
	pending, ok := s.queue().shouldQueue(e)
	if !ok {
		return false
	}
	q := s.queueFor(o, e, c)
	q.push(o, e, c, nil)
	present := pending.survives() && q.predictedStateOf(pending, e, c).present
	if present && o == opRemove && s.world.running != nil {
		s.world.checkRemove(q, e, c)
	}
	return present
}
