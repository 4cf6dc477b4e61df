package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file writes the current chunk's entities into the draw list, for one view (what one camera sees). A
// chunk is a block of entities whose components are in parallel slices, indexed by row; the slice of an
// optional component may be nil. Each visible row gets a record, which describes its quad to the vertex shader,
// and an item, which holds the keys that sort the record into drawing order. Culling needs each row's reach: an
// upper bound on how far from its position the entity is drawn.
//
// Lines such as records = records[:len(rows)] let the compiler drop the bounds checks from the loops after them.

// addShapes culls the current chunk's shapes for a view, and adds a record and an item for each visible shape.
func (s *scene) addShapes(view *batch.View, bounds viewBounds, shapes []Shape, materials []Material) {
	rows := s.cull(view, bounds, func(rows []int32, reaches []float32) {
		for i, row := range rows {
			reaches[i] = shapes[row].reach(s.scale(row))
			if materials != nil {
				reaches[i] += 2 * abs(materials[row].GlowRadius)
			}
		}
	})

	records, first := s.list.Shapes(len(rows))
	clear(records)
	material := new(Material)
	for i, row := range rows {
		out := &records[i]
		out.X, out.Y = s.positions[row].X, s.positions[row].Y
		if s.rotations != nil {
			out.Angle = s.rotations[row].Angle
		}
		if materials != nil {
			material = &materials[row]
		}
		shapes[row].write(out, s.scale(row))
		material.write(out)
	}
	s.addItems(view, rows, first, batch.ShapeWords) // first refers to the first record, and ShapeWords is a record's size
}

// addSprites culls the current chunk's sprites for a view, and adds a record and an item for each visible sprite.
//
// A record needs its image's slot, which is the image's number in the texture atlas. For speed, measureSprites,
// writeSprites and writeAllSprites look slots up only in the small cache s.assets.recent. Each returns early at
// the first sprite whose image is not cached. The loops here then call s.assets.slot, which caches that image,
// and resume from that sprite, so every pass completes at least one sprite.
func (s *scene) addSprites(view *batch.View, bounds viewBounds, sprites []Sprite, animations []Animation) {
	rows := s.cull(view, bounds, func(rows []int32, reaches []float32) {
		for done := 0; done < len(rows); {
			s.assets.slot(&sprites[rows[done]].Image)
			done += measureSprites(reaches[done:], rows[done:], sprites, s.scales, &s.assets.recent, s.list.Images.Table)
		}
	})

	records, first := s.list.Sprites(len(rows))
	records = records[:len(rows)]
	for done := 0; done < len(rows); {
		s.assets.slot(&sprites[rows[done]].Image)
		if len(rows) == len(sprites) {
			done += writeAllSprites(records[done:], sprites[done:], s.positions[done:], &s.assets.recent)
		} else {
			done += writeSprites(records[done:], rows[done:], sprites, s.positions, &s.assets.recent)
		}
	}

	if rotations := s.rotations; rotations != nil {
		for i, row := range rows {
			records[i].Angle = rotations[row].Angle
		}
	}
	if s.scales != nil {
		stretchSprites(records, rows, sprites, s.scales, s.list.Images.Table)
	}
	if animations != nil {
		animateSprites(records, rows, animations)
	}
	s.addItems(view, rows, first, batch.SpriteWords)
}

// writeSprites writes a record for each row, and returns how many it wrote. It stops at the first sprite whose
// image is not in recent, and leaves the caller to cache that image. Doing so here would put a function call in
// the loop, which could then no longer keep its variables in registers.
func writeSprites(records []batch.Sprite, rows []int32, sprites []Sprite, positions []engine.Position, recent *recentImages) int {
	records = records[:len(rows)]
	positions = positions[:len(sprites)]
	for i, row := range rows {
		sprite := &sprites[row]
		out := &records[i]
		image := recent.at(&sprite.Image)
		if image.handle != sprite.Image {
			return i
		}
		out.X = positions[row].X
		out.Y = positions[row].Y
		out.Angle = 0
		sprite.write(out, image.slot)
	}
	return len(rows)
}

// writeAllSprites is a faster writeSprites for a chunk in which nothing was culled, so it needs no list of
// rows.
func writeAllSprites(records []batch.Sprite, sprites []Sprite, positions []engine.Position, recent *recentImages) int {
	records = records[:len(sprites)]
	positions = positions[:len(sprites)]
	for i := range sprites {
		sprite := &sprites[i]
		out := &records[i]
		image := recent.at(&sprite.Image)
		if image.handle != sprite.Image {
			return i
		}
		out.X = positions[i].X
		out.Y = positions[i].Y
		out.Angle = 0
		sprite.write(out, image.slot)
	}
	return len(sprites)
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

// stretchSprites applies the rows' scales to their records.
func stretchSprites(records []batch.Sprite, rows []int32, sprites []Sprite, scales []engine.Scale, images []atlas.Entry) {
	records = records[:len(rows)]
	scales = scales[:len(sprites)]
	for i, row := range rows {
		sprite := &sprites[row]
		out := &records[i]
		stretch(out, sprite.size(sprite.texels(&images[out.Image])), scales[row])
	}
}

// animateSprites sets each row's record to the current frame of the row's animation.
func animateSprites(records []batch.Sprite, rows []int32, animations []Animation) {
	records = records[:len(rows)]
	for i, row := range rows {
		// This is a fast path: until an animation passes its last frame, all playback modes show the same frame.
		if a := &animations[row]; a.Progress >= 0 && a.Progress+frameSlack < float64(a.Frames) {
			records[i].Frame = frameNumber(a.First + int(a.Progress+frameSlack))
		} else {
			a.write(&records[i])
		}
	}
}

// write sets a record's frame, if the animation has frames.
func (a *Animation) write(out *batch.Sprite) {
	if a.Frames > 0 {
		out.Frame = frameNumber(a.frame())
	}
}

// addOverlays culls the current chunk's overlays, the extra sprites on its entities, and adds a record and an
// item for each visible one. It adds every entity's first overlay, then every second one, and so on. The last
// parameter is unused, because each overlay has its own animation. It exists so that gatherKind can call
// addOverlays in the same way as addShapes and addSprites.
func (s *scene) addOverlays(view *batch.View, bounds viewBounds, overlays []Overlays, _ []Animation) {
	for place := range len(Overlays{}) {
		rows := s.cull(view, bounds, func(rows []int32, reaches []float32) {
			for i, row := range rows {
				sprite := &overlays[row][place].Sprite
				size := s.assets.size(sprite)
				scale := s.scale(row)
				reaches[i] = spriteReach(size.X*scale.X, sprite.Anchor.X) + spriteReach(size.Y*scale.Y, sprite.Anchor.Y)
			}
		})
		rows = s.filter(rows, func(row int32) bool { return !overlays[row][place].Sprite.Image.IsZero() })

		records, first := s.list.Sprites(len(rows))
		for i, row := range rows {
			overlay := &overlays[row][place]
			out := &records[i]
			out.X = s.positions[row].X
			out.Y = s.positions[row].Y
			out.Angle = 0
			if s.rotations != nil {
				out.Angle = s.rotations[row].Angle
			}
			overlay.Sprite.write(out, s.assets.slot(&overlay.Sprite.Image))
			if s.scales != nil {
				stretch(out, s.assets.size(&overlay.Sprite), s.scales[row])
			}
			overlay.Animation.write(out)
		}
		s.addItems(view, rows, first, batch.SpriteWords)
	}
}
