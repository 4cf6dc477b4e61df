package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

func TestMenuKeys(t *testing.T) {
	keys := []input.Key{input.KeyP, input.Key1, input.Key2, input.Key3, input.KeyEscape, input.KeyQ}
	for state, after := range map[GameState][]GameState{
		Running: {Paused, Running, Running, Running, Running, Running},
		Paused:  {Running, Running, Restarted, Terminated, Terminated, Terminated},
		Over:    {Over, Restarted, Terminated, Over, Terminated, Terminated},
	} {
		for i, key := range keys {
			g := presented(t, quiet(2, 0), func(r *Rules) { r.Match.Time = 0.2 })
			g.await(Running)
			if state == Paused {
				g.tap(input.KeyP)
			}
			g.await(state)
			g.tap(key)
			equal(t, fmt.Sprintf("%v in %v", key, state), g.state.Current(), after[i])
		}
	}
}

func TestTheLastMenuSaysWhoWonAndHow(t *testing.T) {
	hunters := &Hunters{Seats: []Hunter{
		{Controller: Controller{Human: localSeat}, Player: Player{Pickups: 1}},
		{Controller: Controller{Human: nobody}, Player: Player{Pickups: 14}, Name: "Lynx", Stash: 120.5},
	}}
	for outcome, want := range map[Outcome]string{
		{0, ByStash}:     "You win!: First to fill a stash, in one pickup.",
		{1, ByStash}:     "Lynx wins: First to fill a stash, in 14 pickups.",
		{1, ByTime}:      "Lynx wins: Time is up, and the largest stash is 120.",
		{nobody, ByTime}: "A draw: No one stash is the largest.",
	} {
		m := overBanner(outcome, hunters)
		equal(t, "the menu", m.heading+": "+m.detail, want)
	}
}

func TestDrivingKeys(t *testing.T) {
	for key, want := range map[input.Key]Helm{
		input.KeyW: {1, 0}, input.KeyArrowUp: {1, 0},
		input.KeyA: {0, 1}, input.KeyArrowLeft: {0, 1},
		input.KeyD: {0, -1}, input.KeyArrowRight: {0, -1},
		input.KeyS: {}, input.MouseLeft: {},
	} {
		g := presented(t, quiet(1, 0))
		g.await(Running)
		g.tap(key)
		near(t, key.String()+": speed", get[engine.Velocity](g, g.collector(0)).Vec().Len(), 37.5*want.Speed, 1e-3)
		near(t, key.String()+": turn", g.spin(0), fullTurn*want.Turn, 1e-3)
	}
}

func TestCheatKeys(t *testing.T) {
	g := presented(t, watched, quiet(3, 1))
	g.await(Running)
	hunters := engine.Resource[Hunters](g.View())
	for _, step := range []struct {
		key  input.Key
		want string
	}{{input.KeyF5, "[0]"}, {input.KeyF7, "[1]"}, {input.KeyF6, "[]"}, {input.KeyF5, "[0]"}, {input.KeyF8, "[2]"}} {
		g.tap(step.key)
		equal(t, "the human after "+step.key.String(), humanSeats(g), step.want)
	}
	equal(t, "the human's collector is marked", hunters.Local().Possessed, true)
	g.tap(input.KeyF10)
	equal(t, "the bounty and a collector live", [2]bool{get[Respawn](g, all[Bounty](g)[0]).Alive(), g.life(2).Alive()}, [2]bool{false, true})
	g.tap(input.KeyF9)
	equal(t, "the collector lives, or is still marked", g.life(2).Alive() || hunters.Local().Possessed, false)
}

func TestTheListOfBodiesIsReadable(t *testing.T) {
	for _, cheats := range []bool{true, false} {
		g := presented(t, func(r *Rules) { r.Cheats = cheats })
		g.Step(3)
		g.tap(input.KeyF11)
		text := strings.Join(strings.Fields(g.console.String()), " ")
		for _, want := range []string{
			"32 bodies at tick 3", "collector dynamic 75.0, 0.0 90° 0.0, 0.0 polygon of 3",
			"polygon of 3, polygon of 8 (sensor), box 3.00×18.75 (sensor)", "stash static", "wall static", "bounty dynamic",
		} {
			equal(t, fmt.Sprintf("%q with cheats %v", want, cheats), strings.Contains(text, want), cheats)
		}
	}
}

func TestMinimisingPausesUntilThePlayerResumes(t *testing.T) {
	g := presented(t)
	screen := engine.Resource[render.Screen](g.View())
	screen.Minimized = true
	g.await(Paused)
	screen.Minimized = false
	g.Step(5)
	equal(t, "the title", strings.HasPrefix(screen.Title, "BountyHunter Demo - paused - "), true)
}

func TestRestartsLeakNoCameraAndNoEffect(t *testing.T) {
	g := presented(t, watched, quiet(8, 12))
	created := enginetest.Record[render.CameraCreated](g.View())
	destroyed := enginetest.Record[render.CameraDestroyed](g.View())
	for range 3 {
		g.await(Running)
		g.tap(input.KeyF9)
		equal(t, "effects are showing", g.particles.Count() > 8*crashSparks, true)
		g.tap(input.KeyP)
		g.tap(input.Key2)
		equal(t, "entities in the presentation", g.View().Len(), 1)
		equal(t, "particles", g.particles.Count(), 0)
	}
	g.Step(1)
	g.tap(input.KeyP)
	g.tap(input.KeyQ)
	equal(t, "cameras made and destroyed in the last frame shown", [2]int{len(created()), len(destroyed())}, [2]int{4, 3})
	g.exit()
	equal(t, "cameras destroyed at the end", len(destroyed()), 4)
}

