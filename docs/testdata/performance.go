// What the fragments of performance.md take for granted.
package given

type (
	Position struct{ X, Y float64 }
	Missile  struct{ Target archetype.Entity }
)

func (m *Missile) steer(to Position) {}

var (
	missiles  *archetype.Query1[Missile]
	positions archetype.ReadHandle[Position]
	targets   []archetype.Entity
)
