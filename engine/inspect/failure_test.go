//go:build !js && !noinspector

package inspect_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// diagnosis returns the status once the search for a remedy is over.
func (r *rig) diagnosis() status {
	r.t.Helper()
	for {
		if s := r.status(); !s.Searching {
			return s
		}
	}
}

// mend checks which remedy is offered, and applies it.
func (r *rig) mend(want string) {
	r.t.Helper()
	equal(r.t, "the remedy", r.diagnosis().Remedy, want)
	ask[any](r, "recover", args{"action": "mend", "remedy": want})
}

func TestTwoEditsAtFaultAreOfferedInTurn(t *testing.T) {
	app, picker := orchard()
	helper := app.Sim().Spawn(engine.Name("Helper"), Basket{}, engine.Position{})
	r := newRig(t, app, inspect.Options{})
	r.set(picker, "Basket.Apples", "5")
	r.edit("move", picker, args{"at": engine.Vec2{X: abyss}})
	r.edit("move", helper, args{"at": engine.Vec2{X: abyss}})
	r.set(helper, "Basket.Apples", "7")
	r.ticks(1)
	r.refused("recover", args{"action": "mend", "remedy": "Undo “move Helper”"}, "has changed since")
	r.mend("Undo “move Picker”")
	r.mend("Undo “move Helper”")
	equal(t, "the failure", r.diagnosis().Failure, "")
	equal(t, "the apples", valueOf[Basket](r, picker).Apples+valueOf[Basket](r, helper).Apples, 12)
}

func TestAnUndoCanBeAtFault(t *testing.T) {
	app, _ := orchard()
	lost := app.Sim().Spawn(engine.Name("Lost"), Basket{}, engine.Position{X: abyss})
	r := newRig(t, app, inspect.Options{})
	r.edit("move", lost, args{"at": engine.Vec2{}})
	r.ticks(3)
	r.undo()
	r.ticks(1)
	r.mend("Redo “move Lost”")
	equal(t, "the failure", r.diagnosis().Failure, "")
}

func TestAFailureThatNeedsAnInputIsRepeatedWithIt(t *testing.T) {
	app, picker := orchard()
	app.Add(engine.Update, func(s *engine.System) func() {
		shakes := engine.CommandsOf[Shake](s)
		return func() {
			for range shakes.All() {
				panic("the tree has fallen")
			}
		}
	})
	r := newRig(t, app, inspect.Options{})
	r.set(picker, "Basket.Apples", "5")
	app.Command(0, Shake{1})
	r.ticks(1)
	r.set(picker, "Basket.Apples", "6")
	if s := r.diagnosis(); !strings.Contains(s.Failure, "the tree has fallen") || s.Remedy != "" {
		t.Errorf("no edit is at fault, but the status is %+v", s)
	}
}

func TestAFailingPresentationStaysOnShowUntilItIsMended(t *testing.T) {
	app, picker := orchard()
	app.Add(engine.Draw, func(s *engine.System) func() {
		baskets := archetype.ReadOf[Basket](s.Sim())
		return func() {
			if basket, _ := baskets.Value(picker); basket.Apples == 13 {
				s.Fail(errors.New("that cannot be drawn"))
			}
		}
	})
	r := newRig(t, app, inspect.Options{Paused: true})
	r.set(picker, "Position.X", "1")
	r.set(picker, "Basket.Apples", "13")
	r.set(picker, "Position.Y", "1")
	equal(t, "it is broken", strings.Contains(r.status().Failure, "that cannot be drawn"), true)
	r.mend("Undo “set Picker: Basket.Apples”")
	equal(t, "the failure", r.status().Failure, "")
}

func TestTheBannerOffersTheEditAtFaultInChromium(t *testing.T) {
	app, _ := orchard()
	app.Sim().Spawn(engine.Name("Idler"), engine.Position{X: abyss})
	b := openBrowser(t, runLive(t, app, inspect.Options{Paused: true}).url)
	b.selectEntity("Idler")
	b.choose("#add-component", "Basket")
	b.waitFor("Basket.Apples", "0")
	b.selectEntity("Picker")
	b.set("Position.Y", "5")
	b.click("#play")
	const banner = `$('#failure', 'the picker is nowhere') && $('#failure-undo', 'Undo “add Idler: Basket”')`
	b.wait(banner)

	t.Log("another good edit leaves the banner")
	b.set("Position.X", "6")
	b.wait(`$('#undo').title.includes('Position.X') && ` + banner)

	b.click("#failure-undo")
	b.wait(`!$('#failure')`)
	b.click("#play")
	b.waitForTick(">", 5)
	equal(t, "the good edits", b.current("Position.X")+" "+b.current("Position.Y"), "6 5")
}
