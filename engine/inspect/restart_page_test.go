//go:build !js && !noinspector

package inspect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

type (
	Crate  struct{ Inside struct{ Pears []int } }
	Ladder struct{ Rungs int }
)

// barn builds a small game. Once it is edited, it has another system, and its two components have each other's IDs.
func barn(edited bool) (app *engine.App, crate archetype.Entity) {
	app = engine.New(engine.Options{Seed: 1})
	w := app.Sim()
	far := engine.Position{X: 20, Y: 20}
	if edited {
		archetype.Of[Ladder](w)
		app.Add(engine.Update, func(*engine.System) func() { return func() {} }, engine.Named("sweep"))
		far.X = 2000 // a view that was fitted again would differ
	}
	archetype.Of[Crate](w)
	archetype.Of[Ladder](w)
	app.Add(engine.Update, pick)
	crate = w.Spawn(engine.Name("old crate"), Crate{Inside: struct{ Pears []int }{[]int{7}}}, Ladder{3}, engine.Position{})
	w.Spawn(engine.Name("old ladder"), Ladder{}, far)
	w.Spawn(engine.Name("new crate"), Crate{}, engine.Position{X: -20, Y: -20})
	return app, crate
}

func componentID(app *engine.App, name string) archetype.ComponentID {
	components := archetype.DynamicOf(app.Sim()).Components()
	return components[slices.IndexFunc(components, func(c archetype.ComponentInfo) bool { return c.Type.Name() == name })].ID
}

func TestThePageCarriesOnInChromium(t *testing.T) {
	app, crate := barn(false)
	next, _ := barn(true)
	equal(t, "the ID that the crate's component will lose", componentID(next, "Ladder"), componentID(app, "Crate"))
	game := runLive(t, app, inspect.Options{Paused: true})
	b := openBrowser(t, game.url)

	b.typeInto("#search", "crate"+kb.Enter)
	b.typeInto("#search", "old")
	b.wait(`$('#matches').textContent === '1 match'`)
	b.click("#list .who", "old crate")
	b.click(`[data-path="Crate.Inside"] .twist`)
	b.click(`[data-path="Crate.Inside.Pears"] .twist`)
	b.waitFor("Crate.Inside.Pears.0", "7")
	b.click("#tab-scene")
	b.wait(`$('#scene-count', '3 entities')`)
	b.wait(`$('#scene-canvas').dispatchEvent(new WheelEvent('wheel', {deltaY: -300, clientX: 400, clientY: 400})) || true`)
	camera := func() string { return b.fromModule("scene.js", `JSON.stringify(module.camera)`) }
	view := camera()
	isKept := func() {
		t.Helper()
		b.wait(`$('#scene-count').textContent && $('#entity-name', 'old crate')`)
		b.waitFor("Crate.Inside.Pears.0", "7")
		equal(t, "the scene's view", camera(), view)
		b.click("#tab-entities")
		b.wait(`$('#search').value === 'old' && $('#filters', 'Crate') && $('#matches').textContent === '1 match' && $('#list .selected', 'old crate')`)
		b.click("#tab-scene")
	}

	t.Log("a reload keeps the view")
	b.reload()
	isKept()

	t.Log("while the game is away, the controls are off")
	game.stop()
	b.wait(`$('#away', 'The game has gone') && $('#state', 'Game has gone')`)
	b.do(chromedp.KeyEvent(" ."))
	b.wait(`$$('button, input, select').every(control => control.closest('[inert]')) && !$('#toasts').textContent`)

	t.Log("the page carries on with another process")
	options := sameURL(game.url)
	options.Paused = true
	b.reloadAfter(func() { game = runLive(t, next, options) })
	isKept()
	b.wait(`!$('#away') && $('#state', 'Paused')`)
	b.set("Ladder.Rungs", "4")
	b.click("#tab-systems")
	b.wait(`$('#schedule .name', 'sweep')`)
	b.click("#tab-entities")
	b.waitFor("Ladder.Rungs", "4")

	t.Log("a page that has not reloaded yet cannot edit")
	b.wait(`navigation.onnavigate = event => event.preventDefault()`)
	game.stop()
	last, _ := barn(false)
	game = runLive(t, last, options)
	b.wait(`$('[data-path="Ladder"] [title="Remove this component"]').click() ?? true`)
	b.wait(`$('#toasts', 'started again')`)
	game.between(func() {
		var names []string
		for _, c := range archetype.DynamicOf(last.Sim()).ComponentsOf(crate) {
			names = append(names, c.Type.Name())
		}
		slices.Sort(names)
		equal(t, "the crate's components", strings.Join(names, " "), "Crate Ladder Name Position")
	})
}

func TestQuickPressesAllCountInChromium(t *testing.T) {
	app, _ := orchard()
	b := openBrowser(t, runLive(t, app, inspect.Options{Paused: true}).url)
	// The presses come in one task, so none has been answered before the next.
	press := func(keys string) {
		t.Helper()
		b.wait(`[...%q].map(key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})))`, keys)
	}
	press(strings.Repeat(".", 12))
	b.waitForTick("==", 12)
	b.do(chromedp.KeyEvent(strings.Repeat(",", 10)))
	b.waitForTick("==", 2)
	press(",,,.....,")
	b.waitForTick("==", 4)
	press("  ") // play, and pause again
	b.fromModule("time.js", `!module.busy()`)
	b.wait(`document.body.classList.contains('paused')`)
}
