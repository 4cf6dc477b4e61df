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

// Hash digests all that a [Snapshot] holds, part by part, so that a difference
// can be named: "entities" for handles, row order and free slots, one part for
// each component that an entity has, and one for each variable that is not zero.
// The parts are sorted by name, and are the same in every process.
func Hash(w *World) ([]Digest, error) {
	if err := w.busy("hash"); err != nil {
		return nil, err
	}
	digests, err := hashTables(w)
	if err != nil {
		return nil, err
	}
	for _, v := range w.variables {
		var value, zero deep.Hasher
		if err := hashValues(&value, v.name, v.typ, v.value, 1); err != nil {
			return nil, err
		}
		// Merely asking for a variable must not change the hash.
		_ = hashValues(&zero, v.name, v.typ, reflect.New(v.typ).UnsafePointer(), 1)
		if value.Sum() != zero.Sum() {
			digests = append(digests, Digest{v.name, value.Sum()})
		}
	}
	slices.SortStableFunc(digests, func(a, b Digest) int { return strings.Compare(a.Name, b.Name) })
	return digests, nil
}

func hashTables(w *World) ([]Digest, error) {
	var entities deep.Hasher
	w.store.Hash(&entities)
	hashers := make([]deep.Hasher, len(w.components))
	used := make([]bool, len(w.components))
	for _, t := range w.sorted {
		for row := 0; row < t.len; row += storage.ChunkRows {
			p, n := t.run(row)
			var owners deep.Hasher
			_ = hashValues(&owners, "entities", w.entities.Reflect(), w.entities.At(p), n) // plain data
			entities.Uint64(owners.Sum())
			for _, c := range t.components {
				used[c.id] = true
				hashers[c.id].Uint64(owners.Sum())
				if err := hashValues(&hashers[c.id], c.name, c.Reflect(), c.At(p), n); err != nil {
					return nil, err
				}
			}
		}
	}
	digests := append(make([]Digest, 0, 1+len(w.components)+len(w.variables)), Digest{"entities", entities.Sum()})
	for i, c := range w.components {
		if used[i] {
			digests = append(digests, Digest{c.name, hashers[i].Sum()})
		}
	}
	return digests, nil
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
