// What the fragments of text.md take for granted.
package given

var (
	app  *engine.App
	pen  render.Pen
	text string
	box  render.Rect

	level, seconds int
)
