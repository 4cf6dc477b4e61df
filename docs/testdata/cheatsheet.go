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

const (
	Jump engine.Action = iota
	Left
	Right
	Down
	Up
)

var (
	app *engine.App
	s   *engine.System

	heroAt engine.Vec2
)

func Steer(*engine.System) func()      { return func() {} }
func Chase(*engine.System) func()      { return func() {} }
func BuildLevel(*engine.System) func() { return func() {} }

func Shoot(s *engine.System) func() {
	engine.AnalogOf(s)
	return func() {}
}
