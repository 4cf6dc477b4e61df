package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file draws the tile objects of an object layer. One that has become an entity is drawn wherever the entity is, but
// keeps its place in the layer's order.

// Object is an entity that shows a tile of its map.
type Object struct {
	tilemap.Object
	Entity archetype.Entity
	At     engine.Transform // of its middle, in the world
}

// bucketSide is the side of the squares by which objects are found, in pixels.
const bucketSide = 512

// tileObject is a visible object of a file that shows a tile.
type tileObject struct {
	quad
	data *mapfile.Object
}

// objectIndex finds a layer's tile objects by place. An object's rank is its index in objects.
type objectIndex struct {
	objects []tileObject            // from back to front
	ranks   map[int]int32           // by the objects' IDs
	buckets map[image.Point][]int32 // the ranks of those that fit in a bucket, by the one that holds their top left corner
	large   []int32                 // the other ranks
}

// foundObject is an object that may be in sight.
type foundObject struct {
	rank   int32
	entity int32 // 1 + an index of Map.Objects, or 0 for the file's own object
}

func newObjectIndex(f *file, l *mapfile.Layer) *objectIndex {
	index := &objectIndex{ranks: map[int]int32{}, buckets: map[image.Point][]int32{}}
	for i := range l.Objects {
		o := &l.Objects[i]
		if o.Hidden || o.Cell.Tile() == 0 {
			continue
		}
		tile := &f.Tiles[o.Cell.Tile()]
		q := newQuad(tile, l.Grid.TileObjectTransform(tile, o), o.Opacity)
		q.foot = q.bounds.bottom + f.footOf(tile)
		if !q.empty() && q.bounds.finite() {
			index.objects = append(index.objects, tileObject{q, o})
		}
	}
	if l.TopDown {
		slices.SortStableFunc(index.objects, func(a, b tileObject) int { return cmp.Compare(a.data.Position.Y, b.data.Position.Y) })
	}

	for i := range index.objects {
		rank := int32(i)
		bounds := index.objects[i].bounds
		index.ranks[index.objects[i].data.ID] = rank
		if max(bounds.right-bounds.left, bounds.bottom-bounds.top) > bucketSide {
			index.large = append(index.large, rank)
			continue
		}
		bucket := bounds.squares(bucketSide).Min
		index.buckets[bucket] = append(index.buckets[bucket], rank)
	}
	return index
}

// eachNear visits the ranks of the objects that may touch a box.
func (x *objectIndex) eachNear(b box, visit func(rank int32)) {
	buckets := b.reaching(box{right: bucketSide, bottom: bucketSide}).squares(bucketSide)
	if float64(buckets.Dx())*float64(buckets.Dy()) > float64(len(x.buckets)) {
		for rank := range int32(len(x.objects)) {
			visit(rank)
		}
		return
	}

	for _, rank := range x.large {
		visit(rank)
	}
	for row := buckets.Min.Y; row < buckets.Max.Y; row++ {
		for column := buckets.Min.X; column < buckets.Max.X; column++ {
			for _, rank := range x.buckets[image.Pt(column, row)] {
				visit(rank)
			}
		}
	}
}

// addObjects draws the tile objects that a pass sees.
func (d *Drawer) addObjects(f *file, l *layer, p *pass) {
	d.findObjects(f, l, p)
	for _, found := range d.found {
		if found.entity != 0 {
			d.flush(p)
			d.drawEntity(f, l, *p, found)
			continue
		}
		o := &l.objects.objects[found.rank]
		d.refresh(f, &o.quad)
		d.add(p, &o.record, o.foot+l.byYOffset)
	}
}

// findObjects fills d.found, from back to front.
func (d *Drawer) findObjects(f *file, l *layer, p *pass) {
	d.found = d.found[:0]
	l.objects.eachNear(p.seen, func(rank int32) {
		if o := &l.objects.objects[rank]; o.bounds.overlaps(p.seen) && !p.owner.Spawns(o.data) {
			d.found = append(d.found, foundObject{rank: rank})
		}
	})

	for i := range p.owner.Objects {
		o := &p.owner.Objects[i]
		if o.Layer != l.index || o.Cell.Tile() >= len(f.Tiles) || !p.maySee(o, &f.Tiles[o.Cell.Tile()]) {
			continue
		}
		rank, known := l.objects.ranks[o.ID]
		if !known { // the game has given it a tile
			rank = math.MaxInt32
		}
		d.found = append(d.found, foundObject{rank, int32(i) + 1})
	}
	slices.SortFunc(d.found, func(a, b foundObject) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.entity, b.entity))
	})
}

// maySee is a quick test of whether an entity that shows a tile is in sight.
func (p *pass) maySee(o *Object, tile *mapfile.Tile) bool {
	sides := abs(o.Size.X) + abs(o.Size.Y) + tile.Size.X + tile.Size.Y
	offset := abs(tile.Offset.X)/float32(max(tile.Region.Dx(), 1)) + abs(tile.Offset.Y)/float32(max(tile.Region.Dy(), 1))
	reach := sides * (1 + offset) * max(abs(o.At.Scale.X), abs(o.At.Scale.Y))
	away := o.At.Position.Add(p.scroll).Sub(p.view.Center)
	return abs(away.X) < p.view.HalfExtent.X+reach && abs(away.Y) < p.view.HalfExtent.Y+reach
}

// drawEntity draws an entity's tile in a pass of its own, which starts as that of its layer.
func (d *Drawer) drawEntity(f *file, l *layer, p pass, found foundObject) {
	o := &p.owner.Objects[found.entity-1]
	size := mapfile.Point{X: o.Size.X, Y: o.Size.Y}
	centered := mapfile.Object{Shape: mapfile.TileShape, Cell: o.Cell, Size: size, Anchor: mapfile.Point{X: 0.5, Y: 0.5}, Opacity: 1}
	if found.rank != math.MaxInt32 {
		data := l.objects.objects[found.rank].data
		centered.Opacity = data.Opacity
		centered.Anchor = data.Anchor
		centered.Position = mapfile.Point{X: (data.Anchor.X - 0.5) * size.X, Y: (data.Anchor.Y - 0.5) * size.Y}
	}

	tile := &f.Tiles[o.Cell.Tile()]
	t := mapfile.Grid{}.TileObjectTransform(tile, &centered)
	turn := axesOf(o.At)
	turned := func(v mapfile.Point) mapfile.Point {
		w := turn.apply(upwards(v))
		return mapfile.Point{X: w.X, Y: -w.Y}
	}
	q := newQuad(tile, mapfile.Transform{X: turned(t.X), Y: turned(t.Y), Origin: turned(t.Origin)}, centered.Opacity)
	if q.empty() {
		return
	}

	p.wear(d.host.Appearance(o.Entity, o.At.Position.Y))
	p.shows = o.Entity
	p.origin = o.At.Position.Add(p.scroll)
	d.refresh(f, &q)
	d.add(&p, &q.record, q.bounds.bottom+f.footOf(tile)+l.byYOffset)
	d.flush(&p)
}
