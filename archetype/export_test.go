package archetype

// LastCopies returns the entities of the latest clone or prefab, parents first.
func LastCopies(w *World) []Entity { return w.scratch.cloner.copies }

// SetChangeClock makes the next write of a tracked T get the stamp after the given one.
func SetChangeClock[T any](w *World, stamp uint64) {
	t := ref[T]().resolve(&w.rootScope).trackers[trackChanged]
	t.newest = stamp
	t.seen = stamp
}

// HasUnreliableMarks reports whether some block of w has been found to change without being touched or exposed.
func HasUnreliableMarks(w *World) bool {
	unreliable := w.entities.marks.unreliable
	for _, c := range w.components {
		unreliable = unreliable || c.marks.unreliable
	}
	for _, t := range w.trackers {
		unreliable = unreliable || t.marks.unreliable
	}
	return unreliable
}

// PredictedEntities counts the entities in the pending state of the world's own queue.
func PredictedEntities(w *World) int { return len(w.rootScope.ownQueue.pending.entities) }
