package render

import (
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// addShapes, like the others here, culls the scene's chunk for a view and writes the records of the rest.
func (s *scene) addShapes(view *batch.View, sight sight, shapes []Shape, materials []Material) {
	rows := s.cull(view, sight, func(row int) float32 {
		reach := shapes[row].reach(s.scale(row))
		if materials != nil {
			reach += 2 * abs(materials[row].GlowRadius)
		}
		return reach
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
		shapes[row].write(out, s.scale(int(row)))
		material.write(out)
	}
	s.enlist(view, rows, first, batch.ShapeWords)
}

func (s *scene) addSprites(view *batch.View, sight sight, sprites []Sprite, animations []Animation) {
	rows := s.cull(view, sight, func(row int) float32 {
		return sprites[row].reach(s.media.entry(&sprites[row].Image), s.scale(row))
	})
	records, first := s.list.Sprites(len(rows))
	records = records[:len(rows)]
	positions, media := s.positions, s.media
	for i, row := range rows {
		sprite, out := &sprites[row], &records[i]
		out.X, out.Y, out.Angle = positions[row].X, positions[row].Y, 0
		sprite.write(out, media.slot(&sprite.Image))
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

func (a *Animation) write(out *batch.Sprite) {
	if a.Frames > 0 {
		out.Frame = frameNumber(a.Frame())
	}
}

func (s *scene) addOverlays(view *batch.View, sight sight, overlays []Overlays, _ []Animation) {
	for place := range len(Overlays{}) {
		seen := s.cull(view, sight, func(row int) float32 {
			sprite := &overlays[row][place].Sprite
			return sprite.reach(s.media.entry(&sprite.Image), s.scale(row))
		})
		rows := seen[:0]
		for _, row := range seen {
			if !overlays[row][place].Sprite.Image.IsZero() {
				rows = append(rows, row)
			}
		}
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
