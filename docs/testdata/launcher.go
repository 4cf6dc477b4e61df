// What the fragments of launcher.md take for granted.
package given

type Records struct{ Best int }

var (
	app   *engine.App
	s     *engine.System
	gui   *ui.GUI
	round struct{ Score int }
)
