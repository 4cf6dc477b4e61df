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
func (m *Material) write(in *batch.Shape) {
	fill := m.Fill
	if m.Outline == (Color{}) && m.Glow == (Color{}) {
		fill = fill.orWhite()
	}
	in.Fill = batch.RGBA(fill)
	in.Outline = batch.RGBA(m.Outline)
	in.Glow = batch.RGBA(m.Glow)
	in.OutlineWidth = m.OutlineWidth
	in.GlowRadius = m.GlowRadius
	in.Opacity = 255 - channel(m.Fade)
}
