package tiles

import (
	"image"
	"image/color"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file paints a map's background colour. It stays behind the map's own cells, so that maps can lie side by side.

// background is a rectangle of one colour.
type background struct {
	area    box
	endless bool // it fills every view instead
	color   color.NRGBA
}

// backgroundsOf returns a background for each level that a map holds, or else the map's own, if it has one.
func backgroundsOf(m *mapfile.Map) (backgrounds []background) {
	for _, level := range m.Levels {
		bounds := level.Bounds
		if !m.Infinite { // the map is one level, with its corner at the origin
			bounds = bounds.Sub(bounds.Min)
		}
		if level.Background.A != 0 {
			area := box{float32(bounds.Min.X), float32(bounds.Min.Y), float32(bounds.Max.X), float32(bounds.Max.Y)}
			backgrounds = append(backgrounds, background{area: area, color: level.Background})
		}
	}
	if backgrounds == nil && m.Background.A != 0 {
		return []background{{area: areaOf(m), endless: m.Infinite, color: m.Background}}
	}
	return backgrounds
}

// areaOf returns the box around a map's cells.
func areaOf(m *mapfile.Map) box {
	if m.Bounds.Empty() {
		return box{}
	}
	corner := m.Grid.Corner(0, 0)
	middle := m.Grid.Center(0, 0)
	x := middle.X - corner.X
	y := middle.Y - corner.Y
	return middlesOf(m.Grid, m.Bounds).grown(box{-x, -y, x, y})
}

// addBackgrounds adds a record for each background that a pass sees. It is a sprite, and not a shape, which would make
// the whole draw call dearer.
func (d *Drawer) addBackgrounds(f *file, p *pass) {
	for _, b := range f.backgrounds {
		if b.endless {
			b.area = p.seen
		}
		if b.area.empty() || !b.area.overlaps(p.seen) {
			continue
		}
		record := uprightRecord(b.area)
		record.Image = d.whiteSlot()
		record.Tint = batch.RGBA(b.color)
		d.add(p, &record, 0)
	}
}

// whiteSlot returns the slot of one white texel.
func (d *Drawer) whiteSlot() uint16 {
	if d.white == 0 {
		texel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		texel.SetNRGBA(0, 0, white)
		d.white = d.newSlot()
		d.show(d.white, texel)
	}
	return d.white
}
