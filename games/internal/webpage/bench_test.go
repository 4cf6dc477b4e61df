package webpage_test

import (
	"context"
	"os/exec"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// holdGame keeps the game from starting until the page's release is called.
const holdGame = `addEventListener('DOMContentLoaded', () => {
	const run = Go.prototype.run
	Go.prototype.run = async function (instance) {
		await new Promise(resolve => window.release = resolve)
		await run.call(this, instance)
	}
})`

// threadTime returns the seconds of processor time that the page's thread has used.
func (b *tab) threadTime() float64 {
	var reply struct {
		Metrics []struct {
			Name  string  `json:"name"`
			Value float64 `json:"value"`
		} `json:"metrics"`
	}
	b.call("Performance.enable", object{})
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Performance.getMetrics", object{}, &reply)
	}))
	for _, metric := range reply.Metrics {
		if metric.Name == "ThreadTime" {
			return metric.Value
		}
	}
	b.t.Fatal("Chromium reports no ThreadTime")
	return 0
}

// BenchmarkTick reports the processor time of one of BountyHunter's ticks in Chromium, and natively on one worker. Each
// is the difference between a long headless run and a short one, which leaves out starting and warming up.
func BenchmarkTick(b *testing.B) {
	const short, long = 10_000, 30_000
	browser := openTab(b)
	browser.beforeEachPage(holdGame)

	measure := func(ticks int) (inBrowser, native float64) {
		args := []string{"-headless", "-json", "-seed", "1", "-workers", "1", "-ticks", strconv.Itoa(ticks), "-config", "endless.toml"}
		s := serve(b, "bountyhunter", args...)
		s.write(b, "endless.toml", "match = {time = 3600, stash = 10000}")
		browser.open(s.url)
		browser.wait(`release`)
		began := browser.threadTime()
		browser.wait(`release() ?? true`)
		got := browser.ended()
		inBrowser = browser.threadTime() - began

		cmd := exec.CommandContext(b.Context(), program.WithoutCgo(b, "bountyhunter"), args...)
		cmd.Dir = s.folder
		out, err := cmd.Output()
		must(b, err)
		if want := parseSummary(b, string(out)); got.Hash != want.Hash {
			b.Fatalf("the browser's hash is %s, want %s", got.Hash, want.Hash)
		}
		return inBrowser, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}

	var inBrowser, native float64
	for b.Loop() {
		shortInBrowser, shortNative := measure(short)
		longInBrowser, longNative := measure(long)
		inBrowser += longInBrowser - shortInBrowser
		native += longNative - shortNative
	}
	microseconds := 1e6 / float64(b.N*(long-short))
	b.ReportMetric(inBrowser*microseconds, "browser-µs/tick")
	b.ReportMetric(native*microseconds, "native-µs/tick")
	b.ReportMetric(inBrowser/native, "ratio")
}
