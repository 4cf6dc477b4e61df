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

// This file defines World and its lock. The lock is not a mutex. It is a counter that is above zero while a query's
// loop, a system or an observer runs, and structural changes (spawns, despawns, additions and removals) are queued
// meanwhile. Each scope has its own queue. A scope is either the world itself or a stage, which is one system's view of
// the world. A link is a component that refers to another entity. A world that tracks changes marks the rows that a
// loop has written, for the queries that have Changed terms.

// Entity is an 8-byte ID that stays dead once its entity is despawned, even
// when the slot is reused. It is comparable, and the zero value is never alive.
// Its methods, such as IsZero, Index and Compare, are at [storage.Entity].
type Entity = storage.Entity

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	store        storage.Store
	entities     *component      // a pseudo-component that holds each row's Entity; disabling it disables the entity
	entityColumn *storage.Column // the same as entities.Column; the copy saves one pointer dereference
	chunkTables  []*table        // the table that owns each chunk, by chunk number
	len          int             // the number of entities that have a row
	marker       marker          // for telling which blocks are unchanged

	// Structural changes are queued while locks is above zero. Each open loop
	// holds one lock, and Defer holds one on behalf of all the loops inside it.
	locks          int
	deferred       bool         // Defer or an observer is running
	queued         atomic.Bool  // some queue is not empty, or failure is set
	openWriteLoops atomic.Int32 // open loops inside Defer whose writes are not yet marked as changes
	rootScope      scope        // receives the calls that are made on the World itself
	scopes         []*scope     // the stages in the order of their making, then rootScope

	// The changes that observers make are queued, and applied in rounds. observerRound is the round being applied, and
	// observerCalls collects the next. While an observer runs, every scope's calls go to the queue redirect, which is
	// usually observerCalls.
	redirect, observerCalls, observerRound *queue
	failure                                any // a panic, such as an observer's, held back until the queues are empty

	components     []*component // by id
	byType         map[reflect.Type]*component
	byName         map[string]*component
	layouts        layout                // the root of the tree that caches the lists of types passed to spawns
	spawnedStructs map[reflect.Type]bool // the structs of the struct spawners, which are no components
	layoutCache    *layoutCache          // made by the first Spawn
	hasLinks       bool                  // some entity has been the target of a link
	relations      []*component          // the components that are links, sorted by name
	relationsMu    sync.Mutex            // a spawner may meet a new link type while another stage walks relations
	trackers       []*tracker            // the change trackers of all components
	variables      []*variable           // the named values that belong to no entity, such as resources; sorted by name

	removalReaders map[string]int // how many logs of removals have each name, apart from its running number

	tables      []*table          // in the order of their making
	allSorted   []*table          // the tables that existed at the last allTables, in the order of queries
	awake       awakeTables       // the tables that queries visit
	bySignature map[string]*table // by the bytes of a bit set of the table's component ids
	epoch       uint64            // changes when queries must look for new tables
	rematches   int               // changes when queries must look at all tables again

	workers       int       // see SetWorkers
	accessVersion int       // see Stage.AccessVersion
	running       *scope    // in checked mode, the stage that is between BeginCheck and EndCheck
	checking      *scope    // the same stage, or nil if it may write anything and so is not restricted
	guarded       []guarded // what that stage must not write

	despawning despawnSet // the despawn in progress
	scratch    scratch
}

// scratch is memory reused from call to call.
type scratch struct {
	signature  signature
	components []*component
	copier     deep.Copier
	memos      hashMemos
	changed    changedEntities
	restorer   restorer
	selection  selection
	cloner     cloner
	sorter     sorter
	mover      mover
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		chunkTables: []*table{nil}, // no table has chunk 0, which stands for "no row"
		byType:      map[reflect.Type]*component{},
		byName:      map[string]*component{},
		bySignature: map[string]*table{},
		epoch:       1, // a new query has 0, and so looks for tables
		workers:     runtime.GOMAXPROCS(0),
	}
	w.entities = &component{Column: w.store.NewColumn(reflect.TypeFor[Entity]()), name: "entities", isEntity: true}
	w.entityColumn = w.entities.Column
	storage.Specialize[Entity](&w.entityColumn.Type) // copy its values with typed code, not by reflection
	w.rootScope = scope{world: w, ownQueue: queue{world: w}, key: "world"}
	w.observerCalls = &queue{world: w}
	w.observerRound = &queue{world: w}
	w.scopes = []*scope{&w.rootScope}
	return w
}

func (w *World) scope() *scope { return &w.rootScope }

// Spawn makes an entity from component values, one of each type. Passing them
// as interfaces may allocate; a typed spawner, such as [NewSpawner2] or [NewStructSpawner], does not.
func (w *World) Spawn(components ...any) Entity { return w.rootScope.spawn(components) }

// Despawn removes e and its components, and reports whether e was alive.
func (w *World) Despawn(e Entity) bool { return w.rootScope.despawn(e) }

// Alive reports whether e has been spawned, and its despawn has not been applied.
func (w *World) Alive(e Entity) bool {
	_, ok := w.store.Find(e)
	return ok || w.store.Reserved(e) // a queued spawn has only reserved its entity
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
	w.sweepIfDue()
	w.deferred = true
	w.locks++
	finished := false
	defer func() {
		if !finished { // fn has panicked, and may have written rows that no loop has marked
			w.markAllChanged()
		}
		w.markChangedIfUnfinished() // the same, if fn recovered from a panic in one of its loops
		w.deferred = false
		w.unlock()
	}()
	fn()
	finished = true
}

// Recover ends the loops that a recovered panic left unfinished, and applies the changes that those loops had
// queued. Call it outside every loop. The loops may have written anything, so all tracked components then count as
// changed.
func (w *World) Recover() {
	if !w.deferred && w.locks > 0 {
		w.markAllChanged()
		w.locks = 1
		w.unlock()
	}
}

// lock is called when a loop begins. It reports whether the loop must call unlock when it ends. Inside Defer,
// loops take no lock of their own.
func (w *World) lock() bool {
	if w.deferred {
		return false
	}
	w.locks++
	return true
}

// unlock gives up one lock, and applies the queued changes if that was the last.
func (w *World) unlock() {
	if w.locks > 0 {
		w.locks--
	}
	w.flush()
}

// errIfLocked returns an error while a loop is open, because the tables must not change under a loop.
func (w *World) errIfLocked(operation string) error {
	if w.locks == 0 {
		return nil
	}
	return fmt.Errorf("archetype: %s: a loop or a system is unfinished; wait until it ends, or call Recover after a panic in it", operation)
}

// misuse panics with a message that names the operation, its subject, the reason and a remedy. The subject is an
// entity, a type, or both.
//
//go:noinline
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("archetype: %s %v: %s; %s", operation, subject, reason, remedy))
}
