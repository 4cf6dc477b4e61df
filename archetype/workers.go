package archetype

import "github.com/colonnade-engine/colonnade/archetype/crew"

// minSharedItems is the fewest items that [Workers.Run] shares. At some nanoseconds each, fewer take less time than
// waking a thread does.
const minSharedItems = 8192

// Workers is for add-ons; games use a query's Parallel. It shares work that is not a loop over a query, such as a sort,
// among the goroutines that [World.SetWorkers] allows. It runs one call at a time.
type Workers struct {
	scope *scope
	job   crew.Job
}

// pieceFunc implements [crew.Task].
type pieceFunc func(piece int)

func (f pieceFunc) Do(piece int) { f(piece) }

// WorkersOf returns workers to keep. Profiles count their time towards the scope's system.
func WorkersOf(in Scope) *Workers { return &Workers{scope: in.scope()} }

// Count returns how many goroutines, the caller's included, would share work on that many items.
func (w *Workers) Count(items int) int {
	if items < minSharedItems {
		return 1
	}
	return w.scope.world.workers
}

// Run calls do once for each piece, in no fixed order, and returns when all are done. items is the number of entities, or
// the like, in all the pieces together. A function that is made once, and kept, allocates nothing.
func (w *Workers) Run(pieces, items int, do func(piece int)) {
	workers := min(w.Count(items), pieces)
	if workers <= 1 {
		for piece := range pieces {
			do(piece)
		}
		return
	}
	w.job.Labels = w.scope.labels
	w.job.Run(pieceFunc(do), pieces, workers)
}
