//go:build !js && !noinspector

package inspect_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// editor is a page that shows the scene of an app, whose world the test can read between frames.
type editor struct {
	*browser
	mutex sync.Mutex // held for each frame
	app   *engine.App
	keys  chromedp.Modifier // held during pointer and key events
}

type pixel struct{ x, y float64 }

func (p pixel) plus(x, y float64) pixel { return pixel{p.x + x, p.y + y} }

func openEditor(t *testing.T, app *engine.App, options inspect.Options) *editor {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	ed := &editor{app: app}
	i := must(inspect.Open(app, options))
	var frames sync.WaitGroup
	frames.Go(func() {
		defer i.Close()
		for ; t.Context().Err() == nil; time.Sleep(4 * time.Millisecond) {
			ed.betweenFrames(func() {
				if err := i.Frame(0); err != nil {
					t.Error(err)
				}
			})
		}
	})
	t.Cleanup(frames.Wait)
	ed.browser = openBrowser(t, i.URL()+"#scene")
	ed.wait(`$('#scene-count').textContent`)
	return ed
}

func (ed *editor) betweenFrames(do func()) {
	ed.mutex.Lock()
	defer ed.mutex.Unlock()
	do()
}

// until waits for a state of the world. check returns what is wrong, or "".
func (ed *editor) until(check func(w *engine.World) string) {
	ed.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		var wrong string
		ed.betweenFrames(func() { wrong = check(ed.app.Sim()) })
		if wrong == "" {
			return
		}
		if time.Now().After(deadline) {
			ed.t.Fatal(wrong)
		}
	}
}

func mismatch(got, want any) string {
	if fmt.Sprint(got) == fmt.Sprint(want) {
		return ""
	}
	return fmt.Sprintf("got %v, want %v", got, want)
}

func untilValue[T any](ed *editor, e archetype.Entity, want T) {
	ed.t.Helper()
	ed.until(func(w *engine.World) string {
		got, _ := archetype.ReadOf[T](w).Value(e)
		return mismatch(got, want)
	})
}

func (ed *editor) untilEntities(n int) {
	ed.t.Helper()
	ed.until(func(w *engine.World) string { return mismatch(w.Len(), n) })
}

func (ed *editor) untilAt(e archetype.Entity, x, y float32) {
	ed.t.Helper()
	ed.until(func(w *engine.World) string {
		got, _ := engine.TransformsOf(w).Value(e)
		if got.Position.Sub(engine.Vec2{X: x, Y: y}).Len() < 0.01 {
			return ""
		}
		return mismatch(got.Position, engine.Vec2{X: x, Y: y})
	})
}

func (ed *editor) untilSelected(n string) {
	ed.t.Helper()
	ed.wait(`$('#selection-count').textContent.startsWith(%q)`, n+" selected.")
}

// at returns where a point of the world is on the page.
func (ed *editor) at(x, y float64) pixel {
	p := must(evaluate[[2]float64](ed.browser, `import(new URL('scene.js', document.querySelector('script').src)).then(({camera}) => {
		const [x, y] = camera.toScreen(%v, %v), r = $('#scene-canvas').getBoundingClientRect(); return [r.x + x, r.y + y] })`, x, y))
	return pixel{p[0], p[1]}
}

// handle waits until the handles are at a point of the world, and returns the middle of one.
func (ed *editor) handle(name string, x, y float64) (p pixel) {
	ed.t.Helper()
	centre := ed.at(x, y)
	ed.wait(`(r => Math.hypot(r.x - %v, r.y - %v) < 1)($('#handles').getBoundingClientRect())`, centre.x, centre.y)
	p.x, p.y = ed.locate("#handle-"+name, "", 0.5)
	return p
}

// pull presses a button at the first point, and moves through the others. It returns the function that lets go.
func (ed *editor) pull(button chromedp.MouseOption, path ...pixel) (release func()) {
	options := []chromedp.MouseOption{button, chromedp.ButtonModifiers(ed.keys), chromedp.ClickCount(1)}
	ed.do(chromedp.MouseEvent("mousePressed", path[0].x, path[0].y, options...))
	for _, p := range path[1:] {
		ed.do(chromedp.MouseEvent("mouseMoved", p.x, p.y, options[:2]...))
	}
	end := path[len(path)-1]
	return func() { ed.do(chromedp.MouseEvent("mouseReleased", end.x, end.y, options...)) }
}

