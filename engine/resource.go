package engine

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// Resources and locals are world variables: named values that belong to no entity, and that snapshots include. A
// variable's name is made from a key.Key. A scope's origin is its world, and its system if it has one there. The world
// notes who reads and writes each resource, to check [Own] and to warn of reads in the wrong world.

// Resource returns the world's one value of type T, which is zero until it is
// written. Keep the pointer: it stays valid, across restores too.
func Resource[T any](in Scope) *T {
	k := keyOf(key.Resource, reflect.TypeFor[T]())
	value := archetype.Variable[T](in, k.String())
	w, s := in.origin()
	w.noteWriter(k, s)
	return value
}

// ReadResource is [Resource] for a system that does not write it.
func ReadResource[T any](in Scope) *T {
	k := keyOf(key.Resource, reflect.TypeFor[T]())
	value := archetype.ReadVariable[T](in, k.String())
	w, s := in.origin()
	w.noteReader(k, s)
	return value
}

// Own is [Resource] for the one system that may write it. Others use [ReadResource]; if one
// takes it for writing, the app does not start. Only systems of [OnEnter] and [OnExit] may
// write it as well, to reset it.
func Own[T any](s *System) *T {
	value := Resource[T](s)
	s.own(reflect.TypeFor[T]())
	return value
}

// own makes s the owner of the resource of type t.
func (s *System) own(t reflect.Type) {
	k := keyOf(key.Resource, t)
	// A system of OnEnter or OnExit, whose phase is transition, does not displace an existing owner.
	if s.world.owners[k] == nil || s.group.phase != transition {
		s.world.owners[k] = s
	}
}

// Local returns a value of type T that no other system can reach. It is where a
// system keeps what it must remember from one tick to the next.
//
// Each call gives another value, and saves tell the values of one type apart by the order of the calls. The count
// starts again after the set-up functions of the system's [When] conditions. So the first Local of a type in the
// conditions and the first in the system itself are the same value.
func Local[T any](s *System) *T { return archetype.Variable[T](s, s.nextLocal(typeName[T]())) }

// nextLocal returns the name of the variable for the system's next Local of the named type.
func (s *System) nextLocal(typeName string) string {
	if s.locals == nil {
		s.locals = map[string]int{}
	}
	s.locals[typeName]++
	return key.Key{Kind: key.Local, System: s.id, Type: typeName, Ordinal: s.locals[typeName]}.String()
}

// Service returns the app's one value of type T that is in neither world, and is zero until it is written. It is how a
// set-up function finds what an add-on has installed, such as the live state behind [Attach]. The value is not hashed,
// saved or restored, and the scheduler does not keep apart the systems that use it. Do not call Service in a system's work.
func Service[T any](in Scope) *T {
	w, _ := in.origin()
	t := reflect.TypeFor[T]()
	if w.app.services[t] == nil {
		w.app.services[t] = new(T)
	}
	return w.app.services[t].(*T)
}

// checkOwners fails if a system writes a resource that another has taken with [Own].
func (w *World) checkOwners() (err error) {
	for _, k := range slices.SortedFunc(maps.Keys(w.owners), compareKeys) {
		owner := w.owners[k]
		for _, s := range w.writers[k] {
			if s != owner && s.group.phase != transition {
				err = errors.Join(err, fmt.Errorf("engine: %s takes %s for writing, but %s owns it; use ReadResource, and send the owner an event",
					s.name, shorten(k.String()), owner.name))
			}
		}
	}
	return err
}
