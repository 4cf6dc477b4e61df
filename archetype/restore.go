package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file copies a Snapshot back into a World. A world stores entities in tables, one for each set of component
// types, and a table's rows lie in chunks. A snapshot holds each component's values, chunk by chunk. It also holds
// the slots, which map each entity ID to its row, and the variables, which are named values such as resources.
//
// A component may use optional features, whose state is restored too. A tracker records when each row changed, as a
// counter value called a stamp. Disabled flags hide rows from queries. A relation indexes the links between entities.
// The stamps and the flags are kept in side columns: extra columns beside the component's values.

// restorer puts a snapshot into a world, in place. The world keeps its restorer, so that a repeated restore
// allocates nothing and never writes to the snapshot.
type restorer struct {
	copier  deep.Copier
	sources []source // one for each of the snapshot's components
	tables  []*table // the world's table for each saved table
	lengths []int    // the saved length of each of the world's tables, by table number
	moved   []run    // the chunks whose numbers differ from the saved ones
}

// source reads the values of one saved component, in order.
type source struct {
	component *component // nil if no saved entity has the component
	saved     *savedComponent
	row       int // how many rows have been read from the chunks that are not kept apart
	chunk     int // how many saved chunks have been read
}

// destination is a chunk that is being filled.
type destination struct {
	rows    liveBlock // its entities; the version is 0 unless they are those of the saved chunk
	savedAs int       // the saved chunk's number
	version uint64    // that of the saved entities
}

// run makes w equal to s.
func (r *restorer) run(w *World, s *Snapshot) {
	r.findComponents(w, s)
	r.sizeTables(w, s)
	r.fillTables(w, s)
	r.fillVariables(w, s)
	r.copier.Reset()
	clear(r.sources) // their pointers would keep the snapshot from being garbage collected
}

// findComponents finds or makes the world's component for each saved one, and restores the state of its features.
func (r *restorer) findComponents(w *World, s *Snapshot) {
	// Trackers and relations that the snapshot lacks go back to their initial state.
	for _, t := range w.trackers {
		t.restart()
	}
	for _, c := range w.relations {
		c.relation.copyFrom(&relation{})
	}

	r.sources = r.sources[:0]
	for i := range s.components {
		saved := &s.components[i]
		if saved.plan == nil { // no values were saved: a copying plan is set only along with the first value
			r.sources = append(r.sources, source{})
			continue
		}
		c := w.byType[saved.Reflect()]
		switch {
		case i == 0: // saved component 0 holds the entity IDs
			c = w.entities
		case c == nil:
			c = w.newComponent(saved.Reflect(), saved.name)
		case c.name != saved.name && saved.registered: // the saved name was given by Register
			w.rename(c, saved.name)
		}
		saved.restoreFeatures(w, c)
		r.sources = append(r.sources, source{component: c, saved: saved})
	}
}

// restoreFeatures turns on the features that the saved component used, and restores the part of their state that is not
// stored per row.
func (s *savedComponent) restoreFeatures(w *World, c *component) {
	for kind, saved := range s.trackers {
		if s.sides[kind].plan != nil { // stamps were saved for this kind of tracker
			t := w.trackerOf(c, trackKind(kind))
			t.newest = saved.newest
			t.seen = saved.seen
			for _, reader := range saved.readers {
				t.reader(reader.name).last = reader.last
			}
		}
	}
	if s.sides[sideDisabled].plan != nil { // disabled flags were saved
		w.addDisabledFlags(c)
	}
	if c.relation != nil {
		c.relation.copyFrom(&s.links)
		w.hasLinks = true
	}
}

// sizeTables gives every table its saved length. It shrinks tables before it grows others, so that the freed memory is
// reused.
func (r *restorer) sizeTables(w *World, s *Snapshot) {
	r.tables = r.tables[:0]
	ids := s.ids
	// The slice s.ids lists the components of all saved tables, end to end, as indexes in r.sources. saved.ids is a
	// count: how many of those entries belong to this table. Each table's first entry is for the entity IDs.
	for _, saved := range s.tables {
		components := w.scratch.components[:0]
		for _, id := range ids[1:saved.ids] {
			components = append(components, r.sources[id].component)
		}
		w.scratch.components = components
		ids = ids[saved.ids:]
		r.tables = append(r.tables, w.tableOf(components))
	}

	r.lengths = resized(r.lengths, len(w.tables))
	for i, t := range r.tables {
		r.lengths[t.number] = s.tables[i].len
	}
	for t := range w.occupiedTables() {
		w.truncate(t, min(t.len, r.lengths[t.number]))
	}
	w.len = 0
	for _, t := range r.tables {
		w.extend(t, r.lengths[t.number]-t.len)
		w.len += t.len
		r.lengths[t.number] = 0 // all are zero between restores, so that no restore has to visit every table
	}
}

