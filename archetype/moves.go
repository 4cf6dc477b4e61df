package archetype

import (
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file applies a series of queued calls by the column. A series is neighbouring calls that differ only in their
// entity and values, such as the Sets or the Despawns that one loop has made.
//
// Applied alone, each call copies a row to another table, and then fills the gap with its old table's last row. Here
// the moves of the whole series are worked out first, and each column then copies every row once, straight to where
// it would have ended up. The rows therefore lie in the same order as after single calls.
//
// That is possible because no table both loses and gains rows in one series: the tables that a call leads to are those
// in which the same call would move nothing.

const (
	// minSeries is the fewest calls for which working out the moves first is faster.
	minSeries = 8

	// maxSeries bounds the spare memory that a series takes, since rows are freed only after all have been copied.
	maxSeries = 32 * storage.ChunkRows
)

// A departure is what a series does to the rows of one table.
type departure struct {
	from, to     *table            // the same if the calls move nothing; to is nil for despawns
	shared       []*storage.Column // the columns that both tables have
	gained, lost []*component
	watched      bool // observers must hear of each call, so the calls are applied one by one
	records      bool // some lost component is a link, or has logs of its removals

	rows      int                // how many rows leave
	transfers []storage.Transfer // those rows, in the order of the calls
}

// valueRun says that the values of neighbouring calls go to neighbouring rows.
type valueRun struct {
	call  int32 // the first one's index in the series
	place storage.Place
	len   int32
}

// mover is a world's scratch space for applying a series.
type mover struct {
	departures []departure // table.departure is a table's number in this list, counted from 1
	values     []valueRun
	gaps       gapFiller
}

// applySeries applies the series that begins with the next call, and returns how many calls it has applied. That is 0
// if the next call must be applied alone. At least minSeries calls must be left.
func (q *queue) applySeries() int {
	calls := q.calls[q.applied:]
	first := &calls[0]
	if first.operation == opEnable || first.operation == opDisable {
		return q.world.setFlags(calls)
	}
	if !first.movesRows() {
		return 0
	}
	for i := 1; i < minSeries; i++ {
		if !first.isLike(&calls[i]) {
			return 0
		}
	}

	w := q.world
	m := &w.scratch.mover
	n := q.planSeries(calls[:min(len(calls), maxSeries)])
	for i := range m.departures {
		w.depart(&m.departures[i])
	}
	m.departures = m.departures[:0]

	switch first.operation {
	case opSet:
		q.writeValues(first.component, n)
	case opSetBundle:
		for _, c := range first.layout.components {
			q.writeValues(c, n)
		}
	default:
	}
	m.values = m.values[:0]
	return n
}

// setFlags applies a series of Enable or Disable calls, which move nothing, and returns how many it has applied.
func (w *World) setFlags(calls []call) int {
	first := calls[0]
	if !first.component.togglesSilently() {
		return 0
	}
	for i := range calls {
		if !first.isLike(&calls[i]) {
			return i
		}
		if p, alive := w.store.Find(calls[i].entity); !alive || !first.component.setFlag(p, first.operation == opDisable) {
			return i // the entity may be waiting for its spawn
		}
	}
	return len(calls)
}

// movesRows reports whether calls like c can be applied as a series. A link, or a component with OnAdd or OnSet
// observers, is indirect, and must be set for one entity at a time.
func (c *call) movesRows() bool {
	switch c.operation {
	case opSet:
		return !c.component.indirect
	case opSetBundle:
		return !slices.ContainsFunc(c.layout.components, func(c *component) bool { return c.indirect })
	default:
		return c.operation == opDespawn || c.operation == opRemove || c.operation == opRemoveBundle
	}
}

func (c *call) isLike(other *call) bool {
	return c.operation == other.operation && c.component == other.component && c.layout == other.layout
}

// planSeries lists the departures and the value runs of as many of calls as it can, and returns how many that is. It
// gives each entity its new place, or frees its ID, so that a second call on it sees the effect of the first.
func (q *queue) planSeries(calls []call) int {
	w := q.world
	m := &w.scratch.mover
	first := calls[0]
	sets := first.operation == opSet || first.operation == opSetBundle

	for i := 0; i < len(calls); {
		e := calls[i].entity
		p, alive := w.store.Find(e)
		if !first.isLike(&calls[i]) || alive && p.Chunk() == 0 { // in chunk 0, the entity waits for its spawn
			return i
		}
		if !alive {
			i++
			continue
		}
		d := w.departureFrom(w.chunkTables[p.Chunk()], &first)
		if d.watched || d.to == nil && w.hasLinks && w.isLinkTarget(e) {
			return i
		}

		n := 1
		place := p
		if d.to != d.from {
			n, place = w.planMove(d, calls[i:], p)
		}
		if sets {
			m.addValues(valueRun{call: int32(i), place: place, len: int32(n)})
		}
		i += n
	}
	return len(calls)
}

// planMove plans the move of the first call's entity, which is at p. The following calls are included while their
// entities are in the following rows, as in a loop. It returns how many calls it has planned, and their first new row.
func (w *World) planMove(d *departure, calls []call, p storage.Place) (n int, place storage.Place) {
	room := storage.ChunkRows - int(p%storage.ChunkRows)
	if d.to != nil {
		if d.to.len == d.to.capacity {
			w.grow(d.to)
		}
		place = d.to.place(d.to.len)
		room = min(room, d.to.capacity-d.to.len, storage.ChunkRows-d.to.len%storage.ChunkRows)
	} else if w.hasLinks {
		room = 1 // each entity must be tested for links to it
	}

	n = 1
	for limit := min(room, len(calls)); n < limit && calls[0].isLike(&calls[n]); n++ {
		if next, alive := w.store.Find(calls[n].entity); !alive || next != p+storage.Place(n) {
			break
		}
	}

	entities := w.entitiesIn(run{p, n})
	if d.records {
		for _, c := range d.lost {
			w.recordRemoval(c, entities...)
		}
	}
	if d.to == nil {
		w.store.ReleaseRun(entities)
		w.len -= n
	} else {
		w.store.MoveRun(entities, place)
		d.to.len += n
	}
	d.rows += n
	d.transfers = append(d.transfers, storage.Transfer{From: p, To: place, Len: int32(n)})
	return n, place
}

// addValues appends a run, or joins it to the last.
func (m *mover) addValues(r valueRun) {
	if len(m.values) > 0 && r.place%storage.ChunkRows != 0 {
		last := &m.values[len(m.values)-1]
		if last.call+last.len == r.call && last.place+storage.Place(last.len) == r.place {
			last.len += r.len
			return
		}
	}
	m.values = append(m.values, r)
}

// departureFrom returns the departure from t in a series of calls like c. The pointer is valid until the next call.
func (w *World) departureFrom(t *table, c *call) *departure {
	if t.departure == 0 {
		w.addDeparture(t, c)
	}
	return &w.scratch.mover.departures[t.departure-1]
}

func (w *World) addDeparture(t *table, c *call) {
	m := &w.scratch.mover
	m.departures = resized(m.departures, len(m.departures)+1)
	t.departure = int32(len(m.departures))
	d := &m.departures[len(m.departures)-1]
	*d = departure{from: t, to: t, gained: d.gained[:0], lost: d.lost[:0], transfers: d.transfers[:0]}

	switch {
	case c.operation == opDespawn:
		d.to = nil
		d.lost = append(d.lost, t.components...)
	case c.layout != nil:
		edge := w.bundleEdgeFrom(t, bundleEdgeKey{layout: c.layout, removing: c.operation == opRemoveBundle})
		d.to = edge.to
		d.shared = edge.shared
		d.gained = append(d.gained, edge.gained...)
		d.lost = append(d.lost, edge.lost...)
	case c.operation == opSet && !t.signature.has(c.component):
		d.to = w.neighbour(t, c.component)
		d.shared = t.data
		d.gained = append(d.gained, c.component)
	case c.operation == opRemove && t.signature.has(c.component):
		d.to = w.neighbour(t, c.component)
		d.shared = d.to.data
		d.lost = append(d.lost, c.component)
	}

	for _, lost := range d.lost {
		d.watched = d.watched || len(lost.observers[eventRemove]) > 0 || d.to == nil && len(lost.observers[eventDespawn]) > 0
		d.records = d.records || lost.relation != nil || len(lost.removals) > 0
	}
}

// depart copies the rows that leave a table, and then fills their gaps with the table's last rows.
func (w *World) depart(d *departure) {
	d.from.departure = 0
	if d.rows == 0 {
		return
	}
	if d.to != nil {
		w.transferRows(d.to, d.shared, d.transfers)
		for _, c := range d.gained {
			if c.usesFeatures {
				for _, m := range d.transfers {
					c.initSideColumns(run{m.To, int(m.Len)})
				}
			}
		}
	}

	fills := w.scratch.mover.gaps.plan(d.from, d.transfers, d.rows)
	w.transferRows(d.from, d.from.data, fills)
	for _, m := range fills {
		w.store.Move(*w.entityAt(m.To), m.To)
		w.touchRows(m.To)
	}
	w.truncate(d.from, d.from.len-d.rows)
}

// transferRows copies rows into t: their entities, and their values in the given columns.
func (w *World) transferRows(t *table, columns []*storage.Column, transfers []storage.Transfer) {
	if len(transfers) == 0 {
		return
	}
	w.entityColumn.Transfer(transfers)
	for _, column := range columns {
		column.Transfer(transfers)
	}
	if len(t.trackers) > 0 {
		for _, m := range transfers {
			t.carryStamps(m.To, m.From)
		}
	}
}

// writeValues stores the values of c for the n calls of a series, and drops them from the queue.
func (q *queue) writeValues(c *component, n int) {
	values := q.values[c.id]
	for _, r := range q.world.scratch.mover.values {
		c.MoveRun(c.At(r.place), values.At(values.taken+int(r.call)), int(r.len))
		c.markChanged(run{r.place, int(r.len)})
	}
	values.drop(n)
}
