package batch

import "image"

// This file describes the images that a frame draws into, and those that its shaders read.

// Surface is an image that views are drawn into: the frame's picture, or a target.
type Surface struct {
	Pixels     image.Point // its size
	Background RGBA        // what it is cleared to
	Screen     Projection  // for what is drawn in screen coordinates
	Target     *Target     // the target that it belongs to, or nil for the picture
}

// PixelsOf returns the pixels whose centres lie in a rectangle of the screen.
func (s *Surface) PixelsOf(left, top, right, bottom float32) image.Rectangle {
	pixel := func(v float32, limit int) int {
		if v > 0 {
			return int(min(v+0.5, float32(limit)))
		}
		return 0
	}
	x := s.Screen.Matrix.At(0, 0) // pixels for each screen unit
	y := s.Screen.Matrix.At(1, 1)
	return image.Rectangle{
		Min: image.Pt(pixel(left*x, s.Pixels.X), pixel(top*y, s.Pixels.Y)),
		Max: image.Pt(pixel(right*x, s.Pixels.X), pixel(bottom*y, s.Pixels.Y)),
	}
}

// Around returns the four rectangles, some perhaps empty, that are left of area when a hole inside it is cut out.
func Around(hole, area image.Rectangle) [4]image.Rectangle {
	return [...]image.Rectangle{
		image.Rect(area.Min.X, area.Min.Y, area.Max.X, hole.Min.Y), // above the hole
		image.Rect(area.Min.X, hole.Max.Y, area.Max.X, area.Max.Y), // below
		image.Rect(area.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), // left
		image.Rect(hole.Max.X, hole.Min.Y, area.Max.X, hole.Max.Y), // right
	}
}

// Target is a surface whose pixels sprites and shaders can show. A backend identifies a Target by its address.
// The pixels last from frame to frame, until the target is released.
type Target struct {
	Surface
	Slot     uint16 // its place in the image atlas
	Sampled  bool   // a shader has been given its image
	Released bool   // it will not be drawn again
}

// SampleAs makes the target the pixels of an image.
func (t *Target) SampleAs(img *Image) {
	t.Sampled = true
	img.Target = t
}

// Image is an image that a shader samples. A backend identifies an Image by its address.
type Image struct {
	Pixels   *image.NRGBA // nil while it is loading
	Target   *Target      // if set, the image is this target's pixels
	Released bool         // it will not be drawn again
}
