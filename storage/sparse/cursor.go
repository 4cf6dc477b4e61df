package sparse

import "unsafe"

// This file has the cursor that drives a query's loop. Each component type is stored in a sparse set: dense rows of
// entities and values, with pages that map an entity to its row. A query's columns are the sets whose values the loop
// gets. A span is up to spanSize neighbouring entities of one set. A candidate is an entity of the span that no set has
// ruled out yet. rowIn gives an entity's row in a set, or noRow.

const (
	maxArity = 8   // the most components in a query
	spanSize = 256 // how many candidates a cursor takes at a time; a uint8 indexes them without a bounds check
)

// rows is where one match lies in each column, counted from the column's start.
type rows [maxArity]uint32

// namedRows and namedStarts have the layouts of a cursor's arrays, with a field in place of each element. The generated
// row types for more than three components use them, because indexing would make their Get too costly to inline.
type (
	namedRows   struct{ a, b, c, d, e, f, g, h uint32 }
	namedStarts struct{ a, b, c, d, e, f, g, h unsafe.Pointer }
)

// A cursor finds a query's matches. It takes a span of candidates from the smallest set, and tests
// the span against each other set in turn. Those short loops overlap their cache misses, and
// they leave the generated iterators small enough to be inlined. Nothing moves while a loop is
// open, so working ahead is safe.
//
// Sets often hold a span in the same order, because its entities were spawned together
// or a group owns them. One comparison of memory then replaces the look-ups.
type cursor struct {
	query  *query
	source *set // the smallest set, which supplies the candidates
	taken  int  // how many of the source's rows have been considered

	// The current span. Column k of match i is rows[i][k] values after starts[k].
	entities   []Entity
	starts     [maxArity]unsafe.Pointer
	sequential [maxArity]int // rows[i][k] is i for every i below sequential[k], so those need not be written again
	rows       [spanSize]rows
	kept       [spanSize]Entity // the memory behind entities, once a candidate has been dropped
}

// begin opens a loop. A defer would make the loop four times slower, so each exit calls
// end, and World.Recover cleans up after a panic.
//
//go:noinline
func (q *query) begin() (c *cursor) {
	w := q.world
	if n := len(w.cursors); n > 0 {
		c = w.cursors[n-1]
		w.cursors = w.cursors[:n-1]
	} else {
		c = new(cursor)
	}
	c.query = q
	c.source = q.smallest()
	c.taken = 0
	w.loops++ // structural changes are queued until endLoop has ended the outermost loop
	return c
}

// end closes the loop, and gives the cursor back to the world.
//
//go:noinline
func (c *cursor) end() {
	w := c.query.world
	// Drop the pointers into sets, which would keep outgrown arrays alive.
	c.entities = nil
	c.starts = [maxArity]unsafe.Pointer{}
	w.cursors = append(w.cursors, c)
	w.endLoop()
}

// next moves to the next span that has a match.
//
//go:noinline
func (c *cursor) next() bool {
	for q := c.query; c.taken < len(c.source.entities); {
		first := c.taken
		c.taken = min(first+spanSize, len(c.source.entities))
		c.entities = c.source.entities[first:c.taken]

		// q.with lists the required sets, columns first. Filter by the others now, and by the excluded sets.
		for _, s := range q.with[len(q.columns):] {
			if s != c.source {
				c.filterBy(s, keepPresent)
			}
		}
		for _, s := range q.without {
			if len(s.entities) > 0 {
				c.filterBy(s, keepAbsent)
			}
		}
		if len(c.entities) == 0 {
			continue
		}

		// First take the columns whose sets hold the span in order, and then look up the others.
		var scattered uint8 // a bit for each column that needs look-ups
		for k, s := range q.columns {
			if s == c.source && len(c.entities) == c.taken-first { // no candidate has been dropped
				c.useRun(k, s, uint32(first))
			} else if row := rowIn(s.pages, c.entities[0]); s.holdsRun(row, c.entities) {
				c.useRun(k, s, row)
			} else {
				scattered |= 1 << k
			}
		}
		for k := 0; scattered != 0; k++ {
			if scattered&1 != 0 {
				c.lookUp(k, q.columns[k])
			}
			scattered >>= 1
		}
		if len(c.entities) > 0 {
			return true
		}
	}
	return false
}

// holdsRun reports whether s has exactly these entities from the given row on.
func (s *set) holdsRun(row uint32, entities []Entity) bool {
	return row != noRow && int(row)+len(entities) <= len(s.entities) && asString(s.entities[row:][:len(entities)]) == asString(entities)
}

// asString views entities as a string, because Go compares strings with vector instructions. An Entity has no padding.
func asString(entities []Entity) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(entities))), len(entities)*int(unsafe.Sizeof(Entity{})))
}

// useRun fills column k with consecutive rows of s, from first on.
func (c *cursor) useRun(k int, s *set, first uint32) {
	c.starts[k] = s.at(first)
	rows := c.rows[:len(c.entities)]
	for i := c.sequential[k]; i < len(rows); i++ {
		rows[i][k&(maxArity-1)] = uint32(i) // the mask spares a bounds check
	}
	c.sequential[k] = max(c.sequential[k], len(c.entities))
}

// lookUp fills column k from s, and drops the candidates that s lacks.
func (c *cursor) lookUp(k int, s *set) {
	k &= maxArity - 1 // spares the bounds checks
	c.starts[k] = s.data
	c.sequential[k] = 0
	pages := s.pages
	entities := c.entities
	for i, e := range entities {
		row := rowIn(pages, e)
		if row != noRow {
			c.rows[uint8(i)][k] = row
			continue
		}

		// A candidate has failed. Compact the rest without a branch, which would be mispredicted:
		// write each one at n, and advance n only if s has it.
		n := c.startDropping(i)
		for i++; i < len(entities); i++ {
			e := entities[i]
			row := rowIn(pages, e)
			to := &c.rows[uint8(n)]
			copyRows(to, &c.rows[uint8(i)])
			to[k] = row
			c.kept[uint8(n)] = e
			n += int(^row >> 31) // only noRow has its top bit set
		}
		c.entities = c.kept[:n]
		return
	}
}

// What filterBy keeps. They are numbers so that its loop needs no branch.
const (
	keepAbsent  = 0
	keepPresent = 1
)

// filterBy keeps only the candidates that are present in s, or only those that are absent from it.
func (c *cursor) filterBy(s *set, keep uint32) {
	pages := s.pages
	n := uint32(0)
	for _, e := range c.entities {
		c.kept[uint8(n)] = e
		n += rowIn(pages, e)>>31 ^ keep // only noRow has its top bit set
	}
	c.entities = c.kept[:n]
}

// startDropping keeps the first n candidates, and notes that the later rows will be rewritten.
func (c *cursor) startDropping(n int) int {
	copy(c.kept[:], c.entities[:n])
	for k := range c.sequential {
		c.sequential[k] = min(c.sequential[k], n)
	}
	return n
}

// copyRows copies in two halves, because the compiler calls memmove for over 16 bytes that might overlap.
func copyRows(to, from *rows) {
	*(*[4]uint32)(to[:4]) = [4]uint32(from[:4])
	*(*[4]uint32)(to[4:]) = [4]uint32(from[4:])
}
