//go:build !js && !noinspector

package inspect_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// pickOption opens a menu and clicks an entry, with the pointer.
func (b *browser) pickOption(menu, option string) {
	b.t.Helper()
	b.click(menu)
	b.wait(`(o => o.dataset.wanted = 1)($$(%q).find(o => o.text === %q))`, menu+":open option", option)
	b.click("option[data-wanted]")
	b.wait(`!$('select:open') && document.activeElement === document.body`)
	b.wait(`delete document.querySelector('option[data-wanted]')?.dataset.wanted`)
}

// inRow selects something in the row of a field, such as Collider.Shape.
func inRow(path, selector string) string {
	return fmt.Sprintf(`[data-path=%q] > .row %s`, path, selector)
}

// pickName chooses from the menu of a field.
func (b *browser) pickName(path, name string) {
	b.t.Helper()
	b.pickOption(inRow(path, ".choices"), name)
	b.waitForName(path, name)
}

func (b *browser) waitForName(path, name string) {
	b.t.Helper()
	b.wait(`$(%q).value === %q`, inRow(path, ".choices"), name)
}

func (b *browser) waitForProblem(path, message string) {
	b.t.Helper()
	b.wait(`$('[data-path=%q] > .problem', %q)`, path, message)
}

// waitForParts waits until a field shows just these parts.
func (b *browser) waitForParts(path, names string) {
	b.t.Helper()
	b.wait(`$$('[data-path=%q] > .parts > .field > .row > .label').map(e => e.textContent).join(' ') === %q`, path, names)
}

// strike sends a key's character with its press, as a keyboard does. Sent apart, the character would arrive even if the
// page had taken the press.
func strike(key string) chromedp.Action[chromedp.Void] {
	return chromedp.KeyEvent(key, func(event *input.DispatchKeyEventParams) {
		switch event.Type {
		case kb.KeyDown:
			event.Text = key
		case kb.KeyChar:
			event.Modifiers = int64(kb.ModifierAlt) // chromedp then leaves the event out
		}
	})
}

func (b *browser) undoByKey() {
	b.t.Helper()
	b.wait(`!$('#undo').disabled`)
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
}

type (
	Skin struct {
		Paint struct{ R, G, B, A uint8 }
	}
	Fuse    struct{ Left float32 }
	Weather uint8
)

func (w Weather) String() string { return [...]string{"sun", "rain"}[w] }

