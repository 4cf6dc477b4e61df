package tiles

import (
	"image/color"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file places a layer in the world, as one view sees it, and moves the layer's records into the draw list.

// pass is the drawing of one layer in one view.
type pass struct {
	owner     *Map
	shows     archetype.Entity // for Drawer.Added
	view      *batch.View
	viewIndex int

	scroll engine.Vec2 // how far its parallax moves the layer
	origin engine.Vec2 // the layer's, in the world
	seen   box         // all that the view may show

	layer int32
	band  batch.Band
	asOne bool    // in the band ByY, all the records are ordered as one thing,
	y     float32 // at this height

	tint  color.NRGBA
	state batch.State
}

// newPass returns the pass of a layer that has nothing of its own.
func (d *Drawer) newPass(m *Map, view int) pass {
	p := pass{owner: m, view: &d.list.Views[view], viewIndex: view, tint: white}
	p.wear(d.host.Appearance(m.Entity(), m.At.Y))
	p.moveTo(m.At)
	return p
}

// wear applies an entity's appearance, over the pass's own.
func (p *pass) wear(a Appearance) {
	if a.HasLayer {
		p.layer = a.Layer
		p.band = batch.Entities
		p.asOne = false
	}
	if a.ByY {
		p.band = batch.ByY
		p.asOne = true
		p.y = a.Y
	}
	p.tint = multiplied(p.tint, a.Tint)
	if a.State != (batch.State{}) {
		p.state = a.State
	}
}

// byRows reports whether each record is ordered by its own foot.
func (p *pass) byRows() bool { return p.band == batch.ByY && !p.asOne }

// shift applies a layer's offset and parallax. snaps says that the view moves by whole pixels only.
func (p *pass) shift(offset, parallax mapfile.Point, snaps bool) {
	away := p.view.Center.Sub(p.owner.At).Sub(upwards(p.owner.Data().ParallaxOrigin))
	p.scroll = engine.Vec2{X: away.X * (1 - parallax.X), Y: away.Y * (1 - parallax.Y)}
	if snaps {
		// Simple factors put a layer just between two pixels. The bias keeps the errors of floats from choosing one.
		bias := engine.Vec2{X: 1.0 / 27, Y: 1.0 / 27}
		matrix := &p.view.Matrix
		toPixels := axes{engine.Vec2{X: matrix.At(0, 0), Y: matrix.At(1, 0)}, engine.Vec2{X: matrix.At(0, 1), Y: matrix.At(1, 1)}}
		p.scroll = toPixels.inverse().apply(rounded(toPixels.apply(p.scroll).Add(bias)))
	}
	p.moveTo(p.owner.At.Add(upwards(offset)).Add(p.scroll))
}

// moveTo sets the layer's origin. It rounds the origin, so that the vertex shader finds the corners of neighbouring tiles
// to the bit. The shader would otherwise overlap them, which shows if they are translucent.
func (p *pass) moveTo(origin engine.Vec2) {
	const mostPixels = 1.0 / 8 // a longer step could be seen
	half := p.view.HalfExtent
	far := max(abs(p.view.Center.X)+half.X, abs(p.view.Center.Y)+half.Y)
	_, exponent := math.Frexp(float64(far))
	step := float32(math.Ldexp(1, max(exponent-23, -8))) // floats hold its multiples up to twice as far
	if step*p.view.Scale <= mostPixels {
		origin = rounded(origin.Mul(1 / step)).Mul(step)
	}

	p.origin = origin
	middle := p.view.Center.Sub(origin)
	p.seen = box{middle.X - half.X, -middle.Y - half.Y, middle.X + half.X, -middle.Y + half.Y}
}

// dress applies a layer's tint, opacity and blend mode.
func (p *pass) dress(l *layer, setting Setting) {
	p.tint = multiplied(multiplied(p.tint, l.tint), setting.Tint)
	if l.blend != batch.Alpha {
		p.state.Blend = l.blend
	}
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func multiplied(a, b color.NRGBA) color.NRGBA {
	product := func(x, y uint8) uint8 { return uint8((uint32(x)*uint32(y) + 127) / 255) }
	return color.NRGBA{R: product(a.R, b.R), G: product(a.G, b.G), B: product(a.B, b.B), A: product(a.A, b.A)}
}

// faded returns c with its alpha multiplied by an opacity from 0 to 1. The opacity is rounded as Tiled's is: down to
// 256ths, and then down to 255ths.
func faded(c color.NRGBA, opacity float32) color.NRGBA {
	return multiplied(c, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(int(opacity*256) * 255 / 256)})
}

// tintOf returns a tint as a record holds it. There the zero value means white, which is also the quickest to draw.
func tintOf(c color.NRGBA) batch.RGBA {
	switch c {
	case white:
		return batch.RGBA{}
	case color.NRGBA{}:
		return batch.RGBA{B: 1}
	}
	return batch.RGBA(c)
}

// flush moves d.records into the list, and adds the items that draw them.
func (d *Drawer) flush(p *pass) {
	records := d.records
	feet := d.feet
	d.records = d.records[:0]
	d.feet = d.feet[:0]
	if !p.view.Sees(p.layer) {
		return
	}
	origin := p.origin
	for i := range records {
		records[i].X += origin.X
		records[i].Y += origin.Y
	}
	p.tintAll(records)

	item := batch.Item{Keys: [3]uint32{batch.GroupKey: batch.Group(p.layer, p.band)}}
	for first := 0; first < len(records); {
		end := len(records)
		switch {
		case p.byRows():
			item.Keys[batch.DepthKey] = batch.Depth(origin.Y + feet[first])
			end = first + 1
			for end < len(feet) && feet[end] == feet[first] {
				end++
			}
		case p.asOne:
			item.Keys[batch.DepthKey] = batch.Depth(p.y)
		}
		item.Ref = d.list.AddSeries(records[first:end], p.state)
		if d.Added != nil {
			d.Added(p.shows, item.Ref)
		}
		d.items[p.viewIndex] = append(d.items[p.viewIndex], item)
		first = end
	}
}

func (p *pass) tintAll(records []batch.Sprite) {
	if p.tint == white {
		return
	}
	tint := tintOf(p.tint)
	for i := range records {
		if own := &records[i].Tint; *own == (batch.RGBA{}) {
			*own = tint
		} else {
			*own = tintOf(multiplied(color.NRGBA(*own), p.tint))
		}
	}
}
