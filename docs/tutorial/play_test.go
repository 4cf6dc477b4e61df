package main

import (
	"io"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const homeX = 40 // where the map has the hero

// player plays with the moves that a person has.
type player struct {
	*enginetest.Game
	heroes *archetype.Query2[Hero, engine.Position]
}

func play(g *enginetest.Game) player {
	g.Step(1) // the first tick spawns the map's objects
	return player{g, archetype.NewQuery2[Hero, engine.Position](g.Sim(), archetype.Read[Hero](), archetype.Read[engine.Position]())}
}

func (p player) hero() (archetype.Entity, engine.Position) {
	row, _ := p.heroes.Single()
	_, at := row.Get()
	return row.Entity(), *at
}

func (p player) at() engine.Position {
	_, at := p.hero()
	return at
}

func (p player) ground() (physics.Touch, bool) {
	e, _ := p.hero()
	return physics.SpaceOf(p.Sim()).Ground(e)
}

func (p player) standing() bool {
	_, ok := p.ground()
	return ok
}

func (p player) purse() Purse { return *engine.ReadResource[Purse](p.Sim()) }

// lift returns where the lift is that goes sideways, or the other.
func (p player) lift(sideways bool) (at engine.Position) {
	for lift, position := range archetype.NewQuery2[Lift, engine.Position](p.Sim(), archetype.Read[Lift](), archetype.Read[engine.Position]()).All() {
		if (lift.Across != 0) == sideways {
			at = *position
		}
	}
	return at
}

func (p player) runTo(x float32) {
	p.Press(0, Right)
	p.StepUntil(200, func() bool { return p.at().X >= x })
	p.Release(0, Right)
}

// jumpTo jumps, moves right as far as x, and lands.
func (p player) jumpTo(x float32) {
	p.StepUntil(100, p.standing)
	p.Press(0, Jump)
	p.Step(2)
	p.runTo(x)
	p.StepUntil(100, p.standing)
	p.Release(0, Jump)
	p.Step(1)
}

// board goes from the start to the first lift.
func (p player) board() {
	p.runTo(90)
	p.jumpTo(135)
	p.runTo(185)
	p.StepUntil(400, func() bool { return p.lift(true).X < 230 })
	p.jumpTo(225)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func closeAtEnd(t *testing.T, c io.Closer) {
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
}

func TestEveryCoinCanBeTaken(t *testing.T) {
	p := play(start(t))
	p.board()
	for _, x := range []float32{250, 282, 314} {
		p.StepUntil(200, func() bool { return p.at().X > x && p.standing() })
		p.Tap(0, Jump)
		p.Step(2)
	}
	p.StepUntil(200, func() bool { return p.at().X > 350 })
	p.jumpTo(410)
	p.runTo(425)
	p.jumpTo(445)
	p.jumpTo(472)
	p.runTo(505)
	p.StepUntil(400, func() bool { return p.lift(false).Y < 45 })
	p.jumpTo(560)
	p.StepUntil(400, func() bool { return p.at().Y > 144 })
	p.jumpTo(615)
	p.runTo(700)
	if got := p.purse(); got != (Purse{10}) {
		t.Errorf("the purse is %+v", got)
	}
	for at := range archetype.NewQuery1[engine.Position](p.Sim(), archetype.With[Coin]()).All() {
		t.Errorf("a coin is left at %v", *at)
	}
}

func TestALiftCarriesTheHeroOnAfterASave(t *testing.T) {
	p := play(start(t))
	p.board()
	from, seat := p.at().X, p.at().X-p.lift(true).X
	p.Step(60)

	file := must(save.Open(filepath.Join(t.TempDir(), "game.db"), "platformer"))(t)
	closeAtEnd(t, file)
	must(file.Save(p.App, "ride"))(t)
	loaded := start(t)
	if losses := must(file.Load(loaded.App, "ride"))(t); len(losses) > 0 {
		t.Error(losses)
	}
	p.Step(60)
	loaded.Step(60)
	if p.Hash() != loaded.Hash() {
		t.Error("the loaded game went another way")
	}
	if slip := p.at().X - p.lift(true).X - seat; p.at().X < from+100 || math.Abs(float64(slip)) > 2 {
		t.Errorf("the hero rode from %v to %v, and slipped by %v", from, p.at(), slip)
	}
}

func TestAFallLeadsHome(t *testing.T) {
	p := play(start(t))
	p.Press(0, Left)
	p.StepUntil(100, func() bool { return p.at().Y < 0 })
	p.Release(0, Left)
	p.StepUntil(100, p.standing)
	if at := p.at(); at.X != homeX {
		t.Errorf("the hero is at %v", at)
	}
}

func TestKeysSoundCameraAndMenu(t *testing.T) {
	app := launcher.NewApp(game(), engine.Options{})
	closeAtEnd(t, app)
	asset.Install(app).OnError(func(err error) { t.Error(err) })
	speaker := audio.Install(app).Connect(48000)
	app.SetChecked(true)
	saves, loads := enginetest.Record[launcher.Save](app.View()), enginetest.Record[launcher.Load](app.View())
	p, keys := play(enginetest.New(t, app)), input.DevicesOf(app)
	tap := func(all ...input.Key) {
		for _, key := range all {
			keys.Tap(key)
			p.Step(2)
		}
	}
	choose := func(label string) {
		t.Helper()
		if tap(input.KeyEscape); app.TimeScale() != 0 {
			t.Fatal("Escape did not pause")
		}
		for range 5 {
			if focused, _ := ui.Of(app.View()).Focused(); focused != label {
				tap(input.KeyArrowDown)
			}
		}
		if tap(input.KeyEnter); app.TimeScale() != 1 {
			t.Fatal(label, "did not resume")
		}
	}

	keys.Press(input.KeyArrowRight)
	p.StepUntil(60, func() bool { return p.purse().Coins == 1 })
	keys.ReleaseAll()
	p.Step(1)
	samples := make([]float32, 2000)
	if speaker.Mix(samples); slices.Max(samples) < 0.1 {
		t.Error("the coin made no sound")
	}

	choose("Save")
	choose("Load")
	if len(saves()) != 1 || len(loads()) != 1 {
		t.Errorf("the launcher was asked for %d saves and %d loads", len(saves()), len(loads()))
	}
	choose("Restart")
	camera, _ := archetype.NewQuery1[render.Follow](app.View()).Single()
	if hero, at := p.hero(); p.purse() != (Purse{}) || at.X != homeX || camera.Get().Target != hero {
		t.Errorf("after a restart the hero %v is at %v with %+v, and the camera follows %v", hero, at, p.purse(), camera.Get().Target)
	}
}
