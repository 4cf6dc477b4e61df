package replay

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine"
)

// The game waits for the disk when it is this far ahead of it.
const (
	queuedRecords   = 256
	queuedKeyframes = 2
)

// record has content or a keyframe. With written, it is only a request for news.
type record struct {
	kind     kind
	content  []byte
	keyframe *engine.Snapshot
	written  chan<- struct{}
}

// writer encodes keyframes and writes records, in order, on its own goroutine.
type writer struct {
	to        io.Writer
	queue     chan record
	keyframes chan struct{} // holds one for each in the queue
	err       atomic.Pointer[error]
	running   sync.WaitGroup

	// The goroutine's own, until err is set.
	count   int
	ticks   int // that are wholly written
	pending []byte
	ends    []int // of the ticks' records in pending
	packer  *flate.Writer
}

func newWriter(to io.Writer) *writer {
	w := &writer{
		to: to, queue: make(chan record, queuedRecords), keyframes: make(chan struct{}, queuedKeyframes),
		pending: append([]byte(magic), version),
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

func (w *writer) write(r record) (err error) {
	if r.keyframe != nil {
		r.content, err = w.pack(r.keyframe)
	}
	if len(r.content) > r.kind.limit() {
		err = fmt.Errorf("a record of %d bytes is over the limit of %d", len(r.content), r.kind.limit())
	}
	if r.kind != 0 && err == nil {
		w.pending = appendRecord(w.pending, w.count, r.kind, r.content)
		if w.count++; r.kind == inputRecord {
			w.ends = append(w.ends, len(w.pending))
		}
	}
	// Nothing is held back unless more is waiting, so a kill loses only what the disk was behind by.
	const enough = 4096
	if len(w.pending) > 0 && (len(w.queue) == 0 || len(w.pending) >= enough || r.written != nil || err != nil) {
		n, failed := w.to.Write(w.pending)
		w.ticks += sort.SearchInts(w.ends, n+1)
		w.pending, w.ends, err = w.pending[:0], w.ends[:0], cmp.Or(failed, err)
	}
	return err
}

// pack gives the length of the encoded snapshot, and then its bytes, deflated.
func (w *writer) pack(s *engine.Snapshot) ([]byte, error) {
	data, err := s.Encode()
	if err != nil {
		return nil, err
	}
	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(data))))
	if w.packer == nil {
		w.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	w.packer.Reset(packed)
	_, err = w.packer.Write(data)
	err = errors.Join(err, w.packer.Close())
	return packed.Bytes(), err
}
