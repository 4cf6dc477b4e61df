package archetype

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// This file turns a snapshot into plain lists, for a save file. In a snapshot, component 0 holds the entity IDs, and
// the real components follow. A list of saved values has a plan, which says how to copy its type, only if it holds a
// value. A component's sides are its extra per-row data: its disabled flags, and the change stamps of its two trackers,
// which serve the query terms Changed and Added. A link is a component that refers to another entity, its target.

// Flatten is for the engine's saves; games do not need it. It lists what a snapshot holds. The lists may share the
// snapshot's memory, so do not write them, or use them after the snapshot's next Take.
func Flatten(s *Snapshot) (*flat.World, error) {
	if !s.taken {
		return nil, errEmpty
	}
	f := &flat.World{Components: make([]flat.Component, len(s.components)-1)}
	chunks := s.chunksByComponent()
	f.Entities = listOf[Entity](&s.components[0].savedValues, chunks[0])
	f.Disabled = s.components[0].disabled(f.Entities, chunks[0])
	f.Free, f.Retired = s.slots.Vacancies() // the unused entity IDs: those to reuse, and those out of generations

	// List the entities of each component. s.ids has the component indexes of all tables, end to end, and t.ids is how
	// many of them belong to table t. Each table's first index is 0, for the entity IDs.
	ids := s.ids
	entities := f.Entities
	for _, t := range s.tables {
		for _, id := range ids[1:t.ids] {
			c := &f.Components[id-1]
			c.Entities = append(c.Entities, entities[:t.len]...)
		}
		ids = ids[t.ids:]
		entities = entities[t.len:]
	}
	for i := range f.Components {
		s.components[1+i].flatten(&f.Components[i], &s.slots, chunks[1+i])
	}
	f.Components = slices.DeleteFunc(f.Components, func(c flat.Component) bool { return len(c.Entities) == 0 })
	slices.SortFunc(f.Components, func(a, b flat.Component) int { return strings.Compare(a.Name, b.Name) })

	for i := range s.variables {
		v := &s.variables[i]
		f.Variables = append(f.Variables, flat.Variable{
			Name: v.name, Value: reflect.NewAt(v.Reflect(), v.At(0)), Zero: v.zero(), Declared: v.declared,
		})
	}
	return f, nil
}

var errEmpty = errors.New("the snapshot is empty; Take it first")

// chunksByComponent lists the saved chunks that have each saved component, in order.
func (s *Snapshot) chunksByComponent() [][]run {
	lists := make([][]run, len(s.components))
	ids := s.ids
	chunks := s.chunks
	for _, t := range s.tables {
		for left := t.len; left > 0; left -= storage.ChunkRows {
			for _, id := range ids[:t.ids] {
				lists[id] = append(lists[id], run{chunks[0], min(left, storage.ChunkRows)})
			}
			chunks = chunks[1:]
		}
		ids = ids[t.ids:]
	}
	return lists
}

// list returns the values as one slice, given the chunks that have them.
func (v *savedValues) list(chunks []run) reflect.Value {
	if !slices.ContainsFunc(chunks, v.keepsApart) {
		return reflect.SliceAt(v.Reflect(), v.At(0), v.Len())
	}
	rows := 0
	for _, chunk := range chunks {
		rows += chunk.len
	}
	all := storage.MakeBuffer(v.Type)
	all.Reserve(rows)
	row := 0 // in v's own buffer
	for _, chunk := range chunks {
		if v.keepsApart(chunk) {
			v.CopyRun(all.Extend(chunk.len), v.blocks.byChunk[chunk.place.Chunk()].values.At(0), chunk.len)
		} else {
			v.CopyRun(all.Extend(chunk.len), v.At(row), chunk.len)
			row += chunk.len
		}
	}
	return reflect.SliceAt(v.Reflect(), all.At(0), rows)
}

// listOf is list for values of type T. It returns nil if there are none.
func listOf[T any](v *savedValues, chunks []run) []T {
	if v.plan == nil {
		return nil
	}
	return v.list(chunks).Interface().([]T)
}

// zero reports whether a saved variable is zero, as far as a hash can tell.
func (v *savedValues) zero() bool {
	h := deep.Hasher{Memo: new(deep.Memo), DigestAll: true} // what the value's parts share is read only once
	_ = h.Values(v.plan, v.At(0), 1)                        // it has been copied, so it can be hashed
	return h.Sum() == zeroSum(deep.Hasher{DigestAll: true}, v.Reflect())
}

// disabled returns the entities on which the component is disabled, given the entity of each saved row.
func (s *savedComponent) disabled(entities []Entity, chunks []run) (list []Entity) {
	for i, disabled := range listOf[byte](&s.sides[sideDisabled], chunks) {
		if disabled != 0 {
			list = append(list, entities[i])
		}
	}
	return list
}

// flatten fills in c, whose Entities are listed already.
func (s *savedComponent) flatten(c *flat.Component, slots *storage.Slots, chunks []run) {
	if s.plan == nil {
		return
	}
	c.Name = s.name
	c.Declared = s.declared
	c.Values = s.list(chunks)
	c.Disabled = s.disabled(c.Entities, chunks)
	for kind, t := range s.trackers { // a tracker is worth saving only if some query reads it
		if s.sides[kind].plan != nil && len(t.readers) > 0 {
			c.Tracks[kind] = flat.Track{Newest: t.newest, Seen: t.seen, Stamps: listOf[uint64](&s.sides[kind], chunks)}
			for _, r := range t.readers {
				c.Tracks[kind].Readers = append(c.Tracks[kind].Readers, flat.Reader{Name: r.name, Last: r.last})
			}
		}
	}
	if relationIn(s.Reflect()) == nil {
		return
	}

	// The component is a link. The entities that link to one target, its sources, form a linked list. Append each such
	// list in order, starting from its first source.
	for _, e := range c.Entities {
		if n := s.links.node(e.Index()); n.target != 0 && n.previous == 0 { // nodes hold entity indices; 0 is none
			for source := e.Index(); source != 0; source = s.links.node(source).next {
				c.Linked = append(c.Linked, slots.At(source))
			}
		}
	}
}
