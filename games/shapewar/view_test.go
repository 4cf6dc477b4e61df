package main

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// earn has a cube shot down, and waits for its points.
func (g *rig) earn() {
	g.drop(Green, 100, 200, 0)
	g.hover(100, 200)
	g.Step(63)
}

func (g *rig) lose() {
	g.round.Lives = 1
	g.drop(Red, 50, -1, 0)
	g.Step(1)
}

func TestTheMenusLeadEverywhere(t *testing.T) {
	g := presented(t)
	g.choose("Play")
	equal(t, "the shot that Enter did not fire", len(all[Ball](g)), 1)
	for _, key := range []input.Key{input.KeyP, input.KeyEscape} {
		g.press(key)
		equal(t, "the focus after "+key.String(), g.focus(), "Resume")
		g.press(key)
		equal(t, "paused after it again", g.paused(), false)
	}
	g.press(input.KeyArrowLeft, input.KeyP)
	g.choose("Restart")
	equal(t, "the launcher after a restart", g.launcherX(), 160)

	g.lose()
	g.press(input.KeySpace, input.KeySpace)
	equal(t, "a last shot leaves the game over", g.round.Over, true)
	g.Step(gameOverDelay)
	g.choose("Play again")
	equal(t, "lives", g.round.Lives, 5)

	engine.Resource[render.Screen](g.View()).Minimized = true
	g.Step(2)
	g.choose("Title")
	equal(t, "the scene", g.stage(), Title)
	g.choose("Quit")
	equal(t, "the game has quit", g.Done(), true)
}

func TestAGamepadIsEnough(t *testing.T) {
	g := presented(t)
	devices := input.DevicesOf(g.App)
	pad, _ := devices.Connect("a pad", "a model")
	press := func(buttons ...input.Key) {
		for _, button := range buttons {
			devices.SetButton(pad, button, true)
			devices.SetButton(pad, button, false)
			g.Step(4)
		}
	}
	press(input.GamepadA, input.GamepadA, input.GamepadLeft)
	devices.SetAxis(pad, input.LeftX, 1)
	g.Step(3)
	devices.SetAxis(pad, input.LeftX, 0)
	press(input.GamepadStart)
	equal(t, "balls, the launcher, paused", fmt.Sprint(len(all[Ball](g)), g.launcherX(), g.paused()), "2 170 true")
	press(input.GamepadB)
	equal(t, "paused after B", g.paused(), false)
}

func TestSettingsWorkAtOnceAndAreKept(t *testing.T) {
	g := presented(t)
	keeps := enginetest.Record[launcher.Keep](g.View())
	settings := engine.Resource[Settings](g.View())
	g.choose("Settings")
	g.press(input.KeyArrowLeft, input.KeyArrowDown, input.KeyHome)
	equal(t, "the volumes", settings.Volume, Volumes{Effects: 0.7})
	g.choose("Fire")
	g.press(input.KeyP, input.KeyEscape)
	equal(t, "fire and pause", fmt.Sprint(settings.Keys.Fire[0], settings.Keys.Pause[0]), "P Space")
	equal(t, "requests to keep", len(keeps()), 1)

	g.choose("Play")
	g.press(input.KeyP, input.KeySpace)
	equal(t, "balls, and paused", fmt.Sprint(len(all[Ball](g)), g.paused()), "2 true")
	g.choose("Settings")
	g.choose("Defaults")
	g.choose("Back")
	equal(t, "the settings", fmt.Sprint(*settings), fmt.Sprint(defaults()))
	equal(t, "still paused", g.paused(), true)
}

func TestAKeyHasOneJob(t *testing.T) {
	s := defaults()
	equal(t, "the objection to the defaults", s.validate(), nil)
	s.Keys.Fire = []input.Key{input.KeyA}
	equal(t, "the objection", fmt.Sprint(s.validate()), "must be without A while keys.left has it, not [A]")
}

