package archetype

import "slices"

// This file shows an ancestry the hierarchy that a queue's calls will leave, and keeps that ancestry up to date as calls
// are queued and applied. A hierarchy is the links of a type whose sources die with their target.

// pendingHierarchy is the hierarchy of one link type, as it will be after a queue's calls.
type pendingHierarchy struct {
	queue    *queue
	link     *component
	ancestry ancestry

	calls, links int // how many of the queue's calls, and of its pending links, the ancestry has been told of
}

// hierarchyOf returns the pending hierarchy of the link c, and makes it if need be.
func (q *queue) hierarchyOf(c *component) *pendingHierarchy {
	for _, h := range q.pending.hierarchies {
		if h.link == c {
			return h
		}
	}
	h := &pendingHierarchy{queue: q, link: c}
	q.pending.hierarchies = append(q.pending.hierarchies, h)
	return h
}

// leaveHierarchies is for a queue whose calls have been applied. The forests stay, because a system that re-parents in
// one tick is likely to in the next. Each link that the calls changed is looked up again, since another system may have
// made it turn out otherwise.
func (s *pendingState) leaveHierarchies() {
	for _, h := range s.hierarchies {
		h.calls = 0
		h.links = 0
		for i := 0; i < len(s.entities) && h.ancestry.indexed(); i++ {
			if s.findComponent(&s.entities[i], h.link) != nil {
				h.ancestry.noteMove(s.entities[i].entity)
			}
		}
	}
}

// catchUp tells the ancestry which entities have moved since it was last asked.
func (h *pendingHierarchy) catchUp() {
	s := &h.queue.pending
	h.link.relation.keepMoves()
	h.ancestry.follow(&h.link.relation.moves)
	for i := h.links; i < len(s.links) && h.ancestry.indexed(); i++ {
		switch link := s.links[i]; {
		case link.component != h.link:
		case h.queue.world.Alive(link.source):
			h.ancestry.noteMove(link.source)
		default: // the source has died while an observer's call waited, and its node may have been abandoned
			h.ancestry.reset()
		}
	}
	for i := h.calls; i < s.scanned && h.ancestry.indexed(); i++ {
		if call := &h.queue.calls[i]; removesComponent(call, h.link) {
			h.ancestry.noteMove(call.entity)
		}
	}
	h.calls = s.scanned
	h.links = len(s.links)
}

// removesComponent reports whether a call is a Remove of c, or a bundle's call that removes it.
func removesComponent(call *call, c *component) bool {
	switch call.operation {
	case opRemove:
		return call.component == c
	case opRemoveBundle:
		return slices.Contains(call.layout.components, c)
	case opSetBundle:
		return slices.Contains(call.layout.dropped, c)
	default:
		return false
	}
}

// parentOf implements hierarchy.
func (h *pendingHierarchy) parentOf(e Entity) Entity { return h.queue.predictedTarget(e, h.link) }

// isGone implements hierarchy.
func (h *pendingHierarchy) isGone(e Entity) bool {
	return !h.queue.world.Alive(e) && h.parentOf(e).IsZero()
}

// walk implements hierarchy.
//
// It climbs from e towards the top. A descendant is never more steps from root than root has descendants, so it also
// lists root's descendants, and gives up when they run out. The cost is therefore the lesser of e's depth and the size
// of root's subtree, apart from listing all children of one entity at once.
func (h *pendingHierarchy) walk(e, root Entity) (below bool, steps int) {
	q := h.queue
	s := &q.pending
	start := len(s.worklist) // the list of descendants goes after any entries that a caller is using
	s.worklist = append(s.worklist, root)
	next := start // the first listed descendant whose own children are not listed yet

	// The world changes while observers' calls wait, so the world and the queue together may
	// hold a cycle already. The limit ends a climb around it.
	limit := q.world.len + len(s.entities)
	for ; steps < limit && !e.IsZero() && e != root; steps++ {
		for steps >= len(s.worklist)-start+shortWalk && next < len(s.worklist) {
			s.worklist = q.appendSources(s.worklist, s.worklist[next], h.link)
			next++
		}
		if steps >= len(s.worklist)-start+shortWalk {
			break
		}
		e = h.parentOf(e)
	}
	steps += len(s.worklist) - start
	s.worklist = s.worklist[:start]
	return e == root, steps
}
