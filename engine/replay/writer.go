package replay

import (
	"cmp"
	"fmt"
	"io"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// This file writes a replay's records in the background. A keyframe is a record that holds a snapshot. A jump is a
// keyframe that the recorded input does not lead to, such as the state after a quick load.

// The game waits for the disk when this much is queued.
const (
	queuedRecords   = 256
	queuedKeyframes = 2
)

// record is an item of the writer's queue. It has one of content, keyframe and unusable,
// unless it is a flush, which has only written.
type record struct {
	kind     kind
	content  []byte
	keyframe *engine.Snapshot // still to be encoded
	unusable error            // why a keyframe could not be taken
	written  chan<- struct{}  // closed once all earlier records are written
}

// writer encodes keyframes and writes records, in order, on its own goroutine.
type writer struct {
	to        io.Writer
	queue     chan record
	keyframes chan struct{} // a semaphore that limits the keyframes in the queue
	err       atomic.Pointer[error]
	skipped   atomic.Pointer[error] // the reason for the first keyframe that was left out
	running   sync.WaitGroup

	// Only the writer's goroutine uses these, until err is set.
	count    int    // how many records have been made
	ticks    int    // how many ticks are wholly written
	pending  []byte // encoded records that are not yet written
	tickEnds []int  // the offsets in pending at which input records end
	packer   packer // encodes and compresses keyframes
}

func newWriter(to io.Writer) *writer {
	w := &writer{
		to: to, queue: make(chan record, queuedRecords), keyframes: make(chan struct{}, queuedKeyframes),
		pending: append([]byte(magic), version), // what every replay file begins with
	}
	w.running.Go(w.run)
	return w
}

func (w *writer) send(r record) {
	if r.keyframe != nil {
		w.keyframes <- struct{}{}
	}
	w.queue <- r
}

func (w *writer) failure() error {
	if err := w.err.Load(); err != nil {
		return *err
	}
	return nil
}

// flush waits until all that has been sent is written.
func (w *writer) flush() error {
	written := make(chan struct{})
	w.queue <- record{written: written}
	<-written
	return w.failure()
}

func (w *writer) close() error {
	err := w.flush()
	close(w.queue)
	w.running.Wait()
	w.pending = nil // the caller may keep the recorder for long, to ask for its errors
	w.packer = packer{}
	return err
}

func (w *writer) run() {
	for r := range w.queue {
		if w.failure() == nil {
			if err := w.write(r); err != nil {
				w.err.Store(new(err))
			}
		}
		if r.keyframe != nil {
			<-w.keyframes
		}
		if r.written != nil {
			close(r.written)
		}
	}
}

// add appends a record to those that are pending. It leaves out a keyframe that cannot be encoded,
// since the input leads to the same state. Nothing else leads to a jump's state, so that is an error.
func (w *writer) add(r record) error {
	err := r.unusable
	if r.keyframe != nil {
		r.content, err = w.packer.pack(r.keyframe)
	}
	switch {
	case err != nil && r.kind == keyframeRecord:
		skipped := fmt.Errorf("the replay has no keyframe after %s: %w", words.Count(w.ticks+len(w.tickEnds), "tick", "ticks"), err)
		w.skipped.CompareAndSwap(nil, &skipped)
		return nil
	case err != nil:
		return err
	case len(r.content) > r.kind.limit():
		return fmt.Errorf("a record of %d bytes is over the limit of %d", len(r.content), r.kind.limit())
	}
	w.pending = appendRecord(w.pending, w.count, r.kind, r.content)
	w.count++
	if r.kind == inputRecord {
		w.tickEnds = append(w.tickEnds, len(w.pending))
	}
	return nil
}

// write adds a record to those that are pending, and writes them all unless more are queued.
func (w *writer) write(r record) (err error) {
	if r.kind != 0 { // a flush has no kind
		err = w.add(r)
	}

	// Bytes are buffered only while more records are queued, so if the process is killed, only the backlog is lost.
	const enough = 4096 // bytes; this many are written even if more records are queued
	due := len(w.queue) == 0 || len(w.pending) >= enough || r.written != nil || err != nil
	if len(w.pending) == 0 || !due {
		return err
	}

	written, writeErr := writeUnlessStalled(w.to, w.pending)
	w.ticks += sort.SearchInts(w.tickEnds, written+1) // counts the input records that were written in full
	w.pending = w.pending[:0]
	w.tickEnds = w.tickEnds[:0]
	return cmp.Or(writeErr, err)
}
