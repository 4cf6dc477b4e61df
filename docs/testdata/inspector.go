// What the fragments of inspector.md take for granted.
package given

var (
	app    *engine.App
	prefab *archetype.Prefab
)
