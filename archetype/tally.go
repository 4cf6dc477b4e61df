package archetype

import (
	"sync/atomic"
	"time"

	"github.com/colonnade-engine/colonnade/storage"
)

// Tally is for schedulers; games do not need it. It adds up the work of a [Stage].
type Tally struct {
	// Rows counts the rows that loops over the stage's queries have visited. Stretches counts the ranges of neighbouring
	// rows that those lay in.
	Rows, Stretches uint64

	// Flushing is the real time that it has taken to apply the stage's queued changes, with their observers.
	Flushing time.Duration
}

// addLoop is atomic, because the bodies of a parallel loop may run loops of their own.
func (t *Tally) addLoop(rows, stretches int) {
	atomic.AddUint64(&t.Rows, uint64(rows))
	atomic.AddUint64(&t.Stretches, uint64(stretches))
}

func (t *Tally) addFlushing(start time.Time) { t.Flushing += time.Since(start) }

// SetTally makes the stage add its work to t, or with nil, to nothing. Do not call it, or read t, while the stage runs.
func (s *Stage) SetTally(t *Tally) { s.inner.tally = t }

// visited counts the rows and the stretches of a loop that ends, less some rows of its current one. A loop that filters no
// rows has not counted them, because its position tells.
func (c *cursor) visited(unvisited int) (rows, stretches int) {
	if c.query.filtersRows {
		return c.rowsSeen - unvisited, c.runsSeen
	}
	rows = c.row - unvisited
	for _, t := range c.tables[:c.table] {
		rows += t.len
	}
	left := rows
	for _, t := range c.tables[:min(c.table+1, len(c.tables))] {
		n := min(left, t.len)
		stretches += (n + storage.ChunkRows - 1) / storage.ChunkRows
		left -= n
	}
	return rows, stretches
}
