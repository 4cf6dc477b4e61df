package archetype

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Entity is an 8-byte handle that stays dead once its entity is despawned, even
// when the slot is reused. It is comparable, and the zero value is never alive.
// Its methods, such as IsZero, Index and Compare, are at [storage.Entity].
type Entity = storage.Entity

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	store    storage.Store
	entities *component      // the handle in each row; its switch is the entity's
	handles  *storage.Column // its column, one load nearer
	owners   []*table        // by chunk number
	len      int

	// Structural changes are queued while locks is above zero. Each open loop
	// holds one, and Defer holds one on behalf of all the loops inside it.
	locks    int
	deferred bool
	queued   atomic.Bool  // some scope's queue is not empty
	writers  atomic.Int32 // open loops that hold no lock, and may owe stamps
	own      scope
	scopes   []*scope // stages in the order of their making, then own

	// While an observer runs, redirect takes every scope's calls. It is usually
	// reactions, which trades places with reacting when that has been applied.
	redirect, reactions, reacting *queue
	failure                       any // to panic with when the queues are empty

	components []*component // by id
	byType     map[reflect.Type]*component
	byName     map[string]*component
	recipes    recipe
	linked     bool         // some entity has been the target of a link
	relations  []*component // sorted by name
	relating   sync.Mutex   // a spawner may meet a new link type while another stage walks relations
	tracks     []*track
	variables  []*variable // sorted by name

	tables      []*table // in the order of their making
	sorted      []*table // in the order that queries use
	bySignature map[string]*table
	epoch       uint64 // changes when queries must look at the tables again
	rematches   int

	workers       int
	accessVersion int
	checking      *scope // between BeginCheck and EndCheck
	watched       []watched

	doomed  doomed
	scratch scratch
}

// scratch is memory reused from call to call.
type scratch struct {
	signature  signature
	components []*component
	copier     deep.Copier
	restorer   restorer
	selection  selection
	cloner     cloner
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		owners:      []*table{nil},
		byType:      map[reflect.Type]*component{},
		byName:      map[string]*component{},
		bySignature: map[string]*table{},
		epoch:       1,
		workers:     runtime.GOMAXPROCS(0),
	}
	w.entities = &component{Column: w.store.NewColumn(reflect.TypeFor[Entity]()), name: "entities"}
	w.handles = w.entities.Column
	storage.Specialize[Entity](&w.handles.Type)
	w.own = scope{world: w, own: queue{world: w}, key: "world"}
	w.reactions = &queue{world: w}
	w.reacting = &queue{world: w}
	w.scopes = []*scope{&w.own}
	return w
}

func (w *World) scope() *scope { return &w.own }

// Spawn makes an entity from component values, one of each type. Passing them
// as interfaces may allocate; a typed spawner such as [NewSpawner2] does not.
func (w *World) Spawn(components ...any) Entity { return w.own.spawn(components) }

// Despawn removes e and its components, and reports whether e was alive.
func (w *World) Despawn(e Entity) bool { return w.own.despawn(e) }

// Alive reports whether e has been spawned, and its despawn has not been applied.
func (w *World) Alive(e Entity) bool {
	_, ok := w.store.Find(e)
	return ok || w.store.Reserved(e)
}

// Len returns the number of entities, leaving out queued changes.
func (w *World) Len() int { return w.len }

// SetWorkers limits how many goroutines, the caller's included, share the work
// of a query's Parallel. The default is [runtime.GOMAXPROCS].
func (w *World) SetWorkers(n int) {
	if n < 1 {
		panic(fmt.Sprintf("archetype: SetWorkers %d: a loop needs a worker; pass 1 or more", n))
	}
	w.workers = n
}

// Defer runs fn with structural changes queued, as they are inside a loop. They
// are applied when fn returns or panics, unless a loop around it is still open.
// Loops that start inside fn must end inside it.
func (w *World) Defer(fn func()) {
	if w.deferred {
		fn()
		return
	}
	w.deferred = true
	w.locks++
	finished := false
	defer func() {
		if !finished {
			w.touchAll()
		}
		w.touchIfUnfinished()
		w.deferred = false
		w.unlock()
	}()
	fn()
	finished = true
}

// Recover ends the loops that a recovered panic left unfinished, and applies the
// changes that they had queued. Call it outside every loop. Since they may have
// written anything, all tracked components count as changed.
func (w *World) Recover() {
	if !w.deferred && w.locks > 0 {
		w.touchAll()
		w.locks = 1
		w.unlock()
	}
}

// lock opens a loop, and reports whether its end must call unlock.
func (w *World) lock() bool {
	if w.deferred {
		return false
	}
	w.locks++
	return true
}

func (w *World) unlock() {
	if w.locks > 0 {
		w.locks--
	}
	w.flush()
}

// busy returns an error if a loop is open, when the tables must stay as they are.
func (w *World) busy(operation string) error {
	if w.locks == 0 {
		return nil
	}
	return fmt.Errorf("archetype: %s: a loop or a system is unfinished; wait until it ends, or call Recover after a panic in it", operation)
}

// misuse panics. The subject is an entity, a type, or both.
//
//go:noinline
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("archetype: %s %v: %s; %s", operation, subject, reason, remedy))
}
