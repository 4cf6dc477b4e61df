package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype/crew"
	"github.com/colonnade-engine/colonnade/archetype/internal/reorder"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements a query's SortBy. It reads a key from each row of a table, lets package reorder work out which
// stretches of rows must move, and then moves them one column at a time. A table's data columns include its change
// stamps and disabled flags, so those stay with their rows. A run is a stretch of neighbouring rows in one chunk.

// keyReader is a typed query, which can call a SortBy's key function.
type keyReader interface {
	// readKeys sets each of keys to the key of one row of m. key is the function, whose type depends on the query's.
	readKeys(key any, m match, keys []float64)
}

// sorter is a world's scratch space for SortBy.
type sorter struct {
	keys      []float64 // of one table's rows
	planner   reorder.Planner
	transfers []storage.Transfer
	strays    []storage.Transfer
}

// sortBy implements SortBy.
func (q *query) sortBy(reader keyReader, key any, missing bool) {
	s := q.scope
	subject := q.components[0].Reflect()
	switch {
	case s.readOnly:
		misuse("SortBy", subject, s.name+" may only read this world", "sort in a system of that world")
	case missing:
		misuse("SortBy", subject, "the key function is nil", "pass one")
	case len(q.filters) > 0:
		misuse("SortBy", subject, "whole tables are sorted, so Changed and Added cannot apply", "use a query without them")
	}
	s.queueFor(opSort, Entity{}, nil).pushBatch(opSort, nil, nil, batchCall{query: q, reader: reader, key: key})
	s.world.flush() // apply the call now, unless a loop or a system is running
}

// sort applies a SortBy. Whether q lists a table that has no match depends on history, so such a table is left alone.
func (w *World) sort(b batchCall) {
	tables := b.query.matches()
	for i, t := range tables {
		var at cursor
		at.start(b.query, tables[i:i+1])
		if t.len < 2 || !at.advance() {
			continue
		}
		if !w.readKeys(t, b) {
			return
		}
		w.reorder(t, w.scratch.sorter.planner.Plan(w.scratch.sorter.keys))
	}
}

// readKeys reads the key of each row of t, and reports whether it succeeded. The key function runs as an observer does:
// in a locked world, and with its panic held back until the queues are empty.
func (w *World) readKeys(t *table, b batchCall) (ok bool) {
	s := &w.scratch.sorter
	s.keys = resized(s.keys, t.len)
	w.locks++
	w.deferred = true
	w.redirect = w.observerCalls
	w.observerCalls.refusal = refusalKey
	defer func() {
		if value := recover(); value != nil {
			w.fail(crew.Caught(value, "a key function"))
		}
		w.observerCalls.refusal = ""
		w.redirect = nil
		w.deferred = false
		w.markChangedIfUnfinished()
		w.locks--
	}()

	row := 0
	for r := range t.runs(0) {
		for r.len > 0 {
			m := match{run: r}
			m.trimByOptionals(b.query)
			b.reader.readKeys(b.key, m, s.keys[row:][:m.len])
			row += m.len
			r.skip(m.len)
		}
	}
	return true
}

// startOf returns where column i starts in a match, and its stride. An absent or hidden column has neither.
//
//go:noinline
func (q *query) startOf(m match, i int) (unsafe.Pointer, uintptr) {
	if m.hidden>>i&1 != 0 {
		return nil, 0
	}
	return q.columns[i].Run(m.place)
}

// reorder moves the rows of t as the plan says.
func (w *World) reorder(t *table, plan reorder.Plan) {
	if len(plan.Strays) == 0 {
		return
	}
	s := &w.scratch.sorter
	s.strays = s.strays[:0]
	for _, m := range plan.Strays {
		s.strays = append(s.strays, storage.Transfer{From: t.place(int(m.From)), To: t.place(int(m.To)), Len: 1})
	}
	s.transfers = s.transfers[:0]
	for _, m := range plan.Shifts {
		s.transfers = t.appendShift(s.transfers, m)
	}

	w.entityColumn.Permute(s.transfers, s.strays)
	for _, column := range t.data {
		column.Permute(s.transfers, s.strays)
	}
	for _, transfers := range [...][]storage.Transfer{s.transfers, s.strays} {
		for _, m := range transfers {
			w.store.MoveRun(w.entitiesIn(run{m.To, int(m.Len)}), m.To)
			t.carryStamps(m.To, m.From)
			w.touchRows(m.To)
		}
	}
}

// appendShift appends the transfers that move a stretch of t's rows. It splits the stretch where either end meets the
// edge of a chunk, and lists the pieces in an order in which none overwrites another.
func (t *table) appendShift(transfers []storage.Transfer, m reorder.Move) []storage.Transfer {
	first := len(transfers)
	from, to := int(m.From), int(m.To)
	for left := int(m.Len); left > 0; {
		n := min(left, storage.ChunkRows-from%storage.ChunkRows, storage.ChunkRows-to%storage.ChunkRows)
		transfers = append(transfers, storage.Transfer{From: t.place(from), To: t.place(to), Len: int32(n)})
		from += n
		to += n
		left -= n
	}
	if m.To > m.From {
		slices.Reverse(transfers[first:])
	}
	return transfers
}
