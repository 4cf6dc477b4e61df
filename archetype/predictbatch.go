package archetype

import (
	"slices"
	"sort"
)

// This file predicts batches: SetAll, RemoveAll and DespawnAll. A batch may match a million entities, and a later call
// asks about one. So the pending state only lists the batches, and an entity catches up with them when it is next read
// or written. The exceptions are effects that reach from one entity to another along links, which are components that
// refer to other entities. Those are predicted eagerly, as soon as their batch is. So are the batches of observers: the
// world changes while they wait, and an entity that caught up later would be matched in another state.

// batchGroup is the predicted batches that have one operation and one component, and whose queries have the same
// terms. An entity is matched once against a group, however many batches it holds.
type batchGroup struct {
	operation operation
	component *component // nil for DespawnAll
	query     *query
	batches   []lazyBatch // in order

	// eager is set if the group's further batches are predicted for all their matches at once. That is so if the component
	// is a link, or if it decides what another eager search finds, which would otherwise have to start afresh each time.
	eager bool

	// For the eager search, which resumes where it last ended: whether there has been one, how many lazy batches
	// there were then, and how long the log of edits was.
	searched    bool
	batchesSeen int32
	editsSeen   int
}

// lazyBatch is one batch that entities must catch up with.
type lazyBatch struct {
	index int32 // among all the queue's lazy batches
	value int32 // for SetAll: the number of its queued value
}

// predictBatch predicts a SetAll, RemoveAll or DespawnAll.
func (q *queue) predictBatch(c *call) {
	s := &q.pending
	group := s.groupOf(c, q.batches[c.batchIndex].query)
	var value int32
	if c.operation == opSetAll {
		value = q.scanValue(c.component)
	}
	if group.eager || q == q.world.observerCalls {
		q.predictEagerly(group, value)
		return
	}

	// A despawn cascades from the matches that are targets of links. All other matches can die lazily.
	if c.operation == opDespawnAll && (q.world.hasLinks || len(s.links) > 0) {
		q.searchMatches(group, true)
	}
	group.batches = append(group.batches, lazyBatch{index: s.batches, value: value})
	s.batches++
	for i := range len(s.worklist) {
		q.predictDespawn(s.worklist[i])
	}
	s.worklist = s.worklist[:0]
}

// predictEagerly predicts a batch for all its matches.
func (q *queue) predictEagerly(group *batchGroup, value int32) {
	s := &q.pending
	c := group.component
	if group.operation == opSetAll && c.relation != nil {
		target := *c.relation.target(q.values[c.id].At(int(value - 1)))
		if !target.IsZero() && !q.predictedAlive(target) {
			return // a link to a dead target is refused, so the SetAll changes nothing
		}
	}

	if q == q.world.observerCalls {
		q.listMatches(group.query)
	} else {
		q.searchMatches(group, false)
	}
	if group.operation == opSetAll && c.relation != nil {
		slices.SortFunc(s.worklist, Entity.Compare) // the order in which selectForLink links them
	}
	for i := range len(s.worklist) {
		e := s.worklist[i]
		s.logEdit(e) // it may match again next time, even if this link is refused
		if group.operation == opDespawnAll {
			q.predictDespawn(e)
		} else {
			q.predictGroupOn(e, group, value)
		}
	}
	s.worklist = s.worklist[:0]
}

// listMatches fills the empty worklist with the entities that the query will match, in a queue without lazy batches.
// Unlike searchMatches, it does not resume an earlier search, so the world may have changed since.
func (q *queue) listMatches(query *query) {
	s := &q.pending
	s.worklist = query.appendMatches(s.worklist, query.matches())
	s.worklist = slices.DeleteFunc(s.worklist, func(e Entity) bool {
		pending := s.find(e)
		return pending != nil && pending.changed
	})
	for i := range s.entities {
		if pending := &s.entities[i]; pending.changed && !pending.dead && q.willMatch(pending.entity, pending, query) {
			s.worklist = append(s.worklist, pending.entity)
		}
	}
}

// predictGroupOn predicts what a batch of the group does to e itself, which it matches.
func (q *queue) predictGroupOn(e Entity, group *batchGroup, value int32) {
	switch group.operation {
	case opSetAll:
		q.predictSet(e, group.component, value)
	case opRemoveAll:
		q.predictRemove(e, group.component)
	default:
		q.markDead(e)
	}
}

// groupOf returns the group of a batch over the given query, and adds it if need be. The pointer is valid until the next
// groupOf.
func (s *pendingState) groupOf(c *call, over *query) *batchGroup {
	for i := range s.groups {
		if g := &s.groups[i]; g.operation == c.operation && g.component == c.component && g.query.matchesAs(over) {
			return g
		}
	}
	s.groups = resized(s.groups, len(s.groups)+1)
	g := &s.groups[len(s.groups)-1]
	*g = batchGroup{operation: c.operation, component: c.component, query: over, batches: g.batches[:0]}
	g.eager = c.component != nil && c.component.relation != nil
	return g
}

// matchesAs reports whether two queries without change filters are sure to match the same entities.
func (q *query) matchesAs(other *query) bool {
	return q == other || q.includeDisabled == other.includeDisabled &&
		slices.Equal(q.required, other.required) && slices.Equal(q.excluded, other.excluded)
}

// before returns how many of the group's batches have an index below the given one.
func (g *batchGroup) before(index int32) int {
	return sort.Search(len(g.batches), func(i int) bool { return g.batches[i].index >= index })
}

