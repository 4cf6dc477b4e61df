package physics

import (
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// recordTable has the record of every body, by its entity. No two of those entities have the same index.
type recordTable struct {
	byIndex []*bodyRecord
	// far has the records that byIndex had no room for. A state that is loaded from a file could name a huge index, so only
	// what is known to be a real index makes byIndex grow. The next scan empties far.
	far   map[uint32]*bodyRecord
	count int
}

// find returns e's record, or nil. It never returns the record of a dead entity that had the same index.
func (t *recordTable) find(e archetype.Entity) *bodyRecord {
	var rec *bodyRecord
	if t.hasRoom(e) {
		rec = t.byIndex[e.Index()]
	}
	if rec == nil && len(t.far) > 0 {
		rec = t.far[e.Index()]
	}
	if rec == nil || rec.Entity != e {
		return nil
	}
	return rec
}

// findLiving is find for an entity that is alive. It moves the record out of far.
func (t *recordTable) findLiving(e archetype.Entity) *bodyRecord {
	rec := t.find(e)
	if rec != nil && len(t.far) > 0 {
		t.remove(rec)
		t.addLiving(rec)
	}
	return rec
}

func (t *recordTable) hasRoom(e archetype.Entity) bool {
	return uint64(e.Index()) < uint64(len(t.byIndex))
}

// grow makes room for the indexes below n.
func (t *recordTable) grow(n int) {
	if n > len(t.byIndex) {
		t.byIndex = append(t.byIndex, make([]*bodyRecord, n-len(t.byIndex))...)
	}
}

// addLiving adds the record of an entity that is alive.
func (t *recordTable) addLiving(rec *bodyRecord) {
	t.grow(int(rec.Entity.Index()) + 1)
	t.add(rec)
}

// add adds a record, and does not grow byIndex.
func (t *recordTable) add(rec *bodyRecord) {
	t.count++
	if t.hasRoom(rec.Entity) {
		t.byIndex[rec.Entity.Index()] = rec
		return
	}
	if t.far == nil {
		t.far = map[uint32]*bodyRecord{}
	}
	t.far[rec.Entity.Index()] = rec
}

func (t *recordTable) remove(rec *bodyRecord) {
	t.count--
	if t.hasRoom(rec.Entity) {
		t.byIndex[rec.Entity.Index()] = nil
	}
	delete(t.far, rec.Entity.Index())
}

func (t *recordTable) removeAll() {
	clear(t.byIndex)
	t.far = nil
	t.count = 0
}

// all yields the records in entity order. It only reads.
func (t *recordTable) all(yield func(*bodyRecord) bool) {
	records := t.byIndex
	if len(t.far) > 0 {
		records = slices.DeleteFunc(slices.Clone(records), func(rec *bodyRecord) bool { return rec == nil })
		records = slices.AppendSeq(records, maps.Values(t.far))
		slices.SortFunc(records, byEntity)
	}
	for _, rec := range records {
		if rec != nil && !yield(rec) {
			return
		}
	}
}

func byEntity(a, b *bodyRecord) int { return a.Entity.Compare(b.Entity) }
