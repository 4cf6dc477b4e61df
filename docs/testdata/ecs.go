// What the fragments of ecs.md take for granted.
package given

type (
	Position struct{ X, Y float32 }
	Velocity struct{ X, Y float32 }
	Health   struct{ Points int }
	Frozen   struct{}
	Gun      struct{}
)

var (
	w         *archetype.World
	gun, ship archetype.Entity
)
