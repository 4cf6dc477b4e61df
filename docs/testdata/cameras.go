// What the fragments of cameras.md take for granted.
package given

type (
	Player  struct{}
	Crashed struct{ Speed float32 }
)

var app *engine.App
