// What the fragments of cameras.md take for granted.
package given

type (
	Player  struct{}
	Enemy   struct{}
	Crashed struct{ Speed float32 }
)

var app *engine.App
