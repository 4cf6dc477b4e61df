// What the fragments of assets.md take for granted.
package given

type (
	Screen int
	Fired  struct{}
	Hit    struct {
		At    engine.Vec2
		Force float32
	}
)

const Title Screen = 0

var (
	app         *engine.App
	ship, tiles asset.Image
	theme, thud asset.Sound
)
