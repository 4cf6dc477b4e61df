package archetype

import (
	"bytes"
	"fmt"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file hashes a world a block at a time. A block is one column's values in one chunk. Each block is hashed on its
// own, and its mark keeps the sum for as long as the block keeps its version; see marks.go. A tracker gives each row a
// stamp when it changes, and has a reader for each query that filters by those changes.

// QuickHashes is like [Hashes], but reads again only the chunks that may have changed since the last call, and those
// whose values hold a slice, a map, a pointer or an interface. It has the same parts with other sums, which may differ
// in another release. So compare them only with each other, and store none.
//
// An app's state is more than its world, so a game uses engine.App.QuickHashes.
func QuickHashes(w *World) ([]Digest, error) {
	if err := w.errIfLocked("hash"); err != nil {
		return nil, err
	}
	w.marker.mu.Lock()
	defer w.marker.mu.Unlock()
	h := quickHasher{world: w, memo: &w.scratch.memos.quick, components: make([]quickComponent, len(w.components))}
	defer h.memo.EndPass()

	h.entities.Uint64(w.store.SumVacant(w.len))
	for t := range w.occupiedTables() {
		for chunk := range t.runs(0) {
			if err := h.addChunk(t, chunk); err != nil {
				return nil, err
			}
		}
	}

	digests := append(make([]Digest, 0, 1+len(w.components)+len(w.variables)), Digest{"entities", h.entities.Sum()})
	for i, c := range w.components {
		if h.components[i].plan != nil {
			digests = append(digests, Digest{c.name, h.components[i].sum(c)})
		}
	}
	return w.appendVariables(digests, deep.Hasher{Memo: h.memo, DigestAll: true})
}

// quickHasher is one call of QuickHashes.
type quickHasher struct {
	world      *World
	memo       *deep.Memo
	entities   deep.Hasher
	components []quickComponent // by id
}

// quickComponent is the hash of one component. As in Hashes, features add only what can affect a result.
type quickComponent struct {
	plan    *deep.Plan // nil until some entity has the component
	values  deep.Hasher
	readers [2]readSums // for each tracker
}

// blockSum is what QuickHashes keeps in a block's mark.
type blockSum struct {
	version        uint64
	sum            uint64
	oldest, newest uint64 // for a block of stamps, in place of sum
}

// addChunk adds the whole of one chunk of t.
func (h *quickHasher) addChunk(t *table, chunk run) error {
	w := h.world
	rows := w.liveRows(chunk)
	entities := rows.entitySum()
	h.entities.Uint64(entities)
	addFlags(&h.entities, w.entities, chunk)

	for _, c := range t.components {
		part := &h.components[c.id]
		sum, err := h.valueSum(part, w.liveBlock(c.Column, &c.marks, rows))
		if err != nil {
			return fmt.Errorf("archetype: hash of %s: %w", c.name, err)
		}
		part.values.Uint64(entities)
		part.values.Uint64(sum)
		if !c.usesFeatures {
			continue
		}
		addFlags(&part.values, c, chunk)
		addLinkOrder(&part.values, c, w.entitiesIn(chunk))
		for kind, tracker := range c.trackers {
			if tracker != nil {
				part.readers[kind].add(tracker, w.liveBlock(tracker.stamps, &tracker.marks, rows), entities)
			}
		}
	}
	return nil
}

// entitySum hashes a block of the entity column.
func (live liveBlock) entitySum() uint64 {
	if live.mark != nil && live.mark.sum.version == live.version {
		return live.mark.sum.sum
	}
	var h deep.Hasher
	addBytes(&h, bytesOf(live.column, live.chunk))
	if live.mark != nil {
		live.mark.sum = blockSum{version: live.version, sum: h.Sum()}
	}
	return h.Sum()
}

// valueSum hashes a block of a component.
func (h *quickHasher) valueSum(part *quickComponent, live liveBlock) (sum uint64, err error) {
	if part.plan == nil {
		part.plan, err = deep.For(live.column.Reflect())
	}
	if err != nil || live.column.Size() == 0 {
		return 0, err
	}
	if live.mark != nil && live.mark.sum.version == live.version && len(live.deepRows(part.plan)) == 0 {
		return live.mark.sum.sum, nil
	}

	values := deep.Hasher{Memo: h.memo, DigestAll: true}
	if err := values.Values(part.plan, live.column.At(live.chunk.place), live.chunk.len); err != nil {
		return 0, err
	}
	if live.mark != nil {
		live.mark.sum = blockSum{version: live.version, sum: values.Sum()}
	}
	return values.Sum(), nil
}

// validateSums hashes again each block whose sum QuickHashes would reuse. If one differs, the program has written the
// block in a way that the world cannot see.
func (w *World) validateSums() error {
	w.marker.mu.Lock()
	defer w.marker.mu.Unlock()
	if !w.marker.used {
		return nil
	}
	for t := range w.occupiedTables() {
		for chunk := range t.runs(0) {
			rows := w.liveRows(chunk)
			for _, c := range t.components {
				if w.liveBlock(c.Column, &c.marks, rows).sumIsStale() {
					return fmt.Errorf("%s has been written unseen, so snapshots and physics can miss the change; "+
						"look for a write to a Read component, or through a pointer from before a structural change", c.name)
				}
			}
		}
	}
	return nil
}

// sumIsStale reports whether valueSum would reuse a sum that the block's values no longer give.
func (live liveBlock) sumIsStale() bool {
	if live.mark == nil || live.mark.sum.version != live.version {
		return false
	}
	plan, _ := deep.For(live.column.Reflect()) // it has not failed for the sum
	if len(live.deepRows(plan)) > 0 {
		return false
	}
	values := deep.Hasher{DigestAll: true}
	err := values.Values(plan, live.column.At(live.chunk.place), live.chunk.len)
	return err != nil || values.Sum() != live.mark.sum.sum
}

// addFlags adds c's disabled flags in a chunk, if any is set.
func addFlags(h *deep.Hasher, c *component, chunk run) {
	if c.disabled != nil && bytes.IndexByte(bytesOf(c.disabled, chunk), 1) >= 0 {
		addBytes(h, bytesOf(c.disabled, chunk))
	}
}

func addBytes(h *deep.Hasher, data []byte) {
	h.String(unsafe.String(unsafe.SliceData(data), len(data))) // the hasher does not keep the string
}

// readSums hashes which rows' last changes each reader of one tracker has read.
type readSums struct {
	positions []uint64 // the distinct stamps up to which the readers have read, in ascending order
	sums      []uint64 // what a reader at each position has read, less what one at the position before has
}

// add adds a block of stamps. entities is the sum of the chunk's entities, which tells its rows from other chunks'.
// Each row has a weight, and a reader's sum is that of the rows that it has read.
func (r *readSums) add(t *tracker, live liveBlock, entities uint64) {
	if r.positions == nil {
		r.positions = t.readerPositions()
		r.sums = make([]uint64, len(r.positions)+1) // the last is for the rows that no reader has read
	}
	const rowFactor = 0x9e3779b97f4a7c15 // 2⁶⁴/φ
	weightBefore := func(row int) uint64 {
		if row == 0 {
			return 0
		}
		var h deep.Hasher
		h.Uint64(entities + uint64(row)*rowFactor)
		return h.Sum()
	}

	// A row's weight is the difference of two neighbouring values, so that a stretch of rows takes one subtraction.
	addRows := func(position, from, to int) { r.sums[position] += weightBefore(to) - weightBefore(from) }
	positionOf := func(stamp uint64) int {
		i, _ := slices.BinarySearch(r.positions, stamp)
		return i
	}
	oldest, newest := live.stampRange()
	if positionOf(oldest) == positionOf(newest) {
		addRows(positionOf(oldest), 0, live.chunk.len)
		return
	}
	stamps := storage.Slice[uint64](live.column, live.chunk.place, live.chunk.len)
	from := 0
	for to := 1; to <= len(stamps); to++ {
		if to == len(stamps) || stamps[to] != stamps[from] {
			addRows(positionOf(stamps[from]), from, to)
			from = to
		}
	}
}

// stampRange returns the lowest and the highest of a block of stamps.
func (live liveBlock) stampRange() (oldest, newest uint64) {
	if live.mark != nil && live.mark.sum.version == live.version {
		return live.mark.sum.oldest, live.mark.sum.newest
	}
	stamps := storage.Slice[uint64](live.column, live.chunk.place, live.chunk.len)
	oldest = slices.Min(stamps)
	newest = slices.Max(stamps)
	if live.mark != nil {
		live.mark.sum = blockSum{version: live.version, oldest: oldest, newest: newest}
	}
	return oldest, newest
}

// sum returns the finished hash, which ends with what each reader has read. Readers that have read nothing are left out.
func (part *quickComponent) sum(c *component) uint64 {
	for kind, t := range c.trackers {
		if t == nil {
			continue
		}
		r := &part.readers[kind]
		for i := 1; i < len(r.positions); i++ {
			r.sums[i] += r.sums[i-1]
		}
		t.addReaders(&part.values, trackKind(kind), r.positions, r.sums)
	}
	return part.values.Sum()
}
