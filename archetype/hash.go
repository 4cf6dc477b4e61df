package archetype

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file hashes a world's state. Variables are named values that belong to no entity, such as resources. A
// component's optional features have state too: disabled flags, the order of links, and change trackers. A tracker
// gives each row a stamp when it changes, and has a reader for each query that filters by those changes. A component
// has up to two trackers, for the terms Changed and Added. A run is a stretch of neighbouring rows in one chunk.

// Digest is the hash of one named part of a world's state.
type Digest struct {
	Name string
	Sum  uint64
}

// Hashes hashes all that a [Snapshot] holds, part by part, so that a difference can be named. The part "entities"
// covers the entities, the order of rows and the free slots. There is also a part for each component that some
// entity has, and for each variable that is not zero. The parts are sorted by name, and are the same in every
// process.
//
// A large value that many entities share is read once for each of them. The world remembers that work, and skips it
// in the next call if the value, and the component's rows before it, are unchanged. In a field tagged
// `colonnade:"digest"`, such a value is always read only once.
//
// An app's state is more than its world, so a game uses engine.App.Hashes.
func Hashes(w *World) ([]Digest, error) {
	if err := w.errIfLocked("hash"); err != nil {
		return nil, err
	}
	memo := w.scratch.memos.borrow()
	defer w.scratch.memos.giveBack(memo)

	digests, err := hashTables(w, memo)
	if err != nil {
		return nil, err
	}
	return w.appendVariables(digests, deep.Hasher{Memo: memo})
}

// appendVariables appends the digest of each variable that is not zero, and sorts all the digests by name. Each
// variable is hashed by a copy of the given hasher, which must be unused.
func (w *World) appendVariables(digests []Digest, fresh deep.Hasher) ([]Digest, error) {
	for _, v := range w.variables {
		value := fresh
		if err := hashValues(&value, v.name, v.typ, v.value, 1); err != nil {
			return nil, err
		}
		// Merely asking for a variable must not change the hash.
		if value.Sum() != zeroSum(deep.Hasher{DigestAll: fresh.DigestAll}, v.typ) {
			digests = append(digests, Digest{v.name, value.Sum()})
		}
	}
	slices.SortStableFunc(digests, func(a, b Digest) int { return strings.Compare(a.Name, b.Name) })
	return digests, nil
}

// hashMemos holds what a world's hashes remember of large values.
type hashMemos struct {
	hashes atomic.Pointer[deep.Memo] // nil while a call of Hashes has it; Hashes only reads, so calls may overlap
	checks deep.Memo                 // for checked mode, whose passes must not make Hashes forget
	quick  deep.Memo                 // the same for QuickHashes
}

// borrow returns the memo for one call of Hashes.
func (m *hashMemos) borrow() *deep.Memo {
	if memo := m.hashes.Swap(nil); memo != nil {
		return memo
	}
	return new(deep.Memo)
}

// giveBack keeps the memo for the next call.
func (m *hashMemos) giveBack(memo *deep.Memo) {
	memo.EndPass()
	m.hashes.Store(memo)
}

// Differences names the parts that differ between two results of [Hashes], or that only one of them has.
func Differences(a, b []Digest) (names []string) {
	count := map[Digest]int{}
	for _, part := range a {
		count[part]++
	}
	for _, part := range b {
		count[part]--
	}
	for part, n := range count {
		if n != 0 {
			names = append(names, part.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// componentHash is the hash of one component. Features add to it only what can affect a result, so the hash does
// not depend on which features the world has used.
type componentHash struct {
	values  deep.Hasher
	used    bool  // some entity has the component
	tracked []run // its rows, if it has a tracker
}

// hashTables returns the digest of the entities, and one for each component that some entity has.
func hashTables(w *World, memo *deep.Memo) ([]Digest, error) {
	var entities deep.Hasher
	w.store.Hash(&entities) // the ID slots, which decide the IDs of future entities
	hashes := make([]componentHash, len(w.components))
	for i := range hashes {
		hashes[i].values.Memo = memo
	}
	for t := range w.occupiedTables() {
		for r := range t.runs(0) {
			var rowEntities deep.Hasher
			_ = hashValues(&rowEntities, "entities", w.entities.Reflect(), w.entities.At(r.place), r.len) // cannot fail
			entities.Uint64(rowEntities.Sum())
			hashDisabled(&entities, w.entities, r) // the flags of this pseudo-component disable whole entities
			for _, c := range t.components {
				h := &hashes[c.id]
				h.used = true
				h.values.Uint64(rowEntities.Sum())
				if err := hashValues(&h.values, c.name, c.Reflect(), c.At(r.place), r.len); err != nil {
					return nil, err
				}
				if c.usesFeatures {
					h.addFeatures(c, r, w.entitiesIn(r))
				}
			}
		}
	}

	digests := append(make([]Digest, 0, 1+len(w.components)+len(w.variables)), Digest{"entities", entities.Sum()})
	for i, c := range w.components {
		if hashes[i].used {
			digests = append(digests, Digest{c.name, hashes[i].sum(w, c)})
		}
	}
	return digests, nil
}

// hashDisabled adds the rows of r in which c is disabled.
func hashDisabled(h *deep.Hasher, c *component, r run) {
	if c.disabled != nil {
		for row, disabled := range storage.Slice[byte](c.disabled, r.place, r.len) {
			if disabled != 0 {
				h.Uint64(uint64(row))
			}
		}
	}
}

// addFeatures adds the state of c's features in the rows of r: disabled flags and the order of links. It notes
// tracked rows for sum.
func (h *componentHash) addFeatures(c *component, r run, entities []Entity) {
	hashDisabled(&h.values, c, r)
	addLinkOrder(&h.values, c, entities)
	if c.trackers != [2]*tracker{} {
		h.tracked = append(h.tracked, r)
	}
}

// addLinkOrder adds the order of the entities' links, if c is a link. The entities that link to one target form a
// list, whose order each one's predecessor fixes.
func addLinkOrder(h *deep.Hasher, c *component, entities []Entity) {
	if c.relation != nil {
		for _, e := range entities {
			h.Uint64(uint64(c.relation.node(e.Index()).previous))
		}
	}
}

// sum returns the finished hash, which ends with the changes that each reader has read.
func (h *componentHash) sum(w *World, c *component) uint64 {
	for kind, t := range c.trackers {
		if t != nil {
			w.hashReaders(&h.values, t, trackKind(kind), h.tracked)
		}
	}
	return h.values.Sum()
}

func hashValues(h *deep.Hasher, name string, t reflect.Type, values unsafe.Pointer, n int) error {
	plan, err := deep.For(t)
	if err == nil {
		err = h.Values(plan, values, n)
	}
	if err != nil {
		return fmt.Errorf("archetype: hash of %s: %w", name, err)
	}
	return nil
}

// zeroSum returns the sum that a new hasher gives t's zero value. t must be a type that can be hashed.
func zeroSum(zero deep.Hasher, t reflect.Type) uint64 {
	_ = hashValues(&zero, "", t, reflect.New(t).UnsafePointer(), 1)
	return zero.Sum()
}
