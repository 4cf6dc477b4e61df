// What the fragments of physics.md take for granted.
package given

var (
	w          *archetype.World
	wall, door archetype.Entity
)
