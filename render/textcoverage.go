package render

// CanDraw reports whether a style's fonts have every letter and symbol of a text, so that a game can show
// something else in place of boxes. It does not look at spaces, marks and control characters.
func (p Pen) CanDraw(text string, style TextStyle) bool {
	return p.canvas.assets.fonts.font(style.Font, style.Bold).Covers(text)
}
