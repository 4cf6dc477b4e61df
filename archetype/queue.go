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
	q.batches, q.spreads = append(q.batches, b), true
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
	if v.taken += n; v.taken == v.Len() {
		v.Reset()
		v.taken, v.scanned = 0, 0
	}
}

// flush applies what is queued, if no loop is open.
func (w *World) flush() {
	if w.queued.Load() && w.locks == 0 {
		w.applyQueues()
	}
}

// applyQueues may have to leave a queue, and come back to it: a call can concern an
// entity whose spawn is in a later one. That cannot deadlock, because the oldest of
// all calls can always go.
func (w *World) applyQueues() {
	w.store.Commit()
	for waiting := true; waiting; {
		w.react()
		waiting = false
		for _, s := range w.scopes {
			for len(s.own.calls) > 0 && s.own.step() {
				if len(w.reactions.calls)+len(w.reacting.calls) > 0 {
					w.react()
				}
			}
			waiting = waiting || len(s.own.calls) > 0
		}
	}
	w.queued.Store(false)
	if failure := w.failure; failure != nil {
		w.failure = nil
		panic(failure)
	}
}

// react applies observers' changes, then those of the observers that these set off, and so on.
func (w *World) react() {
	for {
		if len(w.reacting.calls) == 0 {
			w.reacting, w.reactions = w.reactions, w.reacting
		}
		if len(w.reacting.calls) == 0 || !w.reacting.step() {
			return
		}
	}
}

// step applies the next call, and reports false if that must wait.
func (q *queue) step() bool {
	c := &q.calls[q.applied]
	if c.operation < opDespawn {
		q.applyToMany(c)
	} else if p, alive := q.world.store.Find(c.entity); !alive {
		q.dropValues(c)
	} else if p.Chunk() != 0 {
		q.applyToOne(c, p)
	} else {
		return false
	}
	q.named.clearAround(c.entity)
	if q.applied++; q.applied == len(q.calls) {
		clear(q.batches)
		q.calls, q.applied, q.batches, q.spawned = q.calls[:0], 0, q.batches[:0], q.spawned[:0]
		q.shadow.reset()
		q.spreads = false
	}
	return true
}

func (q *queue) applyToOne(c *call, p storage.Place) {
	w := q.world
	switch c.operation {
	case opDespawn:
		w.despawn(c.entity, p)
	case opSet:
		if value := q.values[c.component.id].oldest(); !c.component.indirect {
			c.component.Move(w.room(c.entity, p, c.component), value)
		} else if !w.refusesCycle(c.entity, c.component, value) {
			w.set(c.entity, p, c.component, value)
		}
	case opRemove:
		w.remove(c.entity, c.component)
	case opEnable, opDisable:
		w.turn(c.entity, c.component, c.operation == opDisable)
	case opSetBundle:
		w.setBundle(c.entity, p, c.recipe, q)
	case opRemoveBundle:
		w.removeBundle(c.entity, p, c.recipe)
	default:
		w.cut(c.entity, c.component)
	}
	q.dropValues(c)
}

func (q *queue) dropValues(c *call) {
	switch c.operation {
	case opSet, opSetAll:
		q.values[c.component.id].drop(1)
	case opSetBundle:
		for _, part := range c.recipe.components {
			q.values[part.id].drop(1)
		}
	default:
	}
}

func (q *queue) applyToMany(c *call) {
	w := q.world
	switch c.operation {
	case opSpawn:
		t := c.recipe.tableIn(w)
		p := w.push(t)
		w.settle(c.entity, p)
		w.len++
		for _, part := range c.recipe.components {
			v := q.values[part.id]
			part.Move(part.At(p), v.oldest())
			v.drop(1)
		}
		if t.hooked {
			w.spawned(t, t.len-1)
		}
	case opSpawnMany:
		b := q.batches[c.number]
		q.applySpawnMany(c.recipe, q.spawned[b.first:][:b.len])
	case opSetAll:
		w.setAll(q.batches[c.number].query, c.component, q.values[c.component.id].oldest())
		q.dropValues(c)
	case opRemoveAll:
		w.removeAll(q.batches[c.number].query, c.component)
	default:
		w.despawnAll(q.batches[c.number].query)
	}
}

func (q *queue) applySpawnMany(recipe *recipe, entities []Entity) {
	w := q.world
	t := recipe.tableIn(w)
	first := w.extend(t, len(entities))
	w.len += len(entities)
	for r := range t.runs(first) {
		w.settleRun(r, entities)
		entities = entities[r.len:]
		for _, part := range recipe.components {
			v := q.values[part.id]
			part.MoveRun(part.At(r.place), v.oldest(), r.len)
			v.drop(r.len)
		}
	}
	if t.hooked {
		w.spawned(t, first)
	}
}
