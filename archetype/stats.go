package archetype

import "unsafe"

// Stats is how a world uses its memory, in totals. [Dynamic.Tables] gives each table's.
type Stats struct {
	// Components counts the types that the world knows. Tables includes empty ones. A chunk holds up to 1,024 rows of
	// one table, and Capacity is the rows that all the tables have room for.
	Entities, Components, Tables, Chunks, Capacity int

	// Bytes is the size of the tables, the entity ID slots, the spare blocks of rows and the indexes. It leaves out
	// what components point to, and the bookkeeping of tables and queries.
	Bytes int
}

// Fill returns the share of the capacity that is in use, or 1 if there is none.
func (s Stats) Fill() float64 {
	if s.Capacity == 0 {
		return 1
	}
	return float64(s.Entities) / float64(s.Capacity)
}

// Stats describes the world as it is, leaving out queued changes.
func (w *World) Stats() Stats {
	s := Stats{Entities: w.len, Components: len(w.components), Tables: len(w.tables), Bytes: w.store.Overhead()}
	for _, t := range w.tables {
		table := Table{w, t}
		s.Chunks += table.Chunks()
		s.Capacity += table.Capacity()
		s.Bytes += table.Bytes()
	}
	for _, c := range w.relations { // the components that link to other entities, each with a paged index
		for _, page := range c.relation.pages {
			if page != nil {
				s.Bytes += int(unsafe.Sizeof(*page))
			}
		}
	}
	return s
}
