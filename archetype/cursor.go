package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

const entitySize = unsafe.Sizeof(Entity{})

// match is a run of rows that match a query alike.
type match struct {
	run
	hidden uint8 // a bit for each optional column that is there, but disabled
}

// A cursor walks a query's matches as runs of neighbouring rows. It lives in a
// local of the loop, so a query can be nested in itself.
//
// Its methods are calls on purpose. What is left in a generated iterator is then
// small enough to be inlined, and compiles to the loop that one would write over
// slices. A defer there would make the loop four times slower, so each exit
// calls end, and World.Recover cleans up after a panic.
type cursor struct {
	query  *query
	tables []*table
	table  int // where the next run starts
	row    int
	locked bool
	writer bool // it is one of the world's writers
	since  [maxFilters]uint64

	// The current run. An absent optional column has a nil start and no stride.
	match
	entities unsafe.Pointer
	starts   [maxArity]unsafe.Pointer
	strides  [maxArity]uintptr
}

// peek starts a walk that neither locks the world nor counts changes as read.
func (c *cursor) peek(q *query, tables []*table) {
	c.query = q
	c.tables = tables
	for i, f := range q.filters {
		c.since[i] = f.reader.last
	}
}

//go:noinline
func (c *cursor) begin(q *query) {
	if q.world.checking != nil {
		q.checkLoop()
	}
	c.peek(q, q.matches())
	c.locked = q.world.lock()
	if len(q.world.tracks) == 0 {
		return
	}
	c.writer = !c.locked && q.read != ^uint8(0)
	if c.writer {
		q.world.writers.Add(1)
	}
	if !q.scope.parallel {
		for i, f := range q.filters {
			c.since[i] = f.track.read(f.reader, f.written)
		}
	}
}

// advance moves to the next run.
func (c *cursor) advance() bool {
	for c.table < len(c.tables) {
		t := c.tables[c.table]
		if c.row >= t.len {
			c.table++
			c.row = 0
			continue
		}
		whole := t.run(c.row)
		c.match = match{run: whole}
		if c.query.sifts {
			c.sift()
		}
		if c.len > 0 {
			c.row += int(c.place-whole.place) + c.len
			return true
		}
		c.row += whole.len
	}
	c.len = 0
	return false
}

// next finishes the current run, moves to the next, and finds the query's columns in it.
//
//go:noinline
func (c *cursor) next(arity int) bool {
	q := c.query
	if q.sifts || len(q.world.tracks) > 0 {
		return c.nextWithFeatures(arity)
	}
	// This is advance, for runs that are whole chunks.
	for ; uint(c.table) < uint(len(c.tables)); c.table++ {
		t := c.tables[c.table]
		row := c.row
		if t.len <= row {
			c.row = 0
			continue
		}
		chunk := t.first
		rows := t.len - row
		if row > 0 {
			chunk = t.chunks[uint(row)/storage.ChunkRows]
		}
		c.row = 0
		if rows > storage.ChunkRows {
			c.row = row + storage.ChunkRows
			rows = storage.ChunkRows
		} else {
			c.table++
		}
		c.place = chunk
		c.len = rows
		c.entities, _ = q.world.handles.Block(chunk)
		for i, column := range q.columns[:arity] {
			c.starts[i], c.strides[i] = column.Block(chunk)
		}
		return true
	}
	c.len = 0
	return false
}

func (c *cursor) nextWithFeatures(arity int) bool {
	q := c.query
	if len(q.world.tracks) > 0 {
		q.visited(c.match)
	}
	if !c.advance() {
		return false
	}
	c.entities = q.world.handles.At(c.place)
	for i, column := range q.columns[:arity] {
		c.starts[i], c.strides[i] = column.Run(c.place)
		if c.hidden>>i&1 != 0 {
			c.starts[i], c.strides[i] = nil, 0
		}
	}
	return true
}

// end finishes a loop that leaves the last rows of the current run unvisited.
//
//go:noinline
func (c *cursor) end(unvisited int) {
	c.len -= unvisited
	if len(c.query.world.tracks) > 0 {
		c.query.visited(c.match)
		if c.writer {
			c.query.world.writers.Add(-1)
		}
	}
	if c.locked {
		c.query.world.unlock()
	}
}

// mask returns the bits to keep of an address in column i: none, if it is absent.
func (c *cursor) mask(i int) uintptr {
	if c.starts[i] == nil {
		return 0
	}
	return ^uintptr(0)
}

// only moves to the query's only match, if it has exactly one. It counts as a loop.
func (c *cursor) only(q *query, arity int) bool {
	single := q.count() == 1
	c.begin(q)
	found := single && c.next(arity)
	c.end(0)
	return found
}

// columnOf returns column i of a match, or nil if it is absent.
func columnOf[T any](q *query, m match, i int) []T {
	if m.hidden>>i&1 != 0 {
		return nil
	}
	return storage.Slice[T](q.columns[i], m.place, m.len)
}
