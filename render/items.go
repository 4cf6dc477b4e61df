package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file writes a piece's items. An item refers to a record, and holds the keys that sort it into drawing order.

// writeItems fills in an item for each of a piece's records.
func (b *builder) writeItems(p *piece) {
	first := p.first | batch.IsSprite
	if p.shapes != nil {
		first = p.first | batch.IsShape
	}

	items := b.items(p)
	band := batch.Entities
	if p.byY != nil {
		band = batch.ByY
	}
	group := batch.Group(0, band)
	stride := batch.Ref(p.stride())
	whole := len(p.rows) == len(p.entities) && p.overlays == nil
	switch {
	case whole && p.byY != nil:
		p.keyBits = writeAllDeepKeys(items, p, b.firstKey, first, stride)
		p.ascending = false
	case whole:
		p.keyBits, p.ascending = writeAllKeys(items, p.entities, group, b.firstKey, first, stride)
	default:
		p.keyBits, p.ascending = writeKeys(items, p.rows, p.entities, group, b.firstKey, first, stride)
		if p.byY != nil {
			writeDepths(items, p.rows, p.standing, p.byY)
		}
	}
	if p.layers != nil {
		p.ascending = writeLayers(items, p.rows, p.layers, band) && p.ascending
	}
}

// writeKeys fills in an item for each row. It returns the entities' indices ORed together, and whether they ascend. It is
// never inlined, so that its loop has the registers to itself.
//
//go:noinline
func writeKeys(items []batch.Item, rows []int32, entities []archetype.Entity, group, firstKey uint32, ref, stride batch.Ref) (bits uint32, ascending bool) {
	items = items[:len(rows)]
	var last int64
	var steps int64 // the differences between indices, ORed together: negative if any difference was
	for i, row := range rows {
		it := &items[i]
		index := entities[row].Index()
		it.Keys[batch.GroupKey] = group
		it.Keys[batch.DepthKey] = 0
		it.Keys[batch.EntityKey] = firstKey + index
		it.Ref = ref
		ref += stride
		bits |= index
		steps |= int64(index) - last
		last = int64(index)
	}
	return bits, steps >= 0
}

// writeAllKeys is a faster writeKeys for a chunk in which nothing was culled.
//
//go:noinline
func writeAllKeys(items []batch.Item, entities []archetype.Entity, group, firstKey uint32, ref, stride batch.Ref) (bits uint32, ascending bool) {
	items = items[:len(entities)]
	var last int64
	var steps int64 // the differences between indices, ORed together: negative if any difference was
	for i := range entities {
		it := &items[i]
		index := entities[i].Index()
		it.Keys[batch.GroupKey] = group
		it.Keys[batch.DepthKey] = 0
		it.Keys[batch.EntityKey] = firstKey + index
		it.Ref = ref
		ref += stride
		bits |= index
		steps |= int64(index) - last
		last = int64(index)
	}
	return bits, steps >= 0
}

// writeAllDeepKeys is writeAllKeys and writeDepths in one loop.
//
//go:noinline
func writeAllDeepKeys(items []batch.Item, p *piece, firstKey uint32, ref, stride batch.Ref) (bits uint32) {
	entities := p.entities[:len(items)]
	positions := p.standing[:len(items)]
	byY := p.byY[:len(items)]
	for i := range items {
		it := &items[i]
		it.Keys[batch.GroupKey] = batch.Group(0, batch.ByY)
		it.Keys[batch.DepthKey] = batch.Depth(positions[i].Y + byY[i].Offset)
		it.Keys[batch.EntityKey] = firstKey + entities[i].Index()
		it.Ref = ref
		ref += stride
		bits |= entities[i].Index()
	}
	return bits
}

// writeLayers sets the items' group keys, and reports whether the rows are all on one layer.
//
//go:noinline
func writeLayers(items []batch.Item, rows []int32, layers []Layer, band batch.Band) (alike bool) {
	items = items[:len(rows)]
	some := uint32(0)   // the bits that are set in some key
	every := ^uint32(0) // the bits that are set in every key
	for i, row := range rows {
		group := batch.Group(int32(layers[row]), band)
		items[i].Keys[batch.GroupKey] = group
		some |= group
		every &= group
	}
	return some == every
}

// writeDepths sets the items' depth keys, from the rows' heights.
//
//go:noinline
func writeDepths(items []batch.Item, rows []int32, positions []engine.Position, byY []ByY) {
	items = items[:len(rows)]
	byY = byY[:len(positions)]
	for i, row := range rows {
		items[i].Keys[batch.DepthKey] = batch.Depth(positions[row].Y + byY[row].Offset)
	}
}
