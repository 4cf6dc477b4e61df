//go:build js

package webgl

import (
	"fmt"
	"syscall/js"
	"time"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file takes a window through the loss of its context. A browser takes a context away when the graphics driver is
// reset or memory is short, and usually restores it within seconds, with nothing in it.

// maxOutage is how long a window waits for its context. A browser that has given up says nothing.
const maxOutage = 30 * time.Second

// outage measures the time for which the player has looked at a canvas without a context.
type outage struct {
	length time.Duration
	latest time.Time // of its frames; zero while there is no outage
}

func (o *outage) addFrame() {
	now := time.Now()
	if !o.latest.IsZero() {
		o.length += min(now.Sub(o.latest), time.Second) // a longer gap was spent in a hidden tab
	}
	o.latest = now
}

func (w *Window) watchContext(element js.Value) {
	w.listeners.add(element, "webglcontextlost", func(event js.Value) {
		event.Call("preventDefault") // or else the browser never restores the context
		w.stale = true
	})
}

// paint draws the frame, unless the context is lost before or during that.
func (w *Window) paint() error {
	err := w.revive()
	if err == nil {
		err = w.show()
	}
	if err == nil {
		err = w.painter.BackUpTargets()
	}
	if !w.gl.lost() {
		w.outage = outage{}
		return err
	}

	if !w.document.Get("hidden").Bool() {
		w.outage.addFrame()
	}
	if w.outage.length > maxOutage {
		return fmt.Errorf("%w, and the browser has not restored it; reload the page", gpu.ErrLost)
	}
	return nil
}

// revive makes the device and the painter again if the context has been restored. It fails while that is lost.
func (w *Window) revive() error {
	if w.gl.lost() {
		return gpu.ErrLost
	}
	if !w.stale {
		return nil
	}
	device := newDevice(w.gl)
	painter, err := gpu.NewPainter(device)
	if err != nil {
		return err
	}
	if err := painter.RestoreTargets(w.painter); err != nil {
		return err
	}
	w.device = device
	w.painter = painter
	w.stale = false
	return nil
}
