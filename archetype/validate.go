package archetype

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file checks a world's internal invariants. A table's rows lie in chunks, and each column has one block of memory
// for each chunk. A table's signature is its set of components as bits, and its edges lead to the tables that differ by
// one component. An entity's slot records its row. A stamp records when a tracked row last changed.
//
// A link is a component on a source entity that refers to a target entity. Its relation is an index with a node for
// each entity index, which chains each target's sources in a list that ends at 0. Links whose sources die with their
// target (relation.despawns) form a hierarchy.

// Validate checks every internal invariant, and returns the first that is broken.
// It reads the whole world, so it is for tests. An unfinished loop is an error.
// So is a write that [QuickHashes] has missed, because it went through a [Read] component or an outdated pointer.
func (w *World) Validate() error {
	if err := w.errIfLocked("Validate"); err != nil {
		return err
	}
	err := w.validate()
	if err == nil {
		err = w.validateSums()
	}
	if err != nil {
		return fmt.Errorf("archetype: Validate: %w", err)
	}
	return nil
}

func (w *World) validate() error {
	queues := []*queue{w.observerCalls, w.observerRound}
	for _, s := range w.scopes {
		queues = append(queues, &s.ownQueue)
	}
	for _, q := range queues {
		if len(q.calls) > 0 || slices.ContainsFunc(q.values, func(v *valueQueue) bool { return v != nil && v.Len() > 0 }) {
			return errors.New("queued calls or values were never applied")
		}
	}
	if err := w.validateLists(); err != nil {
		return err
	}

	rows := 0
	chunks := 0
	for _, t := range w.tables {
		if err := errors.Join(w.validateShape(t), w.validateChunks(t)); err != nil {
			return fmt.Errorf("table %v: %w", t, err)
		}
		if err := w.validateRows(t); err != nil {
			return fmt.Errorf("table %v: %w", t, err)
		}
		rows += t.len
		chunks += len(t.chunks) // counted down again below, for each chunk that has an owner
	}

	// Each chunk has a block of exactly its table's columns.
	for number, t := range w.chunkTables {
		if t != nil {
			chunks--
		}
		p := storage.Place(number * storage.ChunkRows)
		for _, c := range w.components {
			sides := c.sideColumns() // c's stamps and disabled flags; nil if not in use
			for _, column := range append(sides[:], c.Column) {
				if column != nil && column.Has(p) != (t != nil && t.signature.has(c)) {
					return fmt.Errorf("a column of %v disagrees with the table of chunk %d", c.Reflect(), number)
				}
			}
		}
	}

	if chunks != 0 {
		return errors.New("a chunk has an owner that does not list it")
	}
	if rows != w.len {
		return fmt.Errorf("tables hold %d entities, but the count is %d", rows, w.len)
	}
	for _, c := range w.relations {
		if err := w.validateLinks(c); err != nil {
			return fmt.Errorf("links of %v: %w", c.Reflect(), err)
		}
	}
	return w.store.Validate(rows)
}

// validateLists checks that the lists of tables agree, and that only empty tables are dormant.
func (w *World) validateLists() error {
	all := w.allTables()
	if len(all) != len(w.tables) || len(w.bySignature) != len(w.tables) || !slices.IsSortedFunc(all, compareTables) {
		return errors.New("the lists of tables disagree, or are out of order")
	}
	var awake []*table
	for _, t := range all {
		if t.dormant && t.len+t.capacity > 0 || !t.dormant && t.dormantCapacity > 0 {
			return fmt.Errorf("table %v is neither dormant nor awake", t)
		}
		if !t.dormant {
			awake = append(awake, t)
		}
	}
	lists := func(listed listedTable, t *table) bool {
		return listed.table == t && listed.mask == maskOf(t.components)
	}
	if len(awake) != w.awake.count || !slices.EqualFunc(w.awake.inOrder(), awake, lists) {
		return errors.New("the list of awake tables is wrong")
	}
	return nil
}

