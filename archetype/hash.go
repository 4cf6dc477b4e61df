package archetype

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Digest is the hash of one named part of a world's state.
type Digest struct {
	Name string
	Sum  uint64
}

// Hashes digests all that a [Snapshot] holds, part by part, so that a difference
// can be named: "entities" for handles, row order and free slots, one part for
// each component that an entity has, and one for each variable that is not zero.
// The parts are sorted by name, and are the same in every process.
// An app's state is more than its world, so a game uses engine.App.Hashes.
func Hashes(w *World) ([]Digest, error) {
	if err := w.busy("hash"); err != nil {
		return nil, err
	}
	digests, err := hashTables(w)
	if err != nil {
		return nil, err
	}
	for _, v := range w.variables {
		var value deep.Hasher
		if err := hashValues(&value, v.name, v.typ, v.value, 1); err != nil {
			return nil, err
		}
		if value.Sum() != zeroSum(v.typ) { // merely asking for a variable must not change the hash
			digests = append(digests, Digest{v.name, value.Sum()})
		}
	}
	slices.SortStableFunc(digests, func(a, b Digest) int { return strings.Compare(a.Name, b.Name) })
	return digests, nil
}

// Differences names the parts that two results of [Hashes] do not share.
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

// componentHash digests one component. Features add to it only what can affect a result,
// so it does not matter which of them the world has used.
type componentHash struct {
	values deep.Hasher
	used   bool
	read   [2][]deep.Hasher // for each reader of each track, the rows that are no news to it
}

func hashTables(w *World) ([]Digest, error) {
	var entities deep.Hasher
	w.store.Hash(&entities)
	hashes := make([]componentHash, len(w.components))
	for _, t := range w.sorted {
		for r := range t.runs(0) {
			var owners deep.Hasher
			_ = hashValues(&owners, "entities", w.entities.Reflect(), w.entities.At(r.place), r.len) // plain data
			entities.Uint64(owners.Sum())
			hashSwitches(&entities, w.entities, r)
			for _, c := range t.components {
				h := &hashes[c.id]
				h.used = true
				h.values.Uint64(owners.Sum())
				if err := hashValues(&h.values, c.name, c.Reflect(), c.At(r.place), r.len); err != nil {
					return nil, err
				}
				if c.hooked {
					h.addFeatures(c, r, w.entitiesIn(r))
				}
			}
		}
	}
	digests := append(make([]Digest, 0, 1+len(w.components)+len(w.variables)), Digest{"entities", entities.Sum()})
	for i, c := range w.components {
		if hashes[i].used {
			digests = append(digests, Digest{c.name, hashes[i].sum(c)})
		}
	}
	return digests, nil
}

func hashSwitches(h *deep.Hasher, c *component, r run) {
	if c.off != nil {
		for row, off := range storage.Slice[byte](c.off, r.place, r.len) {
			if off != 0 {
				h.Uint64(uint64(row))
			}
		}
	}
}

func (h *componentHash) addFeatures(c *component, r run, entities []Entity) {
	hashSwitches(&h.values, c, r)
	if c.relation != nil {
		for _, e := range entities {
			h.values.Uint64(uint64(c.relation.node(e.Index()).previous))
		}
	}
	for kind, t := range c.tracks {
		if t == nil {
			continue
		}
		h.read[kind] = resized(h.read[kind], len(t.readers))
		for i, reader := range t.readers {
			for row, stamp := range storage.Slice[uint64](t.stamps, r.place, r.len) {
				if stamp <= reader.last {
					h.read[kind][i].Uint64(uint64(entities[row].Index()))
				}
			}
		}
	}
}

func (h *componentHash) sum(c *component) uint64 {
	for kind, read := range h.read {
		for i := range read {
			if name := c.tracks[kind].readers[i].name; name != "" && read[i].Sum() != 0 {
				h.values.String(name)
				h.values.Uint64(uint64(kind))
				h.values.Uint64(read[i].Sum())
			}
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

// zeroSum is the digest of t's zero value. t must have a plan.
func zeroSum(t reflect.Type) uint64 {
	var zero deep.Hasher
	_ = hashValues(&zero, "", t, reflect.New(t).UnsafePointer(), 1)
	return zero.Sum()
}
