package engine

import (
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
)

// Scope is where a handle is made: a [*System], a [*World], or what [System.Sim] returns.
type Scope interface {
	archetype.Scope

	// origin returns the scope's world, and the system if it is that world's own.
	origin() (*World, *System)
}

// World is an app's simulation or presentation: entities, resources and events.
type World struct {
	*archetype.World

	app      *App
	keys     []string             // of its systems, in the order of adding
	channels map[reflect.Type]any // a *channel of each event type
	queues   []interface{ dropRead() }

	hierarchy *hierarchy
}

func newWorld(a *App, workers int) *World {
	w := &World{World: archetype.NewWorld(), app: a, channels: map[reflect.Type]any{}}
	w.hierarchy = newHierarchy(archetype.NewReadOnlyStage(w.World, "the hierarchy"))
	if workers > 0 {
		w.SetWorkers(workers)
	}
	return w
}

func (w *World) origin() (*World, *System) { return w, nil }

// Resource returns the world's one value of type T, which is zero until it is
// written. Keep the pointer: it stays valid, across restores too.
func Resource[T any](in Scope) *T { return archetype.Variable[T](in, "resource "+typeName[T]()) }

// ReadResource is [Resource] for a system that does not write it.
func ReadResource[T any](in Scope) *T {
	return archetype.ReadVariable[T](in, "resource "+typeName[T]())
}

// Local returns a value of type T that belongs to this system alone. It is where
// a system keeps what it must remember from one tick to the next.
func Local[T any](s *System) *T {
	return archetype.Variable[T](s, fmt.Sprintf("local %s of %s", typeName[T](), s.key))
}

func typeName[T any]() string {
	t := reflect.TypeFor[T]()
	if t.PkgPath() == "" {
		return t.String()
	}
	return t.PkgPath() + "." + t.Name()
}
