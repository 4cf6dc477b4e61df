package archetype

import "github.com/colonnade-engine/colonnade/archetype/crew"

// This file runs a query's Parallel loop. It first lists the matches, which are stretches of matching rows within one
// chunk, and then shares them among the workers of package crew.

// matchVisitor calls a typed loop body for the rows of one match.
type matchVisitor interface {
	visit(m match)
}

// parallelLoop is what a query keeps from one Parallel to the next.
type parallelLoop struct {
	job     crew.Job
	matches []match
	visitor matchVisitor

	// rowNanos is how many nanoseconds a row took last time. It decides only how many goroutines do the work, never
	// the result.
	rowNanos float64
}

// Do implements [crew.Task].
func (l *parallelLoop) Do(i int) { l.visitor.visit(l.matches[i]) }

// setParallel notes that a parallel loop has begun or ended, in s and in its paired scope, which is the same system's
// scope in another world.
func (s *scope) setParallel(on bool) {
	for _, s := range [...]*scope{s, s.paired} {
		if s != nil {
			// The queue of structural changes predicts their effects, lazily, so that calls can return the right
			// results. The loop's bodies read that prediction from several goroutines. Once it is up to date, that writes
			// nothing, unless entities have batches to catch up with.
			q := s.queue()
			q.predict()
			q.shared = on && q.pending.batches > 0
			s.parallel = on
		}
	}
}

// runParallel visits every match of the query, on several goroutines if there is enough work. The
// scope must not be in a parallel loop already.
//
//go:noinline
func (q *query) runParallel(visitor matchVisitor) {
	q.world.Defer(func() {
		l := &q.parallel
		l.matches = l.matches[:0]
		l.visitor = visitor
		rows := 0
		var at cursor
		at.begin(q)
		for at.advance() {
			l.matches = append(l.matches, at.match)
			rows += at.len
			q.expose(at.place)
		}

		workers := min(q.world.workers, len(l.matches))
		if l.rowNanos > 0 && l.rowNanos*float64(rows) < float64(crew.WorthSharing) {
			workers = 1
		}

		q.scope.setParallel(true)
		defer q.scope.setParallel(false) // in case a body panics
		l.job.Labels = q.scope.labels    // for the profiler
		switch len(l.matches) {
		case 0:
		case 1:
			l.Do(0) // too small to be worth reading the clock
		default:
			l.rowNanos = float64(l.job.Run(l, len(l.matches), workers)) / float64(rows)
		}
		q.scope.setParallel(false)

		if len(q.world.trackers) > 0 { // the world tracks changes, so mark the rows that the loop may have written
			for _, m := range l.matches {
				q.markVisited(m)
			}
		}
		at.end(0) // no rows are left unvisited
	})
}
