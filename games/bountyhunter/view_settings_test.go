package main

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// work presses keys in a menu, and gives it time to answer each.
func (g *rig) work(keys ...input.Key) {
	for _, key := range keys {
		g.tap(key)
		g.Step(3)
	}
}

func (g *rig) click(label string) {
	g.t.Helper()
	area, ok := ui.Of(g.View()).Find(label)
	if !ok {
		g.t.Fatalf("%q is not on show", label)
	}
	input.DevicesOf(g.App).MovePointer(area.Center())
	g.work(input.MouseLeft)
}

func TestMenusAnswerToTheMouseAndTheArrows(t *testing.T) {
	g := presented(t, quiet(2, 0), func(r *Rules) { r.Match.Time = 1 })
	restarts := enginetest.Record[GameRestarted](g.Sim())
	g.await(Running)
	before := len(restarts())
	g.work(input.KeyP, input.KeyArrowDown, input.KeyEnter)
	equal(t, "restarts", len(restarts()), before+1)
	g.await(Running)
	g.work(input.KeyP)
	g.click("Resume")
	equal(t, "the state", g.state.Current(), Running)
	g.await(Over)
	g.click("Quit")
	equal(t, "the state", g.state.Current(), Terminated)
}

func TestAGamepadDrivesAndWorksTheMenus(t *testing.T) {
	g := presented(t, quiet(1, 0))
	devices := input.DevicesOf(g.App)
	pad, _ := devices.Connect("a model", "a pad")
	press := func(button input.Key) {
		devices.SetButton(pad, button, true)
		devices.SetButton(pad, button, false)
		g.Step(4)
	}
	g.await(Running)
	devices.SetButton(pad, input.GamepadA, true)
	devices.SetAxis(pad, input.LeftX, -1)
	g.Step(1)
	near(t, "the speed", get[engine.Velocity](g, g.collector(0)).Vec().Len(), 37.5, 1e-3)
	near(t, "the turn", g.spin(0), fullTurn, 1e-3)
	devices.SetButton(pad, input.GamepadA, false)
	devices.SetAxis(pad, input.LeftX, 0)
	for _, back := range []input.Key{input.GamepadStart, input.GamepadA, input.GamepadB} {
		press(input.GamepadStart)
		equal(t, "after Start", g.state.Current(), Paused)
		press(back)
		equal(t, "after "+back.String(), g.state.Current(), Running)
	}
}

func TestReboundKeysWorkAtOnceAndAreKept(t *testing.T) {
	g := presented(t, quiet(1, 1))
	keeps := enginetest.Record[launcher.Keep](g.View())
	settings := engine.Resource[Settings](g.View())
	g.await(Running)
	g.work(input.KeyP)
	g.click("Settings")
	g.work(input.Key3, input.KeyQ, input.KeyP)
	equal(t, "the menu's keys rest", g.state.Current(), Paused)
	g.click("Forward")
	g.work(input.KeyF10) // a cheat's, which gets W
	equal(t, "the keys", fmt.Sprintf("%v %v", settings.Keys.Forward[0], settings.Keys.KillBounties), "F10 [W]")
	equal(t, "the objection to them", settings.validate(), nil)
	g.work(input.KeyEscape)
	equal(t, "Escape only closes the page", g.state.Current(), Paused)
	equal(t, "requests to keep", len(keeps()), 1)

	g.work(input.KeyP)
	g.tap(input.KeyF10)
	near(t, "the speed", get[engine.Velocity](g, g.collector(0)).Vec().Len(), 37.5, 1e-3)
	bounty := all[Bounty](g)[0]
	equal(t, "the bounty lives", get[Respawn](g, bounty).Alive(), true)
	g.work(input.KeyW)
	equal(t, "the bounty lives after W", get[Respawn](g, bounty).Alive(), false)
}
