package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file writes the records of a piece, which is a chunk of entities whose components are in parallel slices, indexed
// by row. The slice of an optional component may be nil. A record describes one quad to the vertex shader.
//
// Lines such as positions = positions[:len(sprites)] let the compiler drop the bounds checks from the loops after them.

type (
	spriteRecords = batch.Records[batch.Sprite]
	shapeRecords  = batch.Records[batch.Shape]
)

// writeRecords writes a piece's records. It reports false if it needs an image that the worker may not load.
func (w *worker) writeRecords(p *piece) bool {
	if p.shapes != nil {
		records := batch.RecordsAt[batch.Shape](w.list, p.first, len(p.rows), p.stride())
		writeShapes(records, p.rows, &p.chunk)
		w.scene.looks.dressShapes(records, p)
		p.features = batch.ShapeFeatures(records, len(p.rows))
		return true
	}

	records := batch.RecordsAt[batch.Sprite](w.list, p.first, len(p.rows), p.stride())
	write := w.writeOwnSprites
	if p.overlays != nil {
		write = w.writeOverlays
	}
	if !write(records, p.rows, &p.chunk) {
		return false
	}
	if rotations := p.rotations; rotations != nil {
		for i, row := range p.rows {
			records.At(i).Angle = rotations[row].Angle
		}
	}
	w.scene.looks.dressSprites(records, p, w.list.Images.Table)
	p.features = batch.SpriteFeatures(records, len(p.rows))
	return true
}

func writeShapes(records shapeRecords, rows []int32, c *chunk) {
	material := new(Material)
	for i, row := range rows {
		out := records.At(i)
		*out = batch.Shape{}
		out.X = c.positions[row].X
		out.Y = c.positions[row].Y
		if c.rotations != nil {
			out.Angle = c.rotations[row].Angle
		}
		if c.materials != nil {
			material = &c.materials[row]
		}
		c.shapes[row].write(out, c.scale(row))
		material.write(out)
	}
}

// writeOwnSprites writes a record for each row's Sprite, except for its angle.
//
// A record needs its image's slot, which is the image's number in the texture atlas. For speed, writeSprites and
// writeAllSprites look slots up only among the recent images. Each returns early at the first sprite whose image is not
// there. The loop here then adds that image, and resumes from that sprite, so every pass completes at least one sprite.
func (w *worker) writeOwnSprites(records spriteRecords, rows []int32, c *chunk) bool {
	for done := 0; done < len(rows); {
		if _, found := w.images.slot(&c.sprites[rows[done]].Image); !found {
			return false
		}
		if len(rows) == len(c.sprites) {
			done += writeAllSprites(records.From(done), c.sprites[done:], c.positions[done:], w.images.recent)
		} else {
			done += writeSprites(records.From(done), rows[done:], c.sprites, c.positions, w.images.recent)
		}
	}
	if c.scales != nil {
		stretchSprites(records, rows, c.sprites, c.scales, w.list.Images.Table)
	}
	if c.animations != nil {
		animateSprites(records, rows, c.animations)
	}
	return true
}

// writeSprites writes a record for each row, and returns how many it wrote. It stops at the first sprite whose
// image is not in recent, and leaves the caller to cache that image. Doing so here would put a function call in
// the loop, which could then no longer keep its variables in registers.
func writeSprites(records spriteRecords, rows []int32, sprites []Sprite, positions []engine.Position, recent *recentImages) int {
	positions = positions[:len(sprites)]
	for i, row := range rows {
		sprite := &sprites[row]
		out := records.At(i)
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
func writeAllSprites(records spriteRecords, sprites []Sprite, positions []engine.Position, recent *recentImages) int {
	positions = positions[:len(sprites)]
	for i := range sprites {
		sprite := &sprites[i]
		out := records.At(i)
		image := recent.at(&sprite.Image)
		if image.handle != sprite.Image {
			return i
		}
		slot := image.slot
		at := positions[i]
		out.X = at.X
		out.Y = at.Y
		out.Angle = 0
		sprite.write(out, slot)
	}
	return len(sprites)
}

// stretchSprites applies the rows' scales to their records.
func stretchSprites(records spriteRecords, rows []int32, sprites []Sprite, scales []engine.Scale, images []atlas.Entry) {
	scales = scales[:len(sprites)]
	for i, row := range rows {
		sprite := &sprites[row]
		out := records.At(i)
		stretch(out, sprite.size(sprite.texels(&images[out.Image])), scales[row])
	}
}

// animateSprites sets each row's record to the current frame of the row's animation.
func animateSprites(records spriteRecords, rows []int32, animations []Animation) {
	for i, row := range rows {
		// This is a fast path: until an animation passes its last frame, all playback modes show the same frame.
		if a := &animations[row]; a.Progress >= 0 && a.Progress+frameSlack < float64(a.Frames) {
			records.At(i).Frame = frameNumber(a.First + int(a.Progress+frameSlack))
		} else {
			a.write(records.At(i))
		}
	}
}

// write sets a record's frame, if the animation has frames.
func (a *Animation) write(out *batch.Sprite) {
	if a.Frames > 0 {
		out.Frame = frameNumber(a.frame())
	}
}

// writeOverlays writes a record for each overlay that has an image, except for its angle. rows has each row once for each
// of those.
func (w *worker) writeOverlays(records spriteRecords, rows []int32, c *chunk) bool {
	for i := 0; i < len(rows); {
		row := rows[i]
		for place := range maxOverlays {
			overlay := &c.overlays[row][place]
			sprite := &overlay.Sprite
			if sprite.Image.IsZero() {
				continue
			}
			slot, found := w.images.slot(&sprite.Image)
			if !found {
				return false
			}
			out := records.At(i)
			out.X = c.positions[row].X
			out.Y = c.positions[row].Y
			out.Angle = 0
			sprite.write(out, slot)
			if c.scales != nil {
				stretch(out, sprite.size(sprite.texels(&w.list.Images.Table[slot])), c.scales[row])
			}
			overlay.Animation.write(out)
			i++
		}
	}
	return true
}
