package render

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// Material is the component that says how a [Shape] is painted. With none of
// its colours chosen, or with no Material, a shape is plain white. Lengths are
// in the shape's coordinates, and do not follow its scale.
type Material struct {
	Fill Color

	// Outline lies just inside the edge, over the fill. A width of zero is one
	// screen point at any zoom.
	Outline      Color
	OutlineWidth float32

	// Glow lies under the fill, and dies away within GlowRadius on both sides
	// of the edge. A dark one is a shadow.
	Glow       Color
	GlowRadius float32

	// Fade makes the whole shape transparent, from 0 (not at all) to 1 (invisible).
	Fade float32
}

// write copies the material into a shape's record, which is the shape's description in the draw list.
func (m *Material) write(record *batch.Shape) {
	fill := m.Fill
	if m.Outline == (Color{}) && m.Glow == (Color{}) {
		fill = fill.orWhite()
	}
	record.Fill = batch.RGBA(fill)
	record.Outline = batch.RGBA(m.Outline)
	record.Glow = batch.RGBA(m.Glow)
	record.OutlineWidth = m.OutlineWidth
	record.GlowRadius = m.GlowRadius
	record.Opacity = 255 - channel(m.Fade)
}
