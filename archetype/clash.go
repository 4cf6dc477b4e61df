package archetype

import (
	"slices"
	"sync"
)

// This file finds clashes, in checked mode. A stage is one system's view of a world, with its own queue of structural
// changes. A call's result takes account of its own stage's queue only. So two systems can, for example, both despawn
// one entity, and both get the result true. World.running is the stage that is being checked.

// Clash is for schedulers; games do not need it. It is a call that reported true only because its stage cannot
// see what an earlier stage has queued.
type Clash struct {
	// Call is one of these:
	//
	//   - "Despawn": the earlier stage's queue despawns the entity already.
	//   - "Remove": the earlier stage's queue removes the component already.
	//   - "Set": the value was written at once, and the earlier stage's queue will remove or overwrite it.
	Call string

	Earlier   *Stage
	Entity    Entity
	Component string // the stable name; empty for a Despawn
}

// Clashes returns the clashes that have been found since Clashes was last called. They are found only between
// [Stage.BeginCheck] and [Stage.EndCheck], and only once for each earlier stage and kind of call.
//
// A Set or a Remove on an entity that an earlier stage despawns is no clash, because the entity
// is gone whichever call comes first.
func (s *Stage) Clashes() []Clash {
	log := &s.inner.clashes
	fresh := slices.Clip(log.found[log.returned:])
	log.returned = len(log.found)
	return fresh
}

// clashLog holds one stage's clashes.
type clashLog struct {
	// mu is held while a call is examined. The bodies of a parallel loop may call Set at the same time,
	// and reading another stage's queue updates that queue's cached prediction of its effects.
	mu sync.Mutex

	found    []Clash
	returned int // how many of them Clashes has returned
}

// add records a clash, unless the log has one of the same call with the same stage.
func (l *clashLog) add(clash Clash) {
	same := func(other Clash) bool { return other.Call == clash.Call && other.Earlier == clash.Earlier }
	if !slices.ContainsFunc(l.found, same) {
		l.found = append(l.found, clash)
	}
}

// checkDespawn looks for a clash in a Despawn of e that reports true.
func (w *World) checkDespawn(e Entity) {
	log := &w.running.clashes
	log.mu.Lock()
	defer log.mu.Unlock()
	if earlier := w.earlierDespawn(e); earlier != nil {
		log.add(Clash{Call: "Despawn", Earlier: earlier, Entity: e})
	}
}

// checkSet looks for a clash in a Set that replaces e's component c at once.
func (w *World) checkSet(e Entity, c *component) {
	log := &w.running.clashes
	log.mu.Lock()
	defer log.mu.Unlock()
	earlier, removed := w.earlierChange(e, c)
	lost := earlier != nil && (removed || c.Size() > 0) // a zero-size component has no value to lose
	if lost && w.earlierDespawn(e) == nil {
		log.add(Clash{Call: "Set", Earlier: earlier, Entity: e, Component: c.name})
	}
}

// checkRemove looks for a clash in a Remove of the given components from e. At least one of them must still be present
// after the calls in q, the running stage's queue. There is a clash only if earlier stages remove all that are still
// present.
func (w *World) checkRemove(q *queue, e Entity, components ...*component) {
	log := &w.running.clashes
	log.mu.Lock()
	defer log.mu.Unlock()

	var clash Clash
	for _, c := range components {
		state := q.predictedState(e, c)
		if !state.present {
			continue
		}
		earlier, removed := w.earlierChange(e, c)
		setAgain := state.valueNumber != 0 // by a call in q, which is applied after the earlier stage's
		if !removed || setAgain {
			return
		}
		clash = Clash{Call: "Remove", Earlier: earlier, Entity: e, Component: c.name}
	}
	if w.earlierDespawn(e) == nil {
		log.add(clash)
	}
}

// earlierStages returns the stages whose queues are applied before that of the running one.
func (w *World) earlierStages() []*scope {
	return w.scopes[:max(0, slices.Index(w.scopes, w.running))] // a read-only stage is not listed
}

// earlierDespawn returns the first earlier stage whose queue despawns e, or nil.
func (w *World) earlierDespawn(e Entity) *Stage {
	for _, s := range w.earlierStages() {
		if !s.ownQueue.pendingOf(e).survives() {
			return s.stage
		}
	}
	return nil
}

// earlierChange returns the last earlier stage whose queue removes or sets e's component c, or nil.
// It also reports whether c ends up removed by that queue, and not set.
func (w *World) earlierChange(e Entity, c *component) (stage *Stage, removed bool) {
	for _, s := range slices.Backward(w.earlierStages()) {
		pending := s.ownQueue.pendingOf(e)
		if pending == nil {
			continue
		}
		state := s.ownQueue.pending.findComponent(pending, c)
		if state != nil && (!state.present || state.valueNumber != 0) { // removed, or given a queued value
			return s.stage, !state.present
		}
	}
	return nil, false
}
