package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file has the cursor that drives every query loop. A run is a stretch of neighbouring rows in one chunk of a
// table. A change filter is a Changed or an Added term. It compares each row's stamp, a counter value from the row's
// last change, with the highest stamp that the query has already read.
// A world that has trackers, which keep those stamps, needs each loop to stamp the rows that it may have written.
//
// A query's arity is its number of columns. The loops are generated iterators, one for each arity, which step through
// a run from each column's start by its stride. While a loop holds a lock on the world, structural changes are queued.

const entitySize = unsafe.Sizeof(Entity{})

// match is a run of rows that match a query, and that all have the same optional components.
type match struct {
	run
	hidden uint8 // a bit for each optional column that is present, but disabled
}

// A cursor walks a query's matches, as runs of neighbouring rows. It is a local variable of the loop, so a query
// can be nested in itself.
//
// begin, next and end are not inlined, on purpose. What is left in a generated iterator is then small enough to be
// inlined, and compiles to the loop that one would write over slices. A defer in the iterator would make the loop
// four times slower. So each exit calls end, and World.Recover cleans up after a panic.
type cursor struct {
	query              *query
	tables             []*table
	table              int                // the index in tables where the next run starts
	row                int                // the row in that table
	locked             bool               // the loop holds one of the world's locks
	countedAsWriter    bool               // the loop is counted in World.openWriteLoops
	since              [maxFilters]uint64 // for each change filter: rows with a higher stamp match
	unvisited          rowMask            // the current chunk's later matches, if disabled rows split it
	scattered          bool               // there are such matches, and the loop takes them a row at a time
	trackers           int                // how many trackers the world had when scattered was set
	rowsSeen, runsSeen int                // so far, with the current run; complete only if the query filters rows

	// The current run. An absent optional column has a nil start and no stride.
	match
	entities unsafe.Pointer
	starts   [maxArity]unsafe.Pointer
	strides  [maxArity]uintptr
}

// start begins a walk over some of q's tables. Unlike begin, it neither locks the world nor marks changes as read.
func (c *cursor) start(q *query, tables []*table) {
	c.query = q
	c.tables = tables
	for i, f := range q.filters {
		c.since[i] = f.reader.last
	}
}

// begin starts a loop over q. It locks the world, and marks the changes that q filters by as read.
//
//go:noinline
func (c *cursor) begin(q *query) {
	if q.world.checking != nil { // checked mode
		q.checkLoop()
	}
	c.start(q, q.matches())
	c.locked = q.world.lock()
	if len(q.world.trackers) == 0 {
		return
	}

	// Count the loop if it runs inside World.Defer and may write, so that Defer can tell if a panic has kept the loop
	// from stamping its rows. q.read has a zero bit for each written column.
	c.countedAsWriter = !c.locked && q.read != ^uint8(0)
	if c.countedAsWriter {
		q.world.openWriteLoops.Add(1)
	}
	if !q.scope.parallel { // a loop nested in a parallel one leaves the changes unread, because readers are shared
		for i, f := range q.filters {
			c.since[i] = f.tracker.read(f.reader, f.written)
		}
	}
}

// advance moves to the next run, and reports whether there is one.
func (c *cursor) advance() bool {
	found := c.findRun()
	if found {
		c.countRun()
	}
	return found
}

func (c *cursor) countRun() {
	c.runsSeen++
	c.rowsSeen += c.len
}

// findRun is advance without the counting.
func (c *cursor) findRun() bool {
	for c.unvisited.empty() {
		if c.table >= len(c.tables) {
			c.len = 0
			return false
		}
		t := c.tables[c.table]
		if c.row >= t.len {
			c.table++
			c.row = 0
			continue
		}
		whole := t.run(c.row)
		c.match = match{run: whole}
		if c.query.masksRows {
			c.row += whole.len
			if c.unvisited.fill(whole, c.query.flagTests) { // every row matches
				return true
			}
			continue
		}
		if c.query.filtersRows { // by change filters or disabled flags
			c.filterRows() // narrow c.match to the first stretch of matching rows, which may be empty
		}
		if c.len > 0 {
			c.row += int(c.place-whole.place) + c.len
			return true
		}
		c.row += whole.len
	}
	c.run = c.unvisited.take()
	return true
}

