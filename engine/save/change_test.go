package save_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// carries checks that one version of a component loads as the next, which is then saved beside it.
func carries[Old, New any](t *testing.T, old Old, want New) {
	t.Helper()
	path := newPath(t)
	must(t, trySave(path, having(old, "Player"), "old"))
	build := func() *engine.App { return having(want, "Player") }
	must(t, trySave(path, build(), "new"))
	comesBack(t, path, "old", build)
	comesBack(t, path, "new", build)
	comesBack(t, path, "new", func() *engine.App { return having(old, "Player") })
}

func TestARefactoredComponentKeepsItsValues(t *testing.T) {
	type (
		HP    int
		Stats struct{ HP, Mana int }
		Hero  struct {
			Stats
			Name []byte
			Goal *engine.Vec2
		}
	)
	carries(t, struct{ Bag [3]int }{[3]int{1, 2, 3}}, struct{ Bag []int }{[]int{1, 2, 3}})
	carries(t, HP(7), struct{ Points int }{7})
	carries(t, HP(7), archetype.NewBuffer(HP(7)))
	carries(t, struct {
		HP, Mana int
		Name     string
		Goal     engine.Vec2
	}{1, 2, "Ann", engine.Vec2{X: 3}}, Hero{Stats{1, 2}, []byte("Ann"), &engine.Vec2{X: 3}})
}

func TestASaveMovesOnToANewTickRate(t *testing.T) {
	build := func(rate int) *engine.App {
		app := engine.New(engine.Options{TickRate: rate})
		archetype.Of[engine.Timer](app.Sim())
		return app
	}
	path := newPath(t)
	old := build(60)
	e := old.Sim().Spawn(engine.Timer{Length: 60, Elapsed: 30}, engine.Position{}, engine.Velocity{X: 120})
	must(t, old.Tick())
	must(t, trySave(path, old, "a"))

	app := build(120)
	refused(t, path, app, "60 ticks a second, and this app 120", "File.LoadRetimed")
	losses, err := open(t, path).LoadRetimed(app, "a")
	must(t, err)
	equal(t, "the losses", losses, nil)
	must(t, app.Tick())
	equal(t, "the tick", app.Ticks(), 2)
	equal(t, "the timer", *archetype.Of[engine.Timer](app.Sim()).Get(e), engine.Timer{Length: 120, Elapsed: 60})
	equal(t, "the position", archetype.Of[engine.Position](app.Sim()).Get(e).X, 3)

	must(t, trySave(path, app, "a"))
	must(t, tryLoad(path, build(120), "a"))
}
