// What the fragments of menus.md take for granted.
package given

type (
	Stage   int
	Start   struct{}
	Resume  struct{}
	ToTitle struct{}
)

const (
	Title Stage = iota
	Paused
)

var app *engine.App
