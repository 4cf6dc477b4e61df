// What the fragments of physics.md take for granted.
package given

var (
	app        *engine.App
	w          *archetype.World
	wall, door archetype.Entity
)
