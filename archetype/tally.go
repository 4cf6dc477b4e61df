package archetype

import (
	"sync/atomic"
	"time"
)

// Tally is for schedulers; games do not need it. It adds up the work of a [Stage].
type Tally struct {
	// Rows counts the rows that loops over the stage's queries have visited. Runs counts the stretches of neighbouring
	// rows that those lay in.
	Rows, Runs uint64

	// Applying is the real time that it has taken to apply the stage's queued changes, with their observers.
	Applying time.Duration
}

// addLoop is atomic, because the bodies of a parallel loop may run loops of their own.
func (t *Tally) addLoop(rows, runs int) {
	atomic.AddUint64(&t.Rows, uint64(rows))
	atomic.AddUint64(&t.Runs, uint64(runs))
}

func (t *Tally) addApplying(start time.Time) { t.Applying += time.Since(start) }

// SetTally makes the stage add its work to t, or with nil, to nothing. Do not call it, or read t, while the stage runs.
func (s *Stage) SetTally(t *Tally) { s.inner.tally = t }
