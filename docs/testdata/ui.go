// What the fragments of ui.md take for granted.
package given

type (
	Settings struct{ Shake float32 }
	Resume   struct{}
	Upgrade  struct{ Name string }
)

const (
	Fire engine.Action = iota
	Up
	Down
)

var (
	s        *engine.System
	gui      *ui.GUI
	keys     input.Map
	bindings *input.Bindings
	portrait render.Sprite
)
