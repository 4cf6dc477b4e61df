package spatial

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// source copies the crowd of an index or a grid out of the world. It is the only reader of positions and extents.
type source struct {
	query      *archetype.Query2[engine.Position, Extent]
	links      archetype.ReadHandle[engine.ChildOf]
	transforms engine.Transforms
	workers    *archetype.Workers
	noun       string // what messages call its owner

	spans    []span
	items    []item
	copySpan func(i int) // the method copyOneSpan, bound once
}

// span is a run of the crowd's rows in one chunk.
type span struct {
	chunk archetype.Chunk2[engine.Position, Extent]
	first int // the index of its first row's item

	// What copying found.
	invalid  bool // some position or extent is not allowed
	hasBoxes bool // some extent has a width or a height
}

func newSource(in archetype.Scope, noun string, terms []archetype.Term) *source {
	terms = append(slices.Clip(terms), archetype.Read[engine.Position](), archetype.Read[Extent]())
	s := &source{
		query:      archetype.NewQuery2[engine.Position, Extent](in, terms...),
		links:      archetype.ReadOf[engine.ChildOf](in),
		transforms: engine.TransformsOf(in),
		workers:    archetype.WorkersOf(in),
		noun:       noun,
	}
	s.copySpan = s.copyOneSpan
	return s
}

// list finds the crowd's rows for copyTo, and counts them.
func (s *source) list() (count int) {
	s.spans = s.spans[:0]
	for chunk := range s.query.Chunks() {
		s.spans = append(s.spans, span{chunk: chunk, first: count})
		count += chunk.Len()
	}
	// Detect a Changed or Added term. Terms cannot be inspected, but such a query matches only what is new since its last
	// loop, so the loop above has lowered its count.
	if s.query.Count() != count {
		misuse("Rebuild", "a Changed or Added term would drop whatever stands still", "narrow the crowd by With and Without")
	}
	return count
}

// copyTo fills in an item for each row that list found. It panics at the first invalid entity.
func (s *source) copyTo(items []item) (hasBoxes bool) {
	s.items = items
	s.workers.Run(len(s.spans), len(items), s.copySpan)
	for i := range s.spans {
		if s.spans[i].invalid {
			s.refuse(&s.spans[i])
		}
		hasBoxes = hasBoxes || s.spans[i].hasBoxes
	}
	return hasBoxes
}

func (s *source) copyOneSpan(i int) {
	sp := &s.spans[i]
	positions, extents := sp.chunk.Columns()
	if positions == nil {
		sp.invalid = true
		return
	}
	entities := sp.chunk.Entities()
	items := s.items[sp.first:][:len(entities)]
	areChildren := s.links.Has(entities[0]) // the rows of a chunk all have the same components
	invalid := false
	hasBoxes := false
	for row, e := range entities {
		p := positions[row].Vec()
		if areChildren { // a child's Position is relative to its parent
			p = s.transforms.Place(e, engine.Transform{Position: p}).Position
		}
		size := Extent{}
		if extents != nil {
			size = extents[row]
		}
		if !finite(p.X) || !finite(p.Y) || !size.valid() {
			invalid = true
		}
		if size.Width+size.Height > 0 {
			hasBoxes = true
		}

		it := &items[row]
		it.keys[keyX] = p.X
		it.keys[keyY] = p.Y
		it.keys[keyHalfWidth] = size.Width / 2
		it.keys[keyHalfHeight] = size.Height / 2
		it.keys[keyRadius] = size.Radius
		it.entity = e
	}
	sp.invalid = invalid
	sp.hasBoxes = hasBoxes
}

func (e Extent) valid() bool { return isLength(e.Width) && isLength(e.Height) && isLength(e.Radius) }

// refuse panics, naming the span's first invalid entity.
func (s *source) refuse(sp *span) {
	positions, extents := sp.chunk.Columns()
	for row, e := range sp.chunk.Entities() {
		p := engine.Position(s.items[sp.first+row].position())
		var reason string
		switch {
		case positions == nil:
			reason = "it has no engine.Position, which cannot be optional"
		case !finite(p.X) || !finite(p.Y):
			reason = fmt.Sprintf("its engine.Position, %+v in the world, is not finite", p)
		case extents != nil && !extents[row].valid():
			reason = fmt.Sprintf("its spatial.Extent %+v is negative or not finite", extents[row])
		default:
			continue
		}
		misuse(fmt.Sprint("Rebuild ", e), reason, "correct it, or leave the entity out of the "+s.noun)
	}
}
