//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// target is an offscreen framebuffer. The window's own will not do for screenshots: it cannot be read back
// where the window is covered, and SDL's offscreen surface keeps its first size.
type target struct {
	framebuffer, color uint32
	size               image.Point
}

// bind makes the target the one drawn to, with the given size.
func (t *target) bind(size image.Point) error {
	if t.framebuffer == 0 {
		gl.GenFramebuffers(1, &t.framebuffer)
		gl.GenRenderbuffers(1, &t.color)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	if size == t.size {
		return nil
	}

	t.size = image.Point{}
	gl.BindRenderbuffer(gl.RENDERBUFFER, t.color)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, int32(size.X), int32(size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, t.color)
	if gl.GetError() != gl.NO_ERROR || gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("opengl: the driver cannot make a picture of %d×%d pixels; use a smaller window", size.X, size.Y)
	}
	t.size = size
	return nil
}

// read returns the bound target's pixels.
func (t *target) read() (*image.NRGBA, error) {
	img := image.NewNRGBA(image.Rectangle{Max: t.size})
	// Pix has exactly the four bytes a pixel that GL writes.
	gl.ReadPixels(0, 0, int32(t.size.X), int32(t.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[0]))
	if err := glError("read the picture"); err != nil {
		return nil, err
	}

	// GL's rows run upwards, so flip the image.
	row := func(y int) []byte { return img.Pix[y*img.Stride:][:img.Stride] }
	held := make([]byte, img.Stride)
	for top, bottom := 0, t.size.Y-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(held, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), held)
	}
	return img, nil
}
