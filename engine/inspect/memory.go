//go:build !js && !noinspector

package inspect

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file reports the memory of the world's archetype tables, for the memory view of the inspector's page in the browser.

// maxTables is how many tables the memory view shows.
const maxTables = 500

// memory is the reply for the memory view.
type memory struct {
	Bytes     int           `json:"bytes"`
	Chunks    int           `json:"chunks"`
	ChunkRows int           `json:"chunkRows"`
	Fill      float64       `json:"fill"`   // the fraction of the allocated rows that are in use
	Count     int           `json:"count"`  // how many tables there are
	Tables    []memoryTable `json:"tables"` // the largest ones
}

// memoryTable is one table in the memory view.
type memoryTable struct {
	Components []archetype.ComponentID `json:"components"`
	Example    string                  `json:"example"` // the name of one of its entities
	Rows       int                     `json:"rows"`
	Capacity   int                     `json:"capacity"`
	Chunks     int                     `json:"chunks"`
	Bytes      int                     `json:"bytes"`
	In         float32                 `json:"in"`    // entities that arrive in a tick
	Out        float32                 `json:"out"`   // entities that leave in a tick
	Moves      []float32               `json:"moves"` // rows that change in a tick, by chunk
}

// memory builds the reply. It also keeps churn running, which measures how entities move between tables.
func (i *Inspector) memory(none) (any, error) {
	i.churn.ticksLeft = churnTicks
	stats := i.world.Stats()
	m := &memory{Bytes: stats.Bytes, Chunks: stats.Chunks, ChunkRows: storage.ChunkRows, Fill: stats.Fill(), Count: stats.Tables}
	m.Tables = make([]memoryTable, 0, stats.Tables)
	for _, t := range i.dynamic.Tables() {
		c := i.churn.of(t)
		table := memoryTable{
			Components: idsOf(t.Components()),
			Rows:       t.Len(),
			Capacity:   t.Capacity(),
			Chunks:     t.Chunks(),
			Bytes:      t.Bytes(),
			In:         c.in,
			Out:        c.out,
			Moves:      slices.Clone(c.chunks),
		}
		if t.Len() > 0 {
			table.Example = i.nameOf(t.Entities(0)[0])
		}
		m.Tables = append(m.Tables, table)
	}

	slices.SortStableFunc(m.Tables, func(a, b memoryTable) int { return b.Bytes - a.Bytes })
	m.Tables = m.Tables[:min(len(m.Tables), maxTables)]
	return m, nil
}
