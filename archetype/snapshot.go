package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file takes snapshots, and restore.go restores them. Besides the components' values, a snapshot copies the slots,
// which map each entity ID to its row, and the variables, which are named values such as resources. It also copies the
// state of each component's optional features: change trackers, disabled flags and the index of links. A feature's
// per-row data, such as a tracker's change stamps, is in a side column beside the component's own.
// A table's rows lie in chunks, and a run is a stretch of neighbouring rows in one chunk.
//
// A large chunk is kept apart, so that it can be skipped; see savedblocks.go.

// Snapshot is a deep copy of a world: entities and their order, free slots, components,
// disabled flags, links, unread changes and variables. The zero value is empty. Taking one
// again reuses its memory, and it can be restored any number of times, into any world. Both
// skip the chunks that are the same in the snapshot and in the world, because nothing has written them.
//
// Values that shared a pointer, a map or a whole slice still do after a restore.
// A struct field tagged `colonnade:"transient"` is zero after a restore; functions
// and channels must be in such fields.
//
// An app's state is more than its world, so a game uses engine.Snapshot.
type Snapshot struct {
	taken      bool
	slots      storage.Slots
	components []savedComponent // index 0 holds the entity IDs; index 1+id holds the source world's component id
	variables  []savedValues
	boxed      []reflect.Type // the types that interfaces in the values hold

	// tables lists the tables that have rows, in the order of queries. Each table owns the next stretch of ids,
	// and the next stretch of chunks.
	tables []savedTable
	ids    []int           // indexes in components; each table's first is 0, for its entity IDs
	chunks []storage.Place // where each chunk was in the source world
}

// savedTable is one table of a snapshot.
type savedTable struct {
	ids int // how many entries of Snapshot.ids it owns
	len int // its number of rows
}

// savedValues holds all the values of one column, or the value of one variable.
type savedValues struct {
	storage.Buffer             // a variable, or the small chunks, in the order of the tables
	blocks         savedBlocks // the other chunks
	name           string
	plan           *deep.Plan // how to deep-copy the type; set by the first add, so nil means that there are no values
	declared       bool       // a new run of the same program also knows this name
}

// savedComponent is one component's values, with the state of the features that it uses.
type savedComponent struct {
	savedValues
	registered bool            // the name is from Register, and not the default one
	sides      [3]savedValues  // the stamps of each tracker, and then the disabled flags
	trackers   [2]savedTracker // for the query terms Changed and Added
	links      relation        // if the component refers to another entity: the index of those links
}

// savedTracker is a tracker without its stamps, which are saved as a side column.
type savedTracker struct {
	newest, seen uint64         // the highest stamp that has been given out, and the highest that has been read
	readers      []changeReader // how far each query has read the changes
	latest       []uint64       // the highest stamp in each saved chunk
}

// reset empties v for values of type t. It keeps the buffer if the type is the same.
func (v *savedValues) reset(name string, t reflect.Type) {
	if v.Type == nil || v.Reflect() != t {
		v.Buffer = storage.MakeBufferOf(t)
		v.blocks = savedBlocks{}
	}
	v.Reset()
	v.name = name
	v.plan = nil
}

// add appends deep copies of n values.
func (v *savedValues) add(copier *deep.Copier, values unsafe.Pointer, n int) error {
	err := v.findPlan()
	if err == nil {
		err = copier.Copy(v.plan, v.Extend(n), values, n)
	}
	return v.explain(err)
}

// addBlock adds a deep copy of a block.
func (v *savedValues) addBlock(copier *deep.Copier, live liveBlock) error {
	if !v.keepsApart(live.chunk) {
		return v.add(copier, live.column.At(live.chunk.place), live.chunk.len)
	}
	err := v.findPlan()
	if err == nil {
		err = v.blocks.claim(live.chunk.place.Chunk(), v.Type).take(copier, v.plan, live)
	}
	return v.explain(err)
}

// keepsApart reports whether the values of a whole chunk are in v.blocks.
func (v *savedValues) keepsApart(chunk run) bool { return chunk.len >= minApartRows && v.Size() > 0 }

func (v *savedValues) findPlan() (err error) {
	if v.plan == nil {
		v.plan, err = deep.For(v.Reflect())
	}
	return err
}

// explain adds v's name to an error, and passes nil on.
func (v *savedValues) explain(err error) error {
	if err != nil {
		return fmt.Errorf("archetype: snapshot of %s: %w", v.name, err)
	}
	return nil
}

