package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

func resourceName[T any]() string { return "resource " + typeName[T]() }

// Resource returns the world's one value of type T, which is zero until it is
// written. Keep the pointer: it stays valid, across restores too.
func Resource[T any](in Scope) *T {
	value := archetype.Variable[T](in, resourceName[T]())
	if w, s := in.origin(); s != nil {
		w.writers[resourceName[T]()] = append(w.writers[resourceName[T]()], s)
	}
	return value
}

// ReadResource is [Resource] for a system that does not write it.
func ReadResource[T any](in Scope) *T { return archetype.ReadVariable[T](in, resourceName[T]()) }

// Own is [Resource] for the one system that may write it. Others use [ReadResource]; if one
// takes it for writing, the app does not start. Only systems of [OnEnter] and [OnExit] may
// write it as well, to reset it.
func Own[T any](s *System) *T {
	value := Resource[T](s)
	if name := resourceName[T](); s.world.owners[name] == nil || s.group.phase != transition {
		s.world.owners[name] = s
	}
	return value
}

// Local returns a value of type T that no other system can reach. It is where a
// system keeps what it must remember from one tick to the next.
func Local[T any](s *System) *T {
	return archetype.Variable[T](s, fmt.Sprintf("local %s of %s", typeName[T](), s.key))
}

func (w *World) checkOwners() (err error) {
	for _, name := range slices.Sorted(maps.Keys(w.owners)) {
		for _, s := range w.writers[name] {
			if owner := w.owners[name]; s != owner && s.group.phase != transition {
				err = errors.Join(err, fmt.Errorf("engine: %s takes %s for writing, but %s owns it; use ReadResource, and send the owner an event",
					s.name, shorten(name), owner.name))
			}
		}
	}
	return err
}
