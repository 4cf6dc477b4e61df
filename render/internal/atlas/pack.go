package atlas

import (
	"image"
	"slices"
)

// page is the rectangles of a page that are still free. Placing an image cuts one in two.
type page []image.Rectangle

// place finds room for a slot's image within the given number of pages.
func (a *Atlas) place(slot uint16, size image.Point, limit int) bool {
	entry := Entry{Width: uint16(size.X), Height: uint16(size.Y)}
	for i := range a.pages {
		if at, ok := a.pages[i].take(size); ok {
			entry.X = uint16(at.X)
			entry.Y = uint16(at.Y)
			entry.Page = uint32(i)
			a.Table[slot] = entry
			return true
		}
	}
	columns := tiles(size.X)
	count := columns * tiles(size.Y)
	if len(a.pages)+count > limit {
		return false
	}
	entry.Page = uint32(len(a.pages))
	for i := range count {
		fresh := page{image.Rect(0, 0, Side, Side)}
		fresh.take(tile(size, i, columns).Size())
		a.pages = append(a.pages, fresh)
	}
	a.Table[slot] = entry
	return true
}

// take uses the corner of the smallest free rectangle that size fits.
func (p *page) take(size image.Point) (image.Point, bool) {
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
	// The far corner goes to the roomier side, which keeps one part large.
	if beside.Dx() > below.Dy() {
		below.Max.X = end.X
	} else {
		beside.Max.Y = end.Y
	}
	*p = slices.DeleteFunc(append(slices.Delete(*p, best, best+1), beside, below), image.Rectangle.Empty)
	return whole.Min, true
}
