//go:build cgo

package opengl

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

// titleHeight is the room to leave above a window for its title bar, in points. SDL cannot measure the bar before the
// window has been shown, and on some systems not at all.
const titleHeight = 40

// display is where a new window goes. Its rectangles are in points.
type display struct {
	whole  image.Rectangle
	usable image.Rectangle // without task bars, docks and menu bars; empty if that is not known
	// maybeBare says that windows may have no title bars. Under X11 they get them from a window manager, which also
	// keeps them on the screen.
	maybeBare bool
}

// primaryDisplay asks SDL about the display on which it centres a window.
func primaryDisplay() (d display) {
	rectangle := func(r sdl.Rect, err error) image.Rectangle {
		if err != nil {
			return image.Rectangle{}
		}
		return image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
	}
	d.whole = rectangle(sdl.GetDisplayBounds(0))
	d.usable = rectangle(sdl.GetDisplayUsableBounds(0))
	driver, _ := sdl.GetCurrentVideoDriver() // fails only if video has not been started
	d.maybeBare = driver == "x11" || driver == "KMSDRM"
	return d
}

// place returns where to put the contents of a window that asks for a size. It reports false if the window can simply
// be centred on the display. Otherwise it fits the window and its title bar into the usable bounds, in the same
// proportions.
func (d display) place(size image.Point) (at image.Rectangle, moved bool) {
	room := d.usable
	spare := room.Size().Sub(size)
	if d.maybeBare && spare.X >= 0 && spare.Y >= 0 {
		room.Min.Y += min(titleHeight, spare.Y) // it is not shrunk for a bar that it may not get
	} else {
		room.Min.Y += titleHeight
	}

	at = centered(size, d.whole)
	if room.Empty() || at.In(room) {
		return at, false
	}
	if size.X > room.Dx() || size.Y > room.Dy() {
		size = image.Pt(min(room.Dx(), room.Dy()*size.X/size.Y), min(room.Dy(), room.Dx()*size.Y/size.X))
	}
	return centered(image.Pt(max(size.X, 1), max(size.Y, 1)), room), true
}

func centered(size image.Point, in image.Rectangle) image.Rectangle {
	return image.Rectangle{Max: size}.Add(in.Min).Add(in.Size().Sub(size).Div(2))
}

// windowedSize returns the size that the window has whenever it is not fullscreen, until the player changes it.
func windowedSize(o Options) image.Point {
	size := image.Pt(o.Width, o.Height)
	if o.Offscreen {
		return size
	}
	at, _ := primaryDisplay().place(size)
	return at.Size()
}
