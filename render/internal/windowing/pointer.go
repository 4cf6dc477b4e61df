package windowing

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file converts mouse positions between the window and the screen, the coordinates that the game draws in.
// When the game sets a fixed resolution (list.Fixed), a picture of list.Pixels is scaled into the rectangle
// list.Place of the window, between black bars. list.Window is the window's size in pixels, and list.WindowSize
// is its size in points, which the mouse uses.

// ToScreen turns a point of the window into the screen's coordinates. The two differ only at a fixed
// resolution, where a point on the black bars lies outside the screen.
func ToScreen(list *batch.List, x, y int32) (int32, int32) {
	if !list.Fixed || list.Place.Empty() {
		return x, y
	}
	// along converts one axis: from points to the window's pixels (taking the point's centre), and then to the picture's.
	// points and pixels are the window's size, start and length are list.Place's, and resolution is the picture's size.
	along := func(v int32, points float32, pixels, start, length, resolution int) int32 {
		pixel := (float64(v) + 0.5) * float64(pixels) / float64(points)
		return int32(math.Floor((pixel - float64(start)) * float64(resolution) / float64(length)))
	}
	return along(x, list.WindowSize.X, list.Window.X, list.Place.Min.X, list.Place.Dx(), list.Pixels.X),
		along(y, list.WindowSize.Y, list.Window.Y, list.Place.Min.Y, list.Place.Dy(), list.Pixels.Y)
}

// ToWindow is the inverse of ToScreen.
func ToWindow(list *batch.List, p engine.Vec2) engine.Vec2 {
	if !list.Fixed || list.Place.Empty() {
		return p
	}
	along := func(v, points float32, pixels, start, length, resolution int) float32 {
		return (float32(start) + v*float32(length)/float32(resolution)) * points / float32(pixels)
	}
	return engine.Vec2{
		X: along(p.X, list.WindowSize.X, list.Window.X, list.Place.Min.X, list.Place.Dx(), list.Pixels.X),
		Y: along(p.Y, list.WindowSize.Y, list.Window.Y, list.Place.Min.Y, list.Place.Dy(), list.Pixels.Y),
	}
}
