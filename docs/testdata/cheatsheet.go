// What the fragments of cheatsheet.md take for granted.
package given

type (
	Score   struct{}
	Hit     struct{}
	Restart struct{}
	Frozen  struct{}
	Health  struct{ Points int }
	Screen  int
)

const (
	Title Screen = iota
	Playing
)

const Jump engine.Action = 0

var (
	app               *engine.App
	s                 *engine.System
	ship              archetype.Entity
	Steer, BuildLevel func(*engine.System) func()
)
