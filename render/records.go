package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// addShapes, like the others here, culls the scene's chunk for a view and writes the records of the rest.
func (s *scene) addShapes(view *batch.View, sight sight, shapes []Shape, materials []Material) {
	rows := s.cull(view, sight, func(rows []int32, reaches []float32) {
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
	s.enlist(view, rows, first, batch.ShapeWords)
}

func (s *scene) addSprites(view *batch.View, sight sight, sprites []Sprite, animations []Animation) {
	rows := s.cull(view, sight, func(rows []int32, reaches []float32) {
		for i, row := range rows {
			reaches[i] = s.media.reach(&sprites[row], s.scale(row))
		}
	})
	records, first := s.list.Sprites(len(rows))
	records = records[:len(rows)]
	for done := 0; done < len(rows); {
		s.media.slot(&sprites[rows[done]].Image)
		done += writeSprites(records[done:], rows[done:], sprites, s.positions, &s.media.recent)
	}
	if rotations := s.rotations; rotations != nil {
		for i, row := range rows {
			records[i].Angle = rotations[row].Angle
		}
	}
	if scales := s.scales; scales != nil {
		for i, row := range rows {
			sprites[row].stretch(&records[i], &s.list.Images.Table[records[i].Image], scales[row].Vec())
		}
	}
	if animations != nil {
		for i, row := range rows {
			animations[row].write(&records[i])
		}
	}
	s.enlist(view, rows, first, batch.SpriteWords)
}

// writeSprites stops at an image that is not recent, and returns how many rows it has done.
// With no call in it, its loop stays in registers.
func writeSprites(records []batch.Sprite, rows []int32, sprites []Sprite, positions []engine.Position, recent *recentImages) int {
	records, positions = records[:len(rows)], positions[:len(sprites)]
	for i, row := range rows {
		sprite, out := &sprites[row], &records[i]
		image := recent.at(&sprite.Image)
		if image.handle != sprite.Image {
			return i
		}
		out.X, out.Y, out.Angle = positions[row].X, positions[row].Y, 0
		sprite.write(out, image.slot)
	}
	return len(rows)
}

func (a *Animation) write(out *batch.Sprite) {
	if a.Frames > 0 {
		out.Frame = frameNumber(a.frame())
	}
}

func (s *scene) addOverlays(view *batch.View, sight sight, overlays []Overlays, _ []Animation) {
	for place := range len(Overlays{}) {
		rows := s.cull(view, sight, func(rows []int32, reaches []float32) {
			for i, row := range rows {
				reaches[i] = s.media.reach(&overlays[row][place].Sprite, s.scale(row))
			}
		})
		rows = s.keep(rows, func(row int32) bool { return !overlays[row][place].Sprite.Image.IsZero() })
		records, first := s.list.Sprites(len(rows))
		for i, row := range rows {
			overlay, out := &overlays[row][place], &records[i]
			out.X, out.Y, out.Angle = s.positions[row].X, s.positions[row].Y, 0
			if s.rotations != nil {
				out.Angle = s.rotations[row].Angle
			}
			overlay.Sprite.write(out, s.media.slot(&overlay.Sprite.Image))
			if s.scales != nil {
				overlay.Sprite.stretch(out, &s.list.Images.Table[out.Image], s.scales[row].Vec())
			}
			overlay.Animation.write(out)
		}
		s.enlist(view, rows, first, batch.SpriteWords)
	}
}
