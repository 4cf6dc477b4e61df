package archetype

// This file builds a queue's pendingState, one call (queued change) at a time. The pendingState predicts the effect of
// the calls, so that a later call can return the right result before any is applied. A link is a component on a source
// entity that refers to a target entity. Queued values and links are referred to by number: an index plus 1, where 0
// means none. The prediction mirrors what applying each call does to the world, leaving out observers. A test
// checks that the two agree.
//
// A layout lists the component types of a spawn, or of a bundle, which sets or removes several components at once. A
// batch is a SetAll, RemoveAll or DespawnAll; see predictbatch.go. A link component has a relation, whose despawns field says whether a
// source dies with its target. The pendingState's worklist is scratch space, which nested walks share as a stack.

// predict brings the pending state up to date with the queue.
func (q *queue) predict() {
	if q.pending.scanned < len(q.calls) {
		q.predictCalls()
	}
}

// predictCalls is the part of predict that is not inlined.
func (q *queue) predictCalls() {
	for q.pending.scanned < len(q.calls) {
		q.pending.scanned++
		q.predictCall(&q.calls[q.pending.scanned-1])
	}
}

func (q *queue) predictCall(c *call) {
	switch c.operation {
	case opSpawn, opSetBundle:
		q.predictLayout(c.layout, c.entity)
	case opSpawnMany:
		b := q.batches[c.batchIndex]
		q.predictLayout(c.layout, q.spawned[b.first:][:b.len]...)
	case opDespawn:
		q.predictDespawn(c.entity)
		q.pending.find(c.entity).despawnQueued = true // unlike a death by a batch or along links, this one is certain
	case opSet:
		q.predictSet(c.entity, c.component, q.scanValue(c.component))
	case opRemove:
		q.predictRemove(c.entity, c.component)
	case opRemoveBundle:
		for _, component := range c.layout.components {
			q.predictRemove(c.entity, component)
		}
	case opEnable, opDisable:
		state := q.editState(c.entity, c.component)
		state.disabled = state.present && c.operation == opDisable
	case opCutLink: // removes a link that was set when its target was already dead
		q.predictDeadTarget(c.entity, c.component)
	case opSetAll, opRemoveAll, opDespawnAll:
		q.predictBatch(c)
	case opSort: // the order of rows decides no call's result
	}
}

// scanValue returns the number of c's first queued value that the pending state does not cover yet, and counts
// that value as covered.
func (q *queue) scanValue(c *component) int32 {
	q.values[c.id].scanned++
	return int32(q.values[c.id].scanned)
}

// editEntry returns e's entry for writing, and adds it if need be. The pointer is valid until another entry is read.
func (q *queue) editEntry(e Entity) *pendingEntity {
	if q.pending.batches > 0 {
		if pending := q.entry(e); pending != nil {
			return pending
		}
	}
	return q.pending.insert(e)
}

// editState returns the pending state of e's component c for writing. A new state starts as a copy of the component's
// current state in the world. The pointer is valid until the next editState.
func (q *queue) editState(e Entity, c *component) *componentState {
	s := &q.pending
	pending := q.editEntry(e)
	pending.changed = true
	s.logEdit(e)
	if state := s.findComponent(pending, c); state != nil {
		return state
	}
	state := q.world.currentState(e, c)
	state.next = pending.firstComponent
	s.components = append(s.components, state)
	pending.firstComponent = int32(len(s.components))
	return &s.components[pending.firstComponent-1]
}

func (q *queue) predictRemove(e Entity, c *component) {
	state := q.editState(e, c)
	state.present = false
	state.disabled = false
}

// predictLayout predicts a spawn or a bundle's Set, which gives each of the entities the components of l.
func (q *queue) predictLayout(l *layout, entities ...Entity) {
	for _, e := range entities {
		q.editEntry(e).changed = true
		q.pending.logEdit(e)
		for _, c := range l.dropped { // the components that a bundle's Set removes
			q.predictRemove(e, c)
		}
		for _, c := range l.components {
			q.predictSet(e, c, q.scanValue(c))
		}
	}
	for _, c := range l.components {
		// Entities of one spawn may link to each other, so targets are checked only now.
		if c.relation != nil {
			for _, e := range entities {
				q.predictDeadTarget(e, c)
			}
		}
	}
}

// predictSet predicts that e's component c gets the queued value with the given number.
func (q *queue) predictSet(e Entity, c *component, value int32) {
	if c.relation == nil { // not a link
		state := q.editState(e, c)
		state.present = true
		state.valueNumber = value
		return
	}
	s := &q.pending
	target := c.relation.target(q.values[c.id].At(int(value - 1)))
	if q.predictedAlive(*target) && q.closesCycle(e, c, *target) {
		// A single Set has panicked by now, so this is a batch or a spawn. The call will fail when it is applied,
		// and the pending links must stay a tree.
		return
	}
	old := q.predictedTarget(e, c)
	state := q.editState(e, c)
	state.present = true
	state.valueNumber = value
	if old == *target && !old.IsZero() {
		return // e keeps its place among the target's sources
	}

	// Add the link to the end of its target's list.
	s.links = append(s.links, pendingLink{source: e, component: c})
	state.linkNumber = int32(len(s.links))
	if target.IsZero() {
		return
	}
	pending := q.editEntry(*target)
	if pending.lastLink == 0 {
		pending.firstLink = state.linkNumber
	} else {
		s.links[pending.lastLink-1].next = state.linkNumber
	}
	pending.lastLink = state.linkNumber
}

// predictDeadTarget predicts what happens to e if its link c leads to a dead entity: e is despawned, or loses
// the link.
func (q *queue) predictDeadTarget(e Entity, c *component) {
	target := q.predictedTarget(e, c)
	if target.IsZero() || q.predictedAlive(target) || !q.predictedAlive(e) {
		return
	}
	if c.relation.despawns {
		q.predictDespawn(e)
	} else {
		q.predictRemove(e, c)
	}
}

// markDead predicts e's despawn, without its cascade.
func (q *queue) markDead(e Entity) {
	pending := q.editEntry(e)
	pending.changed = true
	pending.dead = true
}

// predictDespawn predicts e's despawn and its cascade: each entity that links to a despawned one is despawned too,
// or loses the link.
func (q *queue) predictDespawn(e Entity) {
	s := &q.pending
	q.markDead(e)
	if !q.world.hasLinks && len(s.links) == 0 {
		return
	}

	relations := q.world.linkComponents()

	// Walk breadth first. The worklist keeps the despawned entities whose sources are still to be visited.
	start := len(s.worklist)
	s.worklist = append(s.worklist, e)
	for i := start; i < len(s.worklist); i++ {
		for _, c := range relations {
			found := len(s.worklist)
			s.worklist = q.appendSources(s.worklist, s.worklist[i], c)
			for _, source := range s.worklist[found:] {
				if c.relation.despawns {
					q.markDead(source)
				} else {
					q.predictRemove(source, c)
				}
			}
			if !c.relation.despawns {
				s.worklist = s.worklist[:found]
			}
		}
	}
	s.worklist = s.worklist[:start]
}

// linkComponents returns World.relations, which a spawner in another system may be replacing.
func (w *World) linkComponents() []*component {
	w.relationsMu.Lock()
	defer w.relationsMu.Unlock()
	return w.relations
}
