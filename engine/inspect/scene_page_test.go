//go:build !js && !noinspector

package inspect_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// These tests show the bundled games' scenes, headless and without cgo. render/opengl compares the picture with the game's own.

// scenery is a page that shows the scene of a game in a process of its own.
type scenery struct{ editor }

func openScenery(t testing.TB, game string, args ...string) *scenery {
	p := launch(t, program.WithoutCgo(t, game), append(args, "-seed", "1")...)
	s := &scenery{editor{browser: openBrowser(t, p.url+"#scene")}}
	s.do(chromedp.EmulateViewport(1000, 600)) // the picture is drawn in software
	s.watch()
	return s
}

// watch gives expressions `world`, the latest reply to the scene's poll, `pixelAt`, the colour at a point of the world, and the
// page's `camera`, `game` and `call`.
func (s *scenery) watch() {
	must(evaluate[bool](s.browser, `Promise.all(['scene.js', 'game.js', 'api.js'].map(name => import(new URL(name, document.querySelector('script').src))))
	.then(([{scene, camera}, {game}, {call}]) => {
		const {show} = scene, canvas = document.getElementById('scene-canvas');
		scene.show = (reply, asked) => { window.world = reply; show(reply, asked) };
		window.pixelAt = (x, y) => String(canvas.getContext('2d').getImageData(...camera.toScreen(x, y), 1, 1).data);
		Object.assign(window, {camera, game, call});
		return true })`))
	s.wait(`window.world?.dots && $('#scene-count').textContent`)
	s.click("#fit")
}

// find waits for the first dot that passes a test, and returns its entity and its position.
func (s *scenery) find(test string) (entity string, x, y float64) {
	s.t.Helper()
	must(fmt.Sscan(s.wait(`(d => d && [d.e, d.x, d.y].join(' '))(world.dots.find(d => %s))`, test), &entity, &x, &y))
	return entity, x, y
}

// untilOutlined waits until an entity's outlines are centred on a point.
func (s *scenery) untilOutlined(entity string, x, y float64) {
	s.t.Helper()
	s.wait(`(ends => ends.length && [%v, %v].every((want, axis) =>
		Math.abs(Math.min(...ends.map(l => l[axis])) + Math.max(...ends.map(l => l[axis])) - 2 * want) < 0.1))(
		world.strokes.filter(s => s.e === %q).flatMap(s => [s.l.slice(0, 2), s.l.slice(2)]))`, x, y, entity)
}

func TestShapeWarLooksAndPicksAsInTheGameInChromium(t *testing.T) {
	s := openScenery(t, "shapewar", "-ticks", "1000000")
	s.pause()
	s.wait(`Object.assign(camera, {x: 160, y: 240, zoom: 0.6})`)

	t.Log("a cube is put where nothing else can be")
	const whole = `d.n === 'cube' && !world.tables[d.t].components.some(id => game.types.get(id)?.short === 'Explosion')`
	s.wait(`game.types.size && (world.dots.some(d => %s) || void call('time', {action: 'step'}))`, whole)
	cube, _, _ := s.find(whole)
	s.wait(`call('edit', {op: 'move', entity: %q, at: {x: 2000, y: 0}}) && Object.assign(camera, {x: 2000, y: 0, zoom: 8})`, cube)

	t.Log("it has the game's look, and a click far from its middle picks it")
	s.wait(`[...world.pictured].join() === %q && pixelAt(2007, 1) !== pixelAt(2025, 1)`, cube)
	s.stroke(s.at(2007, 1))
	s.wait(`$('#entity-name', 'cube') && Math.round(world.boxes[%q]?.width) === 36`, cube)
}

