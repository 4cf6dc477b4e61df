package engine

// Visits counts the entities that propagation has visited in w.
func Visits(w *World) int {
	if w.hierarchy.(*hierarchy).cache == nil {
		return 0
	}
	return int(w.hierarchy.(*hierarchy).cache.visits)
}

// RecordedPoses is the room that interpolation has taken.
func RecordedPoses(a *App) int { return len(posesOf(a).poses) + len(posesOf(a).moving.entities) }

// AlwaysShare makes an app run even the smallest waves on several goroutines.
func AlwaysShare(a *App) { a.threshold = 0 }

// RanWaves reports whether the app has ever run a wave.
func RanWaves(a *App) bool { return a.wave.job.Uneven }

// SnapshotsOf counts the snapshots that a timeline holds, in use or spare.
func SnapshotsOf(t *Timeline) int {
	return len(t.history.checkpoints) + len(t.history.spareCheckpoints)
}

// LatestHeld returns what each seat held in the latest tick, as a snapshot would store it.
func LatestHeld(a *App) []Actions { return a.seats.appendHeld(nil) }
