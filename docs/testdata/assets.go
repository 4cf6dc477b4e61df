// What the fragments of assets.md take for granted.
package given

type Screen int

const Title Screen = 0

var (
	app         *engine.App
	ship, tiles asset.Image
	theme       asset.Sound
)