// validateShape checks t's signature, the order of its components, and its edges.
func (w *World) validateShape(t *table) error {
	var listed signature
	for _, c := range t.components {
		listed = listed.with(c)
	}
	if !slices.Equal(listed, t.signature) || w.bySignature[string(listed)] != t {
		return errors.New("its signature is not its components")
	}
	if !slices.IsSortedFunc(t.components, compareComponents) {
		return errors.New("its components are out of order")
	}
	for c, other := range t.edges {
		for _, each := range slices.Concat(t.components, other.components, []*component{c}) {
			if differs := t.signature.has(each) != other.signature.has(each); differs != (each == c) {
				return fmt.Errorf("its edge for %v leads to %v", c.Reflect(), other)
			}
		}
	}
	return nil
}

// validateChunks checks that t's chunks fit its length and capacity, and belong to it.
func (w *World) validateChunks(t *table) error {
	capacity := t.allocated()
	needed := (capacity + storage.ChunkRows - 1) / storage.ChunkRows
	small := capacity%storage.ChunkRows != 0                                // a small chunk must be the only one
	badCapacity := small && needed > 1 || t.len > capacity || t.oversized() // oversized: more than one empty chunk
	badChunks := len(t.chunks) != needed || needed > 0 && t.first != t.chunks[0]
	if badCapacity || badChunks {
		return fmt.Errorf("%d rows in %d chunks with room for %d", t.len, len(t.chunks), capacity)
	}
	for _, chunk := range t.chunks {
		if w.chunkTables[chunk.Chunk()] != t || !w.entities.Has(chunk) {
			return fmt.Errorf("chunk %d is not its own", chunk.Chunk())
		}
	}
	return nil
}

// validateRows checks that t's rows agree with their entities' slots, that their stamps are in range, and that
// unused rows hold no pointers.
func (w *World) validateRows(t *table) error {
	for row := range t.len {
		e := *w.entityAt(t.place(row))
		if p, alive := w.store.Find(e); !alive || p != t.place(row) {
			return fmt.Errorf("row %d holds %v, whose slot is dead or points elsewhere", row, e)
		}
	}
	for r := range t.runs(0) {
		for _, tracker := range t.trackers {
			// No stamp may exceed latest, which is the chunk's summary, or newest, which is the tracker's clock.
			stamps := storage.Slice[uint64](tracker.stamps, r.place, r.len)
			if slices.Min(stamps) < firstStamp || slices.Max(stamps) > min(tracker.latest[r.place.Chunk()], tracker.newest) {
				return fmt.Errorf("chunk %d has a stamp that its summary or the clock does not cover", r.place.Chunk())
			}
		}
	}
	for _, c := range t.pointers {
		for row := t.len; row < t.allocated(); {
			p := t.place(row)
			n := min(t.allocated()-row, storage.ChunkRows-row%storage.ChunkRows)
			for _, value := range reflect.SliceAt(c.Reflect(), c.At(p), n).Seq2() {
				if !value.IsZero() {
					return fmt.Errorf("an unused row keeps its %v alive", c.Reflect())
				}
			}
			row += n
		}
	}
	return nil
}

// validateLinks checks that the index of the link c agrees with the values in the rows. In a hierarchy, it also
// checks that every link leads to a root, so that there is no cycle.
func (w *World) validateLinks(c *component) error {
	r := c.relation
	var links, listed, rooted int // links in the rows, links in the index, and links that lead up to a root
	for _, t := range w.tables {
		for row := range t.len {
			e := *w.entityAt(t.place(row))
			var target Entity
			if value := c.Find(e); value != nil {
				target = *r.target(value)
			}
			if r.node(e.Index()).target != target.Index() || !target.IsZero() && !w.Alive(target) {
				return fmt.Errorf("%v links to %v, which is dead or not what the index says; was it written through a pointer?", e, target)
			}

			var previous uint32
			for source := r.node(e.Index()).first; source != 0; source = r.node(source).next {
				if n := r.node(source); n.target != e.Index() || n.previous != previous {
					return fmt.Errorf("the sources of %v are not a list of its own", e)
				}
				listed++
				previous = source
			}
			if previous != r.node(e.Index()).last {
				return fmt.Errorf("the sources of %v end early", e)
			}

			if !target.IsZero() {
				links++
			} else if r.despawns {
				for below := r.nextInSubtree(e.Index(), e.Index()); below != 0; below = r.nextInSubtree(below, e.Index()) {
					rooted++
				}
			}
		}
	}
	if listed != links || r.despawns && rooted != links {
		return fmt.Errorf("of %d links, %d are listed, and %d lead to a root", links, listed, rooted)
	}
	return nil
}
