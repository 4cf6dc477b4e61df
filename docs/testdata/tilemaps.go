// What the fragments of tilemaps.md take for granted.
package given

type (
	Drill struct{}
	Coin  struct{ Value int }
)

const Deadly physics.Category = 2

var (
	app         *engine.App
	guardPrefab *archetype.Prefab
)
