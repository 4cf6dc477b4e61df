package tilemap

import (
	"cmp"
	"image"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/edits"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// placed is an entity that has a Map, with its edits. Those do not depend on the file's version, so they outlast a reload.
type placed struct {
	entity archetype.Entity
	name   string        // of the file that the edits are to
	layers []*layerEdits // sorted by key

	content atomic.Pointer[content] // not state
}

// layerKey names a layer in any version of a file.
type layerKey struct {
	Name    string // with its groups
	Ordinal int    // how many earlier layers have that name
}

func (k layerKey) compare(other layerKey) int {
	return cmp.Or(cmp.Compare(k.Name, other.Name), cmp.Compare(k.Ordinal, other.Ordinal))
}

type layerEdits struct {
	key        layerKey
	visibility visibility
	cells      edits.Tree
}

func (l *layerEdits) isEmpty() bool { return l.visibility == asInFile && l.cells.Len() == 0 }

type visibility uint8

const (
	asInFile visibility = iota
	hidden
	shown
)

// search returns where a layer's edits are, or belong.
func (p *placed) search(key layerKey) (index int, found bool) {
	return slices.BinarySearchFunc(p.layers, key, func(l *layerEdits, key layerKey) int { return l.key.compare(key) })
}

// content is one version of a file under an entity's edits, with the caches that follow from the two.
type content struct {
	*blueprint
	registry *registry
	placed   *placed
	edited   []*layerEdits // by the file's layers; nil for those that have never been edited

	regions  regionTable
	revision uint64 // see Outline.Revision

	// These are guarded by registry.building.
	grid       *path.Grid // nil until it is asked for
	gridOrigin engine.Vec2
}

// revisions numbers the states of all outlines in the process.
var revisions atomic.Uint64

// contentFor returns the content for a version of a file, and replaces that of any other.
func (p *placed) contentFor(r *registry, name string, file *mapfile.Map) *content {
	if c := p.content.Load(); c != nil && c.file == file && c.name == name {
		return c
	}
	r.building.Lock()
	defer r.building.Unlock()
	if c := p.content.Load(); c != nil && c.file == file && c.name == name { // another reader has just made it
		return c
	}

	c := &content{blueprint: r.blueprintOf(name, file), registry: r, placed: p, revision: revisions.Add(1)}
	c.regions.init(c.regionBounds)
	c.edited = make([]*layerEdits, len(file.Layers))
	for _, l := range p.layers {
		if index, ok := c.byKey[l.key]; ok && p.name == name {
			c.edited[index] = l
		}
	}
	p.content.Store(c)
	return c
}

// blueprintOf shares a blueprint among the entities that have one file.
func (r *registry) blueprintOf(name string, file *mapfile.Map) *blueprint {
	for _, p := range r.maps {
		if c := p.content.Load(); c != nil && c.file == file && c.name == name {
			return c.blueprint
		}
	}
	return newBlueprint(r, name, file)
}

// cell returns a cell with its edits. It passes over an edit that does not fit this version of the file.
func (c *content) cell(layer, x, y int) mapfile.Cell {
	if edited := c.edited[layer]; edited != nil && image.Pt(x, y).In(c.layers[layer].cells) {
		if cell, ok := edited.cells.At(x, y); ok && c.accepts(layer, cell) {
			return cell
		}
	}
	return c.file.Layers[layer].Cells.At(x, y)
}

func (c *content) accepts(layer int, cell mapfile.Cell) bool {
	kind := c.file.Layers[layer].Kind
	return kind == mapfile.IntLayer || kind == mapfile.TileLayer && cell.Tile() < len(c.file.Tiles)
}

// edit returns a layer's edits, to be written.
func (c *content) edit(layer int) *layerEdits {
	p := c.placed
	if p.name != c.name {
		p.dropEdits(c.name)
	}
	if c.edited[layer] == nil {
		key := c.layers[layer].key
		i, found := p.search(key)
		if !found {
			p.layers = slices.Insert(p.layers, i, &layerEdits{key: key})
		}
		c.edited[layer] = p.layers[i]
	}
	return c.edited[layer]
}

// dropEdits forgets the edits, because the entity now has another file.
func (p *placed) dropEdits(name string) {
	if c := p.content.Load(); c != nil && c.name != name {
		p.content.Store(nil)
	}
	p.name = name
	p.layers = nil
}

func (c *content) setCell(layer, x, y int, cell mapfile.Cell) {
	changes := c.cell(layer, x, y) != cell
	switch {
	case cell == c.file.Layers[layer].Cells.At(x, y) && c.edited[layer] != nil:
		c.edited[layer].cells.Remove(x, y) // after a reload, there may be an edit that does not show
	case changes:
		c.edit(layer).cells.Set(x, y, cell)
	}
	if changes {
		c.mend(layer, x, y)
	}
}

// mend brings the caches in line with a cell that has changed.
func (c *content) mend(layer, x, y int) {
	l := &c.layers[layer]
	box := l.box(x, y)
	if l.collides {
		c.forgetOutline(box.Grown(l.overhang))
	}
	if c.grid != nil {
		c.updateCosts(cellsIn(c.file.Grid, mapfile.Point{}, box))
	}
}
