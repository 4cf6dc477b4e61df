//go:build js

package webgl

import (
	"syscall/js"
)

// fullscreenSwitch takes a canvas to and from fullscreen. The element that goes fullscreen is the whole page, with the canvas
// stretched over it. If it were the canvas, the rest would be inert, including the field that receives typed text.
type fullscreenSwitch struct {
	document   js.Value
	activation js.Value // navigator.userActivation; undefined in older browsers
	canvas     *pageCanvas

	on       bool
	waiting  bool   // the game has asked for fullscreen, and the browser allows that only just after a key or a click
	windowed string // the canvas's style to go back to
}

// watch follows the page's state, which the player may change too, as with Escape.
func (f *fullscreenSwitch) watch(listeners *listeners) {
	f.activation = js.Global().Get("navigator").Get("userActivation")
	listeners.add(f.document, "fullscreenchange", func(js.Value) {
		f.set(f.document.Get("fullscreenElement").Equal(f.document.Get("documentElement")))
	})
}

func (f *fullscreenSwitch) set(on bool) {
	if on == f.on {
		return
	}
	f.on = on
	if !on {
		f.canvas.setStyle(f.windowed)
		return
	}
	f.windowed = f.canvas.ownStyle()
	element := f.canvas.element
	fills := element.Get("clientWidth").Equal(js.Global().Get("innerWidth")) && element.Get("clientHeight").Equal(js.Global().Get("innerHeight"))
	if !fills { // a page that is all canvas keeps its messages on top
		f.canvas.addStyle(fillPage + "z-index:2147483647;")
	}
}

// toggle leaves fullscreen, asks for it, or withdraws a request that is still waiting.
func (f *fullscreenSwitch) toggle() {
	if f.on {
		ignoreRefusal(f.document.Call("exitFullscreen"))
	} else {
		f.waiting = !f.waiting
	}
}

// request makes the waiting request, if the browser would grant it now. Where fullscreen is forbidden, as in a frame
// without that permission, the window stays as it is.
func (f *fullscreenSwitch) request() {
	if !f.waiting || f.activation.Truthy() && !f.activation.Get("isActive").Bool() {
		return
	}
	f.waiting = false
	if f.document.Get("fullscreenEnabled").Truthy() {
		ignoreRefusal(f.document.Get("documentElement").Call("requestFullscreen"))
	}
}
