package render

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// addCoats gives a text, whose size is set, the style's outline and shadow.
func (s *TextStyle) addCoats(t *batch.Text) {
	if s.OutlineWidth > 0 || s.OutlineWidth == 0 && s.Outline.A != 0 {
		t.Outline = batch.RGBA(s.Outline.orBlack())
		t.OutlineWidth = s.OutlineWidth / t.Size
	}
	if s.ShadowOffset.X != 0 || s.ShadowOffset.Y != 0 || s.Shadow.A != 0 {
		t.Shadow = batch.RGBA(s.Shadow.orBlack())
		t.ShadowOffset = s.ShadowOffset.Mul(1 / t.Size)
	}
}

// orBlack returns c, or black if no colour was chosen.
func (c Color) orBlack() Color {
	if c == (Color{}) {
		return Color{A: 255}
	}
	return c
}
