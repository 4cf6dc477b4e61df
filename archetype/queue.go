package archetype

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file defines the queue of structural changes. While a query's loop, a system or an observer runs, the world is
// locked, and each spawn, despawn, addition or removal is stored here as a call. apply.go applies the calls. A batch is
// a SetAll, RemoveAll or DespawnAll. A bundle sets or removes several components of one entity at once. A link is a
// component that refers to another entity, and may despawn its own entity with that target.

// operation is the kind of a queued call.
type operation uint8

const (
	opSpawn operation = iota
	opSpawnMany
	opSetAll
	opRemoveAll
	opDespawnAll
	opSort

	// The operations from here on concern one entity. If that entity's spawn is queued, they wait for it.
	opDespawn
	opSet
	opRemove
	opEnable
	opDisable
	opSetBundle
	opRemoveBundle
	opCutLink // removes a link whose target was already dead
)

func (o operation) String() string {
	return [...]string{
		"Spawn", "SpawnMany", "SetAll", "RemoveAll", "DespawnAll", "SortBy",
		"Despawn", "Set", "Remove", "Enable", "Disable", "Set", "Remove", "Remove",
	}[o]
}

// call is one queued change. The component values that it needs wait in queue.values, in the order of the calls.
type call struct {
	entity Entity
	opcode
	component *component // for a call on one component
	layout    *layout    // the component types of a spawn or a bundle
}

// opcode groups two fields of a call, so that a call has four fields and the compiler keeps it in registers.
type opcode struct {
	operation  operation
	batchIndex int32 // the index in queue.batches, for a call on many entities
}

// batchCall holds the further arguments of a call on many entities.
type batchCall struct {
	query      *query    // for SetAll, RemoveAll, DespawnAll and SortBy
	reader     keyReader // for SortBy: the typed query
	key        any       // for SortBy: the key function, whose type only the reader knows
	first, len int       // for SpawnMany: its entities' range in queue.spawned
}

// queue holds structural changes while the world is locked.
type queue struct {
	world   *World
	calls   []call
	applied int           // how many of the calls have been applied
	values  []*valueQueue // by component id
	batches []batchCall
	spawned []Entity     // the entities of queued SpawnMany calls
	pending pendingState // a prediction of the calls' effects, built on demand
	refusal string       // while it is not empty, no call may be added, for this reason

	// Most entities get only one call. These two fields show that no earlier call concerns an entity, without building
	// the pending state.
	named         entitySet // the entities that some call names
	affectsOthers bool      // some call may affect entities that it does not name: a batch, or a despawn with links
	setsLinks     bool      // some call sets a link on an entity that may have sources of its own

	// While shared is set, the bodies of a parallel loop hold sharedMu to read the pending state.
	shared   bool
	sharedMu sync.Mutex
}

// The reasons why a queue may refuse calls.
const (
	refusalFill = "a fill function cannot change the world's structure" // it holds pointers into the queued values
	refusalKey  = "a key function cannot change the world's structure"
)

// valueQueue holds the queued values of one component, first in, first out.
type valueQueue struct {
	storage.Buffer
	taken   int // how many values have been applied
	scanned int // how many values the pending state covers
}

// push adds a call. The caller adds the call's values.
func (q *queue) push(o operation, e Entity, c *component, l *layout) {
	if len(q.calls) == 0 {
		q.world.queued.Store(true)
	}
	q.named.add(e)
	if q.world.hasLinks && !q.affectsOthers {
		q.watchForCascades(o, e, c, l)
	}
	q.calls = append(q.calls, call{
		entity:    e,
		opcode:    opcode{operation: o, batchIndex: int32(len(q.batches))},
		component: c,
		layout:    l,
	})
}

// watchForCascades sets affectsOthers if a new call is a despawn that may cascade along links. That is so if e is the
// target of a link, or may become one. The world's links can change while the calls of observers wait.
func (q *queue) watchForCascades(o operation, e Entity, c *component, l *layout) {
	switch o {
	case opSet:
		q.setsLinks = q.setsLinks || c.relation != nil
	case opSetBundle:
		q.setsLinks = q.setsLinks || slices.ContainsFunc(l.components, func(c *component) bool { return c.relation != nil })
	case opDespawn:
		q.affectsOthers = q.setsLinks || q == q.world.observerCalls || isTargetIn(q.world.linkComponents(), e)
	default:
	}
}

// isTargetIn reports whether e is the target of an applied link, of any of the given components.
func isTargetIn(links []*component, e Entity) bool {
	return slices.ContainsFunc(links, func(c *component) bool { return c.relation.node(e.Index()).first != 0 })
}

// pushBatch adds a call on many entities.
func (q *queue) pushBatch(o operation, c *component, l *layout, b batchCall) {
	q.push(o, Entity{}, c, l)
	q.batches = append(q.batches, b)
	q.affectsOthers = q.affectsOthers || o != opSpawnMany && o != opSort
}

// valuesOf returns the queued values of c.
func (q *queue) valuesOf(c *component) *valueQueue {
	if c.id < len(q.values) && q.values[c.id] != nil {
		return q.values[c.id]
	}
	return q.newValues(c)
}

func (q *queue) newValues(c *component) *valueQueue {
	q.values = append(q.values, make([]*valueQueue, max(0, c.id+1-len(q.values)))...)
	q.values[c.id] = &valueQueue{Buffer: storage.MakeBuffer(&c.Type)}
	return q.values[c.id]
}

// oldest returns the next value to be applied.
func (v *valueQueue) oldest() unsafe.Pointer { return v.At(v.taken) }

// drop discards the n oldest values.
func (v *valueQueue) drop(n int) {
	v.taken += n
	if v.taken == v.Len() {
		v.Reset()
		v.taken = 0
		v.scanned = 0
	}
}