func TestTheBestScoreIsAPersonsAndNoPartOfTheSimulation(t *testing.T) {
	g := presented(t).clearSky()
	keeps := enginetest.Record[launcher.Keep](g.View())
	records := engine.Resource[Records](g.View())
	standing := engine.Resource[Standing](g.View())
	before := g.Hash()
	records.Best = 1
	equal(t, "the hash", g.Hash(), before)
	g.earn()
	equal(t, "a tie is a new best", standing.NewBest, false)
	g.earn()
	g.lose()
	equal(t, "the best, new, requests to keep", fmt.Sprint(records.Best, standing.NewBest, len(keeps())), "2 true 1")

	g.order(Start)
	engine.Resource[Pilot](g.Sim()).Computer = true
	g.round.Score = 50
	g.Step(1)
	equal(t, "after the computer", fmt.Sprint(records.Best, standing.NewBest), "2 false")
}

func TestRunsAtTheSameTimeKeepTheHigherBestScore(t *testing.T) {
	for _, scores := range [][2]int{{3, 9}, {9, 3}} {
		ours := Records{scores[0]}
		ours.Merge(Records{scores[1]})
		equal(t, fmt.Sprint(scores), ours.Best, 9)
	}
}

func TestThePresentationFollowsALoad(t *testing.T) {
	g := presented(t).clearSky()
	var playing, over engine.Snapshot
	must(t, playing.Take(g.App))
	g.earn()
	g.lose()
	g.Step(gameOverDelay)
	must(t, over.Take(g.App))
	effects := archetype.NewQuery1[render.Fleeting](g.View())
	equal(t, "effects are showing", effects.Count() > 0, true)
	g.choose("Title")
	g.choose("Settings")

	must(t, playing.Restore(g.App))
	g.Step(2)
	equal(t, "the focus in play", g.focus(), "")
	equal(t, "effects", effects.Count(), 0)
	equal(t, "the best score", engine.Resource[Records](g.View()).Best, 1)
	g.press(input.KeyD)
	equal(t, "the launcher", g.launcherX(), 165)

	must(t, over.Restore(g.App))
	g.Step(1)
	equal(t, "the focus once over", g.focus(), "Play again")
}

func TestEffectsEndInTimeOrWithANewRound(t *testing.T) {
	app := launched(t, defaults())
	var particles *render.Particles
	app.Add(engine.Draw, func(s *engine.System) func() {
		particles = render.ParticlesOf(s)
		return func() {}
	})
	g := start(t, app).clearSky()
	points := archetype.NewQuery1[render.Text](g.View())
	shown := func() string { return fmt.Sprint(points.Count(), particles.Count()) }
	scoreAndLand := func() {
		g.earn()
		g.drop(Red, 50, -1, 0)
		g.Step(2)
		equal(t, "the points, and the spark with the impact", shown(), "1 2")
	}

	scoreAndLand()
	for range second {
		must(t, g.Frame(g.Period())) // no time passes in the frames of Step
	}
	equal(t, "after a second", shown(), "0 0")
	scoreAndLand()
	g.order(Start)
	equal(t, "in a new round", shown(), "0 0")
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	settings := defaults()
	settings.Watch = true
	g := start(t, launched(t, settings))
	must(t, asset.Install(g.App).Load(tune, fireSound, hitSound, explosionSound, landingSound, endSound))
	g.round.Ticks, g.round.Lives, g.round.Score = 20_000, 10_000, 1_234_567_890 // fast enough for cubes to land
	play := func() {
		for range 40 * second {
			must(t, g.Frame(g.Period()))
		}
	}
	for i := range 60 { // buffers grow to the largest crowd that they have seen
		g.drop(Green, float32(5*i), 300, 600)
		g.drop(Green, float32(5*i), 10, 600)
		g.hover(float32(5*i), 200)
	}
	play()
	before := *g.round
	equal(t, "allocations in 40 seconds", allocs.PerRun(1, play), 0)
	equal(t, "cubes were shot, and cubes landed", g.round.Score > before.Score && g.round.Lives < before.Lives, true)
}
