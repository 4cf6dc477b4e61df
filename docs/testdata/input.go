// What the fragments of input.md take for granted.
package given

const Jump engine.Action = 0

var (
	app      *engine.App
	s        *engine.System
	state    *input.State
	bindings *input.Bindings
	keys     input.Map
	waiting  bool
)
