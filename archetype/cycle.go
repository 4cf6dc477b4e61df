package archetype

import "unsafe"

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
