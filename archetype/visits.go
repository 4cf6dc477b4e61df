package archetype

import "sync/atomic"

// Visits is for schedulers; games do not need it. It counts the work of loops over queries.
type Visits struct {
	Rows uint64
	Runs uint64 // the stretches of neighbouring rows that those lay in
}

// add is atomic, because the bodies of a parallel loop may run loops of their own.
func (v *Visits) add(rows, runs uint64) {
	atomic.AddUint64(&v.Rows, rows)
	atomic.AddUint64(&v.Runs, runs)
}

// CountVisits makes every loop over one of the stage's queries add to total as it ends. Nil stops the counting. Do not
// call it, or read total, while the stage runs.
func (s *Stage) CountVisits(total *Visits) { s.inner.visits = total }
