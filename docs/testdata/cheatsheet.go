// What the fragments of cheatsheet.md take for granted.
package given

type (
	Score   struct{ Points int }
	Hit     struct{ Damage int }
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
	app *engine.App
	s   *engine.System
)

func Steer(*engine.System) func()      { return func() {} }
func Chase(*engine.System) func()      { return func() {} }
func BuildLevel(*engine.System) func() { return func() {} }