// The steps share one page, since a page is slow to open.
func TestFieldsInChromium(t *testing.T) {
	app, picker := orchard()
	offerCartons(app)
	engine.AddState(app.Sim(), Weather(0))
	w := app.Sim()
	skin := Skin{}
	skin.Paint.R, skin.Paint.G, skin.Paint.B, skin.Paint.A = 201, 13, 77, 255
	w.Spawn(engine.Name("barrel"), engine.Position{}, Pile{}, skin, Fuse{})
	for range 3 {
		w.Spawn(engine.Position{})
	}
	inspect.Offer(app, "twin", must(archetype.NewPrefab(w, picker)))
	b := openBrowser(t, serve(t, app, inspect.Options{}))

	t.Log("a table's line and its tile list just that table")
	b.click("#tab-memory")
	b.wait(`$$('#tables .table-name').find(e => e.textContent === 'Position').id = 'plain'`)
	b.click("#plain")
	b.wait(`$('#matches').textContent === '3 matches' && $('#filters', 'nothing else')`)
	b.click(`[aria-label="Allow other components"]`)
	b.wait(`$('#matches').textContent === '5 matches'`)
	b.click("#tab-memory")
	x, y := b.locate("#memory-map", "", 0.1)
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	rows := b.wait(`$('#tip', 'Chunk').textContent.match(/: (\d+) of/)[1]`)
	b.do(chromedp.MouseClickXY(x, y))
	b.wait(`$('#filters', 'nothing else') && $('#matches').textContent.startsWith('%s match')`, rows)
	b.click("#search")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 8)))

	t.Log("Up steps from the live value")
	b.selectEntity("Picker")
	b.click(box("Basket.Apples"))
	atClick := must(strconv.Atoi(b.wait(`document.activeElement.value`)))
	b.waitForTick(">", atClick+10)
	b.do(chromedp.KeyEvent(kb.ArrowUp))
	b.wait(`$('#undo').title.includes('Apples')`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.pause()
	b.waitFor("Basket.Apples", strconv.Itoa(b.tick()+1)) // the picker gets one in each tick

	t.Log("a message stays while its box is wrong, and outlives its field")
	b.typeInto(box("Position.X"), "abc"+kb.Enter)
	b.waitForProblem("Position", "X must be a number")
	b.set("Position.Y", "2")
	b.wait(`$('#undo').title.includes('Position.Y')`)
	b.waitForProblem("Position", "X must be a number")
	b.typeInto("#search", kb.Backspace)
	b.typeInto(box("Basket.Apples"), "many")
	b.click("#list .who", "barrel")
	b.wait(`$('#entity-name', 'barrel') && $('#toasts', 'Basket.Apples: must be a whole number')`)

	t.Log("names are chosen from menus, and numbers are typed")
	b.pickName("Pile.Ripeness", "ripe")
	b.waitFor("Pile.Ripeness", "5")
	b.set("Pile.Ripeness", "9")
	b.waitForName("Pile.Ripeness", "")
	b.pickName("Pile.Top", "square")
	b.waitForParts("Pile.Top", "Side")

	t.Log("a drag in the colour picker is one edit, and alpha leaves the rest alone")
	b.click(inRow("Skin.Paint", ".paint"))
	fromX, y := b.locate(".picker .alpha", "", 0.9)
	toX, _ := b.locate(".picker .alpha", "", 0.25)
	b.drag(fromX, y, toX, y)
	b.wait(`/^#c90d4d(3f|40|41)$/.test($(%q).value)`, box("Skin.Paint"))
	b.undoByKey()
	b.waitFor("Skin.Paint", "#c90d4d")
	b.wait(`$('#undo').title.includes('Pile.Top')`)
	x, y = b.locate(".picker .shade", "", 0.5)
	b.drag(x, y, x, y+100)
	b.waitFor("Skin.Paint", "#000000")
	fromX, y = b.locate(".picker .alpha", "", 0.5)
	b.drag(fromX, y, fromX-200, y)
	b.waitFor("Skin.Paint", "#00000100") // and not the zero colour
	b.set("Skin.Paint", "0f08")
	b.waitFor("Skin.Paint", "#00ff0088")

	t.Log("a key opens a closed menu, and chooses nothing")
	for _, menu := range []string{"#entities .spawn", "#add-component", inRow("Pile.Top", ".choices"), "#speed"} {
		for _, key := range []string{kb.ArrowDown, "o"} {
			b.wait(`(e => e.focus() ?? (e.dataset.before = e.selectedIndex + 1))($(%q))`, menu)
			b.do(chromedp.KeyEvent(key))
			b.wait(`(e => e.matches(':open') && e.dataset.before == e.selectedIndex + 1)($(%q))`, menu)
			b.do(chromedp.KeyEvent(kb.Escape))
			b.wait(`!$('select:open')`)
		}
	}
	b.wait(`$('#matches').textContent === '5 rows' && $('#undo').title.includes('Skin.Paint')`)
	b.undoByKey() // while a menu has the focus
	b.waitFor("Skin.Paint", "#00000100")

	t.Log("Ctrl-Z follows a choice, whether by the pointer or by keys")
	b.pickOption("#entities .spawn", "twin")
	b.wait(`$('#matches').textContent === '6 rows'`)
	b.undoByKey()
	b.wait(`$('#matches').textContent === '5 rows'`)
	b.wait(`$('#entities .spawn').focus() ?? true`)
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.wait(`$('select:open option:focus')`)
	b.do(chromedp.KeyEvent(kb.End), strike(kb.Enter))
	b.wait(`$('#matches').textContent === '6 rows' && $('#undo').title.includes('twin')`)
	b.undoByKey()
	b.wait(`$('#matches').textContent === '5 rows'`)

	t.Log("/ searches from every tab")
	for _, tab := range []string{"entities", "scene", "memory", "systems", "profile", "resources"} {
		b.click("#tab-" + tab)
		b.wait(`$('#%s')`, tab)
		b.do(strike("/"))
		b.wait(`document.activeElement.id === (%q === 'resources' ? 'resource-search' : 'search')`, tab)
	}
	b.do(chromedp.KeyEvent("weather"))
	b.wait(`$$('.card').length === 1`)
	b.waitForName("inspect_test.Weather.current", "sun")
}

// overflowing lists the elements that stick out of the window, or have been squeezed to nothing.
const overflowing = `$$('header > *, footer > *, .toolbar > *, .figures > *, .key > *, .row > *, .row input, .system-row > *, .table-row > *, .access')
	.filter(e => (r => r.right > innerWidth || r.right > e.parentNode.getBoundingClientRect().right + 1 ||
		e.matches('.row input:not(.switch), .system-row > :nth-child(4), .search') && r.width < 50)(e.getBoundingClientRect()))
	.map(e => e.outerHTML.slice(0, 80)).join('\n')`

