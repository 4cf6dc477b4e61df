package input_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestAKeyTappedDuringAPauseReachesMenusButNotTheGame(t *testing.T) {
	const jump engine.Action = 0
	app := engine.New(engine.Options{})
	input.Install(app)
	input.Bind(app, 0, input.Map{jump: {input.KeySpace}})
	var jumps, heard int
	app.Add(engine.Update, func(s *engine.System) func() {
		return func() {
			if s.Input(0).Pressed.Has(jump) {
				jumps++
			}
		}
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		keys := engine.NewReader[input.KeyDown](s)
		return func() {
			for range keys.All() {
				heard++
			}
		}
	})
	playAt := func(scale float64) {
		app.SetTimeScale(scale)
		for range 10 {
			if err := app.Frame(app.Period()); err != nil {
				t.Fatal(err)
			}
		}
	}

	input.DevicesOf(app).Tap(input.KeySpace)
	playAt(0)
	playAt(1)
	if jumps != 0 || heard != 1 {
		t.Errorf("the game jumped %d times and the presentation heard %d presses, want 0 and 1", jumps, heard)
	}
	input.DevicesOf(app).Tap(input.KeySpace)
	playAt(1)
	if jumps != 1 {
		t.Errorf("a tap after the pause made %d jumps", jumps)
	}
}
