package tiles

import (
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file draws a tile layer from afar, when there would be a quad for every few pixels. An overview is a shrunken
// picture of the layer. At level n, a texel is 2ⁿ of the layer's pixels wide. The picture is cut into pages, which are
// baked when they are first seen, and each page into blocks, which are baked again when one of their cells is edited.

const (
	pageSide   = 128 // in texels
	blockSide  = 16
	pageBlocks = pageSide / blockSide // along a side

	// sparePages is how many pages are kept before one that is out of sight gives way to a new one. They take 16 MiB.
	sparePages = 256
	maxLevel   = 20
)

// overviewLevel returns the level whose texels are nearest to a pixel at some pixels to the unit, or 0 if the cells are
// large enough to be drawn one by one.
func overviewLevel(grid mapfile.Grid, scale float32) int {
	const mostPixels = 16 // in the box of a cell
	if scale > 0.5 || float32(grid.CellSize.X)*float32(grid.CellSize.Y)*scale*scale > mostPixels {
		return 0
	}
	return int(min(math.Round(-math.Log2(float64(scale))), maxLevel))
}

type pageKey struct {
	entity archetype.Entity
	layer  *layer
	level  int
	at     image.Point // in pages, from the layer's origin
}

// page is a square of an overview.
type page struct {
	used    uint64 // the last frame that drew it
	baked   bool
	images  uint64                          // stampedImages.generation, when it was baked
	edits   uint64                          // the digest of all the layer's edits, when the page was last checked
	digest  uint64                          // that of the edits under the page
	digests [pageBlocks * pageBlocks]uint64 // those of the edits under each block
	painted uint64                          // a bit for each block that is not wholly transparent

	// The atlas sees a change only in another image, so these two take turns. They share their pixels, and are nil
	// until the page has some.
	shown, next *image.NRGBA
	slot        uint16
}

// overviews is the pages of all maps.
type overviews struct {
	pages map[pageKey]*page
	swept uint64 // the frame in which pages was last searched for stale ones
	full  uint64 // a frame in which all pages are in use
	baker *baker
}

// addOverview adds a record for each page that a pass sees.
func (d *Drawer) addOverview(f *file, l *layer, p *pass, cells layerCells, level int) {
	if l.cells.Empty() {
		return
	}
	seen := middlesOf(l.Grid, l.cells).grown(l.palette.reach).intersect(p.seen)
	if seen.empty() {
		return
	}
	if d.overviews.baker == nil {
		d.overviews = overviews{pages: map[pageKey]*page{}, baker: new(baker)}
	}
	f.stamped.check(f, d.frame)
	b := d.overviews.baker
	b.job = job{library: d.library, file: f, palette: l.palette, cells: cells, level: level}

	side := float32(int(pageSide) << level)
	edits := cells.EditsDigest(l.cells)
	pages := seen.squares(side)
	for y := pages.Min.Y; y < pages.Max.Y; y++ {
		for x := pages.Min.X; x < pages.Max.X; x++ {
			key := pageKey{p.owner.Entity(), l, level, image.Pt(x, y)}
			pg := d.pageAt(key)
			d.update(pg, key.at, edits)
			if pg.painted == 0 {
				continue
			}
			record := uprightRecord(box{right: side, bottom: side}.moved(float32(x)*side, float32(y)*side))
			record.Image = pg.slot
			record.Region = batch.Region{W: pageSide, H: pageSide}
			record.Smooth = true
			d.add(p, &record, p.seen.top) // behind all that is ordered by y, and in sight
		}
	}
	b.job = job{} // it would keep the file in memory
}

// pageAt returns a page, which may have yet to be baked.
func (d *Drawer) pageAt(key pageKey) *page {
	o := &d.overviews
	pg := o.pages[key]
	if pg == nil {
		pg = d.sparePage()
		pg.baked = false
		o.pages[key] = pg
	}
	pg.used = d.frame
	return pg
}

// sparePage returns a new page or, if there are many, the one that has been out of sight for longest.
func (d *Drawer) sparePage() *page {
	o := &d.overviews
	if len(o.pages) < sparePages || o.full == d.frame {
		return new(page)
	}
	var oldest pageKey
	used := d.frame - 1 // a page of the last frame may yet be drawn in this one
	for key, pg := range o.pages {
		if pg.used < used {
			oldest = key
			used = pg.used
		}
	}
	pg := o.pages[oldest]
	if pg == nil {
		o.full = d.frame
		return new(page)
	}
	delete(o.pages, oldest)
	return pg
}

// update bakes what is out of date in a page. edits is the digest of the layer's.
func (d *Drawer) update(pg *page, at image.Point, edits uint64) {
	b := d.overviews.baker
	whole := !pg.baked || pg.images != b.file.stamped.generation
	if !whole && pg.edits == edits {
		return
	}
	pg.edits = edits
	corner := at.Mul(pageSide)
	all := image.Rect(0, 0, pageSide, pageSide)
	digest := b.cells.EditsDigest(b.cellsUnder(all.Add(corner)))
	if !whole && pg.digest == digest {
		return
	}
	pg.digest = digest
	pg.baked = true
	pg.images = b.file.stamped.generation

	if whole {
		b.gather(corner, all)
	}
	for i := range pg.digests {
		block := image.Rect(0, 0, blockSide, blockSide).Add(image.Pt(i%pageBlocks, i/pageBlocks).Mul(blockSide))
		before := pg.digests[i]
		pg.digests[i] = b.cells.EditsDigest(b.cellsUnder(block.Add(corner)))
		switch {
		case whole:
			pg.paint(b, i, block)
		case pg.digests[i] != before:
			b.gather(corner, block)
			pg.paint(b, i, block)
		}
	}

	if pg.painted != 0 {
		if pg.slot == 0 {
			pg.slot = d.newSlot()
		}
		pg.shown, pg.next = pg.next, pg.shown
		d.show(pg.slot, pg.shown)
	}
}

// paint writes what the baker has gathered into the ith block.
func (pg *page) paint(b *baker, i int, block image.Rectangle) {
	pg.painted &^= 1 << i
	if !b.blank(block) {
		pg.painted |= 1 << i
		if pg.next == nil {
			pg.next = image.NewNRGBA(image.Rect(0, 0, pageSide, pageSide))
			twin := *pg.next
			pg.shown = &twin
		}
	}
	if pg.next != nil {
		b.write(pg.next, block)
	}
}

func (d *Drawer) freeStaleOverviews() {
	o := &d.overviews
	if len(o.pages) == 0 || d.frame-o.swept < keptFrames/10 {
		return
	}
	o.swept = d.frame
	for key, pg := range o.pages {
		if !d.stale(pg.used) {
			continue
		}
		if pg.slot != 0 {
			d.list.Images.Free(pg.slot)
		}
		delete(o.pages, key)
	}
	d.list.Images.Trim()
}
