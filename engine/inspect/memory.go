package inspect

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

const (
	maxTables = 500

	churnTicks    = 120     // how long moves are watched after the page has asked, and averaged over
	churnEntities = 1 << 15 // a world of more is watched in only some ticks
)

// churn finds moves by comparing each table's entities before and after a tick, so that the tables themselves count nothing.
type churn struct {
	wanted, wait int // in ticks
	weight       float32
	samples      int
	tables       map[archetype.Table]*tableChurn
}

// tableChurn has averages for a tick.
type tableChurn struct {
	before  []archetype.Entity
	in, out float32
	chunks  []float32 // the rows whose entity changed
}

// before reports whether this tick is one to compare.
func (c *churn) before(d archetype.Dynamic, entities int) bool {
	c.wanted--
	if c.wanted < 0 {
		*c = churn{}
		return false
	}
	c.wait--
	if c.wait > 0 {
		return false
	}
	c.wait = 1 + entities/churnEntities
	c.samples++
	c.weight = 1 / float32(max(min(c.samples, churnTicks/2/c.wait), min(c.samples, 2)))
	for _, t := range d.Tables() {
		own := c.of(t)
		for own.before = own.before[:0]; len(own.before) < t.Len(); {
			own.before = append(own.before, t.Entities(len(own.before))...)
		}
	}
	return true
}

func (c *churn) of(t archetype.Table) *tableChurn {
	if c.tables == nil {
		c.tables = map[archetype.Table]*tableChurn{}
	}
	if c.tables[t] == nil {
		c.tables[t] = new(tableChurn)
	}
	return c.tables[t]
}

func (c *churn) after(d archetype.Dynamic) {
	average := func(mean *float32, n int) { *mean += (float32(n) - *mean) * c.weight }
	for _, t := range d.Tables() {
		own := c.of(t)
		out := 0
		for chunk := 0; chunk*storage.ChunkRows < max(t.Len(), len(own.before)) || chunk < len(own.chunks); chunk++ {
			first := chunk * storage.ChunkRows
			was := own.before[min(first, len(own.before)):min(first+storage.ChunkRows, len(own.before))]
			is := t.Entities(first)
			changed := max(len(is)-len(was), 0)
			for row, e := range was {
				if row >= len(is) || is[row] != e {
					changed++
					if now, _ := d.TableOf(e); now != t {
						out++
					}
				}
			}
			if chunk == len(own.chunks) {
				own.chunks = append(own.chunks, 0)
			}
			average(&own.chunks[chunk], changed)
		}
		average(&own.in, out+t.Len()-len(own.before))
		average(&own.out, out)
	}
}

type memory struct {
	Bytes     int           `json:"bytes"`
	Chunks    int           `json:"chunks"`
	ChunkRows int           `json:"chunkRows"`
	Fill      float64       `json:"fill"`
	Count     int           `json:"count"`
	Tables    []memoryTable `json:"tables"` // the largest
}

type memoryTable struct {
	Components []archetype.ComponentID `json:"components"`
	Example    string                  `json:"example"`
	Rows       int                     `json:"rows"`
	Capacity   int                     `json:"capacity"`
	Chunks     int                     `json:"chunks"`
	Bytes      int                     `json:"bytes"`
	In         float32                 `json:"in"`
	Out        float32                 `json:"out"`
	Moves      []float32               `json:"moves"` // by chunk
}

func (i *Inspector) memory(none) (any, error) {
	i.churn.wanted = churnTicks
	stats := i.world.Stats()
	m := &memory{Bytes: stats.Bytes, Chunks: stats.Chunks, ChunkRows: storage.ChunkRows, Fill: stats.Fill(), Count: stats.Tables}
	m.Tables = make([]memoryTable, 0, stats.Tables)
	for _, t := range i.dynamic.Tables() {
		c := i.churn.of(t)
		table := memoryTable{idsOf(t.Components()), "", t.Len(), t.Capacity(), t.Chunks(), t.Bytes(), c.in, c.out, slices.Clone(c.chunks)}
		if t.Len() > 0 {
			table.Example = i.nameOf(t.Entities(0)[0])
		}
		m.Tables = append(m.Tables, table)
	}
	slices.SortStableFunc(m.Tables, func(a, b memoryTable) int { return b.Bytes - a.Bytes })
	m.Tables = m.Tables[:min(len(m.Tables), maxTables)]
	return m, nil
}
