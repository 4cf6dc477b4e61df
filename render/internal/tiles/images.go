package tiles

import (
	"fmt"
	"image"
	"image/color"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
)

// This file finds the atlas slots of a map's images, and draws image layers. An image shares its slot with the sprites
// that show it, unless it has a transparent colour or is repeated. Then a changed copy takes a slot of its own.

// picture is an image as a map uses it.
type picture struct {
	image       asset.Image
	transparent color.NRGBA // zero if no colour is
}

func pictureOf(m mapfile.Image) picture {
	if m.Path == "" {
		return picture{}
	}
	return picture{asset.ImageAt(m.Path), m.Transparent}
}

// at returns the colour of a texel of the picture, whose pixels are given, counted from its corner.
func (p picture) at(pixels *image.NRGBA, x, y int) color.NRGBA {
	c := pixels.NRGBAAt(pixels.Rect.Min.X+x, pixels.Rect.Min.Y+y)
	if c == p.transparent {
		return color.NRGBA{}
	}
	return c
}

// copyKey names a copy of a picture, in which it is repeated some times along each axis.
type copyKey struct {
	picture
	repeats image.Point
}

type imageCopy struct {
	slot    uint16
	version uint64 // of the asset
	used    uint64 // the last frame that drew it
}

// slotOf returns the slot that shows a picture, repeated some times along each axis.
func (d *Drawer) slotOf(p picture, repeats image.Point) uint16 {
	if p.transparent == (color.NRGBA{}) && repeats == image.Pt(1, 1) {
		return d.host.Slot(p.image)
	}
	source := d.library.Image(p.image)
	if source.State() != asset.Ready {
		return d.host.Slot(p.image) // the placeholder, or nothing
	}

	key := copyKey{p, repeats}
	c := d.copies[key]
	if c == nil {
		c = &imageCopy{slot: d.newSlot(), version: ^source.Version()}
		d.copies[key] = c
	}
	if c.version != source.Version() {
		c.version = source.Version()
		d.show(c.slot, key.draw(source.Value()))
	}
	if c.used != d.frame {
		c.used = d.frame
		d.list.Images.SetMipmapped(c.slot, d.host.Mipmapped(p.image))
	}
	return c.slot
}

// maxRepeatedSide bounds a copy along an axis on which it repeats its picture. Only a copy that is drawn much smaller
// than that would be longer, so it may skip texels.
const maxRepeatedSide = 256

// draw makes the copy from the picture's pixels.
func (k copyKey) draw(pixels *image.NRGBA) *image.NRGBA {
	side := func(own, repeats int) int {
		if repeats == 1 {
			return own
		}
		return min(own*repeats, maxRepeatedSide)
	}
	own := pixels.Rect.Size()
	size := image.Pt(side(own.X, k.repeats.X), side(own.Y, k.repeats.Y))
	result := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			result.SetNRGBA(x, y, k.at(pixels, x*own.X*k.repeats.X/size.X%own.X, y*own.Y*k.repeats.Y/size.Y%own.Y))
		}
	}
	return result
}

func (d *Drawer) freeStaleCopies() {
	for key, c := range d.copies {
		if d.stale(c.used) {
			d.list.Images.Free(c.slot)
			d.list.Images.Trim()
			delete(d.copies, key)
		}
	}
}

func (d *Drawer) newSlot() uint16 {
	slot, ok := d.list.Images.Slot()
	if !ok {
		panic("render: draw a map: 65,534 images are in use already; release some")
	}
	return slot
}

// show puts pixels in a slot. If the atlas has no room, the slot shows the placeholder.
func (d *Drawer) show(slot uint16, pixels *image.NRGBA) {
	if err := d.list.Images.Set(slot, pixels); err != nil {
		d.list.Images.Report(fmt.Errorf("render: a part of a map shows the placeholder: %w", err))
	}
}

// addImage adds a record for each place at which a pass sees an image layer's picture.
func (d *Drawer) addImage(l *layer, p *pass) {
	if l.image.image.IsZero() {
		return
	}
	size := l.Image.Size // as the editor saw it, which serves for a missing image
	if source := d.library.Image(l.image.image); source.State() == asset.Ready {
		size = source.Value().Rect.Size()
	} else if size.X <= 0 || size.Y <= 0 {
		checks := d.list.Images.Table[atlas.Placeholder]
		size = image.Pt(int(checks.Width), int(checks.Height))
	}

	columns := repeatAlong(l.RepeatX, size.X, p.seen.left, p.seen.right, p.view.Scale)
	rows := repeatAlong(l.RepeatY, size.Y, p.seen.top, p.seen.bottom, p.view.Scale)
	if columns.count == 0 || rows.count == 0 {
		return
	}
	slot := d.slotOf(l.image, image.Pt(columns.repeats, rows.repeats))
	for row := range rows.count {
		for column := range columns.count {
			left := columns.first + float32(column)*columns.length
			top := rows.first + float32(row)*rows.length
			record := uprightRecord(box{left, top, left + columns.length, top + rows.length})
			record.Image = slot
			d.add(p, &record, top+rows.length+l.byYOffset)
		}
	}
}

// repetition is the records that cover a view along one axis.
type repetition struct {
	first, length float32
	count         int
	repeats       int // of the picture in each
}

// repeatAlong returns the records that show a picture of some length, from one coordinate to another. A picture that
// is small on the screen is repeated within each, so that they are few.
func repeatAlong(repeated bool, length int, from, to, scale float32) repetition {
	const (
		leastPixels = 32
		mostRepeats = 1 << 16
		mostRecords = 1 << 10
	)
	r := repetition{length: float32(length), repeats: 1}
	if !repeated {
		if from < r.length && to > 0 {
			r.count = 1
		}
		return r
	}

	for r.length*scale < leastPixels && r.repeats < mostRepeats {
		r.length *= 2
		r.repeats *= 2
	}
	places := box{left: from, right: to}.squares(r.length)
	r.first = float32(places.Min.X) * r.length
	r.count = min(places.Dx(), mostRecords)
	return r
}