// next finishes the current run and moves to the next, and reports whether there is one. It finds where the
// query's first arity columns start in that run.
//
//go:noinline
func (c *cursor) next(arity int) bool {
	q := c.query
	if q.filtersRows || len(q.world.trackers) > 0 && q.writesTracked() {
		if !c.scattered || c.trackers != len(q.world.trackers) { // a new tracker may need the rows to be stamped
			return c.nextWithFeatures(arity)
		}

		// Take the next row of a chunk whose matches are scattered. One more call would slow such a loop by a third.
		if c.unvisited.word == 0 {
			c.unvisited.loadWord()
		}
		rows := c.unvisited.takeRow() - c.place
		c.step(uintptr(rows), arity)
		c.place += rows
		c.runsSeen += int(isSet(uint64(int(rows) - c.len))) // a row that follows the last run goes on with it
		c.rowsSeen++
		c.len = 1
		c.scattered = !c.unvisited.empty()
		return true
	}

	// The rest does what advance does, for the usual case in which every run is a whole chunk.
	for ; uint(c.table) < uint(len(c.tables)); c.table++ {
		t := c.tables[c.table]
		row := c.row
		if t.len <= row {
			c.row = 0
			continue
		}

		chunk := t.first // the same as t.chunks[0], and quicker to read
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
		c.entities, _ = q.world.entityColumn.Block(chunk)
		for i, column := range q.columns[:arity] {
			c.starts[i], c.strides[i] = column.Block(chunk)
		}
		if rows >= minMarkedRows {
			q.expose(chunk)
		}
		if c.row > 0 && arity > 0 {
			c.joinChunks(t, arity)
		}
		return true
	}
	c.len = 0
	return false
}

// nextWithFeatures is next for a query that filters rows, or that writes a tracked component.
func (c *cursor) nextWithFeatures(arity int) bool {
	q := c.query
	if len(q.world.trackers) > 0 {
		c.markVisited() // stamp the written columns of the run that has just ended
	}

	// The next run of the same chunk has the same columns, so it is enough to step along them.
	if !c.unvisited.empty() {
		r := c.unvisited.take()
		c.step(uintptr(r.place-c.place), arity)
		c.run = r
		c.countRun()
		return true
	}

	if !c.advance() {
		return false
	}
	q.expose(c.place)
	c.entities = q.world.entityColumn.At(c.place)
	for i, column := range q.columns[:arity] {
		c.starts[i], c.strides[i] = column.Run(c.place)
		if c.hidden>>i&1 != 0 {
			c.starts[i] = nil
			c.strides[i] = 0
		}
	}

	// A loop over chunks, whose arity is 0 here, is promised whole runs. Marking changes is cheaper by the run too.
	c.scattered = arity > 0 && !c.unvisited.empty() && c.unvisited.isScattered() && !q.writesTracked()
	c.trackers = len(q.world.trackers)
	return true
}

// step moves the starts of the entities, and of the first arity columns, some rows along their chunk.
func (c *cursor) step(rows uintptr, arity int) {
	c.entities = unsafe.Add(c.entities, rows*entitySize)
	for i := range c.starts[:arity] {
		c.starts[i] = unsafe.Add(c.starts[i], rows*c.strides[i])
	}
}

// end finishes a loop, and unlocks the world. After a break, unvisited is the number of rows in the current run
// that the loop did not reach.
//
//go:noinline
func (c *cursor) end(unvisited int) {
	c.len -= unvisited
	if tally := c.query.scope.tally; tally != nil {
		tally.addLoop(c.visited(unvisited))
	}
	if len(c.query.world.trackers) > 0 {
		c.markVisited()
		if c.countedAsWriter {
			c.query.world.openWriteLoops.Add(-1)
		}
	}
	if c.locked {
		c.query.world.unlock()
	}
}

// mask returns the bits to keep of an address in column i: all of them, or none if the column is absent.
func (c *cursor) mask(i int) uintptr {
	if c.starts[i] == nil {
		return 0
	}
	return ^uintptr(0)
}

// only moves to the query's only match, and reports whether there is exactly one. It counts as a whole loop, from
// begin to end.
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
