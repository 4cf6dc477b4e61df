package archetype

import (
	"slices"
	"unsafe"
)

// This file checks a link before it is set. A link is a component on a source entity that refers to a target entity.
// Its target must be alive, and links whose sources die with their target must not form a cycle. Both are judged by
// how the world will be after the queue's calls.

// mayLink reports whether e, which is alive, may be given a value of c. It may not if the value is a link whose
// target will be dead. mayLink panics if the link would close a cycle.
func (q *queue) mayLink(e Entity, c *component, value unsafe.Pointer) bool {
	target, dead, cycle := q.checkLink(e, c, value)
	if cycle {
		panic(cycleMessage(e, c, target))
	}
	return !dead
}

// checkLink returns the target in a value of c that is meant for e, and reports whether the target will be dead or
// the link would close a cycle. If the value has no target, all results are zero.
func (q *queue) checkLink(e Entity, c *component, value unsafe.Pointer) (target Entity, dead, cycle bool) {
	if c.relation == nil || c.relation.target(value).IsZero() {
		return Entity{}, false, false
	}
	q.predict()
	target = *c.relation.target(value)
	dead = !q.predictedAlive(target)
	return target, dead, !dead && q.closesCycle(e, c, target)
}

// closesCycle reports whether linking e to target would close a cycle, after the queued calls. Only the link types
// whose sources die with their target form a hierarchy, so cycles of other links are not reported.
func (q *queue) closesCycle(e Entity, c *component, target Entity) bool {
	if !c.relation.despawns || q.predictedTarget(e, c) == target {
		return false
	}
	if len(q.pending.links) == 0 && !c.relation.closesCycle(e.Index(), target.Index()) {
		return false // without new links, the queue can only break cycles
	}
	pending := q.pending.find(e)
	childless := c.relation.node(e.Index()).first == 0 && (pending == nil || pending.firstLink == 0)
	if childless {
		return target == e
	}

	// Most hierarchies are shallow, and then a short climb decides.
	above := target
	for range shortWalk {
		if above == e || above.IsZero() {
			return above == e
		}
		above = q.predictedTarget(above, c)
	}
	h := q.hierarchyOf(c)
	h.catchUp()
	return h.ancestry.isBelow(h, target, e)
}

// pendingHierarchy is the hierarchy of one link type, as it will be after a queue's calls.
type pendingHierarchy struct {
	queue    *queue
	link     *component
	ancestry ancestry

	// What the ancestry has been told of: the relation's version, and how many of the queue's calls and pending links.
	version, calls, links int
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

// resetHierarchies is for a queue that has been emptied.
func (s *pendingState) resetHierarchies() {
	for _, h := range s.hierarchies {
		h.ancestry.reset()
	}
}

// catchUp tells the ancestry which entities have moved since it was last asked.
func (h *pendingHierarchy) catchUp() {
	s := &h.queue.pending
	if h.version != h.link.relation.version { // the world changes while observers' calls wait
		h.ancestry.reset()
	}
	if h.ancestry.indexed() {
		for _, link := range s.links[h.links:] {
			if link.component == h.link {
				h.ancestry.noteMove(link.source)
			}
		}
		calls := h.queue.calls[h.calls:s.scanned]
		for i := range calls {
			if removesComponent(&calls[i], h.link) {
				h.ancestry.noteMove(calls[i].entity)
			}
		}
	}
	h.version = h.link.relation.version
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
