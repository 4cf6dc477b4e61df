package archetype

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

type trackKind uint8

const (
	trackChanged trackKind = iota
	trackAdded
)

// A track stamps each row of one component when it is written, or added. It exists
// once a query asks.
//
// The clock moves only when a write follows a read: writers stamp with seen+1, and
// readers raise seen to newest. Those that may run side by side all store the same
// values, so stamps do not depend on their timing.
type track struct {
	stamps       *storage.Column // of uint64
	latest       []uint64        // by chunk number: no stamp in the chunk is higher
	newest, seen uint64
	readers      []*changeReader // sorted by name
	lastReader   atomic.Pointer[changeReader]
}

// changeReader is one query's place in a track.
type changeReader struct {
	name    string // empty outside the world's own state, as for a presentation
	last    uint64 // it has seen all stamps up to this
	claimed bool   // by a query; a restore may bring a reader before its query is made
}

// firstStamp is on the rows that were there before tracking began.
const firstStamp = 1

// raise is an atomic store that spares the cache line when it can.
func raise(at *uint64, stamp uint64) {
	if atomic.LoadUint64(at) < stamp {
		atomic.StoreUint64(at, stamp)
	}
}

// now returns a stamp that is news to every reader.
func (t *track) now() uint64 {
	stamp := atomic.LoadUint64(&t.seen) + 1
	raise(&t.newest, stamp)
	return stamp
}

func (t *track) stamp(r run, stamp uint64) {
	raise(&t.latest[r.place.Chunk()], stamp)
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	if r.len == 1 {
		raise(&stamps[0], stamp) // bodies of a parallel loop may Get the same entity
		return
	}
	for i := range stamps {
		stamps[i] = max(stamps[i], stamp)
	}
}

// stampShared is for a loop inside a parallel one, whose other bodies may visit the same rows.
func (t *track) stampShared(r run) {
	for i, stamp := 0, t.now(); i < r.len; i++ {
		t.stamp(run{r.place + storage.Place(i), 1}, stamp)
	}
}

// overwrite stamps rows whose present stamps mean nothing.
func (t *track) overwrite(r run, stamp uint64) {
	t.latest[r.place.Chunk()] = max(t.latest[r.place.Chunk()], stamp)
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	for i := range stamps {
		stamps[i] = stamp
	}
}

// carry accounts for rows that have moved from src's chunk to dst's, which is in t.
func (t *table) carry(dst, src storage.Place) {
	if len(t.tracks) > 0 {
		t.carryStamps(dst, src)
	}
}

//go:noinline
func (t *table) carryStamps(dst, src storage.Place) {
	for _, track := range t.tracks {
		if track.stamps.Has(src) {
			track.latest[dst.Chunk()] = max(track.latest[dst.Chunk()], track.latest[src.Chunk()])
		}
	}
}

// read returns the stamp after which changes are news to r, and marks them read.
// If r's own loop is going to write, r skips the stamp that it will use.
func (t *track) read(r *changeReader, writes bool) (since uint64) {
	if writes {
		t.now()
	}
	since = r.last
	r.last = atomic.LoadUint64(&t.newest)
	raise(&t.seen, r.last)
	t.lastReader.Store(r)
	return since
}

// touch counts rows as written.
func (c *component) touch(r run) {
	if t := c.tracks[trackChanged]; t != nil {
		t.stamp(r, t.now())
	}
}

// touchAll is for a panic, after which nobody knows how far a loop had got.
func (w *World) touchAll() {
	for _, t := range w.tables {
		for _, c := range t.components {
			for r := range t.runs(0) {
				c.touch(r)
			}
		}
	}
}

// touchIfUnfinished is for the end of a system or an observer, which may have recovered
// from a panic in one of its loops.
func (w *World) touchIfUnfinished() {
	if w.writers.Load() != 0 {
		w.writers.Store(0)
		w.touchAll()
	}
}

func (w *World) trackOf(c *component, kind trackKind) *track {
	if c.tracks[kind] != nil {
		return c.tracks[kind]
	}
	t := &track{stamps: newSideColumn[uint64](w, c), latest: make([]uint64, len(w.owners))}
	c.tracks[kind], w.tracks = t, append(w.tracks, t)
	t.restart()
	for _, table := range w.tables {
		if table.signature.has(c) {
			for r := range table.runs(0) {
				t.overwrite(r, firstStamp)
			}
		}
	}
	if kind == trackChanged && c.relation == nil {
		c.Guard(func(e Entity) unsafe.Pointer {
			p, alive := w.store.Find(e)
			if !alive || !c.Has(p) {
				return nil
			}
			t.stamp(run{p, 1}, t.now())
			return c.At(p)
		})
	}
	w.hook(c)
	return t
}

// restart sets the clock back, so that firstStamp is news to every reader.
func (t *track) restart() {
	t.newest = firstStamp
	t.seen = 0
	clear(t.latest)
	for _, r := range t.readers {
		r.last = 0
	}
}

// reader returns the reader of that name, making it if need be.
func (t *track) reader(name string) *changeReader {
	i, found := slices.BinarySearchFunc(t.readers, name, func(r *changeReader, name string) int {
		return strings.Compare(r.name, name)
	})
	if !found || name == "" {
		t.readers = slices.Insert(t.readers, i, &changeReader{name: name})
	}
	return t.readers[i]
}

// claimReader names a scope's readers by their order, so that the same program
// finds them again in a restored world.
func (t *track) claimReader(s *scope) *changeReader {
	if s.readOnly {
		return t.reader("")
	}
	for n := 1; ; n++ {
		if r := t.reader(fmt.Sprint(s.key, " ", n)); !r.claimed {
			r.claimed = true
			return r
		}
	}
}
