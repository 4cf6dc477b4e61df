package browser

import (
	"syscall/js"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// OnSuspend implements [platform.Suspender]. The loop is suspended when the tab is hidden.
func (p *Platform) OnSuspend(suspended func()) { p.suspended = suspended }

// Loop runs a frame whenever the browser is about to repaint, whatever rate the frame asks for. A hidden tab is not
// repainted, so its game stands still. A page that is closing gets one more frame, in which the run ends.
func (p *Platform) Loop(frame platform.Frame) {
	window := js.Global()
	document := window.Get("document")

	repaints := make(chan struct{}, 1)
	onRepaint := js.FuncOf(func(js.Value, []js.Value) any {
		notify(repaints)
		return nil
	})
	defer onRepaint.Release()
	request := window.Call("requestAnimationFrame", onRepaint)
	defer func() { window.Call("cancelAnimationFrame", request) }()

	hidings := make(chan struct{}, 1)
	onVisibility := js.FuncOf(func(js.Value, []js.Value) any {
		if document.Get("hidden").Bool() {
			notify(hidings)
		}
		return nil
	})
	defer onVisibility.Release()
	document.Call("addEventListener", "visibilitychange", onVisibility)
	defer document.Call("removeEventListener", "visibilitychange", onVisibility)
	if document.Get("hidden").Bool() { // the page was opened in the background
		notify(hidings)
	}

	closing := UntilClosed().Done()
	for {
		select {
		case <-hidings:
			p.suspended()
			continue
		case <-repaints:
			request = window.Call("requestAnimationFrame", onRepaint)
		case <-closing:
			closing = nil // so that a run with another context does not spin
		}
		if _, done := frame(); done {
			return
		}
	}
}

// notify wakes the loop. It never blocks, since a callback that blocks stops the page.
func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
