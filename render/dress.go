package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file applies looks to the draw list. A piece is culled and written as if it had none, and the records of the
// entities that have one are then changed, so the others cost only the test of a bit.

// widen lengthens the reaches of the rows whose looks move or enlarge them. reaches[i] is that of rows[i].
func (t *lookTable) widen(reaches []float32, rows []int32, entities []archetype.Entity) {
	if !t.any() {
		return
	}
	for i, row := range rows {
		if look := t.find(entities[row]); look != nil {
			// A glow does not shrink with its shape, so neither may the reach.
			reaches[i] *= larger(1, larger(look.Scale.X, look.Scale.Y))
			reaches[i] += larger(look.Offset.X, look.Offset.Y)
		}
	}
}

// findLooks notes which of a culled piece's records have a look, and whether they all need a word for their style.
func (b *builder) findLooks(p *piece) {
	p.styled = p.needWords(p.rows)
	p.dressed = nil
	if b.scene.looks.any() {
		var flashing bool
		p.dressed, flashing = b.scene.looks.listDressed(b.dressed[p.rowSpace:], p.rows, p.entities)
		p.styled = p.styled || flashing
	}
}

// listDressed lists, in space, the indices in rows of the entities that have a look. It reports whether one of them flashes.
func (t *lookTable) listDressed(space, rows []int32, entities []archetype.Entity) (dressed []int32, flashing bool) {
	n := 0
	for i, row := range rows {
		if look := t.find(entities[row]); look != nil {
			space[n] = int32(i)
			n++
			flashing = flashing || look.Flash.Amount > 0
		}
	}
	return space[:n], flashing
}

// ofRecord returns the look of a record that is in p.dressed.
func (t *lookTable) ofRecord(p *piece, i int32) *Look {
	index := p.entities[p.rows[i]].Index()
	return &t.pages[index/pageLooks][index%pageLooks].Look
}

// dressSprites applies the offsets, scales and tints of looks to a piece's records. images is the atlas's table.
func (t *lookTable) dressSprites(records spriteRecords, p *piece, images []atlas.Entry) {
	var sprite Sprite // only for working out sizes; making one for each record would be slow
	for _, i := range p.dressed {
		look := t.ofRecord(p, i)
		out := records.At(int(i))
		out.X += look.Offset.X
		out.Y += look.Offset.Y
		if tint := pack(&look.Tint); tint != 0 {
			if own := pack((*Color)(&out.Tint)); own != 0 {
				tint = multiply(tint, own)
				if tint == 0 {
					tint = 1 // transparent, but not the zero value, which means no tint
				}
			}
			store(&out.Tint, tint)
		}
		if look.Scale != (engine.Vec2{}) {
			sprite.Size = out.Size
			sprite.Region = Region(out.Region)
			stretch(out, sprite.size(sprite.texels(&images[out.Image])), engine.Scale(look.scale()))
		}
	}
}

// dressShapes is dressSprites for shapes.
func (t *lookTable) dressShapes(records shapeRecords, p *piece) {
	for _, i := range p.dressed {
		look := t.ofRecord(p, i)
		out := records.At(int(i))
		out.X += look.Offset.X
		out.Y += look.Offset.Y
		if tint := pack(&look.Tint); tint != 0 {
			// The alpha fades the shape as a whole, so that its glow does not show through its fill.
			out.Opacity = uint8(product(uint32(out.Opacity), tint>>24))
			for _, color := range [...]*batch.RGBA{&out.Fill, &out.Outline, &out.Glow} {
				store(color, multiply(pack((*Color)(color)), tint|0xff000000))
			}
		}
		if look.Scale != (engine.Vec2{}) {
			row := p.rows[i]
			p.shapes[row].write(out, times(p.scale(row), look.scale()))
		}
	}
}

// dressStyles lays the flashes of looks over those that a piece's records have.
func (t *lookTable) dressStyles(styles batch.Records[batch.Style], items []batch.Item, p *piece) {
	for _, i := range p.dressed {
		flash := t.ofRecord(p, i).Flash.packed()
		style := styles.At(int(i))
		if style.Flash.A != 0 {
			flash = flashOver(flash, style.Flash)
		}
		setFlash(style, &items[i], flash)
	}
}

// flashOver returns the packed flash that has the effect of under and then over. under's amount must not be 0.
func flashOver(over uint32, under batch.RGBA) uint32 {
	var top batch.RGBA
	store(&top, over)
	amount := float32(top.A) + float32(under.A)*(1-float32(top.A)/255)
	color := Color(under).Lerp(Color(top), float32(top.A)/amount)
	color.A = channel(amount / 255)
	return pack(&color)
}

// followAncestors moves and scales a chunk of children, whose poses are in the world, by the looks of their ancestors.
func (s *scene) followAncestors(c *chunk) {
	for i, e := range c.entities {
		for above, ok := s.parents.Target(e); ok; above, ok = s.parents.Target(above) {
			look := s.looks.find(above)
			if look == nil {
				continue
			}
			at := c.positions[i].Vec()
			if look.Scale != (engine.Vec2{}) {
				scale := look.scale()
				frame, _ := s.frames.Value(above)
				arm := at.Sub(frame.Position).Rotated(-frame.Angle)
				at = frame.Position.Add(times(arm, scale).Rotated(frame.Angle))
				c.scales[i] = engine.Scale(times(c.scales[i].Vec(), scale))
				if (scale.X < 0) != (scale.Y < 0) { // in a mirror, things turn the other way
					c.rotations[i].Angle = 2*frame.Angle - c.rotations[i].Angle
				}
			}
			c.positions[i] = engine.Position(at.Add(look.Offset))
		}
	}
}

func times(a, b engine.Vec2) engine.Vec2 { return engine.Vec2{X: a.X * b.X, Y: a.Y * b.Y} }
