package main

import (
	"io"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func onTitle(t *testing.T) *rig {
	g := start(t, newPresentedApp(t, 1, func(*Settings) {}))
	g.Step(2)
	return g
}

// tap taps keys, and gives a menu time to answer each.
func (g *rig) tap(keys ...input.Key) {
	for i := range keys {
		input.DevicesOf(g.App).Tap(keys[i])
		g.Step(4)
	}
}

func (g *rig) click(label string) {
	g.t.Helper()
	place, found := ui.Of(g.View()).Find(label)
	if !found {
		g.t.Fatalf("no menu shows %q", label)
	}
	input.DevicesOf(g.App).MovePointer(place.Center())
	g.tap(input.MouseLeft)
}

// offer brings on a level, and waits until its menus take presses.
func (g *rig) offer() {
	g.run.Gems = g.tuning.gemsNeeded(g.run.Level)
	g.Step(guard*second + 3)
}

func TestOnePlayerHasAllTheKeysAndAimsWithTheMouse(t *testing.T) {
	g := onTitle(t)
	g.tap(input.KeyEnter)
	devices := input.DevicesOf(g.App)
	devices.Press(input.KeyD)
	devices.Press(input.KeyArrowUp)
	g.Step(2)
	want(t, "the move", g.hero(0).Move, xy(1, 1).Normalized())

	devices.ReleaseAll()
	devices.MovePointer(xy(0, viewHeight/2))
	g.Step(second / 2)
	want(t, "the number of bolts with nothing in sight", count[Shot](g), 0)
	devices.Press(input.MouseLeft)
	g.Step(2)
	want(t, "the number of bolts when aiming", count[Shot](g), 1)
	for _, velocity := range archetype.NewQuery2[Shot, engine.Velocity](g.Sim()).All() {
		within(t, "the bolt's way along x", velocity.Vec().Normalized().X, -1, -0.99)
	}
}

func TestTwoPlayersMoveAndChooseEachWithTheirOwnDevices(t *testing.T) {
	g := onTitle(t)
	g.click("Two players")
	devices := input.DevicesOf(g.App)
	devices.Press(input.KeyA)
	devices.Press(input.KeyArrowUp)
	g.Step(2)
	want(t, "the moves", [2]engine.Vec2{g.hero(0).Move, g.hero(1).Move}, [2]engine.Vec2{{X: -1}, {Y: 1}})
	devices.ReleaseAll()

	g.offer()
	blue := *g.hero(0)
	orange := *g.hero(1)
	g.tap(input.KeyS, input.KeyArrowDown, input.KeyArrowDown, input.KeySpace)
	blue.Ranks[blue.Offers[1]]++
	want(t, "the blue hero's ranks", g.hero(0).Ranks, blue.Ranks)
	want(t, "the pause while the other chooses", g.paused(), true)

	devices.Connect("pad", "blue")
	pad, _ := devices.Connect("pad", "orange")
	devices.SetAxis(pad, input.LeftY, 1)
	g.Step(4)
	devices.SetAxis(pad, input.LeftY, 0)
	devices.SetButton(pad, input.GamepadA, true)
	g.Step(4)
	orange.Ranks[orange.Offers[1]]++
	want(t, "the orange hero's ranks, chosen with the second gamepad", g.hero(1).Ranks, orange.Ranks)
	want(t, "the pause", g.paused(), false)
}

func TestALateDashChoosesNothing(t *testing.T) {
	g := onTitle(t)
	g.tap(input.KeyEnter)
	g.run.Gems = g.tuning.gemsNeeded(1)
	g.Step(4)
	g.tap(input.KeySpace)
	want(t, "the choice still open", g.hero(0).Choosing, true)
}

func TestEscapeLeadsFromTheOffersToThePauseMenuAndBack(t *testing.T) {
	g := onTitle(t)
	g.tap(input.KeyEnter)
	g.offer()
	g.tap(input.KeyEscape)
	want(t, "the pause menu", g.run.Paused, true)
	g.tap(input.KeyEscape, input.KeyEnter)
	want(t, "the pause once an offer is taken", g.paused(), false)
}

func TestAGuestSeesOnlyItsOwnOffers(t *testing.T) {
	g := onTitle(t)
	*engine.Resource[netplay.Status](g.View()) = netplay.Status{Online: true, Playing: true, Seat: 1}
	g.Command(0, engine.Seated{})
	g.send(1, engine.Seated{})
	g.offer()
	g.hero(0).Offers = [...]Upgrade{Blades, Might, Boots}
	g.hero(1).Offers = [...]Upgrade{Storm, Haste, Magnet}
	g.Step(2)
	_, others := ui.Of(g.View()).Find("Might")
	focus, _ := ui.Of(g.View()).SeatFocused(0)
	want(t, "the host's offer on show", others, false)
	want(t, "the focus", focus, "Storm")
}

func TestANightIsLeftOnlyOnceItIsSaved(t *testing.T) {
	g := onTitle(t)
	saves := enginetest.Record[launcher.Save](g.View())
	loads := enginetest.Record[launcher.Load](g.View())
	answers := engine.NewWriter[launcher.Saved](g.View())
	g.tap(input.KeyEnter, input.KeyEscape)
	g.click("Save and leave")
	want(t, "the number of saves", len(saves()), 1)
	answers.Send(launcher.Saved{Slot: saveSlot, Err: io.ErrShortWrite})
	g.Step(4)
	want(t, "the number of heroes after a failure", count[Hero](g), 1)
	g.click("Save and leave")
	answers.Send(launcher.Saved{Slot: saveSlot})
	g.Step(4)
	g.click("Continue")
	want(t, "the number of loads", len(loads()), 1)
}

func TestTheMenusHostAndJoin(t *testing.T) {
	g := onTitle(t)
	hosts := enginetest.Record[launcher.Host](g.View())
	joins := enginetest.Record[launcher.Join](g.View())
	g.click("Play online")
	g.click("Host a match")
	g.click("Code")
	input.DevicesOf(g.App).Type("abc")
	g.tap(input.KeyEnter)
	want(t, "the requests", [2]any{hosts()[0], joins()[0]}, [2]any{launcher.Host{Address: ":7777", Peers: 1}, launcher.Join{Code: "abc"}})

	*engine.Resource[netplay.Status](g.View()) = netplay.Status{Online: true, Hosting: true, Code: "xyz"}
	g.Step(2)
	g.click("Copy the code")
	want(t, "the clipboard", engine.Resource[input.Claim](g.View()).Requests().Clipboard, "xyz")
}

func TestTheEndingOffersAnotherNight(t *testing.T) {
	g := onTitle(t)
	g.tap(input.KeyEnter)
	g.run.Now = ticks(g.tuning.Night)
	g.Step(4)
	g.tap(input.KeySpace)
	want(t, "the victory after a late dash", g.run.Won, true)
	g.Step(guard * second)
	g.click("Start again")
	want(t, "the outcome", g.run.decided(), false)
}

func TestThePresentationPassesCheckedMode(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	g := onTitle(t)
	g.SetChecked(true)
	g.click("Two players")
	g.hero(0).Ranks = [upgradeCount]int{Crossbow: 1, Blades: 1, Firebomb: 1, Frost: 1, Storm: 1}
	g.put(lich, 0, 20)
	input.DevicesOf(g.App).Press(input.MouseLeft)
	g.Step(second)
	g.offer()
	g.tap(input.KeyEscape)
	want(t, "the warnings", strings.Join(g.Warnings(), "\n"), "")
}

func TestAFightShowsNumbersAndSparksAndAWarmFrameAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	app := newPresentedApp(t, 1, func(s *Settings) {
		s.Watch = true
		s.Enemies = 1000
	})
	particles := 0
	app.Add(engine.Draw, func(s *engine.System) func() {
		all := render.ParticlesOf(s)
		return func() { particles = all.Count() }
	})
	g := start(t, app)
	want(t, "the allocations", g.fightAllocations(func() error { return app.Frame(app.Period()) }), 0)
	within(t, "the number of damage numbers", archetype.NewQuery1[render.Text](g.View()).Count(), 1, mostNumbers)
	within(t, "the number of particles", particles, 50, 10_000)
}
