//go:build !js && !noinspector

package inspect_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// million does nothing but move its entities, on one core, so it is about the lightest tick that so many can have.
func million() *engine.App {
	app := engine.New(engine.Options{Workers: 1})
	spawner := archetype.NewSpawner3[engine.Position, engine.Velocity, engine.Name](app.Sim())
	for n := range 1_000_000 {
		spawner.Spawn(engine.Position{X: float32(n % 1000), Y: float32(n / 1000)}, engine.Velocity{X: 1, Y: 1}, engine.Name("mote "+strconv.Itoa(n)))
	}
	return app
}

// alternate runs two equal games at 60 frames a second, in turns, and reports how much longer the inspected one's frames take.
// That includes the history's keyframes, so give it half a minute: -benchtime 1800x.
func alternate(b *testing.B, begin func(url string) (end func())) {
	plain := million()
	app := million()
	i := must(inspect.Open(app, inspect.Options{}))
	defer i.Close()
	var spent [2]time.Duration
	frames := [2]func(time.Duration) error{plain.Frame, i.Frame}
	pace := time.NewTicker(app.Period() / 2)
	turn := 0
	defer pace.Stop()
	both := func() {
		turn++
		for n := range 2 {
			<-pace.C // half a frame each, so that what one sets off does not slow the other
			side := (n + turn) % 2
			start := time.Now()
			if err := frames[side](app.Period()); err != nil {
				b.Error(err)
			}
			spent[side] += time.Since(start)
		}
	}
	// The game goes on while the browser is being driven from here.
	during := func(drive func()) {
		stop := make(chan struct{})
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			for {
				select {
				case <-stop:
					return
				default:
					both()
				}
			}
		}()
		defer func() { close(stop); <-stopped }()
		drive()
	}

	var end func()
	during(func() { end = begin(i.URL()) })
	both()
	spent = [2]time.Duration{}
	for b.Loop() {
		both()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "plain-µs/tick")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "inspected/plain")
	during(end)
}

// BenchmarkPagingAMillion has the real page, in Chromium, jump to another part of the list ten times a second, with an entity selected.
func BenchmarkPagingAMillion(b *testing.B) {
	alternate(b, func(url string) func() {
		page := openBrowser(b, url)
		page.wait(`$('#matches', '1,000,000')`)
		page.click("#list .who", "mote 1")
		page.wait(`(window.pages = new Set(), setInterval(() => {
			pages.add($('#list-rows .who').textContent);
			$('#list').scrollTop = ($('#list').scrollTop + 1234567) %% $('#list').scrollHeight;
		}, 100))`)
		return func() { b.ReportMetric(must(evaluate[float64](page, `pages.size`)), "pages") }
	})
}

// BenchmarkUnattendedMillion is the cost with no page open, which is the history's.
func BenchmarkUnattendedMillion(b *testing.B) {
	alternate(b, func(string) func() { return func() {} })
}
