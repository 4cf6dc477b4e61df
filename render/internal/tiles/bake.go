package tiles

import (
	"image"
	"image/color"
	"math"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file bakes the pages of overviews. Each tile is reduced once to a stamp: a few patches of one colour, none larger
// than a texel. A cell adds its patches to the texels that they overlap, by area. So tiles that meet leave no seam
// wherever the texels' edges fall, and the order of the cells does not matter. Tiles that overlap are averaged.

// paint is an amount of colour: red, green and blue, multiplied by alpha, and alpha. Each runs up to 255.
type paint struct{ r, g, b, a float32 }

func (p *paint) add(q paint, share float32) {
	p.r += q.r * share
	p.g += q.g * share
	p.b += q.b * share
	p.a += q.a * share
}

// patch is a rectangle of one colour. It is measured in texels, from the middle of its cell.
type patch struct {
	left, top, width, height float32
	paint
}

// stampedImages is the images from which a file's stamps were made.
type stampedImages struct {
	versions   map[*asset.Asset[*image.NRGBA]]uint64
	generation uint64 // rises when one of them changes
	checked    uint64 // the last frame in which they were compared
}

// check drops a file's stamps if one of their images has changed.
func (s *stampedImages) check(f *file, frame uint64) {
	if s.checked == frame {
		return
	}
	s.checked = frame
	changed := false
	for source, version := range s.versions {
		changed = changed || source.Version() != version
	}
	if !changed {
		return
	}

	clear(s.versions)
	s.generation++
	for _, p := range f.palettes {
		for _, variants := range p.quads {
			for i := 0; variants != nil && i < len(variants); i++ {
				if q := variants[i]; q != nil {
					q.stamps = nil
				}
			}
		}
	}
}

// job is the overview that is being baked.
type job struct {
	library *asset.Library
	file    *file
	palette *palette
	cells   layerCells
	level   int
}

// sumsSide allows for a border of one texel, which takes the parts of patches that hang over a page's edge.
const sumsSide = pageSide + 2

// baker holds the sums for one page.
type baker struct {
	job
	sums [sumsSide * sumsSide]paint
}

// row returns the sums of a row of texels in a part of the page.
func (b *baker) row(part image.Rectangle, y int) []paint {
	return b.sums[(y+1)*sumsSide+1:][part.Min.X:part.Max.X]
}

// texel returns the side of a texel, in the layer's pixels.
func (b *baker) texel() float32 { return float32(int(1) << b.level) }

// cellsUnder returns the cells whose tiles may touch some texels, which are counted from the layer's origin.
func (b *baker) cellsUnder(texels image.Rectangle) image.Rectangle {
	k := b.texel()
	area := box{float32(texels.Min.X) * k, float32(texels.Min.Y) * k, float32(texels.Max.X) * k, float32(texels.Max.Y) * k}
	return cellsAt(b.palette.grid, area.reaching(b.palette.reach))
}

// gather works out the sums for a part of the page that starts at a given texel. It spoils the other sums.
func (b *baker) gather(corner image.Point, part image.Rectangle) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		clear(b.row(part, y))
	}
	perPixel := 1 / b.texel()
	left := float32(corner.X - 1) // the border's
	top := float32(corner.Y - 1)
	area := b.cellsUnder(part.Add(corner))
	b.cells.each(area, func(chunk mapfile.Chunk) {
		cells := cellsOf(chunk).Intersect(area)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			// Along a row, every grid repeats itself after two cells.
			middles := [2]mapfile.Point{b.palette.grid.Center(cells.Min.X, y), b.palette.grid.Center(cells.Min.X+1, y)}
			third := b.palette.grid.Center(cells.Min.X+2, y)
			step := mapfile.Point{X: third.X - middles[0].X, Y: third.Y - middles[0].Y}
			for i, cell := range rowOf(chunk, y, cells.Min.X, cells.Max.X) {
				if cell.Tile() != 0 {
					middle := middles[i&1]
					steps := float32(i >> 1)
					b.stamp(cell, (middle.X+steps*step.X)*perPixel-left, (middle.Y+steps*step.Y)*perPixel-top)
				}
			}
		}
	})
}

// stamp adds the patches of a cell whose middle is at x and y in the sums.
func (b *baker) stamp(cell mapfile.Cell, x, y float32) {
	q := b.palette.known(cell)
	if q == nil || len(q.stamps) <= b.level || q.stamps[b.level] == nil {
		q = b.addStamp(cell)
	}
	patches := q.stamps[b.level]
	for i := range patches {
		p := &patches[i]
		left := x + p.left
		top := y + p.top
		if !(left >= 0 && left < sumsSide-1 && top >= 0 && top < sumsSide-1) {
			continue
		}
		column := int(left)
		row := int(top)
		sums := b.sums[row*sumsSide+column:][:sumsSide+2]
		right := left + p.width - float32(column+1) // how far it reaches into the next column
		below := top + p.height - float32(row+1)
		if right <= 0 && below <= 0 {
			sums[0].add(p.paint, p.width*p.height)
			continue
		}
		right = max(right, 0)
		below = max(below, 0)
		sums[0].add(p.paint, (p.width-right)*(p.height-below))
		sums[1].add(p.paint, right*(p.height-below))
		sums[sumsSide].add(p.paint, (p.width-right)*below)
		sums[sumsSide+1].add(p.paint, right*below)
	}
}

