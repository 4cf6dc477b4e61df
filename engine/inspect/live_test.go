//go:build !js && !noinspector

package inspect_test

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// live is an inspected app that runs in real time on a goroutine of its own.
type live struct {
	url   string
	calls chan func()
	stop  func() // closes the inspector
}

func runLive(t testing.TB, app *engine.App, options inspect.Options) *live {
	i := must(inspect.Open(app, options))
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	l := &live{url: i.URL(), calls: make(chan func())}
	l.stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(l.stop)
	go func() {
		defer close(done)
		defer i.Close()
		failed := false
		for frames := time.Tick(app.Period()); ctx.Err() == nil; {
			select {
			case call := <-l.calls:
				call()
			case <-frames:
				if err := i.Frame(app.Period()); err != nil && !failed {
					failed = true
					t.Error(err)
				}
			}
		}
	}()
	return l
}

// between calls a function between two frames.
func (l *live) between(call func()) {
	l.calls <- call
	l.calls <- func() {}
}

// reloadAfter waits until the page has been loaded again after cause, and has heard from the game.
func (b *browser) reloadAfter(cause func()) {
	b.t.Helper()
	b.wait(`window.old = true`)
	cause()
	b.wait(`!window.old && $('#tick').textContent`)
}

func (b *browser) reload() {
	b.t.Helper()
	b.reloadAfter(func() { b.do(chromedp.Reload()) })
}

// fromModule is wait for an expression that uses one of the page's files, under the name module.
func (b *browser) fromModule(file, format string, args ...any) string {
	b.t.Helper()
	must(evaluate[bool](b, `import(new URL(%q, document.querySelector('script').src)).then(module => !!(window.module = module))`, file))
	return b.wait(format, args...)
}