// reset empties s, and then copies the part of c's state that is not in rows.
func (s *savedComponent) reset(c *component) {
	s.savedValues.reset(c.name, c.Reflect())
	s.registered = c.registered
	s.declared = c.declared
	for i, side := range c.sideColumns() {
		s.sides[i].plan = nil
		if side != nil {
			s.sides[i].reset(c.name, side.Reflect())
		}
	}
	for i, t := range c.trackers {
		if t != nil {
			saved := &s.trackers[i]
			*saved = savedTracker{newest: t.newest, seen: t.seen, readers: saved.readers[:0], latest: saved.latest[:0]}
			for _, r := range t.namedReaders() {
				saved.readers = append(saved.readers, *r)
			}
		}
	}
	if c.relation != nil {
		s.links.copyFrom(c.relation)
	}
}

// addSides adds the side columns of c in one chunk, whose entities are rows. Copying plain numbers cannot fail.
func (s *savedComponent) addSides(w *World, c *component, rows liveBlock) {
	copier := &w.scratch.copier
	for i, t := range c.trackers {
		if t != nil {
			_ = s.sides[i].addBlock(copier, w.liveBlock(t.stamps, &t.marks, rows))
			s.trackers[i].latest = append(s.trackers[i].latest, t.latest[rows.chunk.place.Chunk()])
		}
	}
	if c.disabled != nil { // flags are so small that marking them would cost more than it saves
		_ = s.sides[sideDisabled].addBlock(copier, liveBlock{column: c.disabled, chunk: rows.chunk})
	}
}

// copyFrom makes the link index r equal to other. It reuses the memory pages that r has.
func (r *relation) copyFrom(other *relation) {
	r.forgetMoves()
	for i, page := range r.pages {
		if page != nil && (i >= len(other.pages) || other.pages[i] == nil) {
			clear(page[:])
		}
	}
	for i, page := range other.pages {
		if page != nil {
			r.edit(uint32(i * pageNodes)) // only to make page i, if r lacks it
			*r.pages[i] = *page
		}
	}
}

// resized returns values with the length n. Elements past the old length keep what they last held, so that their
// buffers are reused.
func resized[T any](values []T, n int) []T {
	values = values[:cap(values)]
	return append(values, make([]T, max(0, n-len(values)))...)[:n]
}

// Take replaces the snapshot with w's state, and never changes w. It fails inside
// a loop. It also fails if a value cannot be copied, and the snapshot is then empty.
func (s *Snapshot) Take(w *World) error {
	if err := w.errIfLocked("snapshot"); err != nil {
		return err
	}
	w.marker.mu.Lock()
	defer w.marker.mu.Unlock()
	slotsAreWhole := s.taken // a Take that has failed has not copied them
	s.taken = false
	copier := &w.scratch.copier
	defer copier.Reset()
	defer w.scratch.changed.reset()
	defer s.releaseBlocks()

	s.components = resized(s.components, 1+len(w.components))
	s.components[0].reset(w.entities) // the pseudo-component that holds each row's Entity
	for _, c := range w.components {
		s.components[1+c.id].reset(c)
	}

	s.tables = s.tables[:0]
	s.ids = s.ids[:0]
	s.chunks = s.chunks[:0]
	for t := range w.occupiedTables() {
		if err := s.takeTable(w, t); err != nil {
			return err
		}
	}
	if slotsAreWhole {
		s.slots.CopyChanged(&w.store.Slots, w.len, w.scratch.changed)
	} else {
		s.slots.CopyFrom(&w.store.Slots)
	}

	s.variables = resized(s.variables, len(w.variables))
	for i, v := range w.variables {
		s.variables[i].reset(v.name, v.typ)
		s.variables[i].declared = v.declared
		if err := s.variables[i].add(copier, v.value, 1); err != nil {
			return err
		}
	}
	s.boxed = append(s.boxed[:0], copier.Boxed...)
	s.taken = true
	return nil
}

// takeTable appends t's list of components and all its rows to the snapshot.
func (s *Snapshot) takeTable(w *World, t *table) error {
	s.tables = append(s.tables, savedTable{ids: 1 + len(t.components), len: t.len})
	s.ids = append(s.ids, 0)
	for _, c := range t.components {
		s.ids = append(s.ids, 1+c.id)
	}
	for chunk := range t.runs(0) {
		s.chunks = append(s.chunks, chunk.place)
		take := s.takeSmallChunk
		if chunk.len >= minApartRows {
			take = s.takeLargeChunk
		}
		if err := take(w, t, chunk); err != nil {
			return err
		}
	}
	return nil
}