func TestShapesAndANarrowWindowInChromium(t *testing.T) {
	b := openBrowser(t, launch(t, program.WithoutCgo(t, "bountyhunter"), "-seed", "1").url)
	b.do(chromedp.EmulateViewport(960, 700))
	b.pause()

	t.Log("a Body and a Collider are added in either order")
	for _, order := range [][]string{{"Body", "Collider"}, {"Collider", "Body"}} {
		before := b.wait(`document.querySelector('#entity-id').textContent || 'none'`)
		b.pickOption("#entities .spawn", "Empty entity")
		b.wait(`$('#entity-id').textContent !== %q`, before)
		for _, component := range append([]string{"Position"}, order...) {
			b.pickOption("#add-component", component)
			b.wait(`$('[data-path=%q]')`, component)
			tick := b.tick()
			b.click("#step")
			b.waitForTick("==", tick+1)
		}
	}
	b.waitForName("Collider.Shape", "circle")
	b.waitForParts("Collider.Shape", "Radius")

	t.Log("each shape is valid at once, and has only its own fields")
	b.pickOption(inRow("Collider.Shape", ".choices"), "edge")
	b.waitForProblem("Collider.Shape", "make it Static or Kinematic")
	b.pickName("Body.Type", "static")
	b.wait(`$('#undo').title.includes('Body.Type')`)
	for _, c := range [][2]string{{"box", "Size"}, {"edge", "From To"}, {"loop", "Path"}, {"polygon", "Corners"}} {
		b.pickName("Collider.Shape", c[0])
		b.waitForParts("Collider.Shape", c[1])
	}
	b.pickOption("#add-component", "Shape")
	b.pickName("Shape", "ring")
	b.waitForParts("Shape", "Radius Thickness")
	b.pickOption("#add-component", "Blend")
	b.pickName("Blend", "multiply")
	b.waitFor("Blend", "2")

	t.Log("every tab fits")
	for _, c := range [][2]string{
		{"entities", "#list .who"}, {"scene", "#components .row"}, {"resources", ".card"}, {"memory", "#tables .table-row"},
		{"systems", "#schedule .access"}, {"profile", "#capture"},
	} {
		b.click("#tab-" + c[0])
		b.wait(`$('#%s') && $(%q)`, c[0], c[1])
		equal(t, "what does not fit in "+c[0], b.wait(`%s || 'nothing'`, overflowing), "nothing")
	}
}

func TestAnAssetsPathInChromium(t *testing.T) {
	path := program.WithoutCgo(t, "shapewar")
	recording := filepath.Join(t.TempDir(), "round.replay")
	game := launch(t, path, "-seed", "1", "-json", "-record", recording)
	b := openBrowser(t, game.url)
	b.selectEntity("launcher")
	b.pause()
	b.click(inRow("Sprite", ".twist"))
	b.waitFor("Sprite.Image", "assets/launcher.png")

	t.Log("a path is typed, or chosen from the game's images")
	b.typeInto(box("Sprite.Image"), "assets/fire.wav"+kb.Enter)
	b.waitForProblem("Sprite.Image", "PNG")
	b.wait(`(paths => paths.includes('assets/sky.png') && paths.every(p => p.endsWith('.png')))([...document.activeElement.list.options].map(o => o.value))`)
	b.pickOption(inRow("Sprite.Image", ".files"), "assets/sky.png")
	b.waitFor("Sprite.Image", "assets/sky.png")
	b.wait(`!$('[data-path="Sprite.Image"] > .problem')`)
	b.undoByKey()
	b.waitFor("Sprite.Image", "assets/launcher.png")
	b.set("Sprite.Image", "assets/fire.wav/../menu_knob.png")
	b.waitFor("Sprite.Image", "assets/menu_knob.png")
	tick := b.tick()
	b.click("#step")
	b.waitForTick("==", tick+1)

	t.Log("other processes read the recording and the level")
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}} // without the environment's proxy
	response := must(client.Get(strings.Replace(game.url, "/?", "/api/level?", 1)))
	defer func() { _ = response.Body.Close() }()
	level := filepath.Join(t.TempDir(), "level.db")
	if err := os.WriteFile(level, must(io.ReadAll(response.Body)), 0o666); err != nil {
		t.Fatal(err)
	}
	must(evaluate[bool](b, `window.confirm = () => true; true`))
	b.click("#quit")
	if err := game.cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	equal(t, "the replay's summary", output(t, path, "-headless", "-json", "-replay", recording), game.stdout.String())
	b.do(chromedp.Navigate(launch(t, path, "-load", level).url))
	b.selectEntity("launcher")
	b.wait(`$('#components', 'Image assets/menu_knob.png') || $(%q)?.value === 'assets/menu_knob.png'`, box("Sprite.Image"))
}
