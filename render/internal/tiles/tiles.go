// Package tiles adds tile maps to a draw list.
//
// Tiles are ordinary sprite records, so they share draw calls with sprites. Each frame they are written anew for each
// view, from the cells that the view sees, so the cost does not depend on the map's size, and an edit needs no
// bookkeeping. A layer's records are in order already, and one item stands for them all. Only a layer that is ordered by
// y has an item for each row. Where cells are only a few pixels wide, a shrunken picture of the layer, its overview,
// takes their place.
//
// A frame calls Begin, Draw for each map in each view, AddBehind, and AddInFront once the entities have been added.
package tiles

import (
	"image/color"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Map is one entity's map, as it is to be drawn in this frame.
type Map struct {
	tilemap.Instance
	At      engine.Vec2 // its top left corner, in the world
	Objects []Object    // the entities that show one of its tiles
}

// Appearance is what an entity's components say about its drawing.
type Appearance struct {
	Layer    int32
	HasLayer bool

	ByY bool    // it is ordered as one thing,
	Y   float32 // at this height

	Tint  color.NRGBA
	State batch.State
}

// Setting is what a game has chosen for the layers of some name. render.MapLayer describes its fields.
type Setting struct {
	Layer int32
	ByY   bool
	Tint  color.NRGBA
}

// Host is what a [Drawer] needs from the rest of the renderer.
type Host interface {
	// Slot returns the atlas slot that shows an image.
	Slot(asset.Image) uint16
	// Mipmapped reports whether an image is to have mipmaps.
	Mipmapped(asset.Image) bool
	// Appearance returns that of an entity which is drawn at a height.
	Appearance(e archetype.Entity, y float32) Appearance
	// Setting returns what the game has chosen for the layers of a name.
	Setting(layer string) Setting
}

// keptFrames is how long something that was made for drawing outlives its last use.
const keptFrames = 600

// Drawer draws maps into one list, and keeps what it has worked out about their files.
type Drawer struct {
	// Added, if set, is told of each item, and of the entity that it shows. That is zero for a map's background.
	Added func(archetype.Entity, batch.Ref)

	list    *batch.List
	library *asset.Library
	host    Host

	frame uint64        // counts from 1
	clock time.Duration // that of the animations

	files     map[*mapfile.Map]*file
	copies    map[copyKey]*imageCopy
	overviews overviews
	white     uint16 // the slot of one white texel, or 0

	items [][]batch.Item // by view

	// These are reused from layer to layer.
	records []batch.Sprite // in the layer's pixels, with y up
	feet    []float32      // for each record of a layer that is ordered by y: the y that orders it, also upwards
	window  []mapfile.Cell
	edited  [mapfile.ChunkSize * mapfile.ChunkSize]mapfile.Cell
	found   []foundObject
	runs    []regionRun
}

// NewDrawer returns a drawer that has drawn nothing.
func NewDrawer(list *batch.List, library *asset.Library, host Host) *Drawer {
	return &Drawer{list: list, library: library, host: host, files: map[*mapfile.Map]*file{}, copies: map[copyKey]*imageCopy{}}
}

// Begin starts a frame, once the list has its views. clock is how long the tiles' animations have run.
func (d *Drawer) Begin(clock time.Duration) {
	d.frame++
	d.clock = clock
	d.records = d.records[:0] // a frame that failed may have left some
	d.feet = d.feet[:0]
	for len(d.items) < len(d.list.Views) {
		d.items = append(d.items, nil)
	}
	for i := range d.items {
		d.items[i] = d.items[i][:0]
	}

	for key, f := range d.files {
		if d.stale(f.used) {
			delete(d.files, key)
		}
	}
	d.freeStaleCopies()
	d.freeStaleOverviews()
}

// stale reports whether something that was last used in a given frame should be freed.
func (d *Drawer) stale(used uint64) bool { return d.frame-used > keptFrames }

// Draw draws a map in one of the list's views. snaps says that the view moves by whole pixels only.
func (d *Drawer) Draw(m *Map, view int, snaps bool) {
	f := d.fileOf(m.Data())
	whole := d.newPass(m, view)
	if !whole.seen.finite() || whole.view.Clip.Empty() {
		return
	}
	d.addBackgrounds(f, &whole)
	d.flush(&whole)
	whole.shows = m.Entity()

	order := stack{base: whole.layer, layer: whole.layer}
	for i := range f.layers {
		l := &f.layers[i]
		setting := d.host.Setting(l.Name)
		p := whole
		if !whole.asOne {
			p.layer, p.band = order.next(l, setting)
		}
		p.dress(l, setting)
		p.shift(l.Offset, l.Parallax, snaps)
		if m.LayerAt(i).Hidden() || p.tint.A == 0 || !p.seen.finite() {
			continue
		}
		d.addLayer(f, l, &p)
		d.flush(&p)
	}
}

// addLayer adds to d.records the part of a layer that a pass sees.
func (d *Drawer) addLayer(f *file, l *layer, p *pass) {
	switch {
	case l.Kind == mapfile.ObjectLayer: // its entities may be on other layers
		d.addObjects(f, l, p)
	case !p.view.Sees(p.layer):
	case l.Kind == mapfile.ImageLayer:
		d.addImage(l, p)
	case l.Kind == mapfile.TileLayer:
		cells := layerCells{p.owner.LayerAt(l.index), &d.edited}
		if level := overviewLevel(l.Grid, p.view.Scale); level > 0 {
			d.addOverview(f, l, p, cells, level)
		} else {
			d.addCells(f, l, p, cells)
		}
	}
}

// add adds a record. foot is the y in the layer's pixels that orders it, if the layer is ordered by y.
func (d *Drawer) add(p *pass, record *batch.Sprite, foot float32) {
	d.records = append(d.records, *record)
	if p.byRows() {
		d.feet = append(d.feet, -foot)
	}
}

// AddBehind gives the views those of the frame's items that lie behind the entities of layer 0.
//
// Most entities are on layer 0, and a view whose items arrive in order is not sorted. So the maps' items are added in
// two lots, around those of the entities. Their entity key is 0, which no entity has.
func (d *Drawer) AddBehind() { d.addItems(false) }

// AddInFront gives the views the other items.
func (d *Drawer) AddInFront() { d.addItems(true) }

func (d *Drawer) addItems(inFront bool) {
	lastBehind := batch.Group(0, batch.Entities)
	for i := range d.list.Views {
		view := &d.list.Views[i]
		first := len(view.Items)
		for _, item := range d.items[i] {
			if (item.Keys[batch.GroupKey] > lastBehind) == inFront {
				view.Items = append(view.Items, item)
				view.Deep = view.Deep || item.Keys[batch.DepthKey] != 0
			}
		}
		view.CheckOrder(view.Items[first:])
	}
}
