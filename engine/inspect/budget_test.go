//go:build !js && !noinspector

package inspect_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type (
	Cargo struct{ Bytes []byte }
	Silo  struct{ Grain []byte }
)

// granary holds 4 MiB outside its tables, half in slices of components and half in a resource.
func granary() *engine.App {
	app := engine.New(engine.Options{Workers: 1})
	for range 32 {
		app.Sim().Spawn(Cargo{make([]byte, 64<<10)})
	}
	// Snapshots are taken more often when ticks are slow.
	app.Add(engine.Update, func(*engine.System) func() { return func() { time.Sleep(2 * time.Millisecond) } })
	engine.Resource[Silo](app.Sim()).Grain = make([]byte, 2<<20)
	return app
}

func TestTheBudgetCountsAllThatSnapshotsHoldInChromium(t *testing.T) {
	const budget = 14 << 20
	app := granary()
	game := runLive(t, app, inspect.Options{History: budget, Paused: true})
	b := openBrowser(t, game.url)
	before := allocs.Live()
	b.choose("#speed", "Flat out")
	b.click("#play")
	b.waitForTick(">", 250)
	b.pause()
	if held := allocs.Live() - before; held > budget || held < 3<<20 {
		t.Errorf("the history holds %d MiB, and its budget is %d", held>>20, budget>>20)
	}
	end := b.tick()
	b.click("#back")
	b.waitForTick("==", end-1)

	t.Log("a world that does not fit twice has no history, and the page says why")
	game.stop()
	game = runLive(t, granary(), inspect.Options{History: 6 << 20})
	b.do(chromedp.Navigate(game.url))
	b.wait(`$('#slider').disabled && $('#timeline').title.includes('two copies of the world need 9 MiB')`)
}
