//go:build js

package webgl

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file is the canvas element. The page's style gives it a size in points, and the window gives it as many pixels
// as the display has there.

// canvasID is the id of the page's own canvas.
const canvasID = "game"

// fillPage is the style of a canvas that covers the browser's viewport.
const fillPage = "position:fixed;left:0;top:0;width:100%;height:100%;max-width:none;max-height:none;margin:0;border:0;padding:0;"

type pageCanvas struct {
	element js.Value
	added   bool   // the page had no canvas, so Open added this one
	style   string // the element's own style, before Open

	observer      js.Value // a ResizeObserver
	observe       js.Func
	width, height float64     // of the content box, in points
	padding       engine.Vec2 // from the element's corner to the content's, in points
	exact         image.Point // the display's pixels that the content covers, if the browser tells

	buffer image.Point // the size that the drawing buffer was last given
}

// findCanvas returns the page's canvas, or adds one. Unless the page's style says otherwise, it is of size points.
func findCanvas(document js.Value, size image.Point) (*pageCanvas, error) {
	c := &pageCanvas{element: document.Call("getElementById", canvasID)}
	if c.element.IsNull() {
		if document.Get("body").IsNull() {
			return nil, errors.New("webgl: the page has no body yet to put a canvas in; start the game after it has loaded")
		}
		c.added = true
		c.element = document.Call("createElement", "canvas")
		c.element.Set("id", canvasID)
		c.addStyle(fillPage)
		document.Get("body").Call("prepend", c.element)
	}
	if tag := c.element.Get("localName").String(); tag != "canvas" {
		return nil, fmt.Errorf("webgl: the page's element with the id %q is a <%s>; make it a <canvas>", canvasID, tag)
	}

	// A canvas's natural size is that of its drawing buffer. Left so, a canvas that has no size in the page's style
	// would grow in every frame on a dense display.
	c.style = c.ownStyle()
	c.addStyle(fmt.Sprintf("contain:size;contain-intrinsic-size:%dpx %dpx;outline:none;", size.X, size.Y))
	if ratio := js.Global().Call("getComputedStyle", c.element).Get("aspectRatio"); strings.HasPrefix(ratio.String(), "auto") {
		c.addStyle(fmt.Sprintf("aspect-ratio:%d/%d;", size.X, size.Y))
	}
	c.readSize()
	c.watchSize()
	return c, nil
}

func (c *pageCanvas) ownStyle() string      { return c.element.Get("style").Get("cssText").String() }
func (c *pageCanvas) setStyle(style string) { c.element.Get("style").Set("cssText", style) }
func (c *pageCanvas) addStyle(style string) { c.setStyle(c.ownStyle() + style) }

// readSize finds the canvas's size for the frames before the observer's first report.
func (c *pageCanvas) readSize() {
	style := js.Global().Call("getComputedStyle", c.element)
	padding := func(side string) float64 { return js.Global().Call("parseFloat", style.Get("padding"+side)).Float() }
	c.width = max(c.element.Get("clientWidth").Float()-padding("Left")-padding("Right"), 0)
	c.height = max(c.element.Get("clientHeight").Float()-padding("Top")-padding("Bottom"), 0)
	c.padding = engine.Vec2{X: float32(padding("Left")), Y: float32(padding("Top"))}
}

// watchSize keeps the canvas's size up to date. To ask for it in every frame would make the browser lay the page out.
func (c *pageCanvas) watchSize() {
	box := "content-box"
	knowsPixels := js.Global().Get("Reflect").Call("has", js.Global().Get("ResizeObserverEntry").Get("prototype"), "devicePixelContentBoxSize").Bool()
	if knowsPixels { // Safari does not
		box = "device-pixel-content-box"
	}
	c.observe = js.FuncOf(func(_ js.Value, args []js.Value) any {
		entry := args[0].Index(0)
		content := entry.Get("contentRect")
		c.width = content.Get("width").Float()
		c.height = content.Get("height").Float()
		c.padding = engine.Vec2{X: float32(content.Get("left").Float()), Y: float32(content.Get("top").Float())}
		if knowsPixels {
			size := entry.Get("devicePixelContentBoxSize").Index(0)
			c.exact = image.Pt(size.Get("inlineSize").Int(), size.Get("blockSize").Int())
		}
		return nil
	})
	c.observer = js.Global().Get("ResizeObserver").New(c.observe)
	c.observer.Call("observe", c.element, map[string]any{"box": box})
}

// measure returns the canvas's size. It has fewer pixels than the display if a side would have more than maxSide.
func (c *pageCanvas) measure(maxSide int) (points, pixels image.Point) {
	scaled := func(by float64) image.Point {
		return image.Pt(int(math.Round(c.width*by)), int(math.Round(c.height*by)))
	}
	pixels = scaled(js.Global().Get("devicePixelRatio").Float())

	// The exact size settles how a fraction was rounded. A browser that emulates another density reports it unscaled.
	if gap := c.exact.Sub(pixels); gap.In(image.Rect(-1, -1, 2, 2)) {
		pixels = c.exact
	}
	if max(pixels.X, pixels.Y) > maxSide {
		pixels = scaled(float64(maxSide) / max(c.width, c.height))
	}
	return scaled(1), pixels
}

// resizeBuffer gives the drawing buffer a size, and reports whether that is a change. A change clears it, so it belongs
// just before painting.
func (c *pageCanvas) resizeBuffer(pixels image.Point) bool {
	if pixels == c.buffer {
		return false
	}
	c.buffer = pixels
	c.element.Set("width", pixels.X)
	c.element.Set("height", pixels.Y)
	return true
}

// close gives the page back its canvas, or removes the one that was added.
func (c *pageCanvas) close() {
	c.observer.Call("disconnect")
	c.observe.Release()
	c.setStyle(c.style)
	if c.added {
		c.element.Call("remove")
	}
}
