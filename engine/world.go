package engine

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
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
	keys     []string       // of its systems, in the order of adding
	channels map[string]any // a *channel for each event type and inbox
	queues   []interface{ dropRead() }
	dedupers []deduper         // of the queues that are read from outside
	places   map[string]string // the names of the systems' readers, and of the events that each reads
	spent    []mailbox         // Startup's readers, which never run again, and so must hold nothing back

	sets    map[Set]flag
	pause   flag
	states  []interface{ change() bool }
	owners  map[string]*System // of resources, by name
	writers map[string][]*System

	hierarchy *hierarchy
}

func newWorld(a *App, workers int) *World {
	w := &World{World: archetype.NewWorld(), app: a, channels: map[string]any{}, places: map[string]string{}}
	w.sets = map[Set]flag{}
	w.owners = map[string]*System{}
	w.writers = map[string][]*System{}
	w.pause = w.newSwitch("the pause")
	w.pause.turn(false)
	w.hierarchy = newHierarchy(archetype.NewReadOnlyStage(w.World, "the hierarchy"))
	newHierarchy(w.World)           // declares its components, which a read-only stage does not
	archetype.ReadOf[Name](w.World) // so that it can be saved, though no system names it
	w.SetWorkers(workers)
	return w
}

func (w *World) origin() (*World, *System) { return w, nil }

func typeName[T any]() string { return deep.Name(reflect.TypeFor[T]()) }
