package archetype

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

type operation uint8

const (
	opSpawn operation = iota
	opDespawn
	opSet
	opRemove
)

// call is one queued change. Its values wait in the queue's buffers, in order.
type call struct {
	entity    Entity
	operation operation
	previous  int32 // the entity's call before this one, or -1; set by callIndex
	component *component
	recipe    *recipe
}

// queue holds one scope's structural changes while the world is locked.
type queue struct {
	calls   []call
	applied int
	index   callIndex
	values  []*values // by component id
}

// values is the queued values of one component, first in, first out.
type values struct {
	storage.Buffer
	taken int
}

func (s *scope) enqueue(c call) {
	if s.parallel {
		refuseParallel(c)
	}
	if len(s.queue.calls) == 0 {
		s.world.queued.Store(true)
	}
	s.queue.calls = append(s.queue.calls, c)
}

func refuseParallel(c call) {
	subject := c.entity.String()
	if c.operation == opSpawn {
		subject = "an entity"
	} else if c.component != nil {
		subject = fmt.Sprint(c.entity, " ", c.component.Reflect())
	}
	misuse([...]string{"Spawn", "Despawn", "Set", "Remove"}[c.operation], subject,
		"the body of a parallel loop cannot change the world's structure", "record it in a component, and act on it in a plain loop")
}

func (q *queue) valuesOf(c *component) *values {
	if c.id >= len(q.values) {
		q.values = append(q.values, make([]*values, c.id+1-len(q.values))...)
	}
	if q.values[c.id] == nil {
		q.values[c.id] = &values{Buffer: storage.MakeBuffer(&c.Type)}
	}
	return q.values[c.id]
}

// pop moves the oldest value to dst, or drops it if dst is nil.
func (v *values) pop(dst unsafe.Pointer) {
	if dst != nil {
		v.Move(dst, v.At(v.taken))
	}
	if v.taken++; v.taken == v.Len() {
		v.Reset()
		v.taken = 0
	}
}

// pending returns the index of e's last queued call or -1, and whether e will be
// alive after it.
func (s *scope) pending(e Entity) (last int32, alive bool) {
	last = s.queue.index.last(s.queue.calls, e)
	if last < 0 {
		return last, s.world.Alive(e)
	}
	return last, s.queue.calls[last].operation != opDespawn
}

// queueSpawn reserves an entity. The caller must queue the recipe's values.
func (s *scope) queueSpawn(r *recipe) Entity {
	s.enqueue(call{operation: opSpawn, recipe: r})
	e := s.world.store.Reserve()
	s.queue.calls[len(s.queue.calls)-1].entity = e
	return e
}

func (s *scope) queueDespawn(e Entity) bool {
	_, alive := s.pending(e)
	if alive {
		s.enqueue(call{entity: e, operation: opDespawn})
	}
	return alive
}

func (s *scope) queueSet(e Entity, c *component) unsafe.Pointer {
	last, alive := s.pending(e)
	if !alive {
		return nil
	}
	if present := c.Find(e); present != nil && last < 0 {
		return present
	}
	s.enqueue(call{entity: e, operation: opSet, component: c})
	return s.queue.valuesOf(c).Extend(1)
}

func (s *scope) queueRemove(e Entity, c *component) bool {
	last, alive := s.pending(e)
	if !alive {
		return false
	}
	// Queued even if c is absent: another stage's earlier call may add it.
	s.enqueue(call{entity: e, operation: opRemove, component: c})
	for ; last >= 0; last = s.queue.calls[last].previous {
		switch earlier := &s.queue.calls[last]; {
		case earlier.operation == opSpawn:
			return slices.Contains(earlier.recipe.components, c)
		case earlier.component == c:
			return earlier.operation == opSet
		}
	}
	return c.Find(e) != nil
}

func (w *World) applyQueues() {
	w.queued.Store(false)
	w.store.Commit()
	for waiting := true; waiting; {
		waiting = false
		for _, s := range w.scopes {
			if len(s.queue.calls) > 0 && !s.queue.apply(w) {
				waiting = true
			}
		}
	}
}

// apply empties the queue, unless it meets an entity whose spawn is still in a
// later scope's queue. That cannot deadlock: the oldest of all calls can always go.
func (q *queue) apply(w *World) (finished bool) {
	for ; q.applied < len(q.calls); q.applied++ {
		c := &q.calls[q.applied]
		if c.operation == opSpawn {
			p := w.push(c.recipe.tableIn(w))
			w.settle(c.entity, p)
			w.len++
			for _, part := range c.recipe.components {
				q.values[part.id].pop(part.At(p))
			}
			continue
		}
		if p, alive := w.store.Find(c.entity); alive && p.Chunk() == 0 {
			return false
		}
		switch c.operation {
		case opSet:
			q.values[c.component.id].pop(w.own.set(c.entity, c.component))
		case opRemove:
			w.own.remove(c.entity, c.component)
		default:
			w.own.despawn(c.entity)
		}
	}
	q.calls, q.applied = q.calls[:0], 0
	q.index.reset()
	return true
}
