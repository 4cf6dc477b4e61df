package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

const entitySize = unsafe.Sizeof(Entity{})

// run is neighbouring rows of one chunk.
type run struct {
	place storage.Place
	len   int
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
	tables []*table // the current one first
	row    int      // where the next run starts
	locked bool

	// The current run. An absent optional column has a nil start and no stride.
	run
	entities unsafe.Pointer
	starts   [maxArity]unsafe.Pointer
	strides  [maxArity]uintptr
}

//go:noinline
func (c *cursor) begin(q *query) {
	c.query, c.tables = q, q.matches()
	if !q.world.deferred {
		q.world.locks++
		c.locked = true
	}
}

// next moves to the next run, and finds the first columns of the query in it.
//
//go:noinline
func (c *cursor) next(arity int) bool {
	for len(c.tables) > 0 && c.row >= c.tables[0].len {
		c.tables, c.row = c.tables[1:], 0
	}
	if len(c.tables) == 0 {
		return false
	}
	c.place, c.len = c.tables[0].run(c.row)
	c.row += c.len
	c.entities = c.query.world.entities.At(c.place)
	for i, column := range c.query.columns[:arity] {
		c.starts[i], c.strides[i] = column.Run(c.place)
	}
	return true
}

//go:noinline
func (c *cursor) end() {
	if c.locked {
		c.query.world.unlock()
	}
}

// mask returns the bits to clear from an address in column i: all, if it is absent.
func (c *cursor) mask(i int) uintptr {
	if c.starts[i] == nil {
		return ^uintptr(0)
	}
	return 0
}

// only moves to the query's only match, if it has exactly one.
func (c *cursor) only(q *query, arity int) bool {
	c.query, c.tables = q, q.matches()
	return q.count() == 1 && c.next(arity)
}
