package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

type operation uint8

const (
	opSpawn operation = iota
	opSpawnMany
	opSetAll
	opRemoveAll
	opDespawnAll

	// These concern one entity, and wait for its spawn.
	opDespawn
	opSet
	opRemove
	opEnable
	opDisable
	opSetBundle
	opRemoveBundle
	opCut // of a link that was made to a dead target
)

func (o operation) String() string {
	return [...]string{
		"Spawn", "SpawnMany", "SetAll", "RemoveAll", "DespawnAll",
		"Despawn", "Set", "Remove", "Enable", "Disable", "Set", "Remove", "Remove",
	}[o]
}

// call is one queued change. Its values wait in the queue's buffers, in order.
type call struct {
	entity Entity
	opcode
	component *component
	recipe    *recipe
}

type opcode struct {
	operation operation
	number    int32 // in the queue's batches, if it is one
}

// batch is the rest of a call on many entities.
type batch struct {
	query      *query
	first, len int // in the queue's spawned
}

// queue holds structural changes while the world is locked.
type queue struct {
	world   *World
	calls   []call
	applied int
	values  []*values // by component id
	batches []batch
	spawned []Entity
	shadow  shadow
	filling bool // a fill function holds pointers into the values

	// Most entities get one call, and these spare them the shadow.
	named   entitySet // by some call
	spreads bool      // some call may affect entities that it does not name
}

// values is the queued values of one component, first in, first out.
type values struct {
	storage.Buffer
	taken   int // by apply
	scanned int // by the shadow
}

func (q *queue) push(o operation, e Entity, c *component, r *recipe) {
	if len(q.calls) == 0 {
		q.world.queued.Store(true)
	}
	q.named.add(e)
	q.spreads = q.spreads || o == opDespawn && q.world.linked
	q.calls = append(q.calls, call{e, opcode{o, int32(len(q.batches))}, c, r})
}

func (q *queue) pushBatch(o operation, c *component, r *recipe, b batch) {
	q.push(o, Entity{}, c, r)
	q.batches = append(q.batches, b)
	q.spreads = q.spreads || o != opSpawnMany
}

func (q *queue) valuesOf(c *component) *values {
	if c.id < len(q.values) && q.values[c.id] != nil {
		return q.values[c.id]
	}
	return q.newValues(c)
}

func (q *queue) newValues(c *component) *values {
	q.values = append(q.values, make([]*values, max(0, c.id+1-len(q.values)))...)
	q.values[c.id] = &values{Buffer: storage.MakeBuffer(&c.Type)}
	return q.values[c.id]
}

// oldest returns the next value to be applied.
func (v *values) oldest() unsafe.Pointer { return v.At(v.taken) }

// drop is done with the n oldest values.
func (v *values) drop(n int) {
	v.taken += n
	if v.taken == v.Len() {
		v.Reset()
		v.taken = 0
		v.scanned = 0
	}
}
