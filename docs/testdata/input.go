// What the fragments of input.md take for granted.
package given

const (
	Jump engine.Action = iota
	Left
	Right
	Down
	Up
)

var (
	app      *engine.App
	s        *engine.System
	state    *input.State
	bindings *input.Bindings
	keys     input.Map
	waiting  bool
	players  int
	screen   *render.Screen
	heroAt   engine.Vec2
)