// stroke is a drag with the left button, or a click if it has one point.
func (ed *editor) stroke(path ...pixel) { ed.pull(chromedp.ButtonLeft, path...)() }

func (ed *editor) press(key string) { ed.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(ed.keys))) }

func (ed *editor) holding(keys chromedp.Modifier, do func()) {
	ed.keys = keys
	do()
	ed.keys = 0
}

func (ed *editor) undo(label string) {
	ed.t.Helper()
	ed.wait(`$('#undo').title === %q`, "Undo "+label)
	ed.click("#undo")
}

func (ed *editor) row(name string) (p pixel) {
	p.x, p.y = ed.locate("#list .who", name, 0.5)
	return p
}

// yard is a game with two crates, and a turned and scaled cart with a lamp at (0, 8). The posts are there to be fitted.
type yard struct {
	app                     *engine.App
	left, right, cart, lamp archetype.Entity
}

func newYard() (y yard) {
	y.app = engine.New(engine.Options{Seed: 1})
	w := y.app.Sim()
	y.left = w.Spawn(engine.Name("left"), engine.Position{X: -4})
	y.right = w.Spawn(engine.Name("right"), engine.Position{X: 4})
	w.Spawn(engine.Name("post 1"), engine.Position{X: -12, Y: -12})
	w.Spawn(engine.Name("post 2"), engine.Position{X: 12, Y: 12})
	y.cart = w.Spawn(engine.Name("cart"), engine.Position{Y: 4}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: 2, Y: 4})
	y.lamp = w.Spawn(engine.Name("lamp"), engine.ChildOf{Parent: y.cart}, engine.Position{X: 2})
	return y
}

func TestSelectingInChromium(t *testing.T) {
	y := newYard()
	ed := openEditor(t, y.app, inspect.Options{})

	t.Log("Shift-click adds and takes away, and the details show the last")
	ed.stroke(ed.at(-4, 0))
	ed.holding(chromedp.ModifierShift, func() {
		ed.stroke(ed.at(0, 4))
		ed.stroke(ed.at(4, 0))
		ed.untilSelected("3")
		ed.wait(`$('#entity-name', 'right')`)
		ed.stroke(ed.at(4, 0))
		ed.untilSelected("2")
	})
	ed.press(kb.Escape)
	ed.wait(`$('#no-selection') && !$('#handles') && !$('#selection-count')`)

	t.Log("the right button pans, and a rectangle selects")
	before := ed.at(0, 0)
	ed.pull(chromedp.ButtonRight, before, before.plus(30, 20))()
	equal(t, "pixels panned", math.Round(ed.at(0, 0).x-before.x), 30)
	ed.stroke(ed.at(-6, -2), ed.at(6, 2))
	ed.untilSelected("2")
	ed.holding(chromedp.ModifierShift, func() { ed.stroke(ed.at(-2, 10), ed.at(2, 3)) })
	ed.untilSelected("4")

	t.Log("a child that is selected with its parent is moved once, and cloned once")
	ed.stroke(ed.at(-4, 0), ed.at(-3, 0), ed.at(-2, -1))
	ed.untilAt(y.lamp, 2, 7)
	ed.untilAt(y.right, 6, -1)
	ed.press(kb.Delete)
	ed.untilEntities(2)
	ed.undo("despawn 4 entities")
	ed.untilEntities(6)
	ed.untilSelected("3")
	ed.holding(chromedp.ModifierCtrl, func() { ed.press("d") })
	ed.untilEntities(10)
	ed.undo("clone 3 entities")
	ed.untilEntities(6)

	t.Log("in the list, Shift selects a range and Ctrl one more")
	ed.click("#tab-entities")
	ed.wait(`$$('#list .entity-row').length === 5`)
	ed.stroke(ed.row("post 2"))
	ed.holding(chromedp.ModifierCtrl, func() { ed.stroke(ed.row("cart")) })
	ed.wait(`$$('#list .selected').length === 2`)
	names := strings.Split(ed.wait(`$$('#list .who > span').map(e => e.textContent).join()`), ",")
	ed.stroke(ed.row(names[3]))
	ed.holding(chromedp.ModifierShift, func() { ed.stroke(ed.row(names[0])) })
	ed.untilSelected("4")
	ed.wait(`$('#entity-name', %q) && $$('#list .selected').length === 4`, names[0])
}

