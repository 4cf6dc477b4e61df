package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
)

// This file works out, for culling, the reach of entities: an upper bound on how far from its position each is drawn.

// measure sets reaches[i] to the reach of rows[i]. It reports false if it needs an image that the worker may not load.
func (w *worker) measure(p *piece, rows []int32, reaches []float32) bool {
	switch {
	case p.shapes != nil:
		measureShapes(reaches, rows, &p.chunk)
		return true
	case p.overlays != nil:
		return w.measureOverlays(reaches, rows, &p.chunk)
	}

	for done := 0; done < len(rows); {
		if _, found := w.images.slot(&p.sprites[rows[done]].Image); !found {
			return false
		}
		done += measureSprites(reaches[done:], rows[done:], p.sprites, p.scales, w.images.recent, w.list.Images.Table)
	}
	return true
}

func measureShapes(reaches []float32, rows []int32, c *chunk) {
	for i, row := range rows {
		reaches[i] = c.shapes[row].reach(c.scale(row))
		if c.materials != nil {
			reaches[i] += 2 * abs(c.materials[row].GlowRadius)
		}
	}
}

// measureSprites sets reaches[i] to the reach of the sprite in rows[i], and returns how many it set. Like
// writeSprites, it stops at the first sprite whose image is not in recent. images is the atlas's table, by
// slot.
func measureSprites(reaches []float32, rows []int32, sprites []Sprite, scales []engine.Scale, recent *recentImages, images []atlas.Entry) int {
	reaches = reaches[:len(rows)]
	for i, row := range rows {
		sprite := &sprites[row]
		image := recent.at(&sprite.Image)
		if image.handle != sprite.Image {
			return i
		}
		size := sprite.size(sprite.texels(&images[image.slot]))
		if scales != nil {
			size.X, size.Y = size.X*scales[row].X, size.Y*scales[row].Y
		}
		reaches[i] = spriteReach(size.X, sprite.Anchor.X) + spriteReach(size.Y, sprite.Anchor.Y)
	}
	return len(rows)
}

// measureOverlays gives each row the longest reach of its overlays.
func (w *worker) measureOverlays(reaches []float32, rows []int32, c *chunk) bool {
	for i, row := range rows {
		scale := c.scale(row)
		reaches[i] = 0
		for place := range maxOverlays {
			sprite := &c.overlays[row][place].Sprite
			if sprite.Image.IsZero() {
				continue
			}
			slot, found := w.images.slot(&sprite.Image)
			if !found {
				return false
			}
			size := sprite.size(sprite.texels(&w.list.Images.Table[slot]))
			reaches[i] = max(reaches[i], spriteReach(size.X*scale.X, sprite.Anchor.X)+spriteReach(size.Y*scale.Y, sprite.Anchor.Y))
		}
	}
	return true
}
