// Package atlas packs images onto the pages of one array texture, so that sprites
// with any images can share a draw call.
//
// Each image has a slot, which is its index in Table. An image keeps its slot, but its place on the pages may
// change whenever another image is set. So the draw list refers to images by slot, and the shader looks their
// places up in Table. There is no padding, because the shader keeps its samples inside the sprite's own
// rectangle. An image larger than a page is cut into tiles, which start at the corners of consecutive pages and
// overlap by a texel, so that filtering across a cut needs only one tile.
//
// The atlas holds no pixels of its own, except for mipmaps. It refers to the images, which must not change.
package atlas

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
)

const (
	// Side is a page's width and height in texels, if the device allows as many. The extra texel is the overlap of
	// tiles: without it, a sheet of 4,096 texels a side takes nine pages, not four.
	Side = MinSide + 1
	// MinSide is the side of a page on the least of devices. It is what WebGL2 promises.
	MinSide = 2048
	// MaxPages bounds the texture at about 1 GiB.
	MaxPages = 64
	// Placeholder is the slot whose image stands in for those that cannot be shown.
	Placeholder = 1
)

// Entry is a row of the table, as the shader reads it. An entry of zero size draws nothing.
type Entry struct {
	X, Y          uint16 // the image's corner on its page, in texels
	Width, Height uint16 // of the whole image
	Page          uint32 // the first, if the image has several tiles
	Missing       uint16 // 1 if the placeholder is to be drawn
	Source        uint16 // if not 0, this is a chain of mipmaps, of the image in that slot
}

// Tile is a part of an image, and where it belongs.
type Tile struct {
	Image *image.NRGBA
	Part  image.Rectangle // within the image's bounds
	At    image.Point     // where Part's corner goes on the page
	Page  int

	Premultiplied bool // the colours of Image are multiplied by their alpha already
}

// Atlas is a set of pages, and the images on them. The zero value is empty.
type Atlas struct {
	Table  []Entry     // by slot
	Report func(error) // takes the failures that no call can return

	images     []*image.NRGBA // by slot
	free       []uint16       // slots that were given back
	changed    []uint16       // slots that the next Flush must upload
	allChanged bool           // the next Flush must upload every slot
	pages      []page         // each lists its free rectangles
	waste      int            // texels still taken by images that were removed
	tiled      bool           // an image has been cut into tiles since the last repacking
	narrow     bool           // pages have MinSide
	mipmaps
}

// PageSide returns a page's width and height in texels.
func (a *Atlas) PageSide() int {
	if a.narrow {
		return MinSide
	}
	return Side
}

// SetPageSide chooses between Side and MinSide, and places the images again if that is a change. Those that no longer
// find room are reported, and show the placeholder.
func (a *Atlas) SetPageSide(side int) {
	if side == a.PageSide() {
		return
	}
	for slot := range a.sheets {
		a.freeChains(uint16(slot)) // they are made again as they are drawn, in the room that the images leave
	}
	a.narrow = side == MinSide
	a.emptyPages()
	for _, slot := range a.tallestFirst() {
		img := a.images[slot]
		if !a.place(slot, img.Rect.Size(), MaxPages) {
			a.Miss(slot)
			a.Report(fmt.Errorf("render: an image shows the placeholder: %w", a.noRoom(img.Rect.Size())))
		}
	}
	a.waste = 0
	a.allChanged = true
}

func (a *Atlas) noRoom(size image.Point) error {
	return fmt.Errorf("there is no room for %d×%d more texels in %d pages of %d×%[4]d; release some images", size.X, size.Y, MaxPages, a.PageSide())
}

// HasTiles reports whether some image may be cut into tiles.
func (a *Atlas) HasTiles() bool { return a.tiled }

// Pages returns the number of pages in use.
func (a *Atlas) Pages() int { return len(a.pages) }

// Slot returns an empty slot, or false if there are none left.
func (a *Atlas) Slot() (uint16, bool) {
	if n := len(a.free); n > 0 {
		slot := a.free[n-1]
		a.free = a.free[:n-1]
		return slot, true
	}
	if len(a.Table) > math.MaxUint16 {
		return 0, false
	}
	a.Table = append(a.Table, Entry{})
	a.images = append(a.images, nil)
	a.sheets = append(a.sheets, nil)
	return uint16(len(a.Table) - 1), true
}

// Free gives a slot back.
func (a *Atlas) Free(slot uint16) {
	a.SetMipmapped(slot, false)
	a.Clear(slot)
	a.free = append(a.free, slot)
}

// Clear empties a slot.
func (a *Atlas) Clear(slot uint16) {
	a.freeChains(slot)
	a.waste += area(a.images[slot])
	a.Table[slot] = Entry{}
	a.images[slot] = nil
}

