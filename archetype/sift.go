package archetype

import (
	"bytes"

	"github.com/colonnade-engine/colonnade/storage"
)

// sift narrows the cursor's run to its first stretch of matching rows, which may be
// empty. It is needed only once switches or change filters concern the query.
func (c *cursor) sift() {
	q := c.query
	r := &c.run
	for i, f := range q.filters {
		if f.track.latest[r.place.Chunk()] <= c.since[i] {
			r.len = 0
			return
		}
	}
	// Skip what each condition refuses, until all accept the first row.
	for first := r.place + 1; r.place != first && r.len > 0; {
		first = r.place
		for i, f := range q.filters {
			r.skip(f.track.span(*r, c.since[i], false))
		}
		for _, test := range q.switches {
			r.skip(switchSpan(test.column, *r, !test.off))
		}
	}
	// Where one condition alternates, another must not scan the whole chunk for every run.
	left := r.len
	limit := r.len
	if len(q.filters) > 0 && len(q.filters)+len(q.switches)+len(q.optionals) > 1 {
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

// trim ends the cursor's run, whose first row matches, before the first that differs.
func (c *cursor) trim() {
	q := c.query
	r := &c.run
	for i, f := range q.filters {
		r.len = f.track.span(*r, c.since[i], true)
	}
	for _, test := range q.switches {
		if test.column.Has(r.place) {
			r.len = switchSpan(test.column, *r, test.off)
		}
	}
	for i, optional := range q.optionals {
		if optional != nil && optional.Has(r.place) {
			off := *(*byte)(optional.At(r.place)) != 0
			r.len = switchSpan(optional, *r, off)
			if off {
				c.hidden |= 1 << i
			}
		}
	}
}

func (r *run) skip(rows int) {
	r.len -= rows
	if r.len > 0 {
		r.place += storage.Place(rows)
	}
}

// switchSpan counts the leading rows whose switch is as given: none, without the column.
func switchSpan(column *storage.Column, r run, off bool) int {
	switches := storage.Slice[byte](column, r.place, r.len)
	other := byte(1)
	if off {
		other = 0
	}
	// Where switches are mixed, spans are too short to be worth a call.
	for i := range min(len(switches), 8) {
		if switches[i] == other {
			return i
		}
	}
	if i := bytes.IndexByte(switches, other); i >= 0 {
		return i
	}
	return len(switches)
}

// span counts the leading rows that are all news after since, or are all not.
func (t *track) span(r run, since uint64, news bool) int {
	stamps := storage.Slice[uint64](t.stamps, r.place, r.len)
	n := 0
	if !news {
		// Stamps are below 2⁶³, so the top bit of a difference says which is greater.
		for ; len(stamps) >= 8; stamps, n = stamps[8:], n+8 {
			s := (*[8]uint64)(stamps)
			if ((since-s[0])|(since-s[1])|(since-s[2])|(since-s[3])|(since-s[4])|(since-s[5])|(since-s[6])|(since-s[7]))>>63 != 0 {
				break
			}
		}
	}
	for i, stamp := range stamps {
		if stamp > since != news {
			return n + i
		}
	}
	return n + len(stamps)
}