func TestALoadLeavesNothingOfTheMatchBeforeOnTheScreen(t *testing.T) {
	small := start(t, newApp(engine.Options{Seed: 2}, watched, quiet(2, 0), func(r *Rules) { r.Match.Bounds = 50 }))
	small.Step(second)
	var snapshot engine.Snapshot
	g := presented(t, watched, quiet(8, 12))
	g.await(Running)
	g.Step(second)
	g.tap(input.KeyF9)
	g.tap(input.KeyF5)
	g.Step(4 * second)
	// The presentation has yet to hear of these crashes, in seats that the other match lacks.
	g.Command(localSeat, KillCollectors{})
	g.Command(localSeat, ShiftControl{1})
	if err := errors.Join(g.Tick(), snapshot.Take(small.App), snapshot.Restore(g.App)); err != nil {
		t.Fatal(err)
	}
	g.Step(1)

	equal(t, "entities in the presentation", g.View().Len(), 1)
	for camera := range archetype.NewQuery1[render.Camera](g.View()).All() {
		equal(t, "the camera's extent", camera.Extent.X, 2*(50+viewMargin))
	}
	equal(t, "the marks", *engine.ReadResource[possessedSeats](g.View()), possessedSeats{})
	equal(t, "particles", g.particles.Count(), 0)
}

func TestParticlesAndCaptionsStandStillInAPause(t *testing.T) {
	g := presented(t, watched, quiet(8, 12))
	g.await(Running)
	g.StepUntil(10*second, func() bool { return g.View().Len() > 1 })
	g.frames(1)
	g.tap(input.KeyP)
	particles := g.particles.Count()
	g.frames(3 * second)
	equal(t, "particles", g.particles.Count(), particles)
	equal(t, "particles and a caption are left", particles > 0 && g.View().Len() > 1, true)
}

// frames is Step with real time passing too, by which effects age.
func (g *rig) frames(n int) {
	g.t.Helper()
	for range n {
		if err := g.Frame(g.Period()); err != nil {
			g.t.Fatal(err)
		}
	}
}

func TestEachMovingCollectorLeavesATrail(t *testing.T) {
	g := presented(t, watched, quiet(1, 0))
	g.await(Running)
	g.frames(second)
	near(t, "the dots of 0.7 s at 37.5 units a second", float32(g.particles.Count()), 0.7*37.5*trailDensity, 3)
}

func TestTheSettingTurnsSparksAndShakingOff(t *testing.T) {
	crash := func(effects bool) (particles, shakes int) {
		g := presented(t, quiet(2, 0))
		engine.Resource[Settings](g.View()).Effects = effects
		shaken := enginetest.Record[render.Shake](g.View())
		g.await(Running)
		g.tap(input.KeyF9)
		g.Step(1)
		return g.particles.Count(), len(shaken())
	}
	plainParticles, plainShakes := crash(false)
	particles, shakes := crash(true)
	equal(t, "the sparks and blasts of two crashes", particles-plainParticles, 2*(crashSparks+1))
	equal(t, "shakes with and without the setting", [2]int{shakes, plainShakes}, [2]int{2, 0})
}

func TestThePresentationChangesNothingAndItsEffectsEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("draws a whole match")
	}
	t.Parallel()
	bare := start(t, newApp(engine.Options{Seed: 1}, watched))
	shown := presented(t, watched)
	shown.tap(input.KeyF2)
	bare.await(Over)
	shown.frames(int(bare.Ticks()-shown.Ticks()) + 2*second)
	bare.Step(2 * second)
	equal(t, "the hash", shown.Hash(), bare.Hash())
	equal(t, "effects", archetype.NewQuery1[Caption](shown.View()).Count()+shown.particles.Count(), 0)
}

func TestAnyWindowShowsTheWholeArenaUnstretchedAndUncovered(t *testing.T) {
	g := presented(t, func(r *Rules) { r.Players = 64 })
	screen := engine.Resource[render.Screen](g.View())
	layout := engine.Resource[Layout](g.View())
	sides := []float32{1, 120, 300, 480, 700, 768, 1024, 1080, 1920, 3840}
	for _, width := range sides {
		for _, height := range sides {
			screen.Size = engine.Vec2{X: width, Y: height}
			g.Step(1)
			if min(width, height) == 1 {
				continue // it need only not fail
			}
			what := fmt.Sprintf("in %v×%v, ", width, height)
			low := screen.ToScreen(engine.Vec2{X: -77.25, Y: 77.25})
			high := screen.ToScreen(engine.Vec2{X: 77.25, Y: -77.25})
			near(t, what+"the arena's height", high.Y-low.Y, high.X-low.X, 0.01)
			equal(t, what+"the arena is in view", low.X >= 0 && low.Y >= 0 && high.X <= width && high.Y <= height, true)
			equal(t, what+"the arena is large", high.X-low.X > 0.6*min(width, height), true)
			for _, r := range []rect{layout.Clock, layout.Scores, layout.Help} {
				equal(t, what+"the board is in view", r.X >= 0 && r.Y >= 0 && r.X+r.W <= width && r.Y+r.H <= height, true)
				equal(t, what+"the board is clear of the arena", r.X >= high.X || r.Y+r.H <= low.Y, true)
			}
			table := fitTable(layout.Scores, 8, layout.Unit)
			equal(t, what+"eight scores fit", table.columns*table.rows >= 8, true)
		}
	}
}

func TestSeatsHaveTheirOwnNamesAndColours(t *testing.T) {
	names := map[string]bool{"": true}
	colors := map[render.Color]bool{}
	for seat := range engine.MaxSeats {
		names[seatNames[seat]], colors[seatColor(seat)] = true, true
	}
	equal(t, "names and colours", [2]int{len(names) - 1, len(colors)}, [2]int{64, 64})
}
