package menus_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/menus"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// The tests here play the launcher's part, to choose the order of its answers. Those in run_test.go use the launcher.

var night = launcher.SlotsListed{Slots: []launcher.Slot{{Name: "night"}}}

func TestCommandAndLeaveOutsideAMatch(t *testing.T) {
	r := newSteppedRig(t)
	r.click("Add")
	r.click("Leave")
	expect(t, "the sum", r.sum(), 1)
	expect(t, "presses of Leave", r.leaves, 1)
}

func TestContinueFollowsItsSlot(t *testing.T) {
	r := newSteppedRig(t)
	send(r, launcher.Saved{Slot: "other"})
	expect(t, "Continue with another slot's save", r.shows("Continue"), false)
	send(r, night)
	send(r, launcher.SlotsListed{Err: errors.New("locked")})
	expect(t, "Continue after a list, and a failed one", r.shows("Continue"), true)
	send(r, launcher.Loaded{Slot: "night", Err: save.ErrNoSlot})
	expect(t, "Continue after its save was missing", r.shows("Continue"), false)
	r.slot = ""
	send(r, launcher.Saved{Slot: "quick"})
	expect(t, "Continue after a quick save", r.shows("Continue"), true)
}

func TestSaveWaitsForItsOwnAnswer(t *testing.T) {
	r := newSteppedRig(t)
	done := launcher.Saved{Slot: "night"}
	send(r, launcher.Save{Slot: "night"}) // the game's own
	r.click("Save and leave")
	send(r, done)
	expect(t, "exits after the earlier save", r.exits, 0)
	send(r, done)
	r.Step(3)
	expect(t, "exits after its own", r.exits, 1)
	expect(t, "the other button's reports", r.saves, 0)

	send(r, launcher.Save{Slot: "night"})
	r.click("Save and leave")
	send(r, launcher.Saved{Slot: "night", Err: errors.New("refused")})
	send(r, done)
	expect(t, "exits after a refusal that came first", r.exits, 1)

	r.click("Save and leave")
	r.hidden = true
	send(r, done)
	r.hidden = false
	r.Step(3)
	expect(t, "exits when the menu opens again", r.exits, 1)
}

func TestTheOnlinePageOpensAndCloses(t *testing.T) {
	r := newSteppedRig(t)
	expect(t, "the button", r.shows("Play online"), netplay.Available())
	if !netplay.Available() {
		return
	}
	engine.Resource[menus.Words](r.View()).Host = "Spiel eröffnen"
	for way, closePage := range map[string]func(){
		"Back":     func() { r.click("Back") },
		"Escape":   func() { r.tap(input.KeyEscape) },
		"the game": func() { r.hidden = true; r.Step(1); r.hidden = false; r.Step(1) },
	} {
		r.click("Play online")
		expect(t, "the focus", r.focus(), "Spiel eröffnen")
		closePage()
		expect(t, "the page, once closed by "+way, r.shows("Code"), false)
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	r := newSteppedRig(t)
	send(r, night)
	if netplay.Available() {
		r.click("Play online")
	}
	for _, status := range []netplay.Status{{}, {Online: true, Hosting: true, Code: "code"}, {Online: true}, {Online: true, Ended: true}} {
		*engine.Resource[netplay.Status](r.View()) = status
		r.Step(5)
		frame := func() { _ = r.Frame(r.Period()) } // the next Step would report a failure
		expect(t, fmt.Sprintf("allocations with %+v", status), allocs.PerRun(20, frame), 0)
		r.Step(1)
	}
}

func TestOfNeedsInstall(t *testing.T) {
	app := engine.New(engine.Options{})
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "call menus.Install") {
			t.Errorf("got %s", got)
		}
	}()
	app.Add(engine.Draw, func(s *engine.System) func() {
		menus.Of(s)
		return func() {}
	})
	panic(app.Start())
}
