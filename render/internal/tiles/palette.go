package tiles

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file prepares a record for each tile, in each of its flips and turns, so that a cell only has to copy and move it.

// quad is a tile, placed in a layer.
type quad struct {
	record batch.Sprite
	bounds box     // empty if there is nothing to draw
	foot   float32 // the y that orders it
	fresh  uint64  // the frame for which the record's image and region were chosen

	tile   *mapfile.Tile
	stamps [][]patch // by the level of an overview; nil until that is needed
}

// newQuad returns a quad for a tile that t places.
func newQuad(tile *mapfile.Tile, t mapfile.Transform, opacity float32) quad {
	size := tile.Region.Size()
	q := quad{record: recordOf(t, size), tile: tile}
	q.record.Tint = tintOf(faded(white, tile.Opacity*opacity))
	if q.record.Size.X != 0 && q.record.Size.Y != 0 { // to a record, a size of zero is that of its image
		q.bounds = boundsOf(t, size)
	}
	return q
}

func (q *quad) empty() bool { return q.bounds == box{} }

// shownAt returns what a tile shows some milliseconds into its animation. The picture is zero for a placeholder.
func (f *file) shownAt(tile *mapfile.Tile, milliseconds int64) (picture, image.Rectangle) {
	if len(tile.Frames) > 0 {
		tile = &f.Tiles[tile.Frames[frameAt(tile.Frames, milliseconds)].Tile]
	}
	shown, known := f.pictures[tile]
	if !known {
		shown = pictureOf(tile.Image)
		f.pictures[tile] = shown
	}
	return shown, tile.Region
}

// frameAt returns the index of the frame that an animation has reached.
func frameAt(frames []mapfile.Frame, milliseconds int64) int {
	var total int64
	for i, frame := range frames {
		total += int64(frame.Milliseconds)
		if milliseconds < total || frame.Milliseconds <= 0 {
			return i
		}
	}
	return frameAt(frames, milliseconds%total)
}

// refresh chooses a quad's image and region for this frame. Animations run, and an image may have been released.
func (d *Drawer) refresh(f *file, q *quad) {
	q.fresh = d.frame
	shown, region := f.shownAt(q.tile, d.clock.Milliseconds())
	if shown.image.IsZero() {
		q.record.Image = atlas.Placeholder
		q.record.Region = batch.Region{}
		return
	}
	q.record.Image = d.slotOf(shown, image.Pt(1, 1))
	q.record.Region = regionOf(region)
}

// flagBits is how many of a cell's top bits are flags.
const flagBits = 4

// maxReach is how many cells from its own a tile is drawn for certain. It bounds the cells that a view has to look at.
const maxReach = 256

// palette holds the quads of a file's tiles on one grid. They are placed as if the middle of their cell were the origin.
type palette struct {
	grid  mapfile.Grid
	reach box                     // holds all of them
	quads []*[1 << flagBits]*quad // by tile, and then by flags; made as they are needed
}

func (f *file) paletteOf(grid mapfile.Grid) *palette {
	p := f.palettes[grid]
	if p != nil {
		return p
	}
	p = &palette{grid: grid, quads: make([]*[1 << flagBits]*quad, len(f.Tiles))}
	f.palettes[grid] = p

	for i := range f.Tiles {
		tile := &f.Tiles[i]
		for _, flags := range [...]mapfile.Cell{0, mapfile.FlipDiagonal} { // the other flags leave these bounds as they are
			p.reach = p.reach.union(boundsOf(p.transform(tile, flags), tile.Region.Size()))
		}
	}
	x := maxReach * float32(grid.CellSize.X)
	y := maxReach * float32(grid.CellSize.Y)
	p.reach = p.reach.intersect(box{-x, -y, x, y})
	return p
}

func (p *palette) transform(tile *mapfile.Tile, flags mapfile.Cell) mapfile.Transform {
	t := p.grid.CellTransform(tile, flags, 0, 0)
	middle := p.grid.Center(0, 0)
	t.Origin.X -= middle.X
	t.Origin.Y -= middle.Y
	return t
}

// known returns a cell's quad, or nil if it has yet to be made.
func (p *palette) known(cell mapfile.Cell) *quad {
	if variants := p.quads[cell.Tile()]; variants != nil {
		return variants[cell>>(32-flagBits)]
	}
	return nil
}

// add makes a cell's quad.
func (p *palette) add(f *file, cell mapfile.Cell) *quad {
	number := cell.Tile()
	tile := &f.Tiles[number]
	q := newQuad(tile, p.transform(tile, cell), 1)
	q.foot = f.footOf(tile)
	if p.grid.Orientation == mapfile.Orthogonal { // a square is seen from the front, and other cells from above
		q.foot += float32(p.grid.CellSize.Y) / 2
	}

	if p.quads[number] == nil {
		p.quads[number] = new([1 << flagBits]*quad)
	}
	p.quads[number][cell>>(32-flagBits)] = &q
	return &q
}
