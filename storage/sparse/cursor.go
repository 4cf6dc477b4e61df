package sparse

import "unsafe"

const (
	maxArity = 8
	stride   = 256 // the candidates that a cursor takes at a time
)

// rows is where one match lies in each column, counted from the column's start.
type rows [maxArity]uint32

// namedRows and namedStarts have fields where a cursor has arrays, since indexing
// would make a wide row's Get too costly to inline.
type (
	namedRows   struct{ a, b, c, d, e, f, g, h uint32 }
	namedStarts struct{ a, b, c, d, e, f, g, h unsafe.Pointer }
)

// A cursor finds a query's matches, a batch at a time. It takes candidates from the
// smallest set, and puts them through each other set in turn. Those short loops overlap
// their cache misses, and what is left in a generated iterator is small enough to be
// inlined. Nothing moves while a loop is open, so working ahead is safe.
//
// Sets often hold a batch in the same order, because its entities were spawned together
// or a group owns them. One comparison of memory then replaces the look-ups.
type cursor struct {
	query  *query
	driver *set
	taken  int // of the driver's rows

	// The current batch. Match i has column k at starts[k], plus rows[i][k] values.
	entities []Entity
	starts   [maxArity]unsafe.Pointer
	counted  [maxArity]int // rows[i][k] is i for every i below counted[k]
	rows     [stride]rows
	kept     [stride]Entity // entities, once some candidate has failed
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
	c.query, c.driver, c.taken = q, q.smallest(), 0
	w.loops++
	return c
}

//go:noinline
func (c *cursor) end() {
	w := c.query.world
	c.entities, c.starts = nil, [maxArity]unsafe.Pointer{} // or they would keep outgrown arrays alive
	w.cursors = append(w.cursors, c)
	w.endLoop()
}

// next moves to the next batch that has a match.
//
//go:noinline
func (c *cursor) next() bool {
	for q := c.query; c.taken < len(c.driver.entities); {
		first := c.taken
		c.taken = min(first+stride, len(c.driver.entities))
		c.entities = c.driver.entities[first:c.taken]

		for _, s := range q.with[len(q.columns):] {
			if s != c.driver {
				c.sift(s, 1)
			}
		}
		for _, s := range q.without {
			if len(s.entities) > 0 {
				c.sift(s, 0)
			}
		}
		if len(c.entities) == 0 {
			continue
		}
		var scattered uint8 // a bit for each column that needs look-ups
		for k, s := range q.columns {
			if s == c.driver && len(c.entities) == c.taken-first {
				c.follow(k, s, uint32(first))
			} else if row := rowIn(s.pages, c.entities[0]); s.holdsRun(row, c.entities) {
				c.follow(k, s, row)
			} else {
				scattered |= 1 << k
			}
		}
		for k := 0; scattered != 0; k, scattered = k+1, scattered>>1 {
			if scattered&1 != 0 {
				c.lookUp(k, q.columns[k])
			}
		}
		if len(c.entities) > 0 {
			return true
		}
	}
	return false
}

// holdsRun reports whether s has exactly these entities from the given row on.
func (s *set) holdsRun(row uint32, entities []Entity) bool {
	return row != noRow && int(row)+len(entities) <= len(s.entities) && text(s.entities[row:][:len(entities)]) == text(entities)
}

// text views entities, which have no padding, as a string, because those compare with vector instructions.
func text(entities []Entity) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(entities))), len(entities)*int(unsafe.Sizeof(Entity{})))
}

// follow makes column k the rows of s from first on.
func (c *cursor) follow(k int, s *set, first uint32) {
	c.starts[k] = s.at(first)
	for i, rows := c.counted[k], c.rows[:len(c.entities)]; i < len(rows); i++ {
		rows[i][k&(maxArity-1)] = uint32(i)
	}
	c.counted[k] = max(c.counted[k], len(c.entities))
}

// lookUp fills column k from s, and drops the candidates that s lacks.
func (c *cursor) lookUp(k int, s *set) {
	k &= maxArity - 1
	c.starts[k], c.counted[k] = s.data, 0
	pages := s.pages
	entities := c.entities
	for i, e := range entities {
		row := rowIn(pages, e)
		if row != noRow {
			c.rows[uint8(i)][k] = row
			continue
		}
		// From the first failure on, there is no branch to mispredict.
		n := c.startDropping(i)
		for i++; i < len(entities); i++ {
			e := entities[i]
			row := rowIn(pages, e)
			to := &c.rows[uint8(n)]
			copyRows(to, &c.rows[uint8(i)])
			to[k], c.kept[uint8(n)] = row, e
			n += int(^row >> 31)
		}
		c.entities = c.kept[:n]
		return
	}
}

// sift drops the candidates that s has, or with absent 1 those that it lacks.
func (c *cursor) sift(s *set, absent uint32) {
	pages := s.pages
	n := uint32(0)
	for _, e := range c.entities {
		c.kept[uint8(n)] = e
		n += rowIn(pages, e)>>31 ^ absent
	}
	c.entities = c.kept[:n]
}

// startDropping keeps the first n candidates, and notes that the later rows will be rewritten.
func (c *cursor) startDropping(n int) int {
	copy(c.kept[:], c.entities[:n])
	for k := range c.counted {
		c.counted[k] = min(c.counted[k], n)
	}
	return n
}

// copyRows goes by halves, because the compiler calls memmove for more that might overlap.
func copyRows(to, from *rows) {
	*(*[4]uint32)(to[:4]) = [4]uint32(from[:4])
	*(*[4]uint32)(to[4:]) = [4]uint32(from[4:])
}
