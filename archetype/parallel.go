package archetype

import (
	"time"

	"github.com/colonnade-engine/colonnade/archetype/internal/crew"
	"github.com/colonnade-engine/colonnade/storage"
)

// worthSharing is the least work for which waking another thread pays.
const worthSharing = 60 * time.Microsecond

// runVisitor calls a typed loop body for a run of rows.
type runVisitor interface {
	visit(r run)
}

// parallelLoop is what a query keeps from one Parallel to the next.
type parallelLoop struct {
	job     crew.Job
	runs    []run
	visitor runVisitor

	// What a row cost last time. It decides only who does the work, never the result.
	rowNanos float64
}

// Do implements [crew.Task].
func (l *parallelLoop) Do(i int) { l.visitor.visit(l.runs[i]) }

// share visits every run of the query, on several goroutines if that pays. The
// scope must not be in a parallel loop already.
func (q *query) share(visitor runVisitor) {
	l := &q.parallel
	l.runs, l.visitor = l.runs[:0], visitor
	rows := 0
	for _, t := range q.matches() {
		for row := 0; row < t.len; row += storage.ChunkRows {
			p, n := t.run(row)
			l.runs = append(l.runs, run{p, n})
		}
		rows += t.len
	}
	if rows == 0 {
		return
	}
	workers := min(q.world.workers, len(l.runs))
	if l.rowNanos > 0 && l.rowNanos*float64(rows) < float64(worthSharing) {
		workers = 1
	}

	q.world.Defer(func() {
		// The bodies may search the queue, and must find nothing left to write.
		q.scope.queue.index.update(q.scope.queue.calls)
		q.scope.parallel = true
		defer func() { q.scope.parallel = false }()
		if len(l.runs) == 1 {
			l.Do(0) // too small to be worth reading the clock
			return
		}
		l.rowNanos = float64(l.job.Run(l, len(l.runs), workers)) / float64(rows)
	})
}
