//go:build !js && !noinspector

package inspect_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

func (b *browser) tick() int {
	b.t.Helper()
	return must(strconv.Atoi(strings.ReplaceAll(b.wait(`$('#tick').textContent`), ",", "")))
}

func (b *browser) waitForTick(test string, tick int) {
	b.t.Helper()
	b.wait(`Number($('#tick').textContent.replaceAll(',', '')) %s %d`, test, tick)
}

func (b *browser) waitForState(state string) {
	b.t.Helper()
	b.wait(`$('#state', %q)`, state)
}

func (b *browser) pause() {
	b.t.Helper()
	b.click("#play")
	b.waitForState("Paused")
}

// current reads a field from a reply that is newer than all that has happened so far.
func (b *browser) current(path string) string {
	b.t.Helper()
	b.wait(`$(%q).value = '?'`, box(path))
	must(evaluate[bool](b, `import(new URL('api.js', document.querySelector('script').src)).then(api => api.call('status')).then(() => true)`))
	b.wait(`$(%q).value = '?'`, box(path))
	return b.wait(`$(%[1]q).value !== '?' && $(%[1]q).value`, box(path))
}

// The steps share one match, since a browser is slow to start.
func TestBountyHunterInChromium(t *testing.T) {
	path := program.WithoutCgo(t, "bountyhunter")
	folder := t.TempDir()
	config := filepath.Join(folder, "endless.toml")
	recording := filepath.Join(folder, "match.replay")
	if err := os.WriteFile(config, []byte("players = 1\n[match]\ntime = 3600\nstash = 100000\n[collector]\npocket = 100000"), 0o666); err != nil {
		t.Fatal(err)
	}
	game := launch(t, path, "-seed", "1", "-config", config, "-json", "-record", recording)
	b := openBrowser(t, game.url)
	b.waitForTick(">", 200) // the countdown is over
	b.selectEntity("collector 0")
	b.pause()

	t.Log("rewinding brings back a body's exact place, and stepping repeats it")
	tick := b.tick()
	place := b.current("Position.X")
	b.click("#play")
	b.waitForTick(">", tick+10)
	b.pause()
	end := b.tick()
	last := b.current("Position.X")
	fromX, y := b.locate("#slider", "", 0.995)
	toX, _ := b.locate("#slider", "", 0.5)
	b.drag(fromX, y, toX, y)
	b.waitForState("s back")
	b.waitForTick("<", end-50)
	if first := must(strconv.Atoi(b.wait(`$('#slider').min`))); first <= tick { // unless the machine stalled for ten seconds
		b.wait(`($('#slider').value = %d, $('#slider').dispatchEvent(new Event('input')))`, tick)
		b.waitForTick("==", tick)
		b.waitFor("Position.X", place)
	}
	b.do(chromedp.KeyEvent(kb.End))
	b.waitForTick("==", end)
	b.waitFor("Position.X", last)
	b.click("#back")
	b.waitForTick("==", end-1)

	t.Log("a bad value gets a message beside its field")
	b.typeInto(box("Player.Deaths"), "many"+kb.Enter)
	b.wait(`$('[data-path="Player.Deaths"] > .problem', 'must be a whole number')`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.waitFor("Player.Deaths", "0")
	b.wait(`$('#undo').disabled`)

	t.Log("a collector that is edited in the past brings the money home when the game resumes")
	b.set("Pocket.Amount", "90000")
	b.waitForState("Paused") // the future is gone
	b.click("#play")
	b.selectEntity("stash 0")
	b.wait(`$(%q).value >= 90000`, box("Stash.Amount"))
	b.pause()

	t.Log("the recording has all of that")
	must(evaluate[bool](b, `window.confirm = () => true; true`))
	b.click("#quit")
	b.waitForState("Game has gone")
	if err := game.cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	var summary struct {
		Result struct{ Players []struct{ Stash float64 } }
	}
	if err := json.Unmarshal(game.stdout.Bytes(), &summary); err != nil || summary.Result.Players[0].Stash < 90000 {
		t.Errorf("the summary is %s (%v)", &game.stdout, err)
	}
	equal(t, "the replay's summary", output(t, path, "-headless", "-json", "-replay", recording), game.stdout.String())

	t.Log("so does a value that only physics refuses")
	b.do(chromedp.Navigate(launch(t, path, "-seed", "1", "-config", config).url))
	b.waitForTick(">", 0)
	b.pause()
	b.choose("#entities .spawn", "jackpot")
	b.wait(`$('#entity-name', 'jackpot')`)
	b.click("#despawn")
	b.wait(`$('#no-selection', 'not alive')`)
	b.click("#undo")
	b.waitFor("Bounty.Value", "30")
	b.typeInto(box("Position.X"), "1e30"+kb.Enter)
	b.wait(`$('[data-path="Position"] > .problem', 'Position is (1e+30')`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.waitFor("Position.X", "0")

	t.Log("a component that physics refuses pauses the game, and can be undone")
	b.choose("#add-component", "WeldJoint")
	b.wait(`$('#undo').title.includes('WeldJoint')`)
	tick = b.tick()
	b.click("#play")
	b.wait(`$('#failure', 'give each joint an entity of its own')`)
	b.click("#failure-undo")
	b.wait(`!$('#failure')`)
	b.click("#play")
	b.waitForTick(">", tick+5)
}

const markup = `<img src=x onerror="window.ran=1"><b>bold</b>`

type Sign struct {
	Text  string
	Count uint64
	Zero  float32
	notes map[string][]int
}

// serve runs an app in real time on a goroutine of its own.
func serve(t testing.TB, app *engine.App, options inspect.Options) string {
	i := must(inspect.Open(app, options))
	done := make(chan error)
	go func() {
		var err error
		for ; err == nil && t.Context().Err() == nil; time.Sleep(app.Period()) {
			err = i.Frame(app.Period())
		}
		i.Close()
		done <- err
	}()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return i.URL()
}

func TestEveryViewInChromium(t *testing.T) {
	app, picker := orchard()
	archetype.Register[Sign](app.Sim().World, markup[:9]+">")
	sign := app.Sim().Spawn(engine.Name(markup), Sign{Text: markup, notes: map[string][]int{markup: {1}}}, engine.Position{X: 8, Y: 8})
	app.Sim().Spawn(engine.Name("nail"), engine.ChildOf{Parent: sign})
	app.Sim().Spawn(engine.Position{X: -8, Y: -8}, Follows{picker})
	inspect.Offer(app, markup, must(archetype.NewPrefab(app.Sim(), sign)))
	app.Add(engine.Update, func(s *engine.System) func() {
		signs := engine.NewWriter[Sign](s)
		return func() { signs.Send(Sign{Text: "<i> " + sign.String()}) }
	}, engine.Named(markup))
	b := openBrowser(t, serve(t, app, inspect.Options{Game: markup}))
	component := markup[:9] + ">"

	t.Log("markup stays text")
	b.click("#list .who", markup)
	b.wait(`$('#entity-name').textContent === %[1]q && $('#game').textContent === %[1]q && $('.spawn', %[1]q)`, markup)
	b.waitFor(component+".Text", markup)
	b.click(fmt.Sprintf(`[data-path=%q] .twist`, component+".notes"))
	b.wait(`$('#components .label', %q)`, markup)

	t.Log("numbers stay exact")
	b.set(component+".Count", "18446744073709551615")
	b.set(component+".Zero", "-0")
	equal(t, "the count", b.current(component+".Count"), "18446744073709551615")
	equal(t, "the zero", b.current(component+".Zero"), "-0")

	t.Log("the hierarchy opens, and components filter")
	b.click("#list .selected .twist")
	b.wait(`$('#list .who', 'nail')`)
	b.typeInto("#search", "bask"+kb.Enter)
	b.wait(`$('#matches').textContent === '1 match' && $('#list .value', 'Apples')`)

	t.Log("in the scene, a click selects and a drag moves")
	b.click("#tab-scene")
	b.wait(`$('#scene-count', '3 entities')`)
	x, y := b.locate("#scene-canvas", "", 0.5)
	y += 24 // the middle of what the toolbar leaves
	b.do(chromedp.MouseClickXY(x, y))
	b.wait(`$('#entity-name', 'Picker')`)
	b.drag(x, y, x+100, y+100)
	b.wait(`$(%q).value > 2 && $(%q).value < -2`, box("Position.X"), box("Position.Y"))
	b.choose("#add-component", "Rotation")
	b.waitFor("Rotation.Angle", "0")
	b.click("#undo")
	b.wait(`!$('[data-path="Rotation"]')`)

	t.Log("a system is switched off")
	b.click("#tab-systems")
	b.wait(`$('#schedule .name', %q) && $('#event-log code', '<i>') && $('.access.write', 'Basket')`, markup)
	b.click(`#schedule .switch[aria-label$=".pick"]`)
	b.wait(`$('.system-row.off', 'pick')`)
	b.click("#tab-resources")
	b.set("inspect_test.Harvest.Total", "-7")
	equal(t, "the total", b.current("inspect_test.Harvest.Total"), "-7")

	t.Log("an event leads to its entity")
	b.click("#tab-systems")
	b.click("#event-log .link", sign.String())
	b.wait(`$('#entity-name').textContent === %q`, markup)

	b.click("#tab-memory")
	b.wait(`$$('#tables .table-row').length >= 4 && $('#tables', %q)`, markup)
	b.click("#tab-profile")
	b.choose("#capture-seconds", "1 second")
	b.click("#capture")
	b.wait(`$('#flame') && !$('#download-profile').disabled`)
	b.wait(`!window.ran && document.querySelectorAll('img').length === 1 && ![...document.querySelectorAll('b')].some(e => e.textContent === 'bold')`)
}