// takeSmallChunk appends a chunk that is not kept apart.
func (s *Snapshot) takeSmallChunk(w *World, t *table, chunk run) error {
	copier := &w.scratch.copier
	w.scratch.changed.add(w, chunk)
	_ = s.components[0].add(copier, w.entities.At(chunk.place), chunk.len) // copying plain numbers cannot fail
	for _, c := range t.components {
		if err := s.components[1+c.id].add(copier, c.At(chunk.place), chunk.len); err != nil {
			return err
		}
	}
	if t.usesFeatures {
		s.takeSides(w, t, liveBlock{chunk: chunk})
	}
	return nil
}

// takeLargeChunk brings the copies of a chunk's blocks up to date.
func (s *Snapshot) takeLargeChunk(w *World, t *table, chunk run) error {
	copier := &w.scratch.copier
	rows := w.liveRows(chunk)
	entities := &s.components[0]
	if !entities.blocks.claim(chunk.place.Chunk(), entities.Type).holds(rows) {
		w.scratch.changed.add(w, chunk)
	}
	_ = entities.addBlock(copier, rows) // copying plain numbers cannot fail
	for _, c := range t.components {
		if err := s.components[1+c.id].addBlock(copier, w.liveBlock(c.Column, &c.marks, rows)); err != nil {
			return err
		}
	}
	if t.usesFeatures {
		s.takeSides(w, t, rows)
	}
	return nil
}

// takeSides adds all the side columns of one of t's chunks, whose entities are rows.
func (s *Snapshot) takeSides(w *World, t *table, rows liveBlock) {
	s.components[0].addSides(w, w.entities, rows)
	for _, c := range t.components {
		if c.usesFeatures {
			s.components[1+c.id].addSides(w, c, rows)
		}
	}
}

// releaseBlocks ends a Take, and empties the copies of the blocks that the world no longer has.
func (s *Snapshot) releaseBlocks() {
	for i := range s.components {
		c := &s.components[i]
		c.blocks.release()
		for side := range c.sides {
			c.sides[side].blocks.release()
		}
	}
}

// changedEntities lists the entities of the chunks that a Take or a Restore has copied.
type changedEntities [][]Entity

func (c *changedEntities) add(w *World, chunk run) { *c = append(*c, w.entitiesIn(chunk)) }

func (c *changedEntities) reset() {
	clear(*c)
	*c = (*c)[:0]
}

// Restore makes w equal to the snapshot. Handles, queries, spawners and pointers to
// variables keep working, and no observer is called. After an error, w is as it was.
func (s *Snapshot) Restore(w *World) error {
	if err := w.errIfLocked("restore"); err != nil {
		return err
	}
	if err := s.checkTypes(w); err != nil {
		return fmt.Errorf("archetype: restore: %w", err)
	}
	w.marker.mu.Lock()
	defer w.marker.mu.Unlock()
	w.scratch.restorer.run(w, s)
	return nil
}

// checkTypes returns an error unless the snapshot's names mean the same types in w.
func (s *Snapshot) checkTypes(w *World) error {
	if !s.taken {
		return errEmpty
	}
	for i := 1; i < len(s.components); i++ {
		saved := &s.components[i]
		if saved.plan == nil { // no saved entity has the component
			continue
		}
		t := saved.Reflect()
		c := w.byType[t]
		named := w.byName[saved.name]
		if c != nil && !saved.registered {
			continue // the snapshot has only the default name, so w keeps its own
		}
		nameTaken := named != nil && named != c
		registeredOtherwise := c != nil && c != named && c.registered
		if nameTaken || registeredOtherwise {
			return fmt.Errorf("this world cannot name %v %q, as the snapshot does; Register the same names in both worlds", t, saved.name)
		}
	}
	for _, saved := range s.variables {
		if i, found := w.findVariable(saved.name); found && w.variables[i].typ != saved.Reflect() {
			return fmt.Errorf("variable %q has type %v in the snapshot and %v in this world", saved.name, saved.Reflect(), w.variables[i].typ)
		}
	}
	return nil
}
