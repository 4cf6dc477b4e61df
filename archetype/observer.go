package archetype

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype/crew"
)

// This file implements observers: functions that are called when a component is added, replaced, removed, enabled or
// disabled. The world is locked while an observer runs, so the changes that the observer makes are queued.

// event is a kind of change that can be observed.
type event uint8

const (
	eventAdd event = iota
	eventSet
	eventRemove
	eventEnable
	eventDisable
	eventDespawn
	events // the number of kinds
)

// observer is one function that was passed to OnAdd or the like, without its type.
type observer struct {
	call    func(e Entity, value unsafe.Pointer)
	stopped bool
}

// OnAdd calls fn after an entity gets the component T: by a spawn, a clone or a Set. It returns a function that
// stops the observer.
//
// An observer is called exactly once for each change, whether the change is single, batched, queued or cascaded. A
// restore calls no observer.
//
// An observer may change the world. Its changes are queued, followed by the changes of any observers that they trigger.
// All of these are applied before the next change from outside an observer.
func OnAdd[T any](in Scope, fn func(e Entity, value T)) (stop func()) {
	return observeValue("OnAdd", in, eventAdd, fn)
}

// OnSet calls fn after a Set replaces an entity's T. A write through a pointer is not a Set; [Changed] finds such
// writes. See [OnAdd].
func OnSet[T any](in Scope, fn func(e Entity, old, value T)) (stop func()) {
	c := observed[T]("OnSet", in, fn == nil)
	return in.scope().world.observe(c, eventSet, func(e Entity, value unsafe.Pointer) {
		fn(e, *(*T)(c.outgoing()), *(*T)(value)) // outgoing holds a copy of the replaced value
	})
}

// OnRemove calls fn before an entity loses T, by despawning too. All its components
// can still be read. See [OnAdd].
func OnRemove[T any](in Scope, fn func(e Entity, value T)) (stop func()) {
	return observeValue("OnRemove", in, eventRemove, fn)
}

// OnDespawn calls fn before an entity that has T is despawned, and before [OnRemove]. The entities that die with
// it can still be read too. See [OnAdd].
func OnDespawn[T any](in Scope, fn func(e Entity, value T)) (stop func()) {
	return observeValue("OnDespawn", in, eventDespawn, fn)
}

// OnDisable calls fn after queries cease to see an entity's T, because the component or the whole entity was
// disabled. See [OnAdd].
func OnDisable[T any](in Scope, fn func(e Entity, value T)) (stop func()) {
	return observeValue("OnDisable", in, eventDisable, fn)
}

// OnEnable is the opposite of [OnDisable]. A component starts enabled, without a call.
func OnEnable[T any](in Scope, fn func(e Entity, value T)) (stop func()) {
	return observeValue("OnEnable", in, eventEnable, fn)
}

func observeValue[T any](operation string, in Scope, event event, fn func(Entity, T)) func() {
	c := observed[T](operation, in, fn == nil)
	return in.scope().world.observe(c, event, func(e Entity, value unsafe.Pointer) { fn(e, *(*T)(value)) })
}

// observed returns the component for a new observer of T. It panics if the observer's function is missing, or if
// no observer may be added now.
func observed[T any](operation string, in Scope, missing bool) *component {
	if missing {
		misuse(operation, reflect.TypeFor[T](), "the function is nil", "pass one")
	}
	if in.scope().world.redirect != nil {
		misuse(operation, reflect.TypeFor[T](), "an observer is running", "add observers outside them")
	}
	in.scope().declare(operation, reflect.TypeFor[T](), true) // panics if the scope is read-only, or its set-up is over
	return ref[T]().resolve(in.scope())
}

// observe adds an observer of c, and returns the function that stops it.
func (w *World) observe(c *component, event event, call func(Entity, unsafe.Pointer)) (stop func()) {
	o := &observer{call: call}
	if list := c.observers[event]; len(list) == cap(list) {
		// Growing copies the list anyway, so that is the time to drop stopped observers.
		list = withoutStopped(list)
		c.observers[event] = slices.Grow(list, len(list))
	}
	c.observers[event] = append(c.observers[event], o)
	w.enableFeatures(c) // take c off the fast paths, which call no observers
	w.accessVersion++   // an observer may do anything, so the scheduler must check again which systems conflict
	return func() {
		o.stopped = true
		// Inside World.Defer, systems on other goroutines may be using c. deliver then drops the observer later.
		if !w.deferred {
			o.call = nil // o may stay listed for a while, and must keep nothing alive
			w.trimStopped(c, event)
		}
	}
}

// trimStopped removes the stopped observers from the front of an event's list, which takes no copying. The list is
// then empty unless an observer is left. deliver and observe drop the other stopped ones.
func (w *World) trimStopped(c *component, event event) {
	list := c.observers[event]
	for len(list) > 0 && list[0].stopped {
		list = list[1:]
	}
	w.setObservers(c, event, list)
}

// withoutStopped returns the observers that are not stopped. It makes a new list, because deliver may be walking the
// old one.
func withoutStopped(list []*observer) []*observer {
	return slices.DeleteFunc(slices.Clone(list), func(o *observer) bool { return o.stopped })
}

// setObservers replaces an event's list with one from which observers have been dropped.
func (w *World) setObservers(c *component, event event, list []*observer) {
	c.observers[event] = list
	c.indirect = c.needsValues() // whether a Set must still pass c's value through a scratch buffer
	w.accessVersion++
}

// notify calls c's observers of an event, if there are any, for entities that all have c.
func (w *World) notify(event event, c *component, entities ...Entity) {
	if len(c.observers[event]) > 0 {
		w.deliver(event, c, w.observerCalls, entities...)
	}
}

// deliver calls c's observers of an event, for each of the entities. The world is locked meanwhile, as by Defer,
// and the calls of every scope go to the given queue.
func (w *World) deliver(event event, c *component, observerCalls *queue, entities ...Entity) {
	deferred := w.deferred
	w.locks++
	w.deferred = true
	w.redirect = observerCalls

	for _, e := range entities {
		dropped := false
		for _, o := range c.observers[event] {
			if !o.stopped {
				w.callObserver(o, e, c.Find(e))
			} else if !dropped {
				w.setObservers(c, event, withoutStopped(c.observers[event]))
				dropped = true
			}
		}
	}
	w.deferred = deferred
	w.redirect = nil
	if !deferred {
		w.markChangedIfUnfinished() // for change tracking, in case an observer recovered from a panic in a loop
	}
	w.locks--
	if w.locks == 0 {
		w.store.Commit() // the change in progress may go on to spawn or despawn, so no ID may stay reserved
	}
}

// callObserver calls one observer. If the observer panics, the panic is held back until the change in progress is
// complete.
func (w *World) callObserver(o *observer, e Entity, value unsafe.Pointer) {
	defer func() {
		if value := recover(); value != nil {
			w.markAllChanged() // for change tracking: what the observer wrote is not known
			w.fail(crew.Caught(value, "an observer"))
		}
	}()
	o.call(e, value)
}

// fail records a value to panic with once the queues are empty. Only the first is kept.
func (w *World) fail(failure any) {
	if w.failure == nil {
		w.failure = failure
		w.queued.Store(true)
	}
}
