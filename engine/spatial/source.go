package spatial

import (
	"fmt"
	"math"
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
	hasBoxes bool // some extent may have a width or a height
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
	if extents == nil {
		clear(items)
	}
	sp.invalid, sp.hasBoxes = copyExtents(items, extents)
	for row, e := range entities {
		it := &items[row]
		it.keys[keyX] = positions[row].X
		it.keys[keyY] = positions[row].Y
		it.entity = e
	}
	if s.links.Has(entities[0]) { // the rows of a chunk all have the same components
		for row, e := range entities {
			it := &items[row]
			inWorld := s.transforms.Place(e, engine.Transform{Position: it.position()}).Position // a child's own is relative
			it.keys[keyX] = inWorld.X
			it.keys[keyY] = inWorld.Y
		}
	}
	for row := range items {
		if it := &items[row]; !finite(it.keys[keyX]) || !finite(it.keys[keyY]) {
			sp.invalid = true
		}
	}
}

// copyExtents sets the sizes of the items. It has no branches, because it compares floats by their bits. Those of the positive
// floats are in the order of their sizes, and infinity, NaN and the negative floats come after them all.
func copyExtents(items []item, extents []Extent) (invalid, hasBoxes bool) {
	items = items[:len(extents)]
	var largestSide, largestRadius uint32
	for row, size := range extents {
		it := &items[row]
		it.keys[keyHalfWidth] = size.Width / 2
		it.keys[keyHalfHeight] = size.Height / 2
		it.keys[keyRadius] = size.Radius
		largestSide = max(largestSide, math.Float32bits(size.Width), math.Float32bits(size.Height))
		largestRadius = max(largestRadius, math.Float32bits(size.Radius))
	}
	suspect := max(largestSide, largestRadius) > math.Float32bits(math.MaxFloat32) // true also of -0, which is allowed
	return suspect && slices.ContainsFunc(extents, func(e Extent) bool { return !e.valid() }), largestSide != 0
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
