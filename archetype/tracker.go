package archetype

import (
	"sync/atomic"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements change tracking, for the query terms Changed and Added. Each tracked row has a stamp: the value
// of a counter when the row was last written. Each query that filters by changes has a reader, which remembers the
// highest stamp that the query has seen. A run is a stretch of neighbouring rows in one chunk of a table.

// trackKind says whether a tracker serves Changed or Added terms.
type trackKind uint8

const (
	trackChanged trackKind = iota
	trackAdded
)

// A tracker records when one component was last written, or added, in each row. The time is a stamp from the
// tracker's own clock. A tracker is made when the first query asks for it.
//
// The clock moves only when a write follows a read: writers stamp with seen+1, and readers raise seen to
// newest. Systems that may run side by side therefore all store the same values, and stamps do not depend
// on their timing.
type tracker struct {
	stamps     *storage.Column              // a uint64 for each row
	marks      marks                        // which blocks of stamps are unchanged
	latest     []uint64                     // by chunk number: no stamp in the chunk is higher
	newest     uint64                       // the highest stamp that has been given out
	seen       uint64                       // the highest stamp that any reader has read
	lastReader atomic.Pointer[changeReader] // the reader that read most recently; see query.markVisited
	readerSet
}

// firstStamp is the stamp of the rows that existed before tracking began.
const firstStamp = 1

// atomicMax raises *at to stamp. It stores only if it must, so that cores can go on sharing the cache line. It
// needs no compare-and-swap, because callers that run side by side store the same value.
func atomicMax(at *uint64, stamp uint64) {
	if atomic.LoadUint64(at) < stamp {
		atomic.StoreUint64(at, stamp)
	}
}

// now returns a stamp that no reader has read yet.
func (t *tracker) now() uint64 {
	stamp := atomic.LoadUint64(&t.seen) + 1
	atomicMax(&t.newest, stamp)
	return stamp
}

// stamp raises the stamps of the rows of r to the given one.
func (t *tracker) stamp(r run, stamp uint64) {
	t.marks.touch(r.place)
	atomicMax(&t.latest[r.place.Chunk()], stamp)
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	if r.len == 1 {
		atomicMax(&stamps[0], stamp) // bodies of a parallel loop may Get the same entity
		return
	}
	for i := range stamps {
		stamps[i] = max(stamps[i], stamp)
	}
}

// stampShared marks rows as changed, each atomically. It is for a loop inside a parallel loop, whose other
// bodies may visit the same rows.
func (t *tracker) stampShared(r run) {
	stamp := t.now()
	for i := range r.len {
		t.stamp(run{r.place + storage.Place(i), 1}, stamp)
	}
}

// overwrite sets the stamps of the rows of r. It is for new rows, whose old stamps are left over from other
// entities.
func (t *tracker) overwrite(r run, stamp uint64) {
	t.marks.touch(r.place)
	t.latest[r.place.Chunk()] = max(t.latest[r.place.Chunk()], stamp)
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	for i := range stamps {
		stamps[i] = stamp
	}
}

// carryStamps keeps tracker.latest correct after rows have moved from src's chunk to dst's chunk, which is in t.
func (t *table) carryStamps(dst, src storage.Place) {
	if len(t.trackers) > 0 {
		t.raiseLatestStamps(dst, src)
	}
}

// raiseLatestStamps is the slow part of carryStamps, kept apart so that carryStamps is inlined.
//
//go:noinline
func (t *table) raiseLatestStamps(dst, src storage.Place) {
	for _, tracker := range t.trackers {
		if tracker.stamps.Has(src) {
			tracker.latest[dst.Chunk()] = max(tracker.latest[dst.Chunk()], tracker.latest[src.Chunk()])
		}
	}
}

// read marks all changes so far as read by r, and returns the stamp up to which r had read before. If r's own loop
// is going to write, r also reads the stamp that the loop will use, so that it does not report its own writes.
func (t *tracker) read(r *changeReader, writes bool) (since uint64) {
	if writes {
		t.now()
	}
	since = r.last
	r.last = atomic.LoadUint64(&t.newest)
	atomicMax(&t.seen, r.last)
	t.lastReader.Store(r)
	return since
}

// markChanged records that the world is storing c in the rows of r, and stamps them if c is tracked.
func (c *component) markChanged(r run) {
	c.marks.touch(r.place)
	if t := c.trackers[trackChanged]; t != nil {
		t.stamp(r, t.now())
	}
}

// markAllChanged marks every tracked component as changed. It is for after a panic, when it is not known how far a
// loop had got.
func (w *World) markAllChanged() {
	for _, t := range w.tables {
		for _, c := range t.components {
			for r := range t.runs(0) {
				c.markChanged(r)
			}
		}
	}
}

// markChangedIfUnfinished is called at the end of a system or an observer. If the system or observer has recovered from
// a panic in a writing loop, the loop never marked its rows, so everything is marked as changed.
func (w *World) markChangedIfUnfinished() {
	if w.openWriteLoops.Load() != 0 {
		w.openWriteLoops.Store(0)
		w.markAllChanged()
	}
}

// trackerOf returns c's tracker of the given kind, and starts tracking if need be.
func (w *World) trackerOf(c *component, kind trackKind) *tracker {
	if c.trackers[kind] != nil {
		return c.trackers[kind]
	}
	t := &tracker{stamps: newSideColumn[uint64](w, c), latest: make([]uint64, len(w.chunkTables))}
	c.trackers[kind] = t
	w.trackers = append(w.trackers, t)
	t.restart()
	for _, table := range w.tables {
		if table.signature.has(c) {
			for r := range table.runs(0) {
				t.overwrite(r, firstStamp)
			}
		}
	}

	// Guard makes Handle.Get take a slow path that stamps the row. A link (a component that refers to another entity,
	// and so has a relation) is skipped, because its Get always panics.
	if kind == trackChanged && c.relation == nil {
		c.Guard(func(e Entity) unsafe.Pointer {
			p, alive := w.store.Find(e)
			if !alive || !c.Has(p) {
				return nil
			}
			t.stamp(run{p, 1}, t.now())
			c.Expose(p)
			return c.At(p)
		})
	}
	w.addSideColumns(c)
	return t
}

// restart sets the clock back, so that no reader has read firstStamp.
func (t *tracker) restart() {
	t.newest = firstStamp
	t.seen = 0
	clear(t.latest)
	t.rewindReaders()
}
