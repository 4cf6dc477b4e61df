package engine

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// nudge is a change to where an entity is drawn, which lasts for one phase of the presentation.
type nudge struct {
	entity archetype.Entity
	offset Vec2 // in the world's coordinates
}

// Nudge moves the place where e and its descendants are drawn, for every Interpolator, until the running phase ends.
// The simulation does not change. A renderer uses it to put the entity that a camera follows on a whole pixel, so that
// what a game draws at that entity goes there too. Games do not need it.
func (m Interpolator) Nudge(e archetype.Entity, offset Vec2) {
	m.placeParents()
	history := posesOf(m.app)
	history.nudges = append(history.nudges, nudge{e, offset})
	history.moveParents(e, offset)
}

// moveParents moves the drawn places of e and its descendants. Only those with children have one.
func (h *poseHistory) moveParents(e archetype.Entity, offset Vec2) {
	isParent := false
	for child := range h.hierarchy.links.Sources(e) {
		isParent = true
		h.moveParents(child, offset)
	}
	if drawn := h.drawn.find(e); isParent && drawn != nil {
		drawn.Position = drawn.Position.Add(offset)
	}
}

// nudged returns e's world transform with its own nudges. Those of its ancestors are in the transform already.
func (h *poseHistory) nudged(e archetype.Entity, at Transform) Transform {
	for _, n := range h.nudges {
		if n.entity == e {
			at.Position = at.Position.Add(n.offset)
		}
	}
	return at
}

// nudgeAll is nudged for the positions of a chunk of entities.
func (h *poseHistory) nudgeAll(drawn []Position, entities []archetype.Entity) {
	for _, n := range h.nudges {
		if i := slices.Index(entities, n.entity); i >= 0 {
			drawn[i] = Position(drawn[i].Vec().Add(n.offset))
		}
	}
}
