// What the fragments of ui.md take for granted.
package given

type (
	Settings struct{ Volume float32 }
	Resume   struct{}
)

const Fire engine.Action = 0

var (
	gui      *ui.GUI
	keys     input.Map
	bindings *input.Bindings
)
