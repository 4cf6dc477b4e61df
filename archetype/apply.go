package archetype

import (
	"time"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file applies the structural changes that were queued while the world was locked by a loop, a system or an
// observer. A call is one queued change. Each scope (the world itself, or one system's stage) has its own queue, and
// the calls that observers make have two more. A queued spawn reserves its entity's ID at once, but the entity gets a
// row only here. A layout is the list of component types of a spawn, or of a bundle, which sets or removes several
// components at once. A batch is a SetAll, RemoveAll or DespawnAll. A link is a component that refers to another
// entity.
//
// The values that calls will write wait in queue.values, which has one first-in, first-out list for each component.

// flush applies the queued calls, unless the world is locked.
func (w *World) flush() {
	if w.queued.Load() && w.locks == 0 {
		w.applyQueues()
	}
}

// applyQueues applies every scope's queue in order, and observers' calls as they arise. Then it raises the panic
// of an observer, or of a link that would close a cycle, if one was held back so that the queues could be finished.
//
// A call may concern an entity whose spawn is in a later queue. Its queue then waits, and is taken up again in the
// next pass. That cannot deadlock, because the oldest of all calls never has to wait.
func (w *World) applyQueues() {
	w.store.Commit() // from here on, Find knows the entities that queued spawns have reserved
	for waiting := true; waiting; {
		w.applyObserverCalls()
		waiting = false
		for _, s := range w.scopes {
			if len(s.ownQueue.calls) > 0 {
				s.applyQueue()
				waiting = waiting || len(s.ownQueue.calls) > 0
			}
		}
	}

	w.queued.Store(false)
	if failure := w.failure; failure != nil {
		w.failure = nil
		panic(failure)
	}
}

// applyQueue applies the scope's own calls, until one must wait for a spawn.
func (s *scope) applyQueue() {
	if s.tally != nil {
		defer s.tally.addFlushing(time.Now())
	}
	w := s.world
	for len(s.ownQueue.calls) > 0 && s.ownQueue.applyNext() {
		if len(w.observerCalls.calls)+len(w.observerRound.calls) > 0 {
			w.applyObserverCalls()
		}
	}
}

// applyObserverCalls applies the calls that observers have made, then the calls of any observers that those calls
// trigger, and so on. It stops early at a call that must wait for a spawn.
// observerRound holds the calls being applied, and observerCalls collects those of the next round.
func (w *World) applyObserverCalls() {
	for {
		if len(w.observerRound.calls) == 0 {
			w.observerRound, w.observerCalls = w.observerCalls, w.observerRound
		}
		if len(w.observerRound.calls) == 0 || !w.observerRound.applyNext() {
			return
		}
	}
}

// applyNext applies the next call, or several that are alike. It reports false if the call must wait for its entity's
// spawn.
func (q *queue) applyNext() bool {
	c := &q.calls[q.applied]
	n := 1
	switch {
	case c.operation == opSpawn:
		n = q.applySpawns(c.layout)
	case c.operation < opDespawn: // SpawnMany, SortBy or a batch
		q.applyToMany(c)
	default:
		n = q.applyToEntities(c)
		if n == 0 {
			return false
		}
	}
	for i := range n {
		q.named.clearAround(q.calls[q.applied+i].entity) // named, the set of the calls' entities, is emptied piece by piece
	}
	q.applied += n

	// After the last call, empty the queue and keep its memory.
	if q.applied == len(q.calls) {
		clear(q.batches)
		q.calls = q.calls[:0]
		q.applied = 0
		q.batches = q.batches[:0]
		q.spawned = q.spawned[:0]
		q.pending.reset()
		q.affectsOthers = false
		q.setsLinks = false
	}
	return true
}

// applyToEntities applies the next call c, which concerns one entity, or the series that begins with it. It returns how
// many calls it has applied.
func (q *queue) applyToEntities(c *call) int {
	if last := q.applied + minSeries - 1; last < len(q.calls) && c.isLike(&q.calls[last]) {
		if n := q.applySeries(); n > 0 {
			return n
		}
	}
	p, alive := q.world.store.Find(c.entity)
	switch {
	case !alive:
		q.dropValues(c)
	case p.Chunk() == 0: // the entity is reserved, and has no row yet
		return 0
	default:
		q.applyToOne(c, p)
	}
	return 1
}

// applyToOne applies a call on one entity, whose row is at p.
func (q *queue) applyToOne(c *call, p storage.Place) {
	w := q.world
	switch c.operation {
	case opDespawn:
		w.despawn(c.entity, p)
		return
	case opSet:
		value := q.values[c.component.id].oldest()
		if !c.component.indirect { // not a link, and no OnAdd or OnSet observer
			c.component.Move(w.prepareSet(c.entity, p, c.component), value)
		} else if !w.refusesCycle(c.entity, c.component, value) {
			w.set(c.entity, p, c.component, value)
		}
	case opRemove:
		w.remove(c.entity, c.component)
		return
	case opEnable, opDisable:
		w.setDisabled(c.entity, c.component, c.operation == opDisable)
	case opSetBundle:
		w.setBundle(c.entity, p, c.layout, q)
	case opRemoveBundle:
		w.removeBundle(c.entity, p, c.layout)
	default:
		// The operation is opCutLink, which removes a link that was set when its target was already dead.
		w.cutDeadLink(c.entity, c.component)
	}
	q.dropValues(c)
}

// dropValues discards the queued values of a Set, a SetAll or a bundle's Set. Spawns discard their values as they are
// applied, and other calls have none.
func (q *queue) dropValues(c *call) {
	switch c.operation {
	case opSet, opSetAll:
		q.values[c.component.id].drop(1)
	case opSetBundle:
		for _, component := range c.layout.components {
			q.values[component.id].drop(1)
		}
	default:
	}
}

// applyToMany applies a SpawnMany, a SortBy or a batch.
func (q *queue) applyToMany(c *call) {
	w := q.world
	switch c.operation {
	case opSpawnMany:
		b := q.batches[c.batchIndex]
		entities := q.spawned[b.first:][:b.len]
		for _, e := range entities {
			q.named.clearAround(e)
		}
		q.applySpawnMany(c.layout, entities)
	case opSetAll:
		w.setAll(q.batches[c.batchIndex].query, c.component, q.values[c.component.id].oldest())
		q.dropValues(c)
	case opRemoveAll:
		w.removeAll(q.batches[c.batchIndex].query, c.component)
	case opSort:
		w.sort(q.batches[c.batchIndex])
	default:
		w.despawnAll(q.batches[c.batchIndex].query)
	}
}

// applySpawns applies the next call, which is a spawn. Where possible, it also applies the spawns of the same layout
// that directly follow, all at once. It returns how many it has applied.
func (q *queue) applySpawns(layout *layout) int {
	w := q.world
	calls := q.calls[q.applied:]
	t := layout.tableIn(w)
	n := 1

	// Spawns go one by one if the table uses an optional feature, such as observers, or if an observer's call is
	// waiting for one of them. That call must come straight after its spawn.
	together := !t.usesFeatures && (q == w.observerRound || len(w.observerRound.calls) == 0)
	for together && n < len(calls) && calls[n].operation == opSpawn && calls[n].layout == layout {
		n++
	}
	if n > 1 {
		// The end of q.spawned, which lists the entities of SpawnMany calls, is borrowed as scratch space.
		first := len(q.spawned)
		for i := range calls[:n] {
			q.spawned = append(q.spawned, calls[i].entity)
		}
		q.applySpawnMany(layout, q.spawned[first:])
		q.spawned = q.spawned[:first]
		return n
	}

	p := w.addRow(t)
	w.placeEntity(calls[0].entity, p)
	w.len++
	for _, c := range layout.components {
		v := q.values[c.id]
		c.Move(c.At(p), v.oldest())
		v.drop(1)
	}
	if t.usesFeatures {
		w.finishRows(t, t.len-1) // stamp the row as changed, index its links and call the OnAdd observers
	}
	return 1
}

// applySpawnMany gives reserved entities their rows, with the oldest queued values of the layout's components.
func (q *queue) applySpawnMany(layout *layout, entities []Entity) {
	w := q.world
	t := layout.tableIn(w)
	first := w.extend(t, len(entities))
	w.len += len(entities)
	for r := range t.runs(first) { // the new rows, a chunk at a time
		w.placeRun(r, entities)
		entities = entities[r.len:]
		for _, c := range layout.components {
			v := q.values[c.id]
			c.MoveRun(c.At(r.place), v.oldest(), r.len)
			v.drop(r.len)
		}
	}
	if t.usesFeatures {
		w.finishRows(t, first)
	}
}
