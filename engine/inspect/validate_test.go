//go:build !js && !noinspector

package inspect_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

type (
	Span   struct{ From, To int }
	Depth  int
	Plough struct {
		Rows  map[string][]*Span
		Broke Span
		Depth Depth
	}
)

func (s *Span) Validate() error {
	if s.From > s.To {
		return errors.New("it runs backwards")
	}
	return nil
}

func TestValuesAreCheckedByTheirOwnRulesWhereverTheyAreHeld(t *testing.T) {
	app, _ := orchard()
	plough := app.Sim().Spawn(Plough{Rows: map[string][]*Span{"north": {{1, 2}}}, Broke: Span{9, 0}})
	r := newRig(t, app, inspect.Options{History: 100, Validate: func(value any) error { // rules need no history
		if depth, ok := value.(*Depth); ok && 10/(*depth+1) < 0 {
			return errors.New("it is above the ground")
		}
		return nil
	}})
	r.refused("edit", r.field(plough, "Plough.Rows.north.0.From", "3"), "it runs backwards")
	r.refused("edit", r.field(plough, "Plough.Depth", "-2"), "it is above the ground")
	r.refused("edit", r.field(plough, "Plough.Depth", "-1"), "its validation panics")
	r.set(plough, "Plough.Rows.north.0.From", "2")
	r.set(plough, "Plough.Broke.From", "5") // a step towards mending it
}

func TestAnEditOfWhatIsDisabledIsTriedEnabled(t *testing.T) {
	r, picker := newOrchard(t)
	r.edit("enable", picker, args{"on": false})
	r.edit("enable", picker, args{"component": r.id("Basket"), "on": false})
	r.refused("edit", r.field(picker, "Position.X", strconv.Itoa(abyss)), "would fail once it is enabled")
	r.set(picker, "Position.X", "1")
	equal(t, "enabled", r.world.Enabled(picker) || archetype.DynamicOf(r.world).Enabled(picker, r.id("Basket")), false)
	equal(t, "the place", valueOf[engine.Position](r, picker).X, 1)
}

// refuses types a value into a field, and waits for the message beside it.
func (b *browser) refuses(path, text, message string) {
	b.t.Helper()
	b.typeInto(box(path), text+kb.Enter)
	b.wait(`$(%q).closest('.field').querySelector('.problem').textContent.includes(%q)`, box(path), message)
	b.do(chromedp.KeyEvent(kb.Escape))
}

func TestAValueThatWouldFailLaterIsRefusedInChromium(t *testing.T) {
	b := openBrowser(t, launch(t, program.WithoutCgo(t, "bountyhunter"), "-seed", "1", "-players", "1").url)
	b.pause()

	t.Log("a collector that waits to respawn has its body disabled")
	b.selectEntity("collector 0")
	b.click(`[data-path="Body"] > .row .switch`)
	b.wait(`$('[data-path="Body"].off')`)
	b.click(`[data-path="Collider"] > .row .twist`)
	b.refuses("Collider.Density", "-1", "Density is -1")
	b.refuses("Position.X", "1e30", "once it is enabled")
	b.set("Collider.Density", "2")

	t.Log("a resource that is part of the settings is checked by the game's Validate")
	b.click("#tab-resources")
	b.typeInto("#resource-search", "rules")
	b.refuses("Rules.Players", "65", "players must be from 1 to 64, not 65")

	t.Log("a resource has a Validate of its own")
	b.do(chromedp.Navigate(launch(t, program.WithoutCgo(t, "swarm"), "-entities", "100").url + "#resources"))
	b.typeInto(box("Rules.Entities"), "9000000"+kb.Enter)
	equal(t, "the message", b.wait(`$('.problem', 'must be').textContent`), "Entities must be from 1 to 8000000, not 9000000")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.waitFor("Rules.Entities", "100")
	b.wait(`$('#undo').disabled`)
}