// hasFrom reports whether the group has a batch with the given index, or a later one.
func (g *batchGroup) hasFrom(index int32) bool {
	return len(g.batches) > 0 && g.batches[len(g.batches)-1].index >= index
}

// catchUp predicts what the batches that e has not seen do to it. It takes e's entry, which may be nil, and returns it
// again. An entity that no batch matches gets no entry.
func (q *queue) catchUp(e Entity, pending *pendingEntity) *pendingEntity {
	s := &q.pending
	var from int32
	if pending != nil {
		from = pending.batchesSeen
		pending.batchesSeen = s.batches // so that the edits below do not catch up again
	}
	if !q.isKnown(e, pending) {
		return pending
	}

	// Each round ends at a batch that adds or removes something, because other queries may match e after that.
	for from < s.batches && pending.survives() {
		turn, end := q.findTurn(e, pending, from)
		if len(s.matching) == 0 {
			break
		}
		s.insert(e)

		// The batches before the turn can only replace values, so the last of each group is enough.
		for _, group := range s.matching {
			if n := group.before(end); n > 0 && group.batches[n-1].index >= from {
				last := group.batches[n-1]
				if group.operation == opRemoveAll || last.value > q.predictedState(e, group.component).valueNumber {
					q.predictGroupOn(e, group, last.value)
				}
			}
		}
		if turn != nil {
			q.predictGroupOn(e, turn, turn.batches[turn.before(end)].value)
		}
		pending = s.find(e)
		from = end + 1
	}
	return pending
}

// findTurn lists in pendingState.matching the groups that match e as it is, and have batches from the given index on.
// It returns the group and the index of the first such batch that would add or remove a component, or despawn e. If
// there is none, it returns nil and the number of batches.
func (q *queue) findTurn(e Entity, pending *pendingEntity, from int32) (turn *batchGroup, index int32) {
	s := &q.pending
	s.matching = s.matching[:0]
	index = s.batches
	for i := range s.groups {
		group := &s.groups[i]
		if !group.hasFrom(from) || !q.willMatch(e, pending, group.query) {
			continue
		}
		s.matching = append(s.matching, group)
		if group.component != nil && q.predictedStateOf(pending, e, group.component).present == (group.operation == opSetAll) {
			continue
		}
		if first := group.batches[group.before(from)].index; first < index {
			turn = group
			index = first
		}
	}
	return turn, index
}

// isKnown reports whether a batch can be predicted to match e: e has a row, or one of the queue's calls affects it. That
// leaves out the entities whose spawn is later in the queue, or in another one.
func (q *queue) isKnown(e Entity, pending *pendingEntity) bool {
	p, alive := q.world.store.Find(e)
	return alive && p.Chunk() != 0 || pending != nil && pending.changed
}

// willMatch reports whether e, with the changes in its entry, matches the query. The entry may be nil.
func (q *queue) willMatch(e Entity, pending *pendingEntity, query *query) bool {
	visible := func(c *component) bool {
		state := q.predictedStateOf(pending, e, c)
		return state.present && (!state.disabled || query.includeDisabled)
	}
	for _, c := range query.required {
		if !visible(c) {
			return false
		}
	}

	// World.entities is a pseudo-component that stands for the entity as a whole, which can be disabled too.
	return visible(q.world.entities) && !slices.ContainsFunc(query.excluded, visible)
}

// searchMatches fills the empty worklist with the entities that the group's next batch will match, or with only those
// that are targets of links.
func (q *queue) searchMatches(group *batchGroup, targetsOnly bool) {
	s := &q.pending
	q.listCandidates(group)
	relations := q.world.linkComponents()
	isTarget := func(e Entity) bool {
		if isTargetIn(relations, e) {
			return true
		}
		pending := s.find(e)
		return pending != nil && pending.firstLink != 0
	}

	s.worklist = slices.DeleteFunc(s.worklist, func(e Entity) bool {
		if targetsOnly && !isTarget(e) || s.listed.has(e) {
			return true
		}
		pending := q.entry(e)
		if !q.isKnown(e, pending) || !pending.survives() || !q.willMatch(e, pending, group.query) {
			return true
		}
		s.listed.add(e)
		return false
	})
	for _, e := range s.worklist {
		s.listed.clearAround(e)
	}

	s.logsEdits = true
	group.searched = true
	group.batchesSeen = s.batches
	group.editsSeen = len(s.edits)
}

// listCandidates fills the empty worklist with entities, some of them twice, among which are all that the group's next
// batch will match.
func (q *queue) listCandidates(group *batchGroup) {
	s := &q.pending
	tested := func(c *component) bool {
		return slices.Contains(group.query.required, c) || slices.Contains(group.query.excluded, c)
	}
	upset := false // a lazy batch since the last search may have changed what matches
	for i := range s.groups {
		if other := &s.groups[i]; other.hasFrom(group.batchesSeen) && tested(other.component) {
			other.eager = true
			upset = true
		}
	}
	if group.searched && !upset {
		s.worklist = append(s.worklist, s.edits[group.editsSeen:]...)
		return
	}

	for i := range s.entities {
		s.worklist = append(s.worklist, s.entities[i].entity)
	}
	for i := range s.groups {
		// An entity without an entry is as it was, unless the query of some lazy batch matches its row.
		if other := &s.groups[i]; other == group || upset && len(other.batches) > 0 && other.operation != opDespawnAll {
			s.worklist = other.query.appendMatches(s.worklist, other.query.matches())
		}
	}
}
