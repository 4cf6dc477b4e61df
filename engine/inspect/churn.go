package inspect

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

const (
	churnTicks    = 120     // how long moves are measured after the page has asked, and averaged over
	churnEntities = 1 << 15 // in a world of more entities, only some ticks are measured
)

// churn measures how many entities move between archetype tables, for the memory view of the inspector's page. It compares
// each table's entities before and after a tick, so the tables need no counters of their own.
type churn struct {
	ticksLeft   int     // until measuring stops, unless the page asks again
	untilSample int     // ticks until the next one is measured
	samples     int     // how many ticks have been measured
	weight      float32 // the weight of the present sample in the averages
	tables      map[archetype.Table]*tableChurn
}

// tableChurn is one table's moves, as averages for a tick.
type tableChurn struct {
	before  []archetype.Entity // the table's rows before the measured tick
	in, out float32            // entities that enter the table, and that leave it
	chunks  []float32          // for each chunk, the rows whose entity changed
}

// before is called before a tick. If the tick is to be measured, it copies every table's entities and reports true.
func (c *churn) before(d archetype.Dynamic, entities int) bool {
	c.ticksLeft--
	if c.ticksLeft < 0 {
		*c = churn{}
		return false
	}
	c.untilSample--
	if c.untilSample > 0 {
		return false
	}
	c.untilSample = 1 + entities/churnEntities

	// The average is a plain mean at first, and a moving one once it has enough samples.
	c.samples++
	enough := max(churnTicks/2/c.untilSample, 2)
	c.weight = 1 / float32(min(c.samples, enough))

	for _, t := range d.Tables() {
		own := c.of(t)
		own.before = own.before[:0]
		for len(own.before) < t.Len() {
			own.before = append(own.before, t.Entities(len(own.before))...)
		}
	}
	return true
}

// of returns the measurements of a table, and creates them on first use.
func (c *churn) of(t archetype.Table) *tableChurn {
	if c.tables == nil {
		c.tables = map[archetype.Table]*tableChurn{}
	}
	if c.tables[t] == nil {
		c.tables[t] = new(tableChurn)
	}
	return c.tables[t]
}

// after compares each table with the copy that [churn.before] made, and updates the averages.
func (c *churn) after(d archetype.Dynamic) {
	average := func(mean *float32, n int) { *mean += (float32(n) - *mean) * c.weight }
	for _, t := range d.Tables() {
		own := c.of(t)
		rows := max(t.Len(), len(own.before))
		left := 0 // entities that have left the table
		for chunk := 0; chunk*storage.ChunkRows < rows || chunk < len(own.chunks); chunk++ {
			first := chunk * storage.ChunkRows
			was := own.before[min(first, len(own.before)):min(first+storage.ChunkRows, len(own.before))]
			is := t.Entities(first)

			changed := max(len(is)-len(was), 0)
			for row, e := range was {
				if row < len(is) && is[row] == e {
					continue
				}
				changed++
				if now, _ := d.TableOf(e); now != t {
					left++
				}
			}

			if chunk == len(own.chunks) {
				own.chunks = append(own.chunks, 0)
			}
			average(&own.chunks[chunk], changed)
		}
		average(&own.in, left+t.Len()-len(own.before))
		average(&own.out, left)
	}
}
