package archetype

import (
	"bytes"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file tests a query's conditions row by row. A run is a stretch of neighbouring rows in one chunk. A change
// filter (a Changed or an Added term) accepts a row whose stamp, a counter value from its last change, is above
// cursor.since. A flag test accepts a row by whether a component is disabled in it. An optional component rejects no
// row, but must be enabled throughout a run or disabled throughout it. A cursor is the position of a loop over a query.

// findFlags lists the disabled flags that the query must test row by row. A component has such flags only once
// it has been disabled somewhere.
func (q *query) findFlags() {
	q.flagTests = nil
	q.optionals = nil
	if !q.includeDisabled {
		// An excluded component must be absent or disabled. A required one, and the entity itself, must be enabled.
		for i, c := range slices.Concat(q.excluded, q.required, []*component{q.world.entities}) {
			if c.disabled != nil {
				q.flagTests = append(q.flagTests, flagTest{column: c.disabled, disabled: i < len(q.excluded)})
			}
		}

		// An optional column whose component is disabled must look absent. Bit i of q.optional stands for column i, and
		// q.optionals is indexed by column too, with nil for the columns that need no test.
		for i, c := range q.components {
			if c.disabled != nil && q.optional>>i&1 != 0 {
				q.optionals = append(q.optionals, make([]*storage.Column, i+1-len(q.optionals))...)
				q.optionals[i] = c.disabled
			}
		}
	}
	q.filtersRows = len(q.filters)+len(q.flagTests)+len(q.optionals) > 0 // filters are Changed and Added terms
	q.masksRows = q.filtersRows && len(q.filters)+len(q.optionals) == 0
}

// filterRows narrows the cursor's run to its first stretch of matching rows, which may be empty. It is needed only
// for a query that has change filters, or an optional component that has been disabled.
func (c *cursor) filterRows() {
	q := c.query
	r := &c.run

	// Skip a chunk in which nothing has changed. No stamp in a chunk is above its entry in latest.
	for i, f := range q.filters {
		if f.tracker.latest[r.place.Chunk()] <= c.since[i] {
			r.len = 0
			return
		}
	}

	// Find the start. Each condition skips the rows that it rejects, until all accept the same first row.
	// first is where the last pass began. Its starting value only has to differ from r.place.
	for first := r.place + 1; r.place != first && r.len > 0; {
		first = r.place
		for i, f := range q.filters {
			r.skip(f.tracker.span(*r, c.since[i], false))
		}
		for _, test := range q.flagTests {
			r.skip(flagSpan(test.column, *r, !test.disabled))
		}
	}

	// Find the end. If one condition ends the runs after a few rows, another must not scan the rest of the chunk
	// for each of them. So with several conditions, look at 8 rows first, then at 64, and so on.
	left := r.len
	limit := r.len
	if len(q.filters) > 0 && len(q.filters)+len(q.flagTests)+len(q.optionals) > 1 {
		limit = 8
	}
	for ; r.len > 0; limit *= 8 {
		r.len = min(left, limit)
		c.trim()
		if r.len < limit || r.len == left {
			return
		}
	}
}

// trim shortens the cursor's run, whose first row matches. The run ends before the first row that does not match,
// or in which an optional component is not enabled or disabled as it is in the first row.
func (c *cursor) trim() {
	q := c.query
	r := &c.run
	for i, f := range q.filters {
		r.len = f.tracker.span(*r, c.since[i], true)
	}
	for _, test := range q.flagTests {
		if test.column.Has(r.place) {
			r.len = flagSpan(test.column, *r, test.disabled)
		}
	}
	c.trimByOptionals(q)
}

// trimByOptionals ends m before the first row in which one of q's optional components is not enabled or disabled as it
// is in m's first row, and hides those that are disabled.
func (m *match) trimByOptionals(q *query) {
	for i, optional := range q.optionals {
		if optional != nil && optional.Has(m.place) {
			disabled := *(*byte)(optional.At(m.place)) != 0
			m.len = flagSpan(optional, m.run, disabled)
			if disabled {
				m.hidden |= 1 << i // the loop sees the query's column i as absent
			}
		}
	}
}

// skip drops rows from the start of r.
func (r *run) skip(rows int) {
	r.len -= rows
	if r.len > 0 {
		r.place += storage.Place(rows)
	}
}

// flagSpan counts the leading rows of r whose flag in column equals disabled. It returns 0 if the chunk lacks
// the column.
func flagSpan(column *storage.Column, r run, disabled bool) int {
	flags := storage.Slice[byte](column, r.place, r.len)
	other := byte(1)
	if disabled {
		other = 0
	}

	// Where enabled and disabled rows are mixed, a span is too short to be worth calling IndexByte.
	for i := range min(len(flags), 8) {
		if flags[i] == other {
			return i
		}
	}
	if i := bytes.IndexByte(flags, other); i >= 0 {
		return i
	}
	return len(flags)
}

// span counts the leading rows of r that have changed after the stamp since, or if changed is false, that have
// not.
func (t *tracker) span(r run, since uint64, changed bool) int {
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	n := 0
	if !changed {
		// Skip eight unchanged rows at a time. Stamps are below 2⁶³, so the top bit of since-stamp is set exactly
		// if the stamp is the greater.
		for len(stamps) >= 8 {
			s := (*[8]uint64)(stamps)
			if ((since-s[0])|(since-s[1])|(since-s[2])|(since-s[3])|(since-s[4])|(since-s[5])|(since-s[6])|(since-s[7]))>>63 != 0 {
				break
			}
			stamps = stamps[8:]
			n += 8
		}
	}
	for i, stamp := range stamps {
		if (stamp > since) != changed {
			return n + i
		}
	}
	return n + len(stamps)
}
