package engine

import (
	"reflect"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Scope is where an accessor is made: a [*System], a [*World], or what [System.Sim] returns.
type Scope interface {
	archetype.Scope

	// origin returns the scope's world. It also returns the system, if the scope is a system in its own world.
	origin() (*World, *System)
}

// World is an app's simulation or presentation: entities, resources and events.
type World struct {
	*archetype.World

	app            *App
	systems        []*System           // in the order of adding
	channels       map[string]*channel // one for each event type and inbox
	queues         []*eventQueue       // every event queue from which this world drops the events that have been read
	dedupers       []*deduper          // drop repeated events from the queues that are read from outside, after a rollback
	readerQueues   map[string]string   // from the key of each system's event reader to the key of the queue that it reads
	startupReaders []eventReader       // the readers of Startup systems, which never run again, so their events are discarded

	sets   map[Set]switchState          // the on/off switch of each set of systems
	pause  switchState                  // on while the simulation is paused
	states []interface{ change() bool } // a *stateMachine for each AddState

	// Who uses each resource and each type of event. A key is the name under which the world stores it.
	owners  map[key.Key]*System   // by Own
	writers map[key.Key][]*System // by Resource
	readers map[key.Key][]*System // by ReadResource and NewReader
	written map[key.Key]bool      // taken for writing by any scope, even outside systems

	// hierarchy is a *hierarchy, which works out world transforms from parents and children. The interface hides its
	// queries and handles, which every game would otherwise compile again.
	hierarchy interface{ propagate() }
}

func newWorld(a *App, workers int) *World {
	w := &World{World: archetype.NewWorld(), app: a, channels: map[string]*channel{}, readerQueues: map[string]string{}}
	w.sets = map[Set]switchState{}
	w.owners = map[key.Key]*System{}
	w.writers = map[key.Key][]*System{}
	w.readers = map[key.Key][]*System{}
	w.written = map[key.Key]bool{}
	w.pause = w.newSwitch(key.Key{Kind: key.PauseSwitch})
	w.pause.turn(false)
	w.hierarchy = newHierarchy(archetype.NewReadOnlyStage(w.World, "the hierarchy"))
	newHierarchy(w.World)           // declares the transform components for saving, which the read-only stage above does not
	archetype.ReadOf[Name](w.World) // declares Name, so that it can be saved even if no system uses it
	w.SetWorkers(workers)
	return w
}

func (w *World) origin() (*World, *System) { return w, nil }

// noteWriter records that a scope writes a resource. s is its system, or nil.
//
//go:noinline
func (w *World) noteWriter(k key.Key, s *System) {
	w.written[k] = true
	if s != nil {
		w.writers[k] = append(w.writers[k], s)
	}
}

// noteReader records that a system reads a resource or a type of event. s may be nil.
//
//go:noinline
func (w *World) noteReader(k key.Key, s *System) {
	if s != nil {
		w.readers[k] = append(w.readers[k], s)
	}
}

func typeName[T any]() string { return deep.Name(reflect.TypeFor[T]()) }

// keyOf returns the key of the resource, the events or the state of type t.
func keyOf(kind key.Kind, t reflect.Type) key.Key { return key.Key{Kind: kind, Type: deep.Name(t)} }

func compareKeys(a, b key.Key) int { return strings.Compare(a.String(), b.String()) }
