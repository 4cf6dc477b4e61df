//go:build !js

// Package save does not build for the browser.

package tween_test

import (
	"image/color"
	"path/filepath"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/engine/tween"
)

type lamp struct{ Glow tween.Tween[color.NRGBA] }

// slide keeps a tween in each kind of place: as a component, in a component's field, and as a local.
func slide(s *engine.System) func() {
	sliders := archetype.NewQuery3[engine.Position, tween.Tween[engine.Position], lamp](s)
	height := engine.Local[number](s)
	*height = number{To: 5, Seconds: 0.4, Easing: tween.InOutSine, PingPong: true, Repeat: tween.Forever}
	return func() {
		for row := range sliders.Rows() {
			position, path, lamp := row.Get()
			*position = path.Advance(s.Delta())
			position.Y += height.Advance(s.Delta())
			lamp.Glow.Advance(s.Delta())
		}
	}
}

func newGame(t *testing.T) *enginetest.Game {
	app := engine.New(engine.Options{Seed: 1, SyncTest: true})
	app.Add(engine.Update, slide)
	return enginetest.New(t, app)
}

func TestTweensAreRewoundAndSaved(t *testing.T) {
	game := newGame(t)
	door := game.Sim().Spawn(engine.Position{},
		tween.Tween[engine.Position]{To: engine.Position{X: 30}, Seconds: 1, Delay: 0.2, Easing: tween.OutBounce},
		lamp{tween.Tween[color.NRGBA]{To: color.NRGBA{R: 255, A: 255}, Seconds: 2, Easing: tween.InExpo}})
	game.Step(25)

	var snapshot engine.Snapshot
	must(t, snapshot.Take(game.App))
	file, err := save.Open(filepath.Join(t.TempDir(), "game.db"), "tweens")
	must(t, err)
	defer func() { must(t, file.Close()) }()
	_, err = file.Save(game.App, "slot")
	must(t, err)

	game.Step(47)
	want := game.Hash()
	position, _ := archetype.ReadOf[engine.Position](game.Sim()).Value(door)
	equal(t, "the position after 1.2 seconds", position, engine.Position{X: 30, Y: 5})

	must(t, snapshot.Restore(game.App))
	game.Step(47)
	equal(t, "the hash after a rewind", game.Hash(), want)

	loaded := newGame(t)
	losses, err := file.Load(loaded.App, "slot")
	must(t, err)
	equal(t, "losses", len(losses), 0)
	loaded.Step(47)
	equal(t, "the hash after a load", loaded.Hash(), want)
}
