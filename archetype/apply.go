package archetype

import "github.com/colonnade-engine/colonnade/storage"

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
	if c.operation == opSpawn {
		q.applySpawns(c.recipe)
	} else if c.operation < opDespawn {
		q.applyToMany(c)
	} else if p, alive := q.world.store.Find(c.entity); !alive {
		q.dropValues(c)
	} else if p.Chunk() == 0 {
		return false
	} else {
		q.applyToOne(c, p)
	}
	q.named.clearAround(c.entity)
	q.applied++
	if q.applied == len(q.calls) {
		clear(q.batches)
		q.calls = q.calls[:0]
		q.applied = 0
		q.batches = q.batches[:0]
		q.spawned = q.spawned[:0]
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
		return
	case opSet:
		if value := q.values[c.component.id].oldest(); !c.component.indirect {
			c.component.Move(w.room(c.entity, p, c.component), value)
		} else if !w.refusesCycle(c.entity, c.component, value) {
			w.set(c.entity, p, c.component, value)
		}
	case opRemove:
		w.remove(c.entity, c.component)
		return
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

// applySpawns applies the next call, which is a spawn. Unless a feature must see them one by one,
// it takes along the like ones that follow, and leaves the last to be counted as applied.
func (q *queue) applySpawns(recipe *recipe) {
	w := q.world
	calls := q.calls[q.applied:]
	t := recipe.tableIn(w)
	n := 1
	// An observer's call that waits for one of them goes straight after it.
	together := !t.hooked && (q == w.reacting || len(w.reacting.calls) == 0)
	for together && n < len(calls) && calls[n].operation == opSpawn && calls[n].recipe == recipe {
		n++
	}
	if n > 1 {
		first := len(q.spawned)
		for i := range calls[:n] {
			q.spawned = append(q.spawned, calls[i].entity)
		}
		q.applySpawnMany(recipe, q.spawned[first:])
		q.applied = q.applied + n - 1
		q.spawned = q.spawned[:first]
		return
	}
	p := w.push(t)
	w.settle(calls[0].entity, p)
	w.len++
	for _, part := range recipe.components {
		v := q.values[part.id]
		part.Move(part.At(p), v.oldest())
		v.drop(1)
	}
	if t.hooked {
		w.spawned(t, t.len-1)
	}
}

func (q *queue) applySpawnMany(recipe *recipe, entities []Entity) {
	w := q.world
	for _, e := range entities {
		q.named.clearAround(e)
	}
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
