//go:build !js && !noinspector

package inspect

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

const (
	churnTicks    = 120     // how many ticks measuring goes on after the page has asked; averages cover about half as many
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
	chunks  []float32          // for each chunk (a block of storage.ChunkRows rows), the rows whose entity changed
}

// due reports whether the next tick is to be measured.
func (c *churn) due() bool { return c.ticksLeft > 0 && c.untilSample <= 1 }

// before is called before a tick. If the tick is to be measured, it copies every table's entities and reports true.
// entities is how many the world has.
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
			own.before = append(own.before, t.Entities(len(own.before))...) // Entities gives one chunk at a time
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
		departed := 0 // entities that have left the table
		// Chunks that the table no longer has are visited too, so that their averages fall towards zero.
		for chunk := 0; chunk*storage.ChunkRows < rows || chunk < len(own.chunks); chunk++ {
			first := chunk * storage.ChunkRows
			was := own.before[min(first, len(own.before)):min(first+storage.ChunkRows, len(own.before))]
			is := t.Entities(first)

			changed := max(len(is)-len(was), 0) // rows that were appended
			for row, e := range was {
				if row < len(is) && is[row] == e {
					continue
				}
				changed++
				if now, _ := d.TableOf(e); now != t {
					departed++
				}
			}

			if chunk == len(own.chunks) {
				own.chunks = append(own.chunks, 0)
			}
			average(&own.chunks[chunk], changed)
		}
		average(&own.in, departed+t.Len()-len(own.before)) // arrivals are departures plus growth
		average(&own.out, departed)
	}
}