// Miss makes a slot show the placeholder.
func (a *Atlas) Miss(slot uint16) {
	a.Clear(slot)
	a.Table[slot] = Entry{Width: a.Table[Placeholder].Width, Height: a.Table[Placeholder].Height, Missing: 1}
}

// Set puts an image in a slot. If there is no room, the slot shows the placeholder.
func (a *Atlas) Set(slot uint16, img *image.NRGBA) error {
	old := a.images[slot]
	size := img.Rect.Size()
	if old == img {
		return nil
	}

	a.freeChains(slot)
	if old == nil || old.Rect.Size() != size {
		a.Clear(slot)
		if !a.allocate(slot, size) {
			a.Miss(slot)
			return a.noRoom(size)
		}
	}

	a.images[slot] = img
	if !a.allChanged {
		a.changed = append(a.changed, slot)
		a.allChanged = len(a.changed) > len(a.Table) // this bounds the list when nothing calls Flush
	}
	return nil
}

// allocate finds a place for a slot's image. If the present pages have no room, it adds pages, after repacking
// if that is worthwhile.
func (a *Atlas) allocate(slot uint16, size image.Point) bool {
	if max(size.X, size.Y) > math.MaxUint16 {
		return false
	}
	if a.place(slot, size, len(a.pages)) { // the last argument is the most pages that there may be
		return true
	}
	muchWaste := a.waste > a.area()/4
	outOfPages := len(a.pages)+a.pagesAcross(size.X)*a.pagesAcross(size.Y) > MaxPages
	if muchWaste || a.waste > 0 && outOfPages {
		a.repack()
	}
	return a.place(slot, size, MaxPages)
}

// Trim repacks the atlas, to use fewer pages, if removed images take up most of its area.
func (a *Atlas) Trim() {
	if len(a.pages) > 1 && a.waste > a.area()/2 {
		a.repack()
	}
}

// repack places every image again, the tallest first. If they do not all fit that way, the old places are
// kept.
func (a *Atlas) repack() {
	table := slices.Clone(a.Table)
	pages := a.pages
	tiled := a.tiled
	a.emptyPages()
	for _, slot := range a.tallestFirst() {
		if !a.place(slot, a.images[slot].Rect.Size(), MaxPages) {
			a.Table = table
			a.pages = pages
			a.tiled = tiled
			return
		}
	}
	a.waste = 0
	a.allChanged = true
}

func (a *Atlas) emptyPages() {
	a.pages = nil
	a.tiled = false
}

// tallestFirst returns the slots that have images, in the order that packs best.
func (a *Atlas) tallestFirst() (slots []uint16) {
	for slot, img := range a.images {
		if img != nil {
			slots = append(slots, uint16(slot))
		}
	}
	slices.SortStableFunc(slots, func(x, y uint16) int { return cmp.Compare(a.Table[y].Height, a.Table[x].Height) })
	return slots
}

// Flush calls upload for the tiles that have changed since the last Flush, or for every tile if all is set.
func (a *Atlas) Flush(all bool, upload func(Tile)) {
	if all || a.allChanged {
		for slot := range a.images {
			a.Tiles(uint16(slot), upload)
		}
	} else {
		for _, slot := range a.changed {
			a.Tiles(slot, upload)
		}
	}
	a.changed = a.changed[:0]
	a.allChanged = false
}

// Tiles calls visit for each tile of a slot's image.
func (a *Atlas) Tiles(slot uint16, visit func(Tile)) {
	img := a.images[slot]
	e := a.Table[slot]
	if img == nil {
		return
	}
	columns := a.pagesAcross(int(e.Width))
	for i := range columns * a.pagesAcross(int(e.Height)) {
		part := a.tile(img.Rect.Size(), i, columns).Add(img.Rect.Min)
		visit(Tile{Image: img, Part: part, At: image.Pt(int(e.X), int(e.Y)), Page: int(e.Page) + i, Premultiplied: e.Source != 0})
	}
}

// pagesAcross returns the number of pages that an image needs along a side of the given length.
// n tiles cover n*stride+1 texels, so this is (length-1)/stride, rounded up.
func (a *Atlas) pagesAcross(length int) int { return max(1, (length-1+a.stride()-1)/a.stride()) }

// stride returns the texels from one tile to the next.
func (a *Atlas) stride() int { return a.PageSide() - 1 }

// area returns the texels of all pages.
func (a *Atlas) area() int { return len(a.pages) * a.PageSide() * a.PageSide() }

// tile returns the part of an image that its ith page holds.
func (a *Atlas) tile(size image.Point, i, columns int) image.Rectangle {
	corner := image.Pt(i%columns, i/columns).Mul(a.stride())
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(a.PageSide(), a.PageSide()))}.Intersect(image.Rectangle{Max: size})
}

func area(img *image.NRGBA) int {
	if img == nil {
		return 0
	}
	return img.Rect.Dx() * img.Rect.Dy()
}
