package tilemap

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/edits"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file makes the maps' edits part of snapshots, hashes and saves. All three leave out a layer that has no edits.

// state is what saves and stored hashes hold, so the names of its types and fields must not change.
type state struct{ Maps []savedMap }

type savedMap struct {
	Entity archetype.Entity
	File   string // empty if there are no edits
	Layers []savedLayer
}

type savedLayer struct {
	Key        layerKey
	Visibility visibility
	Cells      []savedCell
}

type savedCell struct {
	X, Y int32
	Cell mapfile.Cell
}

// Validate refuses a saved state that no game would have made.
func (s *state) Validate() error {
	for i, m := range s.Maps {
		if i > 0 && s.Maps[i-1].Entity.Compare(m.Entity) >= 0 {
			return fmt.Errorf("tilemap: the saved state is damaged: entity %v is repeated or out of order", m.Entity)
		}
		for j, l := range m.Layers {
			if j > 0 && m.Layers[j-1].Key.compare(l.Key) >= 0 || l.Visibility > shown {
				return fmt.Errorf("tilemap: the saved state is damaged: layer %q is repeated, out of order, or neither hidden nor shown", l.Key.Name)
			}
		}
	}
	return nil
}

// snapshot is what a snapshot in memory holds. It shares its cells with the live maps.
type snapshot struct{ maps []mapSnapshot }

type mapSnapshot struct {
	entity archetype.Entity
	name   string
	layers []layerEdits
}

func (r *registry) attach(app *engine.App) {
	var now snapshot
	save := func(s *state) {
		r.take(&now)
		now.expand(s)
	}
	engine.Attach(app, "tilemap", save, func(s *state) { r.restore(s.snapshot()) })
	engine.SetQuickSnapshot(app, "tilemap", r.take, r.restore, (*snapshot).expand)
	engine.SetQuickHash(app, "tilemap", r.digest)
}

// resized returns a slice of length n, which keeps the elements in its capacity for reuse.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (r *registry) take(to *snapshot) {
	to.maps = resized(to.maps, len(r.maps))
	for i, p := range r.maps {
		m := &to.maps[i]
		*m = mapSnapshot{entity: p.entity, layers: m.layers[:0]}
		for _, l := range p.layers {
			if !l.isEmpty() {
				m.name = p.name
				m.layers = append(m.layers, layerEdits{key: l.key, visibility: l.visibility, cells: l.cells.Share()})
			}
		}
	}
}

// restore keeps the caches of each map that stays, and mends them where cells differ.
func (r *registry) restore(from *snapshot) {
	same := func(p *placed, m mapSnapshot) bool { return p.entity == m.entity }
	if !slices.EqualFunc(r.maps, from.maps, same) {
		maps := make([]*placed, len(from.maps))
		for i, m := range from.maps {
			maps[i] = &placed{entity: m.entity}
			if at, found := r.search(m.entity); found {
				maps[i] = r.maps[at]
			}
		}
		r.maps = maps
	}
	for i, p := range r.maps {
		p.restore(&from.maps[i])
	}
}

func (p *placed) restore(from *mapSnapshot) {
	if len(from.layers) > 0 && from.name != p.name {
		p.content.Store(nil)
		p.dropEdits(from.name)
	}
	for _, l := range from.layers {
		if i, found := p.search(l.key); !found {
			p.layers = slices.Insert(p.layers, i, &layerEdits{key: l.key})
		}
	}
	saved := from.layers
	for _, l := range p.layers {
		then := layerEdits{key: l.key}
		if len(saved) > 0 && saved[0].key == l.key {
			then = saved[0]
			saved = saved[1:]
		}
		p.restoreLayer(l, then)
	}
}

func (p *placed) restoreLayer(live *layerEdits, then layerEdits) {
	before := live.cells
	*live = then
	c := p.content.Load()
	if c == nil || c.name != p.name {
		return
	}
	if index, ok := c.byKey[live.key]; ok {
		c.edited[index] = live
		live.cells.Differences(&before, func(x, y int, _ mapfile.Cell) { c.mend(index, x, y) })
	}
}

func (s *snapshot) expand(to *state) {
	to.Maps = resized(to.Maps, len(s.maps))
	for i, m := range s.maps {
		saved := &to.Maps[i]
		*saved = savedMap{Entity: m.entity, File: m.name, Layers: resized(saved.Layers, len(m.layers))}
		for j := range m.layers {
			l := &m.layers[j]
			cells := slices.Grow(saved.Layers[j].Cells[:0], l.cells.Len())
			l.cells.Differences(&edits.Tree{}, func(x, y int, cell mapfile.Cell) {
				cells = append(cells, savedCell{int32(x), int32(y), cell})
			})
			saved.Layers[j] = savedLayer{Key: l.key, Visibility: l.visibility, Cells: cells}
		}
	}
}

func (s *state) snapshot() *snapshot {
	var to snapshot
	for _, saved := range s.Maps {
		m := mapSnapshot{entity: saved.Entity, name: saved.File}
		for _, l := range saved.Layers {
			var cells edits.Tree
			for _, cell := range l.Cells {
				cells.Set(int(cell.X), int(cell.Y), cell.Cell)
			}
			m.layers = append(m.layers, layerEdits{key: l.Key, visibility: l.Visibility, cells: cells.Share()})
		}
		to.maps = append(to.maps, m)
	}
	return &to
}

func (r *registry) digest() uint64 {
	var h deep.Hasher
	for _, p := range r.maps {
		h.Uint64(uint64(p.entity.Index()))
		for _, l := range p.layers {
			if !l.isEmpty() {
				h.String(p.name)
				h.String(l.key.Name)
				h.Uint64(uint64(l.key.Ordinal)<<8 | uint64(l.visibility))
				h.Uint64(l.cells.Digest())
			}
		}
	}
	return h.Sum()
}