func TestOutlinesFollowEditsWhilePausedInChromium(t *testing.T) {
	s := openScenery(t, "bountyhunter")
	s.waitForTick(">", 190) // past the countdown, in which the game draws bounties differently
	s.pause()
	tick := s.tick()

	t.Log("a dragged wall")
	wall, x, y := s.find(`d.n?.startsWith('wall') && d.x > 1`)
	s.untilOutlined(wall, x, y)
	s.stroke(s.at(x, y), s.at(x-10, y), s.at(x-20, y))
	_, movedX, movedY := s.find(fmt.Sprintf(`d.e === %q && d.x < %v`, wall, x-19))
	s.untilOutlined(wall, movedX, movedY)

	t.Log("a changed collider")
	s.wait(`call('edit', {op: 'field', entity: %q, component: [...game.types.values()].find(c => c.short === 'Collider').id, path: ['Offset', 'Y'], text: '5'})`, wall)
	s.untilOutlined(wall, movedX, movedY+5)

	t.Log("a spawned prefab, which the game draws with a pen")
	s.click("#marks")
	s.click("#labels")
	s.wait(`Object.assign(camera, {x: 200, y: 0, zoom: 8})`)
	empty := s.wait(`pixelAt(200, 0) === pixelAt(220, 20) && pixelAt(200, 0)`)
	s.choose("#scene .spawn", "jackpot")
	jackpot, _, _ := s.find(`d.n?.startsWith('jackpot')`)
	s.untilOutlined(jackpot, 200, 0)
	s.wait(`pixelAt(200.7, 0.7) !== %q`, empty)
	equal(t, "the tick", s.tick(), tick)

	t.Log("a seek to before the edits")
	s.click("#fit")
	s.wait(`($('#slider').value = $('#slider').min, $('#slider').dispatchEvent(new Event('input')))`)
	s.untilOutlined(wall, x, y)
}

func TestAnEmptyEntityJoinsTheSwarmInChromium(t *testing.T) {
	s := openScenery(t, "swarm", "-entities", "900")
	s.pause()
	s.wait(`$('#place-by')?.selectedOptions[0].text === 'Placed by Place' && world.visible > 800`)
	before := s.wait(`world.tables.reduce((n, t) => n + t.rows, 0)`)
	s.choose("#scene .spawn", "Empty entity")
	s.wait(`$('#place-by', 'Placed by Position')?.selectedOptions[0].text === 'Placed by Place'`)
	s.wait(`world.tables.reduce((n, t) => n + t.rows, 0) === %s + 1 && world.dots.some(d => Math.hypot(d.x - camera.x, d.y - camera.y) < 0.01)`, before)
}

func TestWithoutWebGLTheSceneHasDotsAndOutlinesInChromium(t *testing.T) {
	tab, stop := chromium.Start(t, chromedp.DisableGPU, chromedp.Flag("disable-3d-apis", true))
	defer stop()
	if err := chromedp.Do(tab); err != nil {
		t.Fatal(err)
	}
	s := &scenery{editor{browser: &browser{t, tab}}}
	s.do(chromedp.EmulateViewport(1000, 600), chromedp.Navigate(launch(t, program.WithoutCgo(t, "bountyhunter"), "-ticks", "1000000").url+"#scene"))
	s.watch()
	s.wait(`$('#scene-note', 'no WebGL2') && world.strokes && !world.pictured.size`)
	s.pause()
	wall, x, y := s.find(`d.n?.startsWith('wall') && d.x > 1`)
	s.untilOutlined(wall, x, y)
	s.stroke(s.at(x, y))
	s.wait(`game.selected === %q`, wall)
}

// BenchmarkSceneOfAMillion runs Swarm in real time with the real page, and reports the ticks a second with the scene open, and with
// the resources open. Each iteration gives each a second.
func BenchmarkSceneOfAMillion(b *testing.B) {
	s := openScenery(b, "swarm", "-entities", "1000000")
	s.wait(`$('#scene-note', 'sample')`)
	rates := map[string]float64{}
	for b.Loop() {
		for _, tab := range []string{"Resources", "Scene"} {
			s.click("#tabs *", tab)
			rates[tab] += must(evaluate[float64](s.browser, `(async () => {
				const reading = async () => [(await call('status')).tick, performance.now()];
				const [first, start] = await reading();
				await new Promise(done => setTimeout(done, 1000));
				const [last, end] = await reading();
				return (last - first) * 1000 / (end - start) })()`))
		}
	}
	b.ReportMetric(0, "ns/op")
	for tab, sum := range rates {
		b.ReportMetric(sum/float64(b.N), "ticks/s-in-"+tab)
	}
}