func TestHandlesInChromium(t *testing.T) {
	y := newYard()
	var file bytes.Buffer
	recorder := must(replay.Record(y.app, &file, replay.Header{}, replay.Options{HashEvery: 1}))
	ed := openEditor(t, y.app, inspect.Options{})

	t.Log("a child follows the pointer, and Escape puts it back")
	release := ed.pull(chromedp.ButtonLeft, ed.at(0, 8), ed.at(3, 7))
	ed.untilAt(y.lamp, 3, 7)
	ed.press(kb.Escape)
	release()
	untilValue(ed, y.lamp, engine.Position{X: 2})
	ed.wait(`$('#undo').disabled && $('#entity-name', 'lamp')`)

	t.Log("the grid refuses a bad size, and snaps along an arrow")
	ed.press("g")
	ed.typeInto("#grid-size", "-1"+kb.Enter)
	ed.wait(`$('#toasts', "size must be a number")`)
	ed.typeInto("#grid-size", "0.5"+kb.Enter)
	ed.stroke(ed.at(-6, -2), ed.at(6, 2))
	arrow := ed.handle("y", 0, 0)
	unit := ed.at(1, 0).x - ed.at(0, 0).x
	ed.stroke(arrow, arrow.plus(40, 1.1*unit))
	untilValue(ed, y.left, engine.Position{X: -4, Y: -1})
	ed.handle("move", 0, -1)
	ed.press(kb.ArrowUp)
	ed.press(kb.ArrowUp)
	untilValue(ed, y.right, engine.Position{X: 4})

	t.Log("two turn about their centre by steps, and one undo takes their Rotation away")
	ed.handle("move", 0, 0)
	centre := ed.at(0, 0)
	ed.stroke(centre.plus(0, 64), centre.plus(50, 50), centre.plus(90, 4))
	untilValue(ed, y.right, engine.Position{Y: 4})
	untilValue(ed, y.right, engine.Rotation{Angle: math.Pi / 2})
	ed.undo("turn 2 entities")
	untilValue(ed, y.right, engine.Position{X: 4})
	ed.wait(`$('[data-path="Position"]') && !$('[data-path="Rotation"]')`)

	t.Log("they scale by steps, and freely with Ctrl")
	corner := ed.handle("size", 0, 0)
	ed.stroke(corner, corner.plus(58, -58))
	untilValue(ed, y.left, engine.Scale{X: 2, Y: 2})
	untilValue(ed, y.left, engine.Position{X: -8})
	ed.undo("scale 2 entities")
	untilValue(ed, y.left, engine.Scale{})
	side := ed.handle("width", 0, 0)
	ed.holding(chromedp.ModifierCtrl, func() { ed.stroke(side, side.plus(8, 20)) })
	ed.untilAt(y.right, 4.4, 0)

	t.Log("one entity scales along its own axes")
	ed.stroke(ed.at(0, 4))
	side = ed.handle("width", 0, 4)
	ed.stroke(side, side.plus(0, -40))
	untilValue(ed, y.cart, engine.Scale{X: 3, Y: 4})

	t.Log("the recording has all of that, and its replay refuses a drag")
	again := newYard()
	var player *replay.Player
	ed.betweenFrames(func() {
		equal(t, "the tick's error", y.app.Tick(), nil)
		equal(t, "the recording's error", recorder.Close(), nil)
		player = must(must(replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))).Play(again.app))
		equal(t, "the replay's error", again.app.Tick(), nil)
		equal(t, "the replay's hash", must(again.app.Hash()), must(y.app.Hash()))
	})
	ed = openEditor(t, again.app, inspect.Options{Replay: player})
	ed.stroke(ed.at(0, 4), ed.at(2, 2))
	ed.wait(`$('#toasts', 'a replay is playing')`)
	untilValue(ed, again.cart, engine.Position{Y: 4})
}

