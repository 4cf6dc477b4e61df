package archetype

import (
	"slices"
)

// How each kind of call changes a queue's shadow. This mirrors what applying it does
// to the world, observers apart, and the model test holds the two together.

// foresee brings the shadow up to date. After it, questions write nothing.
func (q *queue) foresee() {
	if q.shadow.scanned < len(q.calls) {
		q.foreseeCalls()
	}
}

func (q *queue) foreseeCalls() {
	for q.shadow.scanned < len(q.calls) {
		q.shadow.scanned++
		q.foreseeCall(&q.calls[q.shadow.scanned-1])
	}
}

func (q *queue) foreseeCall(c *call) {
	switch c.operation {
	case opSpawn, opSetBundle:
		q.foreseeRecipe(c.recipe, c.entity)
	case opSpawnMany:
		b := q.batches[c.number]
		q.foreseeRecipe(c.recipe, q.spawned[b.first:][:b.len]...)
	case opDespawn:
		q.foreseeDeath(c.entity)
		q.shadow.find(c.entity).despawned = true
	case opSet:
		q.foreseeSet(c.entity, c.component, q.scanValue(c.component))
	case opRemove:
		q.foreseeRemove(c.entity, c.component)
	case opRemoveBundle:
		for _, part := range c.recipe.components {
			q.foreseeRemove(c.entity, part)
		}
	case opEnable, opDisable:
		f := q.edit(c.entity, c.component)
		f.off = f.present && c.operation == opDisable
	case opCut:
		q.foreseeDeadTarget(c.entity, c.component)
	case opSetAll, opRemoveAll, opDespawnAll:
		q.foreseeBatch(c)
	}
}

// scanValue returns the number of c's next value.
func (q *queue) scanValue(c *component) int32 {
	q.values[c.id].scanned++
	return int32(q.values[c.id].scanned)
}

// edit returns e's fact about c, which lasts until the next edit.
func (q *queue) edit(e Entity, c *component) *fact {
	s := &q.shadow
	r := s.insert(e)
	r.touched = true
	if f := s.factOf(r, c); f != nil {
		return f
	}
	f := q.world.factOf(e, c)
	f.next = r.facts
	s.facts = append(s.facts, f)
	r.facts = int32(len(s.facts))
	return &s.facts[r.facts-1]
}

func (q *queue) foreseeRemove(e Entity, c *component) {
	f := q.edit(e, c)
	f.present = false
	f.off = false
}

func (q *queue) foreseeRecipe(r *recipe, entities ...Entity) {
	for _, e := range entities {
		q.shadow.insert(e).touched = true
		for _, c := range r.dropped {
			q.foreseeRemove(e, c)
		}
		for _, c := range r.components {
			q.foreseeSet(e, c, q.scanValue(c))
		}
	}
	for _, c := range r.components {
		if c.relation != nil {
			for _, e := range entities {
				q.foreseeDeadTarget(e, c)
			}
		}
	}
}

func (q *queue) foreseeSet(e Entity, c *component, value int32) {
	if c.relation == nil {
		f := q.edit(e, c)
		f.present = true
		f.value = value
		return
	}
	s := &q.shadow
	target := c.relation.target(q.values[c.id].At(int(value - 1)))
	if q.survives(*target) && q.closesCycle(e, c, *target) {
		// Only batches and spawns get here. The call will fail, and the shadow must stay a tree.
		return
	}
	old := q.target(e, c)
	f := q.edit(e, c)
	f.present = true
	f.value = value
	if old == *target && !old.IsZero() {
		return
	}
	s.notes = append(s.notes, note{source: e, component: c})
	f.note = int32(len(s.notes))
	if target.IsZero() {
		return
	}
	r := s.insert(*target)
	if r.lastNote == 0 {
		r.firstNote = f.note
	} else {
		s.notes[r.lastNote-1].next = f.note
	}
	r.lastNote = f.note
}

func (q *queue) foreseeDeadTarget(e Entity, c *component) {
	switch target := q.target(e, c); {
	case target.IsZero() || q.survives(target) || !q.survives(e):
	case c.relation.despawns:
		q.foreseeDeath(e)
	default:
		q.foreseeRemove(e, c)
	}
}

func (q *queue) foreseeDeath(e Entity) {
	s := &q.shadow
	r := s.insert(e)
	r.touched = true
	r.dead = true
	if !q.world.linked && len(s.notes) == 0 {
		return
	}
	q.world.relating.Lock()
	relations := q.world.relations
	q.world.relating.Unlock()
	start := len(s.pending)
	s.pending = append(s.pending, e)
	for i := start; i < len(s.pending); i++ {
		for _, c := range relations {
			found := len(s.pending)
			s.pending = q.appendSources(s.pending, s.pending[i], c)
			for _, source := range s.pending[found:] {
				if c.relation.despawns {
					r := s.insert(source)
					r.touched = true
					r.dead = true
				} else {
					q.foreseeRemove(source, c)
				}
			}
			if !c.relation.despawns {
				s.pending = s.pending[:found]
			}
		}
	}
	s.pending = s.pending[:start]
}

func (q *queue) foreseeBatch(c *call) {
	s := &q.shadow
	query := q.batches[c.number].query
	s.pending = query.appendMatches(s.pending[:0], query.matches())
	s.pending = slices.DeleteFunc(s.pending, func(e Entity) bool { r := s.find(e); return r != nil && r.touched })
	for _, r := range s.records {
		if r.touched && !r.dead && q.willMatch(r.entity, query) {
			s.pending = append(s.pending, r.entity)
		}
	}
	matches := len(s.pending)

	var value int32
	if c.operation == opSetAll {
		value = q.scanValue(c.component)
		if links := c.component.relation; links != nil {
			slices.SortFunc(s.pending, Entity.Compare)
			target := *links.target(q.values[c.component.id].At(int(value - 1)))
			if !target.IsZero() && !q.survives(target) {
				matches = 0
			}
		}
	}
	for i := range matches {
		switch e := s.pending[i]; c.operation {
		case opSetAll:
			q.foreseeSet(e, c.component, value)
		case opRemoveAll:
			q.foreseeRemove(e, c.component)
		default:
			q.foreseeDeath(e)
		}
	}
	s.pending = s.pending[:0]
}

func (q *queue) willMatch(e Entity, query *query) bool {
	seen := func(c *component) bool {
		f := q.state(e, c)
		return f.present && (!f.off || query.includeDisabled)
	}
	for _, c := range query.required {
		if !seen(c) {
			return false
		}
	}
	return seen(q.world.entities) && !slices.ContainsFunc(query.excluded, seen)
}
