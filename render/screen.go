package render

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file relates three things. The window has a size in points and a size in pixels. The screen is the
// system of coordinates that the game draws in. The picture is the image that the draw list (batch.List) is
// rendered to. All three cover the same area unless the game sets Screen.Resolution.

const maxResolution = 8192 // the most pixels along each side of Screen.Resolution

// Screen is the presentation resource that describes the window.
type Screen struct {
	// The engine keeps these four fields up to date. Until a window opens, its size is taken to be 1280×720.
	Size       engine.Vec2 // the screen's size: the window's size in points, or Resolution if that is set
	Pixels     image.Point // the window's size in pixels; more than its points on a high-density display
	Fullscreen bool
	Minimized  bool

	// Resolution, unless it is zero, fixes the size of the picture in pixels, and those pixels become the
	// coordinates of the screen and the mouse. The picture is magnified by the greatest whole number that fits
	// the window, between black bars. It is shrunk only if the window is too small for it. The screen's cameras then
	// move by whole pixels; see [PixelSnap].
	Resolution image.Point
	// Smooth magnifies such a picture as far as fits, and blends its pixels.
	Smooth bool

	// Title, if not empty, replaces the title that the window was opened with.
	Title string
	// Debug says whether [Canvas.Debug] draws. [ToggleDebugDraw] flips it.
	Debug bool

	camera Camera // the main camera of the last frame
}

// ToWorld returns the world point that the last frame's main camera showed at the screen
// point p, which is what a click there was aimed at. It leaves out any [Shake], so that aim is steady.
func (s *Screen) ToWorld(p engine.Vec2) engine.Vec2 { return s.camera.ToWorld(s.Size, p) }

// ToScreen is the inverse of [Screen.ToWorld].
func (s *Screen) ToScreen(p engine.Vec2) engine.Vec2 { return s.camera.ToScreen(s.Size, p) }

// applyResolution makes Size agree with Resolution, and records in list.Fixed whether a Resolution is in force.
func (s *Screen) applyResolution(list *batch.List) error {
	r := s.Resolution
	switch {
	case r == image.Point{} && list.Fixed: // the game has just cleared Resolution
		s.Size = list.WindowSize
		list.Fixed = false
	case r == image.Point{}: // Size follows the window already
	case min(r.X, r.Y) < 1 || max(r.X, r.Y) > maxResolution:
		return fmt.Errorf("render: the screen's Resolution cannot be %d×%d; each side must be from 1 to %d", r.X, r.Y, maxResolution)
	default:
		s.Size = engine.Vec2{X: float32(r.X), Y: float32(r.Y)}
		list.Fixed = true
	}
	return nil
}

// placePicture tells list the size of the picture, and where it goes in the window.
func (s *Screen) placePicture(list *batch.List) {
	list.Window = s.Pixels
	list.Pixels = s.Pixels
	list.Place = image.Rectangle{Max: s.Pixels}
	list.Blended = false
	if list.Fixed {
		list.Pixels = s.Resolution
		list.Place, list.Blended = letterbox(s.Resolution, s.Pixels, s.Smooth)
	}

	// list.Screen converts screen coordinates to the picture's pixels; x and y are pixels for each screen unit.
	x := float32(list.Pixels.X) / s.Size.X
	y := float32(list.Pixels.Y) / s.Size.Y
	list.Screen = batch.Projection{Matrix: mgl32.Scale2D(x, y), Scale: y, Clip: image.Rectangle{Max: list.Pixels}}
}

// letterbox returns the place of a picture in a window, and whether its pixels must be blended.
func letterbox(picture, window image.Point, smooth bool) (place image.Rectangle, blended bool) {
	times := min(window.X/picture.X, window.Y/picture.Y)
	size := picture.Mul(times)
	blended = smooth || times == 0
	if blended {
		size = image.Pt(min(window.X, window.Y*picture.X/picture.Y), min(window.Y, window.X*picture.Y/picture.X))
		size = image.Pt(max(size.X, 1), max(size.Y, 1))
	}
	return image.Rectangle{Max: size}.Add(window.Sub(size).Div(2)), blended
}
