package render

import "github.com/colonnade-engine/colonnade/engine"

// MeasureSprite returns the width and height that [Pen.Sprite] takes up, in the pen's units. An image that is
// still loading counts as one texel, and one that is missing as the placeholder.
func (p Pen) MeasureSprite(sprite Sprite) engine.Vec2 {
	size := p.canvas.assets.size(&sprite)
	return engine.Vec2{X: abs(size.X), Y: abs(size.Y)}
}
