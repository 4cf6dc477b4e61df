// What the fragments of sound.md take for granted.
package given

type (
	Fired struct{}
	Hit   struct {
		At    engine.Vec2
		Force float32
	}
)

var (
	app         *engine.App
	theme, thud asset.Sound
)
