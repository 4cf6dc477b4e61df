package archetype

import (
	"unsafe"
)

// This file answers questions about how the world will be after a queue's calls (its queued changes) are applied. A
// link is a component on a source entity that refers to a target entity, and a cascade is the despawning of sources
// along with their target. The methods read the queue's pendingState, which is brought up to date lazily. Before
// asking about an entity, call pendingOf, willBeAlive or shouldQueue on that entity, or call predict, which covers all
// entities.
//
// A batch is a SetAll, RemoveAll or DespawnAll. A link component's relation is the index of the links that have been
// applied, and lists the sources of each target. The pendingState refers to its entries by number: an index plus 1,
// where 0 means none. World.entities is a pseudo-component that stands for the entity as a whole.

// pendingOf returns what the queued calls will do to e, or nil if they do nothing. It brings the pending state up
// to date as far as e is concerned.
func (q *queue) pendingOf(e Entity) *pendingEntity {
	if !q.affectsOthers && !q.named.has(e) { // no call names e, and none can reach e by a batch or a cascade
		return nil
	}
	if q.shared {
		q.sharedMu.Lock()
		defer q.sharedMu.Unlock()
	}
	q.predict()
	return q.entry(e)
}

// entry is pendingOf for a pending state that is already up to date. It lets e catch up with the queued batches, which
// may add an entry. So a pointer to one entry is good for writing only until another is read.
func (q *queue) entry(e Entity) *pendingEntity {
	pending := q.pending.find(e)
	if q.pending.batches == 0 || pending != nil && pending.batchesSeen == q.pending.batches {
		return pending
	}
	return q.catchUp(e, pending)
}

// willBeAlive reports whether e will be alive after the queued calls.
func (q *queue) willBeAlive(e Entity) bool { return q.pendingOf(e).survives() && q.world.Alive(e) }

// shouldQueue returns what the queued calls will do to e, and whether a further call on e should be queued. A call
// on an entity that a cascade or a batch will despawn is still queued, because an observer or another system may yet
// prevent the despawn.
func (q *queue) shouldQueue(e Entity) (*pendingEntity, bool) {
	pending := q.pendingOf(e)
	return pending, pending.takesCalls() && q.world.Alive(e)
}

// predictedAlive is willBeAlive for a pending state that is already up to date.
func (q *queue) predictedAlive(e Entity) bool {
	return q.entry(e).survives() && q.world.Alive(e)
}

// predictedState returns the state that e's component c will have. e must be alive.
func (q *queue) predictedState(e Entity, c *component) componentState {
	return q.predictedStateOf(q.entry(e), e, c)
}

// predictedStateOf is predictedState for a caller that already has e's entry, which may be nil.
//
// The world changes while observers' calls wait in their queue. A pending state may therefore point to a value in
// the row that has since been removed. The world's current state is returned in its place.
func (q *queue) predictedStateOf(pending *pendingEntity, e Entity, c *component) componentState {
	if pending != nil {
		if state := q.pending.findComponent(pending, c); state != nil {
			valueInRow := state.present && state.valueNumber == 0 // 0 means that no value is queued
			if !valueInRow || q.world.currentState(e, c).present {
				return *state
			}
		}
	}
	return q.world.currentState(e, c)
}

// currentState returns the state of e's component c, without the queued calls. e must be alive.
func (w *World) currentState(e Entity, c *component) componentState {
	p, placed := w.store.Find(e)
	return componentState{component: c, presence: presence{
		present:  c == w.entities || placed && c.Has(p),
		disabled: placed && c.isDisabled(p),
	}}
}

// predictedValue returns the value of a component that e will have.
func (q *queue) predictedValue(e Entity, state componentState) unsafe.Pointer {
	if state.valueNumber == 0 { // no value is queued, so the row has it
		return state.component.Find(e)
	}
	return q.values[state.component.id].At(int(state.valueNumber - 1))
}

// predictedTarget returns the entity that e's link c will lead to, or the zero Entity. e must be alive.
func (q *queue) predictedTarget(e Entity, c *component) Entity {
	if state := q.predictedState(e, c); state.present {
		return *c.relation.target(q.predictedValue(e, state))
	}
	return Entity{}
}

// appendComponents appends the components that e will have, in no particular order. e must be alive.
func (q *queue) appendComponents(states []componentState, e Entity) []componentState {
	pending := q.entry(e)

	// The components in e's row that no call changes. Chunk 0 means that e's spawn is still queued.
	if p, placed := q.world.store.Find(e); placed && p.Chunk() != 0 {
		for _, c := range q.world.chunkTables[p.Chunk()].components {
			if pending == nil || q.pending.findComponent(pending, c) == nil {
				states = append(states, q.predictedState(e, c))
			}
		}
	}

	// The components that the calls add or change.
	if pending != nil {
		for number := pending.firstComponent; number != 0; number = q.pending.components[number-1].next {
			state := q.predictedStateOf(pending, e, q.pending.components[number-1].component)
			if state.present && state.component != q.world.entities {
				states = append(states, state)
			}
		}
	}
	return states
}

// appendSources appends the entities whose link c will lead to target, in the order of linking. The links in the
// relation's index come first, and then the queued ones.
func (q *queue) appendSources(sources []Entity, target Entity, c *component) []Entity {
	// add appends e unless a later call replaces or removes that link, or despawns e. link is the number of a queued
	// link, or 0 for a link in the index.
	add := func(e Entity, link int32) {
		if state := q.predictedState(e, c); state.present && state.linkNumber == link && q.predictedAlive(e) {
			sources = append(sources, e)
		}
	}
	for source := c.relation.node(target.Index()).first; source != 0; source = c.relation.node(source).next {
		add(q.world.store.At(source), 0)
	}
	if pending := q.pending.find(target); pending != nil {
		for number := pending.firstLink; number != 0; number = q.pending.links[number-1].next {
			if n := q.pending.links[number-1]; n.component == c {
				add(n.source, number)
			}
		}
	}
	return sources
}