func TestNetworkPlayRefusesHandlesInChromium(t *testing.T) {
	y := newYard()
	var timeline *engine.Timeline
	timeline = must(engine.NewTimeline(y.app, func(inputs []engine.Input) error { return timeline.Confirm(inputs) }))
	ed := openEditor(t, y.app, inspect.Options{})
	ed.stroke(ed.at(-6, -2), ed.at(6, 2))
	corner := ed.handle("size", 0, 0)
	ed.stroke(corner, corner.plus(20, 0), corner.plus(40, 0))
	ed.wait(`$('#toasts', 'over the network')`)
	untilValue(ed, y.left, engine.Position{X: -4})
}

// Place is a game's own type of position.
type Place struct{ X, Y float32 }

func TestSelectingAmongAMillionInChromium(t *testing.T) {
	app := engine.New(engine.Options{})
	places := archetype.NewSpawner1[Place](app.Sim())
	first := places.Spawn(Place{})
	for n := 1; n < 1_000_000; n++ {
		places.Spawn(Place{float32(n % 1000), float32(n / 1000)})
	}
	ed := openEditor(t, app, inspect.Options{})
	ed.wait(`$('#scene-count', 'of 1,000,000')`)
	ed.stroke(ed.at(-40, -40), ed.at(29.5, 19.5))
	ed.untilSelected("600")

	t.Log("too many are refused, and the selection stays")
	ed.stroke(ed.at(-40, -40), ed.at(150, 150))
	ed.wait(`$('#toasts', 'at most 10000')`)
	ed.untilSelected("600")

	t.Log("a game's own positions are moved, and have no other handles")
	ed.press("g")
	ed.typeInto("#grid-size", "5"+kb.Enter)
	middle := ed.handle("move", 14.5, 9.5)
	ed.wait(`['handle-turn', 'handle-size'].every(id => getComputedStyle(document.getElementById(id)).display === 'none')`)
	ed.stroke(middle, ed.at(14.5-49, 9.5+1))
	untilValue(ed, first, Place{X: -49, Y: 1}) // the last one selected, from (29, 19), is on the grid
}

func TestABodyUnderTheHandlesInChromium(t *testing.T) {
	ed := openScenery(t, "starter")
	ed.pause()
	// A puck is a body without a Rotation. It is put where nothing else can be, however far the game has got.
	const x, y = 5000, 0
	puck, _, _ := ed.find(`world.tables[d.t].rows > 1`)
	ed.wait(`call('edit', {op: 'move', entity: %q, at: {x: %d, y: %d}}) && Object.assign(camera, {x: %[2]d, y: %[3]d, zoom: 1})`, puck, x, y)
	ed.find(fmt.Sprintf(`d.x === %d`, x))
	ed.stroke(ed.at(x, y))
	centre := ed.handle("move", x, y)
	ed.press("g")
	ed.stroke(centre.plus(60, -60), centre.plus(120, -120))
	ed.wait(`$('#toasts', 'Scale does not affect physics')`)
	ed.stroke(centre.plus(0, 64), centre.plus(64, 0))
	ed.wait(`$('#toasts', 'physics can turn') && $(%q).value === '1.5707964'`, box("Rotation.Angle"))
	tick := ed.tick()
	ed.click("#step")
	ed.waitForTick(">", tick)
	ed.wait(`Math.abs(%s - Math.PI / 2) < 0.1`, ed.current("Rotation.Angle"))
}

func TestUndoMendsADefinedReferenceInChromium(t *testing.T) {
	f := newFeud()
	f.app.Sim().Spawn(engine.Position{})
	ed := openEditor(t, f.app, inspect.Options{})
	ed.click("#tab-entities")
	ed.selectEntity("villain")
	ed.press(kb.Delete)
	ed.undo("despawn villain")
	back := ed.wait(`$('#entity-id').textContent !== %q && $('#entity-id').textContent`, f.villain.String())
	ed.selectEntity("hero")
	ed.wait(`$('[data-path="Aim"] input.entity').value === %q`, back)
}
