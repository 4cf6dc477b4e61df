package atlas

import (
	"image"
	"slices"
)

// This file is a guillotine rectangle packer. A page is one layer of the atlas's texture, and a
// slot is an image's index in Atlas.Table. An image that is larger than a page is cut into tiles, one on each of
// several new pages.

// page lists the free rectangles of a page. Placing an image in one cuts the rest of it in two.
type page []image.Rectangle

// place finds room for a slot's image, and reports whether there was any. It may add pages, until there are
// limit of them.
func (a *Atlas) place(slot uint16, size image.Point, limit int) bool {
	entry := Entry{Width: uint16(size.X), Height: uint16(size.Y), Source: a.Table[slot].Source}
	for i := range a.pages {
		if at, ok := a.pages[i].allocate(size); ok {
			entry.X = uint16(at.X)
			entry.Y = uint16(at.Y)
			entry.Page = uint32(i)
			a.Table[slot] = entry
			return true
		}
	}

	// No page has room, so add one for each of the image's tiles. Most images are a single tile.
	columns := a.pagesAcross(size.X)
	count := columns * a.pagesAcross(size.Y)
	if len(a.pages)+count > limit {
		return false
	}
	entry.Page = uint32(len(a.pages))
	a.tiled = a.tiled || count > 1
	for i := range count {
		fresh := page{image.Rect(0, 0, a.PageSide(), a.PageSide())}
		fresh.allocate(a.tile(size, i, columns).Size())
		a.pages = append(a.pages, fresh)
	}
	a.Table[slot] = entry
	return true
}

// allocate takes room for an image from the corner of the smallest free rectangle that fits it.
func (p *page) allocate(size image.Point) (image.Point, bool) {
	best := -1
	least := Side*Side + 1
	for i, r := range *p {
		if w, h := r.Dx(), r.Dy(); w >= size.X && h >= size.Y && w*h < least {
			best = i
			least = w * h
		}
	}
	if best < 0 {
		return image.Point{}, false
	}

	whole := (*p)[best]
	end := whole.Min.Add(size)
	beside := whole
	below := whole
	beside.Min.X, below.Min.Y = end.X, end.Y
	// The far corner of the rectangle goes to the roomier remainder, which keeps one free rectangle large.
	if beside.Dx() > below.Dy() {
		below.Max.X = end.X
	} else {
		beside.Max.Y = end.Y
	}
	*p = slices.Delete(*p, best, best+1)
	*p = append(*p, beside, below)
	*p = slices.DeleteFunc(*p, image.Rectangle.Empty)
	return whole.Min, true
}
