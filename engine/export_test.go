package engine

// Visits counts the entities that propagation has visited in w.
func Visits(w *World) int {
	if w.hierarchy.cache == nil {
		return 0
	}
	return int(w.hierarchy.cache.visits)
}

// RecordedPoses is the room that interpolation has taken.
func RecordedPoses(a *App) int { return len(a.poses.poses) }
