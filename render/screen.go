package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Screen is the presentation resource that describes the window.
type Screen struct {
	// The window keeps these up to date. Until one opens, the screen is 1280×720.
	Size       engine.Vec2 // in points, the unit of screen coordinates
	Pixels     image.Point // more than Size on a high-density display
	Fullscreen bool
	Minimized  bool

	// Title, if not empty, replaces the title that the window was opened with.
	Title string
	// Debug says whether [Canvas.Debug] draws. [ToggleDebugDraw] flips it.
	Debug bool

	camera Camera // of the last frame
}

// ToWorld returns the world point that the last frame showed at the screen
// point p, which is what a click there was aimed at.
func (s *Screen) ToWorld(p engine.Vec2) engine.Vec2 { return s.camera.toWorld(s.Size, p) }

// ToScreen is the inverse of [Screen.ToWorld].
func (s *Screen) ToScreen(p engine.Vec2) engine.Vec2 { return s.camera.toScreen(s.Size, p) }

// project gives list the frame's size and its two views.
func (s *Screen) project(list *batch.List) {
	x, y := float32(s.Pixels.X)/s.Size.X, float32(s.Pixels.Y)/s.Size.Y
	toPixels := mgl32.Scale2D(x, y)
	pixel := func(p engine.Vec2) image.Point { return image.Pt(int(p.X*x+0.5), int(p.Y*y+0.5)) }
	low, high := s.camera.viewport(s.Size)

	list.Pixels = s.Pixels
	list.Background = batch.RGBA(s.camera.Background)
	list.Projections[batch.Screen] = batch.Projection{Matrix: toPixels, Scale: y, Clip: image.Rectangle{Max: s.Pixels}}
	list.Projections[batch.World] = batch.Projection{
		Matrix: toPixels.Mul3(s.camera.matrix(s.Size)),
		Scale:  y * s.camera.zoom(s.Size),
		Clip:   image.Rectangle{Min: pixel(low), Max: pixel(high)},
	}
}