// addStamp makes the stamp of a cell's tile, and returns its quad.
func (b *baker) addStamp(cell mapfile.Cell) *quad {
	const mostPatches = 512 // along a side
	q := b.palette.known(cell)
	if q == nil {
		q = b.palette.add(b.file, cell)
	}
	for len(q.stamps) <= b.level {
		q.stamps = append(q.stamps, nil)
	}
	patches := []patch{} // not nil, since it has been made
	if !q.empty() {
		source := b.samplerOf(q.tile, cell)
		k := b.texel()
		columns := min(float32(math.Ceil(float64((q.bounds.right-q.bounds.left)/k))), mostPatches)
		rows := min(float32(math.Ceil(float64((q.bounds.bottom-q.bounds.top)/k))), mostPatches)
		width := (q.bounds.right - q.bounds.left) / columns
		height := (q.bounds.bottom - q.bounds.top) / rows
		for i := range int(rows * columns) {
			area := box{right: width, bottom: height}.moved(q.bounds.left+float32(i%int(columns))*width, q.bounds.top+float32(i/int(columns))*height)
			if mean := source.mean(area); mean.a > 0 {
				patches = append(patches, patch{area.left / k, area.top / k, min(width/k, 1), min(height/k, 1), mean})
			}
		}
	}
	q.stamps[b.level] = patches
	return q
}

// sampler reads a placed tile's colours.
type sampler struct {
	picture
	pixels  *image.NRGBA // nil if the tile is all one colour,
	plain   color.NRGBA  // which is this
	region  image.Rectangle
	origin  mapfile.Point // where the region's top left corner is placed
	toTile  axes
	opacity float32
}

// samplerOf returns a sampler for the first frame of a cell's tile.
func (b *baker) samplerOf(tile *mapfile.Tile, cell mapfile.Cell) sampler {
	shown, region := b.file.shownAt(tile, 0)
	t := b.palette.transform(tile, cell)
	across := upwards(t.X).Mul(float32(tile.Region.Dx()) / float32(max(region.Dx(), 1))) // a frame is stretched over its tile
	down := upwards(t.Y).Mul(float32(tile.Region.Dy()) / float32(max(region.Dy(), 1)))
	s := sampler{picture: shown, region: region, origin: t.Origin, toTile: axes{across, down}.inverse(), opacity: tile.Opacity}
	s.plain = color.NRGBA{R: 128, B: 128, A: 255} // the mean of the placeholder
	if shown.image.IsZero() {
		return s
	}

	source := b.library.Image(shown.image)
	if b.file.stamped.versions == nil {
		b.file.stamped.versions = map[*asset.Asset[*image.NRGBA]]uint64{}
	}
	b.file.stamped.versions[source] = source.Version()
	switch {
	case source.State() == asset.Loading:
		s.plain = color.NRGBA{}
	case source.State() == asset.Ready && region.In(image.Rectangle{Max: source.Value().Rect.Size()}):
		s.pixels = source.Value()
	}
	return s
}

// mean returns the mean colour of an area, from a sample for each pixel, or from fewer if it is large.
func (s *sampler) mean(area box) (mean paint) {
	const mostSamples = 32 // along a side
	width := area.right - area.left
	height := area.bottom - area.top
	columns := int(min(math.Ceil(float64(width)), mostSamples))
	rows := int(min(math.Ceil(float64(height)), mostSamples))
	share := s.opacity / float32(columns*rows)
	for i := range columns * rows {
		x := area.left + (float32(i%columns)+0.5)*width/float32(columns)
		y := area.top + (float32(i/columns)+0.5)*height/float32(rows)
		at := s.toTile.apply(upwards(mapfile.Point{X: x - s.origin.X, Y: y - s.origin.Y}))
		if !(at.X >= 0 && at.X < float32(s.region.Dx()) && at.Y >= 0 && at.Y < float32(s.region.Dy())) {
			continue
		}
		c := s.plain
		if s.pixels != nil {
			c = s.at(s.pixels, s.region.Min.X+int(at.X), s.region.Min.Y+int(at.Y))
		}
		mean.add(paint{float32(c.R), float32(c.G), float32(c.B), 255}, share*float32(c.A)/255)
	}
	return mean
}

// blank reports whether nothing has been gathered in a part of the page.
func (b *baker) blank(part image.Rectangle) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, sum := range b.row(part, y) {
			if sum.a > 0 {
				return false
			}
		}
	}
	return true
}

// write turns the sums of a part of the page into texels.
func (b *baker) write(to *image.NRGBA, part image.Rectangle) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		texels := to.Pix[to.PixOffset(part.Min.X, y):]
		for i, sum := range b.row(part, y) {
			texel := (*[4]uint8)(texels[4*i:])
			if sum.a < 0.5 {
				*texel = [4]uint8{}
				continue
			}
			k := 255 / sum.a
			*texel = [4]uint8{uint8(sum.r*k + 0.49), uint8(sum.g*k + 0.49), uint8(sum.b*k + 0.49), uint8(min(int(sum.a+0.5), 255))}
		}
	}
}