// fillTables restores the slots and every row. It fills one chunk at a time.
func (r *restorer) fillTables(w *World, s *Snapshot) {
	ids := s.ids
	chunks := s.chunks // where each saved chunk lay when the snapshot was taken, in the order of the tables
	for i, t := range r.tables {
		for chunk := range t.runs(0) {
			if chunk.len < minApartRows {
				r.fillSmallChunk(w, ids[:s.tables[i].ids], chunk)
			} else {
				r.fillLargeChunk(w, ids[:s.tables[i].ids], chunk, chunks[0].Chunk())
			}
			if chunk.place != chunks[0] {
				r.moved = append(r.moved, chunk)
			}
			chunks = chunks[1:]
		}
		ids = ids[s.tables[i].ids:]
	}

	w.store.CopyChanged(&s.slots, w.len, w.scratch.changed)
	w.scratch.changed.reset()
	for _, chunk := range r.moved { // the saved slots are wrong for these
		w.store.MoveRun(w.entitiesIn(chunk), chunk.place)
	}
	r.moved = r.moved[:0]
}

// fillSmallChunk fills a whole chunk from the next saved one, which is not kept apart. ids lists its components, the
// entity IDs included.
func (r *restorer) fillSmallChunk(w *World, ids []int, chunk run) {
	w.entities.marks.touch(chunk.place)
	for _, id := range ids {
		from := &r.sources[id]
		r.read(&from.saved.savedValues, from.row, from.component.At(chunk.place), chunk.len)
		if from.component.usesFeatures {
			r.fillSides(w, from, &destination{rows: liveBlock{chunk: chunk}})
		}
		from.row += chunk.len
		from.chunk++
	}
	w.scratch.changed.add(w, chunk)
}

// fillLargeChunk is fillSmallChunk for a saved chunk that is kept apart, under the given number.
func (r *restorer) fillLargeChunk(w *World, ids []int, chunk run, savedAs int) {
	entities := r.sources[0].saved
	saved := entities.blocks.byChunk[savedAs]
	to := destination{rows: w.liveRows(chunk), savedAs: savedAs, version: saved.version}
	saved.restore(&r.copier, entities.plan, to.rows, uint64(chunk.len))
	if !saved.holds(to.rows) {
		to.rows.version = 0 // the other columns' marks know nothing of the rows that have moved
		w.scratch.changed.add(w, chunk)
	}

	for _, id := range ids {
		from := &r.sources[id]
		c := from.component
		if !c.isEntity && c.Size() > 0 {
			r.fillBlock(w, &from.saved.savedValues, from.row, c.Column, &c.marks, &to)
		}
		if c.usesFeatures {
			r.fillSides(w, from, &to)
		}
		from.chunk++
	}
}

// fillSides fills the side columns that the world has. One that the snapshot lacks gets its initial value.
func (r *restorer) fillSides(w *World, from *source, to *destination) {
	c := from.component
	saved := from.saved
	chunk := to.rows.chunk
	for i, t := range c.trackers {
		switch {
		case t == nil:
		case saved.sides[i].plan == nil:
			t.overwrite(chunk, firstStamp)
		default:
			r.fillBlock(w, &saved.sides[i], from.row, t.stamps, &t.marks, to)
			t.latest[chunk.place.Chunk()] = saved.trackers[i].latest[from.chunk]
		}
	}
	switch {
	case c.disabled == nil:
	case saved.sides[sideDisabled].plan == nil:
		clear(storage.Slice[byte](c.disabled, chunk.place, chunk.len))
	default:
		r.fillBlock(w, &saved.sides[sideDisabled], from.row, c.disabled, nil, to)
	}
}

// fillBlock fills one block of a column, whose marks may be nil. If the chunk is not kept apart, its values start at
// the index first.
func (r *restorer) fillBlock(w *World, saved *savedValues, first int, column *storage.Column, marks *marks, to *destination) {
	chunk := to.rows.chunk
	if !saved.keepsApart(chunk) {
		r.read(saved, first, column.At(chunk.place), chunk.len)
		return
	}
	live := liveBlock{column: column, chunk: chunk}
	if marks != nil {
		live = w.liveBlock(column, marks, to.rows)
		live.mark = marks.at(chunk.place)
	}
	saved.blocks.byChunk[to.savedAs].restore(&r.copier, saved.plan, live, to.version)
}

// read deep-copies n saved values to dst, starting at the index first.
func (r *restorer) read(saved *savedValues, first int, dst unsafe.Pointer, n int) {
	// The copy cannot fail, because Snapshot.Take has copied the same values.
	_ = r.copier.Copy(saved.plan, dst, saved.At(first), n)
}

// fillVariables restores the saved variables, makes those that the world lacks, and zeroes the rest.
func (r *restorer) fillVariables(w *World, s *Snapshot) {
	for i := range s.variables {
		saved := &s.variables[i]
		// Both lists are sorted by name, so the same index usually has the same name.
		if i >= len(w.variables) || w.variables[i].name != saved.name {
			w.variable(saved.name, saved.Reflect())
		}
	}
	rest := s.variables
	for _, v := range w.variables {
		if len(rest) > 0 && rest[0].name == v.name {
			r.read(&rest[0], 0, v.value, 1)
			rest = rest[1:]
		} else {
			v.reflect().SetZero()
		}
	}
}
