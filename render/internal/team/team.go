// Package team shares work that has two rounds, such as counting and then filling, among a world's workers.
//
// It differs from two calls of archetype.Workers.Run in what matters to work of a fraction of a millisecond. The workers
// stay awake between the rounds, since waking one can take a tenth of that time. And each starts on the same stretch of
// the pieces every time, whose memory is then likely to be in its own core's cache.
package team

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/crew"
)

// Work is two rounds of numbered pieces. Calls in one round may run at the same time, but never for the same worker.
type Work interface {
	// First does a piece of the first round.
	First(worker, piece int)
	// Between runs alone, on any of the workers, and returns the number of pieces in the second round.
	Between() (pieces int)
	// Second does a piece of the second round.
	Second(worker, piece int)
}

// stretch is the pieces of a round that one worker starts on. Others take from it when their own have run out.
type stretch struct {
	next atomic.Int64
	end  int64
	_    [112]byte // keeps two stretches off one pair of cache lines
}

// Team runs one Work at a time.
type Team struct {
	workers *archetype.Workers
	join    func(worker int) // the method, bound once

	work          Work
	first, second []stretch      // by worker
	unfinished    atomic.Int64   // the pieces of the first round
	ready         atomic.Bool    // the first round is over, or a worker has panicked in it
	gate          sync.WaitGroup // holds sleeping workers until ready is set
}

// New returns a team to keep.
func New(workers *archetype.Workers) *Team {
	t := &Team{workers: workers}
	t.join = t.takePart
	return t
}

// Size returns how many workers would share work on that many items. They are numbered from 0.
func (t *Team) Size(items int) int { return t.workers.Count(items) }

// Run does work, whose first round has at least one piece, and returns when all is done. items is the number of
// entities, or the like, that it covers.
func (t *Team) Run(work Work, pieces, items int) {
	size := t.Size(items)
	if cap(t.first) < size {
		t.first = make([]stretch, size)
		t.second = make([]stretch, size)
	}
	t.first = t.first[:size]
	t.second = t.second[:size]
	t.work = work
	divide(t.first, pieces)
	divide(t.second, 0)
	t.unfinished.Store(int64(pieces))
	t.ready.Store(false)
	t.gate.Add(1)
	t.workers.Run(size, items, t.join)
}

func divide(stretches []stretch, pieces int) {
	for i := range stretches {
		stretches[i].next.Store(int64(i * pieces / len(stretches)))
		stretches[i].end = int64((i + 1) * pieces / len(stretches))
	}
}

// takePart is one worker's share. It waits only for pieces that have begun, so any one worker could do everything.
func (t *Team) takePart(worker int) {
	defer t.open() // if a piece panics, the others find the second round empty

	done := int64(0)
	for piece, ok := take(t.first, worker); ok; piece, ok = take(t.first, worker) {
		t.work.First(worker, piece)
		done++
	}
	if done > 0 && t.unfinished.Add(-done) == 0 {
		divide(t.second, t.work.Between())
		t.open()
	}
	t.wait()
	for piece, ok := take(t.second, worker); ok; piece, ok = take(t.second, worker) {
		t.work.Second(worker, piece)
	}
}

// open lets the workers go on to the second round, unless it has already.
func (t *Team) open() {
	if t.ready.CompareAndSwap(false, true) {
		t.gate.Done()
	}
}

// wait returns once open has been called. It sleeps if that takes long, because on a busy machine the worker that is
// behind may be waiting for this one's core.
func (t *Team) wait() {
	if t.ready.Load() {
		return
	}
	start := time.Now()
	for !t.ready.Load() {
		if time.Since(start) > crew.WorthSharing {
			t.gate.Wait()
		}
	}
}

// take returns a piece that no worker has had, from the worker's own stretch if that has one.
func take(stretches []stretch, worker int) (piece int, ok bool) {
	for i := range stretches {
		s := &stretches[(worker+i)%len(stretches)]
		if s.next.Load() >= s.end {
			continue
		}
		if next := s.next.Add(1); next <= s.end {
			return int(next - 1), true
		}
	}
	return 0, false
}
